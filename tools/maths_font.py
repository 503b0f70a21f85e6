"""Writes the font that pages carry for their formulas: a part of DejaVu Math TeX Gyre.

Run `python tools/maths_font.py DejaVuMathTeXGyre.ttf` after adding a sign to `CHARACTERS`.
Debian has that file in fonts-dejavu-extra. fontTools comes with matplotlib.
"""

import subprocess
import sys
from pathlib import Path

FONT = Path(__file__).parents[1] / "reports/drunkard_reports/formats/assets/maths.woff"
RANGES = {
    "ASCII": "20-7E",
    "italic Latin letters, in which a browser sets variables": "1D434-1D467,210E",
    "small Greek letters, upright and italic": "3B1-3C9,1D6FC-1D714",
    "accents and the space that does not break": "A0,AF,302-305,203E",
}
CHARACTERS = "ΔΣΩ¬±·×÷…′←→↔⇒⇔∀∃∅∈∉∏∑−∖∗∘√∞∣∧∨∩∪∼≈≠≡≤≥⊂⊆⋅⋮⋯⋱⌈⌉⌊⌋⟨⟩‖"

if __name__ == "__main__":
    options = [
        f"--unicodes={','.join(RANGES.values())}",
        f"--text={CHARACTERS}",
        "--layout-features=",
        "--no-hinting",
        "--flavor=woff",
        f"--output-file={FONT}",
    ]
    subprocess.run([sys.executable, "-m", "fontTools.subset", sys.argv[1], *options], check=True)

import subprocess
import sys
import zipfile

import drunkard
from support import ROOT


def test_the_wheel_holds_every_source_file_and_only_the_three_packages(tmp_path):
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target",
        "wheel",
        "--directory",
        tmp_path,
    ]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert packed == {
        path.relative_to(ROOT / root).as_posix()
        for root in ("model", "proofs", "reports")
        for path in (ROOT / root).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def test_the_citation_is_of_this_version():
    assert f"\nversion: {drunkard.__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")

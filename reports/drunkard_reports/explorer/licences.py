"""The notices that the site owes to the software by others that it holds."""

import re
import sysconfig
from collections.abc import Iterable, Mapping
from importlib.metadata import distribution
from pathlib import Path

from drunkard import InputError
from drunkard_reports.explorer.reply import asset
from drunkard_reports.formats import html

_LICENCE_FILES = ("LICEN", "COPYING", "NOTICE")
_KEPT_HERE = {"latex2mathml": "latex2mathml-licence.txt"}
"""The licences of libraries whose wheels may come without one."""
_OPENING = re.compile(r"""(\s*(#.*|r?("{3}|'{3})(?s:.*?)\3))*""")
"""The comments and the docstring with which a file begins."""


def licences(pyodide: str, libraries: Iterable[str], files: Mapping[Path, bytes]) -> str:
    """Each library's licence, and then the notice of each of the `files` that has its own."""
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    terms = python.read_text(encoding="utf-8") if python.exists() else ""
    parts = [
        "This site includes the following software by others.",
        f"=== Pyodide {pyodide} ===\n\nWith its Python files as bytecode, under the Mozilla Public "
        "License 2.0 (https://mozilla.org/MPL/2.0/).\nIts source code, with the licences of all "
        "that it builds on, is at https://github.com/pyodide/pyodide.",
        f"=== Python, in Pyodide ===\n\nhttps://docs.python.org/3/license.html\n\n{terms}",
        f"=== DejaVu Math TeX Gyre ===\n\n{html.asset('maths-licence.txt')}",
        *map(_licence, libraries),
    ]
    # Bytecode keeps no comments, so these notices would be lost.
    for path, content in files.items():
        opening = _OPENING.match(content.decode(errors="replace"))
        if opening and re.search(r"(?i)copyright\W+(c\W+)?\d{4}|copyright notice", opening[0]):
            parts.append(f"=== The file {path.as_posix()} ===\n\n{opening[0].strip()}")
    return "\n\n\n".join(parts) + "\n"


def _licence(name: str) -> str:
    library = distribution(name)
    files = [file for file in library.files or () if file.name.upper().startswith(_LICENCE_FILES)]
    if files:
        terms = "\n".join(file.read_text(encoding="utf-8") for file in files)
    elif name in _KEPT_HERE:
        terms = asset(_KEPT_HERE[name])
    else:
        raise InputError(f"{name} is installed without its licence, which the site must carry")
    return f"=== {library.name} {library.version}, in part and as bytecode ===\n\n{terms}"

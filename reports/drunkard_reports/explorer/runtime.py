"""Python for the browser: Pyodide from npm, and our code with its libraries as bytecode."""

import hashlib
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib import resources
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from drunkard import InputError
from drunkard_reports.explorer.licences import licences
from drunkard_reports.explorer.reply import asset

PYODIDE = "314.0.8"
OLDEST_BROWSERS = "Chrome 112, Firefox 121 or Safari 16.4"
"""Those that Pyodide's manual recommends, but for Firefox, which got `:has` for styles later."""
SECONDS_TO_START = 120  # once its files have come
SAMPLER = resources.files("drunkard.backends.browser") / "sampler.mjs"
# Not every host knows that .mjs is JavaScript.
_PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}
_OURS = {"drunkard": "backends/compiled", "drunkard_proofs": "", "drunkard_reports": "cli/commands"}
_LIBRARIES = {
    "jinja2": "",
    "latex2mathml": "",
    "markupsafe": "",
    "mpmath": "",
    "networkx": "",
    "sympy": "categories codegen crypto diffgeom holonomic liealgebras parsing/autolev "
    "parsing/c parsing/fortran parsing/latex physics stats utilities/mathml/data vector",
}
"""Each package, and the folders of it that no part of the page imports."""
_NEVER_NEEDED = {"tests", "benchmarks", "__pycache__"}
_NOT_FOR_A_BROWSER = {".so", ".pyd", ".c", ".pyi", ".typed", ".mjs"}


def install(site: Path, cache: Path) -> None:
    """The cache keeps Pyodide and the compiled libraries from one build to the next."""
    for program in ("node", "npm"):
        if not shutil.which(program):
            raise InputError(f"the explorer is built with Node.js, and {program} was not found")
    home = cache.resolve() / f"pyodide-{PYODIDE}"
    pyodide = home / "node_modules" / "pyodide"
    if not all((pyodide / name).exists() for name in _PYODIDE_FILES):
        home.mkdir(parents=True, exist_ok=True)
        flags = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--silent"]
        _run("npm", "install", "--prefix", home, *flags, f"pyodide@{PYODIDE}")
    (home / "compile.mjs").write_text(asset("compile.mjs"), encoding="utf-8")
    for name, published in _PYODIDE_FILES.items():
        shutil.copyfile(pyodide / name, site / published)
    (site / "sampler.js").write_bytes(SAMPLER.read_bytes())
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as archive:
        standard = {Path(f.filename): archive.read(f) for f in archive.filelist if not f.is_dir()}
    libraries = dict(_files(_LIBRARIES))
    with ThreadPoolExecutor() as pool:
        compiling = {
            name: pool.submit(_compiled, name, files, optimize, home)
            for name, files, optimize in [
                ("python_stdlib", standard, 0),
                ("libraries", libraries, 2),  # without docstrings and asserts
                ("drunkard", dict(_files(_OURS)), 0),
            ]
        }
    for name, compiled in compiling.items():
        shutil.copyfile(compiled.result(), site / f"{name}.zip")
    notices = licences(PYODIDE, _LIBRARIES, standard | libraries)
    (site / "licences.txt").write_text(notices, encoding="utf-8")


def _run(program: str, *arguments: object) -> None:
    if subprocess.run([shutil.which(program) or program, *map(str, arguments)]).returncode:
        raise InputError(f"this failed: {program} {' '.join(map(str, arguments))}")


def _files(packages: dict[str, str]) -> Iterator[tuple[Path, bytes]]:
    """Data files too."""
    for package, unused in packages.items():
        spec = find_spec(package)
        assert spec and spec.origin
        root = Path(spec.origin).parent
        for path in sorted(root.rglob("*")):
            inner = path.relative_to(root)
            needless = _NEVER_NEEDED & set(inner.parts) or path.suffix in _NOT_FOR_A_BROWSER
            if path.is_file() and not (needless or any(map(inner.is_relative_to, unused.split()))):
                yield package / inner, path.read_bytes()
        if package in _LIBRARIES:  # some ask for their own version
            about = f"Name: {package}\nVersion: {distribution(package).version}\n"
            yield Path(f"{package}.dist-info", "METADATA"), about.encode()


def _compiled(name: str, files: dict[Path, bytes], optimize: int, home: Path) -> Path:
    """Only Pyodide's own Python can write its bytecode, which saves each visitor many seconds."""
    digest = hashlib.sha256(repr((files, optimize, asset("compile.mjs"))).encode()).hexdigest()
    archive = home / f"{name}-{digest[:16]}.zip"
    if archive.exists():
        return archive
    for stale in home.glob(f"{name}-*.zip"):
        stale.unlink()
    with tempfile.TemporaryDirectory(dir=home) as work:
        for inner, content in files.items():
            (path := Path(work, "source", inner)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        _run("node", home / "compile.mjs", work, optimize)
        Path(work, "compiled.zip").replace(archive)
    return archive

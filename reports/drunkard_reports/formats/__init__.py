"""One module for each output format. A format renders documents, never results."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from drunkard import InputError
from drunkard.base.files import check_writable, write_whole
from drunkard_reports.document import Document

ENDINGS = (".html", ".htm", ".md", ".tex", ".pdf", ".txt")


def ending_of(path: Path, known: Iterable[str] = ENDINGS) -> str:
    """The ending that decides the file's format. Refuses, before any work, what cannot be made."""
    ending = path.suffix.lower()
    if ending not in known:
        raise InputError(f"cannot tell the format of {path}; end its name in {', '.join(known)}")
    if ending == ".pdf" and not (find_spec("typst") and find_spec("ziamath")):
        raise InputError('PDF needs typst; in a checkout, run: pip install ".[pdf]"')
    check_writable(path)
    return ending


def write_document(document: Document, path: Path) -> list[Path]:
    """Write the document, and beside it the figures of a format that cannot hold them."""
    from drunkard_reports.formats.images import SideFiles

    figures = SideFiles(path)
    content: str | bytes
    match ending_of(path):
        case ".md":
            from drunkard_reports.formats import markdown

            content = markdown.render(document, figures)
        case ".tex":
            from drunkard_reports.formats import latex

            content = latex.render(document, figures)
        case ".pdf":
            from drunkard_reports.formats import pdf

            content = pdf.render(document)
        case ".txt":
            from drunkard_reports.formats import text

            content = text.render(document, width=100)
        case _:
            from drunkard_reports.formats import html

            content = html.render(document)
    files: dict[Path, str | bytes] = {
        path.with_name(name): data for name, data in figures.files.items()
    }
    for target, data in (files | {path: content}).items():
        write_whole(target, data)
    return [path, *files]

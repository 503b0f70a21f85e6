"""Where documents meet formats: written to files, printed, or shown in a notebook."""

from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path

from drunkard import Deal, InputError, Model, Rules
from drunkard.base.errors import Argument
from drunkard.jobs.running import Progress
from drunkard.notation.reading import DealSource, as_deal
from drunkard_proofs.lessons import build_lesson
from drunkard_proofs.lessons.lesson import Lesson
from drunkard_reports.document import Document
from drunkard_reports.formats import ending_of, text, write_document
from drunkard_reports.views.lesson import lesson_document, worksheet_documents


@dataclass(frozen=True, slots=True)
class Published(Document):
    def __str__(self) -> str:
        return text.render(self)

    def _repr_html_(self) -> str:
        """For a notebook. A frame keeps the page's style and script to itself."""
        from drunkard_reports.formats import html

        page = escape(html.render(self))
        return f'<iframe srcdoc="{page}" style="width:100%;height:40rem;border:0"></iframe>'


def publish(document: Document, output: Path | None) -> tuple[Published, list[Path]]:
    """The document, and the files that were written."""
    files = write_document(document, output) if output else []
    return Published(document.title, document.blocks, document.command), files


def publish_lesson(
    topic: str,
    lesson: Lesson,
    given: Rules,
    deal: Deal | None,
    worksheet: bool,
    output: Path | None,
    answers: Path | None,
) -> tuple[Published, list[Path]]:
    if not (worksheet or answers):
        return publish(lesson_document(topic, lesson, given, deal), output)
    if output and answers and output.resolve() == answers.resolve():
        raise InputError(Argument("answers"), " names the worksheet's own file; choose another")
    sheet, *solutions = worksheet_documents(topic, lesson, given, deal, answers)
    published, files = publish(sheet, output)
    return published, files + (write_document(solutions[0], answers) if answers else [])


def report(
    rules: Model,
    output: str | PathLike[str] | None = None,
    *,
    solve: bool = False,
    progress: Progress | None = None,
) -> Document:
    """Put the main answers about one set of rules on one page.

    Args:
        rules: The game: `Rules`, `Beggar` or a `Model` of your own. Any other game than Drunkard
            gets the chapters that apply to it.
        output: A file to write it to. The ending decides the format: `.html`, `.pdf`, `.tex`, `.md`
            or `.txt`.
        solve: Whether to solve every hand with mixed piles even if that takes more than a few
            seconds. Where the deck will not fit, the page has a sample, and says why.
        progress: While hands are solved, it is called with the work done and the work in all.

    Returns:
        The document. It shows as a page in a notebook, and `str` gives its text. Its parts are
        private.

    Raises:
        InputError: The file has an unknown ending or cannot be written, or there is `solve` and
            the game is not Drunkard.
    """
    from drunkard_reports.chapters import any_report

    path = _document_path(output)
    document, _ = any_report(rules, solve=solve, progress=progress)
    return publish(document, path)[0]


def explain(
    rules: Rules,
    topic: str,
    deal: DealSource | None = None,
    *,
    worksheet: bool = False,
    seed: int = 0,
    output: str | PathLike[str] | None = None,
    answers: str | PathLike[str] | None = None,
) -> Document:
    """Prove one topic for these rules, as a lesson or a worksheet.

    Args:
        rules: The rules of Drunkard.
        topic: The lesson, such as `"loop"`. The command `drunkard explain` lists them all.
        deal: For `"loop"` and `"tactical"`, the deal to teach from.
        worksheet: Whether to turn the lesson into exercises, with the answers on a new page.
        seed: It chooses the deals and numbers of the exercises, so that each pupil can have others.
        output: A file to write it to. The ending decides the format: `.html`, `.pdf`, `.tex`, `.md`
            or `.txt`.
        answers: A separate file for the answers. It makes the document a worksheet without them.

    Returns:
        The document. It shows as a page in a notebook, and `str` gives its text. Its parts are
        private.

    Raises:
        InputError: The game is not Drunkard, the topic is unknown or takes no deal, or a file has
            an unknown ending or cannot be written.

    >>> "The argument" in str(explain(Rules(), "side-pile"))
    True
    """

    paths = _document_path(output), _document_path(answers)
    read = None if deal is None else as_deal(rules, deal)
    lesson = build_lesson(topic, rules, read, seed)
    return publish_lesson(topic, lesson, rules, read, worksheet, *paths)[0]


def _document_path(name: str | PathLike[str] | None) -> Path | None:
    """A file that cannot be made is refused before any work."""

    if name is None:
        return None
    ending_of(Path(name))
    return Path(name)

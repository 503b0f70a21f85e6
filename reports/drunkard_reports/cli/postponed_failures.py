"""An answer that has been found reaches the user, whatever fails after it was found."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from drunkard.base.errors import NoAnswerError
from drunkard.base.files import write_whole
from drunkard_proofs.prose import Paragraph

_POSTPONED = "drunkard.postponed"


@contextmanager
def failing_later() -> Iterator[None]:
    """A failure in this block ends the block at once, and the command only after its answer."""
    try:
        yield
    except (NoAnswerError, MemoryError, KeyboardInterrupt) as failure:
        postponed(click.get_current_context()).append(failure)


def postponed(context: click.Context) -> list[BaseException]:
    failures: list[BaseException] = context.meta.setdefault(_POSTPONED, [])
    return failures


def save(path: Path, content: Callable[[], str | bytes]) -> list[Path]:
    """The file, or none if it could not be written."""
    with failing_later():
        write_whole(path, content())
        return [path]
    return []


def wrote(files: Sequence[Path]) -> list[Paragraph]:
    return [Paragraph(f"Wrote {', '.join(map(str, files))}")] if files else []

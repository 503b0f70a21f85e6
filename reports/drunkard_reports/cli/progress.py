"""Progress with a time estimate, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import TypeVar

import click

from drunkard.base.numbers import duration
from drunkard_reports.cli.output import tell

_FIRST_LINE_AFTER_SECONDS = 2.0
_LONGEST_SILENCE_SECONDS = 60.0

_Result = TypeVar("_Result")


@contextmanager
def showing_progress() -> Iterator[Callable[[int, int], None]]:
    """A bar in a terminal. In a log, a line now and then, and none for a short job."""
    label = click.get_current_context().info_name or ""
    if not sys.stderr.isatty():
        yield _ProgressLines(label)
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, chunks: bar.update(task, completed=done / max(chunks, 1), total=1)


def with_progress(question: Callable[..., _Result], *arguments: object, **asked: object) -> _Result:
    with showing_progress() as progress:
        return question(*arguments, progress=progress, **asked)


@contextmanager
def showing_stages(compiles: bool = True, logged: bool = False) -> Iterator[Callable[[str], None]]:
    """In a terminal, a spinner with the current stage. In a log, a line for each, if `logged`."""
    if not sys.stderr.isatty():
        yield tell if logged else lambda stage: None
        return
    from rich.console import Console

    remark = " (a first run also compiles the engine)" if compiles else ""
    with Console(stderr=True).status("Starting") as status:
        yield lambda stage: status.update(stage + remark)


class _ProgressLines:
    def __init__(self, label: str) -> None:
        self._label = label
        self._reports = 0
        self._since = (0.0, 0)
        self._next_line = 0.0

    def __call__(self, done: int, chunks: int) -> None:
        now = time.monotonic()
        self._reports += 1
        started, done_at_start = self._since
        # The first chunk pays for compiling, so the clock starts after it.
        if self._reports <= 2 or done <= done_at_start:
            self._since, self._next_line = (now, done), now + _FIRST_LINE_AFTER_SECONDS
        elif now >= self._next_line and done < chunks:
            left = duration(Fraction(now - started) * (chunks - done) / (done - done_at_start))
            click.echo(f"{self._label}: {done / chunks:.1%} done, about {left} left", err=True)
            self._next_line = now + min(now - started, _LONGEST_SILENCE_SECONDS)

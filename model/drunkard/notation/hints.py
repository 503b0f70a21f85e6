"""What the caller says about a layout, and what the reader says back."""

from collections.abc import Iterable
from typing import NamedTuple

from drunkard.base.errors import Argument, InputError, NoAnswerError

_LONGEST_SHOWN = 160


class Hints(NamedTuple):
    stated: int | None = None
    """The number of players, if somebody chose it. The default of two is no evidence."""
    columns: str | None = None

    @property
    def players(self) -> int:
        return self.stated or 2


class ReadingWarning(NoAnswerError, UserWarning):  # noqa: N818
    """Something in a deal's text was not read as cards."""


def two_readings(question: str, readings: Iterable[tuple[Argument, str]]) -> InputError:
    """The refusal to guess: each game that fits, after the argument that chooses it."""
    parts: list[object] = []
    for argument, deal in readings:
        shown = deal if len(deal) <= _LONGEST_SHOWN else deal[:_LONGEST_SHOWN] + " (and so on)"
        parts += [" and ", argument, f" reads {shown}"]
    return InputError(f"{question} ", *parts[1:], "; add one of the two")

"""What every way of solving a chain gives."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

Number = TypeVar("Number")


class Figures(NamedTuple, Generic[Number]):
    """What each method computes."""

    outcomes: list[Number]
    """The chance of each seat's win, of a draw, and of no end."""
    can_be_endless: bool
    tricks_if_ends: Number | None
    within: Number | None = None


def of_known_games(
    outcomes: Sequence[Any], lengths: Collection[tuple[int, Any]], within: int | None
) -> Figures[Fraction]:
    """From the weight of each outcome, and the length and the weight of the games that end."""
    total, ended = sum(outcomes), sum(outcomes[:-1])
    tricks = sum(length * weight for length, weight in lengths)
    over = sum(weight for length, weight in lengths if length <= (within or 0))
    return Figures(
        [Fraction(weight, total) for weight in outcomes],
        ended < total,
        Fraction(tricks, ended) if ended else None,
        None if within is None else Fraction(over, total),
    )

"""What every way of solving a chain gives."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from drunkard.core.solving.absorbing import Absorbing

Number = TypeVar("Number")
Lengths: TypeAlias = Absorbing | Mapping[int, Fraction]
"""The chain from which the chance of each length follows, or those chances themselves."""


class Figures(NamedTuple, Generic[Number]):
    """What each method computes."""

    outcomes: list[Number]
    """The chance of each seat's win, of a draw, and of no end."""
    can_be_endless: bool
    tricks_if_ends: Number | None
    within: Number | None = None
    lengths: Lengths | None = None
    """Only exact methods have them."""


def of_known_games(
    outcomes: Sequence[Any], lengths: Collection[tuple[int, Any]], within: int | None
) -> Figures[Fraction]:
    """From the weight of each outcome, and the length and the weight of the games that end."""
    total, ended = sum(outcomes), sum(outcomes[:-1])
    tricks = sum(length * weight for length, weight in lengths)
    over = sum(weight for length, weight in lengths if length <= (within or 0))
    chances: dict[int, Fraction] = {}
    for length, weight in lengths:
        chances[length] = chances.get(length, 0) + Fraction(weight, total)
    return Figures(
        [Fraction(weight, total) for weight in outcomes],
        ended < total,
        Fraction(tricks, ended) if ended else None,
        None if within is None else Fraction(over, total),
        chances,
    )

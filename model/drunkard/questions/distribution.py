"""The exact distribution of a game's length."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, islice
from math import log10
from typing import Generic

from drunkard.base.display import Displayable
from drunkard.core.solving.absorbing import Absorbing
from drunkard.core.solving.exact import endings
from drunkard.core.solving.figures import Lengths
from drunkard.games.war.rules import AnyGame

_USUAL_SHARE = Fraction(999, 1000)  # of the games that end
_MOST_DIGITS = 1_000_000  # in the denominators of all the rows
_MOST_MOVES = 30_000_000  # of the chain, times the tricks: some seconds


@dataclass(frozen=True, slots=True, kw_only=True)
class Distribution(Displayable, Generic[AnyGame]):
    """When a game ends. The `chances`, `longer` and `endless` are exact, and add up to 1.

    Attributes:
        rules: The rules that this holds for.
        deal: The deal as it was read, or None for a shuffled deck.
        chances: For each number of tricks, fewest first, the chance of an end after just so many.
            One at which no game ends is left out.
        cumulative: For each of those numbers, the chance of an end after at most so many.
        up_to: The number of tricks up to which `chances` is complete.
        longer: The chance that the game ends after more tricks than that.
        endless: The chance that it never ends.
    """

    rules: AnyGame
    deal: str | None
    chances: Mapping[int, Fraction] = field(repr=False)
    cumulative: Mapping[int, Fraction] = field(repr=False)
    up_to: int
    longer: Fraction
    endless: Fraction


def distribution(
    rules: AnyGame,
    deal: str | None,
    source: Lengths,
    endless: Fraction,
    within: int | None,
) -> Distribution[AnyGame]:
    """From the chain of a game with luck, or the chances of all the lengths of one without."""
    if isinstance(source, Absorbing):
        rows, last = _of_chain(source, 1 - endless, within)
    else:
        last = max(source, default=0) if within is None else within
        rows = {tricks: source[tricks] for tricks in sorted(source) if tricks <= last}
    cumulative = dict(zip(rows, accumulate(rows.values()), strict=True))
    over = next(reversed(cumulative.values()), 0)
    return Distribution(
        rules=rules,
        deal=deal,
        chances=rows,
        cumulative=cumulative,
        up_to=last,
        longer=1 - endless - over,
        endless=endless,
    )


def _of_chain(
    chain: Absorbing, ending: Fraction, within: int | None
) -> tuple[dict[int, Fraction], int]:
    """The chances, and the last trick covered. Long fractions or much work cut it short."""
    rows, left, digits, tricks = {}, ending, 0.0, 0
    most = _MOST_MOVES // max(1, sum(map(len, chain.rows)))
    enough = ending * (1 - _USUAL_SHARE) if within is None else 0
    for tricks, (ended, whole) in enumerate(islice(endings(chain), within), 1):
        if ended:
            rows[tricks] = Fraction(ended, whole)
            left -= rows[tricks]
        digits += 1 + log10(whole)
        if left <= enough or digits > _MOST_DIGITS or tricks >= most:
            break
    return rows, tricks if left or within is None else within

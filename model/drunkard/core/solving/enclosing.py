"""From an approximate solution of x = Q x + b to bounds that must hold the true one.

Let t approximate the expected tricks, and let one step change it by at most d < 1 anywhere. Then
the true value lies between t / (1 + d) and t / (1 - d). If one step changes any other approximate
x by at most e, its error is at most e times those expected tricks. How x was found does not matter.
"""

from fractions import Fraction
from math import inf, nextafter
from typing import TypeAlias

from drunkard.base.errors import Argument, LimitError
from drunkard.base.numbers import Bounds
from drunkard.core.solving.figures import Figures

Range: TypeAlias = tuple[Fraction, Fraction]
_EPSILON = 2.0**-52  # twice the error of one rounding


def rounding(terms: int, size: float) -> float:
    """The most error in a computed weighted mean of this many terms, none above `size`."""
    return (terms + 8) * _EPSILON * (size + 1)


def tricks_range(approximate: float, change: float) -> Range:
    if not change < 1:
        raise LimitError("the iteration did not come near enough for any bound")
    slack = Fraction(rounding(1, approximate))  # of averaging over the deals
    low, high = Fraction(approximate) - slack, Fraction(approximate) + slack
    return low / (1 + Fraction(change)), high / (1 - Fraction(change))


def around(approximate: float, change: float, tricks: Range) -> Range:
    error = Fraction(change) * tricks[1] + Fraction(rounding(1, abs(approximate)))
    return Fraction(approximate) - error, Fraction(approximate) + error


def outwards(exact: Range, highest: float = 1, lowest: float = 0) -> Bounds:
    """The range as floats, rounded away from it, and cut to what is possible at all."""

    def rounded(end: Fraction, direction: float) -> float:
        # A float's printed form lies within half a step of it, so a full step covers that too.
        near = float(end)
        return near if Fraction(repr(near)) == near == end else nextafter(near, direction)

    low, high = rounded(exact[0], -inf), rounded(exact[1], inf)
    return Bounds(max(float(lowest), low), min(float(highest), high))


def bounded(figures: Figures[Range]) -> Figures[Bounds]:
    return Figures(
        list(map(outwards, figures.outcomes)),
        figures.can_be_endless,
        figures.tricks_if_ends and outwards(figures.tricks_if_ends, inf),
        figures.within and outwards(figures.within),
    )


def widest(figures: Figures[Bounds]) -> float:
    every = [*figures.outcomes, figures.tricks_if_ends, figures.within]
    return max(bounds.high - bounds.low for bounds in every if bounds)


def too_narrow(width: float, reached: float) -> LimitError:
    return LimitError(
        f"rounding keeps the bounds {reached:.1e} apart, and {width:g} was asked for; ",
        *("raise ", Argument("width")),
    )

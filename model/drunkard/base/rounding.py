"""Sampled figures for people, with no more digits than their samples support.

A figure's margin is how far its interval reaches, and the figure stops at the margin's first digit.
So 179 with a margin of 18 is written as 180. JSON and spreadsheets keep every digit.
"""

from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from fractions import Fraction
from math import inf, sqrt

from drunkard.base.numbers import Interval
from drunkard.base.statistics import NORMAL_FACTOR

_DIGITS = 12  # more would show the errors of floating point


def margin_of(value: float, interval: Interval | None) -> float:
    """The shorter reach of a lopsided interval, so that the rounded figure stays inside it."""
    reaches = (value - interval.low, interval.high - value) if interval else ()
    return min((reach for reach in reaches if reach > 0), default=0)


def rounded(value: float | Fraction, margin: float | Fraction) -> str:
    """A figure with this margin.

    >>> rounded(179, 18), rounded(1.2345, 0.034), rounded(7.0, 0)
    ('180', '1.23', '7')
    """
    return f"{_cut(value, margin):,f}"


def rounded_tricks(tricks: int, interval: Interval | None) -> int:
    """A whole length. It keeps its first digit however wide the interval is, and stays inside."""
    if interval is None:
        return tricks
    cut = int(_cut(tricks, min(margin_of(tricks, interval), tricks)))
    return cut if interval.low <= cut <= interval.high else tricks


def with_margin(value: float | Fraction, margin: float | Fraction) -> str:
    """The figure and its margin, which is rounded up.

    >>> with_margin(80.4, 2.3)
    '80 ± 3'
    """
    return f"{rounded(value, margin)} ± {_cut(margin, margin, ROUND_CEILING):,f}"


def rounded_share(count: float | Fraction, games: int) -> str:
    """In per cent. It reads 0% or 100% only when no game, or every game, was counted.

    >>> rounded_share(10_044, 20_000), rounded_share(93, 200), rounded_share(1, 20_000)
    ('50.2%', '47%', '0.005%')
    """
    rest = games - count
    margin = min(NORMAL_FACTOR * sqrt(count * rest / games), count, rest)
    return f"{rounded(100 * count / games, min(100 * margin / games, 1))}%"


def rounded_ends(interval: Interval, coarsest: float = inf) -> tuple[str, str]:
    """Rounded outwards, each by at most a sixth of the width.

    >>> rounded_ends(Interval(161.3, 196.7))
    ('161', '197')
    """
    step = min((interval.high - interval.low) / 6, coarsest)
    low, high = _cut(interval.low, step, ROUND_FLOOR), _cut(interval.high, step, ROUND_CEILING)
    return f"{low:,f}", f"{high:,f}"


def share_range(interval: Interval) -> str:
    """The same in per cent.

    >>> share_range(Interval(0.4952, 0.5092)), share_range(Interval(0, 0.000184))
    ('49.5% to 51.0%', '0% to 0.019%')
    """
    ends = rounded_ends(Interval(100 * interval.low, 100 * interval.high), coarsest=1)
    return " to ".join(f"{end if 0 < float(end) < 100 else round(float(end))}%" for end in ends)


def one_in(share: float) -> int:
    """The N of "fewer than 1 in N", cut down to two digits so that it stays true.

    >>> one_in(0.000184)
    5400
    """
    games = int(1 / share)
    return int(games - games % 10 ** max(0, len(str(games)) - 2))


def one_digit(number: float) -> int:
    """The nearest round number, for the size of a sample or a limit."""
    return int(float(f"{number:.0e}"))


def _cut(value: float | Fraction, margin: float | Fraction, way: str = ROUND_HALF_UP) -> Decimal:
    number, step = (Decimal(f"{float(each):.{_DIGITS}g}") for each in (value, margin))
    cut = number.quantize(Decimal(1).scaleb(step.adjusted()), way) if step else number
    return cut or abs(cut)  # no "-0"; the format "z" needs a module that Pyodide leaves out

"""Confidence intervals for sampled games."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import ceil, exp, lgamma, log, log1p, sqrt
from statistics import NormalDist
from typing import cast

from drunkard.base import limits
from drunkard.base.errors import InputError, LimitError, quoted
from drunkard.base.numbers import CONFIDENCE, Interval, roughly
from drunkard.base.optional import installed

_TAIL = (1 - CONFIDENCE) / 2
NORMAL_FACTOR = NormalDist().inv_cdf(1 - _TAIL)
"""How many standard errors the interval of a large sample reaches to either side."""

_MOST_BINS = 40


def share_interval(count: int, games: int, undecided: int = 0) -> Interval:
    """The Clopper-Pearson interval, widened so that it holds however the undecided games end."""
    most = count + undecided
    low = _beta_quantile(count, games - count + 1, _TAIL) if count else 0.0
    high = _beta_quantile(most + 1, games - most, 1 - _TAIL) if most < games else 1.0
    return Interval(low, high)


def mean_interval(count: int, total: int, squares: int) -> Interval | None:
    """Student's interval, from the number of values, their sum, and the sum of their squares."""
    if count < 2:
        return None
    variance = Fraction(count * squares - total**2, count * (count - 1))
    margin = student_factor(count - 1) * sqrt(variance / count)
    return Interval(total / count - margin, total / count + margin)


def quantile_interval(lengths: Mapping[int, int], games: int, share: float) -> Interval | None:
    """For the length within which this share of games end. None if the sample cannot bound it.

    `lengths` counts the games that ended, shortest first, and the rest of `games` are longer.
    """
    over, (may, must) = list(accumulate(lengths.values())), _quantile_ranks(games, share)
    if not over or must > over[-1]:
        return None
    low, high = (list(lengths)[bisect_left(over, rank)] for rank in (may, must))
    return Interval(low if may else 1, high)


@lru_cache(maxsize=256)
def _quantile_ranks(games: int, share: float) -> tuple[int, int]:
    """How many games must be over for `share_interval` to reach this share, and to lie above it."""

    def at_least(count: int) -> float:
        return _beta_below()(count, games - count + 1, share)

    counts = range(1, games + 1)
    may = bisect_left(counts, True, key=lambda count: at_least(count) <= 1 - _TAIL)
    return may, 1 + bisect_left(counts, True, key=lambda count: at_least(count) <= _TAIL)


def binned(lengths: Mapping[int, int]) -> list[tuple[int, int, int]]:
    """Bins of one round width, each as its first length, its last length and its count."""
    if not lengths:
        return []
    widths = (digit * 10**power for power in range(19) for digit in (1, 2, 5))
    width = next(width for width in widths if width * _MOST_BINS >= max(lengths))
    bins: Counter[int] = Counter()
    for tricks, games in lengths.items():
        bins[(tricks - 1) // width] += games
    return [(n * width + 1, (n + 1) * width, bins[n]) for n in range(min(bins), max(bins) + 1)]


def student_factor(freedom: int) -> float:
    """How many standard errors an interval reaches to either side."""
    share = _beta_quantile(0.5, freedom / 2, CONFIDENCE)
    return sqrt(freedom * share / (1 - share))


def games_for(precision: float) -> int:
    """Enough games for every share's interval to reach at most this far to either side."""
    if not 0 < precision < 1:
        raise InputError(f"precision is {precision}; choose a share such as 0.001")
    margin = max(precision, 1e-12)
    games = ceil((NORMAL_FACTOR / (2 * margin)) ** 2 + 1 / margin)
    while (
        games <= limits.GAMES
        and max(abs(end - games // 2 / games) for end in share_interval(games // 2, games)) > margin
    ):
        games += 1 + games // 10_000
    return games


def check_games(games: int) -> None:
    if games < 1:
        raise InputError(f"games is {quoted(games)}; choose a whole number from 1")
    if games > limits.GAMES:
        raise LimitError(f"that takes {roughly(games)} games, and the limit is {limits.GAMES:,}")


def _beta_below() -> Callable[[float, float, float], float]:
    if not installed("scipy.special"):
        return _beta_share
    from scipy.special import betainc

    return cast("Callable[[float, float, float], float]", betainc)


@lru_cache(maxsize=1024)
def _beta_quantile(a: float, b: float, share: float) -> float:
    """By halving: scipy's own inverse is far off at some points, such as a = 1000 with b = 1e9."""
    share_below, low, high = _beta_below(), 0.0, 1.0
    while low < (middle := (low + high) / 2) < high:
        if share_below(a, b, middle) < share:
            low = middle
        else:
            high = middle
    return high


def _beta_share(a: float, b: float, x: float) -> float:
    """The beta distribution's mass below x, by its continued fraction and Lentz's method."""
    if x > (a + 1) / (a + b + 2):  # there the fraction would settle slowly
        return 1 - _beta_share(b, a, 1 - x)
    fraction, upper, lower = 1.0, 1.0, 0.0
    for step in range(1, 10**7):
        half = step // 2
        term = -(a + half) * (a + b + half) if step % 2 else half * (b - half)
        term *= x / ((a + step - 1) * (a + step))
        upper, lower = 1 + term / upper, 1 / (1 + term * lower)
        fraction *= upper * lower
        if abs(upper * lower - 1) < 1e-15:
            break
    return exp(a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a + 1) - lgamma(b)) / fraction

"""How long games take, in the same few numbers whether they were counted or sampled."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import inf
from typing import Any, Literal

from drunkard.base.numbers import Interval
from drunkard.base.statistics import quantile_interval
from drunkard.questions.simulate import Simulation


@dataclass(frozen=True, slots=True, kw_only=True)
class Length:
    """How long the games of a `Variant` take, in tricks.

    Attributes:
        basis: `"exact"` or `"sampled"`.
        mean: The mean of the games that end, if any does. It flatters rules under which some don't.
        median: The median of all games, an endless one being longer than any other. It is None if
            undecided games hide it.
        unfinished: The share of games that are endless or undecided.
        share_within: With `within` or `minutes`, the share of games that end in time.
        mean_interval: In a sample, the `Interval` for the mean.
        median_interval: In a sample, the `Interval` for the median.
        within_interval: In a sample, the `Interval` for `share_within`.
        games: In a sample, its size.
    """

    basis: Literal["exact", "sampled"]
    mean: Fraction | float | None
    median: float | None
    unfinished: Fraction
    share_within: Fraction | float | None = None
    mean_interval: Interval | None = None
    median_interval: Interval | None = None
    within_interval: Interval | None = None
    games: int | None = None


def exact_length(lengths: Mapping[int, int], games: int, within: int | None) -> Length:
    """`lengths` counts the games that end, shortest first. The rest of `games` are endless."""
    ended, total = sum(lengths.values()), sum(tricks * n for tricks, n in lengths.items())
    in_time = sum(n for tricks, n in lengths.items() if tricks <= (within or 0))
    middle = bisect_left(list(accumulate(lengths.values())), Fraction(games, 2))
    return Length(
        basis="exact",
        mean=Fraction(total, ended) if ended else None,
        median=[*lengths, inf][middle],
        unfinished=Fraction(games - ended, games),
        share_within=None if within is None else Fraction(in_time, games),
    )


def sampled_length(sample: Simulation[Any]) -> Length:
    lengths, games, within = sample.lengths, sample.games, sample.within
    seen = exact_length(lengths, games, within)
    is_hidden = seen.median == inf and 2 * sample.endless <= games
    return replace(
        seen,
        basis="sampled",
        games=games,
        mean=sample.mean_tricks,
        median=None if is_hidden else seen.median,
        share_within=None if seen.share_within is None else float(seen.share_within),
        mean_interval=sample.mean_interval,
        median_interval=quantile_interval(lengths, games, 1 / 2),
        within_interval=None if within is None else sample.interval_within(within),
    )

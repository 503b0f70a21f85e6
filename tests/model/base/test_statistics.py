"""The ends of each interval leave out just the share that they should."""

from math import exp, log, log1p

import pytest

from drunkard.base import statistics
from drunkard.base.statistics import share_interval, student_factor


def chance_of_at_most(count, games, share):
    """The binomial sum, term by term."""
    total, log_ways = 0.0, 0.0
    for hits in range(count + 1):
        total += exp(log_ways + hits * log(share) + (games - hits) * log1p(-share))
        log_ways += log((games - hits) / (hits + 1))
    return total


@pytest.mark.parametrize("games", [2000, 10**6, 10**8, 2 * 10**8, 10**9, 10**12])
@pytest.mark.parametrize("count", [1, 30, 999, 1000, 1001])
def test_each_end_of_a_share_leaves_out_a_fortieth(count, games):
    low, high = share_interval(count, games)
    assert chance_of_at_most(count - 1, games, low) == pytest.approx(0.975, abs=1e-6)
    assert chance_of_at_most(count, games, high) == pytest.approx(0.025, abs=1e-6)
    mirrored = share_interval(games - count, games)
    assert mirrored == pytest.approx((1 - high, 1 - low), abs=1e-12)


@pytest.mark.parametrize("with_scipy", [True, False])
@pytest.mark.parametrize(("freedom", "factor"), [(1, 12.7062), (10, 2.2281), (2000, 1.9612)])
def test_students_factor(freedom, factor, with_scipy, monkeypatch):
    monkeypatch.setattr(statistics, "installed", lambda module: with_scipy)
    assert student_factor(freedom) == pytest.approx(factor, abs=1e-4)

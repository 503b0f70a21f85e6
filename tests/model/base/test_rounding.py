"""Sampled figures keep the digits that their samples support, and no others."""

from collections import Counter
from itertools import accumulate

import pytest
from hypothesis import given, strategies as st

from drunkard import Interval
from drunkard.base import rounding
from drunkard.base.statistics import quantile_interval, share_interval

COUNTS = st.integers(1, 10**9).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


@pytest.mark.parametrize(
    ("value", "margin", "written"),
    [
        (179, 18, "180 ± 20"),
        (179, 1.8, "179 ± 2"),
        (179.04, 0.18, "179.0 ± 0.2"),
        (12_345.6, 230, "12,300 ± 300"),
        (-0.004, 0.2, "0.0 ± 0.2"),
        (0.1 + 0.2, 0.1, "0.3 ± 0.1"),
        (150, 0, "150 ± 0"),
    ],
)
def test_a_figure_stops_at_the_first_digit_of_its_margin(value, margin, written):
    assert rounding.with_margin(value, margin) == written


def test_a_larger_sample_earns_more_digits():
    shares = [rounding.rounded_share(games // 3, games) for games in (300, 30_000, 3_000_000)]
    assert shares == ["33%", "33.3%", "33.33%"]


@given(COUNTS)
def test_a_share_lies_in_its_range_which_holds_the_interval(counts):
    count, games = counts
    interval, share = share_interval(count, games), float(rounding.rounded_share(*counts)[:-1])
    low, high = (float(end[:-1]) for end in rounding.share_range(interval).split(" to "))
    assert low - 1e-9 <= 100 * interval.low <= 100 * interval.high <= high + 1e-9
    assert 0 <= low <= share <= high <= 100
    assert (share == 0, share == 100) == (count == 0, count == games)


def test_a_length_is_never_rounded_to_nothing():
    assert rounding.rounded_tricks(4, Interval(4, 400)) == 4
    assert rounding.rounded_tricks(179, Interval(163, 212)) == 180


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
@given(st.lists(st.integers(1, 30), max_size=60), st.integers(1, 5))
def test_a_quantile_lies_between_where_its_share_may_be_over_and_must_be(share, ended, others):
    lengths, games = Counter(sorted(ended)), len(ended) + others
    over = zip([1, *lengths], accumulate([0, *lengths.values()]), strict=True)
    spans = [(tricks, share_interval(count, games)) for tricks, count in over]
    may = [tricks for tricks, span in spans if span.high >= share]
    must = [tricks for tricks, span in spans if span.low >= share]
    assert quantile_interval(lengths, games, share) == ((may[0], must[0]) if must else None)


def test_a_length_is_not_rounded_past_the_longest_that_can_be():
    assert rounding.rounded_tricks(155, Interval(130, 155)) == 155

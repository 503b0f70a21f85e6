"""The luck of a sample is never shown as an effect, or as a digit."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

import drunkard
from drunkard import Interval
from drunkard.questions.lengths import Length
from drunkard_reports.views.comparison import comparison_table

THREE_AT_HOME = "--deck 52 --face-down 3 --pickup random --players 3 --games 200"


def test_variants_that_are_one_game_get_one_sample(cli):
    rows = cli(f"compare {THREE_AT_HOME} --vary lead --vary face_down=2,3 --json").json["rows"]
    figures = {(row["rules"]["face_down"], row["mean_tricks"], *row["wins"]) for row in rows}
    assert (len(rows), len(figures)) == (6, 2)
    told = cli(f"compare {THREE_AT_HOME} --vary lead").out
    assert "sampled only once: lead=fixed, lead=rotate and lead=winner." in told


def test_variants_that_may_differ_get_a_sample_each(cli):
    answer = cli("compare --deck 52 --players 3 --games 200 --vary lead")
    assert "sampled only once" not in answer.out


@pytest.fixture(scope="module")
def ranking():
    return drunkard.compare(drunkard.rules("home", deck=32), games=100, max_tricks=2000)


def sampled(mean, margin):
    interval = Interval(mean - margin, mean + margin) if margin else None
    return Length(
        basis="sampled", mean=mean, median=mean, unfinished=Fraction(0), mean_interval=interval
    )


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [
        (sampled(179, 18), sampled(197, 18), "unclear"),
        (sampled(179, 18), sampled(90, 9), "-50%"),
        (sampled(179, 18), sampled(420, 40), "+130%"),
        (sampled(179, 1), sampled(197, 1), "+10%"),
        (sampled(179, None), sampled(900, 9), "unclear"),
        (replace(sampled(179, None), basis="exact"), sampled(190, 9), "unclear"),
        (*(replace(sampled(mean, None), basis="exact") for mean in (179, 183)), "+2%"),
    ],
)
def test_a_change_is_shown_only_if_it_is_well_beyond_the_noise(ranking, before, after, shown):
    row = replace(ranking.rows[0], length=after)
    table = comparison_table(replace(ranking, rows=(row,), unchanged_length=before))
    assert {cells[table.header.index("vs now")] for cells in table.rows} == {"", shown}


def test_a_small_sample_prints_few_digits(cli):
    told = cli(f"simulate {THREE_AT_HOME} --within 200").out
    assert re.search(r"Seat 1 wins +66 +33% +26% to 40%", told)
    assert "last 240 tricks on average" in told
    assert "the median is 180," in told
    assert re.search(r"\n\d\d% of the games are over within 200 tricks", told)

from collections import Counter

import pytest

import drunkard
from drunkard.backends.compiled.backward import engine as backward
from drunkard.backends.tally import Tally
from drunkard.questions import census as counting

# Okwor, OEIS A400411: endless deals of n distinct cards, winner's card first, and the longest game.
A400411 = {
    2: (0, 1),
    3: (0, 3),
    4: (0, 6),
    5: (30, 8),
    6: (0, 15),
    7: (2304, 15),
    8: (0, 26),
    9: (218680, 28),
    10: (395940, 49),
    11: (28223770, 41),
}


@pytest.mark.parametrize("cards", A400411)
def test_published_counts(cards):
    census = drunkard.census(drunkard.rules(deck=f"{cards}x1", wrap=False, pickup="winner"))
    assert (census.endless, census.longest) == A400411[cards]


def test_wrap_removes_every_loop_of_the_school_problem():
    assert drunkard.census(drunkard.rules("school", wrap=False)).endless == 2_730_125
    census = drunkard.census(drunkard.rules("school"))
    assert (census.endless, census.longest) == (0, 417)


@pytest.mark.parametrize("deck", ["9x1", "5x2"])
def test_threads_change_nothing(deck):
    rules = drunkard.rules(deck=deck, pickup="loser")
    assert drunkard.census(rules, threads=1) == drunkard.census(rules, threads=3)


def test_a_cohort_that_outgrows_its_rows_is_searched_again(monkeypatch):
    rules = drunkard.rules(deck="9x1")
    expected = drunkard.census(rules)
    monkeypatch.setattr(backward, "_FIRST_CAPACITY", 1)
    assert drunkard.census(rules) == expected


def test_counts_that_do_not_add_up_are_never_reported(monkeypatch):
    monkeypatch.setattr(counting, "run_job", lambda *_: Tally(Counter({0: 5}), covered=6))
    with pytest.raises(RuntimeError, match="does not add up"):
        drunkard.census(drunkard.rules(deck="3x1"))


def test_a_deck_that_is_too_large_is_refused_with_its_size():
    with pytest.raises(drunkard.LimitError, match=r"1\.4e29 deals.*check"):
        drunkard.census(drunkard.Rules())


def test_chance_is_sent_to_another_command():
    with pytest.raises(drunkard.InputError, match="use odds"):
        drunkard.census(drunkard.rules(deck="4x1", pickup="random"))

"""Cases with mixed piles, a coin for ties, one more card and several rivals.

Each case on 36 cards takes about a minute. Those run with DRUNKARD_FULL_DECK=1 in the environment.
"""

import os
from decimal import Decimal

import pytest

from drunkard.questions.odds import DEFAULT_WIDTH
from support import shared_cases


def answer_to(cli, case):
    return cli(f"{case['command']} --json {case['flags']}", *filter(None, [case["deal"]])).json


def assert_reaches(bounds, figure):
    """The figure is right to one in its last digit."""
    (low, high), last_digit = bounds, 10.0 ** Decimal(repr(figure)).as_tuple().exponent
    assert low - last_digit <= figure <= high + last_digit


@pytest.mark.parametrize("case", shared_cases("hands.json"))
def test_fractions(cli, case):
    answer = answer_to(cli, case)
    assert {key: answer[key] for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize("case", shared_cases("full-deck.json"))
def test_bounds(cli, case):
    if "--deck" not in case["flags"] and not os.environ.get("DRUNKARD_FULL_DECK"):
        pytest.skip("36 cards are solved only with DRUNKARD_FULL_DECK=1")
    answer = answer_to(cli, case)
    assert answer["basis"] == "bounded"
    for key, near in case["near"].items():
        if key == "one_more":
            for rank, figure in near.items():
                assert_reaches(answer[key][rank], figure)
        else:
            low, high = answer[key][0] if key == "wins" else answer[key]
            assert_reaches((low, high), near)
            assert high - low <= DEFAULT_WIDTH

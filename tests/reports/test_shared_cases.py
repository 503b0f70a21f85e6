"""Cases with known answers that lie beside the checkout. Skipped where they are absent."""

import re

import pytest

import drunkard
from drunkard._deals import count_deals
from support import shared_cases


def within_100_million_deals(case):
    deck = re.search(r"--deck (\S+)", case["flags"])[1]
    return count_deals(drunkard.rules(deck=deck, wrap=False)) <= 10**8


def assert_expected(answer, case):
    assert {key: answer.json[key] for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize(
    "case", shared_cases("house-rules.json") + shared_cases("published-deals.json")
)
def test_play(cli, case):
    assert_expected(cli(f"play --json {case['flags']}", case["deal"]), case)


@pytest.mark.parametrize("case", shared_cases("censuses.json", within_100_million_deals))
def test_census(cli, case):
    assert_expected(cli(f"census --json {case['flags']}"), case)


@pytest.mark.parametrize("case", shared_cases("values.json"))
def test_values(cli, case):
    assert_expected(cli(f"values --json {case['flags']}"), case)

"""Cases with known answers, from tests/cases.

Those that others have published lie beside the checkout, and are skipped where they are absent.
"""

import re

import pytest

import drunkard
from drunkard.games.dealing import count_deals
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


@pytest.mark.parametrize("case", shared_cases("open-rules.json") + shared_cases("beggar.json"))
def test_wider_rules_and_beggar(cli, case):
    command = f"{case.get('command', 'play')} --json {case['flags']}"
    assert_expected(cli(command, *filter(None, [case["deal"]])), case)


@pytest.mark.parametrize("case", shared_cases("table-rules.json"))
def test_other_ties_and_counting_the_cards(cli, case):
    command = f"{case['command']} --json {case['flags']}"
    assert_expected(cli(command, *filter(None, [case["deal"]])), case)


@pytest.mark.parametrize("case", shared_cases("censuses.json", within_100_million_deals))
def test_census(cli, case):
    assert_expected(cli(f"census --json {case['flags']}"), case)


@pytest.mark.parametrize("case", shared_cases("values.json"))
def test_values(cli, case):
    assert_expected(cli(f"values --json {case['flags']}"), case)


@pytest.mark.parametrize("case", shared_cases("typed.json"))
def test_typed(cli, case):
    answer = cli(f"play --json {case['flags']}", case["deal"])
    if "exit" in case["expect"]:
        assert answer.status == case["expect"]["exit"]
    else:
        assert answer.json["deal"] == case["same_as"]
        assert_expected(answer, case)


@pytest.mark.parametrize("case", shared_cases("odds.json"))
def test_odds(cli, case):
    assert_expected(cli(f"odds --json {case['flags']}", *filter(None, [case["deal"]])), case)


@pytest.mark.parametrize("case", shared_cases("sampled.json"))
def test_simulate(cli, case):
    mean = cli(f"simulate --json --games 50000 {case['flags']}").json["mean_tricks"]
    assert mean == pytest.approx(case["expect"]["mean_tricks"], rel=0.015)


@pytest.mark.parametrize("case", shared_cases("questions.json"))
def test_questions(cli, case):
    reach = [word for condition in case.get("reach", ()) for word in ("--reach", condition)]
    words = f"{case['command']} --json {case['flags']}"
    assert_expected(cli(words, *reach, *filter(None, [case["deal"]])), case)

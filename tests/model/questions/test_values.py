from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from sympy import Rational, eye

import drunkard
from drunkard.questions.one_battle import anchor_rank
from drunkard_proofs import verify
from support import any_rules


def test_the_36_card_values():
    result = drunkard.values(drunkard.Rules())
    expected = "3/5 3/35 4/35 4/25 6/25 2/5 4/5 12/5 21/5"
    assert list(result.values.values()) == list(map(Fraction, expected.split()))
    assert list(result.matrix.row(0)) == [Rational(7, 35), *[0] * 7, Rational(4, 35)]
    assert result.around_lowest == ("J", (), "Q")
    assert result.above_one == ("K", "A")


def test_without_wrap_the_top_rank_gets_everything():
    result = drunkard.values(drunkard.rules(deck=54, wrap=False))
    assert list(result.values.values()) == [0] * 13 + [Fraction(54, 4)]


@settings(max_examples=60)
@given(any_rules(max_cards=14))
def test_the_limit_is_where_the_powers_go(rules):
    result = drunkard.values(rules, battles=3)
    assert result.power == result.matrix * result.matrix * result.matrix
    assert result.matrix * result.limit == result.limit == result.limit * result.matrix
    far = np.linalg.matrix_power(np.array(result.matrix, float), 4096)
    assert far == pytest.approx(np.array(result.limit, float), abs=1e-9)


def test_the_power_zero_and_powers_out_of_range():
    assert drunkard.values(drunkard.Rules(), battles=0).power == eye(9)
    with pytest.raises(drunkard.InputError, match="from 0"):
        drunkard.values(drunkard.Rules(), battles=-1)
    with pytest.raises(drunkard.LimitError, match="at most"):
        drunkard.values(drunkard.Rules(), battles=10**400)


def test_a_periodic_matrix_is_not_passed_as_converging():
    with pytest.raises(drunkard.LimitError):
        anchor_rank([[0, 1], [1, 0]])


@pytest.mark.parametrize(
    "switches",
    [
        {"upsets": "7:K"},
        {"upsets": "7:K,8:Q", "wrap": False},
        {"deck": "3x1"},  # a circle
        {"deck": "5x2", "wrap": False, "upsets": "1:3"},  # a circle that the top ranks beat
        {"deck": "5x1", "wrap": False, "upsets": "3:5"},  # a circle that beats the rest
        {"deck": "1:3,2:1", "wrap": False, "upsets": "1:2"},
    ],
)
def test_values_follow_upsets(switches):
    rules = drunkard.rules(**switches)
    ranks, copies, others = rules.deck.ranks, rules.deck.copies, rules.deck.size - 1
    matrix = np.diag([(count - 1) / others for count in copies])
    for one, other in permutations(range(len(ranks)), 2):
        if drunkard.play(rules, f"{ranks[one]} / {ranks[other]}").winner == 1:
            matrix[one, [one, other]] += copies[other] / others
    model = drunkard.values(rules, battles=3)
    for found, battles in ((model.matrix, 1), (model.power, 3), (model.limit, 2000)):
        assert np.allclose(np.array(found, float), np.linalg.matrix_power(matrix, battles))
    assert np.allclose(
        np.array([*model.values.values()], float), np.array(model.limit, float).sum(1)
    )
    assert verify(model.certificate()).valid


def test_a_hand_is_worth_its_cards_and_plays_the_rest():
    rules = drunkard.rules(deck="5x1")
    model, hand = drunkard.values(rules, battles=2), drunkard.values(rules, [5, "2"], battles=2)
    assert hand.worth == model.values["5"] + model.values["2"] == 5 * hand.share
    assert hand.worth_after_battles == sum(model.power[4, :]) + sum(model.power[1, :])
    deals = product(permutations("52"), permutations("134"))
    assert hand.chance == Fraction(sum(drunkard.play(rules, d).winner == 1 for d in deals), 12)
    low, high = drunkard.values(rules, "5 2", games=500).chance
    assert low < hand.chance < high
    assert hand.records()[0]["worth_exact"] == str(hand.worth)


def test_four_aces_against_the_rest(cli):
    """FiveThirtyEight's Riddler of 8 September 2017. Vamshi Jandhyala's simulation gives 19%."""
    answer = cli("values --json --deck 52 --no-wrap --pickup random", "A A A A").json
    assert (answer["worth"], answer["basis"]) == ("52", "sampled")
    low, high = answer["wins"][1]
    assert 0.185 < low < high < 0.195


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("A A A A A", "5 aces"),
        ("'A / K'", "one pile"),
        ("'A ?'", "every card must be given"),
        ("1 2 3 --deck 4x1 --players 3", "give 1 to 2"),
        ("A --real", "--real takes a deal"),
    ],
)
def test_a_bad_hand_is_refused(cli, words, told):
    answer = cli(f"values {words}")
    assert answer.status == 2
    assert told in answer.err


@pytest.mark.parametrize(
    "switches",
    [
        {"deck": "4x2", "short": "draw"},
        {"deck": "5x1", "players": 3, "wrap": False},
        {"deck": "3x2", "pickup": "seat+random", "short": "draw"},
        {"deck": "5x1", "pickup": "winner+random", "wrap": False},
    ],
)
def test_real_values_know_the_share_of_endless_games(switches):
    rules = drunkard.rules(**switches)
    assert drunkard.real_values(rules).endless_share == drunkard.odds(rules).endless
    sample = drunkard.simulate(rules, games=200, seed=3)
    assert drunkard.real_values(rules, games=200, seed=3).endless_share * 200 == sample.endless


def test_real_values_say_how_they_are_scored(cli):
    default = cli("values --real --games 3000").out
    endless = drunkard.simulate(drunkard.Rules(), games=3000).endless
    assert f"3,000 sampled games, {endless / 30:.0f}% never end, and are scored as even" in default
    shuffled = cli("values --real --rules home --games 20000").out
    assert "below 0 is no error" in shuffled
    assert "fixed order" not in shuffled
    assert "never end" not in shuffled
    assert "final cards" not in cli("values --real --rules giveaway --deck 4x1").out


def test_a_large_model_says_what_it_is_doing(cli):
    answer = cli("values --deck 500x1")
    assert answer.err == "drunkard: Solving the model for 500 ranks\n"
    assert "Only the four lowest and highest ranks are shown" in answer.out

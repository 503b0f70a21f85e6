from collections import Counter
from fractions import Fraction
from itertools import product
from math import inf

import pytest
import sympy
from hypothesis import given, settings

import drunkard
from drunkard.core.chain import explore
from drunkard.core.machine import machine
from drunkard.core.solving import linear
from drunkard.core.solving.absorbing import absorbing
from drunkard.core.solving.lifting import lift
from drunkard.games.dealing import Dealing
from drunkard.games.war.switches import CHOICES
from support import any_game, any_rules

RANDOM = drunkard.rules(deck="4x1", pickup="random")


def figures(odds):
    return [*odds.wins, odds.draw, odds.endless, odds.expected_tricks_if_ends, odds.over_within]


def assert_bounds_hold(rules, deal=None, width=1e-6):
    exact = drunkard.odds(rules, deal, within=4)
    bounds = drunkard.odds(rules, deal, within=4, numeric=True, width=width)
    assert sum(exact.wins) + exact.draw + exact.endless == 1
    assert (exact.expected_tricks == inf) == (bounds.expected_tricks == inf) == (exact.endless > 0)
    for value, interval in zip(figures(exact), figures(bounds), strict=True):
        assert (value is None and interval is None) or interval.low <= value <= interval.high
        assert value is None or interval.high - interval.low <= width


@given(any_game(max_cards=6))
def test_the_quick_successors_are_the_reference_ones(game):
    quick, slow = Counter(), Counter()
    for share, after, _ in machine(game[0]).moves(game[1]):
        quick[after] += share
    for share, played, _ in machine(game[0]).ways(game[1]):
        slow[played.end or played.after] += share
    assert quick == slow


@settings(max_examples=120)
@given(any_rules(max_cards=5, max_players=3).filter(lambda rules: not rules.has_choices))
def test_bounds_hold_the_exact_odds(rules):
    assert_bounds_hold(rules)


@pytest.mark.parametrize(
    ("short", "face_down", "bias"), list(product(CHOICES["short"], [0, 1, 2], [None, "1/3"]))
)
def test_bounds_with_disputes(short, face_down, bias):
    rules = RANDOM.replace(deck="1:2,2:3,3:2", short=short, face_down=face_down, bias=bias)
    assert_bounds_hold(rules, "2 1 2 3 / 2 3 1", width=1e-9)


def test_eight_cards_last_sixteen_tricks():
    odds = drunkard.odds(RANDOM.replace(deck="8x1"))
    assert odds.expected_tricks.low <= 16 <= odds.expected_tricks.high
    assert "bounds" in odds.note


def test_lifting_equals_dense_elimination(monkeypatch):
    chain = absorbing(explore(Dealing(RANDOM.replace(deck="5x1", bias="2/7"))))
    lifted = linear.solve(chain.rows, chain.gains())
    monkeypatch.setattr(linear, "_ALWAYS_DENSE", 10**6)
    assert lifted == linear.solve(chain.rows, chain.gains())


@pytest.mark.parametrize("scale", [1, 2**32, 7**100, -(7**100)], ids=["1", "word", "long", "minus"])
def test_lifting_takes_gains_of_any_length(scale):
    system = [{0: 5, 1: -2}, {0: -1, 1: 4, 2: -3}, {1: -1, 2: 3}]
    wanted = [[scale + 1, 0], [3, 1], [scale // 3, 2]]
    assert lift(system, wanted) == tuple(linear.solve_whole(system, wanted))


def test_limits_are_refused():
    with pytest.raises(drunkard.LimitError, match=r"MB.*simulate"):
        drunkard.odds(RANDOM.replace(deck=36))
    with pytest.raises(drunkard.LimitError, match="rounding"):
        drunkard.odds(RANDOM.replace(deck="6x1"), numeric=True, width=1e-13)


def test_a_bias_as_a_symbol():
    p = sympy.Symbol("p")
    mean = drunkard.odds(RANDOM, symbolic=True).expected_tricks
    assert sympy.simplify(mean - 2 * (8 * p**2 - 8 * p + 5) / (3 * (2 * p**2 - 2 * p + 1))) == 0
    suits = RANDOM.replace(deck="3x2")
    symbols = figures(drunkard.odds(suits, symbolic=True, within=3))
    numbers = figures(drunkard.odds(suits.replace(bias="2/7"), within=3))
    assert [figure.subs(p, sympy.Rational(2, 7)) for figure in symbols] == numbers


def test_an_infinite_mean_has_the_mean_of_the_games_that_end_beside_it():
    odds = drunkard.odds(drunkard.rules(deck="4x1"))
    assert (odds.endless, odds.expected_tricks, odds.expected_tricks_if_ends) == (
        Fraction(1, 3),
        inf,
        2.5,
    )


@settings(max_examples=60)
@given(any_game(max_cards=5, max_players=2))
def test_best_play_equals_minimax(game):
    tie = "dispute" if game[0].tie == "coin" else game[0].tie
    rules = game[0].replace(pickup="free", winnings="under", tie=tie)
    start = game[1]._replace(sides=())
    known = {}

    def forces(seat, position, tricks):
        if (key := (seat, position, tricks)) not in known:
            ways = [way for _, way, _ in machine(rules).ways(position)] if tricks else []
            good = [
                w.end.winner == seat if w.end else forces(seat, w.after, tricks - 1) for w in ways
            ]
            known[key] = bool(ways) and (any if ways[0].taker == seat else all)(good)
        return known[key]

    solved = drunkard.best_play(rules, start)
    assert solved.winner == next((seat + 1 for seat in (0, 1) if forces(seat, start, 30)), None)
    if solved.winner:
        assert forces(solved.winner - 1, start, solved.line.tricks)
        assert not forces(solved.winner - 1, start, solved.line.tricks - 1)
        assert list(solved.line.trace())[-1].end.winner == solved.winner - 1


@pytest.mark.parametrize(
    "switches", [{"pickup": "random"}, {"players": 3, "winnings": "side-shuffled"}, {}]
)
def test_sampling_agrees_with_the_exact_answers(switches):
    rules = drunkard.rules(deck="3x2", **switches)
    exact, sample = drunkard.odds(rules), drunkard.simulate(rules, games=200_000)
    assert sample.mean_tricks == pytest.approx(exact.expected_tricks_if_ends, rel=0.02)
    assert [wins / sample.games for wins in sample.wins] == pytest.approx(exact.wins, abs=0.005)
    sampled = drunkard.real_values(rules, games=100_000).real_values
    for rank, value in drunkard.real_values(rules).real_values.items():
        low, high = sampled[rank]
        assert abs(value - (low + high) / 2) <= high - low < 0.1


def test_intervals_and_precision():
    rules = drunkard.rules(deck="6x1")
    assert drunkard.simulate(rules, games=100).intervals["endless"] == pytest.approx(
        (0, 1 - 0.025**0.01)
    )
    for low, high in drunkard.simulate(rules, precision=0.01).intervals["wins"]:
        assert 0.018 < high - low <= 0.02
    capped = drunkard.simulate(
        drunkard.rules("school"), "0 2 3 5 6 / 4 1 9 7 8", games=5, max_tricks=400
    )
    assert (capped.undecided, capped.endless, capped.mean_tricks) == (5, 0, None)
    lucky = drunkard.simulate(drunkard.rules(deck="4x1"), games=9)  # the true mean is 5/2
    assert (lucky.mean_tricks, lucky.mean_interval) == (2, None)

from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy.optimize import linprog

import drunkard
from drunkard import Deal, TacticalGame
from drunkard.backends.registry import choose
from drunkard.games.naming import write_pile


@st.composite
def tables(draw, players, most_cards):
    rules = drunkard.rules(
        deck="4x12", wrap=draw(st.booleans()), three_way=draw(st.sampled_from(["lowest", "next"]))
    )
    if players == 2:
        rules = rules.replace(upsets=draw(st.sampled_from([None, "2:4", "1:2,1:3,2:4", "1:4"])))
    size = draw(st.integers(1, most_cards))
    return rules, tuple(draw(st.tuples(*[st.integers(0, 3)] * size)) for _ in range(players))


def lead(rules, first, second):
    return int(np.subtract(*TacticalGame(rules, (first, second)).banks))


@given(st.one_of(tables(2, 6), tables(3, 4), tables(4, 3)))
def test_counting_equals_listing(table):
    rules, hands = table
    games = [
        TacticalGame(rules, (hands[0], *rest)) for rest in product(*map(permutations, hands[1:]))
    ]
    winners, seats = Counter(game.winner for game in games), range(len(hands))
    found = drunkard.tactical(rules, Deal(hands))
    assert [*found.wins, found.draw] == [
        Fraction(winners[w], len(games)) for w in [*(s + 1 for s in seats), None]
    ]
    banks = np.sum([game.banks for game in games], axis=0).tolist()
    assert found.expected_bank == tuple(Fraction(bank, len(games)) for bank in banks)


@given(st.one_of(tables(2, 6), tables(3, 4), tables(4, 3)))
def test_the_kernel_samples_the_same_games(table):
    rules, hands = table
    fast = choose(rules, "hands")
    assert (fast.name == "python") == bool(rules.upsets)
    if not rules.upsets:
        banks = fast.works["hands"]().sampled_banks(rules, hands, 20, 7)
        means = np.mean(list(banks.elements()), axis=0)
        slow = drunkard.tactical(rules, Deal(hands), games=20, seed=7)
        assert [sum(bank) / 2 for bank in slow.expected_bank] == pytest.approx(means)


def game_value(payoffs):
    rows, columns = len(payoffs), len(payoffs[0])
    guarantees = np.column_stack([-np.array(payoffs).T, np.ones(columns)])
    bounds = [(0, 1)] * rows + [(None, None)]
    return -linprog(
        [0] * rows + [-1], guarantees, [0] * columns, [[1] * rows + [0]], [1], bounds
    ).fun


@given(tables(2, 4))
def test_shuffling_has_the_value_of_the_matrix_game(table):
    rules, hands = table
    ours, theirs = (sorted(set(permutations(hand))) for hand in hands)
    wins = drunkard.tactical(rules, Deal(hands)).wins
    value = game_value([[np.sign(lead(rules, a, b)) for b in theirs] for a in ours])
    assert value == pytest.approx(wins[0] - wins[1], abs=1e-7)


@given(tables(2, 5))
def test_best_replies_equal_brute_force(table):
    rules, (hand, other) = table
    assert drunkard.tactical_reply(rules, Deal((hand, other))).lead == max(
        lead(rules, a, other) for a in permutations(hand)
    )
    likes = Counter({other: 3}) + Counter({other[::-1]: 2})
    best = max(sum(w * lead(rules, a, b) for b, w in likes.items()) for a in permutations(hand))
    typed = {write_pile(rules.deck, order): weight for order, weight in likes.items()}
    assert drunkard.tactical_reply(rules, Deal((hand, other)), typed).lead == Fraction(best, 5)


def test_full_hands_are_exact_for_two_and_sampled_for_three():
    rules = drunkard.Rules()
    cards = rules.deck.cards
    two = drunkard.tactical(rules, Deal((cards[::2], cards[1::2])))
    assert (two.games, two.wins[0], sum(two.wins) + two.draw) == (None, two.wins[1], 1)
    assert drunkard.tactical(rules, Deal((cards[::3], cards[1::3], cards[2::3]))).games


def test_unequal_hands_are_refused():
    with pytest.raises(drunkard.InputError, match="must be equal"):
        drunkard.tactical(drunkard.Rules(), "6 7 / 8")

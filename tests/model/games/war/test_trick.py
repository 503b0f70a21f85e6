"""The reference game, on cases worked out from the rules."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

import drunkard
from drunkard.core.chance import SeededChance
from drunkard.core.machine import machine
from drunkard.core.orders import count_orders, nth_order, orders
from drunkard.games.naming import write_deal
from drunkard.games.war.trick import trick
from drunkard.notation.reading import seated
from support import any_game


def after_one_trick(deal, **switches):
    rules, start = seated(drunkard.rules(deck="9x4", **switches), deal)
    return write_deal(rules.deck, machine(rules).only_step(start).after.piles)


@pytest.mark.parametrize(
    ("pickup", "table"),
    [
        ("seat", "5 2 3 5 4 8"),
        ("laid", "5 5 2 4 3 8"),
        ("winner", "5 4 8 5 2 3"),
        ("loser", "5 2 3 5 4 8"),
        ("last-pair", "8 3 4 2 5 5"),
        ("sorted", "8 5 5 4 3 2"),
    ],
)
def test_pickup_orders(pickup, table):
    assert after_one_trick("5 2 3 6 / 5 4 8 7", pickup=pickup) == f"6 / 7 {table}"


@pytest.mark.parametrize(
    ("deal", "switches", "expected"),
    [
        ("1 / 9", {}, ("win", 1, 1, 1)),
        ("1 / 9", {"wrap": False}, ("win", 2, 1, 1)),
        ("2 / 9", {}, ("win", 2, 1, 1)),  # wrap goes by the deck, not by the cards in play
        ("5 6 7 / 5", {}, ("win", 1, 1, 1)),  # a dispute on the last card
        ("5 / 5 6 7", {"short": "last-card"}, ("win", 2, 1, 2)),
        ("5 / 5 6 4", {"short": "last-card"}, ("win", 1, 1, 2)),
        ("5 9 / 5 2", {}, ("draw", None, 1, 1)),  # both run out together
        ("5 9 9 / 5 2 2 2", {"face_down": 4}, ("win", 2, 1, 1)),  # the richer of two short wins
        ("5 9 / 5 2 2", {}, ("win", 2, 1, 1)),  # the short player loses, whatever the cards
        ("5 9 / 5 2 2", {"short": "draw"}, ("draw", None, 1, 1)),
        ("5 6 7 / 5", {"short": "earlier", "goal": "giveaway"}, ("win", 2, 1, 1)),
        ("9 / 1 / 7", {}, ("win", 2, 1, 1)),
        ("9 / 1 / 7", {"three_way": "next"}, ("win", 3, 1, 1)),
        ("5 2 3 / 5 2 4 / 4 2 9", {"dispute": "all"}, ("win", 3, 1, 2)),
        ("5 2 3 / 5 2 4", {"face_down": 10**30}, ("draw", None, 1, 1)),
    ],
)
def test_short_games(deal, switches, expected):
    game = drunkard.play(drunkard.rules(deck="9x4", **switches), deal)
    assert (game.outcome, game.winner, game.tricks, game.battles) == expected


def test_a_double_dispute_neither_loses_nor_doubles_cards():
    assert after_one_trick("3 1 4 2 8 6 / 3 5 4 7 2 6") == "6 3 1 4 2 8 3 5 4 7 2 / 6"


def test_a_long_game_is_not_taken_for_an_endless_one():
    game = drunkard.play(drunkard.rules("school"), "0 2 3 5 6 / 4 1 9 7 8")
    assert (game.outcome, game.winner, game.tricks) == ("win", 2, 417)


def test_a_cap_on_tricks_gives_unknown():
    game = drunkard.play(drunkard.rules("school"), "0 2 3 5 6 / 4 1 9 7 8", max_tricks=416)
    assert game.outcome == "unknown"


def test_a_repeat_under_chance_is_no_loop():
    rules = drunkard.rules(deck="3x1", pickup="random")
    assert {drunkard.play(rules, "1 3 / 2", seed=seed).outcome for seed in range(200)} == {"win"}


@given(any_game(max_cards=24), st.integers(0, 2**64 - 1))
def test_cards_are_conserved(game, seed):
    rules, position = game
    chance = SeededChance(seed)
    for _ in range(30):
        played = trick(rules, position, chance)
        before, after = (Counter(sum(at.piles + at.sides, ())) for at in (position, played.after))
        lost = Counter(played.table if played.taker is None and rules.tie != "return" else ())
        if played.redealt and rules.extra == "aside":
            assert after + lost <= before
            assert (before - after - lost).total() < sum(map(bool, played.after.piles))
        else:
            assert after + lost == before
        if played.end:
            break
        position = played.after


@given(any_game(max_cards=6))
def test_the_branches_of_a_trick_have_total_probability_one(game):
    assert sum(branch.probability for branch in machine(game[0]).ways(game[1])) == 1


def test_a_bias_weighs_the_two_orders():
    rules, start = seated(drunkard.rules(deck="4x1", bias="1/3"), "3 1 / 2 4")
    found = {played.table: probability for probability, played, _ in machine(rules).ways(start)}
    assert found == {(2, 1): Fraction(1, 3), (1, 2): Fraction(2, 3)}


def test_orders_are_listed_counted_and_numbered_alike():
    cards = (0, 0, 1, 2, 2, 2)
    listed = list(orders(cards))
    assert listed == sorted(set(listed))
    assert listed == [nth_order(cards, index) for index in range(count_orders([2, 1, 3]))]

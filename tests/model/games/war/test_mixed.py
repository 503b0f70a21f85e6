"""Mixed piles, and ties that start no dispute."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings

import drunkard
from drunkard import InputError, Rules
from drunkard.core.chance import branches
from drunkard.core.machine import machine
from drunkard.games.dealing import Dealing
from drunkard.questions.starting import starts_of
from support import any_game


def merged(pairs):
    chances = Counter()
    for chance, result in pairs:
        chances[result] += chance
    return chances


@settings(max_examples=400)
@given(any_game(max_cards=7, max_players=4))
def test_the_short_listing_of_moves_has_the_chances_of_drawing_every_card_in_turn(game):
    rules = game[0].replace(winnings="mixed")
    position = machine(rules).opening(game[1].piles)._replace(leader=rules.players - 1)
    drawn = merged(
        (chance, way.end or way.after) for chance, way, _ in machine(rules).ways(position)
    )
    assert merged((chance, after) for chance, after, _ in machine(rules).moves(position)) == drawn


@pytest.mark.parametrize("deal", [None, "3 ... / ...", "? 1 / ? ?", "2 1 / 3", "? / 2 ... / ..."])
@pytest.mark.parametrize("extra", ["deal", "aside"])
def test_each_hand_is_listed_once_with_the_chance_of_all_its_orders(deal, extra):
    rules = Rules(deck={"1": 2, "2": 3, "3": 2}, winnings="mixed", extra=extra)
    starts = starts_of(rules, deal)
    dealt = merged((chance, starts.state(row)) for chance, row, _ in branches(starts.draw))
    total = starts.weights.total()
    assert {hands: Fraction(ways, total) for hands, ways in starts.weights.items()} == dealt
    assert starts.count == len(dealt)


def test_a_deck_with_too_many_orders_to_list_has_few_hands():
    assert Dealing(Rules(deck="2x20", wrap=False, winnings="mixed")).count == 21


def test_the_order_in_which_a_hand_is_typed_means_nothing():
    rules = Rules(deck="4x2", winnings="mixed")
    assert drunkard.odds(rules, "4 1 / 3 3 2").wins == drunkard.odds(rules, "1 4 / 3 2 3").wins


def test_a_coin_is_refused_only_where_the_taker_has_a_choice():
    with pytest.raises(InputError, match=r"coin.* does not go with pickup.*free"):
        Rules(tie="coin", pickup="seat+free")
    assert not Rules(tie="coin", pickup="free", winnings="mixed").has_choices

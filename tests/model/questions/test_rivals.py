"""The one-battle model with several rivals, against every table listed."""

from fractions import Fraction
from itertools import combinations

import pytest
from sympy import Matrix

from drunkard import InputError, LimitError, Rules, values
from drunkard.questions.values import fractions, worth_by_battles


def listed_matrix(rules, rivals):
    ranks = range(len(rules.deck.ranks))
    matrix = [[Fraction(0) for _ in ranks] for _ in ranks]
    for rank in ranks:
        others = list(rules.deck.cards)
        others.remove(rank)
        tables = [(rank, *met) for met in combinations(others, rivals)]
        for table in tables:
            if rules.best_card(table) == rank:
                for card in table:
                    matrix[rank][card] += Fraction(1, table.count(rank) * len(tables))
    return matrix


@pytest.mark.parametrize("deck", ["3x1", "6x1", "3x3", "5x2", {"a": 2, "b": 4, "c": 1, "d": 3}])
@pytest.mark.parametrize("switches", [{}, {"three_way": "next"}, {"wrap": False}])
def test_any_number_of_rivals_gives_the_matrix_of_all_tables(deck, switches):
    rules = Rules().replace(deck=deck, **switches)
    for rivals in range(1, rules.deck.size):
        model = values(rules, rivals=rivals, battles=2)
        assert fractions(model.matrix) == listed_matrix(rules, rivals)
        assert model.matrix * model.limit == model.limit == model.limit * model.matrix
        assert list(model.limit * Matrix([1] * len(model.ranks))) == list(model.values.values())
        assert worth_by_battles(model)[2] == list(map(sum, fractions(model.power)))


def test_with_two_rivals_the_six_doubles():
    assert values(Rules(), rivals=2).values["6"] == Fraction(38025, 32407)


def test_the_number_of_players_does_not_set_the_rivals():
    assert values(Rules(players=3)).values == values(Rules()).values


def test_a_hand_is_valued_against_the_rivals():
    rules = Rules().replace(deck="4x1", players=3)
    assert values(rules, "1", rivals=2).worth == values(rules, rivals=2).values["1"]


@pytest.mark.parametrize("rivals", [0, -1, 36, 1.5, "2"])
def test_rivals_must_be_among_the_other_cards(rivals):
    with pytest.raises(InputError, match="from 1 to 35"):
        values(Rules(), rivals=rivals)


def test_upsets_and_certificates_need_one_rival():
    with pytest.raises(InputError, match="upsets"):
        values(Rules().replace(upsets="7:K"), rivals=2)
    with pytest.raises(InputError, match="one rival"):
        values(Rules(), rivals=2).certificate()


def test_fractions_too_long_to_write_are_refused():
    with pytest.raises(LimitError, match="500 rivals"):
        values(Rules().replace(deck="1024x1"), rivals=500)

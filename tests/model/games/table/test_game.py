import random
from fractions import Fraction
from random import shuffle  # noqa: F401 (`table.shuffle` must not be taken for it)

import numpy as np
import pytest

import drunkard
import table_tricks as tricks
from drunkard import End, InputError, Position, TablePosition, ask, census, odds, play
from drunkard.core.chain import explore
from drunkard.core.chance import SeededChance
from drunkard.games.dealing import Dealing
from support import ROOT
from table_tricks import game_of


def test_a_shuffled_table_has_the_odds_of_random_pickup():
    def shuffled(table):
        first, second = table.lay(0), table.lay(1)
        table.shuffle()
        table.give(0 if first >= second else 1)

    ours = odds(drunkard.Rules(deck="4x1", wrap=False, pickup="random"), "4 / 1 2 3")
    mine = odds(game_of(shuffled, deck="4x1"), "4 / 1 2 3")
    assert (mine.wins, mine.expected_tricks) == (ours.wins, ours.expected_tricks)


def test_the_third_war_wins_whoever_holds_the_cards():
    game, chance = game_of(tricks.three_wars_win, deck="2x4"), SeededChance(0)
    trick = game.step(TablePosition(((1, 0), (1, 0)), (2, 2)), chance)
    assert trick.after.piles == ((0,), (0,))
    assert trick.end == End(trick.after.counters.index(3))
    assert odds(game, "1 1 / 1 1").wins == (Fraction(1, 2), Fraction(1, 2))
    assert ask(game, "2 2 / 1", reach=["cards(1) == 3"]).chance == 1


def test_a_single_card_goes_under_before_the_rest():
    trick = game_of(tricks.three_wars_win).step(Position(((0, 2), (5,))), SeededChance(0))
    assert trick.after == Position(((2,), (5, 0)))


def test_counters_make_positions_differ_and_their_texts_too():
    game = game_of(tricks.three_wars_win, deck="2x3")
    positions = explore(Dealing(game)).positions
    assert len(set(map(game.show, positions))) == len(positions)
    assert len({position.piles for position in positions}) < len(positions)


def test_a_game_is_drawn_when_nobody_has_cards():
    assert play(game_of(tricks.lead_rotates), "6 7 / 6 7").outcome == "draw"


def shuffles_in_a_triple_war(table):
    wars, (first, second) = 0, (table.lay(0), table.lay(1))
    while first == second and table.held(0) and table.held(1):
        wars, first, second = wars + 1, table.lay(0), table.lay(1)
    if wars >= 3:
        table.shuffle()
    table.give(first < second)


def shuffles_one_card(table):
    first = table.lay(0)
    table.shuffle()
    table.give(first < table.lay(1))


@pytest.mark.parametrize(
    ("trick", "deck", "has_chance"),
    [
        (tricks.plain, "52", False),
        (shuffles_in_a_triple_war, "100x2", True),
        (shuffles_in_a_triple_war, "7x1", False),
        (shuffles_in_a_triple_war, "1:2,2:2,3:1,4:1,5:1", False),
        (shuffles_one_card, "3x2", False),
    ],
)
def test_rare_luck_is_found_and_idle_luck_is_not(trick, deck, has_chance):
    assert game_of(trick, deck=deck).has_chance is has_chance


def test_a_forgotten_staticmethod_does_no_harm():
    class Forgot(drunkard.TableGame):
        def trick(table):  # noqa: N805
            tricks.plain(table)

    assert census(Forgot(deck="6x1")).endless == 381


@pytest.mark.parametrize(
    ("trick", "message"),
    [
        (None, "needs a method"),
        (lambda self, table: None, "no `self`"),
        (lambda table: (yield), "no yield"),
        (tricks.rarely(lambda table: table.give(random.randrange(2))), "luck from `random`"),
        (lambda table: table.give(np.random.randint(2)), "luck from `random`"),
        (lambda table: table.give(random.Random().randrange(2)), "luck from `random`"),
        (lambda table: table.give(np.random.default_rng().integers(2)), "luck from `random`"),
    ],
)
def test_a_trick_that_cannot_be_right_is_refused_at_once(trick, message):
    with pytest.raises(InputError, match=message):
        game_of(trick)


@pytest.mark.parametrize("seat", [None, 2, -1, 0.0, "0", [0]])
def test_only_a_seat_is_a_seat(seat):
    with pytest.raises(InputError, match="is no seat; use a whole number from 0 to 1"):
        play(game_of(lambda table: table.give(seat)), "6 / 7")


def test_a_fault_tells_only_where_it_is_met(cli, tmp_path):
    file = tmp_path / "careless.py"
    file.write_text(
        "import drunkard\n"
        "class Careless(drunkard.TableGame):\n"
        "    @staticmethod\n"
        "    def trick(table):\n"
        "        while (first := table.lay(0)) == (second := table.lay(1)):\n"
        "            pass\n"
        "        table.give(first < second)\n"
    )
    assert cli("play --deck 2x2 --json --rules", file, "2 / 1").json["winner"] == 1
    answer = cli("play --deck 2x2 --rules", file, "2 / 2 1")
    assert answer.status == 2
    assert 'line 5: the trick of Careless fails in the position "2 / 2 1": lay(0)' in answer.err


@pytest.mark.parametrize(
    ("example", "deal", "winner"),
    [
        ("sum_war.py", "5 A 2 2 / 5 8 8 8", 2),
        ("sum_war.py", "5 / 5 3 4", 2),
        ("value_war.py", "3 2 2 A / 3 K K Q", 1),
        ("value_war.py", "2 3 A / 2 K 5", 1),
    ],
)
def test_a_war_of_the_examples(example, deal, winner, cli):
    game = cli("play --deck 52 --json --rules", ROOT / "examples" / example, deal).json
    assert (game["winner"], game["tricks"]) == (winner, 1)

"""Decisions in users' games: the start may hold one, and the order of options never matters."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

import pytest
from sympy import Matrix, eye

import drunkard
from drunkard import End, InputError, Model


class Board(Model):
    """Each state has its options, and a seat that chooses among them or None for luck."""

    has_choices = True

    def __init__(self, places, players=2):
        self.places, self.players = places, players
        self.has_chance = any(seat is None for seat, _ in places)

    def start(self, chance):
        return 0

    def step(self, state, chance):
        seat, options = self.places[state]
        return chance.pick(options) if seat is None else chance.choose(seat, options)

    def shuffled(self, luck):
        places = [(seat, luck.sample(options, len(options))) for seat, options in self.places]
        return Board(places, self.players)


def random_board(luck, seats, players):
    targets = [*range(5), *range(5), *map(End, [*range(players), None])]
    places = [(luck.choice(seats), luck.choices(targets, k=luck.choice([2, 3]))) for _ in range(5)]
    return Board(places, players)


def strategies(board, seat):
    states = [state for state, (chooser, _) in enumerate(board.places) if chooser == seat]
    for moves in product(*(dict.fromkeys(board.places[state][1]) for state in states)):
        yield {state: [move] for state, move in zip(states, moves, strict=True)}


def prospect(board, strategy, seat):
    """By plain matrices: the wishes of the manual, in its order, so that more is better."""
    rows = [strategy.get(state, options) for state, (_, options) in enumerate(board.places)]
    ending = {End(winner) for winner in [*range(board.players), None]}
    for _ in rows:
        ending |= {state for state, row in enumerate(rows) if ending.intersection(row)}

    def chance(state, targets):
        hits = sum(option in targets for option in rows[state]) if state in ending else 0
        return Fraction(hits, len(rows[state]))

    size = len(rows)
    visits = (eye(size) - Matrix(size, size, lambda at, to: chance(int(at), [int(to)]))).inv()
    losses = [End(other) for other in range(board.players) if other != seat]
    outcomes = [[End(seat)], losses, [End(None)]]
    chances = visits * Matrix(size, 3, lambda at, kind: chance(int(at), outcomes[kind]))
    (win, loss, draw), (to_win, to_lose, to_draw) = chances[0, :], (visits * chances)[0, :]
    return win, -loss, draw, -to_win, to_lose, -to_draw


def assert_odds_are(best, board, seat, luck):
    win, minus_loss, draw, *tricks = best
    ends = win - minus_loss + draw
    odds = drunkard.odds(board, within=3)
    assert (odds.wins[seat], odds.draw, odds.endless) == (win, draw, 1 - ends)
    assert odds.expected_tricks_if_ends == (sum(map(abs, tricks)) / ends if ends else None)
    for _ in range(3):
        again = drunkard.odds(board.shuffled(luck), within=3)
        assert replace(again, rules=board) == odds


@pytest.mark.parametrize("seed", range(150))
def test_one_decider_does_as_well_as_the_best_of_all_strategies(seed):
    luck = random.Random(seed)
    players = luck.choice([1, 2, 3])
    seat = luck.randrange(players)
    board = random_board(luck, [seat, None], players)
    best = max(prospect(board, strategy, seat) for strategy in strategies(board, seat))
    assert_odds_are(best, board, seat, luck)


@pytest.mark.parametrize("seed", range(50))
def test_two_deciders_do_as_well_as_the_best_of_all_strategies(seed):
    luck = random.Random(seed)
    board = random_board(luck, [0, 1], players=2)

    def for_seat_2(found):
        win, minus_loss, draw, minus_to_win, to_lose, minus_to_draw = found
        return -minus_loss, -win, draw, -to_lose, -minus_to_win, minus_to_draw

    best = max(
        max((prospect(board, own | reply, 0) for reply in strategies(board, 1)), key=for_seat_2)
        for own in strategies(board, 0)
    )
    assert_odds_are(best, board, 0, luck)


@pytest.mark.parametrize("options", [[1, 2], [2, 1]])
def test_a_winner_hurries(options):
    slowly = [End(0), *[2] * 99]
    board = Board([(0, options), (None, [End(0)]), (None, slowly)])
    assert drunkard.odds(board).expected_tricks == 2


@dataclass(frozen=True)
class Opening(Model):
    """Whoever's seat comes first in the start wins."""

    how: str = "choose"
    seat: int = 0
    luck: bool = False

    def start(self, chance):
        if self.how == "arrange":
            return chance.arrange(self.seat, [0, 1])[0]
        if self.how == "rarely" and chance.flip("9999/10000"):
            return 1
        if self.how == "among too many":
            return chance.arrange(self.seat, range(20))[0] % 2
        return chance.choose(self.seat, [0, 1])

    def step(self, state, chance):
        return End(None if self.luck and chance.flip("1/3") else state)


@pytest.mark.parametrize("how", ["choose", "arrange"])
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("luck", "chance"), [(False, 1), (True, Fraction(2, 3))])
def test_a_start_is_chosen_well(how, seat, luck, chance):
    game = Opening(how, seat, luck)
    odds = drunkard.odds(game)
    assert (odds.wins[seat], odds.wins[1 - seat], odds.expected_tricks) == (chance, 0, 1)
    low, high = drunkard.odds(game, numeric=True).wins[seat]
    assert low <= chance <= high


@pytest.mark.parametrize("how", ["choose", "arrange", "rarely", "among too many"])
def test_a_chosen_start_is_not_counted_as_luck(how):
    with pytest.raises(InputError, match="chooses how this game starts"):
        drunkard.census(Opening(how))
    with pytest.raises(InputError, match="depends on how they choose"):
        drunkard.ask(Opening(how), reach="wins(1)")


def test_a_chosen_start_is_not_sampled_as_luck():
    with pytest.raises(InputError, match="depends on how they choose"):
        drunkard.ask(Opening(), reach="wins(1)", games=10)
    rows = drunkard.compare(Opening(), vary={"seat": [0, 1]}, games=10).rows
    assert [type(row.result) for row in rows] == [drunkard.Simulation] * 2


def test_a_start_with_both_luck_and_a_decision_is_not_solved(tmp_path):
    with pytest.raises(InputError, match="each decision a step of its own"):
        drunkard.odds(Opening("rarely"))
    with pytest.raises(InputError, match="each decision a step of its own"):
        drunkard.export(Opening("rarely"), tmp_path / "game.drn")


def test_a_chosen_start_is_exported_as_a_decision(tmp_path):
    [path] = drunkard.export(Opening(seat=1), tmp_path / "game.drn")
    assert "@type: MDP" in path.read_text()
    assert "init chooses2\n\taction 0\n\t\t1 : 1\n\taction 1\n\t\t2 : 1\n" in path.read_text()


@pytest.mark.parametrize("how", ["choose", "rarely"])
def test_what_needs_no_chances_of_the_starts_is_still_answered(how):
    game = Opening(how)
    assert drunkard.check(game).verdict == "ends"
    assert drunkard.play(game).outcome == "win"
    assert sum(drunkard.simulate(game, games=10).wins) == 10
    assert sum(deals for _, deals in drunkard.graph(game).nodes(data="deals")) == 2
    assert drunkard.odds(game, "1").wins == (0, 1)
    assert drunkard.ask(game, "1", reach="wins(2)").chance == 1


@pytest.mark.parametrize("numeric", [False, True])
def test_a_trap_that_best_play_avoids_leaves_the_mean_length_finite(numeric):
    game = Board([(None, [1, End(1)]), (0, [End(0), 2]), (None, [2])])
    odds = drunkard.odds(game, numeric=numeric)
    assert odds.expected_tricks == ((1.5, 1.5) if numeric else Fraction(3, 2))

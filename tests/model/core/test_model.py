"""Users' own games: the examples, every question on them, and models that misbehave."""

import random
import re
import runpy
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import permutations

import pytest

import drunkard
from drunkard import End, InputError, LimitError, Model
from support import ROOT

EXAMPLES = {name: ROOT / "examples" / f"{name}.py" for name in ("close_calls", "leapfrog")}


def leapfrog_by_hand(ring):
    """The winner's seat, or None for an endless game."""
    place = 0
    for move in range(2 * len(ring)):
        place = (place + ring[place]) % len(ring)
        if ring[place] == 1:
            return move % 2 + 1
    return None


def close_calls_by_hand(order):
    piles = [list(order[:2]), list(order[2:])]
    for _ in range(200):
        if not all(piles):
            return 1 if piles[0] else 2
        first, second = piles[0].pop(0), piles[1].pop(0)
        piles[(first < second) != (abs(first - second) == 1)] += [first, second]
    return None


@pytest.mark.parametrize(("name", "printed"), [("close_calls", "0 of 720"), ("leapfrog", "of 120")])
def test_an_example_is_short_and_runs(name, printed, capsys):
    runpy.run_path(str(EXAMPLES[name]), run_name="__main__")
    assert printed in capsys.readouterr().out
    assert len(EXAMPLES[name].read_text().splitlines()) < 40


@pytest.mark.parametrize(
    ("name", "flags", "winners"),
    [
        ("leapfrog", "", [*map(leapfrog_by_hand, permutations(range(1, 6)))]),
        ("close_calls", "--deck 4x1", [*map(close_calls_by_hand, permutations(range(4)))]),
    ],
)
def test_every_command_answers_for_an_example(cli, tmp_path, name, flags, winners):
    def answer(command, *words):
        return cli(f"{command} --json {flags} --rules", EXAMPLES[name], *words).json

    wins, endless, deals = [winners.count(1), winners.count(2)], winners.count(None), len(winners)
    counts = answer("census")
    assert (counts["deals"], counts["wins"], counts["endless"]) == (deals, wins, endless)
    assert answer("odds")["wins"] == [str(Fraction(count, deals)) for count in wins]
    assert sum(cycle["deals"] for cycle in answer("graph")["cycles"]) == endless
    witness = answer("check")["witness"]
    assert answer("play", witness["deal"])["period"] == witness["period"]
    low, high = answer("simulate --games 500")["intervals"]["endless"]
    assert low < endless / deals < high
    answer("export", "-o", tmp_path / "game.drn")
    assert "win2" in (tmp_path / "game.drn").read_text()


@pytest.mark.parametrize(
    "command", ["values", "report --solve", "explain loop", "tactical '6 / 7'"]
)
@pytest.mark.parametrize("game", ["beggar", str(EXAMPLES["leapfrog"])])
def test_a_command_that_makes_no_sense_says_so(cli, command, game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answer = cli(f"{command} --rules", game)
    assert (answer.status, "only about Drunkard" in answer.err) == (2, True)


def game_with(step, start=lambda chance: 0):
    methods = {"start": lambda _, chance: start(chance), "step": lambda _, *given: step(*given)}
    return type("Mine", (Model,), methods)()


def test_luck_in_a_step_gives_exact_odds():
    def step(cards, chance):
        cards += 1 if chance.flip("1/2") else -1
        return End(0) if cards == 5 else End(1) if cards == 0 else cards

    ruin = game_with(step, lambda chance: 2)
    odds = drunkard.odds(ruin)
    assert (odds.wins[0], odds.expected_tricks) == (Fraction(2, 5), 6)
    assert drunkard.odds(ruin, numeric=True).wins[0].low == pytest.approx(0.4, abs=1e-6)
    assert drunkard.check(ruin).verdict == "ends-almost-surely"
    with pytest.raises(InputError, match="use odds"):
        drunkard.census(ruin)


@pytest.mark.parametrize("matches", range(1, 8))
def test_decisions_are_solved_for_best_play(matches):
    @dataclass(frozen=True, slots=True)
    class Nim(Model):
        matches: int = 1

        def start(self, chance):
            return self.matches, 0

        def step(self, state, chance):
            left, seat = state
            left -= chance.choose(seat, [take for take in (1, 2) if take <= left])
            return (left, 1 - seat) if left else End(seat)

    assert drunkard.odds(Nim().replace(matches=matches)).wins[0] == (matches % 3 != 0)


QUESTIONS = [drunkard.play, drunkard.graph, drunkard.census, drunkard.odds, drunkard.simulate]


@pytest.mark.parametrize("question", [*QUESTIONS, drunkard.check])
@pytest.mark.parametrize(
    ("step", "told"),
    [
        (lambda state, chance: [1], "cannot be hashed"),
        (lambda state, chance: None, "returned None"),
        (lambda state, chance: End(2), "a seat from 0 to 1"),
        (lambda state, chance: random.random(), "take all luck from `chance`"),
        (lambda state, chance: object(), "compare by value"),
        (lambda state, chance: chance.pick([]), "no options"),
        (lambda state, chance: chance.flip(2), "not 0 to 1"),
    ],
)
def test_a_faulty_model_is_told_its_fault(question, step, told):
    with pytest.raises(InputError, match=told):
        question(game_with(step))


@pytest.mark.parametrize("question", [*QUESTIONS, drunkard.check])
def test_states_that_keep_growing_are_refused(question):
    with pytest.raises(LimitError, match="keep growing"):
        question(game_with(lambda state, chance: (state, state)))


def test_states_without_end_give_unknown(monkeypatch):
    for limit in ("SLOW_TRICKS", "SAMPLED_STEPS_OF_USERS_GAMES", "GRAPH_POSITIONS"):
        monkeypatch.setattr(drunkard.base.limits, limit, 2000)
    game = game_with(lambda n, chance: n + 1)
    assert drunkard.check(game, budget=0).verdict == "unknown"
    for question in QUESTIONS[1:]:
        with pytest.raises(LimitError):
            question(game)


def test_luck_that_the_trial_games_miss_is_never_taken_for_certainty():
    late = game_with(lambda n, chance: n + 1 if n < 500 else End(chance.pick([0, 1])))
    for question in [*QUESTIONS, drunkard.check]:
        with pytest.raises(InputError, match="has_chance = True"):
            question(late)


@pytest.mark.parametrize(
    ("base", "body", "told"),
    [
        (Model, {"start": lambda self: 0}, r"`def start\(self, chance\)`"),
        (drunkard.Rules, {"gather": lambda self, table: ()}, r"gather\(self, table, chance\)"),
        (Model, {"start": lambda *_: 0, "show": lambda _, state: state}, "text was expected"),
        (drunkard.CardGame, {"step": lambda _, state, chance: state.piles}, "must be a Position"),
        (drunkard.CardGame, {"step": lambda *_: drunkard.Position(((0,), ("A",)))}, "from 0 to 8"),
    ],
)
def test_a_faulty_class_is_told_its_fault(base, body, told):
    with pytest.raises(InputError, match=told):
        drunkard.play(type("Mine", (base,), body)())


@pytest.mark.parametrize(("typed", "meant"), [("bestcard", "best_card"), ("warp", "wrap")])
def test_a_misspelt_rule_is_pointed_out(typed, meant):
    with pytest.warns(UserWarning, match=f"did you mean `{meant}`"):
        type("Mine", (drunkard.Rules,), {typed: False})


@pytest.mark.filterwarnings("error")
def test_a_name_that_the_class_uses_is_not_taken_for_a_misspelling():
    class Mine(drunkard.Rules):
        upset = 0

        def best_card(self, cards):
            return self.upset if self.upset in cards else max(cards)

    assert drunkard.play(Mine(), "6 / 7").winner == 1


def test_drawing_again_and_again_in_one_step_is_unknown_but_can_be_sampled():
    def step(state, chance):
        while (die := chance.pick(range(3))) == 0:
            pass
        return End(die - 1)

    with pytest.raises(LimitError, match="a step of its own"):
        drunkard.odds(game_with(step))
    assert drunkard.check(game_with(step), budget=0).verdict == "unknown"
    assert sum(drunkard.simulate(game_with(step), games=50).wins) == 50


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(1 / 3, "1/3"), (1 - 1 / 3, "2/3"), (0.333, "0.333"), (0.33333333, "0.33333333")],
)
def test_a_float_is_the_fraction_that_was_meant(typed, meant):
    coin = game_with(lambda state, chance: End(0 if chance.flip(typed) else 1))
    assert drunkard.odds(coin).wins[0] == Fraction(meant)


def test_a_seed_does_not_depend_on_the_order_of_a_set():
    def first_state(items):
        def start(chance):
            return chance.pick(items), chance.shuffle(items)

        return drunkard.play(game_with(lambda *_: End(0), start), seed=1).start

    assert first_state(set("abcdefgh")) == first_state("abcdefgh")


def test_a_graph_counts_each_start_once_however_likely_it_is():
    game = game_with(lambda n, chance: n or End(0), lambda chance: chance.pick([0, 1, 1, 1]))
    states = drunkard.graph(game)
    assert sum(deals for _, deals in states.nodes(data="deals")) == 2
    assert [cycle.deals for cycle in states.graph["cycles"]] == [1]


def test_a_step_of_ones_own_needs_no_battles_and_no_cards_laid(cli, tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "import drunkard\nclass Swap(drunkard.Rules):\n def step(self, state, chance):\n"
        "  trick = super().step(state, chance)\n"
        "  return trick if trick.end else drunkard.Position(trick.after.piles[::-1])\n"
        "class Sudden(drunkard.Rules):\n def step(self, state, chance):\n"
        "  return super().step(state, chance) if len(state.piles[0]) > 1 else drunkard.End(1)\n"
    )
    cli("play '6 A / 7 K' -o", page := tmp_path / "game.html", "--rules", f"{path}:Sudden")
    assert "Seat 2 wins after 2 tricks" in page.read_text()
    traced = cli("play '6 A / 7 K' --trace --rules", f"{path}:Swap")
    assert "Seat 2 wins after 4 tricks. " in traced.out


def test_a_fault_in_a_game_file_names_its_line(cli, tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "import drunkard\nclass Mine(drunkard.Rules):\n def best_card(self, cards): return 1 // 0\n"
    )
    answer = cli("census --deck 4x1 --rules", path)
    assert (answer.status, "line 3" in answer.err) == (2, True)


def test_a_game_without_cards_has_no_deal_to_read():
    with pytest.raises(InputError, match="for a card game"):
        drunkard.read_deal(Model(), "1 / 2")


class Sorting(drunkard.Rules):
    down = False

    def gather(self, table, chance):
        return sorted(table.cards, reverse=self.down)


@pytest.mark.parametrize("base", [drunkard.Rules, drunkard.CardGame, drunkard.Beggar])
def test_a_game_with_switches_cannot_have_its_own_init(base):
    with pytest.raises(InputError, match="frozen dataclass"):
        type("Mine", (base,), {"__init__": lambda self: None})


def test_a_setting_that_is_no_switch_is_never_lost():
    game = Sorting(deck="5x1")
    game.down = True
    assert drunkard.census(game).endless == 0
    with pytest.raises(InputError, match="`down`"):
        game.replace(deck="4x1")
    with pytest.raises(InputError, match="`down`"):
        drunkard.play(game, "1 4 / 2 / 3 5")
    assert drunkard.census(Sorting().replace(deck="5x1")).endless == 40


def test_slots_are_refused_where_they_would_hide_a_default():
    @dataclass(frozen=True, slots=True)
    class NoWrap(drunkard.Rules):
        wrap = False

    with pytest.raises(InputError, match="slots=True"):
        NoWrap()


def test_a_derived_field_is_worked_out_again():
    @dataclass(frozen=True)
    class Counting(drunkard.Rules):
        cards: int = field(init=False)

        def __post_init__(self):
            super().__post_init__()
            object.__setattr__(self, "cards", self.deck.size)

    assert Counting().replace(deck="5x1").cards == 5


FIELDS = """import dataclasses, drunkard
@dataclasses.dataclass(frozen=True)
class Race(drunkard.Model):
    goal: int
    def start(self, chance): return 0
    def step(self, at, chance): return drunkard.End(0) if at >= self.goal else at + 1
@dataclasses.dataclass(frozen=True)
class Sorting(drunkard.Rules):
    down: bool = False
    def gather(self, table, chance): return sorted(table.cards, reverse=self.down)
long, down = Race(3), Sorting(down=True)
"""


@pytest.mark.parametrize(
    ("name", "flags", "told"), [("long", "", "goal=3"), ("down", "--deck 5x1", "down=true")]
)
def test_the_command_for_a_game_with_fields_plays_that_game(cli, tmp_path, name, flags, told):
    (path := tmp_path / "mine.py").write_text(FIELDS)
    answer = cli(f"ask --reach 'wins(1)' {flags} --rules", f"{path}:{name}")
    again = cli(re.search(r"To see that game: drunkard (.*)", answer.out)[1])
    assert "Seat 1 wins" in again.out
    assert told in again.out


def test_a_game_from_no_file_shows_in_a_notebook(monkeypatch):
    monkeypatch.setattr(Sorting, "__module__", "a_cell")
    answer = drunkard.ask(Sorting(deck="4x1"), reach="wins(1)")
    assert "--rules YOUR_GAME.py" in answer._repr_html_()


def test_a_sample_of_a_game_with_one_start_says_so(cli, tmp_path):
    (path := tmp_path / "mine.py").write_text(FIELDS)
    assert "The one start has only one game" in cli("simulate --rules", f"{path}:long").out


@pytest.mark.parametrize(
    ("command", "told"),
    [("odds", "chooses what is best"), ("odds", "The start is chosen."), ("simulate", "at random")],
)
def test_an_answer_speaks_of_a_decision_in_the_start(cli, tmp_path, command, told):
    (path := tmp_path / "mine.py").write_text(
        "import drunkard\nclass Call(drunkard.Model):\n"
        " def start(self, chance): return chance.choose(0, [0, 1])\n"
        " def step(self, state, chance): return drunkard.End(state)\n"
    )
    answer = " ".join(cli(f"{command} --rules", path).out.split())
    assert told in answer
    assert "A random deal" not in answer
    given = cli(f"{command} 1 --rules", path)
    assert (given.status, told in " ".join(given.out.split())) == (0, False)

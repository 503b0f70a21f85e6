"""The library's machinery is outside `Model`, so a user's game may use its names."""

from dataclasses import fields, is_dataclass, make_dataclass

import pytest

import drunkard

MODEL = {"players", "start", "step", "show", "read", "replace"}
MODEL |= {"has_chance", "has_choices", "deterministic"}

NAMES = [
    *("advance", "count", "counted", "custom", "moves", "needs", "only_step", "replace"),
    *("show_after", "show_end", "show_start", "switches", "to_json", "undeclared", "ways"),
    *("name", "opening", "pile_sizes", "debts"),
]

GAMES = {
    "Model": """
    def start(self, chance): return chance.pick(range(6))
    def step(self, at, chance): return End(at % 2) if at < 2 else 2 * at % 7
""",
    "Model with luck": """
    def start(self, chance): return 2
    def step(self, at, chance): return End(at // 4) if at in (0, 4) else at + chance.pick([-1, 1])
""",
    "Model with decisions": """
    def start(self, chance): return 4, 0
    def step(self, at, chance):
        left = at[0] - chance.choose(at[1], [1, 2])
        return (left, 1 - at[1]) if left > 0 else End(at[1])
""",
    "CardGame": """
    def step(self, state, chance):
        piles = tuple(pile[1:] for pile in state.piles)
        return Position(piles) if all(piles) else End(state.piles.index(max(state.piles)))
""",
    "Rules": """
    def gather(self, table, chance): return sorted(table.cards)
""",
    "Beggar": "",
}
DECKS = {"CardGame": "4x1", "Rules": "4x1", "Beggar": "-:3,J:1"}
DEALS = {"CardGame": "'1 4 / 2 / 3'", "Rules": "'1 4 / 2 / 3'", "Beggar": "-- J-/--"}

QUESTIONS = [
    *("play --seed 1 --trace", "graph", "census", "check", "odds", "odds --numeric"),
    *("simulate --games 20", "ask --reach 'wins(1)'", "ask --reach 'wins(1)' --games 20"),
    *("compare --vary players=2,3 --games 20", "values", "rules", "export -o game.drn"),
]


@pytest.mark.parametrize(
    ("kind", "more"),
    [
        (drunkard.Model, set()),
        (drunkard.CardGame, set()),
        (drunkard.Beggar, set()),
        (drunkard.Rules, {"best_card", "gather"}),
    ],
)
def test_a_game_has_only_the_names_of_the_manual(kind, more):
    switches = {field.name for field in fields(kind)} if is_dataclass(kind) else set()
    assert {name for name in dir(kind()) if not name.startswith("_")} == MODEL | switches | more


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("game", GAMES)
def test_names_of_ones_own_change_no_answer(cli, tmp_path, monkeypatch, game):
    monkeypatch.chdir(tmp_path)
    flags = f"--rules mine.py --deck={DECKS[game]}" if game in DECKS else "--rules mine.py"
    commands = [f"{question} {flags}" for question in QUESTIONS]
    commands += [f"{command} --json" for command in commands]
    if game in DEALS:
        commands += [f"{question} {flags} {DEALS[game]}" for question in ("play --trace", "odds")]

    def answers(*own_lines):
        head = f"from drunkard import *\nclass Mine({game.split()[0]}):\n    pass"
        (tmp_path / "mine.py").write_text("\n    ".join([head, *own_lines]) + GAMES[game])
        told = [cli(command) for command in commands]
        exported = (tmp_path / "game.drn").read_text()
        return [(answer.status, answer.out, answer.err) for answer in told], exported

    plain = answers()
    assert sum(status == 0 for status, _, _ in plain[0]) >= len(commands) / 2
    assert answers(*(f"def {name}(self): raise KeyError" for name in NAMES)) == plain
    assert answers(*(f"{name} = 3" for name in NAMES)) == plain


def test_such_names_serve_as_switches_and_as_attributes():
    def step(self, at, chance):
        return drunkard.End(0) if at >= self.count + self.moves else at + 1

    methods = {"start": lambda self, chance: 1, "step": step}
    settings = [("count", int, 2), ("moves", int, 3)]
    race = make_dataclass("Race", settings, bases=(drunkard.Model,), namespace=methods, frozen=True)
    assert drunkard.play(race().replace(count=4)).tricks == 7

    walk = type("Walk", (drunkard.Model,), methods)()
    walk.count, walk.moves = 1, 2
    assert drunkard.odds(walk).expected_tricks == 3

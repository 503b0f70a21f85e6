"""The example of `ask` is a shortest one wherever it says so."""

import pytest

import drunkard
from drunkard import Rules
from drunkard.base import limits
from drunkard.core.machine import machine
from drunkard.notation.conditions import read_condition
from drunkard.questions import ask as asking
from drunkard.questions.starting import starts_of


def fewest_tricks(rules, reach, avoid=(), within=None):
    """Follow all games together, one trick at a time."""
    goals, traps = ([read_condition(rules, text) for text in texts] for texts in (reach, avoid))
    now, seen = {(state, None, 0) for state in starts_of(rules).weights}, set()
    for tricks in range(100 if within is None else within + 1):
        seen |= now
        onward = set()
        for state, end, before in now:
            if any(trap(state, end) for trap in traps):
                continue
            met = before
            while goals[met](state, end):
                if (met := met + 1) == len(goals):
                    return tricks
            if not end:
                onward |= {(way.after, way.end, met) for _, way, _ in machine(rules).ways(state)}
        now = onward - seen
    return None


QUESTIONS = [
    {"reach": ["wins(2)"]},
    {"reach": ["cards(1) <= 1", "wins(1)"]},
    {"reach": ["cards(1) <= 1", "cards(2) <= 1", "cards(1) <= 1", "over"]},
    {"reach": ["count(1, 1) == 0", "count(1, 1) > 0", "wins(2)"], "avoid": ["cards(2) == 1"]},
    {"reach": ["cards(1) <= 1", "cards(2) <= 1"], "within": 5},
    {"reach": ["cards(1) <= 1", "wins(1)"], "within": 3},
    {"reach": ["cards(1) >= 2"]},
]
GAMES = [
    {"deck": "5x1"},
    {"deck": "3x2"},
    {"deck": "4x1", "pickup": "random"},
    {"deck": "5x1", "bias": "1/50"},
    {"deck": "3x2", "tie": "coin"},
    {"deck": "5x1", "winnings": "mixed"},
    {"deck": "4x1", "pickup": "random", "count_after": 5},
]


@pytest.mark.parametrize("switches", GAMES)
@pytest.mark.parametrize("asked", QUESTIONS)
def test_the_example_is_as_short_as_brute_force_finds(switches, asked):
    rules = Rules().replace(**switches)
    example, fewest = drunkard.ask(rules, **asked).example, fewest_tricks(rules, **asked)
    assert (example and (example.met_after[-1], example.shortest)) == (
        None if fewest is None else (fewest, True)
    )


@pytest.mark.parametrize("asked", QUESTIONS)
def test_the_kernel_finds_a_shortest_game_too(asked):
    rules = Rules().replace(deck="6x1")
    example = drunkard.ask(rules, engine="compiled", **asked).example
    assert (example and example.met_after[-1]) == fewest_tricks(rules, **asked)


def test_a_shortest_game_that_no_seed_gives_is_listed(monkeypatch):
    monkeypatch.setattr(asking, "DEFAULT_GAMES_IN_PYTHON", 3)
    rules = Rules().replace(deck="4x1", bias="1/1000000")
    example = drunkard.ask(rules, "1 4 / 2 3", reach="count(1, 2) == 1 and top(2) == 3").example
    assert example.shortest
    assert (example.seed, len(example.path), example.met_after) == (None, 6, (6,))


def test_a_sample_claims_no_shortest_game(cli):
    flags = "ask --deck 4x1 --pickup random --reach over"
    assert "fewer tricks" in cli(flags).out
    assert "fewer tricks" not in cli(f"{flags} --games 50").out


@pytest.mark.parametrize(
    ("switches", "reach", "is_proved"),
    [
        ({"deck": "7x1"}, "wins(1)", True),
        ({"deck": "7x1"}, "wins(2)", True),
        ({"deck": "7x1", "goal": "giveaway"}, "wins(1)", True),
        ({"deck": "3x2"}, "over", True),
        ({"deck": "4x2"}, "wins(1)", False),
    ],
)
def test_a_census_gives_a_short_game_too(switches, reach, is_proved, monkeypatch):
    monkeypatch.setattr(limits, "ASKED_WORK", 1)
    rules = Rules().replace(**switches)
    example = drunkard.ask(rules, reach=reach).example
    assert (example.met_after[-1], example.shortest) == (fewest_tricks(rules, [reach]), is_proved)

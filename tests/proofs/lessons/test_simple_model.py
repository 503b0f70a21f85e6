from dataclasses import replace
from fractions import Fraction

import pytest

import drunkard
from drunkard_proofs.lessons import build_lesson, simple_model

FAIR = {"winnings": "mixed", "tie": "coin"}


@pytest.mark.parametrize(
    ("switches", "failure"),
    [
        ({"players": 3}, "not two"),
        ({"winnings": "side-shuffled"}, "not mixed"),
        ({"tie": "discard"}, "coin"),
        ({"goal": "giveaway"}, "give the cards away"),
        ({"deck": "5x3", "extra": "aside"}, "stays out"),
    ],
)
def test_a_failed_hypothesis_is_named_and_mended(switches, failure):
    lesson = build_lesson("simple-model", drunkard.rules(**FAIR | switches))
    [unmet] = lesson.unmet
    assert failure in unmet
    assert drunkard.odds(lesson.rules.replace(deck="3x3")).theorem


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("", "rank A has the value 21/5. Alone against all the rest, it wins with chance 7/60"),
        (
            "--no-wrap",
            "rank A has the value 9. Alone against all the rest, it wins with chance 1/4",
        ),
        ("--deck 3x1 --no-wrap --upsets 1:3", "wins with chance 1/3"),
    ],
)
def test_the_claim_is_shown_on_the_readers_deck(cli, flags, told):
    assert told in cli(f"explain simple-model {flags}").out


def test_the_chances_with_disputes_are_those_that_odds_gives(cli):
    odds = drunkard.odds(drunkard.rules(deck="4x2", winnings="mixed"), "1 2 3 4 / ...")
    row = ["1", "2", "3", "4", "50.00%", f"{float(odds.wins[0]):.2%}", f"{float(odds.draw):.2%}"]
    assert row in [line.split() for line in cli("explain simple-model").out.splitlines()]


@pytest.mark.parametrize("deck", ["36", "4x1", "4x2"])
def test_a_wrong_value_stops_the_lesson(monkeypatch, deck):
    def spoiled(rules):
        model = drunkard.values(rules)
        if rules.deck != drunkard.rules(deck=deck).deck:
            return model
        return replace(model, values={**model.values, model.ranks[0]: Fraction(1, 7)})

    monkeypatch.setattr(simple_model, "values", spoiled)
    with pytest.raises(RuntimeError, match="false"):
        build_lesson("simple-model", drunkard.Rules())

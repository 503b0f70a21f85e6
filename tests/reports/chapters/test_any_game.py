import pytest

import drunkard
import drunkard_reports
from drunkard.base import limits
from support import ROOT, SAMPLES

GAMES = SAMPLES / "own" / "games.py"


def report(game):
    return " ".join(str(drunkard_reports.report(game)).split())


def test_a_small_game_gets_exact_counts_and_its_loop():
    text = report(drunkard.rules(str(ROOT / "examples" / "leapfrog.py")))
    assert "exactly 84 of all 120 deals" in text
    assert "Never ends 0.700000 7/10" in text
    assert "Here is that game." in text
    assert "each card" not in text


def test_choices_are_not_called_picking_up():
    text = report(drunkard.rules(f"{GAMES}:Passing"))
    assert "by what they choose" in text
    assert "pick up" not in text


def test_a_rule_for_picking_up_keeps_the_values():
    class Backwards(drunkard.Rules):
        def gather(self, table, chance):
            return table.cards[::-1]

    assert "What each card is worth" in report(Backwards(deck="4x1"))


def test_a_game_without_end_or_loop_is_unknown(monkeypatch):
    class Counting(drunkard.Model):
        def start(self, chance):
            return 0

        def step(self, state, chance):
            return state + 1

    monkeypatch.setattr(limits, "SAMPLED_STEPS_OF_USERS_GAMES", 100)
    monkeypatch.setattr("drunkard.questions.any_study._SECONDS_FOR_A_VERDICT", 0.1)
    text = report(Counting())
    assert "It is unknown whether every game ends." in text
    assert "The odds" not in text


@pytest.mark.parametrize("ending", ["html", "md", "tex"])
def test_beggar_has_a_report(cli, tmp_path, ending):
    file = tmp_path / f"report.{ending}"
    answer = cli("report --json --rules beggar --deck=-:4,J:2 -o", file).json
    assert answer["rules"]["game"] == "beggar"
    assert "Beggar-my-neighbour" in file.read_text(encoding="utf-8")

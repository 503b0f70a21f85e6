import re

import pytest

import drunkard
from drunkard_reports import report


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr("drunkard.questions.study._MOST_GAMES", 1000)


def text_of(switches, **asked):
    return " ".join(str(report(drunkard.rules(**switches), **asked)).split())


def test_the_solved_step_has_the_least_squares_values():
    text = text_of({"deck": "6x4"})
    solved = drunkard.real_values(drunkard.rules(deck="6x4", winnings="mixed"))
    model = drunkard.values(solved.rules).values
    for rank, value in solved.real_values.items():
        assert f" {rank} {float(model[rank]):.3f} {value.low:.3f} " in text
    largest = max(abs(value.low - model[rank]) for rank, value in solved.real_values.items())
    assert f"the values move by up to {largest:.3f} cards (bounded)" in text
    assert f"off by {100 * solved.model_fit.error.low:.2f} percentage points" in text
    assert "stands in" not in text


def test_solve_does_what_the_quick_report_leaves(monkeypatch):
    monkeypatch.setattr("drunkard.questions.model_steps._QUICK_SOLVING", 0)
    assert "takes longer: drunkard report --deck 6x4 --solve" in text_of({"deck": "6x4"})
    done = []
    solved = text_of({"deck": "6x4"}, solve=True, progress=lambda part, _: done.append(part))
    assert "With every hand solved" in solved
    assert solved.endswith("drunkard report --deck 6x4 --solve")
    assert max(done) > 0


def test_solve_falls_back_with_the_reason(cli, tmp_path):
    assert cli("report --deck 52 --solve -o", tmp_path / "report.txt").status == 0
    text = " ".join((tmp_path / "report.txt").read_text(encoding="utf-8").split())
    assert "stands in for the solved game, because these cards make 1,220,703,125" in text


@pytest.mark.parametrize(
    ("switches", "said", "unsaid"),
    [
        ({"deck": 52}, "the limit for solving every hand", "--solve"),
        ({"deck": "6x1"}, "No two cards can tie, so nothing changes", "in place of the coin"),
        ({"deck": "3x2", "winnings": "mixed"}, "have mixed piles too", "kept in order|Other ways"),
        ({"deck": "4x2", "tie": "coin"}, "by a coin too", "in place of the coin"),
        ({"deck": "4x2", "tie": "return"}, "taken back, the values do not move", "stands in"),
        ({"deck": "6x4", "tie": "discard"}, "ties that are not discarded", "--solve"),
        ({"deck": "3x3", "extra": "aside"}, "no theorem makes it exact", "the model is exact"),
        ({"deck": "4x2", "goal": "giveaway"}, "winner and loser swapped", "no theorem"),
        ({"deck": "4x1", "pickup": "free"}, "depend on how the players choose", "Step 3 [(]"),
        (
            {"players": 3},
            "the one-battle model with 2 rivals",
            "the model is exact|for two players:",
        ),
    ],
)
def test_the_words_fit_the_rules(switches, said, unsaid):
    text = text_of(switches)
    assert said in text
    assert not re.search(unsaid, text)


def test_a_report_for_three_has_the_values_against_two_rivals():
    six = drunkard.values(drunkard.Rules(), rivals=2).values["6"]
    assert f"In value, the Six ({float(six):.2f})" in text_of({"players": 3})

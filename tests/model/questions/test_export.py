"""Storm reads our exports, and must find our fractions."""

from fractions import Fraction

import pytest

import drunkard


def storm(tmp_path, rules, deal, *questions):
    stormpy = pytest.importorskip("stormpy")
    [path] = drunkard.export(rules, tmp_path / "game.drn", deal)
    model = stormpy.build_model_from_drn[stormpy.Rational](str(path))
    answers = (stormpy.model_checking(model, stormpy.parse_properties(q)[0]) for q in questions)
    return [Fraction(str(answer.get_value(model.initial_states[0]))) for answer in answers]


@pytest.mark.parametrize(
    ("switches", "deal"),
    [
        ({"deck": "5x1", "pickup": "random"}, "1 4 5 / 2 3"),
        ({"deck": "3x2", "pickup": "random"}, None),
        ({"deck": "4x1", "bias": "1/3"}, None),
        ({"deck": "3x2", "winnings": "side-shuffled", "players": 3}, None),
        ({"deck": "5x1", "after_out": "redeal", "players": 3, "pickup": "winner"}, None),
    ],
)
def test_chains(tmp_path, switches, deal):
    rules = drunkard.rules(**switches)
    odds = drunkard.odds(rules, deal, within=5)
    questions = [
        'P=? [F "win2"]',
        'P=? [F "draw"]',
        'P=? [G !"over"]',
        f'P=? [F<={5 + (not deal)} "over"]',
    ]
    expected = [odds.wins[1], odds.draw, odds.endless, odds.over_within]
    if not odds.endless:
        questions.append('R{"tricks"}=? [F "over"]')
        expected.append(odds.expected_tricks)
    assert storm(tmp_path, rules, deal, *questions) == expected


def test_a_decision_process(tmp_path):
    rules, deal = drunkard.rules(deck="5x1", pickup="free"), "1 4 5 / 2 3"
    assert storm(tmp_path, rules, deal, 'Rmin=? [F "over"]') == [
        drunkard.best_play(rules, deal).shortest_finish
    ]


def test_prism_files_hold_a_stochastic_matrix(tmp_path):
    files = drunkard.export(drunkard.rules(deck="3x2", pickup="random"), tmp_path / "game.tra")
    head, *moves = (line.split() for line in files[0].read_text().splitlines())
    sums = [0.0] * int(head[0])
    for state, _, chance in moves:
        sums[int(state)] += float(chance)
    assert (len(moves), sums) == (int(head[1]), pytest.approx([1] * len(sums)))
    assert files[1].read_text().startswith('0="init" 1="deadlock"')

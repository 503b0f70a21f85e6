"""The explorer's Python side, which needs no browser."""

import html
import re
from fractions import Fraction
from urllib.parse import urlencode

import pytest

import drunkard
from drunkard.base import limits
from drunkard.base.wording import decimal, percent
from drunkard.games.war.rules import PRESETS
from drunkard.games.war.switches import CHOICES, SWITCHES
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons import TOPICS
from drunkard_reports.explorer import form
from drunkard_reports.explorer.parts import PARTS, respond
from drunkard_reports.views.play import game_sentence

QUESTIONS = {key: ask for group in form.groups().values() for key, ask in group.items()}


def shown(part, seconds=30, **fields):
    page = respond(part, urlencode(fields), lambda *_: None, seconds)
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def test_the_form_offers_every_switch_and_every_preset():
    assert QUESTIONS.keys() == set(SWITCHES)
    assert all(QUESTIONS[key].answers.keys() == set(values) for key, values in CHOICES.items())
    assert list(map(form.rules_from, form.presets().values())) == list(PRESETS.values())


@pytest.mark.parametrize("key", SWITCHES)
def test_each_answer_sets_its_switch(key):
    for value in QUESTIONS[key].answers:
        rules = form.rules_from({key: value} | ({"pickup": "random"} if key == "bias" else {}))
        assert str(getattr(rules, key)).lower() == (value or "none")


@pytest.mark.parametrize(
    "fields",
    [
        {"deck": "2x1", "wrap": "false"},
        {"deck": "1x4", "wrap": "false", "short": "draw"},
        {"deck": "4x1", "pickup": "free"},
        {"deck": "4x1", "pickup": "sorted+random", "lead": "rotate", "upsets": "2:3"},
        {"deck": "5x1", "players": "3", "goal": "giveaway", "extra": "aside"},
        {"deck": "3x2", "players": "3", "winnings": "side-shuffled", "after_out": "redeal"},
    ],
    ids=urlencode,
)
def test_every_part_answers_under_unusual_rules(fields):
    rules = form.rules_from(fields)
    pages = {part: shown(part, **fields) for part in PARTS}
    assert f"The deck has {rules.deck.size} cards" in pages["rules"]
    assert command_line("report", rules) in pages["files"]
    for rank, value in drunkard.values(rules).values.items():
        assert f"{rank}{value}{decimal(value)}" in pages["worth"]  # a row of the table
    sample = drunkard.simulate(rules, games=1000, max_tricks=1000)
    assert (
        f"Seat 1 wins{sample.wins[0]:,}{percent(Fraction(sample.wins[0], 1000))}" in pages["length"]
    )
    endless = drunkard.check(rules).verdict == "endless"
    assert pages["ending"].strip().startswith("Yes" if endless else "No")
    can_wrap = len(rules.deck.ranks) > 2
    assert ("Without the rule, " if can_wrap else "fewer than three ranks") in pages["wrap"]
    game = drunkard.play(rules, seed=0)
    assert pages["watch"].strip().startswith(game_sentence(game))
    assert f"The deal, top card first: {game.deal}" in pages["watch"]
    assert re.search(r"With the rule off, (all|\d+ of the) 24 deals", pages["map"])
    assert pages["lesson"].strip().startswith(TOPICS["six-beats-ace"])


@pytest.mark.parametrize(
    ("part", "fields", "said"),
    [
        ("rules", {"deck": "2x1"}, "“No, the higher card always wins” to “Does the lowest card"),
        ("rules", {"pickup": "random", "bias": "half"}, 'at random, how?” is "half"'),
        ("rules", {"players": "9" * 5000}, "your answer to “How many are playing?” is"),
        ("rules", {"wrap": "maybe"}, 'beat the highest?” is "maybe"'),
        ("rules", {"face_down": "two"}, 'go face down?” is "two"'),
        ("rules", {"upsets": "2:K"}, 'beat high ones?” names the rank "2"'),
        ("rules", {"upsets": "7:K", "players": "3"}, "beat high ones?” needs two players"),
        ("watch", {"players": "3", "deal": "6 A / 7 K"}, "rules differ. There are 2 players"),
        ("map", {"lead": "rotate"}, "“Lead” names the seat"),
        ("rules", {"rules": "game.py"}, '"rules" is not a rule'),
        ("watch", {"deal": "6 A / 7 X"}, '"X"'),
        ("watch", {"seed": "-1"}, "shuffle again"),
        ("map", {"cards": "9"}, "3, 4 or 5 cards"),
        ("map", {"rule": "yes"}, "on or off"),
        ("map", {"at": "A / A"}, "the walk starts anew"),
        ("lesson", {"topic": "lop"}, 'did you mean "loop"'),
    ],
)
def test_bad_input_is_named(part, fields, said):
    assert said in shown(part, **fields)


def test_the_way_of_picking_up_at_random_counts_only_if_one_does():
    assert form.rules_from({"pickup": "winner", "bias": "1/2"}) == drunkard.rules(pickup="winner")
    assert form.rules_from({"bias": "1/2"}) == drunkard.rules()


@pytest.mark.parametrize("three_way", CHOICES["three_way"])
def test_the_rules_in_words_name_no_switch(three_way):
    told = shown("rules", players="5", three_way=three_way, pickup="random", bias="1/3")
    assert not re.search(r"wrap|pickup|bias|_", told)


def test_a_small_sample_gives_a_count_and_a_large_one_a_share():
    small, large = (drunkard.simulate(drunkard.rules(deck="4x2"), games=n) for n in (1000, 10000))
    assert f"({small.endless} of 1,000 sampled games were endless)" in shown("ending", deck="4x2")
    told = respond("ending", "deck=4x2", lambda *_: None, sample_factor=10)
    share = re.search(r"\(([\d.]+)% of 10,000 sampled games", told)[1]
    assert float(share) == pytest.approx(large.endless / 100, abs=0.051)


def test_a_loop_in_the_sample_decides_when_the_search_has_no_time():
    assert shown("ending", seconds=0, deck="14x1").strip().startswith("Yes")


def test_a_limit_gives_no_verdict_but_the_command(monkeypatch):
    told = shown("ending", seconds=0, deck="7x5", pickup="last-pair", face_down="0")
    assert told.strip().startswith("Unknown")
    assert "too much for a browser" in told and "run: drunkard check --deck 7x5" in told
    monkeypatch.setattr(limits, "BROWSER_TRICKS", 3)
    assert "run: drunkard play '6 A / 7 K'" in shown("watch", deal="6 A / 7 K")

"""What the commands say of ties that start no dispute, and of piles that have no order."""

import shlex
import tomllib
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings, strategies as st

import drunkard
from drunkard import Rules
from drunkard.core.machine import machine
from drunkard.games.war.mixed import HandsMachine
from drunkard.games.war.switches import CHOICES, SWITCHES
from drunkard_proofs.lessons import build_lesson
from drunkard_reports.explorer.form import answers_for, groups, rules_from
from drunkard_reports.views.rules import meaning
from drunkard_reports.views.trace import game_command, replay
from support import any_game

MIXED = Rules(winnings="mixed")


def frames_of(rules, deal, seed=0):
    return list(replay(drunkard.play(rules, deal, seed=seed)).frames())


@pytest.mark.parametrize("key", ["tie", "winnings"])
def test_each_value_has_words_and_survives_the_form_and_a_file(cli, tmp_path, key):
    [ask] = (group[key] for group in groups().values() if key in group)
    for value in CHOICES[key]:
        rules = Rules().replace(**{key: value})
        assert "switch" not in meaning(rules, key)
        assert ask.answers[value] != value
        assert rules_from(answers_for(rules)) == rules
        cli(f"rules drunkard --{key} {value} -o", tmp_path / "house.toml")
        assert drunkard.rules(tmp_path / "house.toml") == rules


def test_a_rules_file_shows_the_switch_for_ties_but_does_not_store_its_default(cli):
    text = cli("rules war").out
    assert '# tie = "dispute"' in text
    assert set(SWITCHES) - set(tomllib.loads(text)) >= {"tie"}


@pytest.mark.parametrize(
    ("tie", "says"),
    [
        ("discard", "the cards on the table leave the game. Seat 1 has no cards left."),
        ("return", "each player takes their card back."),
        ("coin", "lots are drawn."),
    ],
)
def test_a_tie_is_told_as_what_it_was(tie, says):
    told = frames_of(Rules(tie=tie, short="draw"), "9 / 9 K")[1].says
    assert says in told
    assert "too few" not in told
    assert "dispute" not in told


@pytest.mark.parametrize("winnings", CHOICES["winnings"])
@pytest.mark.parametrize("tie", CHOICES["tie"])
def test_the_replay_marks_the_cards_that_each_seat_got(tie, winnings):
    rules, deal = Rules(tie=tie, winnings=winnings), "9 6 9 A / 9 6 K 9 / 7 6 8 Q"
    game = drunkard.play(rules, deal, seed=1, max_tricks=60)
    for trick, frame in zip(game.trace(), list(replay(game).frames())[1:], strict=True):
        for seat, held in enumerate(frame.sides or frame.piles):
            got = trick.table if seat == trick.taker else ()
            got = trick.stacks[seat] if trick.returned else got
            assert sorted(held[place] for place in frame.won[seat]) == sorted(got)


def test_hands_have_no_top_card_and_their_game_can_be_replayed(cli):
    said = cli("play --winnings mixed --trace --seed 5", "... / ...").out
    assert "top card" not in said
    game = drunkard.play(MIXED, seed=5)
    again = cli(shlex.join([*shlex.split(game_command(game))[1:], "--json"])).json
    assert (again["winner"], again["tricks"]) == (game.winner, game.tricks)


def test_tactical_hands_keep_their_order_under_mixed_piles():
    assert drunkard.tactical_play(MIXED, "J 7 9 / Q 10 8").takers == (2, 2, 1)


def test_no_order_of_picking_up_is_said_to_be_ahead_in_mixed_piles(cli):
    flags = "simulate --deck 4x1 --games 50 --pickup sorted+random"
    assert "(sorted)" in cli(flags).out
    assert "(sorted)" not in cli(flags, "--winnings", "mixed").out


def test_top_is_bad_input_with_mixed_piles(cli):
    answer = cli("ask --winnings mixed --reach", "top(1) == A")
    assert (answer.status, "no top card" in answer.err) == (2, True)


def test_a_certain_win_may_leave_different_hands():
    rules = MIXED.replace(tie="discard")
    assert drunkard.ask(rules, "A K / K", reach="wins(1)").chance == 1
    assert drunkard.ask(rules, "A K / K", reach="cards(1) == 1").chance == Fraction(1, 2)


@settings(max_examples=60)
@given(any_game(max_cards=6, max_players=3), st.sampled_from(CHOICES["tie"]))
def test_the_ways_of_hands_reach_what_drawing_each_card_reaches(game, tie):
    rules = game[0].replace(winnings="mixed", tie=tie)
    start = machine(rules).opening(game[1].piles)

    def chances(listing):
        found = Counter()
        for share, step, _ in listing.ways(start):
            found[step.after, step.end] += share
        return found

    assert chances(HandsMachine(rules)) == chances(machine(rules))


@pytest.mark.parametrize(
    ("switches", "deal", "question", "basis"),
    [
        ({"deck": "3x2"}, None, {"reach": "cards(1) == 1"}, "exact"),
        ({"deck": "5x4"}, None, {"reach": "wins(1)"}, "bounded"),
        ({"deck": "7x4"}, None, {"reach": "cards(1) == 1"}, "sampled"),
        ({}, "6 6 7 7 8 8 9 9 10 10 J J Q Q K K A A / ...", {"within": 30}, "sampled"),
        ({"tie": "coin"}, "6 7 8 / 7 7 8 8 9 9 10 10 J J Q Q K K A A", {"within": 3}, "exact"),
    ],
)
def test_ask_solves_few_hands_and_samples_many(switches, deal, question, basis):
    pytest.importorskip("numba")
    assert drunkard.ask(MIXED.replace(**switches), deal, **question).basis == basis


def test_a_comparison_soon_gives_up_games_that_a_coin_cannot_end():
    rules, how = Rules(deck="3x2"), {"vary": {"tie": ["coin"]}, "games": 20}
    [row] = drunkard.compare(rules, **how).rows
    assert (row.result.max_tricks, row.result.undecided > 0) == (1080, True)
    assert drunkard.compare(rules, max_tricks=5000, **how).rows[0].result.max_tricks == 5000


def test_a_deadlock_is_known_not_to_end_before_its_loop_is_found(cli):
    rules = drunkard.rules("war", tie="return")
    deal = drunkard.play(rules, "A ... / A ...", seed=1, max_tricks=1).deal
    assert "never ends" in cli("play --rules war --tie return --max-tricks 100", deal).out
    [row] = drunkard.compare(rules, deal, vary={"tie": ["return"]}).rows
    assert (row.result.outcome, row.ends_this_deal) == ("endless", False)
    found = drunkard.fit(rules, [{"deal": deal, "winner": "endless"}], vary=["tie"])
    assert (rules in found.fits, found.undecided) == (True, ())


@pytest.mark.parametrize("switches", [{}, {"players": 3}, {"players": 3, "goal": "giveaway"}])
def test_a_sample_knows_that_a_deadlock_is_never_won(switches):
    rules = MIXED.replace(deck="2x3", wrap=False, tie="return", **switches)
    exact = drunkard.ask(rules, reach="wins(1)").chance
    sample = drunkard.ask(rules, reach="wins(1)", games=500, max_tricks=300, engine="python")
    assert sample.undecided == 0
    assert sample.chance.low <= exact <= sample.chance.high


def test_a_varied_tie_is_named_even_at_its_default(cli):
    rows = cli("compare --json --deck 3x2 --vary tie=dispute,return").json["rows"]
    assert [row["changes"] for row in rows] == [{"tie": "dispute"}, {"tie": "return"}]
    found = drunkard.fit(Rules(), [{"deal": "6 / 7", "winner": 2}], vary=["tie"])
    assert [row["tie"] for row in found.records()] == ["dispute", "discard", "return"]


@pytest.mark.parametrize("topic", ["gamblers-ruin", "side-pile"])
def test_a_lesson_that_needs_an_order_says_so(topic):
    lesson = build_lesson(topic, MIXED.replace(deck="5x1", tie="coin", pickup="free"))
    assert "the piles are mixed, and have no order" in lesson.unmet
    assert lesson.rules.winnings != "mixed"


def test_a_lesson_under_mixed_piles_does_not_lay_top_cards(cli):
    said = " ".join(cli("explain random-pickup --winnings mixed").out.split())
    assert "every player lays a card that is drawn at random" in said


@pytest.mark.parametrize("switches", [{"tie": "return"}, {"tie": "coin"}, {"winnings": "mixed"}])
def test_a_subclass_plays_by_the_same_switches(switches):
    class Same(Rules):
        def best_card(self, cards):
            return super().best_card(cards)

    own, ours = (kind(deck="3x2", **switches) for kind in (Same, Rules))
    assert ("tie" in machine(own).to_json()) == ("tie" in switches)
    assert drunkard.odds(own).wins == drunkard.odds(ours).wins
    asked = (drunkard.ask(rules, reach="cards(1) == 1").chance for rules in (own, ours))
    assert len(set(asked)) == 1

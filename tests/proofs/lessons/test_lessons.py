import re

import pytest

import drunkard
import drunkard_reports
from drunkard_proofs.lessons import TOPICS, build_lesson
from drunkard_proofs.lessons.always_ends import is_ranking
from drunkard_proofs.lessons.lesson import Checks


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize(
    "flags",
    [
        "--deck 2x1 --no-wrap --bias 1",
        "--deck 1x2 --no-wrap",
        "--deck 54 --players 5 --pickup free --winnings side-shuffled",
    ],
)
def test_every_lesson_builds_and_checks_itself(cli, topic, flags):
    answer = cli(f"explain {topic} --json {flags}").json
    assert answer["verified"]
    assert "\\" not in answer["text"]
    assert "Where the claim stops being true" in answer["text"]


@pytest.mark.parametrize(
    ("topic", "switches", "failure"),
    [
        ("closed-form", {"deck": 54}, "unequal"),
        ("closed-form", {"wrap": False}, "does not beat the highest"),
        ("random-pickup", {"pickup": "random", "short": "earlier"}, "earlier"),
        ("gamblers-ruin", {"deck": "6x1", "bias": "1/3"}, "not equally likely"),
        ("loop", {"pickup": "random"}, "chance"),
        ("always-ends", {"deck": "3x2", "pickup": "winner"}, "18 of the 90 deals"),
        ("always-ends", {"deck": 32}, "the claim is false"),
        ("side-pile", {"winnings": "side-shuffled"}, "shuffled"),
        ("tactical", {"players": 3}, "not two"),
    ],
)
def test_a_failed_hypothesis_is_named(topic, switches, failure):
    [unmet] = build_lesson(topic, drunkard.rules(**switches)).unmet
    assert failure in unmet


def test_the_loop_lesson_takes_the_users_deal(cli):
    assert "This is your deal" in cli("explain loop", "6 A / 7 K").out
    assert "is not endless" in cli("explain loop", "A / K").out


def test_a_worksheet_has_its_answers_on_a_page_of_their_own(cli):
    questions, answers = cli("explain closed-form --worksheet").out.split("\f")
    assert "8/5" in answers
    assert "8/5" not in questions


def test_a_false_step_stops_a_lesson():
    with pytest.raises(RuntimeError, match="false"):
        Checks().that(1 > 2, "one exceeds two")


@pytest.mark.parametrize("topic", TOPICS)
def test_with_no_options_no_hypothesis_fails(cli, topic):
    answer = cli(f"explain {topic} --json").json
    assert not answer["unmet_hypotheses"]
    assert "does not cover" not in answer["text"]


@pytest.mark.parametrize(
    ("words", "deck", "told"),
    [
        (
            "loop --deck 3x2 --pickup winner",
            "3x2",
            "This is a deal of the deck of 6 cards in 3 ranks",
        ),
        ("loop", "36", "This is a deal of the 36-card deck"),
        ("loop --pickup loser", "36", "This is a deal of the 36-card deck"),
        ("always-ends --deck 6x1", "6x1", "every game of the deck of 6 different cards ends"),
        ("tactical --deck 4x2", "4x2", "Take the hands 1 2 3 / 1 2 3"),
        ("six-beats-ace --deck 52", "52", "the Two would beat the Ace"),
    ],
)
def test_a_lesson_uses_the_readers_deck(cli, words, deck, told):
    answer = cli(f"explain {words} --json").json
    assert answer["rules"]["deck"] == deck
    assert told in answer["text"]


def test_a_lesson_shows_only_the_rules_of_its_own_game(cli):
    for topic in ("tactical", "limit"):
        assert not re.search("pickup|face_down|last player", cli(f"explain {topic}").out)
    assert "The deck has 4 cards" in cli("explain limit --worksheet").out


def test_a_wrong_numbering_is_no_ranking():
    rules = drunkard.rules(deck="3x1")
    numbers = {name: node["distance"] for name, node in drunkard.graph(rules).nodes.items()}
    assert is_ranking(rules, numbers)
    for name in filter(numbers.get, numbers):
        assert not is_ranking(rules, numbers | {name: 0})
        assert not is_ranking(rules, {other: n for other, n in numbers.items() if other != name})


def test_the_tactical_lesson_agrees_with_the_solvers(cli):
    hands = "6 9 J K / 7 9 Q A"
    reply = drunkard.tactical_reply(drunkard.Rules(), hands)
    assert (
        f"here {reply.lead} cards against {reply.shuffled_lead}"
        in cli("explain tactical", hands).out
    )


@pytest.mark.parametrize("topic", TOPICS)
def test_a_worksheet_leaves_room_and_keeps_its_answers_apart(tmp_path, topic):
    sheet, answers = tmp_path / "sheet.html", tmp_path / "answers.txt"
    text = str(drunkard_reports.explain(drunkard.Rules(), topic, output=sheet, answers=answers))
    exercises = build_lesson(topic, drunkard.Rules()).exercises
    heights = re.findall(r"height:(\d+)mm", sheet.read_text(encoding="utf-8"))
    assert sum(int(mm) >= 24 for mm in heights) == sum(not each.below for each in exercises)
    assert f"\nAnswer {len(exercises)}\n" in answers.read_text(encoding="utf-8")
    assert not re.search(r"Answers|[Ss]tep \d|lesson|(rules|table|case) below", text)
    assert TOPICS[topic] not in text


def test_the_answers_do_not_overwrite_the_sheet(cli, tmp_path):
    sheet = tmp_path / "sheet.md"
    assert cli("explain loop -o", sheet, "--answers", sheet).status == 2
    assert not sheet.exists()


@pytest.mark.parametrize("deck", ["3x1", "4x1", "5x1"])
def test_upsets_on_a_deck_that_the_gamblers_ruin_also_takes_as_its_example(cli, deck):
    lesson = cli(f"explain gamblers-ruin --deck {deck} --upsets 1:2 --pickup random --json").json
    assert lesson["unmet_hypotheses"] == []
    assert lesson["rules"]["upsets"] == [["1", "2"]]

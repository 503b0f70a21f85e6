"""What a document states holds under the rules that it shows, and its footer makes it again."""

import re
import shlex
from dataclasses import replace
from functools import cache

import networkx as nx
import pytest

import drunkard
from drunkard import Rules
from drunkard.games.dealing import all_deals
from drunkard.games.war.rules import PRESETS
from drunkard.games.war.switches import SWITCHES
from drunkard.questions import check, study as studies
from drunkard.questions.real_values import fitted_values
from drunkard_proofs import lessons
from drunkard_proofs.claim import Claim, rules_of
from drunkard_proofs.prose import Code, plain, spans
from drunkard_reports.cli.commands import explain, report
from drunkard_reports.formats import text as text_format
from drunkard_reports.views.page import Page
from drunkard_reports.views.rules import active_switches, meaning

SPREAD = [
    *(f"--rules {name}" for name, rules in PRESETS.items() if isinstance(rules, Rules)),
    "--deck 6x1 --bias 1/3",
    "--deck 3x2 --pickup winner --lead winner",
    "--deck 2x2 --no-wrap --short draw",
    "--deck 5x1 --players 3 --after-out redeal --no-wrap --extra aside",
    "--deck 3x3 --players 4 --pickup free --three-way next --dispute all",
    "--deck 4x2 --winnings side-shuffled --goal giveaway --short last-card",
    "--deck 5x1 --no-wrap --upsets 1:5,2:5,2:4 --pickup sorted-up+layers-back:reverse",
    "--deck 3x2 --players 3 --pickup sorted+random+free --short shorten --lead rotate",
    "--deck 54-high",
    "--deck 3x2 --count-after 4 --players 3 --after-out redeal",
    "--deck 4x1 --count-after 3 --winnings mixed --goal giveaway",
    """--deck '"Дама, пик":1,-x:2,<b>:1,Туз:2' --winnings side --pickup sorted""",
]


@pytest.fixture(scope="module", autouse=True)
def less_work():
    """Small samples, and no second computation for the footer's command."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(studies, "_MOST_GAMES", 300)
        patch.setattr(studies, "quick_check", lambda rules, rounds: quick_check(rules))
        cached = cache(studies.study)
        patch.setattr(studies, "study", lambda rules, stage, **_: cached(rules))
        patch.setattr(explain, "build_lesson", cache(lessons.build_lesson))
        yield


@cache
def quick_check(rules):
    """Without the long searches, which have tests of their own."""
    if studies._sample(rules, 200).endless or rules.has_chance or rules.deck.size < 12:
        return check.quick_check(rules)
    return drunkard.Verdict(rules=rules, verdict="unknown", method="none", reason="no search")


@pytest.fixture
def told(monkeypatch):
    """Each claim that a page words, with that page and the words."""
    record, text = [], Page.text

    def recording(page, said):
        words = text(page, said)
        if isinstance(said, Claim):
            record.append((page, said, words))
        return words

    monkeypatch.setattr(Page, "text", recording)
    return record


def shown_rules(page, claim, words, ground):
    """The rules that a reader arrives at: the page's, and then those in the note."""
    own, note = rules_of(ground), tuple(s for s in spans(words) if s not in spans(claim.text))
    beside_the_point = [key for key in SWITCHES if key not in page.switches]
    switches = {key: getattr(own, key) for key in [*claim.varied, *beside_the_point]}
    switches |= {
        key: getattr(own, key) for key in active_switches(own) if meaning(own, key) in plain(note)
    }
    for phrase in (span.text for span in note if isinstance(span, Code)):
        parts = re.split(rf"(?:^|, )({'|'.join(SWITCHES)})=", phrase)[1:]
        for key, value in zip(parts[::2], parts[1::2], strict=True):
            number = int(value) if key in ("players", "face_down") else value
            switches[key] = {"true": True, "false": False, "none": None}.get(value, number)
    if "players" in switches and "pickup" not in active_switches(own):
        switches["pickup"] = own.pickup  # it has no effect, and the page's may be for more seats
    return page.rules.replace(**switches)


@cache
def asked_again(kind, rules, deal, number, rivals):
    match kind:
        case "Game":
            return drunkard.play(rules, deal, seed=number)
        case "Odds":
            return drunkard.odds(rules, deal)
        case "Census":
            return drunkard.census(rules)
        case "Values":
            return drunkard.values(rules, battles=number, rivals=rivals)
        case "Verdict":
            return quick_check(rules)
        case "RealValues":
            return fitted_values(rules, games=number)
        case "TacticalGame":
            return drunkard.tactical_play(rules, drunkard.Position(deal))
    raise AssertionError(f"no way to ask again for a {kind}")


@cache
def simulated_again(rules, games, max_tricks):
    return drunkard.simulate(rules, games=games, max_tricks=max_tricks)


def assert_holds_under(rules, ground):
    if isinstance(ground, Rules):
        keys = active_switches(ground)
        assert [getattr(rules, key) for key in keys] == [getattr(ground, key) for key in keys]
    elif isinstance(ground, nx.DiGraph):
        assert set(drunkard.graph(rules).edges) == set(ground.edges)
    else:
        deal = getattr(ground, "deal", None) or getattr(ground, "orders", None)
        kind = type(ground).__name__
        number = getattr(ground, {"Game": "seed", "Values": "battles"}.get(kind, "games"), None)
        if kind == "Simulation":  # a lesson and a report differ in how long they wait for an end
            again = simulated_again(rules, ground.games, ground.max_tricks)
            assert replace(again, rules=ground.rules) == ground
            return
        number = number or (0 if kind == "Game" else None)
        again = asked_again(kind, rules, deal, number, getattr(ground, "rivals", 1))
        assert replace(again, rules=ground.rules) == ground


def check_document(cli, told, command, text_of):
    text = text_of(cli(command))
    claims = list(told)
    flat = " ".join(text.split())
    for page, claim, words in claims:
        assert " ".join(plain(words).split()) in flat
        for ground in claim.grounds:
            assert_holds_under(shown_rules(page, claim, words, ground), ground)
    footer = re.search(r"Made by drunkard \S+ with\s+(drunkard .*)", text, re.DOTALL)[1]
    assert text_of(cli(shlex.join(shlex.split(footer)[1:]))) == text
    told.clear()
    return claims


@pytest.mark.parametrize("flags", SPREAD)
def test_a_report(cli, told, flags, tmp_path, monkeypatch):
    written = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(report, "write_document", lambda page, _: written.append(page) or [])

    def text_of(answer):
        assert answer.status == 0, answer.err
        return text_format.render(written.pop())

    assert len(check_document(cli, told, f"report {flags}", text_of)) >= 8


@pytest.mark.parametrize("flags", SPREAD)
def test_the_lessons_and_worksheets(cli, told, flags):
    def text_of(answer):
        assert answer.status == 0, answer.err
        return answer.out

    for topic in lessons.TOPICS:
        assert check_document(cli, told, f"explain {topic} {flags}", text_of)
        check_document(cli, told, f"explain {topic} --worksheet {flags}", text_of)


def test_a_claim_under_rules_that_are_not_shown_is_caught():
    loop = drunkard.play(Rules().replace(deck="3x1", wrap=False, pickup="loser"), "1 2 / 3")
    page, claim = Page(Rules()), Claim("It is endless.", [loop], varied=["deck", "wrap"])
    assert_holds_under(shown_rules(page, claim, page.text(claim), loop), loop)
    with pytest.raises(AssertionError):
        assert_holds_under(shown_rules(page, claim, claim.text, loop), loop)


def test_one_claim_cannot_rest_on_two_sets_of_rules():
    with pytest.raises(RuntimeError, match="different rules"):
        Page(Rules()).paragraph("So.", Rules(), Rules().replace(pickup="loser"))


@pytest.mark.parametrize("flags", ["--deck 5x1", "--deck 3x2", "--deck 3x2 --players 3 --no-wrap"])
def test_a_switch_said_to_have_no_effect_has_none(cli, flags):
    rules = drunkard.rules(**cli(f"values --json {flags}").json["rules"])
    others = {"extra": "aside", "three_way": "next", "face_down": 2, "dispute": "all"}
    others |= {"short": "draw", "after_out": "redeal"}
    idle = {key: value for key, value in others.items() if key not in active_switches(rules)}
    assert idle

    def games(rules):
        return [replace(drunkard.play(rules, start), rules=None) for start in all_deals(rules)]

    assert games(rules.replace(**idle)) == games(rules)

import csv
import io
from itertools import product

import pytest
from hypothesis import given, settings

import drunkard
from drunkard.backends.registry import CONSTRUCTION
from drunkard.backends.search import pattern_loops, stacked_loops
from drunkard.backends.search.job import LoopSearch
from drunkard.core.chain import explore
from drunkard.games.cards import Position
from drunkard.games.dealing import Dealing
from drunkard.jobs.running import Execution, run_job
from drunkard.questions.check import quick_check
from drunkard.questions.check.exhaustion import by_chain
from drunkard_proofs import verify
from drunkard_reports.views.verdict import rarity
from support import any_rules


def is_endless_deal(rules, piles):
    whole = sorted(sum(piles, ())) == list(rules.deck.cards) or rules.extra == "aside"
    dealt = tuple(map(len, piles)) == Dealing(rules).sizes
    return whole and dealt and drunkard.play(rules, Position(piles), seed=0).outcome == "endless"


def built(rules, turns):
    found = (pattern_loops.search(rules, turn, seed=turn).deal for turn in range(turns))
    return next(filter(None, found), None)


@pytest.mark.parametrize(
    ("preset", "switches", "method"),
    [
        ("drunkard", {}, "sampling"),
        ("drunkard", {"pickup": "loser"}, "construction"),
        ("drunkard-52", {"pickup": "winner", "players": 3}, "construction"),
        ("drunkard-54", {"pickup": "sorted"}, "construction"),
        ("war", {"deck": "52x1"}, "construction"),
        ("drunkard", {"pickup": "free"}, "sampling"),
        ("drunkard", {"players": 3, "after_out": "redeal"}, "sampling"),
    ],
)
def test_endless_deals_of_full_decks_are_found_and_certified(preset, switches, method):
    verdict = drunkard.check(drunkard.rules(preset, **switches), budget=600, fresh=True, threads=1)
    assert (verdict.verdict, verdict.method, verdict.stored) == ("endless", method, False)
    assert verify(verdict.certificate()).valid


@pytest.mark.parametrize(
    "switches",
    [
        {"deck": "10x4", "pickup": "loser", "players": 4},
        {"deck": "11x4", "pickup": "loser", "players": 3, "extra": "aside"},
        {"pickup": "sorted-up", "short": "shorten", "wrap": False},
        {"pickup": "loser", "upsets": "7:K", "wrap": False},
        {"pickup": "layers-back:reverse", "lead": "winner"},
        {"pickup": "sorted+loser", "wrap": False},
        {"pickup": "winner", "players": 3, "goal": "giveaway"},
        {"pickup": "winner", "players": 3, "after_out": "redeal"},
        {"deck": "54", "pickup": "winner", "players": 3, "dispute": "all"},
        {"deck": "52", "pickup": "sorted", "players": 4},
        {"deck": "54", "pickup": "loser", "wrap": False, "face_down": 0},
        {"deck": "52", "pickup": "sorted", "players": 4, "short": "last-up", "lead": "rotate"},
    ],
    ids=str,
)
def test_deals_are_built_under_the_wider_rules(switches):
    rules = drunkard.rules(**switches)
    assert CONSTRUCTION.refusal(rules) is None
    assert is_endless_deal(rules, built(rules, turns=20))


@pytest.mark.parametrize(
    ("deck", "face_down", "pickup"),
    [("5x4", 3, "loser"), ("12x2", 0, "winner"), ("12x4", 0, "winner")],
)
def test_loops_are_built_whose_ranks_go_round_in_a_circle(deck, face_down, pickup):
    rules = drunkard.rules(deck=deck, face_down=face_down, pickup=pickup)
    assert is_endless_deal(rules, built(rules, turns=30))


@pytest.mark.parametrize(
    ("deck", "face_down", "pickup"), [("10x4", 1, "last-pair"), ("10x4", 0, "winner")]
)
def test_loops_are_built_on_irregular_patterns(deck, face_down, pickup):
    rules = drunkard.rules(deck=deck, wrap=False, face_down=face_down, pickup=pickup)
    assert is_endless_deal(rules, built(rules, turns=20))


@pytest.mark.parametrize(
    ("deck", "face_down", "pickup"), [("5x4", 3, "loser"), ("12x2", 0, "winner")]
)
def test_stacking_leaves_the_search_time_to_build_a_circle(deck, face_down, pickup):
    """Circles are the last of five plans, and stacking takes every fifth turn."""
    rules = drunkard.rules(deck=deck, face_down=face_down, pickup=pickup)
    found = run_job(LoopSearch(rules, rounds=6), Execution(1), lambda so_far: bool(so_far.deal))
    assert found.method == "construction"
    assert is_endless_deal(rules, found.deal)


@pytest.mark.parametrize(
    ("switches", "can_loop"),
    [
        ({"deck": "7x1", "pickup": "loser", "players": 3}, True),
        ({"deck": "7x1", "pickup": "seat", "players": 3, "extra": "aside"}, True),
        ({"deck": "4x2", "pickup": "laid", "lead": "winner", "short": "last-up"}, True),
        ({"deck": "4x2", "pickup": "sorted", "players": 4}, False),
        ({"deck": "3x3", "pickup": "winner", "players": 3, "goal": "giveaway"}, False),
        ({"deck": "4x2", "pickup": "loser", "winnings": "side", "face_down": 0}, False),
    ],
    ids=str,
)
def test_small_games_get_an_endless_deal_only_if_they_have_one(switches, can_loop):
    rules = drunkard.rules(**switches)
    assert bool(drunkard.census(rules).endless) == can_loop
    deal = built(rules, turns=2)
    assert is_endless_deal(rules, deal) if can_loop else deal is None


@pytest.mark.parametrize(("deck", "pickup"), list(product(["6x1", "3x2"], ["winner", "loser"])))
def test_a_loop_is_built_exactly_where_a_census_has_one(deck, pickup):
    rules = drunkard.rules(deck=deck, pickup=pickup)
    assert bool(built(rules, turns=4)) == bool(drunkard.census(rules).endless)


def test_rules_that_construction_does_not_list_are_only_sampled(monkeypatch):
    rules = drunkard.rules(deck="9x4", pickup="loser", short="last-up")
    assert quick_check(rules).method == "construction"
    monkeypatch.delitem(CONSTRUCTION.switches, "short")
    assert [line.split(":")[0] for line in quick_check(rules).tried] == ["Exhaustion", "Sampling"]


def test_small_loops_stack():
    found = (stacked_loops.search(drunkard.Rules(), seed).deal for seed in range(9))
    assert is_endless_deal(drunkard.Rules(), next(filter(None, found)))


@settings(max_examples=250)
@given(any_rules(max_cards=5, max_players=3))
def test_the_independent_checker_passes_every_verdict(rules):
    verdict = drunkard.check(rules, budget=600)
    checked = verify(verdict.certificate())
    assert (checked.valid, checked.claim) == (True, verdict.verdict), checked


def test_running_out_of_budget_is_unknown(cli):
    answer = cli("check --rules war --budget 0")
    assert answer.status == 3
    assert "of 256 random games, none was proven endless, and all ended" in answer.out
    assert "Fewer than 1 game in 69 goes on for ever (sampled)" in answer.out


@pytest.mark.parametrize(("share", "games"), [(8.83e-05, "11,000"), (0.3, "3"), (0.6, None)])
def test_the_bound_on_endless_games_is_rounded_to_the_safe_side(share, games):
    unknown = {"rules": drunkard.Rules(), "verdict": "unknown", "method": "none", "reason": ""}
    told = rarity(drunkard.Verdict(**unknown, endless_share_below=share))
    assert told == (games and f"Fewer than 1 game in {games} goes on for ever")


@pytest.mark.parametrize(("wrap", "players"), list(product([True, False], [2, 3, 4])))
def test_the_theorem_agrees_with_exhaustion(wrap, players):
    rules = drunkard.rules(deck="5x1", pickup="random", wrap=wrap, players=players)
    assert by_chain(Dealing(rules), explore(Dealing(rules))).verdict.startswith("ends")
    assert drunkard.check(rules.replace(deck="1024x1")).method == "theorem"


def test_free_pickup_keeps_the_two_questions_apart():
    verdict = drunkard.check(drunkard.rules(deck="4x1", pickup="free"))
    assert (verdict.verdict, verdict.can_always_finish) == ("endless", True)


def test_an_unknown_says_how_a_free_pickup_was_sampled():
    verdict = drunkard.check(drunkard.rules(pickup="free+random"), budget=0)
    assert "random games with seat for every free pickup" in verdict.tried[1]


def test_each_row_of_a_table_is_the_answer_of_its_own_check(cli):
    rows = cli("check --deck 6x1 --vary wrap pickup=seat,loser --json").json["rows"]
    assert [row["verdict"] for row in rows] == ["ends", "endless", "endless", "endless"]
    for row in rows:
        wrap, pickup = row.pop("changes").values()
        alone = cli(f"check --deck 6x1 --{'' if wrap else 'no-'}wrap --pickup {pickup} --json").json
        assert alone == row | {"format": alone["format"]}


def test_a_table_of_verdicts_in_every_format(cli, tmp_path):
    command = "check --vary deck=4x1,6x1"
    rows = csv.DictReader(io.StringIO(cli(f"{command} --format csv").out))
    assert [(row["deck"], row["verdict"]) for row in rows] == [("4x1", "endless"), ("6x1", "ends")]
    for ending in ("md", "tex", "json", "svg"):
        assert cli(f"{command} -o", path := tmp_path / f"table.{ending}").status == 0
        assert "6x1" in path.read_text()


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        ("--deck 6x1 --vary wrap --expect ends", 1, "a verdict is endless"),
        ("--vary pickup=seat,winner --budget 0", 3, "1 unknown"),
        ("--vary wrap --certificate x.json", 2, "one variant"),
        ("--vary wrap --checkpoint x.json", 2, "--checkpoint"),
        ("--atlas --vary wrap", 2, "--atlas"),
        ("--atlas --rules beggar", 2, "only about Drunkard"),
        ("-o x.svg", 2, "--vary"),
    ],
)
def test_the_status_of_a_table(cli, tmp_path, monkeypatch, words, status, told):
    monkeypatch.chdir(tmp_path)
    answer = cli(f"check {words}")
    assert answer.status == status
    assert told in answer.out + answer.err

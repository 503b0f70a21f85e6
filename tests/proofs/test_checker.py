"""Every kind of certificate, forged in every part."""

import json
import subprocess
import sys

import pytest

import drunkard
from drunkard.core.chain import explore
from drunkard.core.solving.absorbing import chances_by_state
from drunkard.questions.fair_game import fair_certificate
from drunkard.questions.starting import starts_of
from drunkard_proofs import checker, verify
from support import SAMPLES

KINDS = sorted(
    path.stem.removeprefix("certificate-format-1-") for path in SAMPLES.glob("certificate-*.json")
)


def sample(kind):
    return json.loads((SAMPLES / f"certificate-format-1-{kind}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("kind", KINDS)
def test_format_1_passes_on_a_bare_python(kind):
    command = [
        sys.executable,
        "-I",
        "-S",
        checker.__file__,
        SAMPLES / f"certificate-format-1-{kind}.json",
    ]
    assert subprocess.run(command, capture_output=True).stdout.startswith(b"valid")


@pytest.mark.parametrize(
    ("kind", "part", "key", "value", "obligation"),
    [
        ("loop", None, "format", 2, "format"),
        ("loop", None, "claim", "ends", "claim-fits"),
        ("loop", "rules", "pickup", "seet", "rules"),
        ("loop", "rules", "pickup", "loser", "period"),
        ("loop", "rules", "pickup", "random", "possible-orders"),
        ("loop", "rules", "deck", "6x1", "legal-deal"),
        ("loop", "rules", "deck", "9999x9999", "rules"),
        ("loop", "evidence", "deal", "1 2 / 4 3 5", "legal-deal"),
        ("loop", "evidence", "deal", "1 2 4 / 3 3", "legal-deal"),
        ("loop", "evidence", "deal", "5 4 3 / 2 1", "no-end"),
        ("loop", "evidence", "period", 5, "period"),
        ("loop", "evidence", "period", 12, "period"),
        ("loop", "evidence", "period", 10**18, "period"),
        ("loop", "evidence", "period", 0, "well-formed"),
        ("loop", "evidence", "period", True, "well-formed"),
        ("loop", "evidence", "lead_in", 2, "period"),
        ("loop", "evidence", "lead_in", 4, "lead-in"),
        ("loop", "evidence", "lead_in", 10**18, "size"),
        ("choices", "rules", "pickup", "random", "closed"),
        ("choices", "evidence", "orders", ["3 3"], "possible-orders"),
        ("trap", "evidence", "lead_in", 0, "trap-reached"),
        ("ranking", "rules", "pickup", "winner", "closed"),
        ("ranking", "rules", "deck", "4x1", "start-covered"),
        ("ranking", "rules", "pickup", "random", "closed"),
        ("distance", None, "claim", "ends", "claim-fits"),
        ("distance", "rules", "pickup", "free", "claim-fits"),
        ("theorem", "rules", "deck", "52", "hypotheses"),
        ("theorem", "rules", "pickup", "winner", "hypotheses"),
        ("theorem", "rules", "bias", "1", "hypotheses"),
        ("theorem", "rules", "bias", "0", "hypotheses"),
        ("any-deck", "rules", "short", "last-card", "hypotheses"),
        ("any-deck", "rules", "short", "earlier", "hypotheses"),
        ("any-deck", "rules", "pickup", "winner", "hypotheses"),
        ("any-deck", "rules", "pickup", "free", "hypotheses"),
        ("any-deck", "rules", "pickup", "random+sorted", "hypotheses"),
        ("any-deck", "rules", "pickup", "random+free", "hypotheses"),
        ("any-deck", "rules", "bias", "1/2", "hypotheses"),
        ("any-deck", "evidence", "name", "distinct-cards-any-order", "hypotheses"),
        ("any-deck", None, "claim", "ends", "claim-fits"),
        ("any-deck", "rules", "tie", "return", "hypotheses"),
        ("any-deck", "rules", "tie", "toss", "rules"),
        ("any-deck", "evidence", "name", "mixed-last-card", "hypotheses"),
        ("any-deck", "evidence", "name", "mixed-two-players", "hypotheses"),
        ("choices", "rules", "tie", "coin", "rules"),
        ("coins", "evidence", "coins", [], "possible-orders"),
        ("coins", "evidence", "coins", [3], "possible-orders"),
        ("coins", "evidence", "coins", [0], "well-formed"),
        ("loop", "evidence", "coins", [1], "possible-orders"),
        ("loop", "evidence", "drawn", ["1"], "possible-orders"),
        ("drawn", "evidence", "drawn", [], "possible-orders"),
        ("deadlock", "rules", "tie", "coin", "hypotheses"),
        ("deadlock", "rules", "wrap", True, "unbeaten"),
        ("deadlock", "evidence", "rank", "2", "unbeaten"),
        ("deadlock", "rules", "goal", "giveaway", "held"),
        ("deadlock", "rules", "after_out", "redeal", "held"),
        ("deadlock", "evidence", "deal", "3 3 / 1 2 / 1 2", "held"),
        ("deadlock", "evidence", "deal", "3 / 3 / 1 1 2 2", "legal-deal"),
        ("hands", "rules", "winnings", "under", "start-covered"),
        ("hands", "rules", "tie", "return", "distance-falls"),
        ("mixed-last-card", "rules", "winnings", "side-shuffled", "hypotheses"),
        ("mixed-last-card", "rules", "dispute", "all", "hypotheses"),
        ("mixed-last-card", "rules", "short", "earlier", "hypotheses"),
        ("mixed-last-card", "rules", "tie", "return", "hypotheses"),
        ("mixed-two-players", "rules", "wrap", False, "hypotheses"),
        ("mixed-two-players", "rules", "players", 3, "hypotheses"),
        ("mixed-two-players", "rules", "tie", "dispute", "hypotheses"),
        ("fair-game", "rules", "winnings", "side-shuffled", "hypotheses"),
        ("fair-game", "rules", "tie", "dispute", "hypotheses"),
        ("fair-game", "rules", "tie", "return", "hypotheses"),
        ("fair-game", "rules", "goal", "giveaway", "hypotheses"),
        ("fair-game", "rules", "deck", "52", "hypotheses"),
        ("fair-game", "rules", "wrap", False, "fixed"),
        ("fair-game", "rules", "upsets", [["7", "K"]], "fixed"),
        ("fair-game", "evidence", "chance", "1/2", "share"),
        ("fair-game", "evidence", "values", dict.fromkeys([*"6789JQKA", "10"], "0"), "total"),
        ("fair-game", None, "claim", "values", "claim-fits"),
        ("theorem", "evidence", "name", "folklore", "known-theorem"),
        ("fixed-vector", "rules", "wrap", False, "fixed"),
        (
            "fixed-vector",
            "evidence",
            "values",
            dict.fromkeys(["6", "7", "8", "9", "10", *"JQKA"], "0"),
            "total",
        ),
    ],
)
def test_a_forged_part_fails_its_obligation(kind, part, key, value, obligation):
    forged = sample(kind)
    (forged[part] if part else forged)[key] = value
    assert (verify(forged).valid, verify(forged).obligation) == (False, obligation)


@pytest.mark.parametrize("kind", ["ranking", "distance", "trap"])
def test_no_position_may_be_missing(kind):
    for position in list(sample(kind)["evidence"]["positions"])[::5]:
        forged = sample(kind)
        positions = forged["evidence"]["positions"]
        positions.remove(position) if kind == "trap" else positions.pop(position)
        assert verify(forged).obligation in ("start-covered", "closed", "trap-reached")


@pytest.mark.parametrize(
    ("kind", "obligation"), [("ranking", "rank-falls"), ("distance", "distance-falls")]
)
def test_numbers_must_fall(kind, obligation):
    forged = sample(kind)
    forged["evidence"]["positions"] = dict.fromkeys(forged["evidence"]["positions"], 1)
    assert verify(forged).obligation == obligation


@pytest.mark.parametrize("wrong", ["2", "3 3"])
def test_a_card_that_is_drawn_must_be_one_of_the_hand(wrong):
    forged = sample("drawn")
    forged["evidence"]["drawn"][0] = wrong
    assert verify(forged).obligation == "possible-orders"


def test_two_seats_that_always_tie_keep_a_third_one_in():
    frozen = sample("deadlock")
    frozen["rules"] |= {"goal": "giveaway", "deck": "2x4", "players": 4}
    frozen["evidence"] |= {"deal": "2 2 / 2 2 / 1 1 / 1 1", "rank": "2"}
    assert verify(frozen).valid
    frozen["evidence"]["deal"] = "2 2 / 2 1 / 2 1 / 1 1"
    assert verify(frozen).obligation == "held"


def test_the_fair_game_is_for_two_players():
    forged = sample("fair-game")
    del forged["start"]
    forged["evidence"]["chance"] = "1/2"
    assert verify(forged).valid
    forged["rules"]["players"] = 3
    assert verify(forged).obligation == "hypotheses"


@pytest.mark.parametrize("deal", [None, "3 ... / ...", "1 ? / ...", "1 3 / 1 2 2 2 3"])
@pytest.mark.parametrize("upsets", [None, "1:2"])
def test_the_certified_chance_is_that_of_the_game_written_out(deal, upsets):
    rules = drunkard.rules(deck="1:2,2:3,3:2", winnings="mixed", tie="coin", upsets=upsets)
    starts = starts_of(rules, deal)
    chain = explore(starts)
    chances, whole = chances_by_state(chain, [0])
    wins = sum(share * chances[state][0] for state, share in chain.starts.items()) / whole
    assert (
        f"Seat 1 wins with a chance of exactly {wins},"
        in verify(fair_certificate(starts)).statement
    )


def test_the_anchor_must_be_in_reach():
    forged = sample("fixed-vector")
    forged["rules"]["wrap"] = False
    forged["evidence"]["values"] = dict.fromkeys(forged["evidence"]["values"], "0") | {"A": "9"}
    assert verify(forged).valid
    forged["evidence"]["anchor"] = "K"
    assert verify(forged).obligation == "converges"


@pytest.mark.parametrize("kind", KINDS)
def test_junk_in_any_place_is_rejected_without_a_crash(kind):
    for part in ("rules", "evidence"):
        for key in sample(kind)[part]:
            for junk in (None, -1, 1.5, "junk", [[]], {"": None}):
                forged = sample(kind)
                forged[part][key] = junk
                assert not verify(forged).valid, (key, junk)


@pytest.mark.parametrize(
    "content", [b"", b"[1]", b"[" * 100_000, b'{"a": 1, "a": 2}', b"\xff", None], ids=range(6)
)
def test_files_that_are_no_certificate(cli, tmp_path, content):
    with (tmp_path / "c.json").open("wb") as file:
        file.write(content) if content is not None else file.truncate(10**8)
    answer = cli("verify", tmp_path / "c.json")
    assert (answer.status, answer.err.count("\n")) == (2, 1)

import json
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

import drunkard
from drunkard import End, Model, Rules
from drunkard.core.chance import branches
from drunkard_proofs import verify
from drunkard_proofs.own_games import _every_outcome
from support import ENVIRONMENT, ROOT, SAMPLES

GAMES = SAMPLES / "own" / "games.py"
GAME_OF = {
    "loop": "Ring",
    "distance": "Lamps",
    "trap": "Pit",
    "choices": "Passing",
    "ranking": "HighCard",
}


def sample(name):
    return SAMPLES / "own" / f"certificate-format-1-{name}.json"


def loaded(name):
    deck = {"deck": "4x1"} if name == "ranking" else {}
    return json.loads(sample(name).read_text()), drunkard.rules(f"{GAMES}:{GAME_OF[name]}", **deck)


@pytest.mark.parametrize("name", GAME_OF)
def test_a_stored_certificate_passes_and_says_what_it_trusts(cli, name):
    rules = f"{GAMES}:{GAME_OF[name]}"
    answer = cli("verify --json", sample(name), "--rules", rules).json
    assert (answer["valid"], answer["trusts"]) == (True, rules)
    assert answer["rules"]["game"] == GAME_OF[name]
    assert "trusts" in cli("verify", sample(name), "--rules", rules).out


def test_without_the_game_it_is_refused(cli):
    answer = cli("verify", sample("loop"))
    assert (answer.status, "--rules" in answer.err) == (2, True)
    checker = ROOT / "proofs" / "drunkard_proofs" / "checker.py"
    assert subprocess.run([sys.executable, checker, sample("loop")], check=False).returncode == 2


def test_no_engine_is_loaded():
    code = (
        "import sys, drunkard, drunkard_proofs;"
        f"game = drunkard.rules({f'{GAMES}:HighCard'!r}, deck='4x1');"
        f"assert drunkard_proofs.verify({str(sample('ranking'))!r}, game).valid;"
        "print([name for name in sys.modules if 'backends' in name or 'questions' in name])"
    )
    done = subprocess.run([sys.executable, "-c", code], env=ENVIRONMENT, capture_output=True)
    assert done.stdout.strip() == b"[]", done.stderr


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [("1 / 3", "1 / 4", 0), ("[2, 3, 4]", "[2, 3]", 0), ("[2, 3, 4]", "[2, 3, 1]", 1)],
)
def test_a_changed_file_is_checked_as_it_now_is(cli, tmp_path, old, new, status):
    file = tmp_path / "games.py"
    file.write_text(GAMES.read_text().replace(old, new) + "# edited\n")
    assert cli("verify", sample("trap"), "--rules", f"{file}:Pit").status == status


def test_a_fault_in_the_game_is_told_with_its_line(cli, tmp_path):
    file = tmp_path / "games.py"
    file.write_text(GAMES.read_text().replace("if place >= 2", "if int('x') >= 2"))
    answer = cli("verify", sample("trap"), "--rules", f"{file}:Pit")
    assert (answer.status, "games.py, line" in answer.err) == (2, True)


def renumbered(evidence, number):
    return {"positions": dict.fromkeys(evidence["positions"], number)}


@pytest.mark.parametrize(
    ("name", "forge", "obligation"),
    [
        ("loop", lambda e: {"period": e["period"] + 1}, "period"),
        ("loop", lambda e: {"period": e["period"] * 2}, "period"),
        ("loop", lambda e: {"lead_in": e["lead_in"] + 1}, "lead-in"),
        ("loop", lambda e: {"deal": "(1, 2)"}, "legal-deal"),
        ("loop", lambda e: {"luck": [e["luck"][0], *e["luck"][:-1]]}, "possible-orders"),
        ("loop", lambda e: {"luck": [*e["luck"], "1"]}, "possible-orders"),
        ("loop", lambda e: {"luck": [1]}, "well-formed"),
        ("loop", lambda e: {"period": "1"}, "well-formed"),
        ("loop", lambda e: {"lead_in": 10**9}, "size"),
        ("trap", lambda e: {"luck": [e["luck"][0], "False"]}, "no-end"),
        ("trap", lambda e: {"positions": ["2", "3"]}, "closed"),
        ("trap", lambda e: {"positions": ["3", "4"]}, "trap-reached"),
        ("trap", lambda e: {"type": "theorem"}, "well-formed"),
        ("distance", lambda e: renumbered(e, 1), "distance-falls"),
        ("distance", lambda e: {"positions": {}}, "start-covered"),
        ("distance", lambda e: {"positions": {"{'blue', 'green', 'red'}": 3}}, "closed"),
        ("distance", lambda e: {"type": "ranking"}, "claim-fits"),
        ("ranking", lambda e: renumbered(e, 5), "rank-falls"),
        ("ranking", lambda e: renumbered(e, 0), "well-formed"),
    ],
)
def test_each_obligation_can_fail(name, forge, obligation):
    certificate, game = loaded(name)
    certificate["evidence"] |= forge(certificate["evidence"])
    assert verify(certificate, game).obligation == obligation


def test_a_start_confines_the_claim():
    certificate, game = loaded("ranking")
    assert verify(certificate | {"start": {"piles": 3}}, game).obligation == "start"
    del certificate["start"]
    assert verify(certificate, game).obligation == "start-covered"


def test_a_deal_must_be_one_of_the_deck():
    _, game = loaded("ranking")
    certificate = drunkard.check(game).certificate()
    assert verify(certificate, game.replace(deck="6x1")).obligation == "legal-deal"


def test_players_need_not_take_the_way_to_the_end():
    certificate, game = loaded("choices")
    numbers = {f"({left}, {seat})": left for left, seat in product((1, 2, 3), (0, 1))}
    evidence = {"type": "distance", "positions": numbers}
    forged = certificate | {"claim": "ends-almost-surely", "evidence": evidence}
    assert verify(forged, game).obligation == "distance-falls"


@dataclass(frozen=True)
class Graph(Model):
    """For each state, whether a player chooses, and what can follow. State 4 is the end."""

    moves: tuple
    has_chance = has_choices = True

    def start(self, chance):
        return 0

    def step(self, state, chance):
        chosen, following = self.moves[state]
        after = chance.choose(0, following) if chosen else chance.pick(following)
        return End(0) if after == 4 else after

    def show(self, state):
        return "somewhere"


moves = st.tuples(st.booleans(), st.lists(st.integers(0, 4), min_size=1, max_size=3).map(tuple))
graphs = st.tuples(moves, moves, moves, moves).map(Graph)


@settings(max_examples=150)
@given(graphs, st.integers(0, 3), moves)
def test_evidence_passes_and_proves_nothing_false_of_a_changed_game(game, state, other_moves):
    verdict = drunkard.check(game)
    assert verify(verdict.certificate(), game).valid
    changed = Graph((*game.moves[:state], other_moves, *game.moves[state + 1 :]))
    if verify(verdict.certificate(), changed).valid:
        truth = drunkard.check(changed).verdict
        assert truth == verdict.verdict or (truth, verdict.verdict) == (
            "ends",
            "ends-almost-surely",
        )


def test_it_lists_the_outcomes_that_the_model_does():
    def run(chance):
        drawn = chance.shuffle("aab"), chance.flip("1/2"), chance.flip(0), chance.flip(1.0)
        return drawn, chance.pick([1, 1, 2]) if drawn[1] else chance.arrange(0, {3, 4})

    assert Counter(result for result, _ in _every_outcome(run)) == Counter(
        result for _, result, _ in branches(run)
    )


class OddFirst(Rules):
    def gather(self, table, chance):
        return sorted(table.cards, key=lambda card: (card % 2, card))


class Stepping(Rules):
    def step(self, state, chance):
        return super().step(state, chance)


@pytest.mark.parametrize(
    ("game", "deal"),
    [
        (OddFirst(deck="5x1", wrap=False), None),
        (OddFirst(deck="5x1", players=3, extra="aside", lead="rotate"), None),
        (OddFirst(deck="10x1", wrap=False), None),
        (OddFirst(deck="5x1"), "5 ... / ..."),
        (OddFirst(deck="5x1", count_after=3), None),
        (Stepping(deck="2x2", wrap=False, winnings="side-shuffled"), None),
        (Stepping(deck="3x2", wrap=False, winnings="mixed", tie="return"), None),
        (Stepping(deck="4x1", pickup="free"), None),
    ],
)
def test_changed_rules_of_drunkard_are_certified(game, deal):
    verdict = drunkard.check(game, deal, budget=5)
    result = verify(json.loads(json.dumps(verdict.certificate())), game)
    assert (result.valid, result.claim) == (True, verdict.verdict)


@pytest.mark.parametrize("example", ["sum_war.py", "value_war.py", "leapfrog.py"])
def test_the_examples_are_certified(cli, tmp_path, example):
    rules, file = ROOT / "examples" / example, tmp_path / "c.json"
    deck = "--deck 3x2" if "war" in example else ""
    assert cli(f"check --json {deck} --rules", rules, "--certificate", file).json["certified"]
    assert cli("verify --json", file, "--rules", rules).json["valid"]

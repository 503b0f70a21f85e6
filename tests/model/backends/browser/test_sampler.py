"""The browser's sampler, run by Node.js: one seed is one game in it, in Python and in `general`."""

import shutil
import subprocess
import sys
import threading
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import pytest
from hypothesis import given, settings, strategies as st

import drunkard
from drunkard.backends import registry
from drunkard.backends.numbered_games import Games
from drunkard.backends.registry import PYTHON, SAMPLER_MODULE, choose
from drunkard.core.runs import ENDLESS, UNKNOWN, Run
from drunkard.games.dealing import Dealing
from drunkard.games.war import pickup
from drunkard.games.war.rules import PRESETS
from drunkard.games.war.switches import CHOICES
from drunkard_reports.explorer.runtime import SAMPLER
from support import any_rules

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="no node")

ANSWER_EACH_LINE = f"""
import * as sampler from "{SAMPLER.as_uri()}";
import {{ createInterface }} from "node:readline";
for await (const line of createInterface(process.stdin)) {{
  const [name, request] = line.split("\\t");
  console.log(sampler[name](request));
}}"""
TIES_GO_ROUND = {"wrap": False, "short": "earlier", "face_down": 9, "lead": "rotate"}


@pytest.fixture(scope="module", autouse=True)
def sampler():
    """Offers the script to Python, as the explorer's worker does."""
    command = ["node", "--input-type=module", "--eval", ANSWER_EACH_LINE]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    one_at_a_time = threading.Lock()  # here, unlike in a browser, a job has threads
    with subprocess.Popen(command, **pipes) as node, pytest.MonkeyPatch.context() as patch:

        def function(name):
            def call(request):
                with one_at_a_time:
                    print(name, request, sep="\t", file=node.stdin, flush=True)
                    return node.stdout.readline()

            return call

        module = SimpleNamespace(play=function("play"), tally=function("tally"))
        patch.setitem(sys.modules, SAMPLER_MODULE, module)
        patch.setattr(registry, "installed", registry.installed.__wrapped__)
        yield


@pytest.fixture
def in_a_browser(monkeypatch):
    """Makes numba look absent, once it is called."""
    return lambda: monkeypatch.setattr(registry, "installed", SAMPLER_MODULE.__eq__)


@st.composite
def all_switches(draw, **limits):
    """As `any_rules`, with upsets, a count, every order of picking up, and one for each seat."""
    rules = draw(any_rules(**limits))
    if rules.bias is None:
        orders = [*pickup.DISTINCT_PICKUPS, *["random"] * 8]
        order = st.sampled_from([name for name in orders if (name, rules.tie) != ("free", "coin")])
        count = draw(st.sampled_from([1, rules.players]))
        rules = rules.replace(pickup="+".join(draw(order) for _ in range(count)))
    if rules.players == 2 and (pairs := list(combinations(rules.deck.ranks, 2))):
        upsets = draw(st.lists(st.sampled_from(pairs), max_size=3, unique=True))
        rules = rules.replace(upsets=",".join(map(":".join, upsets)) or None)
    return rules.replace(count_after=draw(st.sampled_from([None, None, None, 1, 4, 30])))


def assert_plays_the_reference_game(rules, games, max_tricks, seed=1, first=0):
    def played_by(engine):
        _, runs = Games(Dealing(rules), engine, 0, max_tricks, seed, periods=True).games(
            first, games
        )
        return [run._replace(steps=0) if run.period else run for run in map(Run._make, runs)]

    slow = played_by(PYTHON)
    assert played_by(choose(rules, "sample", engine="browser")) == slow
    return Counter(run.outcome for run in slow)


@settings(max_examples=400)
@given(
    st.one_of(all_switches(max_cards=20), all_switches(max_cards=30, max_players=2)),
    st.sampled_from([3, 20, 400]),
    st.integers(0, 2**64 - 1),
    st.sampled_from([0, 1, 10**12]),
)
def test_it_plays_the_reference_game_under_every_switch(rules, max_tricks, seed, first):
    assert_plays_the_reference_game(rules, 3, max_tricks, seed, first)


@pytest.mark.parametrize(
    "switches",
    [
        {"deck": "300x2", "winnings": "mixed", "tie": "discard"},
        {"deck": "4x256", "face_down": 60, "pickup": "random"},
        {"deck": "2x512", "face_down": 5000, "short": "last-up", "wrap": False},
        {"deck": "256x4", "players": 3, "winnings": "side-shuffled"},
        {"deck": "128x8", "players": 8, "after_out": "redeal", "pickup": "layers-back:loser"},
    ],
)
def test_the_largest_decks(switches):
    assert_plays_the_reference_game(drunkard.rules(**switches), 1, 2000)


@pytest.mark.parametrize(
    "switches",
    [
        {"deck": "6x1", "wrap": False},
        {"deck": "7x1", "players": 3, "bias": 1, "after_out": "redeal"},
        {"deck": "a:5,b:1", "pickup": "random+seat", **TIES_GO_ROUND},
        {"deck": "1x6", "winnings": "side-shuffled", **TIES_GO_ROUND},
        {"deck": "1x6", "winnings": "mixed", **TIES_GO_ROUND},
        {"deck": "3x2", "tie": "return", "lead": "rotate"},
        {"deck": "4x2", "tie": "discard", "wrap": False},
    ],
)
def test_a_loop_is_found_exactly_when_it_closes_within_the_limit(switches):
    rules = drunkard.rules(**switches)
    outcomes = [assert_plays_the_reference_game(rules, 30, limit) for limit in range(1, 30)]
    assert outcomes[0][UNKNOWN]
    assert outcomes[0][ENDLESS] == 0 < outcomes[-1][ENDLESS]


def assert_samples_as_the_general_kernel(rules, deal=None, **options):
    ours, theirs = (
        drunkard.simulate(rules, deal, engine=engine, threads=1, **options)
        for engine in ("browser", "general")
    )
    assert (ours, ours.disputes) == (theirs, theirs.disputes)


@pytest.mark.parametrize("short", CHOICES["short"])
@pytest.mark.parametrize("more", [{}, {"players": 3, "dispute": "all"}, {"count_after": 5}])
def test_it_counts_the_disputes_as_python_does(short, more):
    rules = drunkard.rules(deck="4x4", short=short, **more)
    ours, theirs = (
        drunkard.simulate(rules, games=40, max_tricks=100, engine=engine).disputes
        for engine in ("browser", "python")
    )
    assert len(theirs) > 1
    assert ours == theirs


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("players", [2, 3, 8])
def test_a_sample_of_each_preset_is_that_of_the_command_line(preset, players):
    rules = drunkard.rules(preset, players=players)
    assert_samples_as_the_general_kernel(rules, games=200, max_tricks=5000, seed=7)


@pytest.mark.parametrize("tie", CHOICES["tie"])
@pytest.mark.parametrize("winnings", CHOICES["winnings"])
@pytest.mark.parametrize("players", [2, 3])
def test_a_sample_of_several_chunks_under_each_kind_of_tie_and_pile(players, winnings, tie):
    rules = drunkard.rules(deck="5x3", players=players, winnings=winnings, tie=tie)
    assert_samples_as_the_general_kernel(rules, games=2500, max_tricks=300)


@pytest.mark.parametrize(
    ("deal", "any_order"),
    [
        ("A A ? ? / 6 ? ?", False),
        ("A K ... / ...", False),
        ("A 6 ? 9 / K 7 8", True),
        ("6 A / 7 K", False),
    ],
)
def test_a_sample_from_a_typed_deal(deal, any_order):
    assert_samples_as_the_general_kernel(drunkard.rules(), deal, any_order=any_order, games=300)


def test_without_numba_it_is_chosen_by_itself_and_gives_the_same_answers(in_a_browser):
    rules = drunkard.rules(deck=32, wrap=False, players=3)

    def answers():
        sample, verdict = drunkard.simulate(rules, games=500), drunkard.check(rules, fresh=True)
        [row] = drunkard.compare(rules, vary={"face_down": [2]}).rows
        assert verdict.method == "sampling"
        engines = {sample.engine, verdict.engine, row.result.engine}
        return engines, (sample, verdict.reason, verdict.witness, row)

    engines, expected = answers()
    assert engines == {"general"}
    in_a_browser()
    assert answers() == ({"browser"}, expected)


def test_it_leaves_other_games_and_other_work_to_python(in_a_browser, monkeypatch):
    in_a_browser()
    order = pickup.Pickup(lambda table, _: table.cards[::-1], "The table is turned over.")
    monkeypatch.setitem(pickup.PICKUPS, "made-up", order)
    assert choose(drunkard.rules(pickup="made-up"), "sample") == PYTHON
    assert choose(drunkard.rules("beggar"), "sample") == PYTHON
    assert drunkard.census(drunkard.rules(deck="7x1")).engine == "python"


def test_outside_a_browser_it_says_where_it_runs(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, SAMPLER_MODULE)
    answer = cli("simulate --engine browser")
    assert (answer.status, "only in the explorer" in answer.err) == (2, True)

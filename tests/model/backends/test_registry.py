"""A rule that only the reference game knows goes to plain Python, and every command is right."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

import pytest

import drunkard
from drunkard.backends import playing
from drunkard.backends.registry import KERNELS, PYTHON, choose
from drunkard.backends.search.job import LoopSearch
from drunkard.core.machine import machine
from drunkard.core.runs import ENDLESS, run
from drunkard.games.war import pickup, theorems
from drunkard.questions.wrap_effect import cured_deal

CARDS = 6


def odd_cards_first(cards):
    return tuple(sorted(cards, key=lambda card: (card % 2 == 0, card)))


def by_hand(order):
    """The winner's seat and the tricks, or None for an endless game."""
    piles, seen = [order[: CARDS // 2], order[CARDS // 2 :]], set()
    while all(piles):
        if tuple(piles) in seen:
            return None, 0
        seen.add(tuple(piles))
        table, piles = [pile[0] for pile in piles], [pile[1:] for pile in piles]
        piles[table[0] < table[1]] += odd_cards_first(table)
    return 1 if piles[0] else 2, len(seen)


GAMES = {order: by_hand(order) for order in permutations(range(CARDS))}
WINNERS = Counter(winner for winner, _ in GAMES.values())


@pytest.fixture
def made_up(cli, monkeypatch):
    order = pickup.Pickup(lambda table, _: odd_cards_first(table.cards), "Odd cards go first.")
    monkeypatch.setitem(pickup.PICKUPS, "odd-first", order)
    flags = f"--json --deck {CARDS}x1 --no-wrap --pickup odd-first"
    return lambda command, *words: cli(command, *words, *flags.split()).json


def test_the_made_up_rule_is_like_no_other():
    assert WINNERS[None]
    for name in pickup.FIXED_PICKUPS:
        rules = drunkard.rules(deck=f"{CARDS}x1", wrap=False, pickup=name)
        assert drunkard.census(rules).endless != WINNERS[None]


def test_every_command_follows_a_made_up_pickup(made_up, tmp_path):
    counts = made_up("census")
    assert (counts["wins"], counts["endless"]) == ([WINNERS[1], WINNERS[2]], WINNERS[None])
    assert counts["longest"] == max(tricks for _, tricks in GAMES.values())
    assert made_up("odds")["endless"] == str(Fraction(WINNERS[None], len(GAMES)))
    assert sum(cycle["deals"] for cycle in made_up("graph")["cycles"]) == WINNERS[None]
    assert made_up("check")["verdict"] == "endless"
    low, high = made_up("simulate --games 5000")["intervals"]["endless"]
    assert low < WINNERS[None] / len(GAMES) < high
    assert made_up("compare --vary face_down=1")["rows"][0]["endless"] == WINNERS[None]
    assert made_up("check --certificate", tmp_path / "loop.json")["certified"] is False
    assert made_up("report -o", tmp_path / "report.txt")["findings"]
    for order in list(GAMES)[::97]:
        game = made_up("play", "{} {} {} / {} {} {}".format(*(card + 1 for card in order)))
        assert (game.get("winner"), game.get("tricks") or 0) == GAMES[order]


def test_a_made_up_pickup_goes_to_python_on_a_full_deck(made_up):
    rules = drunkard.rules(pickup="odd-first")
    assert choose(rules, "count", "rows", "replay", "bounds") == PYTHON
    with pytest.raises(drunkard.InputError, match="does not serve"):
        drunkard.simulate(rules, engine="compiled")


def test_no_kernel_serves_a_subclass_or_a_switch_that_it_does_not_list():
    @dataclass(frozen=True, kw_only=True)
    class Wider(drunkard.Rules):
        jokers_wild: bool = False

    for kernel in KERNELS:
        assert kernel.refusal(Wider())
        if kernel.game is drunkard.Rules:
            taught = type(kernel)(kernel.name, kernel.works, Wider, kernel.switches)
            assert "jokers_wild" in taught.refusal(Wider(jokers_wild=True))


def test_a_later_switch_is_stored_only_when_it_is_set(monkeypatch):
    monkeypatch.setattr("drunkard.games.war.rules._ALWAYS_STORED", ("deck",))
    assert machine(drunkard.rules(lead="winner")).to_json() == {"deck": "36", "lead": "winner"}


def test_no_theorem_covers_a_value_that_its_proof_has_not_considered(monkeypatch):
    rules = drunkard.rules(pickup="random", lead="winner")
    assert theorems.coverage(rules).applies
    monkeypatch.setitem(theorems._CONSIDERED, "lead", ("fixed", "rotate"))
    assert theorems.coverage(rules).nearest == {"lead": "fixed"}
    monkeypatch.delitem(theorems._CONSIDERED, "lead")
    assert not theorems.coverage(rules).applies


@pytest.mark.parametrize("command", ["census", "odds", "simulate --games 300", "play '1 4 / 2 3'"])
def test_the_engine_is_named_and_can_be_forced(cli, command):
    slow, fast = (
        cli(f"{command} --json --deck 5x1 --engine {engine}").json
        for engine in ("python", "compiled")
    )
    assert slow.pop("engine") == "python" != fast.pop("engine")
    same = ("wins", "endless", "outcome", "period", "longest")
    if not command.startswith("simulate"):
        assert [slow.get(key) for key in same] == [fast.get(key) for key in same]


def test_a_file_of_deals_is_played_by_the_engine_asked_for(cli, tmp_path):
    (path := tmp_path / "deals.txt").write_text("6 A / 7 K\n")
    assert cli("play --json --engine general --deals", path).json["engine"] == "general"
    assert cli("play --any-order --deals", path).status == 2


def test_the_effect_of_wrap_is_shown_without_a_switch_that_overrules_it():
    @dataclass(frozen=True, kw_only=True)
    class Wider(drunkard.Rules):
        low_wins: bool = True

        def best_card(self, cards):
            return min(cards) if self.low_wins else super().best_card(cards)

    cured = cured_deal(Wider())
    assert (cured.without.outcome, cured.with_wrap.outcome) == ("endless", "win")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("census --deck 3x2 --players 3 --engine backward", "players = 3"),
        ("census --rules beggar --engine backward", "does not know the game beggar"),
        ("play --pickup free --best '6 / 7' --engine general", "no --engine but python"),
        ("play --rules beggar J-/-Q --engine compiled", "does not answer this question"),
    ],
)
def test_an_engine_that_cannot_answer_says_why(cli, command, why):
    answer = cli(command)
    assert (answer.status, why in answer.err) == (2, True)


@pytest.mark.parametrize("tie", ["discard", "return"])
def test_an_endless_deal_is_built_where_ties_start_no_dispute(tie):
    rules = drunkard.rules(tie=tie, players=4)
    found = LoopSearch(rules).run(1)
    assert found.method == "construction"
    assert run(rules, machine(rules).opening(found.deal), 100_000).outcome == ENDLESS


def test_a_small_sample_leaves_its_long_games_to_a_kernel(monkeypatch):
    rules, limits = drunkard.rules("bataille", pickup="laid"), []
    whole = drunkard.simulate(rules, games=12, max_tricks=200_000, engine="compiled")
    monkeypatch.setattr(playing, "run", lambda *game: limits.append(game[2]) or run(*game))
    assert whole.undecided
    assert drunkard.simulate(rules, games=12, max_tricks=200_000) == whole
    assert 0 < len(limits) < 12
    assert max(limits) < 200_000

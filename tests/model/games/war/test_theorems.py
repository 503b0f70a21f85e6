"""The theorems against exhaustive search, and their hypotheses against the checker's."""

from itertools import product

import pytest
from hypothesis import assume, example, given, settings

import drunkard
from drunkard.core.chain import explore
from drunkard.games.dealing import Dealing
from drunkard.games.war.switches import CHOICES
from drunkard.games.war.theorems import coverage
from drunkard.questions.certificate_envelope import envelope
from drunkard_proofs import verify
from support import any_rules

ANY_ORDER = [{"pickup": "random"}, {"pickup": "free"}, {"winnings": "side-shuffled"}]
PROVED_SHORTS = [short for short in CHOICES["short"] if short not in ("last-card", "earlier")]


def an_end_is_always_in_reach(rules):
    chain = explore(Dealing(rules))
    return set(range(len(chain.positions))) <= set(chain.distances())


def checker_accepts(rules, theorem):
    evidence = {"type": "theorem", "name": theorem.name}
    return verify(envelope(rules, "ends-almost-surely") | {"evidence": evidence}).valid


@pytest.mark.parametrize("switches", ANY_ORDER, ids=str)
@settings(max_examples=60)
@given(any_rules(max_cards=5, max_players=4))
@example(drunkard.rules(deck="5x1", players=3, short="earlier"))
def test_where_a_theorem_applies_an_end_is_always_in_reach(switches, rules):
    rules = rules.replace(**switches)
    assume(coverage(rules).applies)
    assert an_end_is_always_in_reach(rules)


@pytest.mark.parametrize("short", PROVED_SHORTS)
@pytest.mark.parametrize(("deck", "face_down"), [("3x2", 0), ("3x2", 1), ("2x3", 2), ("2x4", 1)])
def test_decks_with_suits_can_always_end(deck, face_down, short):
    for players, dispute in [(2, "tied"), (3, "tied"), (3, "all")]:
        table = {"players": players, "dispute": dispute, "face_down": face_down, "short": short}
        rules = drunkard.rules(deck=deck, wrap=deck == "3x2", pickup="random", **table)
        assert coverage(rules).applies
        assert an_end_is_always_in_reach(rules)


@pytest.mark.parametrize("switches", ANY_ORDER, ids=str)
def test_short_earlier_has_a_counterexample(switches):
    rules = drunkard.rules(deck="1x4", wrap=False, lead="rotate", short="earlier", face_down=3)
    rules = rules.replace(**switches)
    assert not an_end_is_always_in_reach(rules)
    assert coverage(rules).nearest == {"short": "lose"}


@pytest.mark.parametrize("deck", ["36", "36x1"])
def test_the_checker_has_the_same_hypotheses(deck):
    pickups = [{"pickup": "seat"}, {"pickup": "random"}, *({"bias": p} for p in (0, "1/3", 1))]
    for pickup, short, winnings, players in product(
        pickups, CHOICES["short"], CHOICES["winnings"], (2, 3)
    ):
        rules = drunkard.rules(deck=deck, short=short, winnings=winnings, players=players, **pickup)
        covered = coverage(rules)
        assert checker_accepts(rules, covered.theorem) == covered.applies, rules


@pytest.mark.parametrize("switches", [ANY_ORDER[0], ANY_ORDER[2]], ids=str)
def test_full_decks_get_a_certified_verdict_with_no_search(switches):
    for deck, players, face_down in product((32, 36, 52, 54), (2, 3, 4), (0, 1, 3)):
        rules = drunkard.rules(deck=deck, players=players, face_down=face_down, **switches)
        verdict = drunkard.check(rules, budget=0)
        assert (verdict.verdict, verdict.method) == ("ends-almost-surely", "theorem")
        assert verify(verdict.certificate()).valid


def test_players_who_choose_can_always_finish_a_full_deck():
    assert drunkard.check(drunkard.rules(pickup="free"), budget=0).can_always_finish


def test_a_small_deck_gets_the_stronger_verdict_where_it_is_true():
    rules = drunkard.rules(deck="3x3", pickup="random", players=5, goal="giveaway")
    assert drunkard.check(rules).verdict == "ends"
    assert drunkard.check(rules.replace(players=2)).method == "theorem"


def test_an_unknown_names_the_nearest_rule_that_is_proved():
    verdict = drunkard.check(drunkard.rules(pickup="random", short="last-card"), budget=0)
    assert verdict.verdict == "unknown"
    assert 'short "last-up"' in verdict.tried[0]

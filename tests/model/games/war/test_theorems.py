"""The theorems against exhaustive search, and their hypotheses against the checker's."""

from collections import Counter
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import assume, example, given, settings

import drunkard
from drunkard.core.chain import explore
from drunkard.games.cards import Position
from drunkard.games.dealing import Dealing
from drunkard.games.war.switches import CHOICES
from drunkard.games.war.theorems import coverage
from drunkard.questions.certificate_envelope import envelope, start_of
from drunkard.questions.starting import starts_of
from drunkard_proofs import checker, verify
from support import any_rules

ANY_ORDER = [{"pickup": "random"}, {"pickup": "free"}, {"winnings": "side-shuffled"}]
MIXED = {"winnings": "mixed"}
PROVED_SHORTS = [short for short in CHOICES["short"] if short not in ("last-card", "earlier")]


def an_end_is_always_in_reach(rules):
    chain = explore(Dealing(rules))
    return set(range(len(chain.positions))) <= set(chain.distances())


def checker_accepts(starts, name):
    head = envelope(starts.model, "ends-almost-surely") | start_of(starts)
    return verify(head | {"evidence": {"type": "theorem", "name": name}}).valid


def every_position_can_end(rules):
    """By brute force, from all ways to share out all the cards, and not only from the deals."""
    seats, positions = range(rules.players), []
    for owners in product(*(combinations_with_replacement(seats, n) for n in rules.deck.copies)):
        hands = tuple(
            tuple(card for card, held in enumerate(owners) for owner in held if owner == seat)
            for seat in seats
        )
        if sum(map(bool, hands)) > 1:
            positions += (Position(hands, seat) for seat in seats if hands[seat])
    starts = Dealing(rules)
    starts.weights = Counter(positions)
    chain = explore(starts)
    return set(range(len(chain.positions))) <= set(chain.distances())


@pytest.mark.parametrize("switches", [*ANY_ORDER, MIXED, {"bias": "1/3"}], ids=str)
@settings(max_examples=60)
@given(any_rules(max_cards=5, max_players=4))
@example(drunkard.rules(deck="5x1", players=3, short="earlier"))
def test_where_a_theorem_applies_an_end_is_always_in_reach(switches, rules):
    assume((switches.get("pickup", rules.pickup), rules.tie) != ("free", "coin"))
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


@pytest.mark.parametrize("tie", ["coin", "discard"])
@pytest.mark.parametrize("deck", ["3x2", "2x3"])
def test_a_coin_or_a_discard_needs_no_rule_for_a_short_player(deck, tie):
    for table in ({"pickup": "random", "players": 3}, {"bias": "1/3"}, MIXED | {"players": 3}):
        rules = drunkard.rules(deck=deck, wrap=deck == "3x2", tie=tie, short="earlier", **table)
        assert coverage(rules).applies
        assert an_end_is_always_in_reach(rules)


@pytest.mark.parametrize("face_down", [0, 1, 3])
@pytest.mark.parametrize("deck", ["1x5", "2x3", "3x2", "a:3,b:1,c:2"])
def test_mixed_piles_can_always_end_with_a_last_card(deck, face_down):
    wraps = [{"wrap": False}]
    if deck not in ("1x5", "2x3"):
        wraps += [{"three_way": "lowest"}, {"three_way": "next"}]
    for wrap, players in product(wraps, (2, 3, 4)):
        table = {"deck": deck, "face_down": face_down, "players": players, "short": "last-card"}
        rules = drunkard.rules(**table, **wrap, **MIXED)
        assert (coverage(rules).theorem.name, coverage(rules).applies) == ("mixed-last-card", True)
        assert every_position_can_end(rules)


@pytest.mark.parametrize("ties", [{"tie": "return"}, {"short": "earlier", "lead": "rotate"}])
@pytest.mark.parametrize(
    "deck",
    [
        {"deck": "3x3"},
        {"deck": "4x2", "upsets": "2:4", "wrap": False},
        {"deck": "a:4,b:2,c:1", "wrap": False},
    ],
)
def test_two_mixed_piles_can_always_end_if_every_rank_that_ties_is_beaten(deck, ties):
    rules = drunkard.rules(**deck, **ties, **MIXED)
    assert (coverage(rules).theorem.name, coverage(rules).applies) == ("mixed-two-players", True)
    assert every_position_can_end(rules)


@pytest.mark.parametrize(
    "switches",
    [
        {"deck": "3x2", "pickup": "random"},
        {"deck": "3x2", "wrap": False} | MIXED,
        {"deck": "3x2", "upsets": "1:2"} | MIXED,
        {"deck": "a:2,b:2,c:1", "extra": "aside", "wrap": False} | MIXED,
        {"deck": "3x2", "players": 4} | MIXED,
    ],
    ids=str,
)
def test_tie_return_has_counterexamples(switches):
    rules = drunkard.rules(tie="return", **switches)
    assert not an_end_is_always_in_reach(rules)
    assert coverage(rules).nearest == {"tie": "discard"}


def test_a_deal_of_part_of_the_deck_may_have_a_rank_that_nothing_beats():
    rules = drunkard.rules(tie="return", **MIXED)
    assert drunkard.check(rules, "A K / A Q").verdict == "endless"
    assert not checker_accepts(starts_of(rules, "A K / A Q"), "mixed-two-players")
    assert verify(drunkard.check(rules, "A K ... / A Q ...").certificate()).valid


@pytest.mark.parametrize("switches", [*ANY_ORDER, MIXED], ids=str)
def test_short_earlier_has_a_counterexample(switches):
    rules = drunkard.rules(deck="1x4", wrap=False, lead="rotate", short="earlier", face_down=3)
    rules = rules.replace(**switches)
    assert not an_end_is_always_in_reach(rules)
    assert coverage(rules).nearest == {"short": "lose"}


@pytest.mark.parametrize("deck", ["36", "5x3", "36x1"])
def test_the_checker_has_the_same_hypotheses(deck):
    pickups = [{"pickup": "seat"}, {"pickup": "random"}, *({"bias": p} for p in (0, "1/3", 1))]
    ways = [*pickups, *({"winnings": winnings} for winnings in CHOICES["winnings"])]
    tables = [{}, {"wrap": False}, {"extra": "aside"}, {"players": 3}]
    tables += [{"dispute": "all"}, {"players": 3, "dispute": "all"}]
    for way, table, short, tie in product(ways, tables, CHOICES["short"], CHOICES["tie"]):
        rules = drunkard.rules(deck=deck, short=short, tie=tie, **way, **table)
        accepted = {name for name in checker._HYPOTHESES if checker_accepts(Dealing(rules), name)}
        covered = coverage(rules)
        assert covered.theorem.name in accepted if covered.applies else not accepted, rules


@pytest.mark.parametrize(
    "switches",
    [
        *(ANY_ORDER[0], ANY_ORDER[2], MIXED, MIXED | {"short": "last-card"}),
        *(MIXED | {"tie": "coin"}, ANY_ORDER[0] | {"tie": "discard"}),
    ],
    ids=str,
)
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

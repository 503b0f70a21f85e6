"""The checker's game against the reference game, over all switches."""

from itertools import combinations, pairwise

import pytest
from hypothesis import assume, given, settings, strategies as st

import drunkard
from drunkard.core.machine import machine
from drunkard.core.steps import End
from drunkard.games.cards import Position
from drunkard.games.war.switches import CHOICES
from drunkard.questions.certificate_envelope import start_of
from drunkard.questions.check.certificate import written_luck
from drunkard.questions.check.witness import Witness, _luck
from drunkard.questions.starting import starts_of
from drunkard_proofs import checker, verify
from support import any_rules


def as_checked(position):
    if isinstance(position, End):
        return None
    return position.piles, position.sides or ((),) * len(position.piles), position.leader


@st.composite
def any_position(draw, winnings, tie, max_cards):
    rules = draw(any_rules(max_cards=max_cards, max_players=4))
    assume((rules.pickup, tie) != ("free", "coin"))
    rules = rules.replace(winnings=winnings, tie=tie)
    if rules.players == 2 and len(rules.deck.ranks) > 1:
        upsets = map(":".join, combinations(rules.deck.ranks, 2))
        rules = rules.replace(upsets=draw(st.sampled_from([None, *upsets])))
    cards = tuple(draw(st.permutations(rules.deck.cards)))
    cuts = sorted(draw(st.integers(0, len(cards))) for _ in range(rules.players - 1))
    piles = tuple(cards[start:stop] for start, stop in pairwise([0, *cuts, len(cards)]))
    holders = [seat for seat, pile in enumerate(piles) if pile]
    assume(len(holders) > 1)
    position = machine(rules).opening(piles)._replace(leader=draw(st.sampled_from(holders)))
    if position.sides:
        kept = [draw(st.integers(0, len(pile))) for pile in piles]
        tops = tuple(pile[:size] for pile, size in zip(piles, kept, strict=True))
        sides = tuple(tuple(sorted(pile[size:])) for pile, size in zip(piles, kept, strict=True))
        position = Position(tops, position.leader, sides)
    return rules, position


@pytest.mark.parametrize("tie", CHOICES["tie"])
@pytest.mark.parametrize("winnings", CHOICES["winnings"])
@settings(max_examples=60)
@given(st.data())
def test_a_trick_can_lead_to_the_same_positions(winnings, tie, data):
    rules, position = data.draw(any_position(winnings, tie, 10 if winnings == "mixed" else 6))
    expected = {as_checked(after) for _, after, _ in machine(rules).moves(position)}
    assert set(checker._Drunkard(machine(rules).to_json()).moves(as_checked(position))) == expected


@pytest.mark.parametrize("tie", CHOICES["tie"])
@pytest.mark.parametrize("winnings", ["under", "side-shuffled", "mixed"])
@settings(max_examples=60)
@given(any_rules(max_cards=16, max_players=4), st.integers(0, 1000))
def test_the_luck_of_a_witness_leads_the_checker_along_the_same_game(winnings, tie, rules, seed):
    assume((rules.pickup, tie) != ("free", "coin"))
    rules = rules.replace(winnings=winnings, tie=tie)
    game = drunkard.play(rules, seed=seed, max_tricks=12)
    steps = [played for played in game.trace() if not played.end]
    witness = Witness(deal=game.deal, lead_in=len(steps), period=None, **_luck(rules, steps))
    evidence = {"type": "trap", "deal": game.deal, "lead_in": len(steps), "positions": []}
    head = {"kind": "drunkard certificate", "format": 1, "claim": "endless"}
    parts = {"rules": machine(rules).to_json(), "evidence": evidence | written_luck(rules, witness)}
    reached = as_checked(steps[-1].after if steps else game.start)
    shown = checker._Drunkard(parts["rules"]).show(reached)
    assert verify(head | parts).statement == f"{shown} is not in the trap"


@pytest.mark.parametrize("deal", [None, "3 ... / ...", "? 1 / ? ?", "2 1 / 3", "? / 2 ... / ..."])
@pytest.mark.parametrize("extra", ["deal", "aside"])
def test_with_mixed_piles_each_deal_is_listed_once_as_hands(deal, extra):
    starts = starts_of(drunkard.rules(deck="1:2,2:3,3:2", winnings="mixed", extra=extra), deal)
    deals = checker._Deals(checker._Drunkard(machine(starts.model).to_json()), start_of(starts))
    assert sorted(deals) == sorted(map(as_checked, starts.weights))
    assert all(position in deals for position in deals)

"""Partly known deals, against a dealer who goes through every order of the other cards."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import assume, given, settings, strategies as st

import drunkard
from drunkard import InputError
from drunkard.core.chance import branches
from drunkard.core.machine import machine
from drunkard.questions.starting import starts_of
from drunkard_proofs import verify
from support import any_rules


def by_hand(rules, piles, any_order):
    """The chance of each deal. A pile is a list of words."""
    left = Counter(rules.deck.ranks[card] for card in rules.deck.cards)
    left.subtract(word for pile in piles for word in pile if word not in ("?", "..."))
    slots = [[word for word in pile if word != "..."] for pile in piles]
    open_piles = [slot for slot, pile in zip(slots, piles, strict=True) if "..." in pile]
    spare = rules.deck.size - sum(map(len, slots))
    while spare and open_piles:
        shortest = [slot for slot in open_piles if len(slot) == min(map(len, open_piles))]
        if spare < len(shortest) and rules.extra == "aside":
            break
        for slot in shortest[:spare]:
            slot.append("?")
            spare -= 1
    deals = Counter()
    for order in permutations(left.elements()):
        cards = iter(order)
        dealt = [[next(cards) if word == "?" else word for word in slot] for slot in slots]
        deals.update(product(*(permutations(p) if any_order else [tuple(p)] for p in dealt)))
    return {
        " / ".join(map(" ".join, deal)): Fraction(times, deals.total())
        for deal, times in deals.items()
    }


@st.composite
def partial_deals(draw):
    rules = draw(any_rules(max_cards=6, max_players=3, deterministic=True))
    cards = [rules.deck.ranks[card] for card in draw(st.permutations(rules.deck.cards))]
    piles = [[cards.pop()] for _ in range(rules.players)]
    for card in cards[: draw(st.integers(0, len(cards)))]:
        draw(st.sampled_from(piles)).append(card)
    for pile in piles:
        pile[:] = [draw(st.sampled_from([card, "?"])) for card in pile]
        if draw(st.booleans()):
            pile[draw(st.integers(0, len(pile))) :] = ["..."]
    any_order = draw(st.booleans())
    text = " / ".join(map(" ".join, piles))
    chances = by_hand(rules, piles, any_order)
    assume(all(pile.strip() for pile in next(iter(chances)).split("/")))
    return rules, text, any_order, chances


def shares(weighted):
    total = Counter()
    for deal, weight in weighted:
        total[deal] += weight
    return {deal: Fraction(weight) / total.total() for deal, weight in total.items()}


@settings(max_examples=200)
@given(partial_deals())
def test_listing_drawing_and_weighing_agree_with_the_dealer(case):
    rules, text, any_order, chances = case
    starts = starts_of(rules, text, any_order)
    rows = list(starts.rows(0, starts.count))
    assert shares((starts.show(row), starts.weight(row)) for row in rows) == chances
    assert shares((machine(rules).show_start(s), w) for s, w in starts.weights.items()) == chances
    assert shares((starts.show(row), share) for share, row, _ in branches(starts.draw)) == chances
    assert len(set(rows)) == starts.count
    assert [row for n in range(0, len(rows), 5) for row in starts.rows(n, 5)] == rows
    assert starts.single == (len(rows) == 1)
    assert not starts.even or len(set(chances.values())) == 1


@settings(max_examples=80)
@given(partial_deals())
def test_every_question_follows_the_dealer(case):
    rules, text, any_order, chances = case
    games = {deal: drunkard.play(rules, deal) for deal in chances}
    won = sum(chances[deal] for deal, game in games.items() if game.winner == 1)
    endless = any(game.outcome == "endless" for game in games.values())
    how = {"any_order": any_order}
    assert drunkard.odds(rules, text, **how).wins[0] == won
    assert drunkard.ask(rules, text, reach="wins(1)", **how).chance == won
    assert drunkard.play(rules, text, seed=7, **how).deal in chances
    verdict = drunkard.check(rules, text, **how)
    assert verdict.verdict == ("endless" if endless else "ends")
    assert not endless or games[verdict.witness.deal].outcome == "endless"
    assert verify(verdict.certificate()).valid
    slow, fast = (
        drunkard.simulate(rules, text, games=30, engine=engine, **how)
        for engine in ("python", "compiled")
    )
    assert slow == fast
    if len(set(chances.values())) > 1:
        with pytest.raises(InputError, match="not equally likely"):
            drunkard.census(rules, text, **how)
        return
    for engine in ("python", "compiled"):
        counts = drunkard.census(rules, text, engine=engine, **how)
        assert Fraction(counts.wins[0], counts.deals) == won


@pytest.mark.parametrize(
    ("words", "deal", "status", "told"),
    [
        ("census --any-order", "A ... / ...", 2, "use `drunkard odds`"),
        ("census --any-order", "A K / ...", 3, "about 3.6e27 deals"),
        ("odds", "A A A A A / ...", 2, "5 aces"),
        ("odds", "A A A A / ...", 3, "100,000,000,000. `drunkard simulate`"),
        ("play", "... / ...", 2, "--seed"),
        ("odds --deck 4x1 --extra aside", "1 2 ... / 3 ... / ... / ...", 2, "needs 5 cards"),
    ],
)
def test_refusals(cli, words, deal, status, told):
    answer = cli(words, deal)
    assert answer.status == status
    assert told in answer.err


@pytest.mark.parametrize("command", ["odds", "census", "check", "simulate", "ask --within 9"])
def test_a_deal_is_shown_as_it_can_be_typed(cli, command):
    out = cli(f"{command} --deck 4x1", "4 ... / ...").out
    assert "4 ... / ..." in out
    assert "...." not in out

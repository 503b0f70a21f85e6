"""The chances of shuffled hands, by counting orders and never listing them."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from math import comb, factorial, perm, prod
from typing import TypeAlias

from drunkard.base import limits
from drunkard.base.errors import LimitError
from drunkard.core.solving.polynomials import Polynomial, coefficients, polynomial
from drunkard.core.steps import Seat
from drunkard.games.deck import Pile
from drunkard.games.tactical.game import taker_of
from drunkard.games.war.rules import Rules
from drunkard.games.war.trick import beats

_TIE, _WIN = polynomial(-1, 1), polynomial(-1, 0, 1)  # what each adds to the weight 1 of a loss

_Hands: TypeAlias = tuple[Pile, ...]


def lead_chances(rules: Rules, first: Pile, second: Pile) -> dict[int, Fraction]:
    """For two players: the chance of each lead of the first, in tricks.

    Weigh a pair of cards z^2 for a win, z for a tie and 1 for a loss. The sum over all pairings is
    the permanent of a staircase matrix, which rook numbers give in one pass over the ranks. The
    pairs in which the lower rank wins break the staircase, and those are expanded first.
    """
    ranks, size = range(len(rules.deck.ranks)), len(first)
    ours, theirs = ([hand.count(rank) for rank in ranks] for hand in (first, second))
    odd = [(a, b) for a, b in product(set(first), set(second)) if beats(rules, a, b) != (a > b)]
    meetings = [range(min(ours[a], theirs[b]) + 1) for a, b in odd]
    steps = sum((a + 1) * (min(a, b) + 1) for a, b in zip(ours, theirs, strict=True))
    if prod(map(len, meetings)) * steps * size > limits.TACTICAL_PAIR_WORK / max(size, 30) ** 1.5:
        raise LimitError(f"hands of {size} such cards are too large to count exactly")
    total = polynomial()
    for counts in product(*meetings):
        rest_ours, rest_theirs, ways = list(ours), list(theirs), 1
        for (a, b), count in zip(odd, counts, strict=True):
            sign = -1 if a > b else 1  # a win on the staircase is taken back, or a loss made a win
            ways *= sign**count * _rooks(rest_ours[a], rest_theirs[b], count)
            if not ways:
                break
            rest_ours[a] -= count
            rest_theirs[b] -= count
        if ways:
            total += ways * _WIN ** sum(counts) * _pairings(rest_ours, rest_theirs)
    leads = enumerate(map(int, reversed(coefficients(total))), -size)
    return {lead: Fraction(count, factorial(size)) for lead, count in leads if count}


def _rooks(rows: int, columns: int, rooks: int) -> int:
    return comb(rows, rooks) * perm(columns, rooks)


def _pairings(ours: list[int], theirs: list[int]) -> Polynomial:
    """The weight of all pairings where the higher rank always wins."""
    by_rooks, lower = {0: polynomial(1)}, 0
    for own, other in zip(ours, theirs, strict=True):
        onward: dict[int, Polynomial] = defaultdict(polynomial)
        for ties in range(min(own, other) + 1):
            for wins in range(own - ties + 1):
                weight = _rooks(own, other, ties) * _TIE**ties * _WIN**wins
                for placed, ways in by_rooks.items():
                    if free := _rooks(own - ties, lower - placed, wins):
                        onward[placed + ties + wins] += ways * weight * free
        by_rooks, lower = onward, lower + other
    return sum((ways * factorial(lower - placed) for placed, ways in by_rooks.items()))


def bank_chances(rules: Rules, hands: _Hands) -> dict[tuple[int, ...], Fraction]:
    """For any number of players: the chance of each way to share the tricks.

    Shuffling all hands alike changes nothing, so the first hand may keep one order.
    """
    players, size = len(hands), len(hands[0])
    states = Counter({(tuple(tuple(sorted(hand)) for hand in hands[1:]), (0,) * players): 1})
    takers: dict[Pile, Seat | None] = {}
    steps = 0
    for led in hands[0]:
        steps += sum(prod(len(set(hand)) for hand in left) for left, _ in states)
        if steps > limits.TACTICAL_TABLE_STEPS:
            raise LimitError(f"{players} hands of {size} cards are too large to count exactly")
        onward: Counter[tuple[_Hands, tuple[int, ...]]] = Counter()
        for (left, taken), ways in states.items():
            for draws in product(*map(_draws, left)):
                cards, copies, rest = zip(*draws, strict=True)
                if (trick := (led, *cards)) not in takers:
                    takers[trick] = taker_of(rules, trick)
                after = tuple(count + (seat == takers[trick]) for seat, count in enumerate(taken))
                onward[rest, after] += ways * prod(copies)
        states = onward
    return {taken: Fraction(ways, states.total()) for (_, taken), ways in states.items()}


def _draws(hand: Pile) -> list[tuple[int, int, Pile]]:
    return [
        (card, hand.count(card), hand[:place] + hand[place + 1 :])
        for place, card in enumerate(hand)
        if hand.index(card) == place
    ]

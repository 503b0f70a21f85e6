"""Lays the deck's cards into places that must stand in given relations to one another.

`needs` and `standings` hold a bit for each relation: of two places, and of two ranks.
"""

from typing import NamedTuple

import numpy as np

from drunkard.backends.compiled.search.move_tables import KINDS, below
from drunkard.backends.compiled.shared.jit import Array, Word, inlined, kernel, routine

_HOT, _COLD = 1.0, 0.12


class Ranking(NamedTuple):
    """The bits of a relation seen from its other end stand above the first `KINDS`."""

    needs: Array
    lacking: Array
    """For two ranks: the relations in which they do not stand."""
    cards: Array
    """The rank in each place. Those beyond the piles stay out of the game."""


def may_fit(needs: Array, copies: Array) -> bool:
    """A quick count: whether each run of ranks has the cards for the places that are held to it."""
    beats, ties, at_least, upsets = (((needs >> kind) & 1) > 0 for kind in range(KINDS))
    higher = (beats | upsets.T).astype(np.float32)
    no_lower = (beats | upsets.T | ties | ties.T | at_least).astype(np.float32)
    np.fill_diagonal(no_lower, 1)
    for _ in range(3):
        no_lower = np.minimum(no_lower @ no_lower, 1)
    higher = np.minimum(no_lower @ higher @ no_lower, 1)
    fewer = np.cumsum([0, *copies])  # for each rank: the cards below it
    # Each place needs a rank from `lowest` up to, but not including, `beyond`.
    lowest = np.searchsorted(fewer, higher.sum(axis=1))
    beyond = np.searchsorted(fewer, fewer[-1] - higher.sum(axis=0), "right") - 1
    held = np.zeros((len(fewer),) * 2, np.int64)
    np.add.at(held, (lowest, beyond), 1)
    # For each run of ranks: the places that can have no rank outside it.
    within = held[::-1].cumsum(axis=0)[::-1].cumsum(axis=1)
    return bool((within <= np.maximum(fewer - fewer[:, None], 0)).all())


def annealed(needs: Array, standings: Array, cards: Array, swaps: int, seed: int) -> Ranking | None:
    """The cards in an order that meets all the needs, if simulated annealing finds one."""
    ranking = unsolved(needs, standings, cards)
    return None if _anneal(ranking, swaps, seed % 2**32) else ranking


def pinned(standings: Array, cards: Array) -> Ranking:
    """These cards, each of which must stay as it stands to all the others."""
    return unsolved(standings[np.ix_(cards, cards)], standings, cards)


def unsolved(needs: Array, standings: Array, cards: Array) -> Ranking:
    """The cards as they come, whether or not they meet the needs."""
    both_ways = np.zeros((len(cards),) * 2, np.uint8)
    both_ways[: len(needs), : len(needs)] = needs | (needs.T << KINDS)
    return Ranking(both_ways, ~(standings | (standings.T << KINDS)), cards.astype(np.uint8))


@inlined
def _fails(ranking: Ranking, place: Word, other: Word) -> Word:
    lacking = ranking.lacking[ranking.cards[place], ranking.cards[other]]
    return (ranking.needs[place, other] & lacking) != 0


@inlined
def _faults(ranking: Ranking, place: Word) -> Word:
    count = 0
    for other in range(len(ranking.cards)):
        count += _fails(ranking, place, other)
    return count


@inlined
def _fits(ranking: Ranking, place: Word) -> bool:
    for other in range(len(ranking.cards)):  # noqa: SIM110 (numba has no generators)
        if _fails(ranking, place, other):
            return False
    return True


@inlined
def _swap(ranking: Ranking, one: Word, other: Word) -> None:
    ranking.cards[one], ranking.cards[other] = ranking.cards[other], ranking.cards[one]


@routine
def try_swap(ranking: Ranking, one: Word, other: Word) -> bool:
    """Exchange the cards of two places, if that meets all the needs of both."""
    _swap(ranking, one, other)
    if _fits(ranking, one) and _fits(ranking, other):
        return True
    _swap(ranking, one, other)
    return False


@routine
def meet(ranking: Ranking, one: Word, other: Word) -> bool:
    """Meet a new need of two places, with one exchange of cards at the most."""
    if not _fails(ranking, one, other):
        return True
    places = len(ranking.cards)
    first = below(places)
    for turn in range(2 * places):
        moved = one if turn % 2 else other
        third = first + turn // 2
        if third >= places:
            third -= places
        _swap(ranking, moved, third)
        if not _fails(ranking, one, other) and _fits(ranking, moved) and _fits(ranking, third):
            return True
        _swap(ranking, moved, third)
    return False


@kernel
def _anneal(ranking: Ranking, swaps: int, seed: int) -> int:
    np.random.seed(seed)
    places, twice = len(ranking.cards), 0
    for place in range(places):
        _swap(ranking, place, below(place + 1))
    for place in range(places):
        twice += _faults(ranking, place)
    faults = (twice + 1) // 2
    for swap in range(swaps):
        one, other, change = below(places), below(places), 0
        if not faults:
            break
        if ranking.cards[one] == ranking.cards[other]:
            continue
        for sign in (-1, 1):  # the faults before and after a swap, which is then undone
            change += sign * (
                _faults(ranking, one) + _faults(ranking, other) - _fails(ranking, one, other)
            )
            _swap(ranking, one, other)
        heat = _HOT + (_COLD - _HOT) * swap / swaps
        if change <= 0 or np.random.random() < np.exp(-change / heat):
            _swap(ranking, one, other)
            faults += change
    return faults

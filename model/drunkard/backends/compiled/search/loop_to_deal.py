"""From a loop, backwards to the pile sizes of a deal. Players who had dropped out come back.

An archive keeps one position for each way to share out the cards, and takes back random moves from
them. Its piles hold places, whose cards are exchanged as far as the tricks behind allow. One
more pile than there are seats holds the cards that have left the game.
"""

from typing import NamedTuple

import numpy as np

from drunkard.backends.compiled.search.move_tables import (
    END,
    KINDS,
    TOP,
    Moves,
    below,
    card_at,
    empty_piles,
    held,
    take_back,
)
from drunkard.backends.compiled.search.rank_fitting import Ranking, meet, try_swap
from drunkard.backends.compiled.shared.jit import Array, Word, inlined, kernel, routine
from drunkard.games.deck import Pile

_SHELVES = 1024
_DRAFT, _LOOP = range(2)  # the rows before the shelves


class _Archive(NamedTuple):
    piles: Array
    needs: Array
    cards: Array
    leader: Array
    cost: Array
    """How far the piles are from a deal, plus how often the row has been tried."""
    row_of_shelf: Array


def deal_before(
    moves: Moves,
    ranking: Ranking,
    places: tuple[Pile, ...],
    sizes: tuple[int, ...],
    tries: int,
    seed: int,
) -> tuple[Pile, ...] | None:
    """Piles of these sizes, from which the game comes to these places with their needs met."""
    rows, sizes = _SHELVES + 2, (*sizes, 0)
    archive = _Archive(
        empty_piles(rows * len(sizes)).reshape(rows, len(sizes), -1),
        np.zeros((rows, *ranking.needs.shape), np.uint8),
        np.zeros((rows, len(ranking.cards)), np.uint8),
        *np.zeros((3, rows), np.int64),
    )
    archive.needs[_LOOP], archive.cards[_LOOP] = ranking.needs, ranking.cards
    for row, pile in zip(archive.piles[_LOOP], places, strict=False):
        row[: len(pile)], row[END] = pile, len(pile)
    if not _rewind(moves, ranking.lacking, archive, np.array(sizes), tries, seed % 2**32):
        return None
    dealt = (
        row[:TOP].take(range(row[TOP], row[END]), mode="wrap") for row in archive.piles[_DRAFT]
    )
    return tuple(tuple(archive.cards[_DRAFT, pile].tolist()) for pile in dealt)[:-1]


@routine
def _copy(archive: _Archive, source: Word, target: Word) -> None:
    piles = archive.piles[source]
    for seat in range(len(piles)):
        archive.piles[target, seat, TOP], archive.piles[target, seat, END] = 0, held(piles, seat)
        for depth in range(held(piles, seat)):
            archive.piles[target, seat, depth] = card_at(piles, seat, piles[seat, TOP] + depth)
    for place in range(archive.cards.shape[1]):
        archive.cards[target, place] = archive.cards[source, place]
        copy, needs = archive.needs[target, place], archive.needs[source, place]
        for other in range(len(needs)):
            copy[other] = needs[other]


@inlined
def _may_precede(moves: Moves, move: Word, piles: Array, leader: Word) -> bool:
    fits = moves.next_leader[move] == leader and held(piles, moves.taker[move]) >= moves.cards[move]
    gone = len(piles) - 1
    may_come_back = moves.taker[move] == gone or not held(piles, gone)
    for seat in range(gone):
        lays, holds = moves.laid[move, seat] > 0, held(piles, seat) > 0
        fits &= lays == holds or (lays and may_come_back)
    return bool(fits)


@inlined
def _require(moves: Moves, move: Word, piles: Array, ranking: Ranking) -> bool:
    """Add the needs of a move that was played last, and say whether they could be met."""
    taker = moves.taker[move]
    table = piles[taker, END] - moves.cards[move]
    for index in range(moves.relation_count[move]):
        one = card_at(piles, taker, table + moves.relations[move, index, 1])
        other = card_at(piles, taker, table + moves.relations[move, index, 2])
        bit = 1 << moves.relations[move, index, 0]
        ranking.needs[one, other] |= bit
        ranking.needs[other, one] |= bit << KINDS
        if not meet(ranking, one, other):
            return False
    return True


@inlined
def _promising(cost: Array, rows: Word) -> Word:
    """The cheaper of two rows, or now and then the loop itself."""
    one, other = _LOOP + below(rows - _LOOP), _LOOP + below(rows - _LOOP)
    if not below(500):
        return _LOOP
    return one if cost[one] < cost[other] else other


@kernel
def _rewind(
    moves: Moves, lacking: Array, archive: _Archive, sizes: Array, tries: int, seed: int
) -> bool:
    np.random.seed(seed)
    piles, cost, places = archive.piles[_DRAFT], archive.cost, archive.cards.shape[1]
    draft, rows = Ranking(archive.needs[_DRAFT], lacking, archive.cards[_DRAFT]), _LOOP + 1
    for _ in range(tries):
        row, move = _promising(cost, rows), below(len(moves.taker))
        if not _may_precede(moves, move, archive.piles[row], archive.leader[row]):
            if below(4) == 0:
                cost[row] += 1
            continue
        cost[row] += 1
        parent = Ranking(archive.needs[row], lacking, archive.cards[row])
        try_swap(parent, below(places), below(places))
        _copy(archive, row, _DRAFT)
        if not _require(moves, move, piles, draft):
            continue
        take_back(moves, move, piles)
        distance = key = moves.leader[move]
        for seat in range(len(piles)):
            distance += abs(held(piles, seat) - sizes[seat])
            key = (key * 1021 + held(piles, seat)) * 7919 % 1_000_003
        if not distance:
            return True
        shelf = key % _SHELVES
        if not archive.row_of_shelf[shelf]:
            archive.row_of_shelf[shelf], cost[rows] = rows, distance
            rows += 1
        home = archive.row_of_shelf[shelf]
        if distance <= cost[home]:
            _copy(archive, _DRAFT, home)
            archive.leader[home], cost[home] = moves.leader[move], distance
    return False

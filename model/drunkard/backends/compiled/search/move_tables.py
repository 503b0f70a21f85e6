"""Moves as tables, and piles that they can be played on in both directions.

These kernels know no rules. backends/search/learned_moves.py learns the moves from the game.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from drunkard.backends.compiled.shared.jit import Array, Word, inlined

KINDS = 4
BEATS, TIES, AT_LEAST, UPSETS = range(KINDS)
"""How one card stands to another. It upsets a higher card that it beats."""

RING = 512
"""Piles are rings of this many places."""
TOP, END = RING, RING + 1
"""Where a pile's row keeps its two ends."""


class Move(NamedTuple):
    """Where a trick takes its cards from, and how their ranks must stand for it to go that way."""

    leader: int
    taker: int
    next_leader: int
    ties: int
    table: tuple[tuple[int, int], ...]
    """The cards in the order in which they go under, each as its seat and its depth in the pile."""
    relations: tuple[tuple[int, int, int], ...]
    """Each a kind, and two places in the table."""


class Moves(NamedTuple):
    """Moves as arrays, with a row for each."""

    leader: Array
    taker: Array
    next_leader: Array
    laid: Array
    cards: Array
    table: Array
    relation_count: Array
    relations: Array


def as_tables(moves: Sequence[Move], seats: int) -> Moves:
    laid = np.zeros((len(moves), seats), np.int64)
    table = np.zeros((len(moves), max(len(move.table) for move in moves), 2), np.int16)
    relations = np.zeros((len(moves), max(len(move.relations) for move in moves), 3), np.int16)
    for row, move in enumerate(moves):
        table[row, : len(move.table)] = move.table
        relations[row, : len(move.relations)] = np.reshape(move.relations, (-1, 3))
        for seat, _ in move.table:
            laid[row, seat] += 1
    leader, taker, next_leader = np.array([move[:3] for move in moves]).T.copy()
    counts = np.array([len(move.relations) for move in moves])
    return Moves(leader, taker, next_leader, laid, laid.sum(axis=1), table, counts, relations)


def empty_piles(seats: int) -> Array:
    return np.zeros((seats, RING + 2), np.int16)


@inlined
def below(limit: Word) -> Word:
    """A random whole number from 0."""
    return int(np.random.random() * limit)


@inlined
def held(piles: Array, seat: Word) -> Word:
    return piles[seat, END] - piles[seat, TOP]


@inlined
def card_at(piles: Array, seat: Word, place: Word) -> Word:
    return piles[seat, place & (RING - 1)]


@inlined
def play(moves: Moves, move: Word, piles: Array) -> None:
    taker = moves.taker[move]
    end = piles[taker, END]
    for index in range(moves.cards[move]):
        seat, depth = moves.table[move, index, 0], moves.table[move, index, 1]
        piles[taker, (end + index) & (RING - 1)] = card_at(piles, seat, piles[seat, TOP] + depth)
    piles[taker, END] = end + moves.cards[move]
    for seat in range(len(piles)):
        piles[seat, TOP] += moves.laid[move, seat]


@inlined
def take_back(moves: Moves, move: Word, piles: Array) -> None:
    taker = moves.taker[move]
    end = piles[taker, END] - moves.cards[move]
    piles[taker, END] = end
    for seat in range(len(piles)):
        piles[seat, TOP] -= moves.laid[move, seat]
    for index in range(moves.cards[move]):
        seat, depth = moves.table[move, index, 0], moves.table[move, index, 1]
        piles[seat, (piles[seat, TOP] + depth) & (RING - 1)] = card_at(piles, taker, end + index)

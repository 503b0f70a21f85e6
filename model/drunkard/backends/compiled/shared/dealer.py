"""Deals as rows of cards: in order for a census, or shuffled for a sample."""

import numpy as np

from drunkard.backends.compiled.shared.jit import Array, Word, inlined, kernel
from drunkard.core import chance
from drunkard.core.orders import nth_order
from drunkard.games.deck import Pile

GOLDEN = np.uint64(chance.GOLDEN)


def ordered_rows(cards: Pile, first: int, count: int) -> Array:
    """`count` orders of the cards in lexicographic order, from the one with index `first`."""
    rows = np.empty((count, len(cards)), np.int16)
    rows[0] = nth_order(cards, first)
    _fill_in_order(rows)
    return rows


def game_seeds(seed: int, first: int, count: int) -> Array:
    """A seed for each of these games. It depends on the game's number, not on its chunk."""
    seeds = np.empty(count, np.uint64)
    _fill_seeds(np.uint64(seed), np.uint64(first), seeds)
    return seeds


def after_shuffle(seeds: Array, cards: int) -> Array:
    """The dealer's streams after a shuffle of so many cards."""
    steps = (cards + 1) // 2  # each serves two cards
    return seeds - np.uint64(steps * int(GOLDEN) % 2**64)


def shuffled_rows(cards: Pile, seeds: Array) -> Array:
    """One evenly drawn order of the cards for each seed."""
    rows = np.empty((len(seeds), len(cards)), np.int16)
    _fill_shuffled(np.array(cards, np.int16), seeds, rows)
    return rows


@kernel
def _fill_in_order(rows: Array) -> None:
    size = rows.shape[1]
    for index in range(1, len(rows)):
        before, row = rows[index - 1], rows[index]
        rise = size - 2
        while before[rise] >= before[rise + 1]:
            rise -= 1
        for place in range(size):
            row[place] = before[place if place <= rise else size + rise - place]
        larger = rise + 1
        while row[larger] <= row[rise]:
            larger += 1
        row[rise], row[larger] = row[larger], row[rise]


@inlined
def mixed(word: Word) -> Word:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@kernel
def _fill_seeds(seed: Word, first: Word, seeds: Array) -> None:
    stream = mixed(seed + GOLDEN)
    for game in range(len(seeds)):
        seeds[game] = mixed(stream + (first + np.uint64(game)) * GOLDEN)


@kernel
def _fill_shuffled(cards: Array, seeds: Array, rows: Array) -> None:
    for game in range(len(rows)):
        # This stream runs backwards from the seed, and the game's own chance forwards.
        row, stream, bits = rows[game], seeds[game], np.uint64(0)
        for last in range(len(cards)):
            if last % 2 == 0:
                stream -= GOLDEN
                bits = mixed(stream)
            # 54 bits serve two draws: the product's high part is one, its low part feeds the next.
            product = (bits >> np.uint64(10)) * np.uint64(last + 1)
            other, bits = product >> np.uint64(54), product << np.uint64(10)
            row[last] = row[other]
            row[other] = cards[last]

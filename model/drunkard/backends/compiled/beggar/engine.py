"""A kernel for Beggar-my-neighbour, which skips over the plain cards.

A pile is two words, top card in the low bits. One has a bit for each card, set for a court card,
and the other two bits for each court card: its debt less one. Each ends in a set bit.
"""

from typing import TypeAlias

import numpy as np

from drunkard.backends.compiled.shared.intrinsics import choose, highest_bit, lowest_bit
from drunkard.backends.compiled.shared.jit import Array, Word, inlined, kernel, signed
from drunkard.backends.compiled.shared.results import BATTLES, MOST_TRICKS, OUTCOME, PERIOD, TRICKS
from drunkard.core.runs import ENDLESS, UNKNOWN
from drunkard.games.beggar import Beggar, debts_of

_Position: TypeAlias = tuple[Word, Word, Word, Word, Word]
"""The leader's seat and pile, and the other's pile."""
_LEADER, _COURTS, _OWED, _OTHERS_COURTS, _OTHERS_OWED = range(5)
_BITS = 62
_EMPTY = 1


def serves(rules: Beggar) -> bool:
    debts = debts_of(rules.deck)
    courts = sum(bool(debts[card]) for card in rules.deck.cards)
    return rules.deck.size <= _BITS and 2 * courts <= _BITS and max(debts) <= 4


def play_rows(
    rules: Beggar, rows: Array, sizes: tuple[int, ...], max_tricks: int, seeds: Array
) -> Array:
    """As in the general kernel, with the cards laid in place of the battles."""
    results, limit = np.zeros((len(rows), 4), np.int64), min(max_tricks, MOST_TRICKS)
    _play_rows(
        np.array(debts_of(rules.deck)),
        np.ascontiguousarray(rows),
        sizes[0],
        sizes[1],
        limit,
        results,
    )
    return results


@inlined
def _pile(debts: Array, row: Array, start: int, size: int) -> tuple[Word, Word]:
    courts, owed = _EMPTY, _EMPTY
    for depth in range(size):
        debt = debts[np.uint16(row[np.uint64(start + size - 1 - depth)])]
        courts = 2 * courts + (debt > 0)
        owed = choose(debt > 0, 4 * owed + debt - 1, owed)
    return courts, owed


@inlined
def _under(pile: Word, table: Word, bits: Word) -> Word:
    """The pile with so many bits of the table under it, and its end bit moved after them."""
    return pile + ((table + (1 << bits) - 1) << highest_bit(pile))


@inlined
def _trick(position: _Position) -> tuple[_Position, Word]:
    """The next position, in which the taker leads, and the cards laid."""
    seat, courts, owed, others_courts, others_owed = position
    # Both lay plain cards until one comes to a court card or has none. That seat is to move.
    plain, others_plain = lowest_bit(courts), lowest_bit(others_courts)
    other_moves = others_plain < plain
    laid = choose(other_moves, others_plain + 1, plain)  # by the seat that is not to move
    seat ^= other_moves
    # The bits in which the two piles differ if they must change places, and otherwise none.
    swap = (courts ^ others_courts) & -other_moves
    swap_owed = (owed ^ others_owed) & -other_moves
    courts, others_courts = courts ^ swap, (others_courts ^ swap) >> laid
    owed, others_owed = owed ^ swap_owed, others_owed ^ swap_owed
    plain = min(plain, others_plain)
    # The table is two words like a pile's, with no end bits. The second is `owed_bits` long.
    table = tables_owed = owed_bits = signed(0)
    while (courts >> plain) != _EMPTY:  # a court card comes after the plain ones
        debt = (owed & 3) + 1
        table |= 1 << (laid + plain)
        tables_owed |= (owed & 3) << owed_bits
        laid += plain + 1
        owed_bits += 2
        # Now the other seat is to move, and pays until it comes to a court card.
        seat ^= 1
        courts, others_courts = others_courts, courts >> (plain + 1)
        owed, others_owed = others_owed, owed >> 2
        plain = min(lowest_bit(courts), debt)
        if plain == debt:
            break
    laid += plain
    takers_courts = _under(others_courts, table, laid)
    takers_owed = _under(others_owed, tables_owed, owed_bits)
    return (seat ^ 1, takers_courts, takers_owed, courts >> plain, owed), laid


@kernel
def _play_rows(
    debts: Array, rows: Array, first_size: int, second_size: int, max_tricks: int, results: Array
) -> None:
    for game in range(len(rows)):
        first = _pile(debts, rows[game], signed(0), first_size)
        second = _pile(debts, rows[game], first_size, second_size)
        position = start = mark = signed(0), first[0], first[1], second[0], second[1]
        outcome, tricks, cards, period, marked = UNKNOWN, 0, 0, 0, 0
        while tricks < max_tricks and not period:
            position, laid = _trick(position)
            tricks, cards = tricks + 1, cards + laid
            if position[_OTHERS_COURTS] == _EMPTY:
                outcome = position[_LEADER]
                break
            if position[_COURTS] == mark[_COURTS] and position == mark:  # the first test is quicker
                period = tricks - marked
            if tricks >= 2 * marked + 256:  # Brent's test
                mark, marked = position, tricks
        if outcome == UNKNOWN and not period:  # a loop may have closed unnoticed
            for earlier in range(tricks):
                if start == position:
                    period = tricks - earlier
                start = _trick(start)[0]
        if period:
            results[game, OUTCOME], results[game, PERIOD] = ENDLESS, period
        else:
            results[game, OUTCOME], results[game, TRICKS] = outcome, tricks
            results[game, BATTLES] = cards

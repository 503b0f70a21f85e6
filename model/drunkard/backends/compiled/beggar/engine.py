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
from drunkard.games.beggar import Beggar

_Position: TypeAlias = tuple[Word, Word, Word, Word, Word]
"""The leader's seat and pile, and the other's pile."""
_BITS = 62
_EMPTY = 1


def serves(rules: Beggar) -> bool:
    courts = sum(bool(rules.debts[card]) for card in rules.deck.cards)
    return rules.deck.size <= _BITS and 2 * courts <= _BITS and max(rules.debts) <= 4


def play_rows(
    rules: Beggar, rows: Array, sizes: tuple[int, ...], max_tricks: int, seeds: Array
) -> Array:
    """As in the general kernel, with the cards laid in place of the battles."""
    results, limit = np.zeros((len(rows), 4), np.int64), min(max_tricks, MOST_TRICKS)
    _play_rows(
        np.array(rules.debts), np.ascontiguousarray(rows), sizes[0], sizes[1], limit, results
    )
    return results


@inlined
def _pile(debts: Array, row: Array, start: int, size: int) -> tuple[Word, Word]:
    courts, owed = _EMPTY, _EMPTY
    for depth in range(size):
        debt = debts[np.uint16(row[np.uint64(start + size - 1 - depth)])]
        courts, owed = 2 * courts + (debt > 0), choose(debt > 0, 4 * owed + debt - 1, owed)
    return courts, owed


@inlined
def _under(pile: Word, table: Word, bits: Word) -> Word:
    return pile + ((table + (1 << bits) - 1) << highest_bit(pile))


@inlined
def _trick(position: _Position) -> tuple[_Position, Word]:
    """The next position, in which the taker leads, and the cards laid."""
    seat, courts, owed, others_courts, others_owed = position
    # Both lay plain cards until one comes to a court card or has none. That seat is to move.
    plain, others_plain = lowest_bit(courts), lowest_bit(others_courts)
    turn = others_plain < plain
    laid, seat = choose(turn, others_plain + 1, plain), seat ^ turn
    swap, swap_owed = (courts ^ others_courts) & -turn, (owed ^ others_owed) & -turn
    courts, others_courts = courts ^ swap, (others_courts ^ swap) >> laid
    owed, others_owed = owed ^ swap_owed, others_owed ^ swap_owed
    plain, table = min(plain, others_plain), signed(0)
    tables_owed = bits = table
    while courts >> plain != _EMPTY:
        debt = (owed & 3) + 1
        table, tables_owed = table | 1 << laid + plain, tables_owed | (owed & 3) << bits
        laid, bits, seat = laid + plain + 1, bits + 2, seat ^ 1
        courts, others_courts = others_courts, courts >> plain + 1
        owed, others_owed = others_owed, owed >> 2
        plain = min(lowest_bit(courts), debt)
        if plain == debt:
            break
    laid += plain
    taken = _under(others_courts, table, laid), _under(others_owed, tables_owed, bits)
    return (seat ^ 1, taken[0], taken[1], courts >> plain, owed), laid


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
            if position[3] == _EMPTY:
                outcome = position[0]
                break
            if position[1] == mark[1] and position == mark:
                period = tricks - marked
            if tricks >= 2 * marked + 256:  # Brent's test
                mark, marked = position, tricks
        if outcome == UNKNOWN and not period:  # a loop may have closed unnoticed
            for earlier in range(tricks):
                period = tricks - earlier if start == position else period
                start = _trick(start)[0]
        if period:
            results[game, OUTCOME], results[game, PERIOD] = ENDLESS, period
        else:
            results[game, OUTCOME], results[game, TRICKS] = outcome, tricks
            results[game, BATTLES] = cards

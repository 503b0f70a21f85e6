"""A kernel for two players who pick up whole stacks, on decks of any size.

Both players lay the same number of cards, so both piles are read at one index, `top`. The pot is
written under both piles and only the taker's end moves, so the processor need not guess the taker.
"""

import sys
from typing import NamedTuple

import numpy as np

from drunkard._engine.general import BATTLES, DRAW, ENDLESS, OUTCOME, PERIOD, TRICKS, UNKNOWN
from drunkard._engine.intrinsics import choose, load_word, store_word
from drunkard._engine.jit import Array, Word, inlined, kernel
from drunkard._engine.plain_rules import plain_pickup
from drunkard._rules import Rules

_SECOND = 4096 + 2048 + 64  # where the second pile starts, clear of the first in the cache
_REWIND_AT = 2048
_UNWATCHED_CARDS = 24  # for each card of the deck: most games end before loops are looked for


class _Switches(NamedTuple):
    stake: int
    short_draws: bool
    giveaway: bool
    second_first_if: int  # bit `taker` says whether the second seat's stack goes under first


def serves(rules: Rules) -> bool:
    stacks = plain_pickup(rules) in ("seat", "winner", "loser")
    small = len(rules.deck.ranks) <= 64 and sys.byteorder == "little"
    return stacks and small and rules.lead == "fixed"


def play_rows(rules: Rules, rows: Array, sizes: tuple[int, ...], max_tricks: int) -> Array:
    """As `general.play_rows`, without lead-ins."""
    second_first_if = {"seat": 0b00, "winner": 0b10, "loser": 0b01}[str(plain_pickup(rules))]
    stake = min(rules.face_down, rules.deck.size) + 1
    switches = _Switches(stake, rules.short == "draw", rules.goal == "giveaway", second_first_if)
    results = np.zeros((len(rows), 4), np.int64)
    piles, mark = np.zeros((2, 2 * _SECOND), np.uint8)
    _play_rows(
        switches, _battles(rules, second_first_if), rows, *sizes, max_tricks, piles, mark, results
    )
    return results


def _battles(rules: Rules, second_first_if: int) -> Array:
    """For each pair of cards: the pot in the low two bytes, and above them twice the taker."""
    second, first = np.divmod(np.arange(64 * 256, dtype=np.uint32), 256)
    taker = second > first
    if rules.wrap:
        highest = len(rules.deck.ranks) - 1
        taker ^= (np.minimum(first, second) == 0) & (np.maximum(first, second) == highest)
    pot = np.where(second_first_if >> taker & 1, second | first << 8, first | second << 8)
    return (pot | taker.astype(np.uint32) << 17).astype(np.uint32)


@inlined
def _at(piles: Array, index: Word) -> Word:
    return np.int64(piles[np.uint64(index)])


@inlined
def _copy(source: Array, start: Word, target: Array, to: Word, count: Word) -> None:
    """Copy `count` cards, and spoil up to seven places after them."""
    store_word(target, to, load_word(source, start))
    done = 8
    while done < count:
        store_word(target, to + done, load_word(source, start + done))
        done += 8


@inlined
def _advance(
    rules: _Switches,
    battles: Array,
    piles: Array,
    top: Word,
    first_end: Word,
    second_end: Word,
    stop: Word,
) -> tuple[Word, Word, Word, Word, Word]:
    """Play until `top` reaches `stop` or a pile's end, or a dispute cannot be paid for.

    Gives the three new indices, the extra battles of disputes, and those of an unpaid one plus 1.
    """
    disputes = 0
    while top < min(first_end, second_end, stop):
        first, second = _at(piles, top), _at(piles, top + _SECOND)
        if first != second:
            battle = np.int64(battles[np.uint64(second << 8 | first)])
            store_word(piles, first_end, battle)
            store_word(piles, second_end + _SECOND, battle)
            first_end, second_end = first_end + 2 - (battle >> 16), second_end + (battle >> 16)
            top += 1
            continue
        laid, rounds = 1, 0
        while first == second:
            laid, rounds = laid + rules.stake, rounds + 1
            if top + laid > min(first_end, second_end):
                return top, first_end, second_end, disputes, rounds
            first, second = _at(piles, top + laid - 1), _at(piles, top + laid - 1 + _SECOND)
        taker = np.int64(battles[np.uint64(second << 8 | first)]) >> 17
        earlier = (rules.second_first_if >> taker & 1) * _SECOND
        end = choose(taker != 0, second_end + _SECOND, first_end)
        _copy(piles, top + earlier, piles, end, laid)
        _copy(piles, top + _SECOND - earlier, piles, end + laid, laid)
        first_end, second_end = first_end + 2 * laid * (1 - taker), second_end + 2 * laid * taker
        top, disputes = top + laid, disputes + rounds
    return top, first_end, second_end, disputes, 0


@inlined
def _matches(piles: Array, top: Word, mark: Array, start: Word, count: Word) -> bool:
    place = 0
    while place < count and _at(piles, top + start + place) == _at(mark, start + place):
        place += 1
    return bool(place == count)


@kernel
def _play_rows(
    rules: _Switches,
    battles: Array,
    rows: Array,
    first_size: int,
    second_size: int,
    max_tricks: int,
    piles: Array,
    mark: Array,
    results: Array,
) -> None:
    unwatched = min(_UNWATCHED_CARDS * (first_size + second_size), _REWIND_AT)
    for game in range(len(rows)):
        for place in range(first_size):
            piles[place] = rows[game, place]
        for place in range(second_size):
            piles[np.uint64(_SECOND + place)] = rows[game, np.uint64(first_size + place)]
        top, first_end, second_end, tricks, disputes = 0, first_size, second_size, 0, 0
        marked, marked_size, next_mark, stride, outcome = 0, -1, 0, unwatched, UNKNOWN
        while tricks < max_tricks:
            before, stop = top, top + min(stride, max_tricks - tricks)
            top, first_end, second_end, extra, unpaid = _advance(
                rules, battles, piles, top, first_end, second_end, stop
            )
            tricks, disputes = tricks + top - before - extra * rules.stake, disputes + extra
            first_held, second_held, stride = first_end - top, second_end - top, 1
            if unpaid or not min(first_held, second_held):
                tricks, disputes = tricks + (unpaid > 0), disputes + max(unpaid - 1, 0)
                drawn = (first_held == second_held) | (rules.short_draws & (unpaid > 0))
                outcome = choose(drawn, DRAW, (second_held > first_held) ^ rules.giveaway)
                break
            if (
                (first_held == marked_size) & (_at(piles, top) == _at(mark, 0))
                and _matches(piles, top, mark, 0, first_held)
                and _matches(piles, top, mark, _SECOND, second_held)
            ):
                outcome, results[game, PERIOD] = ENDLESS, tricks - marked
                break
            if tricks >= next_mark:  # Brent's test
                _copy(piles, top, mark, 0, first_held)
                _copy(piles, top + _SECOND, mark, _SECOND, second_held)
                marked, marked_size, next_mark = tricks, first_held, 2 * tricks
            if top >= _REWIND_AT:
                _copy(piles, top, piles, 0, first_held)
                _copy(piles, top + _SECOND, piles, _SECOND, second_held)
                top, first_end, second_end = 0, first_held, second_held
        results[game, OUTCOME] = outcome
        if outcome != ENDLESS:
            results[game, TRICKS], results[game, BATTLES] = tricks, tricks + disputes

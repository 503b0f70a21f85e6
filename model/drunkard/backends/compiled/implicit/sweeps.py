"""One step of value iteration over all two-player positions, with two moves for each.

A position is an order of the cards, packed in a word with the first seat's top card highest, and
the size of the first pile. Both seats are treated alike, so only positions in which the first pile
is not the larger are stored. Each has a row of values, in two or three columns.

A shuffled dispute has many moves. Its position points to one more row, which holds their mean, and
which all the disputes share that leave the same piles and the same cards to be shuffled.
"""

from typing import NamedTuple

import numpy as np

from drunkard.backends.compiled.shared.intrinsics import prefetch
from drunkard.backends.compiled.shared.jit import Array, Word, compact, inlined, kernel, signed

LEAD, TRICKS, DRAWN = range(3)
"""The columns. LEAD is the first seat's chance less the second's, so a mirror turns its sign."""
SHORT = ("lose", "last-card", "last-up", "shorten", "draw", "earlier")
_LOSE, _LAST_CARD, _LAST_UP, _SHORTEN, _CALLED_OFF = range(5)
# The kinds of trick. They are negative for a mirror image, or for the second seat's win.
_DRAW, _GOES_ON, _WIN, SHUFFLE = range(4)
_ONE, _TWO = np.uint64(1), np.uint64(2)  # unsigned indices are quicker
_FETCHED_AHEAD = 48


class Space(NamedTuple):
    cards: int
    width: int
    tail_bits: int
    stake: int
    short: int
    shuffles: bool  # or else the taker's stack goes under first or last
    words: Array
    heads: Array
    tails: Array
    """An order's number is `heads` of its first cards plus `tails` of the others."""
    second_takes: Array


class Rewards(NamedTuple):
    """What a trick and the ends add to the columns. A win adds 1 to LEAD."""

    trick: float
    draw: float


@kernel
def list_orders(space: Space, first: Word) -> None:
    """Fill in the words and the two tables of their numbers."""
    word, head_start, tail_mask = first, 0, (1 << space.tail_bits) - 1
    for number in range(len(space.words)):
        if number and (word >> space.tail_bits) != (space.words[number - 1] >> space.tail_bits):
            head_start = number
        space.words[number] = word
        space.heads[word >> space.tail_bits] = head_start
        space.tails[word & tail_mask] = number - head_start
        word = _next_order(word, space.cards, space.width)


@inlined
def _next_order(word: Word, cards: int, width: int) -> Word:
    """The next order of these cards, or -1 after the last."""
    card = (1 << width) - 1  # the bits of one card
    rise = width  # the place of the last card that is lower than the next one
    while rise < cards * width and ((word >> rise) & card) >= ((word >> (rise - width)) & card):
        rise += width
    if rise == cards * width:
        return -1
    larger = 0  # the place of the last card that is higher than that
    while ((word >> larger) & card) <= ((word >> rise) & card):
        larger += width
    swap = ((word >> larger) ^ (word >> rise)) & card
    word ^= (swap << larger) | (swap << rise)
    turned = word >> rise  # the cards after the rise follow in reverse
    for place in range(0, rise, width):
        turned = (turned << width) | ((word >> place) & card)
    return turned


@inlined
def _low(word: Word, bits: Word) -> Word:
    return word & ((1 << bits) - 1)


@inlined
def _number(space: Space, word: Word) -> Word:
    head, tail = np.uint64(word >> space.tail_bits), np.uint64(_low(word, space.tail_bits))
    return signed(space.heads[head]) + space.tails[tail]


@inlined
def _row(space: Space, first: Word, held: Word, second: Word) -> Word:
    """Where these piles are stored, or else their mirror image."""
    other = space.cards - held
    if held > other:
        first, second, held, other = second, first, other, held
    return (held - 1) * len(space.words) + _number(space, (first << (other * space.width)) | second)


@compact
def _lowest_order(word: Word, cards: Word, width: Word) -> Word:
    lowest = 0
    for rank in range(1 << width):
        for place in range(cards):
            if _low(word >> (place * width), width) == rank:
                lowest = (lowest << width) | rank
    return lowest


@inlined
def _trick(space: Space, word: Word, held: Word) -> tuple[Word, Word, Word]:
    """The kind of trick, and the rows that follow with the taker's stack first and last.

    For a shuffle: the row with the table in its lowest order, and where in the word the table lies.
    """
    width, other = space.width, space.cards - held
    first, second, laid = word >> (other * width), _low(word, other * width), signed(1)
    while True:
        first_up = _low(first >> ((held - min(laid, held)) * width), width)
        second_up = _low(second >> ((other - min(laid, other)) * width), width)
        if first_up != second_up:
            break
        if laid + space.stake > held:  # the first pile is never the larger, so it is the short one
            if space.short >= _CALLED_OFF or (space.short == _LAST_CARD and laid >= other):
                return _DRAW, 0, 0
            if space.short == _LOSE or (space.short != _LAST_CARD and laid >= held):
                kind = -_WIN if max(held, laid) < other else _DRAW
                return kind, 0, 0
        laid = min(laid + space.stake, held if space.short == _SHORTEN else other)
    second_takes = space.second_takes[np.uint64(first_up), np.uint64(second_up)]
    first_laid, count = min(laid, held), min(laid, held) + laid
    held, other = held - first_laid, other - laid
    if (held if second_takes else other) == 0:
        kind = -_WIN if second_takes else _WIN
        return kind, 0, 0
    first_stack, second_stack = first >> (held * width), second >> (other * width)
    # The table with the first seat's stack first, and with the second seat's.
    one = (first_stack << (laid * width)) | second_stack
    two = (second_stack << (first_laid * width)) | first_stack
    first, second = _low(first, held * width), _low(second, other * width)
    shuffled = space.shuffles and count > 2
    if shuffled:
        one = two = _lowest_order(one, count, width)
    if second_takes:
        second <<= count * width
        here, there = _row(space, first, held, second | two), _row(space, first, held, second | one)
    else:
        first, held = first << (count * width), held + count
        here, there = _row(space, first | one, held, second), _row(space, first | two, held, second)
    mirrored = 2 * held > space.cards
    sign = -1 if mirrored else 1
    if not shuffled:
        return sign * _GOES_ON, here, there
    # The cards that lie after the table in the stored word, above a byte for the table's size.
    below = 0 if second_takes != mirrored else max(held, space.cards - held)
    return sign * SHUFFLE, here, (below << 8) | count


@kernel
def plan(space: Space, held: int, start: int, kinds: Array, moves: Array) -> None:
    """Play the trick of each order of one split, from this number on."""
    for index in range(len(kinds)):
        trick = _trick(space, space.words[start + index], held)
        kinds[index], moves[index, 0], moves[index, 1] = trick


@kernel
def average(space: Space, shuffles: Array, values: Array, into: Array) -> int:
    """The mean values after each of these shuffles. Gives the most orders that any has."""
    width, most = space.width, 0
    for index in range(len(shuffles)):
        split, number = divmod(signed(shuffles[index, 0]), len(space.words))
        shift, count = (shuffles[index, 1] >> 8) * width, signed(shuffles[index, 1] & 255)
        table = _low(space.words[number] >> shift, count * width)
        rest = space.words[number] ^ (table << shift)  # the order, with zeros in the table's place
        lead = tricks = drawn = 0.0
        orders = 0
        while table >= 0:
            row = np.uint64(split * len(space.words) + _number(space, rest | (table << shift)))
            lead += values[row, LEAD]
            tricks += values[row, TRICKS]
            drawn += values[row, DRAWN]
            orders += 1
            table = _next_order(table, count, width)
        into[index, LEAD], into[index, TRICKS] = lead / orders, tricks / orders
        into[index, DRAWN] = drawn / orders
        most = max(most, orders)
    return most


@inlined
def _store(old: Array, into: Array, at: Word, value: float, most: float) -> float:
    change = abs(value - float(old[at]))
    into[at] = value
    return change if change > most else most


@kernel
def step(
    own: float, rewards: Rewards, values: Array, kinds: Array, moves: Array, old: Array, into: Array
) -> tuple[float, float, float]:
    """Step some rows from `old` into `into`, and give the largest change in each column.

    All arrays are flat. The taker's stack goes under first with the chance `own`.
    """
    columns, last = np.uint64(len(old) // len(kinds)), len(kinds) - 1
    most_lead = most_tricks = most_drawn = 0.0
    for index in range(len(kinds)):
        row, later = np.uint64(index), np.uint64(min(index + _FETCHED_AHEAD, last))
        prefetch(values, moves[_TWO * later] * columns)
        prefetch(values, moves[_TWO * later + _ONE] * columns)
        kind, at = kinds[row], row * columns
        if abs(kind) == _GOES_ON:
            here, there = moves[_TWO * row] * columns, moves[_TWO * row + _ONE] * columns
            lead = kind * (own * values[here] + (1 - own) * values[there])
            tricks = own * values[here + _ONE] + (1 - own) * values[there + _ONE]
            drawn = 0.0
            if columns > _TWO:
                drawn = own * values[here + _TWO] + (1 - own) * values[there + _TWO]
        else:
            lead, tricks, drawn = kind / _WIN, 0.0, rewards.draw * (kind == _DRAW)
        most_lead = _store(old, into, at, lead, most_lead)
        most_tricks = _store(old, into, at + _ONE, tricks + rewards.trick, most_tricks)
        if columns > _TWO:
            most_drawn = _store(old, into, at + _TWO, drawn, most_drawn)
    return most_lead, most_tricks, most_drawn

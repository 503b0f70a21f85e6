"""One step of value iteration over all two-player positions, with no matrix.

A position is an order of the cards, packed in a word with the first seat's top card highest, and
the size of the first pile. Both seats are treated alike, so only positions in which the first pile
is not the larger are stored. Each has a value in two or three columns.
"""

from typing import NamedTuple

import numpy as np

from drunkard._engine.intrinsics import choose
from drunkard._engine.jit import Array, Word, inlined, kernel

LEAD, TRICKS, DRAWN = range(3)
"""The columns. LEAD is the first seat's chance less the second's, so a mirror turns its sign."""
_LOSE, _LAST_CARD = 0, 2
_BLOCK = 256


class Space(NamedTuple):
    cards: int
    width: int
    tail_bits: int
    stake: int
    short: int
    bias: float  # negative where every order of the table is equally likely
    words: Array
    heads: Array
    tails: Array
    """An order's number is `heads` of its first cards plus `tails` of the others."""
    second_takes: Array


class Rewards(NamedTuple):
    """What a trick and the ends add to the columns. A win adds 1 to LEAD."""

    trick: float
    draw: float


def workspace() -> tuple[Array, Array]:
    return np.zeros(_BLOCK + 1, np.int64), np.zeros((_BLOCK, 3), np.int64)


@kernel
def list_orders(space: Space, first: Word) -> None:
    """Fill in the words and the two tables of their numbers."""
    word, head_start, tail_mask = first, 0, (1 << space.tail_bits) - 1
    for number in range(len(space.words)):
        if number and word >> space.tail_bits != space.words[number - 1] >> space.tail_bits:
            head_start = number
        space.words[number] = word
        space.heads[word >> space.tail_bits], space.tails[word & tail_mask] = (
            head_start,
            number - head_start,
        )
        word = _next_order(word, space.cards, space.width)


@kernel
def _next_order(word: Word, cards: int, width: int) -> Word:
    """The next order of these cards, or -1 after the last."""
    card, rise = (1 << width) - 1, width
    while rise < cards * width and word >> rise & card >= word >> rise - width & card:
        rise += width
    if rise == cards * width:
        return -1
    larger = 0
    while word >> larger & card <= word >> rise & card:
        larger += width
    swap = (word >> larger ^ word >> rise) & card
    word ^= swap << larger | swap << rise
    turned = word >> rise
    for place in range(0, rise, width):
        turned = turned << width | word >> place & card
    return turned


@inlined
def _low(word: Word, bits: Word) -> Word:
    return word & ((1 << bits) - 1)


@inlined
def _number(space: Space, word: Word) -> Word:
    head, tail = np.uint64(word >> space.tail_bits), np.uint64(_low(word, space.tail_bits))
    return np.int64(space.heads[head]) + space.tails[tail]


@inlined
def _place(space: Space, first: Word, held: Word, second: Word) -> tuple[Word, Word]:
    """Where these piles are stored, and -1 if as their mirror image, else 1."""
    mirrored = 2 * held > space.cards
    other = space.cards - held
    word = choose(
        mirrored, second << held * space.width | first, first << other * space.width | second
    )
    return (min(held, other) - 1) * len(space.words) + _number(space, word), 1 - 2 * mirrored


@kernel
def _dispute(
    space: Space, rewards: Rewards, values: Array, word: Word, held: int
) -> tuple[float, float, float]:
    """The columns after any one trick from this position, however long its dispute."""
    width, other = space.width, space.cards - held
    first, second, laid = word >> other * width, _low(word, other * width), 1
    while True:
        first_up = _low(first >> (held - min(laid, held)) * width, width)
        second_up = _low(second >> (other - min(laid, other)) * width, width)
        if first_up != second_up:
            break
        if laid + space.stake > held and (space.short != _LAST_CARD or laid >= other):
            # The first pile is never the larger, so it is the one that is short.
            if space.short == _LOSE and held < other:
                return -1.0, 0.0, 0.0
            return 0.0, 0.0, rewards.draw
        laid += space.stake
    second_takes = space.second_takes[first_up, second_up]
    first_laid, second_laid = min(laid, held), min(laid, other)
    held, other = held - first_laid, other - second_laid
    if (held if second_takes else other) == 0:
        return -1.0 if second_takes else 1.0, 0.0, 0.0
    stacks = first >> held * width, second >> other * width
    first, second = _low(first, held * width), _low(second, other * width)
    count = first_laid + second_laid
    in_seat_order = stacks[0] << second_laid * width | stacks[1]
    turned = stacks[1] << first_laid * width | stacks[0]
    pot = _lowest_order(in_seat_order, count, width)
    if space.bias >= 0:
        pot = turned if second_takes else in_seat_order
    lead = tricks = drawn = total = 0.0
    weight, orders = space.bias if space.bias >= 0 else 1.0, 0
    while pot >= 0:
        if second_takes:
            place, sign = _place(space, first, held, second << count * width | pot)
        else:
            place, sign = _place(space, first << count * width | pot, held + count, second)
        lead, tricks = (
            lead + weight * sign * values[place, LEAD],
            tricks + weight * values[place, TRICKS],
        )
        drawn, total, orders = drawn + weight * values[place, -1], total + weight, orders + 1
        if space.bias < 0:
            pot = _next_order(pot, count, width)
        else:
            pot, weight = (
                -1 if orders == 2 else in_seat_order if second_takes else turned,
                1 - weight,
            )
    return lead / total, tricks / total, drawn / total


@inlined
def _lowest_order(word: Word, cards: int, width: int) -> Word:
    lowest = 0
    for rank in range(1 << width):
        for place in range(cards):
            if _low(word >> place * width, width) == rank:
                lowest = lowest << width | rank
    return lowest


@kernel
def step(
    space: Space,
    rewards: Rewards,
    values: Array,
    held: int,
    start: int,
    stop: int,
    relaxation: float,
    into: Array,
    hard: Array,
    places: Array,
) -> tuple[float, float, float]:
    """Step these orders of one split into `into`. Gives the largest change in each column.

    `relaxation` stretches each change; the plain step is 1.
    """
    width, other, has_draws = space.width, space.cards - held, values.shape[1] > DRAWN
    own = space.bias if space.bias >= 0 else 0.5
    first_left, second_left, card = (held - 1) * width, (other - 1) * width, (1 << width) - 1
    old = values[(held - 1) * len(space.words) :]
    most_lead = most_tricks = most_drawn = 0.0
    for block in range(start, stop, _BLOCK):
        count = min(_BLOCK, stop - block)
        # First all the places, then all the values: the waits for memory can then overlap.
        for index in range(count):
            word = space.words[np.uint64(block + index)]
            first_up, second_up = (
                word >> (first_left + second_left + width),
                word >> second_left & card,
            )
            first, second = _low(word >> other * width, first_left), _low(word, second_left)
            second_takes = space.second_takes[np.uint64(first_up), np.uint64(second_up)]
            hard[index] = (first_up == second_up) | (second_takes & (held == 1)) | (other == 1)
            if hard[index]:
                continue
            takers, losers = (
                choose(second_takes, second_up, first_up),
                choose(second_takes, first_up, second_up),
            )
            for order in range(2):
                pot = losers << width | takers if order else takers << width | losers
                places[index, order], places[index, 2] = _place(
                    space,
                    choose(second_takes, first, first << 2 * width | pot),
                    held + 1 - 2 * second_takes,
                    choose(second_takes, second << 2 * width | pot, second),
                )
        for index in range(count):
            number = np.uint64(block + index)
            if hard[index]:
                lead, tricks, drawn = _dispute(space, rewards, values, space.words[number], held)
            else:
                one, two = values[np.uint64(places[index, 0])], values[np.uint64(places[index, 1])]
                lead = places[index, 2] * (own * one[LEAD] + (1 - own) * two[LEAD])
                tricks = own * one[TRICKS] + (1 - own) * two[TRICKS]
                drawn = own * one[-1] + (1 - own) * two[-1]
            lead, tricks = lead - old[number, LEAD], tricks + rewards.trick - old[number, TRICKS]
            most_lead, most_tricks = max(most_lead, abs(lead)), max(most_tricks, abs(tricks))
            into[number, LEAD] = old[number, LEAD] + relaxation * lead
            into[number, TRICKS] = old[number, TRICKS] + relaxation * tricks
            if has_draws:
                drawn -= old[number, DRAWN]
                most_drawn, into[number, DRAWN] = (
                    max(most_drawn, abs(drawn)),
                    old[number, DRAWN] + relaxation * drawn,
                )
    return most_lead, most_tricks, most_drawn

"""The mean of some values after one whole trick, for every hand, with every run of ties.

The face-up cards are drawn first. The loser then hands over the face-down ones, drawn evenly from
the rest, which is `OneCard` applied so many times. All weights are positive, so nothing cancels.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from drunkard.backends.compiled.mixed.blocks import Blocks
from drunkard.backends.compiled.mixed.endings import ME, RIVAL, Course, Ending
from drunkard.backends.compiled.mixed.halves import Half
from drunkard.backends.compiled.mixed.one_card import OneCard
from drunkard.backends.compiled.shared.jit import Array, inlined, kernel


class _Ties(NamedTuple):
    """The rows of one half, for one ending."""

    hand: Array
    """Its part of the hand's number."""
    after: Array
    """The same once I have taken the tied cards."""
    pairs: Array
    ways: Array
    winners: Array
    """By rank and row: how many of the cards that I could turn up beat that rank."""
    losers: Array
    """By rank and row: how many cards of that rank my rival could turn up; 1 in the other half."""
    firsts: Array
    """The first row of each block, for the high half; of each number of pairs, for the low."""


class OneTrick:
    def __init__(self, blocks: Blocks, beats: Array, courses: dict[Ending, Course]) -> None:
        self._blocks, self._courses = blocks, courses
        self._any_card = OneCard(blocks, np.ones_like(beats), np.float64)
        self._ties = {ending: list(_tables(blocks, beats, ending)) for ending in courses}
        # A rival who fights with a card laid earlier has no other, and so loses the whole deck.
        final = [ending for ending in courses if ending.turned_up == (True, False)]
        self._going_on = [ending for ending in courses if ending.taken and ending not in final]
        self._taking_all = self._chance(final)
        self.nobody_takes = self._chance([ending for ending in courses if not ending.taken])
        """The chance, for each hand."""

    @property
    def roundings(self) -> int:
        """The most that any one term of a result goes through."""
        ranks, sums = len(self._blocks.strides), sum(map(len, self._ties.values()))
        high, low = (np.bincount(half.mine @ self._blocks.strides) for half in self._blocks.halves)
        face_down = max(course.face_down.max() for course in self._courses.values())
        return int(high.max() + low.max() * ranks + sums + (face_down + 3) * (ranks + 8))

    def when_i_take(self, values: Array, most_pairs: int | None) -> Array:
        """The sum of chance times value, over the ways to take the table after so many ties."""
        total: Array = self._taking_all * values[-1]
        handed_over = [values]

        def after_face_down(cards: int) -> Array:
            while len(handed_over) <= cards:
                handed_over.append(self._any_card(handed_over[-1]))
                handed_over[-1][-1] = values[-1]  # the rival has no card left to hand over
            return handed_over[cards]

        for ending in self._going_on:
            self._add(ending, after_face_down, most_pairs, total)
        return total

    def _chance(self, endings: list[Ending]) -> Array:
        total = np.zeros(self._blocks.hands.count)
        for ending in endings:
            self._add(ending, lambda _: np.ones_like(total), None, total)
        return total

    def _add(
        self, ending: Ending, values: Callable[[int], Array], most_pairs: int | None, total: Array
    ) -> None:
        blocks, (chances, face_down) = self._blocks, self._courses[ending]
        possible = chances.max(axis=0) > 0
        if most_pairs is not None:
            possible = possible[: most_pairs + 1]
        # By the pairs, and by my hand once I have the face-up cards: chance times value.
        # It has room at the end, since a term of weight 0 may look past the last hand.
        worth = np.zeros((len(possible), len(total) + blocks.width))
        terms = []
        for pairs in np.flatnonzero(possible):
            face_up = pairs + ending.repeats[RIVAL] + ending.turned_up[RIVAL]
            for cards in set(face_down[chances[:, pairs] > 0, pairs]):
                chance = np.where(face_down[:, pairs] == cards, chances[:, pairs], 0)
                terms.append((worth[pairs], np.roll(chance, face_up), values(cards)))

        def weigh(first: int, last: int) -> None:
            part = slice(first * blocks.width, last * blocks.width)
            for row, chance, after in terms:
                row[part] += chance[blocks.cards[part]] * after[part]

        blocks.share_out(weigh)
        gains = blocks.strides if ending.turned_up[RIVAL] else np.zeros_like(blocks.strides)

        def add(first: int, last: int) -> None:
            scratch = np.empty((3, blocks.width))
            for high, low in self._ties[ending]:
                _add_sums(high, low, gains, possible, worth, total, scratch, first, last)

        blocks.share_out(add)


def _tables(blocks: Blocks, beats: Array, ending: Ending) -> Iterator[tuple[_Ties, _Ties]]:
    last_ranks: list[int | None] = [None]
    if ending.needs_last_rank:
        last_ranks = [r for r, n in enumerate(blocks.hands.copies) if n >= 2 + max(ending.repeats)]
    for last in last_ranks:
        high, low = (_ties(blocks, half, beats, ending, last) for half in blocks.halves)
        yield high, low


def _ties(blocks: Blocks, half: Half, beats: Array, ending: Ending, last: int | None) -> _Ties:
    is_low = half.ranks.start == 0
    if is_low:
        half = half.rows(np.argsort(half.pairs.sum(axis=1), kind="stable"))
    left = [half.mine - half.pairs, half.rivals - half.pairs]
    ways, taken, last_card = half.ways.copy(), half.pairs.copy(), np.zeros_like(half.pairs)
    if last is not None and last in half.ranks:
        ways *= half.pairs[:, last]
        last_card[:, last] = 1
        taken[:, last] += ending.repeats[RIVAL]
        for seat in (ME, RIVAL):
            for _ in range(ending.repeats[seat]):
                ways *= left[seat][:, last]
                left[seat][:, last] -= 1
    if any(ending.turned_up):
        mine, losers = (left[seat] if ending.turned_up[seat] else last_card for seat in (ME, RIVAL))
        winners = mine @ beats
        losers = np.where(np.isin(range(len(beats)), half.ranks), losers, 1)
        if not ending.turned_up[ME]:  # the kernel skips the ranks that my last card does not beat
            losers = losers * beats[last]
    else:  # one term of weight 1
        winners, losers = np.full((len(ways), 1), is_low), np.ones((len(ways), 1))

    kept = ways > 0
    hand, pairs = half.mine[kept] @ blocks.strides, half.pairs[kept].sum(axis=1)
    if is_low:
        firsts = np.searchsorted(pairs, range(pairs.max() + 2))
    else:
        firsts = np.searchsorted(hand, np.arange(blocks.count + 1) * blocks.width)
    after = hand + taken[kept] @ blocks.strides
    return _Ties(
        hand=hand.astype(np.uint32),
        after=after.astype(np.uint32),
        pairs=pairs,
        ways=ways[kept],
        winners=np.ascontiguousarray(winners[kept].T, np.float32),
        losers=np.ascontiguousarray(losers[kept].T, np.float32),
        firsts=firsts,
    )


@kernel
def _add_sums(
    high: _Ties,
    low: _Ties,
    gains: Array,
    possible: Array,
    worth: Array,
    total: Array,
    scratch: Array,
    first: int,
    last: int,
) -> None:
    """The pairs of the high ranks are added up for a whole block at once, and then the low ones."""
    plain, won, sums = scratch[0], scratch[1], scratch[2]
    for block in range(first, last):
        for hand in range(len(sums)):
            sums[hand] = 0
        for low_pairs in range(min(len(possible), len(low.firsts) - 1)):
            # Unsigned numbers spare numba a test for negative indices.
            rows = range(np.uint64(low.firsts[low_pairs]), np.uint64(low.firsts[low_pairs + 1]))
            later, allowed = worth[low_pairs:], possible[low_pairs:]
            for rank in range(len(low.winners)):
                if not _add_high_pairs(high, block, rank, gains[rank], later, allowed, plain, won):
                    continue
                winners, losers = low.winners[rank], low.losers[rank]
                for row in rows:
                    after = low.after[row]
                    battles = losers[row] * (won[after] + winners[row] * plain[after])
                    sums[low.hand[row]] += low.ways[row] * battles
        for hand in range(len(sums)):
            total[block * len(sums) + hand] += sums[hand]


@inlined
def _add_high_pairs(
    high: _Ties,
    block: int,
    rank: int,
    gain: int,
    worth: Array,
    possible: Array,
    plain: Array,
    won: Array,
) -> bool:
    """Sum the worth of beating this rank: as it is, and times my high cards that beat it.

    Gives whether there was anything to add.
    """
    begun = False
    for tie in range(high.firsts[block], high.firsts[block + 1]):
        pairs, weight = high.pairs[tie], high.ways[tie] * high.losers[rank, tie]
        if weight == 0 or pairs >= len(possible) or not possible[pairs]:
            continue
        if not begun:
            for hand in range(len(plain)):
                plain[hand] = won[hand] = 0
            begun = True
        values, winning = worth[pairs, high.after[tie] + gain :], weight * high.winners[rank, tie]
        for hand in range(len(plain)):
            plain[hand] += weight * values[hand]
            won[hand] += winning * values[hand]
    return begun

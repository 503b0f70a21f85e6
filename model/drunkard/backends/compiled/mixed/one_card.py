"""The mean of some values after my rival hands me one card. This runs in vector registers."""

from typing import NamedTuple

import numpy as np

from drunkard.backends.compiled.mixed.blocks import Blocks
from drunkard.backends.compiled.shared.jit import Array, kernel


class _Tables(NamedTuple):
    """By the part of a hand that lies in one half, and by rank."""

    takers: Array
    """The weight of my cards that take this rank."""
    rivals: Array


class OneCard:
    """A card of the rival is drawn, and one of mine takes it with the chance `takes[mine, it]`."""

    def __init__(self, blocks: Blocks, takes: Array, precision: type) -> None:
        self._blocks, size = blocks, len(blocks.hands.cards)
        high, low = (half.without_ties() for half in blocks.halves)
        self._high = _Tables((high.mine @ takes).astype(precision), high.rivals.astype(precision))
        self._low = _Tables(
            np.ascontiguousarray((low.mine @ takes).T, precision),
            np.ascontiguousarray(low.rivals.T, precision),
        )
        self._high_cards = high.mine.sum(axis=1)
        mine = np.arange(self._high_cards.max() + 1)[:, None] + low.mine.sum(axis=1)
        self._chances = (1 / np.maximum(1, mine * (size - mine))).astype(precision)

    def __call__(self, values: Array) -> Array:
        """0 for the empty hand and for the whole deck."""
        means = np.empty_like(values)
        tables = (self._high, self._low, self._high_cards, self._chances, self._blocks.strides)
        self._blocks.share_out(lambda first, last: _fill(*tables, values, means, first, last))
        return means


@kernel
def _fill(
    high: _Tables,
    low: _Tables,
    high_cards: Array,
    chances: Array,
    strides: Array,
    values: Array,
    means: Array,
    first: int,
    last: int,
) -> None:
    width = chances.shape[1]
    for block in range(first, last):
        sums = means[block * width : (block + 1) * width]
        for hand in range(width):
            sums[hand] = 0
        for rank in range(len(strides)):
            takers, rivals = high.takers[block, rank], high.rivals[block, rank]
            if rivals == 0 and strides[rank] >= width:
                continue
            low_takers, low_rivals = low.takers[rank], low.rivals[rank]
            after = values[block * width + strides[rank] :]
            for hand in range(min(width, len(after))):
                sums[hand] += (
                    (takers + low_takers[hand]) * (rivals + low_rivals[hand]) * after[hand]
                )
        chance = chances[high_cards[block]]
        for hand in range(width):
            sums[hand] *= chance[hand]

"""The ranks in two halves, so that a sum over all hands needs only a small table for each half.

The hands that differ only in the low ranks make a block, and lie side by side in memory.
"""

from math import comb, perm, prod
from typing import NamedTuple

import numpy as np

from drunkard.backends.compiled.shared.jit import Array
from drunkard.games.war.hands import Hands

_MOST_HANDS_IN_A_BLOCK = 1024
_MOST_LOW_TIES = 8000  # so that their table stays in the processor's cache


class Half(NamedTuple):
    """Each row is my cards of these ranks, with some pairs that I can turn up against the rest.

    Its arrays have a column for every rank, which is 0 for those of the other half.
    """

    ranks: range
    mine: Array
    rivals: Array
    pairs: Array
    ways: Array
    """In how many ways the two hands give these pairs."""

    def rows(self, chosen: Array) -> "Half":
        arrays = (self.mine, self.rivals, self.pairs, self.ways)
        return Half(self.ranks, *(array[chosen] for array in arrays))

    def without_ties(self) -> "Half":
        """One row for each hand, in the order of their numbers."""
        return self.rows(self.pairs.sum(axis=1) == 0)


def possible_ties(copies: int) -> list[tuple[int, int]]:
    """For one rank: each count of it that I can hold, with each number of pairs that it allows."""
    return [
        (own, pairs) for own in range(copies + 1) for pairs in range(min(own, copies - own) + 1)
    ]


def count_low_ranks(hands: Hands) -> int:
    ties, low = [len(possible_ties(count)) for count in hands.copies], 1
    while (
        low + 1 < len(ties)
        and hands.strides[low + 1] <= _MOST_HANDS_IN_A_BLOCK
        and prod(ties[: low + 1]) <= _MOST_LOW_TIES
    ):
        low += 1
    return low


def halves(hands: Hands) -> tuple[Half, Half]:
    """The high ranks and the low ones."""
    low = count_low_ranks(hands)
    return _half(hands, range(low, len(hands.ranks))), _half(hands, range(low))


def _half(hands: Hands, ranks: range) -> Half:
    options = [possible_ties(hands.copies[rank]) for rank in ranks]
    rows = prod(map(len, options))
    mine, rivals, pairs = np.zeros((3, rows, len(hands.ranks)), np.int16)
    ways, rest = np.ones(rows), np.arange(rows)
    for rank, listed in zip(ranks, options, strict=True):
        rest, chosen = np.divmod(rest, len(listed))
        copies = hands.copies[rank]
        mine[:, rank], pairs[:, rank] = np.array(listed)[chosen].T
        rivals[:, rank] = copies - mine[:, rank]
        counts = [float(comb(own, tied) * perm(copies - own, tied)) for own, tied in listed]
        ways *= np.array(counts)[chosen]
    in_order = np.argsort(mine @ np.array(hands.strides), kind="stable")
    return Half(ranks, mine, rivals, pairs, ways).rows(in_order)

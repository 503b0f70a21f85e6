"""Ranks for a pattern whose wins may go round in circles, as 6 beats A, A beats K and K beats 6.

Annealing seldom closes a long circle. But a circle leaves little choice, so backtracking is quick.
The ranks that a place may still have are the bits of a word.
"""

import numpy as np

from drunkard.backends.compiled.search.move_tables import BEATS, TIES, below
from drunkard.backends.compiled.search.rank_fitting import Ranking, may_fit
from drunkard.backends.compiled.shared.intrinsics import count_ones
from drunkard.backends.compiled.shared.jit import Array, inlined, kernel

MOST_RANKS = 63
_STEPS = 200


def may_circle(needs: Array, copies: Array, upsetting: int, upset: int) -> bool:
    """As `may_fit`, where any win may be an upset if the deck has enough cards for that."""
    beats, ties = (((needs >> kind) & 1) > 0 for kind in (BEATS, TIES))
    if (beats & (beats.T | ties | ties.T)).any():
        return False
    # The places that beat so few, and only places that so few beat, that all could be upsets.
    loose = (beats.sum(axis=1) <= upset) & ~(beats & (beats.sum(axis=0) > upsetting)).any(axis=1)
    return may_fit(needs & ~(loose[:, None] << BEATS).astype(np.uint8), copies)


def backtracked(ranking: Ranking, seed: int) -> tuple[Ranking | None, int]:
    """The same cards in an order that meets all the needs, if one is soon found; and the effort."""
    copies, places = np.bincount(ranking.cards), len(ranking.cards)
    pairs = ranking.needs.nonzero()
    kinds, kind = np.unique(ranking.needs[pairs], return_inverse=True)
    # By kind of need and rank: a bit for each rank that would meet the need.
    partners = ((ranking.lacking & kinds[:, None, None]) == 0) @ (1 << np.arange(len(copies)))
    # By depth of the search and place: a bit for each rank that the place may still have.
    options = np.full((places + 1, places), (1 << len(copies)) - 1)
    depth, steps = _backtrack(np.column_stack([*pairs, kind]), partners, copies, options, seed)
    effort = 2 * steps * len(copies) * (len(kind) + places)
    if depth < 0:
        return None, effort
    return ranking._replace(cards=np.log2(options[depth]).round().astype(np.uint8)), effort


@inlined
def _narrow(pairs: Array, partners: Array, copies: Array, options: Array) -> bool:
    """Strike out the ranks that have no partner or no card left. False at a dead end."""
    before = -1
    while True:
        for pair in range(len(pairs)):
            one, other = pairs[pair, 0], pairs[pair, 1]
            for rank in range(len(copies)):
                if not (partners[pairs[pair, 2], rank] & options[other]):
                    options[one] &= ~(1 << rank)
            if not options[one]:
                return False
        left = 0
        for rank in range(len(copies)):
            bit, certain, possible = 1 << rank, 0, 0
            for place in range(len(options)):
                certain += options[place] == bit
                possible += (options[place] >> rank) & 1
            if not certain <= copies[rank] <= possible:
                return False
            for place in range(len(options)):
                if possible == copies[rank] and options[place] & bit:
                    options[place] = bit
                elif certain == copies[rank] and options[place] != bit:
                    options[place] &= ~bit
            left += possible
        if left == before:
            return True
        before = left


@kernel
def _backtrack(
    pairs: Array, partners: Array, copies: Array, options: Array, seed: int
) -> tuple[int, int]:
    """The row of `options` in which each place has one rank, or -1; and the steps taken."""
    np.random.seed(seed)
    depth = 0
    for step in range(1, _STEPS):
        if not _narrow(pairs, partners, copies, options[depth]):
            depth -= 1
            if depth < 0:
                return -1, step
            continue
        tightest, fewest = -1, MOST_RANKS + 1
        for place in range(options.shape[1]):
            options[depth + 1, place] = options[depth, place]
            if 1 < count_ones(options[depth, place]) < fewest:
                tightest, fewest = place, count_ones(options[depth, place])
        if tightest < 0:
            return depth, step
        ranks = options[depth, tightest]
        for _ in range(below(fewest)):
            ranks &= ranks - 1  # without the lowest
        tried = ranks & -ranks  # only the lowest of those that are left
        options[depth + 1, tightest] = tried
        options[depth, tightest] ^= tried
        depth += 1
    return -1, _STEPS

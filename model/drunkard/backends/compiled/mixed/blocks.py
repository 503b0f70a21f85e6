"""The hands in blocks, which threads share out among themselves."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from drunkard.backends.compiled.mixed.halves import halves
from drunkard.games.war.hands import Hands

_HANDS_IN_A_PART = 2**17


class Blocks:
    def __init__(self, hands: Hands, threads: ThreadPoolExecutor) -> None:
        self.hands, self.halves, self._threads = hands, halves(hands), threads
        self.strides = np.array(hands.strides)
        high, low = (half.without_ties().mine.sum(axis=1) for half in self.halves)
        self.count, self.width = len(high), len(low)
        self.cards = (high[:, None] + low).ravel()
        """The size of each hand."""

    def share_out(self, work: Callable[[int, int], None]) -> None:
        """Call `work(first, last)` on ranges of blocks, so that each block is in one."""
        parts = -(-self.hands.count // _HANDS_IN_A_PART)
        if parts == 1:
            work(0, self.count)
        else:
            ends = [self.count * part // parts for part in range(parts + 1)]
            list(self._threads.map(work, ends[:-1], ends[1:]))

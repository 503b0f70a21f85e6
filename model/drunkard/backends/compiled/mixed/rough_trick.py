"""Nearly the mean of some values after a trick, in single precision and in a few passes.

It has one tie at the most, and draws it as if it came after the deciding battle. It only proposes
corrections, so its faults cost time and never make a bound wrong.
"""

import numpy as np

from drunkard.backends.compiled.mixed.blocks import Blocks
from drunkard.backends.compiled.mixed.endings import Course, Ending
from drunkard.backends.compiled.mixed.one_card import OneCard
from drunkard.backends.compiled.shared.jit import Array

_TIE_WEIGHT = 1.25  # one tie also stands for the longer runs
_BY_BATTLE, _WITHOUT_BATTLE = Ending(True, (True, True)), Ending(True, (False, False))


class RoughTrick:
    def __init__(self, blocks: Blocks, beats: Array, courses: dict[Ending, Course]) -> None:
        self._battle = OneCard(blocks, beats, np.float32)
        self._tie = OneCard(blocks, np.eye(len(beats)), np.float32)
        self._any_card = OneCard(blocks, np.ones_like(beats), np.float32)
        self._face_down, self._disputes, self._settles = 0, None, None
        size = len(blocks.hands.cards)
        mine = np.arange(size + 1)
        chance, face_down = courses[_BY_BATTLE]
        if chance[:, 1:2].any():
            self._face_down = int(np.median(face_down[chance[:, 1] > 0, 1]))
            # By the hand that has already taken the card of the deciding battle.
            weight = _TIE_WEIGHT * np.roll(chance[:, 1] > 0, 1)
            self._disputes = weight.astype(np.float32)[blocks.cards]
        if _WITHOUT_BATTLE in courses:
            chance, face_down = courses[_WITHOUT_BATTLE]
            goes_on = (face_down[:, 1] == 0) & (mine + 1 < size)
            if (share := chance[:, 1] * mine * (size - mine) * goes_on).any():
                self._settles = share.astype(np.float32)[blocks.cards]

    def when_i_take(self, values: Array) -> Array:
        """The values of the empty hand and of the whole deck must be 0."""
        after_battle = values
        if self._disputes is not None:
            for _ in range(self._face_down):
                after_battle = self._any_card(after_battle)
            after_battle = self._tie(after_battle)
            after_battle *= self._disputes
            after_battle += values
        total = self._battle(after_battle)
        if self._settles is not None:
            total += self._settles * self._tie(values)
        return total

"""The game as a chain whose states are the leader's hands, with no matrix in memory."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from drunkard.backends.compiled.mixed.blocks import Blocks
from drunkard.backends.compiled.mixed.endings import courses
from drunkard.backends.compiled.mixed.one_trick import OneTrick
from drunkard.backends.compiled.mixed.rough_trick import RoughTrick
from drunkard.backends.compiled.shared.jit import Array
from drunkard.games.war.hands import lead_matters
from drunkard.games.war.rules import Rules
from drunkard.games.war.trick import beats, next_leader

SAME, OPPOSITE = 1, -1
"""What a value for one seat is for the other: a length is the same, an advantage the opposite."""


class HandChain:
    def __init__(self, rules: Rules, blocks: Blocks) -> None:
        self._rules, self.blocks, hands = rules, blocks, blocks.hands
        self.beats = np.array(
            [[beats(rules, i, j) for j in hands.ranks] for i in hands.ranks], float
        )
        # The leader's, and the other seat's unless it is the same.
        seats = [courses(rules, hands, i_lead=True)]
        if lead_matters(rules):
            seats.append(courses(rules, hands, i_lead=False))
        self._tricks = [OneTrick(blocks, self.beats, own) for own in seats]
        self._rough_tricks = [RoughTrick(blocks, self.beats, own) for own in seats]
        self.roundings = max(trick.roundings for trick in self._tricks)
        untaken = self._tricks[0].nobody_takes
        nothing = np.zeros_like(untaken)
        self.stays, self.drawn = (untaken, nothing) if rules.tie == "return" else (nothing, untaken)
        """The chance that the next trick changes nothing, and that it ends the game in a draw."""

    def after_trick(self, values: Array, sign: int, most_pairs: int | None = None) -> Array:
        """Chance times value, over all ways in which a seat takes after so many ties or fewer."""
        takes = [partial(trick.when_i_take, most_pairs=most_pairs) for trick in self._tricks]
        return self._either_takes(takes, values, sign)

    def after_rough_trick(self, values: Array, sign: int) -> Array:
        return self._either_takes([trick.when_i_take for trick in self._rough_tricks], values, sign)

    def _either_takes(
        self, takes: Sequence[Callable[[Array], Array]], values: Array, sign: int
    ) -> Array:
        """Each function takes the values by the taker's hand, and gives them so."""

        def for_taker(seat: int) -> Array:
            leads_next = next_leader(self._rules, 0, seat) % 2 == seat
            return values if leads_next else sign * values[::-1]

        if len(takes) == 1:  # the lead means nothing, so let the taker have it
            leader = other = takes[0](values)
        else:
            leader, other = (take(for_taker(seat)) for seat, take in enumerate(takes))
        return np.asarray(leader + other[::-1] if sign == SAME else leader - other[::-1])

    def can_reach(self, targets: Array) -> Array:
        """The hands from which one of these can come. Short runs of ties settle most of them."""
        reaching = targets.copy()
        for most_pairs in (0, 1, None):
            while not reaching[1:-1].all():
                found = self.after_trick(reaching.astype(float), SAME, most_pairs) > 0
                if not (found & ~reaching).any():
                    break
                reaching |= found
        return reaching

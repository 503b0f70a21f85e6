"""Solves x = Q x + gains for the hands that are alive, and says how far x can still be off.

A rough trick proposes each correction, and the whole trick says what is then left. The bounds rest
on the whole trick alone. The corrections are combined by Anderson acceleration.
Where long runs of ties are common the rough trick is too rough, and the whole trick proposes too.
"""

from collections import deque
from collections.abc import Iterator

import numpy as np
from scipy.sparse.linalg import LinearOperator, bicgstab, gmres

from drunkard.backends.compiled.mixed.chain import SAME, HandChain
from drunkard.backends.compiled.shared.jit import Array
from drunkard.base import limits
from drunkard.base.errors import LimitError
from drunkard.core.solving.enclosing import rounding

CORRECTIONS_KEPT = 6
_ROUGH_REMAINDER = 0.02  # the rough trick is wrong by about this share, so more would be wasted
_ROUGH_STEPS = 500
_NEW_SHARE = 1e-4  # of a correction, below which it only repeats the earlier ones
_PATIENCE = 4  # corrections in a row that fail to halve what is left
_LEAK = 1e-5  # lets every rough game end


class Equations:
    def __init__(self, chain: HandChain, alive: Array) -> None:
        """`alive` marks the hands whose values are sought. The others keep theirs."""
        self._chain, self._alive = chain, alive
        ending = chain.after_trick(1.0 - alive, SAME, most_pairs=1) + chain.drawn
        going_on = chain.after_rough_trick(alive.astype(np.float32), SAME)
        # What the rough trick leaves out is taken to change nothing, unless that is most of it.
        moving = np.maximum(going_on + ending, (1 - chain.stays) / 2)
        self._rough_scale = (alive / (moving + _LEAK)).astype(np.float32)
        self._propose = self._rough_correction

    def improve(self, values: Array, gains: Array | float, sign: int) -> Iterator[float]:
        """Improve the values in place, and each time give the most that a trick would change them.

        It stops when rounding allows no more.
        """
        kept: deque[tuple[Array, Array]] = deque(maxlen=CORRECTIONS_KEPT)
        left = self._left(values, gains, sign)
        smallest, stalled = np.inf, 0
        for _ in range(limits.CORRECTIONS):
            change = float(np.abs(left).max())
            noise = rounding(self._chain.roundings, float(np.abs(values).max()))
            yield change + noise
            if change < noise / 4:
                return
            smallest, stalled = (change, 0) if change < smallest / 2 else (smallest, stalled + 1)
            if stalled == _PATIENCE:
                self._propose = self._whole_correction
                kept.clear()
            step, remaining = np.zeros_like(values), left.copy()
            for old_step, old_effect in kept:
                share = left @ old_effect
                step += share * old_step
                remaining -= share * old_effect
            step += self._propose(remaining, sign)
            values += step
            before, left = left, self._left(values, gains, sign)
            _keep(step, before - left, kept)
        raise LimitError(f"the bounds are still too wide after {limits.CORRECTIONS} corrections")

    def _left(self, values: Array, gains: Array | float, sign: int) -> Array:
        """By how much one more trick would change each value."""
        left = gains - values + self._chain.stays * values
        if values.any():
            left += self._chain.after_trick(values, sign)
        return np.asarray(left * self._alive)

    def _whole_correction(self, left: Array, sign: int) -> Array:
        def effect(step: Array) -> Array:
            return -self._left(step, 0.0, sign)

        system = LinearOperator((len(left), len(left)), effect, dtype=float)
        return np.asarray(gmres(system, left, rtol=1e-3, restart=30, maxiter=5)[0])

    def _rough_correction(self, left: Array, sign: int) -> Array:
        def effect(step: Array) -> Array:
            after = self._chain.after_rough_trick(step, sign)
            after *= self._rough_scale
            return np.subtract(step, after, out=after)

        size = np.abs(left).max() or 1.0
        wanted = (left / size).astype(np.float32) * self._rough_scale
        system = LinearOperator((len(left), len(left)), effect, dtype=np.float32)
        with np.errstate(all="ignore"):
            step, _ = bicgstab(system, wanted, rtol=_ROUGH_REMAINDER, maxiter=_ROUGH_STEPS)
            # It can break down on a game with little luck. One plain step is always of some use.
            helps = np.linalg.norm(wanted - effect(step)) < np.linalg.norm(wanted)
        return np.asarray(size * (step if helps else wanted).astype(float))


def _keep(step: Array, effect: Array, kept: deque[tuple[Array, Array]]) -> None:
    """Add the step less its share of the earlier ones, scaled so that its effect has length 1."""
    whole_length = np.linalg.norm(effect)
    for old_step, old_effect in kept:
        overlap = effect @ old_effect
        step -= overlap * old_step
        effect -= overlap * old_effect
    if (length := np.linalg.norm(effect)) > _NEW_SHARE * whole_length:
        kept.append((step / length, effect / length))
    else:  # the same correction has come again, so begin afresh from here
        kept.clear()

"""Bounds from a chain that is written out. This serves all rules, at the cost of a matrix."""

from fractions import Fraction
from math import fsum

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import gcrotmk

from drunkard.base import limits
from drunkard.base.errors import LimitError
from drunkard.core.solving.absorbing import Absorbing
from drunkard.core.solving.enclosing import Range, around, rounding, tricks_range
from drunkard.core.solving.figures import Figures

_NONE = (Fraction(0), Fraction(0))


class _System:
    def __init__(self, chain: Absorbing) -> None:
        size = len(chain.rows)
        inner = [{to: share for to, share in row.items() if to >= 0} for row in chain.rows]
        shares = [float(share) for row in inner for share in row.values()]
        targets = [target for row in inner for target in row]
        self.moves = csr_array((shares, targets, np.cumsum([0, *map(len, inner)])), (size, size))
        self.terms = 2 + max(map(len, chain.rows))
        self._starts = {state: float(share) for state, share in chain.starts.items() if state >= 0}

        self.gains = np.array(chain.gains(), float).T
        steps, steps_change = self.solved(self.gains[-1])
        self.tricks = tricks_range(self.at_start(steps), steps_change)
        self._ending_now = self.gains[: chain.players + 1].sum(axis=0)
        self.ending, self.ending_change = self.solved(self._ending_now)
        most_tricks = tricks_range(float(steps.max()), steps_change)[1]
        self.ending_error = float(Fraction(self.ending_change) * most_tricks) * 1.001

    def solved(self, gains: np.ndarray) -> tuple[np.ndarray, float]:
        """An approximate solution, and the most that one more step could change it."""
        system, values = eye_array(len(gains)) - self.moves, np.zeros(len(gains))
        for _ in range(3):
            remainder = gains + self.moves @ values - values
            values += gcrotmk(system, remainder, rtol=1e-7, maxiter=300)[0]
        change = float(np.abs(gains + self.moves @ values - values).max())
        return values, change + rounding(self.terms, float(np.abs(values).max() + gains.max()))

    def at_start(self, values: np.ndarray) -> float:
        return fsum(share * values[state] for state, share in self._starts.items())

    def over_within(self, tricks: int, width: float) -> Range:
        """The chance only grows with the tricks, and never past that of ending at all."""
        over, ceiling = np.zeros(len(self.ending)), self.at_start(self.ending + self.ending_error)
        for played in range(min(tricks, limits.BOUNDED_TRICKS) + 1):
            so_far = self.at_start(over)
            error = Fraction((played + 2) * rounding(self.terms + 8, 1))
            if played == tricks or ceiling - so_far < width / 2:
                most = so_far if played == tricks else ceiling
                return Fraction(so_far) - error, Fraction(most) + error
            over = self._ending_now + self.moves @ over
        raise LimitError(f"the chance has not settled after {limits.BOUNDED_TRICKS:,} tricks")


def sparse_figures(chain: Absorbing, within: int | None, width: float) -> Figures[Range]:
    system, outcomes = _System(chain), []
    for outcome, gain in zip(chain.outcomes, system.gains, strict=False):
        values, change = system.solved(gain)
        low, high = around(system.at_start(values), change, system.tricks) if gain.any() else _NONE
        outcomes.append((low + chain.starts.get(outcome, 0), high + chain.starts.get(outcome, 0)))
    over = None if within is None else system.over_within(within, width)
    if not chain.can_be_endless:
        return Figures(outcomes, False, system.tricks, over)
    counted, change = system.solved(system.ending)
    change = 1.001 * change + system.ending_error
    low, high = around(system.at_start(counted), change, system.tricks)
    least, most = outcomes[-1]
    if most >= 1:
        raise LimitError("so few games end that their mean length has no useful bound")
    return Figures(outcomes, True, (low / (1 - least), high / (1 - most)), over)


def sparse_chance_to_end(chain: Absorbing, within: int | None, width: float) -> Range:
    """Only the chance of any end at all, or of one within so many tricks."""
    system = _System(chain)
    if within is None:
        return around(system.at_start(system.ending), system.ending_change, system.tricks)
    return system.over_within(within, width)

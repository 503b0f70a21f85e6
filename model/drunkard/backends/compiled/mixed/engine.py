"""Guaranteed bounds for every hand, where two players have mixed piles."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import log, prod

import numpy as np

from drunkard.backends.compiled.mixed.blocks import Blocks
from drunkard.backends.compiled.mixed.chain import OPPOSITE, SAME, HandChain
from drunkard.backends.compiled.mixed.equations import CORRECTIONS_KEPT, Equations
from drunkard.backends.compiled.mixed.halves import count_low_ranks, possible_ties
from drunkard.backends.compiled.shared.jit import Array
from drunkard.backends.solved_hands import END_IN_DOUBT, Column, SolvedHands, Wanted
from drunkard.base import limits
from drunkard.base.errors import Argument, LimitError
from drunkard.base.memory import available_memory
from drunkard.core.solving.enclosing import rounding, tricks_range
from drunkard.games.abilities import is_duel_of_hands
from drunkard.games.war.hands import Hands
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Execution, Progress

_SCALE = 2**80  # a float times this is a whole number, but for an error of less than 1
_OTHER_ARRAYS = 16  # of a float for each hand, beside the corrections and the runs of ties
_ROUGH_LENGTHS = 0.2  # lengths that are wrong by this share are enough to bound the other errors
_MARKS = 1000  # of progress


def serves(rules: Rules) -> bool:
    return is_duel_of_hands(rules)


def solve_hands(rules: Rules, hands: Hands, wanted: Wanted, execution: Execution) -> SolvedHands:
    _refuse_what_will_not_fit(rules, hands, wanted)
    progress = execution.progress or (lambda done, total: None)
    progress(0, _MARKS)
    with ThreadPoolExecutor(execution.workers) as threads:
        return _Solver(HandChain(rules, Blocks(hands, threads)), wanted, progress).solved()


def _refuse_what_will_not_fit(rules: Rules, hands: Hands, wanted: Wanted) -> None:
    size, ties = len(hands.cards), [len(possible_ties(count)) for count in hands.copies]
    listed = prod(ties[count_low_ranks(hands) :])
    if size > limits.SOLVED_CARDS or listed > limits.LISTED_TIES:
        raise LimitError("with so many copies of a rank, there are too many runs of ties to follow")
    work = len(ties) * (prod(ties) if rules.tie == "dispute" else 2 * hands.count)
    # The chance of an end has settled long before 4 times the square of the cards.
    if wanted.within and work * min(wanted.within, 4 * size**2) > limits.HANDS_WORK_WITHIN:
        most = limits.HANDS_WORK_WITHIN // work
        raise LimitError("for these cards, ", Argument("within"), f" may be at most {most:,}")
    arrays = _OTHER_ARRAYS + 2 * CORRECTIONS_KEPT + (size if rules.tie == "dispute" else 0)
    needed, free = 8 * arrays * hands.count, available_memory()
    if needed > free:
        raise LimitError(
            f"bounds for {hands.count:,} hands need {needed // 10**6:,} MB, "
            f"and {free // 10**6:,} MB are free"
        )


class _Solver:
    """Graph analysis first: the hands from which no end can come are not iterated on."""

    def __init__(self, chain: HandChain, wanted: Wanted, progress: Progress) -> None:
        self._chain, self._wanted, self._progress = chain, wanted, progress
        self._over = np.zeros(chain.blocks.hands.count, bool)
        self._over[[0, -1]] = True
        self._can_end = chain.can_reach(self._over | (chain.drawn > 0))
        self._alive = self._can_end & ~self._over
        if not self._can_end.all():
            stuck = chain.after_trick(1.0 - self._can_end, SAME) > 0
            if (stuck & self._alive).any():
                raise LimitError(END_IN_DOUBT)
        self._equations = Equations(chain, self._alive)
        self._error = wanted.width / 2.5  # a figure's bounds lie that far to either side
        self._most_tricks = Fraction(0)
        # For progress: the lengths, the chances, and these two where they take time.
        slow_too = [chain.drawn.max() > wanted.width, wanted.within is not None]
        self._stage, self._stages = 0, 2 + sum(map(bool, slow_too))

    def solved(self) -> SolvedHands:
        tricks, drawn = self._tricks(), np.zeros(len(self._alive))
        lead = self._column(self._lead_by_the_model(), 0.0, OPPOSITE)
        can_draw = self._chain.drawn.any()
        return SolvedHands(
            hands=self._chain.blocks.hands,
            can_end=self._can_end,
            lead=lead,
            drawn=self._column(drawn, self._chain.drawn, SAME) if can_draw else Column(drawn, 1),
            tricks=tricks,
            over_within=self._over_within(),
        )

    def _tricks(self) -> Column:
        """Every error is at most the most tricks, times what one trick would still change."""
        tricks = np.zeros(len(self._alive))
        for change in self._reporting(self._equations.improve(tricks, 1.0, SAME)):
            most = tricks.max()
            narrow = change * most < (1 - change) * self._error
            if change < _ROUGH_LENGTHS and (narrow or not self._wanted.lengths):
                break
        self._most_tricks = tricks_range(most, change)[1]
        return _as_column(tricks, Fraction(change) * self._most_tricks)

    def _column(self, values: Array, gains: Array | float, sign: int) -> Column:
        for change in self._reporting(self._equations.improve(values, gains, sign)):
            if change * self._most_tricks <= self._error:
                break
        return _as_column(values, Fraction(change) * self._most_tricks)

    def _reporting(self, changes: Iterator[float]) -> Iterator[float]:
        """Each correction gains about as many digits, so progress goes by the digits gained."""
        self._stage += 1
        aim = self._wanted.width / len(self._chain.blocks.hands.cards) ** 2
        for change in changes:
            self._report(log(change) / log(aim))
            yield change

    def _report(self, share_of_stage: float) -> None:
        done = min(self._stage, self._stages) - 1 + min(1, max(0, share_of_stage))
        self._progress(min(_MARKS - 1, 1 + int(_MARKS * done / self._stages)), _MARKS)

    def _lead_by_the_model(self) -> Array:
        """A first guess, from the one-battle model. It is right if a coin settles ties."""
        hands, beats = self._chain.blocks.hands, self._chain.beats
        copies = np.array(hands.copies)
        balance = beats * copies - np.diag(copies @ beats)
        worth = np.linalg.lstsq(np.vstack([copies, balance]), np.eye(len(copies) + 1)[0])[0]
        high, low = (half.without_ties().mine @ worth for half in self._chain.blocks.halves)
        lead = np.asarray((2 * (high[:, None] + low) - 1).ravel() * self._alive)
        lead[[0, -1]] = -1, 1
        return lead

    def _over_within(self) -> Column | None:
        """The chance only grows with the tricks, and never past that of ending at all."""
        chain, tricks = self._chain, self._wanted.within
        if tricks is None:
            return None
        self._stage = self._stages
        over = self._over.astype(float)
        for played in range(min(tricks, limits.SWEEPS) + 1):
            error = Fraction((played + 1) * rounding(chain.roundings, 1))
            missing = Fraction((self._can_end - over).max())
            if played == tricks or missing < self._wanted.width / 4:
                return _as_column(over, error if played == tricks else error + abs(missing))
            over = chain.after_trick(over, SAME) + chain.stays * over + chain.drawn + self._over
            self._report(played / tricks)
        raise LimitError(f"the chance has not settled after {limits.SWEEPS:,} tricks")


def _as_column(values: Array, error: Fraction) -> Column:
    return Column(values * float(_SCALE), _SCALE, error + Fraction(1, _SCALE))

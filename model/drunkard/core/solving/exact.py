"""Odds as exact fractions."""

from collections import defaultdict
from fractions import Fraction
from math import lcm

from drunkard.base import limits
from drunkard.base.errors import LimitError
from drunkard.core.solving.absorbing import Absorbing
from drunkard.core.solving.figures import Figures
from drunkard.core.solving.linear import solve


def exact_figures(chain: Absorbing, within: int | None = None) -> Figures[Fraction]:
    over = None if within is None else over_within(chain, within)
    solution = solve(chain.rows, chain.gains())
    starts = {state: share for state, share in chain.starts.items() if state >= 0}
    outcomes = [
        solution.weighted(starts, column) + chain.starts.get(outcome, 0)
        for column, outcome in enumerate(chain.outcomes)
    ]
    if not outcomes[-1]:  # best play may keep clear of the positions that cannot end
        return Figures(outcomes, False, solution.weighted(starts, -1), over)
    if outcomes[-1] == 1:
        return Figures(outcomes, True, None, over)
    # A trick counts with the chance that the game in which it is played will end.
    ending = [[solution.denominator - row[-2]] for row in solution.numerators]
    tricks = solve(chain.rows, ending).weighted(starts, 0) / solution.denominator
    return Figures(outcomes, True, tricks / (1 - outcomes[-1]), over)


def over_within(chain: Absorbing, tricks: int) -> Fraction:
    """Push whole-number counts forwards, and divide last."""
    scale = lcm(*{share.denominator for moves in chain.rows for share in moves.values()})
    rows = [
        [(target, int(share * scale)) for target, share in moves.items()] for moves in chain.rows
    ]
    moves, endless = sum(map(len, rows)), chain.outcomes[-1]
    whole = lcm(*(share.denominator for share in chain.starts.values()))
    counts = {state: int(share * whole) for state, share in chain.starts.items() if state >= 0}
    hopeless = moves * tricks * (tricks * (scale.bit_length() - 1) + 4000) > limits.WORK_WITHIN
    over = 0
    for played in range(tricks):
        if not counts:
            break
        if hopeless and played > 50:
            raise LimitError(f"the exact chance of an end within {tricks:,} tricks is too long")
        onward: dict[int, int] = defaultdict(int)
        for state, count in counts.items():
            for target, weight in rows[state]:
                onward[target] += count * weight
        counts = {state: count for state, count in onward.items() if state >= 0}
        ended = sum(count for state, count in onward.items() if endless < state < 0)
        over, whole = over * scale + ended, whole * scale
    return Fraction(over, whole)

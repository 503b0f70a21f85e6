"""Odds as exact fractions."""

from collections import defaultdict
from collections.abc import Iterator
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
        return Figures(outcomes, False, solution.weighted(starts, -1), over, chain)
    if outcomes[-1] == 1:
        return Figures(outcomes, True, None, over, chain)
    # A trick counts with the chance that the game in which it is played will end.
    ending = [[solution.denominator - row[-2]] for row in solution.numerators]
    tricks = solve(chain.rows, ending).weighted(starts, 0) / solution.denominator
    return Figures(outcomes, True, tricks / (1 - outcomes[-1]), over, chain)


def over_within(chain: Absorbing, tricks: int) -> Fraction:
    moves, scale = sum(map(len, chain.rows)), _denominator(chain)
    hopeless = moves * tricks * (tricks * (scale.bit_length() - 1) + 4000) > limits.WORK_WITHIN
    over, whole = 0, 1
    for played, (ended, denominator) in zip(range(tricks), endings(chain), strict=False):
        if hopeless and played > 50:
            raise LimitError(f"the exact chance of an end within {tricks:,} tricks is too long")
        over, whole = over * scale + ended, denominator
    return Fraction(over, whole)


def endings(chain: Absorbing) -> Iterator[tuple[int, int]]:
    """The chance of an end at each trick from the first, as a numerator and a denominator.

    Whole-number counts are pushed forwards, for as long as any game can still end.
    """
    scale, endless = _denominator(chain), chain.outcomes[-1]
    rows = [
        [(target, int(share * scale)) for target, share in moves.items()] for moves in chain.rows
    ]
    whole = lcm(*(share.denominator for share in chain.starts.values()))
    counts = {state: int(share * whole) for state, share in chain.starts.items() if state >= 0}
    while counts:
        onward: dict[int, int] = defaultdict(int)
        for state, count in counts.items():
            for target, weight in rows[state]:
                onward[target] += count * weight
        counts = {state: count for state, count in onward.items() if state >= 0}
        whole *= scale
        yield sum(count for state, count in onward.items() if endless < state < 0), whole


def _denominator(chain: Absorbing) -> int:
    return lcm(*{share.denominator for moves in chain.rows for share in moves.values()})

"""Exact solutions of x = Q x + b, where Q holds the chances of moving between states."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from math import lcm
from typing import NamedTuple, TypeAlias

from drunkard.base import limits
from drunkard.base.errors import LimitError
from drunkard.base.optional import installed

_ALWAYS_DENSE, _DENSE_IN_PYTHON = 300, 30
_BITS_IN_A_COLUMN = 5 * 10**8

Rows: TypeAlias = Sequence[dict[int, Fraction]]
WholeRows: TypeAlias = list[dict[int, int]]


class Solution(NamedTuple):
    """Whole numbers over one denominator: reducing each fraction would cost more than solving."""

    numerators: list[list[int]]
    """By state, and then by column of b."""
    denominator: int

    def weighted(self, weights: dict[int, Fraction], column: int) -> Fraction:
        total = sum(weight * self.numerators[state][column] for state, weight in weights.items())
        return Fraction(total) / self.denominator


def only_goes_on(rows: Rows) -> bool:
    """Whether every move leads to a later state or to an end, as where tricks are counted."""
    return not any(0 <= target <= state for state, moves in enumerate(rows) for target in moves)


def _solve_backwards(rows: Rows, gains: Sequence[Sequence[Fraction | int]]) -> Solution:
    shares = chain(*(moves.values() for moves in rows), *gains)
    scale, tricks = lcm(*{share.denominator for share in shares}), [0] * len(rows)
    for state in reversed(range(len(rows))):
        tricks[state] = 1 + max((tricks[to] for to in rows[state] if to >= 0), default=0)
    longest = max(tricks, default=0)
    if len(rows) * longest * (scale.bit_length() - 1) > _BITS_IN_A_COLUMN:
        raise LimitError(f"the fractions of this chain of {len(rows):,} unknowns are too long")
    whole, numerators = scale**longest, [list[int]()] * len(rows)
    for state in reversed(range(len(rows))):
        totals = [int(share * scale) * whole for share in gains[state]]
        for target, share in rows[state].items():
            if target >= 0:
                weight = int(share * scale)
                totals = [x + weight * y for x, y in zip(totals, numerators[target], strict=True)]
        numerators[state] = [total // scale for total in totals]
    return Solution(numerators, whole)


def solve(rows: Rows, gains: Sequence[Sequence[Fraction | int]]) -> Solution:
    """Negative states in `rows` are ends. One must be in reach of every state."""
    if only_goes_on(rows):
        return _solve_backwards(rows, gains)
    if len(rows) > limits.UNKNOWNS:
        raise LimitError(
            f"this chain has {len(rows):,} unknowns even with equal states merged, "
            f"and the limit for exact fractions is {limits.UNKNOWNS:,}"
        )
    system: WholeRows = []
    wanted = []
    for state, (moves, gain) in enumerate(zip(rows, gains, strict=True)):
        scale = lcm(*(share.denominator for share in (*moves.values(), *gain)))
        row = {target: -int(share * scale) for target, share in moves.items() if target >= 0}
        system.append(row | {state: scale + row.get(state, 0)})
        wanted.append([int(share * scale) for share in gain])
    large = len(rows) > _ALWAYS_DENSE or (len(rows) > _DENSE_IN_PYTHON and not installed("flint"))
    if large and installed("scipy"):
        from drunkard.core.solving.lifting import lift

        if lifted := lift(system, wanted):
            return Solution(*lifted)
    most = limits.DENSE_UNKNOWNS if installed("flint") else limits.DENSE_UNKNOWNS_IN_PYTHON
    if len(rows) > most:
        raise LimitError(f"the fractions of this chain of {len(rows):,} unknowns are too long")
    return solve_whole(system, wanted)


def solve_whole(system: WholeRows, wanted: list[list[int]]) -> Solution:
    """Any square system in whole numbers; `ZeroDivisionError` if it has no single solution."""
    size = len(system)
    if not size:
        return Solution([], 1)
    if not installed("flint"):
        return _solve_by_sympy(system, wanted)
    from flint import fmpq_mat, fmpz_mat

    matrix = fmpz_mat(size, size)
    for state, row in enumerate(system):
        for target, entry in row.items():
            matrix[state, target] = entry
    numerators, denominator = fmpq_mat(matrix).solve(fmpq_mat(wanted)).numer_denom()
    return Solution([list(map(int, row)) for row in numerators.tolist()], int(denominator))


def _solve_by_sympy(system: WholeRows, wanted: list[list[int]]) -> Solution:
    from sympy import QQ
    from sympy.polys.matrices import DomainMatrix

    size = len(system)
    rows = {
        state: {column: QQ(x) for column, x in [*row.items(), *enumerate(gains, size)] if x}
        for state, (row, gains) in enumerate(zip(system, wanted, strict=True))
    }
    both_sides = DomainMatrix.from_dod(rows, (size, size + len(wanted[0])), QQ)
    reduced, pivots = both_sides.rref(method="GJ")
    if pivots != tuple(range(size)):
        raise ZeroDivisionError("singular matrix")
    denominator, numerators = reduced[:, size:].clear_denoms(convert=True)
    return Solution([list(map(int, row)) for row in numerators.to_list()], int(denominator.element))

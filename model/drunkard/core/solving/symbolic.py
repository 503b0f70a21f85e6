"""Odds as rational functions of the bias p. They hold for 0 < p < 1."""

from collections import defaultdict
from fractions import Fraction
from functools import reduce
from heapq import heapify, heappop, heappush
from operator import add
from typing import TypeAlias

import sympy

from drunkard.base import limits
from drunkard.base.errors import LimitError
from drunkard.core.chain import Chain
from drunkard.core.solving.absorbing import absorbing, lumped
from drunkard.core.solving.figures import Figures
from drunkard.core.solving.polynomials import Polynomial, coefficients, polynomial

BIAS = sympy.Symbol("p")
_ZERO, _ONE = polynomial(0), polynomial(1)

_Row: TypeAlias = dict[int, Polynomial]
"""A sum of unknowns, each times a polynomial. A negative key is a constant to be kept apart."""


def symbolic_figures(
    at_a_third: Chain, at_two_thirds: Chain, within: int | None
) -> Figures[sympy.Expr]:
    """If a step flips the coin at most once, each chance is linear in p, and two biases fix it."""
    (low, high), _ = lumped([absorbing(at_a_third), absorbing(at_two_thirds)])
    size = len(low.rows)
    if size > limits.SYMBOLIC_UNKNOWNS or (within or 0) > limits.SYMBOLIC_TRICKS:
        raise LimitError(
            f"a symbolic bias is limited to {limits.SYMBOLIC_UNKNOWNS:,} unknowns (this game has "
            f"{size:,}) and to an end within {limits.SYMBOLIC_TRICKS} tricks; "
            "give the bias as a number"
        )
    rows = [
        {state: _line(share, other[state]) for state, share in moves.items()}
        for moves, other in zip(low.rows, high.rows, strict=True)
    ]
    starts = {state: _line(share, share) for state, share in low.starts.items()}
    *ends, endless = low.outcomes
    trick = endless - 1
    over = None if within is None else _ratio(_over_within(rows, starts, ends, within), _ONE)
    found, whole = _eliminate([row | {trick: _ONE} for row in rows], starts)
    outcomes = [_ratio(found.get(outcome, _ZERO), whole) for outcome in low.outcomes]
    if not low.can_be_endless:
        return Figures(outcomes, False, _ratio(found[trick], whole), over)
    # A second copy of the unknowns counts each trick with the chance that its game will end.
    counting = [
        {size + target: share for target, share in row.items() if target >= 0} | {state: _ONE}
        for state, row in enumerate(rows)
    ]
    counted, scale = _eliminate(rows + counting, {size + s: x for s, x in starts.items() if s >= 0})
    tricks, ending = (_total(part, ends) for part in (counted, found))
    return Figures(outcomes, True, _ratio(tricks * whole, scale * ending) if ending else None, over)


def _line(at_a_third: Fraction, at_two_thirds: Fraction) -> Polynomial:
    return polynomial(2 * at_a_third - at_two_thirds, 3 * (at_two_thirds - at_a_third))


def _eliminate(rows: list[_Row], wanted: _Row) -> tuple[_Row, Polynomial]:
    """`wanted` in constants alone, and its denominator, given that unknown i equals rows[i].

    The unknown that makes the fewest new terms goes first, which keeps the polynomials small.
    """
    last = len(rows)
    equations = [{key: -term for key, term in row.items()} for row in [*rows, wanted]]
    users: dict[int, set[int]] = defaultdict(set)
    for unknown, equation in enumerate(equations):
        equation[unknown] = equation.get(unknown, _ZERO) + _ONE
        for key in equation:
            users[key].add(unknown)

    def cost(unknown: int) -> tuple[int, int]:
        return (len(users[unknown]) - 1) * (len(equations[unknown]) - 1), unknown

    waiting = list(map(cost, range(last)))
    heapify(waiting)
    while waiting:
        known_cost, unknown = heappop(waiting)
        if cost(unknown)[0] > known_cost:
            heappush(waiting, cost(unknown))
            continue
        pivot = equations[unknown]
        for key in pivot:
            users[key].discard(unknown)
        for user in users.pop(unknown):
            equations[user] = _without(unknown, equations[user], pivot)
            for key in equations[user]:
                users[key].add(user)
    return {key: -term for key, term in equations[last].items() if key < 0}, equations[last][last]


def _without(unknown: int, equation: _Row, pivot: _Row) -> _Row:
    own, other = pivot[unknown], equation[unknown]
    keys = (equation.keys() | pivot.keys()) - {unknown}
    terms = {key: equation.get(key, _ZERO) * own - pivot.get(key, _ZERO) * other for key in keys}
    common = reduce(lambda first, second: first.gcd(second), terms.values())
    common *= coefficients(next(term for term in terms.values() if term) // common)[0]
    return {key: term // common for key, term in terms.items()}


def _over_within(rows: list[_Row], starts: _Row, ends: list[int], tricks: int) -> Polynomial:
    chances = starts
    for _ in range(tricks):
        onward: _Row = defaultdict(polynomial)
        for state, chance in chances.items():
            moves = rows[state] if state >= 0 else {state: _ONE}  # an end stays as it is
            for target, share in moves.items():
                onward[target] = onward[target] + chance * share
        chances = onward
    return _total(chances, ends)


def _total(row: _Row, keys: list[int]) -> Polynomial:
    return reduce(add, (row.get(key, _ZERO) for key in keys))


def _ratio(numerator: Polynomial, denominator: Polynomial) -> sympy.Expr:
    common = numerator.gcd(denominator)
    above, below = (
        sympy.Poly([sympy.Rational(str(c)) for c in coefficients(part // common)] or [0], BIAS)
        for part in (numerator, denominator)
    )
    return sympy.factor(above.as_expr() / below.as_expr())

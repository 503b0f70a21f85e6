"""A large sparse integer system solved exactly, some binary digits at a time.

One floating-point factorisation proposes the digits, and the remainder is kept in whole numbers
(numeric-symbolic iterative refinement). Fractions are read off the digits and then put back into
the equations, so rounding can cost time but can never make an answer wrong.
"""

from fractions import Fraction
from random import Random

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import splu

from drunkard.base import limits

_LARGEST_ENTRY = 2**22
_DIGIT_BITS = 32


def lift(
    system: list[dict[int, int]], wanted: list[list[int]]
) -> tuple[list[list[int]], int] | None:
    """Numerators and their denominator; None if the numbers are too large for this method."""
    entries = [entry for row in system for entry in row.values()]
    if max(map(abs, entries)) > _LARGEST_ENTRY:
        return None
    places = [(state, target) for state, row in enumerate(system) for target in row]
    matrix = csr_array((entries, tuple(np.array(places).T)), dtype=np.int64)
    factors = splu(
        matrix.astype(float).tocsc(),
        permc_spec="MMD_AT_PLUS_A",
        diag_pivot_thresh=0,  # the diagonal dominates, so no pivoting is needed
        options={"SymmetricMode": True},
    )
    remainder, later_digits = _split(wanted)
    whole_digits = len(later_digits)
    digits: list[np.ndarray] = []
    next_try = 4
    most_bits = min(limits.FRACTION_BITS, limits.SOLUTION_BITS // remainder.size)
    while len(digits) * _DIGIT_BITS < most_bits:
        brought_down = later_digits.pop() if later_digits else 0
        proposed = np.rint(factors.solve(remainder * 2.0**_DIGIT_BITS + brought_down))
        if not np.abs(proposed).max() < 2**61:
            return None
        digits.append(proposed.astype(np.int64))
        # This may wrap round 64 bits on the way, but the true result is small and so survives.
        remainder = (remainder << _DIGIT_BITS) + brought_down - matrix @ digits[-1]
        if (after_the_point := len(digits) - whole_digits) >= next_try:
            next_try += 1 + next_try // 4
            if found := _read_off(system, wanted, digits, after_the_point * _DIGIT_BITS):
                return found
    return None


def _split(wanted: list[list[int]]) -> tuple[np.ndarray, list[np.ndarray]]:
    """A small head of each number, and its other digits, the last first, as for long division."""
    head, digits = np.array(wanted, object), []
    while np.abs(head).max() > _LARGEST_ENTRY:
        digits.append((head % 2**_DIGIT_BITS).astype(np.int64))
        head >>= _DIGIT_BITS
    return head.astype(np.int64), digits


def _joined(digits: list[np.ndarray]) -> np.ndarray:
    if len(digits) == 1:
        return digits[0].astype(object)
    half = len(digits) // 2
    joined: np.ndarray = (_joined(digits[:-half]) << half * _DIGIT_BITS) + _joined(digits[-half:])
    return joined


def _read_off(
    system: list[dict[int, int]], wanted: list[list[int]], digits: list[np.ndarray], bits: int
) -> tuple[list[list[int]], int] | None:
    """The fractions that the digits stand for, of which so many bits come after the point."""
    limit = 1 << (bits // 2 - 24)

    def widened(denominator: int, scaled: int) -> int:
        """The denominator, times whatever more it takes to make this entry whole."""
        rest = scaled * denominator % (1 << bits)
        if min(rest, (1 << bits) - rest) < limit << 20:
            return denominator
        return denominator * Fraction(rest, 1 << bits).limit_denominator(limit << 8).denominator

    probes = Random(0).choices(range(digits[0].size), k=8)
    denominator = 1
    for scaled in _joined([digit.flat[probes] for digit in digits]):
        if (denominator := widened(denominator, scaled)) > limit:
            return None
    all_scaled = _joined(digits)
    for scaled in all_scaled.flat:
        if (denominator := widened(denominator, scaled)) > limit:
            return None
    numerators = (all_scaled * denominator + (1 << bits - 1)) >> bits
    for row, gains in zip(system, wanted, strict=True):
        left = sum(entry * numerators[target] for target, entry in row.items())
        if list(np.atleast_1d(left)) != [gain * denominator for gain in gains]:
            return None
    return numerators.tolist(), denominator

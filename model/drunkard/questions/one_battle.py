"""The matrix of the one-battle model, and the values of the cards that it leaves as they are."""

from fractions import Fraction

from sympy import QQ, ZZ
from sympy.polys.matrices import DomainMatrix

from drunkard.base.errors import LimitError
from drunkard.games.war.rules import Rules
from drunkard.games.war.trick import beats


def card_values(rules: Rules) -> list[Fraction]:
    """The row sums of the limit of the matrix's powers, lowest rank first."""
    counts = battle_counts(rules)
    anchor_rank(counts)
    return list(map(as_fraction, _fixed_vector(counts, rules.deck.copies)))


def as_fraction(rational: "QQ.dtype") -> Fraction:
    """Any of sympy's rational numbers as Python's."""
    return Fraction(int(rational.numerator), int(rational.denominator))


def battle_counts(rules: Rules) -> list[list[int]]:
    """The matrix of one battle, times the number of other cards."""
    copies = rules.deck.copies
    ranks = range(len(copies))
    counts = [
        [copies[other] if beats(rules, rank, other) else 0 for other in ranks] for rank in ranks
    ]
    for rank in ranks:
        counts[rank][rank] = copies[rank] - 1 + sum(counts[rank])
    return counts


def anchor_rank(counts: list[list[int]]) -> int:
    """A rank that proves that the powers converge.

    Rescaled by the copies, the transposed matrix is a Markov chain. If every rank leads to one
    that can stay put, the chain has a single closed class and no period, so it has one limit.
    """
    takes = [{other for other, count in enumerate(row) if count} for row in counts]
    for rank in reversed(range(len(counts))):
        if counts[rank][rank] and len(_reached(takes, rank)) == len(counts):
            return rank
    raise LimitError("the powers of this matrix were not shown to converge")


def _reached(takes: list[set[int]], rank: int) -> set[int]:
    """By sets, since a graph of networkx takes seconds to build for a thousand ranks."""
    reached, waiting = {rank}, [rank]
    while waiting:
        new = takes[waiting.pop()] - reached
        reached |= new
        waiting += new
    return reached


def _fixed_vector(counts: list[list[int]], copies: tuple[int, ...]) -> list["QQ.dtype"]:
    """The v with M v = v under which the whole deck is worth its number of cards."""
    size, ranks = sum(copies), len(copies)
    rows = [list(row) for row in counts]
    for rank in range(ranks):
        rows[rank][rank] -= size - 1
    # The copies are a left fixed vector, so one equation is spare: the scale takes its place.
    system = whole_matrix([list(copies), *rows[1:]]).to_field()
    wanted = DomainMatrix.from_list([[size]] + [[0]] * (ranks - 1), QQ)
    return list(system.lu_solve(wanted).to_list_flat())


def whole_matrix(rows: list[list[int]]) -> DomainMatrix:
    return DomainMatrix([list(map(ZZ.dtype, row)) for row in rows], (len(rows), len(rows)), ZZ)

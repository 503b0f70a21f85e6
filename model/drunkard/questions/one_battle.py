"""The matrix of the one-battle model, and the values of the cards that it leaves as they are."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import comb, lcm

from sympy import QQ, ZZ
from sympy.polys.matrices import DomainMatrix

from drunkard.base.errors import LimitError
from drunkard.games.deck import Card, Pile
from drunkard.games.war.rules import Rules


def card_values(rules: Rules, rivals: int = 1) -> list[Fraction]:
    """The row sums of the limit of the matrix's powers, lowest rank first."""
    counts = battle_counts(rules, rivals)
    anchor_rank(counts)
    fixed = _fixed_vector(counts, battle_divisor(rules, rivals), rules.deck.copies)
    return list(map(as_fraction, fixed))


def as_fraction(rational: "QQ.dtype") -> Fraction:
    """Any of sympy's rational numbers as Python's."""
    return Fraction(int(rational.numerator), int(rational.denominator))


def battle_divisor(rules: Rules, rivals: int = 1) -> int:
    """What makes the matrix whole. With one rival, that is the number of other cards."""
    return comb(rules.deck.size - 1, rivals) * _lots(rivals)


def _lots(rivals: int) -> int:
    """So many lots can be shared evenly by those who tie above some other card."""
    return lcm(*range(1, rivals + 1))


def battle_counts(rules: Rules, rivals: int = 1) -> list[list[int]]:
    """The matrix of one battle, times its divisor."""
    copies, lots = rules.deck.copies, _lots(rivals)
    counts = [[0] * len(copies) for _ in copies]
    for rank, row in enumerate(counts):
        twins = copies[rank] - 1
        for sign, losers in _tables_won(rules, rank, rivals):
            losing = sum(copies[loser] for loser in losers)
            # Whoever wins a tie gets all the tied cards, so each keeps one on average.
            row[rank] += sign * lots * comb(twins + losing, rivals)
            takes_one_loser = sum(
                comb(twins, tied) * comb(losing - 1, rivals - tied - 1) * lots // (tied + 1)
                for tied in range(min(rivals, twins + 1) if losers else 0)
            )
            for loser in losers:
                row[loser] += sign * copies[loser] * takes_one_loser
    return counts


def _tables_won(rules: Rules, rank: Card, rivals: int) -> Iterator[tuple[int, list[Card]]]:
    """The tables on which this rank is best, by inclusion and exclusion.

    Each term is a sign and some ranks, and stands for all tables with no others beside this one.
    Only the lowest and the highest rank can change how the rest compare, so it goes by which of
    those two are up.
    """
    ranks = range(len(rules.deck.ranks))
    ends = tuple({ranks[0], ranks[-1]} - {rank})
    for up in _subsets(ends):
        if len(up) > rivals or (up and rules.best_card((rank, *up)) != rank):
            continue
        others = [other for other in ranks[1:-1] if other != rank and len(up) < rivals]
        losers = [other for other in others if rules.best_card((rank, other, *up)) == rank]
        for allowed in _subsets(up):
            yield (-1) ** (len(up) - len(allowed)), [*losers, *allowed]


def _subsets(cards: Pile) -> list[Pile]:
    return [some for size in range(len(cards) + 1) for some in combinations(cards, size)]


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


def _fixed_vector(
    counts: list[list[int]], divisor: int, copies: tuple[int, ...]
) -> list["QQ.dtype"]:
    """The v with M v = v under which the whole deck is worth its number of cards."""
    size, ranks = sum(copies), len(copies)
    rows = [list(row) for row in counts]
    for rank in range(ranks):
        rows[rank][rank] -= divisor
    # The copies are a left fixed vector, so one equation is spare: the scale takes its place.
    system = whole_matrix([list(copies), *rows[1:]]).to_field()
    wanted = DomainMatrix.from_list([[size]] + [[0]] * (ranks - 1), QQ)
    return list(system.lu_solve(wanted).to_list_flat())


def whole_matrix(rows: list[list[int]]) -> DomainMatrix:
    return DomainMatrix([list(map(ZZ.dtype, row)) for row in rows], (len(rows), len(rows)), ZZ)

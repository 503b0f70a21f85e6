"""The odds of any deal for two with mixed piles, read from the solved hands of its cards."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from math import comb
from typing import NamedTuple

import numpy as np

from drunkard.backends.registry import PYTHON, Engine, choose
from drunkard.backends.solved_hands import Array, Column, SolvedHands, Wanted, exact_hands
from drunkard.base import limits
from drunkard.base.errors import LimitError
from drunkard.base.numbers import roughly
from drunkard.core.orders import selections
from drunkard.core.solving.enclosing import Range
from drunkard.core.solving.figures import Figures
from drunkard.games.dealing import Dealing
from drunkard.games.deck import Card, Pile
from drunkard.games.war.hands import Hands, has_exact_odds
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Execution


class Estimate(NamedTuple):
    """The true number is no further from `value` than `error`."""

    value: Fraction
    error: Fraction

    @property
    def range(self) -> Range:
        return self.value - self.error, self.value + self.error


class Deals(NamedTuple):
    """Deals of the same cards. Each row is a hand of seat 1."""

    solved: SolvedHands
    numbers: Array
    ways: Array
    """In how many ways the dealer gives it, as Python's integers."""
    first: Array
    """Seat 1's count of each rank of the deck."""
    second: Array


def total(terms: Iterable[tuple[Column, Array, Array]]) -> Estimate:
    """The sum of weight times figure, for each column with its hands' numbers and their weights."""
    value = error = Fraction(0)
    for column, numbers, weights in terms:
        value += Fraction(int(weights @ column.whole(numbers)), column.denominator)
        error += int(np.abs(weights).sum()) * column.error
    return Estimate(value, error)


@dataclass
class HandSolver:
    """It solves each set of cards once. `PYTHON` gives fractions, and a kernel gives bounds."""

    rules: Rules
    engine: Engine
    wanted: Wanted
    execution: Execution
    _solved: dict[Pile, SolvedHands] = field(default_factory=dict)

    @classmethod
    def for_deals(cls, starts: Dealing, wanted: Wanted, execution: Execution) -> "HandSolver":
        """With fractions where those are in reach. Raises `LimitError` if nothing is."""
        rules = starts.model
        assert isinstance(rules, Rules)
        if has_exact_odds(rules, sum(hands.count for hands, _ in cards_in_play(starts))):
            return cls(rules, PYTHON, wanted, execution)
        if (kernel := choose(rules, "solve")) == PYTHON:
            raise LimitError("bounds for every hand need numba, which is not installed")
        return cls(rules, kernel, wanted, execution)

    @property
    def exact(self) -> bool:
        return self.engine == PYTHON

    def solved(self, hands: Hands) -> SolvedHands:
        if hands.cards not in self._solved:
            if self.exact:
                self._solved[hands.cards] = exact_hands(self.rules, hands)
            else:
                solve = self.engine.works["solve"]().solve_hands
                self._solved[hands.cards] = solve(self.rules, hands, self.wanted, self.execution)
        return self._solved[hands.cards]

    def deals(self, starts: Dealing) -> list[Deals]:
        return [self._deals(starts, hands, ways) for hands, ways in cards_in_play(starts)]

    def _deals(self, starts: Dealing, hands: Hands, ways_to_choose: int) -> Deals:
        """Seat 1 gets its typed cards, and some of those that were not typed, rank by rank."""
        typed = tuple(card for card in starts.piles[0] if card is not None)
        unknown = Counter(hands.cards) - Counter(_typed_cards(starts))
        numbers, missing = np.array([hands.number(typed)]), np.array([starts.piles[0].count(None)])
        ways, left = np.array([ways_to_choose], object), unknown.total()
        for rank, copies in unknown.items():
            drawn, left = np.arange(copies + 1), left - copies
            still = missing[:, None] - drawn
            rows, counts = np.nonzero((still >= 0) & (still <= left))
            numbers = numbers[rows] + counts * hands.number((rank,))
            ways = ways[rows] * np.array([comb(copies, count) for count in drawn], object)[counts]
            missing = still[rows, counts]
        first, second = np.zeros((2, len(numbers), len(self.rules.deck.ranks)), int)
        for rank, copies, stride in zip(hands.ranks, hands.copies, hands.strides, strict=True):
            first[:, rank] = numbers // stride % (copies + 1)
            second[:, rank] = copies - first[:, rank]
        return Deals(self.solved(hands), numbers, ways, first, second)

    def figures(self, starts: Dealing) -> Figures[Range]:
        deals = self.deals(starts)
        ending = [each.ways * each.solved.can_end[each.numbers] for each in deals]
        all_ways, ending_ways = sum(each.ways.sum() for each in deals), sum(map(sum, ending))

        def mean(name: str, divisor: int) -> Range:
            columns = (getattr(each.solved, name) for each in deals)
            low, high = total(zip(columns, (d.numbers for d in deals), ending, strict=True)).range
            return low / divisor, high / divisor

        ends = Fraction(ending_ways, all_ways)
        drawn, lead = mean("drawn", all_ways), mean("lead", all_ways)
        first = (ends - drawn[1] + lead[0]) / 2, (ends - drawn[0] + lead[1]) / 2
        second = (ends - drawn[1] - lead[1]) / 2, (ends - drawn[0] - lead[0]) / 2
        wins = [second, first] if self.rules.goal == "giveaway" else [first, second]
        return Figures(
            [*wins, drawn, (1 - ends, 1 - ends)],
            ends < 1,
            mean("tricks", ending_ways) if ending_ways else None,
            None if self.wanted.within is None else mean("over_within", all_ways),
        )


def _typed_cards(starts: Dealing) -> list[Card]:
    return [card for card in starts.template if card is not None]


def cards_in_play(starts: Dealing) -> list[tuple[Hands, int]]:
    """Each set of cards that the deal can bring into the game, and in how many ways it does."""
    typed = _typed_cards(starts)
    choices = selections(Counter(starts.pool), sum(starts.sizes) - len(typed))
    sets = [
        (Hands(tuple(sorted([*typed, *drawn]))), ways)
        for drawn, ways in islice(choices, limits.SOLVED_SETS_OF_CARDS + 1)
    ]
    if len(sets) > limits.SOLVED_SETS_OF_CARDS:
        raise LimitError(
            f"this deal can bring over {limits.SOLVED_SETS_OF_CARDS:,} different sets of cards "
            "into the game, too many to solve"
        )
    if (count := sum(hands.count for hands, _ in sets)) > limits.SOLVED_HANDS:
        raise LimitError(
            f"these cards make {roughly(count)} different hands, and the limit for solving "
            f"every hand is {limits.SOLVED_HANDS:,}"
        )
    return sets

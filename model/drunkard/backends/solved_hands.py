"""The odds of every hand, where two players have mixed piles: in fractions, or within an error."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from drunkard.base.errors import LimitError
from drunkard.core.chain import explore
from drunkard.core.chance import Chance
from drunkard.core.solving.absorbing import absorbing, lumped
from drunkard.core.solving.linear import solve
from drunkard.core.starts import Starts
from drunkard.games.cards import Position
from drunkard.games.war.hands import Hands, lead_matters
from drunkard.games.war.rules import Rules

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

END_IN_DOUBT = "a hand that can end its game can also get stuck, which this method does not serve"
"""No such game is known, but none is proved impossible."""


class Wanted(NamedTuple):
    width: float
    """Of the bounds on each figure."""
    lengths: bool = True
    """Whether that goes for the lengths too. If not, their bounds are wide, which saves time."""
    within: int | None = None


class Column(NamedTuple):
    """One figure for each hand, by the hands' numbers."""

    numerators: Array
    denominator: int
    error: Fraction = Fraction(0)
    """The most by which any of them can be wrong."""

    def whole(self, numbers: Array) -> Array:
        """The numerators of these hands as Python's integers, in which sums are exact."""
        return np.array(list(map(int, self.numerators[numbers].tolist())), object)


@dataclass(frozen=True, slots=True, kw_only=True)
class SolvedHands:
    """By the hand of seat 1, which leads. The empty hand and the whole deck are there too."""

    hands: Hands
    can_end: Array
    """Such a hand ends its game with probability 1. For any other, all the columns are 0."""
    lead: Column
    """The chance that seat 1 gets all the cards, less the chance that seat 2 does."""
    drawn: Column
    tricks: Column
    over_within: Column | None = None


class _EveryHand(Starts):
    def __init__(self, rules: Rules, hands: Hands) -> None:
        super().__init__(rules)
        self._hands = hands

    def draw(self, chance: Chance) -> Position:
        last = self._hands.count - 1
        number = chance.pick(range(1, last))
        return Position((self._hands.hand(number), self._hands.hand(last - number)))


def exact_hands(rules: Rules, hands: Hands) -> SolvedHands:
    """From the game written out, whose first states are its starts: the hands in turn."""
    plain = rules.replace(goal="collect", lead=rules.lead if lead_matters(rules) else "fixed")
    chain = explore(_EveryHand(plain, hands))
    [merged], classes = lumped([absorbing(chain)])
    if any(merged.outcomes[-1] in moves for moves in merged.rows):
        raise LimitError(END_IN_DOUBT)
    solution = solve(merged.rows, merged.gains())
    table = np.zeros((hands.count, 5), object)  # each seat's win, a draw, no end, and the tricks
    table[-1, 0] = table[0, 1] = solution.denominator
    living = sorted(state for state in chain.distances() if state >= 0)
    for state, name in zip(living, classes, strict=True):
        if state in chain.starts:
            table[state + 1] = solution.numerators[name]
    first, second, drawn, _, tricks = table.T
    return SolvedHands(
        hands=hands,
        can_end=first + second + drawn > 0,
        lead=Column(first - second, solution.denominator),
        drawn=Column(drawn, solution.denominator),
        tricks=Column(tricks, solution.denominator),
    )

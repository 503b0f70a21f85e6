"""Seat 1's best order against an opponent whose order is known, or likely."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from drunkard.base.display import Displayable
from drunkard.base.errors import InputError
from drunkard.games.deck import Pile
from drunkard.games.naming import write_pile
from drunkard.games.tactical.game import TacticalGame
from drunkard.games.war.rules import Rules
from drunkard.games.war.trick import beats

_EXACT_IN_A_FLOAT = 2**50


@dataclass(frozen=True, slots=True, kw_only=True)
class Reply(Displayable):
    """The order with the largest expected lead in banked cards; of several, the largest bank.

    Attributes:
        games: For each of seat 2's orders, its chance and the `TacticalGame` against it.
        shuffled_lead: The expected lead of a shuffled hand, whatever the opponent does.
    """

    games: tuple[tuple[Fraction, TacticalGame], ...]
    shuffled_lead: Fraction

    @property
    def rules(self) -> Rules:
        """The rules that this holds for."""
        return self.games[0][1].rules

    @property
    def order(self) -> str:
        """Seat 1's best order, as text."""
        return write_pile(self.rules.deck, self.games[0][1].orders[0])

    @property
    def expected_bank(self) -> tuple[Fraction, ...]:
        """For each seat, the mean number of cards that it banks."""
        return tuple(
            sum((chance * game.banks[seat] for chance, game in self.games), Fraction())
            for seat in range(2)
        )

    @property
    def lead(self) -> Fraction:
        """Seat 1's expected bank less seat 2's."""
        return self.expected_bank[0] - self.expected_bank[1]

    @property
    def gain(self) -> Fraction:
        """What the knowledge is worth: `lead` less `shuffled_lead`."""
        return self.lead - self.shuffled_lead


def expected_banks(rules: Rules, first: Pile, second: Pile) -> tuple[Fraction, Fraction]:
    """Under a shuffle any two cards meet with chance 1/n, and the taker banks both."""

    def bank(hand: Pile, other: Pile) -> Fraction:
        pairs = (
            count * others
            for card, count in Counter(hand).items()
            for against, others in Counter(other).items()
            if beats(rules, card, against)
        )
        return Fraction(2 * sum(pairs), len(hand))

    return bank(first, second), bank(second, first)


def reply_to(rules: Rules, hand: Pile, orders: Sequence[tuple[Fraction, Pile]]) -> Reply:
    """An assignment of cards to tricks. Scores are whole numbers, so the solver is exact."""
    from scipy.optimize import linear_sum_assignment

    total = sum(weight for weight, _ in orders)
    chances = [weight / total for weight, _ in orders]
    scale = lcm(*(chance.denominator for chance in chances))
    a_lead = scale * len(hand) + 1  # outweighs any difference in the bank
    if 4 * a_lead * scale * len(hand) > _EXACT_IN_A_FLOAT:
        raise InputError("the weights are too fine to be solved exactly; round them")

    def score(card: int, trick: int) -> int:
        points = 0
        for chance, (_, order) in zip(chances, orders, strict=True):
            if beats(rules, card, order[trick]):
                points += int(chance * scale) * (a_lead + 1)
            elif beats(rules, order[trick], card):
                points -= int(chance * scale) * a_lead
        return points

    scores = [[score(card, trick) for card in hand] for trick in range(len(hand))]
    best = tuple(hand[index] for index in linear_sum_assignment(scores, maximize=True)[1])
    own, other = expected_banks(rules, hand, orders[0][1])
    games = (TacticalGame(rules, (best, order)) for _, order in orders)
    return Reply(games=tuple(zip(chances, games, strict=True)), shuffled_lead=own - other)

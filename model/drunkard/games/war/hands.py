"""Every way in which two seats can share some cards, numbered by the hand of one of them."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from math import prod

from drunkard.base import limits
from drunkard.games.deck import Card, Pile
from drunkard.games.war.rules import Rules


def has_exact_odds(rules: Rules, positions: int) -> bool:
    """Whether fractions are worth trying. Mixed piles make few positions, but long fractions."""
    if rules.winnings != "mixed" or rules.count_after:  # with a count, no position comes back
        return True
    if rules.tie in ("dispute", "discard") and not rules.deck.distinct:
        return positions <= limits.EXACT_HANDS_WITH_LONG_FRACTIONS
    return positions <= limits.EXACT_HANDS


def lead_matters(rules: Rules) -> bool:
    """Whether, with mixed piles, it can make a difference who leads."""
    return rules.tie == "dispute" and rules.short == "earlier" and not rules.deck.distinct


@dataclass(frozen=True)
class Hands:
    """A hand's number has a digit for each rank, which is its count of that rank.

    So the empty hand is the first, the whole deck is the last, and the numbers of the two seats'
    hands lie equally far from either end.
    """

    cards: Pile
    """Those in play, sorted."""

    @cached_property
    def ranks(self) -> tuple[Card, ...]:
        return tuple(Counter(self.cards))

    @cached_property
    def copies(self) -> tuple[int, ...]:
        return tuple(Counter(self.cards).values())

    @cached_property
    def strides(self) -> tuple[int, ...]:
        """For each rank, by how much one more card of it raises a hand's number."""
        digits = [count + 1 for count in self.copies]
        return tuple(prod(digits[:place]) for place in range(len(digits)))

    @cached_property
    def count(self) -> int:
        return prod(count + 1 for count in self.copies)

    def number(self, hand: Pile) -> int:
        return sum(self.strides[self.ranks.index(card)] for card in hand)

    def hand(self, number: int) -> Pile:
        places = zip(self.ranks, self.copies, self.strides, strict=True)
        counts = {rank: number // stride % (copies + 1) for rank, copies, stride in places}
        return tuple(Counter(counts).elements())

"""Tactical Drunkard itself: each hand is played through once, and won tricks are banked."""

from collections.abc import Sequence
from dataclasses import dataclass

from drunkard.base.display import Displayable
from drunkard.core.steps import Seat
from drunkard.games.deck import Pile
from drunkard.games.war.rules import Rules


def taker_of(rules: Rules, cards: Pile) -> Seat | None:
    """None if the best card is tied: that trick leaves the game."""
    best = rules.best_card(cards)
    return cards.index(best) if cards.count(best) == 1 else None


def winner_of(banks: Sequence[int]) -> Seat | None:
    return banks.index(max(banks)) if banks.count(max(banks)) == 1 else None


@dataclass(frozen=True, slots=True)
class TacticalGame(Displayable):
    """One game of Tactical Drunkard, played out.

    Attributes:
        rules: The rules that this holds for.
        orders: Each seat's hand in the order of play, with ranks as indices from 0.
    """

    rules: Rules
    orders: tuple[Pile, ...]

    @property
    def takers(self) -> tuple[int | None, ...]:
        """The seat, from 1, that takes each trick, or None for a tie."""
        seats = (taker_of(self.rules, cards) for cards in zip(*self.orders, strict=True))
        return tuple(None if seat is None else seat + 1 for seat in seats)

    @property
    def banks(self) -> tuple[int, ...]:
        """For each seat, the number of cards that it banks."""
        players, takers = len(self.orders), self.takers
        return tuple(players * takers.count(seat + 1) for seat in range(players))

    @property
    def winner(self) -> int | None:
        """The seat, from 1, with the largest bank, or None for a draw."""
        seat = winner_of(self.banks)
        return None if seat is None else seat + 1

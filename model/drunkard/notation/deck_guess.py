"""The deck of a file of deals, where nobody named one."""

from contextlib import suppress
from typing import Any

from drunkard.base.errors import InputError
from drunkard.games.cards import CardGame
from drunkard.games.deck import STANDARD_DECKS, Deck, read_deck
from drunkard.notation.many_deals import read_deals
from drunkard.notation.reading import Deal

_ANY_NUMBERS = read_deck("0-63x16")


def guessed_deck(text: str, **how: Any) -> Deck | None:
    """A standard deck that a deal uses up, or that holds every deal; or else a run used up."""
    holding = []
    for deck in STANDARD_DECKS.values():
        if deals := _deals(deck, text, how):
            if _used_up(deck, deals):
                return deck
            holding.append(deck)
    if deals := _deals(_ANY_NUMBERS, text, how):
        cards = [[card for pile in deal.piles for card in pile] for deal in deals]
        most = max(cards, key=len)
        with suppress(InputError):
            run = read_deck(f"{min(most)}-{max(most)}x{max(map(most.count, most))}")
            if not holding and _used_up(run, _deals(run, text, how)):
                return run
    return next(iter(holding), None)


def _deals(deck: Deck, text: str, how: dict[str, Any]) -> list[Deal]:
    """None at all, unless every row can be read."""
    with suppress(InputError):
        found = read_deals(CardGame(deck=deck), text, **how)
        return [] if found.faults else list(found.deals.values())
    return []


def _used_up(deck: Deck, deals: list[Deal]) -> bool:
    """But for any cards that an even deal leaves over."""
    sizes = ((sum(map(len, deal.piles)), len(deal.piles)) for deal in deals)
    return any(cards in (deck.size, deck.size - deck.size % seats) for cards, seats in sizes)

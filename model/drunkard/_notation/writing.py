"""Cards as text that reads back as the same cards."""

import json
from collections.abc import Iterable

from drunkard._deck import Card, Deck


def write_pile(deck: Deck, pile: Iterable[Card]) -> str:
    """The cards by name, top card first. A name that is not one word goes in quotes."""
    names = (deck.ranks[card] for card in pile)
    return " ".join(
        name if name.isalnum() else json.dumps(name, ensure_ascii=False) for name in names
    )


def write_deal(deck: Deck, piles: Iterable[Iterable[Card]]) -> str:
    """The piles as in `A 6 / K 7`. An empty pile is a dash."""
    return " / ".join(write_pile(deck, pile) or "-" for pile in piles)

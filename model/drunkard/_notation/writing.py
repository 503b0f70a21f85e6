"""Cards as text that reads back as the same cards."""

import json
from collections.abc import Iterable
from functools import lru_cache

from drunkard._deck import Card, Deck


@lru_cache(maxsize=32)
def _spellings(ranks: tuple[str, ...]) -> list[str]:
    return [name if name.isalnum() else json.dumps(name, ensure_ascii=False) for name in ranks]


def write_pile(deck: Deck, pile: Iterable[Card]) -> str:
    """The cards by name, top card first. A name that is not one word goes in quotes."""
    return " ".join(map(_spellings(deck.ranks).__getitem__, pile))


def write_deal(deck: Deck, piles: Iterable[Iterable[Card]]) -> str:
    """The piles as in `A 6 / K 7`. An empty pile is a dash."""
    return " / ".join(write_pile(deck, pile) or "-" for pile in piles)

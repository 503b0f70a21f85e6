"""Cards and decks as text: to be read back as the same cards, or in a sentence."""

import json
from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest

from drunkard.games.deck import STANDARD_DECKS, Card, Deck, PartPile, Pile

_TITLES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"} | dict(
    zip(
        map(str, range(2, 11)),
        ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"],
        strict=True,
    )
)


def write_rank(name: str) -> str:
    return name if name.isalnum() else json.dumps(name, ensure_ascii=False)


@lru_cache(maxsize=32)
def _spellings(ranks: tuple[str, ...]) -> list[str]:
    return list(map(write_rank, ranks))


def write_pile(deck: Deck, pile: Iterable[Card]) -> str:
    """The cards by name, top card first. A name that is not one word goes in quotes."""
    return " ".join(map(_spellings(deck.ranks).__getitem__, pile))


def write_deal(deck: Deck, piles: Iterable[Iterable[Card]]) -> str:
    """The piles as in `A 6 / K 7`. An empty pile is a dash."""
    return " / ".join(write_pile(deck, pile) or "-" for pile in piles)


def write_partial(deck: Deck, piles: Iterable[PartPile], is_open: Iterable[bool]) -> str:
    """With `?` for an unknown card, and `...` under a pile that goes on."""
    names = _spellings(deck.ranks)
    written = []
    for pile, goes_on in zip(piles, is_open, strict=True):
        words = ["?" if card is None else names[card] for card in pile]
        written.append(" ".join([*words, "..."] if goes_on else words))
    return " / ".join(written)


def write_hands(deck: Deck, piles: Iterable[Pile], sides: Iterable[Pile], side: str) -> str:
    """The piles, each followed by any side pile that has cards, in this format."""
    return " / ".join(
        (write_pile(deck, pile) or "-") + (side.format(write_pile(deck, more)) if more else "")
        for pile, more in zip_longest(piles, sides, fillvalue=())
    )


def deck_phrase(deck: Deck) -> str:
    """The deck as it reads in a sentence: `the 36-card deck`, `the deck 6x2`."""
    name = str(deck)
    if ":" in name:  # rank by rank, which is too long for a sentence
        return f"this deck of {deck.size} cards"
    if name == "54-high":
        return "the 54-card deck with high jokers"
    return f"the {name}-card deck" if name in STANDARD_DECKS else f"the deck {name}"


def rank_title(deck: Deck, rank: str) -> str:
    """The rank as it reads in a sentence: `the Six`, `rank 3`."""
    return f"the {_TITLES.get(rank, rank)}" if deck in STANDARD_DECKS.values() else f"rank {rank}"

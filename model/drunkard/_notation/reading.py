"""From a typed deal to the position in which its game begins."""

from collections import Counter
from typing import TypeAlias

from drunkard._errors import InputError, quoted
from drunkard._game import Position, opening
from drunkard._rules import Rules

DealSource: TypeAlias = str | Position


def seated(rules: Rules, deal: DealSource) -> tuple[Rules, Position]:
    """The deal as a position, and the rules with one player for each of its piles."""
    deck = rules.deck
    if isinstance(deal, str):
        typed = [pile.split() for pile in deal.split("/")]
        for name in (name for pile in typed for name in pile if name not in deck.ranks):
            raise InputError(f"{quoted(name)} is not a card of the deck {deck}")
        deal = opening(rules, tuple(tuple(map(deck.ranks.index, pile)) for pile in typed))
    if len(deal.piles) < 2 or not all(deal.piles):
        raise InputError('a deal needs two piles or more, none of them empty, as in "A 6 / K 7"')
    for card, times in Counter(sum(deal.piles, ())).items():
        if times > deck.copies[card]:
            name = quoted(deck.ranks[card])
            raise InputError(f"the deal has {times} of {name}; the deck has {deck.copies[card]}")
    return rules.replace(players=len(deal.piles)), deal

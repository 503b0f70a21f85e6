"""A deck that some cards do fit, for a message that refuses them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from drunkard.base.errors import Argument, InputError
from drunkard.games.deck import STANDARD_DECKS, Deck, read_deck
from drunkard.notation.cards import has_court_cards
from drunkard.notation.lexicon import Lexicon, number_in

_COMMON_RUNS = ("13x4", "0-9", "0-12x4", "36x1", "52x1", "0-51")


def deck_advice(deck: Deck, deals: Sequence[Sequence[str]]) -> list[object]:
    """The end of a message, or nothing. Each deal is all its words."""
    # Beggar-my-neighbour takes no usual deck, and no other helps where the notation is at fault.
    if "-" in deck.ranks or all(map(Lexicon(deck).fits, deals)):
        return []
    numbers = [[number_in(word) for word in deal] for deal in deals]
    plain = [[n for n in deal if n is not None] for deal in numbers]
    runs = list(_runs(plain)) if plain == numbers and any(plain) else []
    standard = [STANDARD_DECKS[name] for name in ("36", "52", "54")]
    for other in standard + runs if has_court_cards(deck) else runs + standard:
        if other != deck and all(map(Lexicon(other).fits, deals)):
            advice: list[object] = ["; the cards fit ", Argument("deck", str(other))]
            if runs and has_court_cards(deck) and min(chain(*plain)) == 1 and len(other.ranks) < 14:
                ace_one = [Argument("deck", "52"), " ", Argument("cards", "ace-one")]
                advice += [", or ", *ace_one, " if 1 is the Ace"]
            return advice
    return []


def _runs(deals: list[list[int]]) -> Iterator[Deck]:
    """The run that a deal uses up, then the common ones, then the smallest that holds them all."""
    low, high = min(chain(*deals)), max(chain(*deals))
    copies = max(max(Counter(deal).values(), default=1) for deal in deals)
    tight = f"{low}-{high}x{copies}"
    uses_it_up = any(len(deal) == (high - low + 1) * copies for deal in deals)
    names = [*_COMMON_RUNS, f"{min(low, 1)}-{high}x{copies}"]
    for name in [tight, *names] if uses_it_up else names:
        with suppress(InputError):  # too large a deck
            yield read_deck(name)

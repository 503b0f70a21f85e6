"""One notation for a whole input, and the reason when a deal cannot be read in it."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import TypeAlias

from drunkard.base.errors import Argument, InputError, quoted, suggest
from drunkard.games.deck import Deck, Pile
from drunkard.games.naming import deck_phrase, rank_title, write_pile
from drunkard.notation.ambiguity import two_readings
from drunkard.notation.cards import (
    GUESSED,
    MARKS,
    NOTATIONS,
    Notation,
    NotationName,
    debts_as_cards,
    folded,
    has_court_cards,
    has_cyrillic_ace,
)
from drunkard.notation.deck_advice import deck_advice

_ADVICE_SAMPLE = 200
_LAST_TRIED = ("german", "polish")
"""They share A and K with English, and would make AD, the Ace of diamonds, two cards."""
Words: TypeAlias = Sequence[Sequence[str]]
"""One deal: the words of each pile."""


class _Reading:
    """What every word of the input means in one notation."""

    def __init__(self, name: str, meanings: dict[str, Pile | None]) -> None:
        self.name = name
        self.meanings = {word: cards for word, cards in meanings.items() if cards is not None}
        self.unknown = meanings.keys() - self.meanings.keys()
        self.packed = {word for word, cards in self.meanings.items() if len(cards) > 1}
        self._numbers = set(filter(str.isdigit, self.packed))

    def unread(self, pile: Sequence[str]) -> set[str]:
        """Digits are packed only in a pile that is one word: `6 789` is more likely a slip."""
        unknown = self.unknown.intersection(pile) if self.unknown else set()
        return unknown | self._numbers.intersection(pile) if self._numbers and pile[1:] else unknown

    def reads(self, deal: Words) -> bool:
        return not any(map(self.unread, deal))

    def score(self, deals: Sequence[Words]) -> int:
        if self._numbers:
            return sum(map(self.reads, deals))
        return sum(all(map(self.unknown.isdisjoint, deal)) for deal in deals)

    def piles(self, deal: Words) -> tuple[Pile, ...]:
        meaning = self.meanings.__getitem__
        return tuple(tuple(chain.from_iterable(map(meaning, pile))) for pile in deal)


class CardReader:
    """Reads deals in the notation that suits most of them. Refuses to choose between two games."""

    def __init__(self, deck: Deck, deals: Sequence[Words], notation: NotationName | None) -> None:
        if notation is not None and notation not in NOTATIONS:
            raise InputError(f"cards is {quoted(notation)}; {suggest(notation, NOTATIONS)}")
        court = has_court_cards(deck)
        if not court and notation is not None and notation not in GUESSED:
            raise InputError(
                Argument("cards", notation),
                f" is for decks with jacks and aces, and {deck_phrase(deck)} has its own ranks",
            )
        deals = [_without_debts(deck, deal) for deal in deals]
        self._deck, self._deals = deck, deals
        words = set(chain.from_iterable(chain.from_iterable(deals)))

        def reading(name: NotationName) -> _Reading:
            return _Reading(
                name, dict(zip(words, map(Notation(deck, name, words).cards, words), strict=True))
            )

        self._is_hexadecimal = (
            court
            and notation is None
            and "10" not in words
            and all(re.fullmatch("[2-9A-Ea-e]+", word) for word in words)
            and any(re.search("[B-Eb-e]", word) for word in words)
        )
        self._readings = list(map(reading, GUESSED if court else GUESSED[:1]))
        self._chosen = reading(notation) if notation and court else self._choose(deals, words)
        self._has_marks = any(card < 0 for card in chain(*self._chosen.meanings.values()))
        # Latin B and D stand in for letters of other languages, but are hexadecimal digits too.
        if self._is_hexadecimal and self._chosen.name in ("russian", "french", "german", "polish"):
            digits = reading("hex")
            both = [deal for deal in deals if digits.reads(deal) and self._chosen.reads(deal)]
            self._refuse_if_they_differ(self._chosen, digits, both)

    def _choose(self, deals: Sequence[Words], words: set[str]) -> _Reading:
        letters = set(folded("".join(words)))
        # A Z with no other German letter beside it is more likely a slip than a Ten.
        is_lone_z = "z" in letters and not letters & set("bdn")
        tried = [r for r in self._readings if not (r.name == "german" and is_lone_z)]
        scores = [reading.score(deals) for reading in tried]
        best = [r for r, score in zip(tried, scores, strict=True) if score == max(scores)]
        if not max(scores):
            return min(best, key=lambda reading: len(reading.unknown))
        if any(pile[1:] for deal in deals for pile in deal):  # spaces part the cards, then
            best = [reading for reading in best if not reading.packed] or best
        best = [reading for reading in best if reading.name not in _LAST_TRIED] or best
        has_other_ace = "a" in letters or any("t" in word.lower() for word in words)
        if has_cyrillic_ace(words) and not has_other_ace:
            best = [reading for reading in best if reading.name == "russian"] or best
        for other in best[1:]:
            if other.meanings != best[0].meanings:
                self._refuse_if_they_differ(best[0], other, deals)
        return best[0]

    def _refuse_if_they_differ(
        self, one: _Reading, other: _Reading, deals: Sequence[Words]
    ) -> None:
        flags = [Argument("cards", reading.name) for reading in (one, other)]
        for deal in deals:
            if one.reads(deal) != other.reads(deal):
                raise InputError(
                    "the deals are in more than one notation; choose ", flags[0], " or ", flags[1]
                )
            if one.reads(deal) and one.piles(deal) != other.piles(deal):
                word = next(w for w in chain(*deal) if one.meanings[w] != other.meanings[w])
                meanings = " or ".join(self._spoken(r.meanings[word]) for r in (one, other))
                games = [_with_marks(self._deck, reading.piles(deal)) for reading in (one, other)]
                raise two_readings(f"is {quoted(word)} {meanings}?", zip(flags, games, strict=True))

    def _spoken(self, cards: Pile) -> str:
        if len(cards) == 1:
            return rank_title(self._deck, self._deck.ranks[cards[0]]).removeprefix("the ").lower()
        return write_pile(self._deck, cards)

    def piles(self, deal: Words) -> tuple[Pile, ...]:
        deal = _without_debts(self._deck, deal)
        for seat, pile in enumerate(deal, 1):
            if unread := self._chosen.unread(pile):
                place, word = next((n, word) for n, word in enumerate(pile, 1) if word in unread)
                where = f"{quoted(word)} (pile {seat}, card {place}) "
                raise InputError(where, *self._why_not(word))
        piles = self._chosen.piles(deal)
        known = [[c for c in pile if c >= 0] for pile in piles] if self._has_marks else piles
        try:
            check_copies(self._deck, known)
        except InputError as error:
            raise InputError(error, *self._other_deck) from None
        return piles

    @cached_property
    def _other_deck(self) -> list[object]:
        deals = [
            [word for word in chain(*deal) if word not in MARKS]
            for deal in self._deals[:_ADVICE_SAMPLE]
        ]
        return deck_advice(self._deck, deals)

    def _why_not(self, word: str) -> list[object]:
        deck = self._deck
        if self._is_hexadecimal and not self._other_deck:
            return [
                "may be a hexadecimal rank; ",
                Argument("cards", "hex"),
                " reads A as 10 and E as the Ace",
            ]
        for reading in self._readings:
            if len(reading.meanings.get(word, ())) == 1:
                return [
                    f"is {reading.name} notation, and the input is read as {self._chosen.name}; "
                    "keep to one notation, or choose it with ",
                    Argument("cards", reading.name),
                ]
        if self._other_deck:
            return [f"is not in {deck_phrase(deck)}", *self._other_deck]
        ranks = deck.ranks if len(deck.ranks) < 16 else (*deck.ranks[:3], "...", deck.ranks[-1])
        return [f"is not a card of {deck_phrase(deck)}, whose ranks are {' '.join(ranks)}"]


def _without_debts(deck: Deck, deal: Words) -> Words:
    """Digits stand for debts only where the deal has no other card."""
    if "-" not in deck.ranks:
        return deal
    piles = [cards for pile in deal if (cards := debts_as_cards(deck, pile)) is not None]
    return piles if len(piles) == len(deal) else deal


def _with_marks(deck: Deck, piles: Sequence[Sequence[int]]) -> str:
    marks = {card: mark for mark, card in MARKS.items()}
    return " / ".join(
        " ".join(marks.get(card) or write_pile(deck, [card]) for card in pile) for pile in piles
    )


def check_copies(deck: Deck, piles: Sequence[Sequence[int]]) -> None:
    indices = range(len(deck.ranks))
    for card, times in Counter(chain.from_iterable(piles)).items():
        if card not in indices:
            raise InputError(f"{quoted(card)} is not the index of a rank of {deck_phrase(deck)}")
        if times > deck.copies[card]:
            raise InputError(
                f"the deal has {_several(deck, card, times)}, "
                f"and {deck_phrase(deck)} has only {deck.copies[card]}"
            )


def _several(deck: Deck, card: int, times: int) -> str:
    title = rank_title(deck, deck.ranks[card])
    if title.startswith("rank"):
        return f"{times} cards of {title}"
    plural = title.removeprefix("the ").lower() + ("es" if title.endswith("x") else "s")
    return f"{times} {plural} ({deck.ranks[card]})"

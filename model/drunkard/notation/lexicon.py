"""Which words and cells may be cards, before any notation is chosen."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache
from itertools import chain

from drunkard.base.errors import InputError
from drunkard.games.deck import STANDARD_DECKS, Deck
from drunkard.notation.cards import GUESSED, Notation, debts_as_cards, has_court_cards
from drunkard.notation.piles import named, plain

HAS_PILES = re.compile(r"[/|]|\]\W*\[|\]\s*,[^\[]*[:=]\s*\[")
SCHOOL_CLASS = re.compile(r"\d\d? ?[A-DАБВГД]", re.IGNORECASE)
_SUITED = {"6h", "6п"}  # words in whose company a letter may be a suit


class Shape(IntEnum):
    """The later the shape, the less likely it is that a cell has it by accident."""

    TEXT = 0
    SINGLE = 1
    """One card, or what could as well be a number, a date or a class such as 7A."""
    PACKED = 2
    SPACED = 3
    DEAL = 4


class Lexicon:
    """Judges text against one deck, in all notations at once."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        notations = [Notation(deck, name, _SUITED) for name in GUESSED]
        self._readers = [cache(notation.cards) for notation in notations]
        # A card that only a larger deck has makes a bad row, and no heading.
        if has_court_cards(deck):
            notations += [Notation(STANDARD_DECKS["54"], name, _SUITED) for name in GUESSED]
        self._notations = notations
        self.cards_in = cache(self._cards_in)
        self.is_prose = cache(self._is_prose)
        self.words = cache(self._words)

    def _cards_in(self, word: str) -> int | None:
        """0 for a suit, and None for a word that has nothing to do with cards."""
        if debts_as_cards(self.deck, [word]):
            return 1 if word in ("10", "...") else len(word)
        readings = [notation.cards(word) for notation in self._notations]
        sizes = [len(cards) for cards in readings if cards is not None]
        if not sizes:
            return 1 if re.fullmatch(r"\d\d?", word) else None
        is_english = readings[0] is not None and not word.istitle()
        is_a_name = min(sizes) > 1 and word.isalpha() and not word.isupper() and not is_english
        return None if is_a_name else max(sizes)  # Dad is not three French cards

    def _words(self, cell: str) -> list[str]:
        if "," not in cell or "0" not in self.deck.ranks:  # or else 7,0 is two cards
            cell = whole_number(cell)
        try:
            text = plain(self.deck, cell)
        except InputError:
            text = cell
        return [word for part in re.split(r"[/|\n]", text) for word in named(part).words]

    def share(self, cells: Iterable[str]) -> float:
        """The part of the words that are cards."""
        words = [word for cell in cells for word in self.words(cell)]
        return sum(self.cards_in(word) is not None for word in words) / max(1, len(words))

    def _is_prose(self, word: str) -> bool:
        """Whether this is a word of a language, and no card's name, even with a slip in it."""
        if not re.match(r"[^\W\d_]{3}", word) or self.cards_in(word) is not None:
            return False
        return not any(notation.nearly_reads(word) for notation in self._notations)

    def begins_with_prose(self, cell: str) -> bool:
        return any(map(self.is_prose, self.words(cell)[:1]))

    def shape(self, cell: str) -> Shape:
        if self.share([cell]) < 0.5:
            return Shape.TEXT
        sides = [self.words(side) for side in re.split(r"[/|]", cell)]
        if all(self.size(words) < 2 for words in sides) and "[" not in cell:
            return Shape.SINGLE
        if HAS_PILES.search(cell) and (not sides[1:] or all(self.share(s) for s in sides if s)):
            return Shape.DEAL
        if cell.isdecimal() or (SCHOOL_CLASS.fullmatch(cell) and " " not in cell):
            return Shape.SINGLE
        return Shape.SPACED if sides[0][1:] or "[" in cell else Shape.PACKED

    def size(self, words: Iterable[str]) -> int:
        """The number of cards, with a word that is none taken for one misspelt."""
        return sum(1 if cards is None else cards for cards in map(self.cards_in, words))

    def fits(self, words: Sequence[str]) -> bool:
        """Whether the deck has all these cards, in one notation."""
        words = debts_as_cards(self.deck, words) or words
        for reader in self._readers:
            piles = [cards for word in words if (cards := reader(word)) is not None]
            counts = Counter(card for card in chain(*piles) if card >= 0)
            has_enough = all(count <= self.deck.copies[card] for card, count in counts.items())
            if len(piles) == len(words) and has_enough:
                return True
        return False


def whole_number(cell: str) -> str:
    """`10` for a spreadsheet's `10,0` or `1.00E+01`; any other cell as it is."""
    if cell.isdecimal() or not cell[:1].isdecimal():
        return cell
    if re.fullmatch(r"\d([.,]\d*[eE]\+?|[eE]\+)0*\d", cell):
        cell = repr(float(cell.replace(",", ".")))
    return re.sub(r"^(\d+)(\.0+|,0{1,2})$", r"\1", cell)


def number_in(word: str) -> int | None:
    word = whole_number(word).rstrip(".")
    return int(word) if re.fullmatch(r"[0-9]{1,18}", word) else None


def counts_up(words: Sequence[str], starts: Iterable[int | None] = (0, 1)) -> bool:
    numbers = list(map(number_in, words))
    return any(n is not None and numbers == list(range(n, n + len(words))) for n in starts)

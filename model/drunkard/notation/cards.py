"""What one word means in each notation."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from drunkard.base.errors import nearest
from drunkard.games.beggar import DEBTS, is_beggars_deck
from drunkard.games.deck import Card, Deck, Pile
from drunkard.notation.piles import FIRST_STAND_IN, REST, UNKNOWN, marks_of

NotationName: TypeAlias = Literal[
    "english", "russian", "french", "numbers", "german", "polish", "ace-one", "hex"
]
NOTATIONS: tuple[NotationName, ...] = get_args(NotationName)
GUESSED = NOTATIONS[:6]
"""The others would pass too much that is meant otherwise, and must be asked for."""

MARKS = {UNKNOWN: -1, REST: -2}
"""What the marks read as. They are no cards, and never leave the reader."""

_LOOK_ALIKES = str.maketrans("авктснеорхјѕёακτβο", "abktcheopxjseaktbo")
_STANDARD = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_COURT = {  # from the ten up
    "english": "t j q k a",
    "russian": "10 в д,d к т",
    "french": "10 v d r a",
    "numbers": "10 11 12 13 14",
    "german": "z b d k a",
    "polish": "10 w d k a",
    "ace-one": "10 11,j 12,q 13,k 1",
    "hex": "a b c d e",
}
_WORDS = {  # from the two up
    "english": "two,deuce three four five six seven eight nine ten jack,knave queen king ace",
    "russian": "двойка,два тройка,три четвёрка,четыре пятёрка,пять шестёрка,шесть семёрка,семь "
    "восьмёрка,восемь девятка,девять десятка,десять валет дама король туз",
    "french": "deux trois quatre cinq six sept huit neuf dix valet dame roi as",
    "german": "zwei drei vier fünf sechs sieben acht neun zehn bube,unter dame,ober "
    "könig,koenig ass,as,daus",
    "polish": "dwójka trójka czwórka piątka szóstka siódemka ósemka dziewiątka dziesiątka "
    "walet dama król,krol as",
}
_JOKERS = ("joker", "джокер", "jk", "jkr", "jo", "дж", "*", "🃏", "🂿", "🃟")
_SUIT_SIGNS = "♠♥♦♣♤♡♢♧❤"
_SUIT_WORDS = (
    "of spade spades heart hearts diamond diamonds club clubs de pique cœur coeur carreau trèfle "
    "пик пики червей черви бубен бубей бубны треф трефы крестей крести "
    "herz karo kreuz pik kier trefl"
)
_PICTURE_RANKS = ("A", *_STANDARD[:10], None, "Q", "K")  # Unicode's order, with its knight
_LONGEST_PACKED = 4096


def folded(word: str) -> str:
    """The word without its case, and with Latin letters for those that look like them."""
    return word.casefold().translate(_LOOK_ALIKES)


SUITS = {*_SUIT_SIGNS, *map(folded, _SUIT_WORDS.split())}
"""The signs and words that name a suit, folded. A letter may be a rank too, and is not here."""


def debts_as_cards(deck: Deck, pile: Sequence[str]) -> list[str] | None:
    """Cards as searchers write them, `01002` for `-J--Q`. None for any other pile."""
    if not is_beggars_deck(deck) or ("10" in pile and len(pile) > 1):
        return None
    has_aces = "A" in deck.ranks
    if has_aces and not re.search("(?<!1)0", " ".join(pile)):  # they may be number cards
        return None
    digits = "[0-4]+" if has_aces else "[0-3]+"
    if not all(word in MARKS or re.fullmatch(digits, word) for word in pile):
        return None
    ranks = {ord(str(debt)): rank for rank, debt in DEBTS.items()}
    return [word.translate(ranks) for word in pile]


def has_court_cards(deck: Deck) -> bool:
    """An A that has a B beside it is only a letter."""
    ranks = set(deck.ranks)
    return bool(ranks & {"J", "Q", "K"}) or ("A" in ranks and "B" not in ranks)


class Notation:
    """Reads words as cards of one deck. A word is one card, several packed together, or a suit."""

    def __init__(self, deck: Deck, name: NotationName, words: set[str]) -> None:
        """`words` are all those of the input: they show what some letters stand for."""
        self.name = name
        self._own = {rank: card for card, rank in enumerate(deck.ranks)}
        self._own |= {chr(FIRST_STAND_IN + card): card for card in range(len(deck.ranks))}
        self._own |= {mark: MARKS[mark] for mark in marks_of(deck)}
        self._spellings = _spellings(deck, name, words)
        self._longest = max(map(len, self._spellings), default=0)
        ranks = set(map(folded, deck.ranks)) - set(map(folded, _STANDARD))
        self._suits = _SUIT_SIGNS + "".join(sorted(set(_suit_letters(name, words)) - ranks))
        self._has_plain_cards = is_beggars_deck(deck)
        self._court = has_court_cards(deck)

    def card(self, word: str) -> Card | None:
        if word in self._own and not (self._court and word in _STANDARD[-4:]):
            return self._own[word]
        word = folded(re.sub(r"(?<=\d)\.0+$|(?<=\w)\.$", "", word))
        if word in self._spellings:
            return self._spellings[word]
        sides = ((word[:-1], word[-1:]), (word[1:], word[:1]))
        found = {self._spellings.get(rank) for rank, suit in sides if suit in self._suits} - {None}
        return found.pop() if len(found) == 1 else None

    def cards(self, word: str) -> Pile | None:
        """None if the word has no reading, or more than one."""
        if (card := self.card(word)) is not None:
            return (card,)
        if folded(word) in SUITS:
            return ()
        if len(word) > _LONGEST_PACKED or re.fullmatch(r"\d\d", word):
            return None  # two digits are a number, even one that the deck lacks
        if self._has_plain_cards and "-" in word and re.search(r"\d", word):
            return None  # in 7-J-2 the dashes may only part the cards
        found = {self._unpacked(folded(word), suit_first) for suit_first in (False, True)} - {None}
        return found.pop() if len(found) == 1 else None

    def nearly_reads(self, word: str) -> bool:
        return bool(nearest(folded(word), self._spellings, 0.8))

    def _unpacked(self, word: str, suit_first: bool) -> Pile | None:
        readings: list[set[Pile]] = [{()}, *(set() for _ in word)]
        for start in range(len(word)):
            if len(readings[start]) > 1:
                return None
            begin = start + (suit_first and word[start] in self._suits)
            for end in range(begin + 1, min(begin + self._longest, len(word)) + 1):
                if (card := self._spellings.get(word[begin:end])) is not None:
                    suit_follows = not suit_first and end < len(word) and word[end] in self._suits
                    readings[end + suit_follows] |= {(*pile, card) for pile in readings[start]}
        return readings[-1].pop() if len(readings[-1]) == 1 else None


def _spellings(deck: Deck, notation: NotationName, words: set[str]) -> dict[str, Card]:
    standard = {rank: rank for rank in _STANDARD[:9]} | {"1o": "10"}
    standard |= dict.fromkeys(_JOKERS, "Joker")
    court = has_court_cards(deck)
    if court:
        for table in (_COURT[notation], _WORDS.get(notation, "")):
            for rank, entry in zip(reversed(_STANDARD), reversed(table.split()), strict=False):
                standard |= dict.fromkeys(entry.split(","), rank)
        for suit in range(0x1F0A1, 0x1F0E0, 16):
            standard |= {chr(suit + n): rank for n, rank in enumerate(_PICTURE_RANKS) if rank}
        if notation == "russian" and has_cyrillic_ace(words):  # it may stand beside Latin letters
            standard |= {"j": "J", "q": "Q", "a": "A"}
    cards = {rank: card for card, rank in enumerate(deck.ranks)}
    if is_beggars_deck(deck):
        cards |= dict.fromkeys(_STANDARD[:9], cards["-"])
    spellings = {folded(word): cards[rank] for word, rank in standard.items() if rank in cards}
    own: dict[str, list[Card]] = {}
    for rank, card in cards.items():
        if not (court and rank in _STANDARD):
            own.setdefault(folded(rank), []).append(card)
    spellings = {word: card for word, card in spellings.items() if word not in own}
    return spellings | {word: same[0] for word, same in own.items() if len(same) == 1}


def has_cyrillic_ace(words: set[str]) -> bool:
    return any("т" in word.lower() for word in words)


def _suit_letters(notation: NotationName, words: set[str]) -> str:
    """A letter that is also a rank counts as a suit only in the company of other suit letters."""
    if notation == "hex":
        return ""
    if notation in ("english", "numbers", "ace-one"):
        return "cdhs"
    edges = {edge for word in words if len(word) in (2, 3) for edge in folded(word[0] + word[-1])}
    latin = "cdhs" if edges & set("chs") else ""
    return latin + (folded("пчбтк") if notation == "russian" and edges & set("пчб") else "")

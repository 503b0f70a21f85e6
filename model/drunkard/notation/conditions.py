"""Conditions as people type them. They are parsed, and never run as code."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from drunkard.base import limits
from drunkard.base.errors import Argument, InputError, LimitError, quoted, suggest
from drunkard.core.model import Model, name_of
from drunkard.core.steps import Seat
from drunkard.games import conditions
from drunkard.games.abilities import has_mixed_piles
from drunkard.games.cards import CardGame
from drunkard.games.conditions import EQUAL, GREATER, LESS, Comparison, Condition, Ended, Measure
from drunkard.games.deck import Card
from drunkard.games.naming import deck_phrase, write_pile
from drunkard.notation.cards import NotationName
from drunkard.notation.reading import read_pile

_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|[<>=!≤≥≠]+|[&|]+|[(),]|[^\s(),<>=!≤≥≠&|]+""")
_SIGNS = {"<": LESS, "==": EQUAL, ">": GREATER}
_SIGNS |= {"<=": LESS + EQUAL, ">=": GREATER + EQUAL, "!=": LESS + GREATER}
_SIGNS |= {"≤": _SIGNS["<="], "≥": _SIGNS[">="], "≠": _SIGNS["!="]}
_MEANT = {"=": "==", "===": "==", "=<": "<=", "=>": ">=", "<>": "!=", "!": "not"}
_MEANT |= {"&": "and", "&&": "and", "|": "or", "||": "or"}
_NUMBER = re.compile("[0-9]{1,9}")
_NAMES = ("cards", "count", "top", "wins", "draw", "over")


class _Word(NamedTuple):
    text: str
    """Empty at the end of the condition."""
    place: int


def read_condition(game: Model, text: str, cards: NotationName | None = None) -> Condition:
    """`cards` names the notation of the ranks, as for a deal."""
    if len(text) > limits.CONDITION_CHARACTERS:
        raise LimitError(
            f"a condition has {len(text):,} characters, "
            f"and the limit is {limits.CONDITION_CHARACTERS:,}"
        )
    return _Parser(game, text, cards).whole()


class _Parser:
    def __init__(self, game: Model, text: str, cards: NotationName | None) -> None:
        self.game, self.text, self.cards = game, text, cards
        words = [_Word(found[0], found.start()) for found in _TOKEN.finditer(text)]
        self.words = [_Word("", len(text))] * 2 + words[::-1]  # the next one is the last
        self.depth = 0

    def fault(self, word: _Word, *why: object) -> InputError:
        where = f"at character {word.place + 1}" if word.text else "at its end"
        return InputError(f"in the condition {quoted(self.text)}, {where}: ", *why)

    def expected(self, what: str) -> InputError:
        word = self.words[-1]
        if word.text in _MEANT:
            return self.fault(word, f'write "{_MEANT[word.text]}" for {quoted(word.text)}')
        if word.text:
            return self.fault(word, f"expected {what}, not {quoted(word.text)}")
        return self.fault(word, f"expected {what}")

    def takes(self, text: str) -> bool:
        if found := self.words[-1].text.lower() == text:
            self.words.pop()
        return found

    def take(self, text: str) -> None:
        if not self.takes(text):
            raise self.expected(f'"{text}"')

    def whole(self) -> Condition:
        condition = self.either()
        if self.words[-1].text:
            raise self.expected('"and", "or" or the end')
        return condition

    def either(self) -> Condition:
        return self.joined("or", lambda: self.joined("and", self.single))

    def joined(self, word: Literal["and", "or"], read: Callable[[], Condition]) -> Condition:
        parts = [read()]
        while self.takes(word):
            parts.append(read())
        return conditions.Joined(word, tuple(parts)) if len(parts) > 1 else parts[0]

    def nested(self, read: Callable[[], Condition]) -> Condition:
        self.depth += 1
        if self.depth > limits.CONDITION_DEPTH:
            raise LimitError(
                f"the condition {quoted(self.text)} is nested too deeply; "
                f'the limit for brackets and "not" is {limits.CONDITION_DEPTH} levels'
            )
        condition = read()
        self.depth -= 1
        return condition

    def single(self) -> Condition:
        if self.takes("("):
            condition = self.nested(self.either)
            self.take(")")
            return condition
        if self.words[-2].text in _SIGNS:  # so a deck may have a rank named draw
            return self.comparison()
        if self.takes("not"):
            return conditions.Not(self.nested(self.single))
        if self.takes("draw"):
            return Ended((None,))
        if self.takes("over"):
            return Ended((*range(self.game.players), None))
        if self.takes("wins"):
            winner = self.seat()
            self.take(")")
            return Ended((winner,))
        return self.comparison()

    def comparison(self) -> Condition:
        """Signs may be chained, as in 1 < cards(1) < 5."""
        first = self.words[-1]
        left, links = self.term("a condition, such as cards(1) <= 1 or wins(1)"), []
        while sign := _SIGNS.get(self.words[-1].text):
            word = self.words.pop()
            right = self.term("a number, a rank, cards(), count() or top()")
            links.append(self.compared(left, sign, right, word))
            left = right
        if links:
            return conditions.Joined("and", tuple(links)) if len(links) > 1 else links[0]
        if isinstance(left, _Word) and self.words[-1].text not in _MEANT:
            raise self.unknown(first)
        raise self.expected("one of == != < <= > >=")

    def unknown(self, word: _Word) -> InputError:
        if word.text.lower() in ("cards", "count", "top"):
            return self.fault(word, f"name the seat in brackets, as in {word.text}(1)")
        return self.fault(word, f"{quoted(word.text)} is unknown; {suggest(word.text, _NAMES)}")

    def word(self, what: str) -> _Word:
        if not re.match("[^(),<>=!≤≥≠&|]", self.words[-1].text):
            raise self.expected(what)
        return self.words.pop()

    def term(self, what: str) -> Measure | _Word:
        """A bare word is a number or a rank, according to what it is compared with."""
        word = self.word(what)
        name = word.text.lower()
        if self.words[-1].text != "(":
            return word
        if name in ("wins", "draw", "over"):
            raise self.fault(word, f"{name} is true or false, and cannot be compared")
        if name not in _NAMES:
            raise self.unknown(word)
        if has_mixed_piles(self.card_game(word)) and name == "top":
            raise self.fault(
                word, "mixed piles have no top card; count(SEAT, RANK) tells what a hand holds"
            )
        seat = self.seat()
        measure = conditions.top(self.game, seat) if name == "top" else Measure("cards", seat)
        if name == "count":
            self.take(",")
            measure = Measure("count", seat, self.rank(self.word("a rank")))
        self.take(")")
        return measure

    def card_game(self, word: _Word) -> CardGame:
        if isinstance(self.game, CardGame):
            return self.game
        raise self.fault(
            word,
            f"the game {name_of(self.game)} has no piles, so a typed condition has only "
            "wins(), draw and over; in Python a condition may be any function of the state",
        )

    def seat(self) -> Seat:
        self.take("(")
        word, players = self.word("a seat"), self.game.players
        if not (_NUMBER.fullmatch(word.text) and 1 <= int(word.text) <= players):
            raise self.fault(
                word, f"there is no seat {quoted(word.text)}; the seats are 1 to {players}"
            )
        return int(word.text) - 1

    def rank(self, word: _Word) -> Card:
        game = self.card_game(word)
        try:
            pile = read_pile(game, word.text, self.cards)
        except InputError as error:
            if any(isinstance(part, Argument) and part.name == "cards" for part in error.args):
                raise self.fault(word, error) from None
            pile = ()
        if len(pile) != 1:
            ends = (write_pile(game.deck, [card]) for card in (0, len(game.deck.ranks) - 1))
            raise self.fault(
                word,
                f"{quoted(word.text)} is not a rank of {deck_phrase(game.deck)}, "
                f"whose ranks run from {' to '.join(ends)}",
            )
        return pile[0]

    def number(self, word: _Word) -> int:
        if not _NUMBER.fullmatch(word.text):
            raise self.fault(
                word, f"expected a whole number of up to nine digits, not {quoted(word.text)}"
            )
        return int(word.text)

    def compared(
        self, left: Measure | _Word, sign: int, right: Measure | _Word, at: _Word
    ) -> Comparison:
        sides = (left, right)
        ranked = {side.kind == "top" for side in sides if isinstance(side, Measure)}
        if len(ranked) > 1:
            raise self.fault(at, "top() is a rank, and cannot be compared with a number of cards")
        words = [side for side in sides if isinstance(side, _Word)]
        for word in words:
            if word.text.lower() in ("cards", "count", "top") and not ranked:
                raise self.unknown(word)
        if ranked:
            of_ranks = ranked.pop()
        else:  # two bare words
            of_ranks = not all(_NUMBER.fullmatch(word.text) for word in words)
        read = self.rank if of_ranks else self.number
        one, other = (read(side) if isinstance(side, _Word) else side for side in sides)
        return Comparison(one, sign, other)

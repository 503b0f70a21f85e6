"""From a typed deal to the position in which its game begins."""

import json
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar, cast

from drunkard.base import limits
from drunkard.base.errors import Argument, InputError, quoted
from drunkard.games.cards import CardGame, Position
from drunkard.games.deck import Deck, PartPile, Pile
from drunkard.games.naming import write_partial
from drunkard.notation.cards import MARKS, NotationName
from drunkard.notation.choosing import CardReader, check_copies
from drunkard.notation.hints import Hints, ReadingWarning, two_readings
from drunkard.notation.labels import by_seat
from drunkard.notation.layouts import Layout, Weight, layouts
from drunkard.notation.looks import Looks
from drunkard.notation.piles import (
    REST,
    UNKNOWN,
    TypedPile,
    cleaned,
    marks_apart,
    uncommented,
    words_of,
)

_EVERY_CARD = f"{UNKNOWN} and {REST} stand for unknown cards, and here every card must be given"
_Game = TypeVar("_Game", bound=CardGame)
Top: TypeAlias = Literal["first", "last"]


@dataclass(frozen=True, slots=True)
class Deal:
    """Piles of indices into the deck's ranks, top card first, and their owners' names if given."""

    piles: tuple[Pile, ...]
    names: tuple[str | None, ...] = ()


@dataclass(frozen=True, slots=True)
class PartDeal:
    """A deal of which some cards may be unknown."""

    piles: tuple[PartPile, ...]
    open: tuple[bool, ...]
    """Which piles go on with as many cards as it takes."""
    names: tuple[str | None, ...] = ()

    @property
    def known(self) -> Deal | None:
        """The deal itself, if no card of it is unknown."""
        if any(self.open) or any(None in pile for pile in self.piles):
            return None
        return Deal(cast(tuple[Pile, ...], self.piles), self.names)


DealSource: TypeAlias = str | Deal | Position | Sequence[Sequence[str | int]]
"""Text; or lists of cards as they would be typed, such as `[["A", 6], ["K", 7]]`."""


def read_deal(
    rules: CardGame,
    text: str,
    *,
    cards: NotationName | None = None,
    top: Top = "first",
    players: int | None = None,
    columns: str | None = None,
) -> Deal:
    """Read a deal as people write it.

    Where two readings fit, `cards` names the notation, `players` the number of piles, and
    `columns` those of a table that hold them, as in "Alice,Bob".

    >>> import drunkard
    >>> read_deal(drunkard.Rules(), "Me: 10♥ туз / Kid: 6 В")
    Deal(piles=((4, 8), (0, 5)), names=('Me', 'Kid'))
    """
    return _known(read_partial(text, rules, cards=cards, top=top, players=players, columns=columns))


def read_partial(
    text: str,
    rules: CardGame,
    *,
    cards: NotationName | None = None,
    top: Top = "first",
    players: int | None = None,
    columns: str | None = None,
) -> PartDeal:
    """Read a deal in which `?` is one unknown card, and `...` as many as it takes.

    >>> import drunkard
    >>> read_partial("A ? / 6 ...", drunkard.Rules())
    PartDeal(piles=((8, None), (0,)), open=(False, True), names=())
    """
    if not isinstance(rules, CardGame):
        raise InputError(f"a deal is read for a card game, and {type(rules).__name__} is none")
    if top not in ("first", "last"):
        raise InputError(f"top is {quoted(top)}; choose first or last")
    if len(text) > limits.DEAL_CHARACTERS:
        raise InputError(
            f"the deal is longer than the limit of {limits.DEAL_CHARACTERS:,} characters"
        )
    deck, looks, hints = rules.deck, Looks(rules.deck), hints_for(rules, players, columns)
    found = []
    if "\n" in text.strip() or text.lstrip().startswith(("{", "[")):
        from drunkard.notation.one_table import as_table  # slow to load, and most deals are a line

        found = as_table(looks, text, hints)
    found = found or layouts(looks, uncommented(deck, cleaned(deck, text)), hints.players)
    fitting: dict[PartDeal, Layout] = {}
    faults = []
    for layout in sorted(found, key=lambda layout: -layout.weight):
        typed = [TypedPile(name, marks_apart(deck, words)) for name, words in by_seat(layout.piles)]
        try:
            reader = CardReader(deck, [[pile.words for pile in typed]], cards)
            fitting.setdefault(_part_deal(deck, reader, typed, top), layout)
        except InputError as error:
            faults.append(error)
    if not fitting:
        raise faults[0]
    return _likeliest(deck, fitting, hints)


def hints_for(rules: CardGame, players: int | None, columns: str | None) -> Hints:
    return Hints(players or (rules.players if rules.players != Hints().players else None), columns)


def _likeliest(deck: Deck, fitting: dict[PartDeal, Layout], hints: Hints) -> PartDeal:
    """The readings come heaviest first."""
    best, *others = [deal for deal in fitting if len(deal.piles) == hints.stated] or fitting
    rivals = [deal for deal in others if len(deal.piles) != len(best.piles)]
    if others and fitting[others[0]].weight == fitting[best].weight:
        shown = [write_partial(deck, deal.piles, deal.open) for deal in (best, others[0])]
        if others[0] not in rivals:
            raise InputError(f"is the deal {shown[0]}, or {shown[1]}? Put / between the piles")
        flags = [Argument("players", len(deal.piles)) for deal in (best, others[0])]
        raise two_readings("how many piles are there?", zip(flags, shown, strict=True))
    for note in fitting[best].notes:
        warnings.warn(ReadingWarning(note), stacklevel=4)
    for rival in rivals[:1]:
        flag = Argument("players", len(rival.piles))
        told = f" the deal would be {write_partial(deck, rival.piles, rival.open)}"
        if fitting[best].notes or fitting[best].weight == Weight.PLAIN:
            warnings.warn(ReadingWarning("with ", flag, told), stacklevel=4)
    return best


def read_pile(
    rules: CardGame, text: str, cards: NotationName | None = None, top: Top = "first"
) -> Pile:
    """One pile alone."""
    words = [words_of(cleaned(rules.deck, text[: limits.DEAL_CHARACTERS]))]
    [pile] = CardReader(rules.deck, [words], cards).piles(words)
    if min(pile, default=0) < 0:
        raise InputError(_EVERY_CARD)
    return pile if top == "first" else pile[::-1]


def deal_from(deck: Deck, reader: CardReader, typed: list[TypedPile], top: Top) -> Deal:
    return _known(_part_deal(deck, reader, typed, top))


def _known(deal: PartDeal) -> Deal:
    if (known := deal.known) is None:
        raise InputError(_EVERY_CARD)
    return known


def _part_deal(deck: Deck, reader: CardReader, typed: list[TypedPile], top: Top) -> PartDeal:
    empty = [[]] if "-" in deck.ranks else [[], ["-"]]
    _check_piles([pile.words not in empty for pile in typed])
    read = reader.piles([pile.words for pile in typed])
    _check_piles(read)
    read = read if top == "first" else tuple(pile[::-1] for pile in read)
    rest = MARKS[REST]
    for seat, pile in enumerate(read, 1):
        if rest in pile[:-1]:
            raise InputError(
                f"pile {seat} has cards below its {REST}, which stands for the bottom of a pile; "
                f"write {UNKNOWN} for each unknown card above them"
            )
    piles = tuple(
        tuple(card if card >= 0 else None for card in pile if card != rest) for pile in read
    )
    if (needed := sum(len(pile) or 1 for pile in piles)) > deck.size:
        raise InputError(f"the deal needs {needed} cards, and the deck has only {deck.size}")
    names = tuple(pile.name for pile in typed)
    return PartDeal(piles, tuple(pile[-1] == rest for pile in read), names * any(names))


def _check_piles(piles: Sequence[object]) -> None:
    if len(piles) < 2:
        found = "only one pile" if any(piles) else "no cards"
        raise InputError(f'the deal has {found}; put / between the piles, as in "A 6 / K 7"')
    if len(piles) > limits.PLAYERS:
        raise InputError(
            f"the deal has {len(piles)} piles, and the limit is {limits.PLAYERS} players"
        )
    if not all(piles):
        raise InputError(f"pile {list(map(bool, piles)).index(False) + 1} is empty")


def as_deal(rules: CardGame, source: DealSource) -> Deal:
    if isinstance(source, Position):
        if source.leader or any(source.sides):
            raise InputError("a game begins with seat 1 to lead, and with no side piles")
        source = Deal(source.piles)
    if isinstance(source, Deal):
        _check_piles(source.piles)
        check_copies(rules.deck, source.piles)
        return source
    if not isinstance(source, str):
        source = " / ".join(
            pile if isinstance(pile, str) else json.dumps(list(map(str, pile)), ensure_ascii=False)
            for pile in source
        )
    return read_deal(rules, source)


def seated(rules: _Game, source: DealSource) -> tuple[_Game, Position]:
    """The rules with one player for each pile of the deal, and the deal as a position."""
    piles = as_deal(rules, source).piles
    rules = rules.replace(players=len(piles))
    return rules, rules.opening(piles)

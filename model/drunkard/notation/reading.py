"""From a typed deal to the position in which its game begins."""

import json
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar, cast

from drunkard.base import limits
from drunkard.base.errors import Argument, InputError, quoted
from drunkard.core.model import replaced
from drunkard.games.cards import CardGame, Position, card_machine, cut
from drunkard.games.deck import Deck, PartPile, Pile
from drunkard.games.naming import write_partial
from drunkard.notation.ambiguity import (
    Hints,
    ReadingWarning,
    Split,
    hints_for,
    left_out,
    more_players,
    shortened,
    two_readings,
)
from drunkard.notation.card_pairs import without_suits
from drunkard.notation.card_reader import CardReader, check_copies
from drunkard.notation.cards import MARKS, NotationName
from drunkard.notation.labels import by_seat
from drunkard.notation.lexicon import Lexicon
from drunkard.notation.line_layouts import line_readings
from drunkard.notation.piles import (
    REST,
    UNKNOWN,
    Reading,
    TypedPile,
    cleaned,
    marks_apart,
    words_of,
)

_EVERY_CARD = f"{UNKNOWN} and {REST} stand for unknown cards, and here every card must be given"
_Game = TypeVar("_Game", bound=CardGame)
Top: TypeAlias = Literal["first", "last"]


@dataclass(frozen=True, slots=True)
class Deal:
    """The cards with which each player begins, as `read_deal` returns them.

    Attributes:
        piles: A pile for each seat, top card first. A card is an index into the deck's `ranks`.
        names: The name of each seat's player, or None. It is empty if the deal names nobody.
    """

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
    split: Split | None = None,
) -> Deal:
    """Read a deal as people write it.

    A `UserWarning` names whatever was left out, and says if the layout made more piles than the
    rules have players.

    Args:
        rules: The game, whose deck the cards must come from.
        text: The piles, parted by `/` or by lines; or a table or JSON that holds one deal.
        cards: The notation, such as `"english"` or `"russian"`, where two would fit.
        top: Whether a pile's top card is written `"first"` or `"last"`.
        players: The number of piles, where the layout fits more than one number.
        columns: The columns of a table that hold the piles, by name or by number from 1, and
            seat 1 first, as in `"Alice,Bob"`.
        split: Takes the text as one pile. `"halves"` cuts it into a pile for each seat, and
            `"in-turn"` deals it out card by card.

    Returns:
        The deal. Its piles may be unequal, and need not use the whole deck.

    Raises:
        InputError: The text is no deal of this deck, or fits two readings. The message names the
            cause, and any argument that settles it.

    >>> import drunkard
    >>> read_deal(drunkard.Rules(), "Me: 10♥ туз / Kid: 6 В")
    Deal(piles=((4, 8), (0, 5)), names=('Me', 'Kid'))
    """
    return known_deal(
        read_partial(
            text, rules, cards=cards, top=top, players=players, columns=columns, split=split
        )
    )


def read_partial(
    text: str,
    rules: CardGame,
    *,
    cards: NotationName | None = None,
    top: Top = "first",
    players: int | None = None,
    columns: str | None = None,
    split: Split | None = None,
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
    deck, lexicon = rules.deck, Lexicon(rules.deck)
    hints = hints_for(rules, players, columns, split)._replace(one_deal=True)
    text, notes = without_suits(lexicon, text, hints)

    def dealt(piles: list[TypedPile]) -> PartDeal:
        typed = [TypedPile(name, marks_apart(deck, words)) for name, words in by_seat(piles)]
        reader = CardReader(deck, [[pile.words for pile in typed]], cards)
        return part_deal(rules, reader, typed, top, hints)

    in_table = None
    if "\n" in text.strip() or text.lstrip().startswith(("{", "[")):
        # Slow to load, and most deals are one line.
        from drunkard.notation.table_layouts import one_deal_in_table

        in_table = one_deal_in_table(lexicon, text, hints)
    if in_table:
        deal, said = dealt(in_table[0]), in_table[1]
    else:
        deal, said = _first_that_fits(deck, line_readings(lexicon, text, hints), dealt, hints)
    for note in notes + said:
        warnings.warn(note, stacklevel=3)
    return deal


def _first_that_fits(
    deck: Deck, readings: list[Reading], dealt: Callable[[list[TypedPile]], PartDeal], hints: Hints
) -> tuple[PartDeal, list[ReadingWarning]]:
    """A stated number of players chooses among the readings that the deck can deal."""
    fitting, faults = list[tuple[Reading, PartDeal]](), []
    for reading in readings:
        try:
            fitting.append((reading, dealt(reading.piles)))
        except InputError as error:
            faults.append(error)
    if not fitting:
        raise faults[0]
    fitting = [found for found in fitting if len(found[1].piles) == hints.stated] or fitting
    reading, deal = fitting[0]
    notes = left_out(list(reading.left_out))
    if not reading.has_slashes:
        notes += more_players(len(deal.piles), hints)
    for other, rival in fitting[1:]:
        if reading.is_literal and len(rival.piles) == len(deal.piles):
            note = "each pile begins with a number that could be its size, and was read as a card"
            notes.append(ReadingWarning(note))
        if other.is_literal and len(rival.piles) != len(deal.piles):
            flags = [Argument("players", len(each.piles)) for each in (deal, rival)]
            shown = [write_partial(deck, each.piles, each.open) for each in (deal, rival)]
            if reading.is_doubtful:
                raise two_readings("how many piles are there?", zip(flags, shown, strict=True))
            otherwise = f" the deal would be {shortened(shown[1])}"
            notes.append(ReadingWarning("with ", flags[1], otherwise))
    return deal, notes


def read_pile(
    rules: CardGame, text: str, cards: NotationName | None = None, top: Top = "first"
) -> Pile:
    """One pile alone."""
    words = [words_of(cleaned(rules.deck, text[: limits.DEAL_CHARACTERS]))]
    [pile] = CardReader(rules.deck, [words], cards).piles(words)
    if min(pile, default=0) < 0:
        raise InputError(_EVERY_CARD)
    return pile if top == "first" else pile[::-1]


def known_deal(deal: PartDeal) -> Deal:
    if (known := deal.known) is None:
        raise InputError(_EVERY_CARD)
    return known


def part_deal(
    rules: CardGame, reader: CardReader, typed: list[TypedPile], top: Top, hints: Hints
) -> PartDeal:
    """The deal of some typed piles, or of one that the caller asks to split."""
    deck, words = rules.deck, [pile.words for pile in typed]
    names = tuple(pile.name for pile in typed)
    if hints.split:
        read, names = _split(rules, reader.piles(words), hints), ()
    else:
        empty = [[]] if "-" in deck.ranks else [[], ["-"]]
        _check_piles([pile not in empty for pile in words])
        read = reader.piles(words)
    _check_piles(read)
    read = read if top == "first" else tuple(pile[::-1] for pile in read)
    piles: tuple[PartPile, ...] = read
    rest = MARKS[REST]
    if min(map(min, read)) < 0:
        for seat, pile in enumerate(read, 1):
            if rest in pile[:-1]:
                raise InputError(
                    f"pile {seat} has cards below its {REST}, which stands for the bottom of a "
                    f"pile; write {UNKNOWN} for each unknown card above them"
                )
        piles = tuple(tuple(c if c >= 0 else None for c in pile if c != rest) for pile in read)
    if (needed := sum(len(pile) or 1 for pile in piles)) > deck.size:
        raise InputError(f"the deal needs {needed} cards, and the deck has only {deck.size}")
    return PartDeal(piles, tuple(pile[-1] == rest for pile in read), names if any(names) else ())


def _split(rules: CardGame, piles: tuple[Pile, ...], hints: Hints) -> tuple[Pile, ...]:
    """Cards that do not go round are dealt or set aside as the rules say."""
    flag = Argument("split", hints.split)
    if len(piles) != 1:
        raise InputError(flag, f" takes one pile, and the deal has {len(piles)}")
    [cards], players = piles, hints.players
    if MARKS[REST] in cards:
        raise InputError(flag, f" cannot count {REST}; write {UNKNOWN} for each unknown card")
    if len(cards) < players:
        raise InputError(flag, f" needs a card for each of the {players} players")
    sizes = card_machine(rules).pile_sizes(len(cards), players)
    if hints.split == "halves":
        return cut(cards, sizes)
    return tuple(cards[seat::players][:size] for seat, size in enumerate(sizes))


def _check_piles(piles: Sequence[object]) -> None:
    if not any(piles) and len(piles) < 2:
        raise InputError('the deal has no cards; put / between the piles, as in "A 6 / K 7"')
    if len(piles) < 2:
        raise InputError(
            'the deal has only one pile; put / between the piles, as in "A 6 / K 7", or add ',
            Argument("split", "halves"),
        )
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
    rules = replaced(rules, players=len(piles))
    return rules, card_machine(rules).opening(piles)

"""From a typed deal to the position in which its game begins."""

import json
import warnings
from collections.abc import Sequence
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
    more_players,
    shortened,
    two_readings,
)
from drunkard.notation.card_pairs import without_suits
from drunkard.notation.card_reader import CardReader, check_copies
from drunkard.notation.cards import MARKS, NotationName
from drunkard.notation.judge_counts import Weight
from drunkard.notation.labels import by_seat
from drunkard.notation.lexicon import Lexicon
from drunkard.notation.line_layouts import Layout, line_layouts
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
    split: Split | None = None,
) -> Deal:
    """Read a deal as people write it.

    Where two readings fit, `cards` names the notation, `players` the number of piles, and
    `columns` those of a table that hold them, as in "Alice,Bob". With `split`, the text is one
    pile: "halves" cuts it into a pile for each seat, and "in-turn" deals it out card by card.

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
    fitting: dict[PartDeal, Layout] = {}
    faults = []
    for layout in sorted(_layouts(lexicon, text, hints), key=lambda layout: -layout.weight):
        typed = [TypedPile(name, marks_apart(deck, words)) for name, words in by_seat(layout.piles)]
        try:
            reader = CardReader(deck, [[pile.words for pile in typed]], cards)
            fitting.setdefault(part_deal(rules, reader, typed, top, hints), layout)
        except InputError as error:
            faults.append(error)
    deal = _likeliest(deck, fitting, hints)
    if deal is None:
        raise faults[0]
    for note in [*notes, *fitting[deal].notes, *_other_readings(deck, deal, fitting, hints)]:
        warnings.warn(note, stacklevel=3)
    return deal


def _layouts(lexicon: Lexicon, text: str, hints: Hints) -> list[Layout]:
    if "\n" in text.strip() or text.lstrip().startswith(("{", "[")):
        # Slow to load, and most deals are one line.
        from drunkard.notation.table_layouts import one_deal_in_table

        if layout := one_deal_in_table(lexicon, text, hints):
            return [layout]
    return line_layouts(lexicon, uncommented(lexicon.deck, cleaned(lexicon.deck, text)), hints)


def _likeliest(deck: Deck, fitting: dict[PartDeal, Layout], hints: Hints) -> PartDeal | None:
    """The readings come heaviest first. A stated number of players chooses among them."""
    asked = [deal for deal in fitting if len(deal.piles) == hints.stated]
    deals = asked or [deal for deal in fitting if fitting[deal].weight > Weight.ON_REQUEST]
    if len(deals) > 1 and fitting[deals[0]].weight == fitting[deals[1]].weight:
        shown = [write_partial(deck, deal.piles, deal.open) for deal in deals[:2]]
        flags = [Argument("players", len(deal.piles)) for deal in deals[:2]]
        if flags[0] == flags[1]:
            raise InputError(f"is the deal {shown[0]}, or {shown[1]}? Put / between the piles")
        raise two_readings("how many piles are there?", zip(flags, shown, strict=True))
    return next(iter(deals), None)


def _other_readings(
    deck: Deck, deal: PartDeal, fitting: dict[PartDeal, Layout], hints: Hints
) -> list[ReadingWarning]:
    """What to say if the layout makes too many piles, or if another number of them would fit."""
    rivals = [other for other in fitting if len(other.piles) != len(deal.piles)]
    rivals.sort(key=lambda other: len(other.piles) != hints.players)
    otherwise: list[object] = []
    for rival in rivals[:1]:
        shown = shortened(write_partial(deck, rival.piles, rival.open))
        otherwise = ["with ", Argument("players", len(rival.piles)), f" the deal would be {shown}"]
    if len(deal.piles) > hints.players and not fitting[deal].is_settled:
        if not otherwise:
            otherwise = ["a / between the piles says where each one ends"]
        return [more_players(len(deal.piles), hints, ", and ", *otherwise)]
    is_in_doubt = bool(fitting[deal].notes) or fitting[deal].weight == Weight.PLAIN
    if otherwise and is_in_doubt and len(deal.piles) != hints.stated:
        return [ReadingWarning(*otherwise)]
    return []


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

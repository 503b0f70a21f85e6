"""How a command takes a typed deal."""

import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from drunkard import CardGame, Deal, InputError, Rules, read_deal
from drunkard.base import limits
from drunkard.base.errors import quoted
from drunkard.base.text import read_bytes, read_stream
from drunkard.core.model import name_of, replaced
from drunkard.notation.ambiguity import SPLITS, Split
from drunkard.notation.cards import NOTATIONS, NotationName
from drunkard.notation.reading import PartDeal, Top, read_partial
from drunkard_reports.cli.error_messages import message_of
from drunkard_reports.cli.options import Handler, RuleFlags, combined
from drunkard_reports.cli.output import tell

if TYPE_CHECKING:
    from drunkard.notation.many_deals import DealList

_Read = TypeVar("_Read")


def _texts_of(path: Path, megabytes: int) -> dict[str, str]:
    """A file's text, or that of each of its sheets; `-` is standard input."""
    from drunkard.notation.workbook import texts_in

    if str(path) == "-":
        name = "standard input"
        return texts_in(read_stream(sys.stdin.buffer, name, megabytes), name)
    return texts_in(read_bytes(path, megabytes), str(path))


def _first_sheet(
    texts: dict[str, str], read: Callable[[str], _Read], is_good: Callable[[_Read], object] = bool
) -> _Read:
    """What the first sheet with a deal gives. If none has one, the first sheet speaks for all."""
    for title, text in texts.items() if len(texts) > 1 else ():
        with suppress(InputError):
            if is_good(found := read(text)):
                tell(f"of {len(texts)} sheets, only {quoted(title)} was read")
                return found
    return read(next(iter(texts.values())))


@dataclass(frozen=True, slots=True)
class DealFlags:
    """The deal as the command line gave it, not yet read."""

    words: tuple[str, ...]
    file: Path | None
    cards: NotationName | None
    top: Top
    columns: str | None = None
    split: Split | None = None

    @property
    def given(self) -> bool:
        return bool(self.words or self.file)

    def _texts(self) -> dict[str, str]:
        text = " ".join(self.words)
        texts = {"": text}
        if self.words and self.file:
            raise InputError("give the deal on the command line or with --file, not both")
        if self.file or text == "-" or os.path.isfile(text):  # noqa: PTH113 (a deal may be too long for a path)
            return _texts_of(self.file or Path(text), limits.DEAL_FILE_MEGABYTES)
        if not self.words and sys.stdin and not sys.stdin.isatty():
            with suppress(OSError):  # standard input may be closed
                texts = _texts_of(Path("-"), limits.DEAL_FILE_MEGABYTES)
        if not any(map(str.strip, texts.values())):
            raise InputError(
                'give a deal, top card first, as in "A 6 / K 7"; "... / ..." is a shuffled deck'
            )
        return texts

    def _how(self, flags: RuleFlags) -> dict[str, Any]:
        return {
            "cards": self.cards,
            "top": self.top,
            "players": flags.switches.get("players"),
            "columns": self.columns,
            "split": self.split,
        }

    def required(self, flags: RuleFlags) -> tuple[Rules, Deal]:
        """The rules, with one player for each pile, and the deal."""
        rules = flags.seating_any().resolve()
        deal = _first_sheet(self._texts(), lambda text: read_deal(rules, text, **self._how(flags)))
        return _seating(flags, rules, len(deal.piles)), deal

    def optional(self, flags: RuleFlags) -> tuple[Rules, Deal | None]:
        return self.required(flags) if self.given else (flags.resolve(), None)

    def partial(
        self, flags: RuleFlags, required: bool = False
    ) -> tuple[Any, PartDeal | str | None]:
        """Any game, and its deal if there is one. That of a card game may have unknown cards."""
        game = flags.seating_any().game() if self.given or required else flags.game()
        if not isinstance(game, CardGame):
            return game, next(iter(self._texts().values())) if self.given else None
        if not (self.given or required):
            return game, None
        how = self._how(flags)
        deal = _first_sheet(self._texts(), lambda text: read_partial(text, game, **how))
        return _seating(flags, game, len(deal.piles)), deal

    def many(
        self, flags: RuleFlags, path: Path, guess_deck: bool = False
    ) -> tuple[CardGame, "DealList"]:
        """The deals of a file. What was passed over is told here; the faults are the caller's."""
        from drunkard.notation.deck_guess import guessed_deck
        from drunkard.notation.many_deals import read_deals

        rules, how = flags.seating_any().game(), self._how(flags)
        if not isinstance(rules, CardGame):
            raise InputError(f"a file of deals holds piles, and the game {name_of(rules)} has none")
        texts = _texts_of(path, limits.DEALS_FILE_MEGABYTES)
        if guess_deck and flags.source is None and "deck" not in flags.switches:
            deck = guessed_deck(next(iter(texts.values())), **how) or rules.deck
            if deck != rules.deck:
                tell(f"{path}: the deck is taken to be {deck}; --deck names another")
                rules = replaced(rules, deck=deck)
        found = _first_sheet(
            texts, lambda text: read_deals(rules, text, **how), attrgetter("deals")
        )
        for note in found.notes:
            tell(f"{path}: {message_of(note)}")
        if not found.deals and not found.faults:
            raise InputError(f"{path} holds no deal of the deck {rules.deck}")
        return rules, found


def _seating(flags: RuleFlags, rules: CardGame, piles: int) -> Any:
    if flags.switches.get("players", piles) != piles:
        warnings.warn(f"the deal has {piles} piles, which overrides --players", stacklevel=1)
    return replaced(rules, players=piles)


def deal_options(handler: Handler, metavar: str = "[DEAL]") -> Handler:
    """Add the DEAL argument and the flags that say how to read it. The handler gets `deal`."""

    @wraps(handler)
    def with_deal(
        deal: tuple[str, ...],
        file: Path | None,
        cards: NotationName | None,
        top: Top,
        columns: str | None,
        split: Split | None,
        **given: object,
    ) -> Any:
        return handler(deal=DealFlags(deal, file, cards, top, columns, split), **given)

    return combined(
        click.argument("deal", nargs=-1, metavar=metavar),
        click.option(
            "--file",
            type=click.Path(path_type=Path),
            metavar="FILE",
            help="Read the deal from a file; - is standard input.",
        ),
        click.option(
            "--cards",
            type=click.Choice(NOTATIONS),
            help="The notation, where two would fit; ace-one reads 1 as the Ace.",
        ),
        click.option(
            "--top",
            type=click.Choice(["first", "last"]),
            default="first",
            help="Where a pile's top card is written.",
        ),
        click.option(
            "--columns",
            metavar="A,B",
            help="The columns of a table that hold the piles, by name or number, seat 1 first.",
        ),
        click.option(
            "--split",
            type=click.Choice(SPLITS),
            help="The deal is one pile: cut it into a pile for each seat, or deal it card by card.",
        ),
    )(with_deal)

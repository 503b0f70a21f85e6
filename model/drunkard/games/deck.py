"""Decks: named ranks, lowest first, and the copies of each."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from drunkard.base import limits
from drunkard.base.errors import InputError, quoted

_ENTRY = re.compile(r'\s*(?:("(?:[^"\\]|\\["\\])+")|([^,]+?))\s*[:=]\s*(\d{1,99})\s*(?:,|$)')
_FRENCH_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")

Card: TypeAlias = int
"""A rank's place in the deck, from 0 for the lowest. Suits never matter."""
Pile: TypeAlias = tuple[Card, ...]
"""Cards, top card first."""
PartPile: TypeAlias = tuple[Card | None, ...]
"""The same, with None for an unknown card."""


@dataclass(frozen=True, slots=True)
class Deck:
    """The cards of a game. Suits never matter.

    Attributes:
        ranks: The names of the ranks, lowest first.
        copies: How many cards there are of each rank.
    """

    ranks: tuple[str, ...]
    copies: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "ranks", tuple(self.ranks))
        object.__setattr__(self, "copies", tuple(self.copies))
        if len(self.ranks) != len(self.copies):
            raise InputError(
                f"the deck names {len(self.ranks)} ranks but gives copies for {len(self.copies)}"
            )
        for name, copies in zip(self.ranks, self.copies, strict=True):
            _check_rank(name, copies)
        _check_size(self.size)
        name, times = Counter(self.ranks).most_common(1)[0]
        if times > 1:
            raise InputError(f"the deck names the rank {quoted(name)} more than once")

    @property
    def size(self) -> int:
        """The number of cards."""
        return sum(self.copies)

    @property
    def cards(self) -> Pile:
        """Every card as the index of its rank, lowest first."""
        return tuple(rank for rank, copies in enumerate(self.copies) for _ in range(copies))

    @property
    def distinct(self) -> bool:
        """Whether no two cards share a rank, so that no battle is ever tied."""
        return self.size == len(self.ranks)

    def __str__(self) -> str:
        """The deck as `read_deck` reads it."""
        names = (
            json.dumps(name, ensure_ascii=False) if re.search('[,"]', name) else name
            for name in self.ranks
        )
        table = ",".join(map("{}:{}".format, names, self.copies))
        return short_name(self) or _as_run(self) or table


def _check_rank(name: object, copies: object) -> None:
    if not isinstance(name, str) or not name or name != name.strip() or not name.isprintable():
        raise InputError(
            f"a rank is named {quoted(name)}; a name is visible text with no space at its ends"
        )
    if len(name) > (longest := limits.RANK_NAME_CHARACTERS):
        raise InputError(f"the rank {quoted(name)} has a name of over {longest} characters")
    if type(copies) is not int or copies < 1:
        raise InputError(
            f"the rank {quoted(name)} has {quoted(copies)} copies; give a whole number from 1"
        )


def _check_size(size: int) -> None:
    if size > limits.CARDS:
        raise InputError(f"the deck has {quoted(size)} cards; the limit is {limits.CARDS:,}")
    if size < 2:
        raise InputError("a deck needs at least 2 cards")


def numbered(ranks: int, copies: int) -> Deck:
    """The deck RxS: ranks 1 to R, with S copies of each."""
    _check_size(ranks * copies)
    return _run(1, ranks, copies)


def _run(weakest: int, strongest: int, copies: int) -> Deck:
    """Numbered ranks, counting up or down."""
    _check_size((abs(strongest - weakest) + 1) * copies)
    step = 1 if strongest >= weakest else -1
    names = tuple(map(str, range(weakest, strongest + step, step)))
    return Deck(names, (copies,) * len(names))


def _as_run(deck: Deck) -> str | None:
    ends, copies = (deck.ranks[0], deck.ranks[-1]), deck.copies[0]
    if not all(re.fullmatch(r"[0-9]{1,9}", end) for end in ends):
        return None
    weakest, strongest = map(int, ends)
    if (abs(strongest - weakest) + 1) * copies == deck.size and deck == _run(
        weakest, strongest, copies
    ):
        return f"{weakest}-{strongest}x{copies}" if copies > 1 else f"{weakest}-{strongest}"
    return None


STANDARD_DECKS = {
    "36": Deck(_FRENCH_RANKS[4:], (4,) * 9),
    "32": Deck(_FRENCH_RANKS[5:], (4,) * 8),
    "52": Deck(_FRENCH_RANKS, (4,) * 13),
    "54": Deck(("Joker", *_FRENCH_RANKS), (2,) + (4,) * 13),
    "54-high": Deck((*_FRENCH_RANKS, "Joker"), (4,) * 13 + (2,)),
}


def short_name(deck: Deck) -> str | None:
    """The deck as `36` or `6x2`, if it has such a name."""
    for name, standard in STANDARD_DECKS.items():
        if deck == standard:
            return name
    counts_from_one = all(name == str(rank + 1) for rank, name in enumerate(deck.ranks))
    if counts_from_one and len(set(deck.copies)) == 1:
        return f"{len(deck.ranks)}x{deck.copies[0]}"
    return None


def read_deck(value: object) -> Deck:
    """A deck from any form in which a flag, a rules file, JSON or a program gives one."""
    if isinstance(value, Deck):
        return value
    if isinstance(value, Mapping):
        return _from_table(value)
    text = str(value).strip() if type(value) in (str, int) else ""
    if text in STANDARD_DECKS:
        return STANDARD_DECKS[text]
    if match := re.fullmatch(r"(\d{1,99})\s*[xX×хХ]\s*(\d{1,99})", text):
        return numbered(int(match[1]), int(match[2]))
    if match := re.fullmatch(r"(\d{1,9})\s*[-–]\s*(\d{1,9})(?:\s*[xX×хХ]\s*(\d{1,99}))?", text):
        return _run(int(match[1]), int(match[2]), int(match[3] or 1))
    entries, place = [], 0
    while entry := _ENTRY.match(text, place):
        entries.append((json.loads(entry[1], strict=False) if entry[1] else entry[2], entry[3]))
        place = entry.end()
    if entries and place == len(text):
        names, copies = zip(*entries, strict=True)
        return Deck(names, tuple(map(int, copies)))
    raise InputError(
        f"deck is {quoted(value)}; choose 36, 32, 52, 54, 54-high, RxS (6x2 is six ranks, two of "
        "each), a run from the weakest rank to the strongest (0-9, 52-1, 2-14x4), "
        "or ranks and copies, lowest first, as in 9:4,10:4,J:3"
    )


def _from_table(table: Mapping[Any, Any]) -> Deck:
    names = table.get("ranks")
    if isinstance(names, Sequence) and not isinstance(names, str):
        if set(table) != {"ranks", "copies"}:
            raise InputError('a deck that lists its "ranks" takes one more key, "copies"')
        given = table["copies"]
        copies = list(given) if isinstance(given, list | tuple) else [given] * len(names)
    else:
        names, copies = list(table), list(table.values())
    return Deck(tuple(str(name) if type(name) is int else name for name in names), tuple(copies))

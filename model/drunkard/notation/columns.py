"""The columns of a table, and what each of them holds."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from drunkard.base.errors import Argument, InputError, quoted, suggest
from drunkard.notation.ambiguity import Hints
from drunkard.notation.labels import SEAT_WORD, is_record, names_a, slot_of, tokens
from drunkard.notation.lexicon import HAS_PILES, SCHOOL_CLASS, Lexicon, Shape
from drunkard.notation.observed import result_columns
from drunkard.notation.table import SAMPLE, Row, Table


@dataclass(eq=False)
class Column:
    lexicon: Lexicon
    label: str
    places: list[int]
    """More than one where each card has a cell of its own."""
    sample: list[Row]

    @property
    def title(self) -> str:
        return quoted(self.label) if self.label else str(self.places[0] + 1)

    def text(self, row: Row) -> str:
        return " ".join(map(row.cell, self.places)).strip()

    def all_match(self, pattern: str | re.Pattern[str]) -> bool:
        return all(re.fullmatch(pattern, cell) for cell in self.filled)

    @cached_property
    def cells(self) -> list[str]:
        return list(map(self.text, self.sample))

    @cached_property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @cached_property
    def shape(self) -> Shape:
        """The fullest that a cell has. One cell such as `about 14` changes nothing."""
        lexicon = self.lexicon
        cells = [cell for cell in self.filled if not lexicon.begins_with_prose(cell)]
        has_prose = any(lexicon.is_prose(w) for c in self.filled[:20] for w in lexicon.words(c))
        if not cells or lexicon.share(self.filled) < (0.5 if has_prose else 0.2):
            return Shape.TEXT
        return Shape.SPACED if self.places[1:] else max(Shape.SINGLE, *map(lexicon.shape, cells))

    @cached_property
    def has_several_cards(self) -> bool:
        if self.shape != Shape.SINGLE:
            return self.shape > Shape.SINGLE
        return any((self.lexicon.cards_in(cell) or 0) > 1 for cell in self.filled)

    @property
    def is_class(self) -> bool:
        """A school's `7A` and `8B`, which could pass for two cards."""
        may_be = self.shape == Shape.SINGLE or (self.places == [0] and bool(self.label))
        return may_be and self.has_several_cards and self.all_match(SCHOOL_CLASS)

    @cached_property
    def is_fact(self) -> bool:
        """Whether its heading is a common one for what is no pile, and its cells agree."""
        is_list = self.shape == Shape.SPACED and re.fullmatch(r"(?i)n|players? .*", self.label)
        is_named = is_record(self.label) or bool(result_columns([self.label]))
        is_named |= names_a("occasion", self.label) and self.shape <= Shape.SINGLE
        return is_named and self.shape != Shape.DEAL and not is_list

    @property
    def names_players(self) -> bool:
        is_named = names_a("player", self.label) or bool(SEAT_WORD.fullmatch(self.label))
        return is_named and not names_a("cards", self.label) and self.shape <= Shape.SINGLE

    @property
    def numbers_games(self) -> bool:
        """Whether this is a column such as `game`, and some game has several rows."""
        is_named = names_a("game", self.label) and not any(map(HAS_PILES.search, self.filled))
        return is_named and self.repeats

    @property
    def repeats(self) -> bool:
        """Whether some value holds for several rows."""
        return 0 < len(set(self.filled)) < len(self.cells)

    @property
    def numbers_places(self) -> bool:
        """Whether this is a column such as `position`, and not a `place` such as a school."""
        is_named = names_a("position", self.label) and self.shape <= Shape.SINGLE
        return is_named and any(re.search(r"\d", cell) for cell in self.filled)

    @property
    def is_a_key(self) -> bool:
        return self.shape <= Shape.SINGLE and (self.numbers_games or self.numbers_places)

    @property
    def describes_cards(self) -> bool:
        """Whether it only says more about each card, as its suit does."""
        are_suits = all(self.lexicon.cards_in(x) == 0 or x in "CDHScdhs" for x in self.filled)
        return names_a("card detail", self.label) or (are_suits and self.shape == Shape.TEXT)


def columns_of(lexicon: Lexicon, table: Table, hints: Hints) -> list[Column]:
    """The filled columns, or those that the caller names. Cells of single cards are joined."""
    rows = table.rows
    width = max(len(row.cells) for row in rows)
    firsts = (next((row for row in rows if row.cell(place)), rows[0]) for place in range(width))
    spread = rows[SAMPLE :: len(rows) // SAMPLE + 1]
    sample = list({row.line: row for row in chain(rows[:SAMPLE], spread, firsts)}.values())
    labels = table.header + [""] * (width - len(table.header))
    columns = [Column(lexicon, label, [place], sample) for place, label in enumerate(labels)]
    if hints.columns:
        columns = _named(columns, hints.columns)
    elif table.header and columns[0].shape <= Shape.SINGLE and not labels[0]:
        del columns[0]  # a data frame's index
    if not hints.columns:  # our own answers have these beside the deal
        columns = [column for column in columns if not column.label.startswith("final_piles")]
    if _has_a_card_a_cell(columns):
        columns = _by_owner(columns, hints) if table.header else _as_one(columns)
    return [column for column in columns if column.filled]


def _named(every: list[Column], names: str) -> list[Column]:
    by_name = {str(place + 1): column for place, column in enumerate(every)}
    by_name |= {c.label.casefold(): c for c in every if not c.label.isdecimal()}
    chosen = []
    for name in filter(None, map(str.strip, names.split(","))):
        if name.casefold() not in by_name:
            known = [column.label or column.title for column in every]
            raise InputError(f"there is no column {quoted(name)}; {suggest(name, known)}")
        chosen.append(by_name[name.casefold()])
    if not chosen:
        raise InputError(Argument("columns"), " names no column")
    if len(set(chosen)) < len(chosen):
        raise InputError(Argument("columns"), " names a column twice")
    return chosen


def _has_a_card_a_cell(columns: list[Column]) -> bool:
    """A few named columns of longer numbers or of classes may stand among the cards."""
    filled = [column for column in columns if column.filled and not column.is_fact]
    has_gaps = not all(column.filled for column in columns)
    several = [c for c in filled if c.has_several_cards]
    several = [c for c in several if not (c.is_class and (has_gaps or c.label))]
    are_numbers = all(column.label and column.shape == Shape.SINGLE for column in several)
    return are_numbers and 3 * len(several) < len(filled)


def _as_one(columns: list[Column]) -> list[Column]:
    """With no header: all but the remarks. One odd cell is more likely a slip."""
    cards = [c for c in columns if not (c.is_class or (c.filled[1:] and c.shape == Shape.TEXT))]
    return [replace(cards[0], places=[column.places[0] for column in cards])] if cards else columns


def _by_owner(columns: list[Column], hints: Hints) -> list[Column]:
    """Columns that are numbered, as `a1,a2,b1,b2` are, or have one name above the first."""
    share_names = any(column.filled and not column.label for column in columns[1:])
    slots: dict[str, list[tuple[int, int]]] = defaultdict(list)
    owner, card = "", 0
    for column in columns:
        if share_names:
            owner = column.label or owner
        elif column.label:
            owner, card = slot_of(column.label)
        if share_names or column.label:
            slots[owner].append((card, column.places[0]))
    groups = [
        replace(columns[0], label=owner, places=[place for _, place in sorted(cards)])
        for owner, cards in slots.items()
    ]
    numbered = [group for group in groups if group.places[1:] and not is_record(group.label)]
    if len(numbered) != 1 or any(len(cards) == 1 and cards[0][0] for cards in slots.values()):
        return groups if numbered else columns
    # One run of numbers: p1,p2 are seats, but c1,c2,,c3,c4 are the cards of a whole deal.
    [only] = numbered
    run = [c for c in columns if min(only.places) <= c.places[0] <= max(only.places)]
    has_gaps = not all(c.filled for c in run) or any(map(HAS_PILES.search, only.cells))
    are_seats = any(map(SEAT_WORD.fullmatch, tokens(only.label))) or (
        len(run) == hints.piles and not any(column.names_players for column in columns)
    )
    if are_seats and not (has_gaps or share_names or hints.split):
        return columns
    if has_gaps:
        only.places = [column.places[0] for column in run]
    return groups

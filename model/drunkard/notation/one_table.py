"""One deal that was saved as a table: in one row, in a row for each player, or in columns."""

import re
from collections import defaultdict

from drunkard.base.errors import InputError
from drunkard.notation.columns import Columns, described, named_columns
from drunkard.notation.evidence import Column, Odds, weigh
from drunkard.notation.headings import read_table
from drunkard.notation.hints import Hints
from drunkard.notation.labels import SEAT_WORD, is_record, seat_families, seat_order, slot_of
from drunkard.notation.layouts import Layout, Weight, several_deals
from drunkard.notation.looks import Looks, Shape
from drunkard.notation.piles import TypedPile
from drunkard.notation.records import read_records


def as_table(looks: Looks, text: str, hints: Hints) -> list[Layout]:
    """Empty unless the text has a header, or is a JSON object."""
    records = read_records(looks, text)
    is_json = records is not None or text.lstrip().startswith(("{", "["))
    table = records or read_table(looks, text)
    if not table.header or not table.rows:
        return []
    if not is_json and not hints.columns:
        fills_it = max(len(row.cells) for row in table.rows) == len(table.header)
        is_sentence = any(re.search(r":|^\d+ \w|\w( \w+){3}", label) for label in table.header)
        words = [word for label in table.header for word in looks.words(label)]
        has_cards = any(len(label) < 3 and looks.share([label]) == 1 for label in table.header[1:])
        is_pile = looks.fits(words) or (has_cards and not seat_families(table.header))
        if not fills_it or is_sentence or is_pile:
            return []
    if len(table.rows) == 1:
        columns = Columns(looks, table, hints)
        notes = columns.notes if is_json else table.notes + columns.notes
        return [Layout(columns.piles(table.rows[0]), notes=tuple(notes))]
    for row in table.rows:
        if row.fault:
            raise InputError(f"line {row.line}: {row.fault}")
    if is_json:
        raise several_deals()
    found = described(looks, table.header, [row.cells for row in table.rows])
    found = named_columns(found, hints.columns) if hints.columns else found
    return [
        layout._replace(notes=(*table.notes, *layout.notes))
        for layout in _down_the_rows(looks, [column for column in found if column.filled], hints)
    ]


def _down_the_rows(looks: Looks, columns: list[Column], hints: Hints) -> list[Layout]:
    names = (c for c in columns if SEAT_WORD.fullmatch(c.label) or c.shape == Shape.TEXT)
    owner = next((column for column in names if column.shape <= Shape.SINGLE), None)
    best = max(column.shape for column in columns)
    cards = [
        column
        for column in columns
        if column.shape == best and column is not owner and not is_record(column.label)
        if not column.numbers_the_rows or slot_of(column.label).place is not None
        if not column.is_index
    ]
    owners = {slot_of(column.label).owner for column in cards}
    are_places = len(cards) > 1 and len(owners) == 1 and not SEAT_WORD.fullmatch(min(owners))
    if (
        best == Shape.SINGLE
        and cards[1:]
        and not are_places
        and not any(c.holds_deals for c in cards)
    ):
        if owner is not None:
            raise several_deals()
        return [_a_pile_a_column(looks, columns)] if hints.columns else _weighed(looks, cards)
    if not cards or any(c.holds_deals for c in cards) or (cards[1:] and best > Shape.SINGLE):
        raise several_deals()
    piles: dict[str | int, list[str]] = defaultdict(list)
    for row, cells in enumerate(zip(*(column.cells for column in cards), strict=True)):
        name = owner.cells[row] if owner else ""
        if name in piles and (best > Shape.SINGLE or cards[1:]):
            raise several_deals()
        piles[name or row] += _words(looks, list(cells))
    return [Layout([TypedPile(key if isinstance(key, str) else None, piles[key]) for key in piles])]


def _a_pile_a_column(looks: Looks, columns: list[Column]) -> Layout:
    if any(not all(column.cells[: len(column.filled)]) for column in columns):
        raise InputError("a cell is empty in the middle of a pile")
    return Layout([TypedPile(c.label or None, _words(looks, c.filled)) for c in columns])


def _weighed(looks: Looks, columns: list[Column]) -> list[Layout]:
    """With all the columns, and without those that may be no piles."""
    odds = weigh(looks, columns, has_header=True)
    sure = [column for column in columns if odds[column] == Odds.SURE]
    if not 1 < len(sure) < len(columns):
        return [_a_pile_a_column(looks, columns)]
    doubtful = [column for column in columns if column not in sure]
    is_clear = seat_order([c.label for c in sure]) or all(c.has_several_cards for c in doubtful)
    fewer = _a_pile_a_column(looks, sure)._replace(
        weight=Weight.STRONG if is_clear else Weight.PLAIN,
        notes=tuple(f"column {column.title} was not read as cards" for column in doubtful),
    )
    are_whole = all(all(column.cells[: len(column.filled)]) for column in doubtful)
    return [_a_pile_a_column(looks, columns), fewer] if are_whole else [fewer]


def _words(looks: Looks, cells: list[str]) -> list[str]:
    return [word for cell in cells for word in looks.words(cell)]

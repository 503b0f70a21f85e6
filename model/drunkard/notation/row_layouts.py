"""The layouts of a table that has a deal in each row."""

import re
from itertools import groupby

from drunkard.base.errors import Argument, InputError, quoted
from drunkard.notation.ambiguity import Hints
from drunkard.notation.columns import Column
from drunkard.notation.lexicon import HAS_PILES, Shape, whole_number
from drunkard.notation.pile_columns import either, pile_columns
from drunkard.notation.piles import TypedPile, named, plain, split_piles, words_of
from drunkard.notation.table import Layout, Row, Table


def a_deal_in_one_cell(table: Table, columns: list[Column], hints: Hints) -> Layout | None:
    unnamed = [column for column in columns if not column.is_fact and not column.places[1:]]
    best = max((column.shape for column in unnamed), default=Shape.TEXT)
    deals = [column for column in unnamed if column.shape == best]
    if best == Shape.SINGLE and table.header:  # A / K is a deal, where 6/7 beside piles is a date
        deals = [column for column in deals if all(map(HAS_PILES.search, column.filled))]
    elif best != Shape.DEAL:
        return None
    if not deals:
        return None
    column, *others = sorted(deals, key=lambda column: -len(column.filled))
    if others and all(map(HAS_PILES.search, others[0].cells)):
        raise either(hints, "columns", [column], others[:1])
    [place], deck = column.places, column.lexicon.deck
    is_alone = not any(any(r.cells[1:]) for r in column.sample if HAS_PILES.search(r.cell(place)))
    is_loose = is_alone and not (table.header or hints.columns)
    games = [[_in_one_cell(row) if is_loose and row.cells[1:] else row] for row in table.rows]
    return Layout(games, [place], lambda rows: split_piles(plain(deck, rows[0].cell(place))))


def _in_one_cell(row: Row) -> Row:
    """In a plain list of deals, one may have commas between its cards or its piles."""
    cells = list(filter(None, row.cells))
    if not any(map(HAS_PILES.search, cells)):
        return Row(row.line, ["\n".join(cells)])
    return row if _is_crowded(cells) else Row(row.line, [" ".join(cells)])


def a_card_in_each_cell(table: Table, columns: list[Column], hints: Hints) -> Layout | None:
    """Where no header says whose each card is: a slash, or else an empty cell, ends a pile."""
    runs = [column for column in columns if column.places[1:] and not column.is_fact]
    if len(runs) != 1:
        return None
    [run] = runs
    is_parted = any("  " in cell or HAS_PILES.search(cell) for cell in run.cells)
    if table.header and not (is_parted or hints.split):
        return None

    def read(rows: list[Row]) -> list[TypedPile]:
        cells = [plain(run.lexicon.deck, whole_number(rows[0].cell(p))) for p in run.places]
        if any(map(HAS_PILES.search, cells)) or sum(map(bool, cells)) == 1:
            return split_piles(" ".join(cells))
        piles = [list(cards) for is_filled, cards in groupby(cells, bool) if is_filled]
        if len(piles) == 1 and len(piles[0]) == hints.piles:
            piles = [[cell] for cell in piles[0]]
        return [TypedPile(None, words_of(" ".join(cards))) for cards in piles]

    return Layout([[row] for row in table.rows], run.places, read)


def a_pile_in_each_cell(table: Table, columns: list[Column], hints: Hints) -> Layout:
    piles = pile_columns(columns, hints)

    def read(rows: list[Row]) -> list[TypedPile]:
        texts = [pile_text(column, rows) for column in piles]
        filled = list(filter(None, texts))
        slashed = next(filter(HAS_PILES.search, filled), None)
        if slashed and _is_crowded(filled):
            raise InputError(
                f"{quoted(slashed)} is no pile; if it is the whole deal, choose its column with ",
                Argument("columns"),
            )
        if slashed or (len(filled) == 1 and (len(piles) == 1 or "\n" in filled[0])):
            return split_piles(" ".join(filled))
        while len(texts) > 2 and not texts[-1]:
            texts.pop()
        typed = zip(piles, map(named, texts), strict=False)
        return [TypedPile(name or column.label or None, words) for column, (name, words) in typed]

    used = [place for column in piles for place in column.places]
    return Layout([[row] for row in table.rows], used, read)


def pile_text(column: Column, rows: list[Row]) -> str:
    """The cells of one pile, of which only the last may be empty."""
    cells = [row.cell(place) for row in rows for place in column.places]
    filled = list(filter(None, cells))
    if cells[: len(filled)] != filled:
        raise InputError("a cell is empty in the middle of a pile")
    if column.places[1:] or column.shape == Shape.SINGLE:
        filled = list(map(whole_number, filled))
    # A cell such as #N/A is no comment, and stays to be refused as no card.
    return " ".join([plain(column.lexicon.deck, cell) or cell for cell in filled])


def _is_crowded(cells: list[str]) -> bool:
    """Whether the cells round a slash are more than single cards, which commas only part."""
    sides = (side for cell in cells for side in re.split("[/|]", cell))
    return len(cells) > 1 and any(named(side).words[1:] for side in sides)

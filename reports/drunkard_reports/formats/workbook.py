"""A table as an Excel workbook. Text stays text, and no cell is a formula or a date."""

import io
from collections.abc import Sequence
from math import isfinite

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from drunkard import InputError
from drunkard.base.display import Record
from drunkard_reports.formats.table_files import columns_of

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_576, 16_384, 32_767
_FIRST_ROUNDED_NUMBER = 10**15
_WIDEST_COLUMN_PIXELS = 400


class _EveryDigit(float):
    """XlsxWriter writes 16 digits of a float, which could move a bound past the truth."""

    def __format__(self, spec: str) -> str:
        return repr(float(self))


def as_workbook(records: Sequence[Record], caveats: Sequence[str]) -> bytes:
    """The first sheet has the rows of the CSV file. A second has the caveats, if there are any."""
    header = columns_of(records)
    rows = [[record.get(key) for key in header] for record in records]
    if len(rows) >= _MOST_ROWS or len(header) > _MOST_COLUMNS:
        raise InputError(
            f"a sheet holds {_MOST_ROWS - 1:,} rows and {_MOST_COLUMNS:,} columns, and this table "
            f"has {len(rows):,} and {len(header):,}; write it as .csv"
        )
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        _fill(book, book.add_worksheet("Table"), [header, *rows])
        if caveats:
            notes, wrapped = book.add_worksheet("Notes"), book.add_format({"text_wrap": True})
            notes.set_column(0, 0, 100)
            for row, caveat in enumerate(caveats):
                notes.write_string(row, 0, caveat, wrapped)
    return file.getvalue()


def _fill(book: Workbook, sheet: Worksheet, rows: Sequence[Sequence[str | float | None]]) -> None:
    text, whole = book.add_format({"num_format": "@"}), book.add_format({"num_format": "0"})
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if isinstance(cell, bool):
                sheet.write_boolean(row, column, cell)
            elif isinstance(cell, int) and abs(cell) < _FIRST_ROUNDED_NUMBER:
                sheet.write_number(row, column, cell, whole)
            elif isinstance(cell, float) and isfinite(cell):
                sheet.write_number(row, column, _EveryDigit(cell))
            elif cell is not None:
                sheet.write_string(row, column, _whole_text(cell), text)
    sheet.freeze_panes(1, 0)
    sheet.autofit(_WIDEST_COLUMN_PIXELS)


def _whole_text(cell: str | float) -> str:
    text = str(cell)
    if len(text) > _LONGEST_CELL:
        raise InputError(
            f"a cell of a sheet holds {_LONGEST_CELL:,} characters, and one of this table has "
            f"{len(text):,}; write it as .csv or .json"
        )
    return text

"""Tables as a file of their own: CSV, Markdown, LaTeX, or an OEIS b-file."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from drunkard.base.display import Record
from drunkard_proofs.prose import Table, plain, spans
from drunkard_reports.formats import latex, markdown

_NUMBER = re.compile(r"-?\d+([./]\d+)?(e[-+]\d+)?")


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula, and must show it as text."""
    runs = cell.lstrip()[:1] in ("=", "+", "-", "@") and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if runs else cell


def columns_of(records: Sequence[Record]) -> list[str]:
    """The rules go last."""
    keys = dict.fromkeys(key for record in records for key in record)
    return sorted(keys, key=lambda key: key == "rules")


def _grid(records: Sequence[Record]) -> list[list[str]]:
    header = columns_of(records)
    rows = (["" if row.get(key) is None else str(row[key]) for key in header] for row in records)
    return [header, *rows]


def as_csv(records: Sequence[Record]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(map(_inert, row) for row in _grid(records))
    return buffer.getvalue()


def as_table(records: Sequence[Record]) -> Table:
    """Without the rules, which go in the caption. A single record stands upright."""
    header, *rows = _grid([{key: row[key] for key in row if key != "rules"} for row in records])
    if len(rows) > 1:
        return Table(header, rows)
    return Table(["", "Value"], list(zip(header, *rows, strict=True)), align="ll")


def as_markup(
    tables: Iterable[Table], notes: Sequence[str], kind: str, deal: str | None = None
) -> str:
    """Each table's caption ends with the notes and names the deal, so that it can stand alone."""

    def captioned(table: Table) -> Table:
        added = " ".join(notes)
        if deal and deal not in plain(table.caption) + added:
            added = f"{added}. Deal: {deal}"
        caption = (*spans(table.caption), " ", added) if plain(table.caption) else added
        return replace(table, caption=caption)

    write = markdown.table if kind == "markdown" else latex.tabular
    return "\n\n".join(write(captioned(table)) for table in tables) + "\n"


def as_b_file(terms: Iterable[tuple[int, int]], about: str) -> str:
    comment = about.encode("ascii", "backslashreplace").decode()
    return "".join([f"# {comment}\n", *(f"{index} {term}\n" for index, term in terms)])

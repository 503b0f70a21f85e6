"""Text or CSV as numbered rows of cells."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from drunkard.base import limits
from drunkard.games.deck import Deck
from drunkard.notation.ambiguity import ReadingWarning
from drunkard.notation.piles import TypedPile, is_comment, unnumbered

SAMPLE = 200
"""How many rows show a table's layout."""

SHEET_ERROR = re.compile("#[A-ZА-Я]+[/!?]")  # as #N/A or #REF!
_NO_COMMENT = re.compile(rf'\s*"?(# ?[\t;,"|]|{SHEET_ERROR.pattern})')  # a column may be headed #
_QUOTED_NAMES = re.compile(r'"[^"]*"( "[^"]*")+')  # as R's write.table has them
_MISSING = {"NA", "NaN", "nan", "<NA>"}  # what R and pandas write for an empty cell
_MARKDOWN_RULE = re.compile(r"\s*\|?(\s*:?-{3,}:?\s*\|)+(\s*:?-{3,}:?)?\s*")


class Row(NamedTuple):
    line: int
    cells: list[str]
    fault: str | None = None

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Table(NamedTuple):
    header: list[str]
    """Empty if there is none."""
    rows: list[Row]
    notes: list[ReadingWarning]
    has_lines: bool = True
    """False where a row's number counts the entries of a JSON list."""


class Layout(NamedTuple):
    """How a table holds its deals."""

    games: list[list[Row]]
    used: list[int]
    """The places of the columns."""
    read: Callable[[list[Row]], list[TypedPile]]
    notes: Sequence[ReadingWarning] = ()
    spans_rows: bool = False


def read_rows(deck: Deck, text: str) -> tuple[list[Row], list[str]]:
    """The rows that are neither empty nor comments, and the cells of a comment just above them."""
    if re.search(r"(?m)^#1[,;\t]", text) and not re.search(r"(?m)^\d", text):
        text = re.sub(r"(?m)^#(?=\d+[,;\t])", "", text)  # games #1 and #2, and no comments
    lines, delimiter = _with_delimiter(deck, text.split("\n"))
    missing = set() if {"N", "n", *_MISSING} & set(deck.ranks) else _MISSING
    rows, has_lists = [], any(bracket in text for bracket in "[({")
    for row in _rows([line and _content(deck, line) for line in lines], delimiter):
        cells = ["" if cell in missing else cell for cell in row.cells]
        if row.fault or any(cells):
            rows.append(
                limited(Row(row.line, _whole_lists(cells) if has_lists else cells, row.fault))
            )
    above = lines[rows[0].line - 2] if rows and rows[0].line > 1 else ""
    return rows, [cell.strip("# ") for cell in next(_rows([above], delimiter)).cells]


def limited(row: Row) -> Row:
    if sum(map(len, row.cells)) + len(row.cells) <= limits.DEAL_CHARACTERS:
        return row
    return Row(
        row.line, [], f"the row is longer than the limit of {limits.DEAL_CHARACTERS:,} characters"
    )


def _with_delimiter(deck: Deck, lines: list[str]) -> tuple[list[str], str]:
    """The lines without what only shows their format, and the mark that parts their cells."""
    if stated := re.fullmatch(r'"?sep=(.)"?', lines[0].strip(" "), re.IGNORECASE):
        return ["", *lines[1:]], stated[1]
    for place, line in enumerate(lines[1:20], 1):
        if _MARKDOWN_RULE.fullmatch(line) and re.search(r"[^-JQKA|\s]", lines[place - 1]):
            bare = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
            return [*bare[:place], "", *bare[place + 1 :]], "|"
    if _QUOTED_NAMES.fullmatch(lines[0]) and lines[0].split('"')[1] not in deck.ranks:
        return lines, " "
    sample = [line for line in lines[:2000] if line.strip() and line[0] != "#"]
    for delimiter in "\t;":
        rows = list(_rows(sample, delimiter))
        if 2 * sum(len(row.cells) > 1 for row in rows) >= len(rows):
            return lines, delimiter
    return lines, ","


def _content(deck: Deck, line: str) -> str:
    """Nothing for a comment, and an item of a list without its number or dash."""
    if "#" in line:
        line = re.sub(r"^\s*#\d+[.:]? (?=.*[/|])", "", line)
        if is_comment(deck, line) and not _NO_COMMENT.match(line):
            return ""
    if line.startswith("```"):
        return ""
    if "\t" in line[:8] or ";" in line[:8]:  # the number has a cell of its own
        return line
    return unnumbered(line if "-" in deck.ranks else line.removeprefix("- "))


def _rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """A quote that is not closed spoils only its own line."""
    start = 0
    while start < len(lines):
        rest = (lines[place] + "\n" for place in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True)
        first = start
        try:
            for cells in reader:
                end = first + reader.line_num
                if "\n" in "".join(cells) and _has_open_quote(lines[start:end]):
                    break
                yield Row(start + 1, [cell.strip() for cell in cells])
                start = end
        except csv.Error:
            pass  # reported just below, as is an open quote
        if start < len(lines):
            yield Row(start + 1, [], "a quote is not closed, or a cell is too long")
            start += 1


def _has_open_quote(lines: list[str]) -> bool:
    return sum(line.count('"') for line in lines) % 2 == 1


def _whole_lists(cells: list[str]) -> list[str]:
    """A list that was printed without quotes, as in `7,[14, 13],[6, 7]`, is one cell."""
    whole: list[str] = []
    depth = 0
    for cell in cells:
        if depth > 0:
            whole[-1] += ", " + cell
        else:
            whole.append(cell)
        if depth > 0 or "[" in cell or cell.startswith(("(", "{")):
            depth += sum(map(cell.count, "[({")) - sum(map(cell.count, "])}"))
    return whole

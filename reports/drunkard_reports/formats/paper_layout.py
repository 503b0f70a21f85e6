"""Fitting tables and long words to a sheet of paper."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from drunkard_proofs.prose import Code, Form, Table, Text, plain, spans
from drunkard_reports.figures.drawing import letters

_LINE = 100  # characters of a table's type on one line
_GAP = 2
_WRAPS_ABOVE = 26
_MOST_LINES_KEPT_TOGETHER = 18
_LONG_WORD, _PIECE = re.compile(r"\S{25,}"), 6


class Fitted(NamedTuple):
    table: Table
    shares: list[float | None]
    """For each column, its share of the line if its text must wrap."""


def _width(cell: Text) -> float:
    return sum(
        1.1 * letters(span.text, fixed_width=True)
        if isinstance(span, Code)
        else letters(plain(span))
        for span in spans(cell)
    )


def _widths(table: Table) -> list[float]:
    columns = zip(table.header, *table.rows, strict=True)
    return [max(map(_width, column)) + _GAP for column in columns]


def is_wide(table: Table) -> bool:
    """Whether it would overrun a line of a plain article, in that article's type."""
    return sum(_widths(table)) > 0.6 * _LINE


def fitted(table: Table) -> Iterator[Fitted]:
    """The table as parts that fit. Long text wraps; too many columns go on in a further part."""
    if isinstance(table, Form):
        yield Fitted(table, [1 / len(table.header) - _GAP / _LINE] * len(table.header))
        return
    widths, parts = _widths(table), [[0]]
    for column in range(1, len(widths)):
        if sum(min(widths[index], _WRAPS_ABOVE) for index in [*parts[-1], column]) > _LINE:
            parts.append([0])
        parts[-1].append(column)
    for part in parts:
        piece = replace(
            table,
            header=[table.header[index] for index in part],
            rows=[[row[index] for index in part] for row in table.rows],
            align="".join(table.alignment[index] for index in part),
            caption=table.caption if part is parts[0] else "Continued.",
        )
        yield Fitted(piece, _shares([widths[index] for index in part]))


def _shares(widths: list[float]) -> list[float | None]:
    if sum(widths) <= _LINE:
        return [None] * len(widths)
    least = [min(width, _WRAPS_ABOVE) for width in widths]
    weights = [(width - given) ** 0.5 for width, given in zip(widths, least, strict=True)]
    spare = (_LINE - sum(least)) / sum(weights)
    return [
        (_WRAPS_ABOVE + spare * weight - _GAP) / _LINE if weight else None for weight in weights
    ]


def is_short(table: Table) -> bool:
    """Whether the table had better move to the next sheet than be divided."""
    wraps = sum(_widths(table)) > _LINE
    lines = (1 + (sum(map(_width, row)) // (_LINE / 2) if wraps else 0) for row in table.rows)
    return sum(lines) <= _MOST_LINES_KEPT_TOGETHER


def breakable_pieces(text: str) -> list[str]:
    """The text, cut wherever a line may break inside a word that no column may be able to hold."""
    words = _LONG_WORD.finditer(text)
    cuts = [cut for word in words for cut in range(word.start() + _PIECE, word.end(), _PIECE)]
    return [text[start:stop] for start, stop in pairwise([0, *cuts, len(text)])]

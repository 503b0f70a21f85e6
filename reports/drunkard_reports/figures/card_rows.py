"""A short game of two players with a few cards: each position as a row of card faces."""

import re
from collections.abc import Sequence
from dataclasses import replace
from textwrap import wrap
from typing import NamedTuple

from drunkard_reports.figures.drawing import (
    MARGIN,
    Box,
    Colour,
    Drawing,
    Label,
    Shape,
    arrow,
    text_width,
    told_apart,
)

_WIDTH, _TOP, _ROW, _CARD_HEIGHT = 330, 18, 36, 28
_LONGEST_NAME, _LONGEST_REMARK = 10, 18
_LEFT, _GAP = 22, 14  # room for the arrow back, and between the columns


class Row(NamedTuple):
    piles: Sequence[Sequence[str]]
    remark: str
    stressed: bool = False


def _stacked(first: Label, lines: Sequence[str]) -> list[Shape]:
    """These lines in place of the label's text, around its height."""
    top = first.y - 0.55 * first.size * (len(lines) - 1)
    return [replace(first, y=top + 1.1 * first.size * n, text=line) for n, line in enumerate(lines)]


def _lines(name: str) -> list[str]:
    """A name that is cut in the middle takes two lines."""
    return [part.strip() for part in re.split("(?<=…)(?=.)", name, maxsplit=1)]


def _card(name: str, x: float, y: float, width: float, edge: Colour | None) -> list[Shape]:
    """A card with an `edge` is the top one, which is played next."""
    face = Box(
        x,
        y - _CARD_HEIGHT / 2,
        width,
        _CARD_HEIGHT,
        "tint" if edge else "paper",
        edge or "faint",
        1.4 if edge else 0.6,
        radius=3,
    )
    size = 12 if len(name) < 3 else 8
    return [face, *_stacked(Label(x + width / 2, y, name, size, anchor="middle"), _lines(name))]


def draw_card_rows(rows: Sequence[Row], back_to: int | None = None) -> Drawing:
    """With `back_to`, the last row repeats the row of that number."""
    names = told_apart((name for row in rows for pile in row.piles for name in pile), _LONGEST_NAME)
    card = max(21, *(text_width(line, 8) + 4 for name in names.values() for line in _lines(name)))
    shapes: list[Shape] = []
    heights = [_TOP + _ROW * (number + 0.5) for number in range(len(rows))]
    left: float = _LEFT
    for seat in (0, 1):
        shapes.append(Label(left, 8, f"Seat {seat + 1}", 9, "faint"))
        for row, y in zip(rows, heights, strict=True):
            top: Colour | None = ("red" if row.stressed else "blue") if all(row.piles) else None
            for place, name in enumerate(row.piles[seat]):
                shapes += _card(
                    names[name], left + place * (card + 2), y, card, None if place else top
                )
        left += max(2, *(len(row.piles[seat]) for row in rows)) * (card + 2) + _GAP
    any_name = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    remarks = [any_name.sub(lambda name: names[name[0]], row.remark) for row in rows]
    for row, remark, y in zip(rows, remarks, heights, strict=True):
        label = Label(left, y, remark, 9.5, "red" if row.stressed else "ink")
        shapes += _stacked(label, wrap(remark, _LONGEST_REMARK))
    if back_to is not None:
        edge, last, first = _LEFT - MARGIN, heights[-1], heights[back_to]
        shapes += arrow([(edge, last), (MARGIN, last), (MARGIN, first), (edge, first)], "red")
    right = left + max(
        text_width(line, 9.5) for text in remarks for line in wrap(text, _LONGEST_REMARK)
    )
    return Drawing(max(_WIDTH, right), heights[-1] + _ROW / 2, shapes)

"""Charts of values and of game lengths, narrow enough to be read whole on a phone."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from drunkard.base.rounding import rounded
from drunkard_reports.figures.axes import Scale, bottom_axis, left_axis
from drunkard_reports.figures.drawing import (
    MARGIN,
    Box,
    Colour,
    Drawing,
    Label,
    Line,
    Shape,
    text_width,
    told_apart,
)

_WIDTH, _HEIGHT = 330, 200
_TOP, _BOTTOM, _LEFT = 20, 32, 44  # room for the axes
_TALLEST_ROWS = 440
_LINE = 10  # the least height of a line of text
_LONGEST_NAME = 14


class _RankRows:
    """A row for each rank with the highest on top, and a scale of values in cards."""

    def __init__(self, ranks: Sequence[str], values: Iterable[float], height: float) -> None:
        names = list(told_apart(ranks, _LONGEST_NAME).values())
        left = 2 * MARGIN + max(text_width(name, 10) for name in names)
        extremes = [0, 1, *values]
        self.scale = Scale(min(extremes), max(extremes), left, _WIDTH - 40)
        self.height = min(height, _TALLEST_ROWS / len(ranks))
        self._bottom = _TOP + self.height * len(ranks)
        step, top = ceil(_LINE / self.height), len(ranks) - 1
        self.named = [*range(0, top - step + 1, step), top]
        one = self.scale(1)
        self.shapes: list[Shape] = [
            Line([(one, _TOP - 4), (one, self._bottom)], "faint", 0.6, dashed=True),
            Label(one, _TOP - 11, "one card", 8.5, "faint", "middle" if one > 24 else "start"),
            *(Label(left - MARGIN, self.y(n), names[n], 10, anchor="end") for n in self.named),
            *bottom_axis(self.scale, self._bottom, "Value, in cards"),
        ]

    def y(self, rank: int) -> float:
        return self._bottom - (rank + 0.5) * self.height

    def add_bar(self, y: float, value: float, share: float, colour: Colour) -> None:
        start, stop = sorted([self.scale(0), self.scale(value)])
        thickness = share * self.height
        self.shapes.append(Box(start, y - thickness / 2, stop - start, thickness, colour))

    def add_number(self, y: float, past: float, text: str, size: float) -> None:
        x = self.scale(max(past, 0)) + 3
        behind = Box(x - 1, y - 0.6 * size, text_width(text, size), 1.2 * size, "paper")
        self.shapes += [behind, Label(x, y, text, size)]

    def drawing(self, below: float = 0) -> Drawing:
        return Drawing(_WIDTH, self._bottom + _BOTTOM + below, self.shapes)


def value_bars(values: Mapping[str, Fraction], labels: Sequence[str]) -> Drawing:
    """The lowest rank is red."""
    lengths = list(map(float, values.values()))
    rows = _RankRows(list(values), lengths, height=17)
    for rank, length in enumerate(lengths):
        rows.add_bar(rows.y(rank), length, 0.75, "blue" if rank else "red")
    if rows.height >= _LINE:
        for rank in rows.named:
            rows.add_number(rows.y(rank), lengths[rank], labels[rank], 9)
    return rows.drawing()


class Bars(NamedTuple):
    """One kind of value. Each is an interval, whose ends are equal where it is exact."""

    name: str
    colour: Colour
    by_rank: Mapping[str, tuple[float, float]]


def bars_side_by_side(ranks: Sequence[str], kinds: Sequence[Bars]) -> Drawing:
    """For each rank a bar of each kind that has one, with a thin line along its interval."""
    ends = [end for kind in kinds for interval in kind.by_rank.values() for end in interval]
    rows = _RankRows(ranks, ends, height=12 * len(kinds))
    share = 0.8 / len(kinds)
    for place, kind in enumerate(kinds):
        for name, (low, high) in kind.by_rank.items():
            y = rows.y(ranks.index(name)) + (place - (len(kinds) - 1) / 2) * share * rows.height
            rows.add_bar(y, (low + high) / 2, 0.95 * share, kind.colour)
            if low < high:
                rows.shapes.append(Line([(rows.scale(low), y), (rows.scale(high), y)], "ink", 1.2))
            if rows.height >= len(kinds) * _LINE:
                rows.add_number(y, high, rounded((low + high) / 2, max((high - low) / 2, 0.01)), 8)
    drawing = rows.drawing(below=16)
    widths = [28 + text_width(kind.name, 9) for kind in kinds]
    x, y = (_WIDTH - sum(widths)) / 2, drawing.height - 8
    for kind, width in zip(kinds, widths, strict=True):
        drawing.shapes.extend([Box(x, y - 4, 14, 8, kind.colour), Label(x + 18, y, kind.name, 9)])
        x += width
    return drawing


def _plot(across: Scale, highest: float, x_name: str, y_name: str) -> tuple[Drawing, Scale]:
    up = Scale(0, highest, _HEIGHT - _BOTTOM, _TOP, whole=isinstance(highest, int))
    frame = [*left_axis(up, across, y_name), *bottom_axis(across, up.start, x_name)]
    return Drawing(_WIDTH, _HEIGHT, frame), up


def length_histogram(bins: Sequence[tuple[int, int, int]], counted: str = "Games") -> Drawing:
    """Bins are the first and last length, and the number of games."""
    across = Scale(bins[0][0] - 1, bins[-1][1] + 1, _LEFT, _WIDTH - 18, whole=True)
    drawing, up = _plot(across, max(games for _, _, games in bins), "Tricks", counted)
    for first, last, games in bins:
        left, right = across(first - 0.5), across(last + 0.5)
        height = max(up(0) - up(games), 0.5) if games else 0  # a rare length still shows
        drawing.shapes.append(Box(left, up(0) - height, 0.92 * (right - left), height, "blue"))
    return drawing


def length_chances(bins: Sequence[tuple[int, int, float]]) -> Drawing:
    """Bins are the first and last length, and their chance. Their running sum is drawn below."""
    across = Scale(0, bins[-1][1] + 1, _LEFT, _WIDTH - 18, whole=True)
    span = max(last - first + 1 for first, last, _ in bins)
    name = "Chance to end at this trick" if span == 1 else f"Chance to end in these {span:,} tricks"
    drawing, up = _plot(across, max(chance for _, _, chance in bins), "Tricks", name)
    summed = Scale(0, 1, 1.7 * _HEIGHT - _BOTTOM, _HEIGHT + _TOP)
    shapes, over, steps = drawing.shapes, 0.0, [(across(0), summed(0))]
    for first, last, chance in bins:
        left, right = across(first - 0.5), across(last + 0.5)
        height = max(up(0) - up(chance), 0.5) if chance else 0
        shapes.append(Box(left, up(0) - height, max(0.92 * (right - left), 0.8), height, "blue"))
        steps += [(across(last), summed(over)), (across(last), summed(over + chance))]
        over += chance
    shapes += left_axis(summed, across, "Chance to be over by then")
    shapes += [*bottom_axis(across, summed.start, "Tricks"), Line(steps, "blue", 1.4)]
    return Drawing(_WIDTH, summed.start + _BOTTOM, shapes)

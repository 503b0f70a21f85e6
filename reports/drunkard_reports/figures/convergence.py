"""What each rank is worth after each number of battles, as a line for each."""

from collections.abc import Mapping, Sequence
from math import log1p

from drunkard_reports.figures.axes import Scale, bottom_axis
from drunkard_reports.figures.drawing import (
    MARGIN,
    Colour,
    Drawing,
    Label,
    Line,
    Shape,
    text_width,
    told_apart,
)

_WIDTH, _LEFT, _TOP, _BOTTOM = 330, 30, 24, 290
_LINE, _POINTER = 11, 20  # the room for a name, and for the stroke that leads to it
_LONGEST_NAME = 14
_EVEN_BELOW = 0.03
_TICKS = (0, 0.02, 0.05, 0.1, 0.2, 0.5, *(n * 10**power for power in range(5) for n in (1, 2, 5)))
_COLOURS: tuple[Colour, ...] = ("blue", "gold", "green", "purple", "teal", "amber", "ink", "faint")
MOST_LINES = 2 * len(_COLOURS)
"""Each colour serves a whole line and a dashed one."""


def _stretched(value: float) -> float:
    """Most ranks are worth a small part of a card. A logarithm parts them; this one also has 0."""
    return log1p(value / _EVEN_BELOW)


def convergence(lines: Mapping[str, Sequence[float]]) -> Drawing:
    """The lines come lowest rank first, and that one is thick and red."""
    names = told_apart(lines, _LONGEST_NAME)
    right = _WIDTH - _POINTER - 2 * MARGIN - max(text_width(name, 9) for name in names.values())
    across = Scale(0, max(map(len, lines.values())) - 1, _LEFT, right, whole=True)
    most = max(map(max, lines.values()))
    highest = next((tick for tick in _TICKS if tick >= most), most)
    up = Scale(0, _stretched(highest), _BOTTOM, _TOP)
    shapes: list[Shape] = [Label(_LEFT, 8, "Cards expected (the scale is uneven)", 9, "faint")]
    for tick in (tick for tick in _TICKS if tick <= highest):
        y = up(_stretched(tick))
        shapes.append(Line([(_LEFT, y), (right, y)], "rule", 0.5))
        shapes.append(Label(_LEFT - MARGIN, y, f"{tick:,g}", 8.5, "faint", "end"))
    places = _spread({rank: up(_stretched(line[-1])) for rank, line in lines.items()})
    for number, (rank, line) in enumerate(reversed(list(lines.items()))):
        points = [(across(battles), up(_stretched(worth))) for battles, worth in enumerate(line)]
        y, end = places[rank], right + _POINTER
        pointer = [(right + 2, points[-1][1]), (end - 8, y), (end, y)]
        colour, thickness, dashed = _COLOURS[number % len(_COLOURS)], 1.3, number >= len(_COLOURS)
        if number == len(lines) - 1:
            colour, thickness, dashed = "red", 2.2, False
        shapes += [Line(points, colour, thickness, dashed), Line(pointer, colour, 0.5)]
        shapes += [Line(pointer[1:], colour, thickness, dashed), Label(end + 3, y, names[rank])]
    return Drawing(_WIDTH, _BOTTOM + 32, shapes + bottom_axis(across, _BOTTOM, "Battles"))


def _spread(heights: Mapping[str, float]) -> dict[str, float]:
    """The same order, with a line of text between each two, and all within the chart."""
    downwards = sorted(heights, key=lambda rank: -heights[rank])[::-1]  # of equals, the higher rank
    places, above = {}, float(_TOP - _LINE)
    for number, rank in enumerate(downwards, 1):
        lowest = _BOTTOM - _LINE * (len(downwards) - number)
        places[rank] = above = min(max(heights[rank], above + _LINE), lowest)
    return places

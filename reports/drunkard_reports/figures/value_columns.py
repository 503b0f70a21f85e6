"""The values of the cards in several games, side by side."""

from collections.abc import Mapping
from math import ceil

from drunkard.questions.surviving import ByRank
from drunkard_reports.figures.axes import Scale, left_axis
from drunkard_reports.figures.drawing import (
    Box,
    Colour,
    Drawing,
    Label,
    Line,
    Shape,
    text_width,
    told_apart,
)

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 330, 28, 326, 20, 200
_LINE = 13
_LONGEST_NAME = 10
_COLOURS: tuple[Colour, ...] = ("blue", "gold", "red", "faint")


def value_columns(games: Mapping[str, ByRank]) -> Drawing:
    """A group for each rank, with a column for each game. A thin line shows a column's margin."""
    ranks = list(next(iter(games.values())))
    values = [value for game in games.values() for value in game.values()]
    lowest = min(0, *(float(value.middle - value.margin) for value in values))
    highest = max(1, *(float(value.middle + value.margin) for value in values))
    up = Scale(lowest, highest, _BOTTOM, _TOP)
    across = Scale(0, len(ranks), _LEFT, _RIGHT)
    group = across(1) - across(0)
    width = 0.8 * group / len(games)
    shapes = left_axis(up, across, "Value, in cards")
    for place, (name, game) in enumerate(games.items()):
        for rank, (middle, margin) in enumerate(game.values()):
            x = across(rank + 0.1) + place * width
            top, bottom = sorted([up(0), up(float(middle))])
            shapes.append(Box(x, top, width, bottom - top, _COLOURS[place]))
            ends = [(x + width / 2, up(float(middle + side * margin))) for side in (-1, 1)]
            shapes.append(Line(ends, "ink", min(1, width / 3)))
        y = _BOTTOM + _LINE * (place + 2.2)
        shapes += [Box(_LEFT, y - 4, 14, 8, _COLOURS[place]), Label(_LEFT + 18, y, name)]
    shapes.append(Line([(_LEFT, up(1)), (_RIGHT, up(1))], "faint", 0.6, dashed=True))
    return Drawing(_WIDTH, _BOTTOM + _LINE * (len(games) + 2), shapes + _names(ranks, across))


def _names(ranks: list[str], across: Scale) -> list[Shape]:
    """As many as there is room for."""
    names = list(told_apart(ranks, _LONGEST_NAME).values())
    step = ceil(max(text_width(name + " ", 9) for name in names) / (across(1) - across(0)))
    return [
        Label(across(rank + 0.5), _BOTTOM + 10, names[rank], anchor="middle")
        for rank in range((step - 1) // 2, len(ranks) - step // 2, step)
    ]

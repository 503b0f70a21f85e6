"""One deal's way into its loop or to its end, as a column of positions."""

from collections.abc import Iterable
from itertools import islice, pairwise

from drunkard.base.wording import counted
from drunkard_reports.figures.drawing import MARGIN, Colour, Drawing, Label, arrow, shortened
from drunkard_reports.figures.position_box import (
    BOX_HEIGHT,
    FONT,
    NARROWEST,
    ROW,
    box_width,
    legend,
    position_box,
    way_back,
)

_FIRST, _LAST = 8, 4  # the positions drawn of a long lead-in, loop or game
_MOST_READ = 200_000
_LONGEST_NAME = 140
_NUMBER_WIDTH, _NOTE_WIDTH = 62, 130


def _drawn(stretch: range) -> list[int]:
    if len(stretch) <= 2 * _FIRST:
        return list(stretch)
    return [*stretch[:_FIRST], *stretch[-_LAST:]]


def draw_way(
    heading: str, names: Iterable[str], length: int, loop_from: int | None = None, ending: str = ""
) -> Drawing:
    """Of `length` positions from the deal on, the last leads back to `loop_from` or is the end."""
    turn = length if loop_from is None else loop_from
    wanted = {*_drawn(range(turn)), *_drawn(range(turn, length))}
    shown = {
        number: shortened(name, _LONGEST_NAME)
        for number, name in enumerate(islice(names, min(length, _MOST_READ)))
        if number in wanted
    }
    if length > _MOST_READ:  # too far to play again for a picture
        shown |= dict.fromkeys({min(turn, length - 1), length - 1} - set(shown), "(not shown)")
    box = box_width(shown.values())
    x, right = _NUMBER_WIDTH + box / 2, _NUMBER_WIDTH + box
    width = max(right + _NOTE_WIDTH, NARROWEST)
    key = Drawing(width, 0).with_notes([legend(heading, loop_from is not None)], "ink")
    shapes, heights = key.shapes, {0: key.height + BOX_HEIGHT}
    for before, after in pairwise(sorted(shown)):
        top, skipped = heights[before], after - before - 1
        heights[after] = top + ROW * (2.2 if skipped else 1.15)
        colour: Colour = "red" if before >= turn else "faint"
        shapes += arrow([(x, top + BOX_HEIGHT / 2), (x, heights[after] - BOX_HEIGHT / 2)], colour)
        if skipped:
            note = f"{counted(skipped, 'position')} left out"
            shapes.append(Label(x + 8, (top + heights[after]) / 2, note, FONT, colour))
    for number, y in heights.items():
        count = f"after {number:,}" if number else "the deal"
        shapes.append(Label(_NUMBER_WIDTH - MARGIN, y, count, FONT, "faint", "end"))
        shapes += position_box(shown[number], (x, y), box, not number, number >= turn)
    last = heights[length - 1]
    if loop_from is None:
        shapes.append(Label(right + 8, last, ending, FONT))
    else:
        first = heights[loop_from]
        shapes += arrow(way_back(right, last, first, 14), "red")
        note = f"loop of {counted(length - loop_from, 'trick')}"
        shapes.append(Label(right + 20, (first + last) / 2, note, FONT, "red"))
    return Drawing(width, last + BOX_HEIGHT, shapes)

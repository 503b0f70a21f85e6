"""What the pictures of positions share: the box, and the words that explain it."""

from collections.abc import Iterable

from drunkard_reports.figures.drawing import Box, Label, Point, Shape, text_width

FONT, BOX_HEIGHT, ROW = 8, 13, 21
NARROWEST = 330


def box_width(names: Iterable[str]) -> float:
    return max(text_width(name, FONT, fixed_width=True) for name in names) + 8


def position_box(name: str, centre: Point, width: float, dealt: bool, loops: bool) -> list[Shape]:
    x, y = centre
    frame = Box(
        x - width / 2,
        y - BOX_HEIGHT / 2,
        width,
        BOX_HEIGHT,
        fill="tint" if dealt else "paper",
        edge="red" if loops else "faint",
        thickness=1.4 if loops else 0.6,
        radius=3,
        name=name,
    )
    return [frame, Label(x, y, name, FONT, anchor="middle", fixed_width=True)]


def way_back(edge: float, start: float, end: float, reach: float) -> list[Point]:
    """The arrow that closes a loop, between two heights at the boxes' right edge."""
    if start == end:  # a position that follows itself
        start, end = start + BOX_HEIGHT / 4, end - BOX_HEIGHT / 4
    return [(edge, start), (edge + reach, start), (edge + reach, end), (edge, end)]


def legend(heading: str, has_loop: bool) -> str:
    told = (
        f"{heading} A box is a position: each player's pile, top card first, with / between the "
        "piles. An arrow is one trick. A shaded box is a deal."
    )
    if has_loop:
        return f"{told} Boxes with a thick red edge form a loop, which repeats for ever."
    return told

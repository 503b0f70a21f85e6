"""A picture as data. Lengths are in points, from the top left corner."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from os.path import commonprefix
from textwrap import wrap
from typing import Literal, TypeAlias
from unicodedata import east_asian_width

Point: TypeAlias = tuple[float, float]
Colour: TypeAlias = Literal[
    "ink",
    "faint",
    "rule",
    "paper",
    "tint",
    "blue",
    "red",
    "gold",
    "green",
    "amber",
    "purple",
    "teal",
]
"""A page has a variable of each name, which its dark theme changes."""

ON_WHITE: dict[Colour, str] = {
    "ink": "#1d2430",
    "faint": "#5b6573",
    "rule": "#d8dce2",
    "paper": "#ffffff",
    "tint": "#dce9f8",
    "blue": "#24599b",
    "red": "#b5342a",
    "gold": "#d99a1e",
    "green": "#17603a",
    "amber": "#7a4a00",
    "purple": "#a04fc9",
    "teal": "#12a5b8",
}
MARGIN = 4
_CHARACTER_WIDTH = 0.605  # of the font size: exact for the fixed-width font, roomy for the other
_BROAD_LETTERS = "MWmw@%ЖМФШЩЫЮжшщю…"
_NOTE_SIZE = 8.5


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: Colour
    edge: Colour | None = None
    thickness: float = 0.6
    radius: float = 0
    name: str = ""
    """By which a page's script can find it."""
    sets: str = ""
    """The fields of the explorer that a click on it sets, as JSON."""


@dataclass(frozen=True, slots=True)
class Line:
    points: Sequence[Point]
    colour: Colour
    thickness: float = 0.9
    dashed: bool = False


@dataclass(frozen=True, slots=True)
class Polygon:
    points: Sequence[Point]
    colour: Colour


@dataclass(frozen=True, slots=True)
class Label:
    """One line of text, whose middle height is at `y`."""

    x: float
    y: float
    text: str
    size: float = 9
    colour: Colour = "ink"
    anchor: Literal["start", "middle", "end"] = "start"
    fixed_width: bool = False

    @property
    def baseline(self) -> float:
        return self.y + 0.35 * self.size


Shape: TypeAlias = Box | Line | Polygon | Label


@dataclass(frozen=True, slots=True)
class Drawing:
    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)

    def with_notes(self, notes: Iterable[str], colour: Colour = "faint") -> "Drawing":
        """The drawing with these paragraphs under it."""
        characters = int((self.width - 2 * MARGIN) / (0.55 * _NOTE_SIZE))
        shapes, bottom = list(self.shapes), self.height
        for note in filter(None, notes):
            for line in wrap(note, characters, break_on_hyphens=False):
                shapes.append(Label(MARGIN, bottom + 8, line, _NOTE_SIZE, colour))
                bottom += 1.35 * _NOTE_SIZE
            bottom += MARGIN
        return Drawing(self.width, bottom, shapes)


def letters(text: str, fixed_width: bool = False) -> float:
    """The text's width, counted in ordinary letters."""
    double = 0 if text.isascii() else sum(east_asian_width(char) in "WF" for char in text)
    broad = 0 if fixed_width else sum(map(text.count, _BROAD_LETTERS))
    return len(text) + double + 0.8 * broad


def text_width(text: str, size: float, fixed_width: bool = False) -> float:
    return letters(text, fixed_width) * size * _CHARACTER_WIDTH


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def told_apart(names: Iterable[str], most: int) -> dict[str, str]:
    """Each name in about `most` characters. Those that begin alike keep the part that differs.

    >>> list(told_apart(["Captain of horse", "Major General", "Major Domo", "Major"], 7).values())
    ['Captai…', 'Maj…Gen…', 'Maj…Domo', 'Major']
    """
    short = {name: shortened(name, most) for name in names}
    groups: dict[str, list[str]] = {}
    for name in short:
        groups.setdefault(name[: most // 2], []).append(name)
    for head, group in groups.items():
        cut = [name for name in group if len(name) > most]
        openings = Counter(name[: most - 1].rstrip() for name in group)
        if all(openings[name[: most - 1].rstrip()] == 1 for name in cut):
            continue
        shared = commonprefix(cut if len(cut) > 1 else group)  # noqa: RUF071 (these are no paths)
        word = shared.rfind(" ") + 1
        start = word if word >= max(len(head), len(shared) - 2) else len(shared)
        rests = told_apart((name[start:] for name in cut), max(4, most // 2))
        short |= {name: f"{head}…{rests[name[start:]]}" for name in cut}
    return short


def arrow(points: Sequence[Point], colour: Colour) -> list[Shape]:
    """A line with a head. Its last stretch is level or upright."""
    (from_x, from_y), (x, y) = points[-2:]
    across, down = (x > from_x) - (x < from_x), (y > from_y) - (y < from_y)
    base_x, base_y = x - 5 * across, y - 5 * down
    wings = [(base_x + side * down, base_y + side * across) for side in (2.5, -2.5)]
    return [Line([*points[:-1], (base_x, base_y)], colour), Polygon([(x, y), *wings], colour)]

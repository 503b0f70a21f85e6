"""Verdicts as a grid of small squares."""

from collections.abc import Mapping, Sequence

from drunkard_reports.figures.drawing import (
    MARGIN,
    Box,
    Colour,
    Drawing,
    Label,
    Shape,
    text_width,
    told_apart,
)

_CELL, _GAP, _SIZE, _LONGEST_LABEL = 15, 7, 8, 24
_LOOKS: dict[str, tuple[Colour, str, Colour, str]] = {
    "endless": ("red", "", "paper", "some deals never end"),
    "ends-almost-surely": ("blue", "1", "paper", "ends with probability 1"),
    "ends": ("tint", "e", "ink", "every game ends"),
    "unknown": ("paper", "?", "ink", "unknown"),
}
"""The fill, a mark that tells it without colour, the mark's colour, and the meaning."""

Key = tuple[str, ...]


def verdict_grid(switches: Sequence[str], verdicts: Mapping[Key, str]) -> Drawing:
    """The last switch makes groups of columns, and the one before it the columns within each."""
    short = told_apart((word for key in verdicts for word in key), _LONGEST_LABEL)
    verdicts = {tuple(short[word] for word in key): verdict for key, verdict in verdicts.items()}
    # The switches before this place name the rows. Of only two switches, the first does.
    split = 1 if len(switches) == 2 else max(0, len(switches) - 2)
    rows = list(dict.fromkeys(key[:split] for key in verdicts))
    inner = list(dict.fromkeys(key[split:-1] for key in verdicts))
    groups = list(dict.fromkeys(key[-1] for key in verdicts))
    shapes: list[Shape] = []
    left, top, lefts = float(MARGIN), 34.0, []
    for index, switch in enumerate(switches[:split]):
        shapes.append(_label(left, top - 8, switch, "faint"))
        lefts.append(left)
        left += _widest([switch, *(row[index] for row in rows)]) + _GAP
    headings = switches[split:][::-1]
    shapes += [_label(left, top - 20 + 12 * at, name, "faint") for at, name in enumerate(headings)]
    left += _widest(headings) + _GAP
    column = max(_CELL, _widest([word for key in inner for word in key]) + 2)
    group = max(column * len(inner), _widest(groups) - _GAP) + _GAP
    across = {}
    for number, name in enumerate(groups):
        middle = left + (number + 0.5) * group
        shapes.append(_label(middle, top - 20, name, "ink", centred=True))
        for at, key in enumerate(inner):
            across[*key, name] = x = middle + (at + 0.5 - len(inner) / 2) * column
            shapes += [_label(x, top - 8, word, "ink", centred=True) for word in key]
    y = top - _CELL / 2
    for row, above in zip(rows, [(), *rows], strict=False):
        opens_a_group = split > 1 and above and row[0] != above[0]
        y += _CELL + _GAP if opens_a_group else _CELL
        for index, word in enumerate(row):
            if row[: index + 1] != above[: index + 1]:
                shapes.append(_label(lefts[index], y, word, "ink"))
        for key, x in across.items():
            if row + key in verdicts:
                shapes += _square(x, y, verdicts[row + key])
    width = left + len(groups) * group + 2 * MARGIN
    x, y = float(MARGIN), y + _CELL + _GAP
    for verdict in [name for name in _LOOKS if name in verdicts.values()]:
        meaning = _LOOKS[verdict][-1]
        shapes += [*_square(x + _CELL / 2, y, verdict), _label(x + _CELL + 3, y, meaning, "ink")]
        x += _CELL + _GAP + _widest([meaning])
    return Drawing(max(width, x, 240), y + _CELL, shapes)


def _widest(texts: Sequence[str]) -> float:
    return max((text_width(text, _SIZE) for text in texts), default=0)


def _label(x: float, y: float, text: str, colour: Colour, centred: bool = False) -> Label:
    return Label(x, y, text, _SIZE, colour, "middle" if centred else "start")


def _square(x: float, y: float, verdict: str) -> list[Shape]:
    fill, mark, ink, _ = _LOOKS[verdict]
    side = _CELL - 2
    box = Box(x - side / 2, y - side / 2, side, side, fill, "faint" if ink == "ink" else None)
    return [box, _label(x, y, mark, ink, centred=True)] if mark else [box]

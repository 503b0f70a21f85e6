"""The rows of a table that are neither its header nor part of a deal: units, totals, trumps."""

import re

from drunkard.notation.labels import ABOUT_THE_GAME, NUMBERED_GAME, Role, names_a
from drunkard.notation.lexicon import Lexicon, Shape
from drunkard.notation.observed import result_columns
from drunkard.notation.table import Row


def repeats_a_cell(cells: list[str]) -> bool:
    return len(set(cells) - {""}) < sum(map(bool, cells))


def are_units(lexicon: Lexicon, header: Row, row: Row) -> bool:
    """Whether the row only says more about each label above it, as `(top first)` does."""
    cells = list(filter(None, row.cells))
    is_labelled = all(header.cell(place) for place, cell in enumerate(row.cells) if place and cell)
    if len(cells) < 2 or not is_labelled or repeats_a_cell(header.cells):
        return False
    if all(cell[0] in "([" and lexicon.share([cell]) < 1 for cell in cells):
        return any(re.search(r"[^\W\d]{2}", cell) for cell in cells)
    if any(lexicon.share([cell]) >= 0.5 or cell[-1].isdecimal() for cell in cells):
        return False
    return repeats_a_cell(cells) or _known_labels(header.cells) > max(1, _known_labels(cells))


def _known_labels(cells: list[str]) -> int:
    roles: tuple[Role, ...] = ("game", "player", "cards", "position")
    return len(result_columns(cells)) + sum(names_a(role, x) for x in cells for role in roles)


def is_aside(lexicon: Lexicon, row: Row) -> bool:
    """A row such as `Total,39,21` or `1,Trump,J`, or `Game 2` alone."""
    if any(map(ABOUT_THE_GAME.fullmatch, row.cells[:2])):
        words = (cell for cell in row.cells if not re.fullmatch(r"\d+[.,]\d+", cell))
        return all(lexicon.shape(cell) <= Shape.SINGLE for cell in words)
    return bool(NUMBERED_GAME.fullmatch(row.cell(0))) and not any(row.cells[1:])

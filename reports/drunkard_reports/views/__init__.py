"""Each result as document blocks, as JSON, and perhaps as a chart."""

from collections.abc import Iterable
from typing import Any


def attributes(result: object, names: str) -> dict[str, Any]:
    return {name: getattr(result, name) for name in names.split()}


def those_set(result: object, names: str) -> dict[str, Any]:
    return {name: value for name, value in attributes(result, names).items() if value is not None}


def seats_win(figures: Iterable[Any]) -> dict[str, Any]:
    return {f"Seat {seat} wins": figure for seat, figure in enumerate(figures, 1)}

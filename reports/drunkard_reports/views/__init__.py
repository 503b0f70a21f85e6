"""Each result as document blocks, as JSON, and perhaps as a chart."""

import re
from collections.abc import Iterable
from importlib import import_module
from typing import Any, Literal

_ELSEWHERE = {"answer": "ask", "best_play": "odds", "game": "play", "hand_value": "hand"}
_ELSEWHERE |= {"reply": "tactical", "tactical_game": "tactical"}


def view(result: object, form: Literal["json", "blocks", "chart"]) -> Any:
    """For `RealValues` and `json`, what `real_values.real_values_json` gives; and so on."""
    kind = re.sub(r"\B(?=[A-Z])", "_", type(result).__name__).lower()
    module = import_module(f"{__name__}.{_ELSEWHERE.get(kind, kind)}")
    return getattr(module, f"{kind}_{form}")(result)


def attributes(result: object, names: str) -> dict[str, Any]:
    return {name: getattr(result, name) for name in names.split()}


def those_set(result: object, names: str) -> dict[str, Any]:
    return {name: value for name, value in attributes(result, names).items() if value is not None}


def seats_win(figures: Iterable[Any]) -> dict[str, Any]:
    return {f"Seat {seat} wins": figure for seat, figure in enumerate(figures, 1)}

"""The view of each type of result. mypy holds a view's functions to the type that it registers."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, TypeVar

from drunkard_reports.document import Block, Figure

_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class View(Generic[_Result]):
    json: Callable[[_Result], dict[str, object]]
    blocks: Callable[[_Result], list[Block]]
    chart: Callable[[_Result], Figure] | None = None


_VIEWS: dict[type, View[Any]] = {}
_MODULES = {
    "Answer": "ask",
    "BestPlay": "odds",
    "Blackjack": "blackjack",
    "Cases": "cases",
    "Census": "census",
    "Comparison": "comparison",
    "Distribution": "distribution",
    "Fit": "fit",
    "Game": "play",
    "HandValue": "hand",
    "Odds": "odds",
    "RealValues": "real_values",
    "Reply": "tactical",
    "Simulation": "simulation",
    "Tactical": "tactical",
    "TacticalGame": "tactical",
    "Values": "values",
    "Verdict": "verdict",
    "Verdicts": "verdicts",
}
"""The module that registers each type. It is loaded when needed, as some bring slow libraries."""


def register(kind: type[_Result], view: View[_Result]) -> None:
    _VIEWS[kind] = view


def view_of(kind: type[_Result]) -> View[_Result]:
    if kind not in _VIEWS:
        import_module(f"{__package__}.{_MODULES[kind.__name__]}")
    return _VIEWS[kind]


def json_of(result: object) -> dict[str, object]:
    return view_of(type(result)).json(result)


def blocks_of(result: object) -> list[Block]:
    return view_of(type(result)).blocks(result)


def chart_of(result: object) -> Figure:
    chart = view_of(type(result)).chart
    if chart is None:
        raise TypeError(f"{type(result).__name__} has no chart")
    return chart(result)

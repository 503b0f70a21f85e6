"""An answer as rows of plain values, for a CSV file or a data frame.

The rows are made from the answer's JSON object, so that a further question needs no code here.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import Any, TypeAlias

from drunkard import Bounds, Deck, InputError, Interval, Rules
from drunkard.base.display import Record
from drunkard.base.errors import Argument, quoted, suggest
from drunkard.base.wording import switch_value
from drunkard.games.naming import write_rank

Answer: TypeAlias = Mapping[str, Any]

_MAIN_TABLES = ("rows", "fits", "nearest", "cycles", "trace", "values", "table")
"""The first of these that has rows is its main table. Otherwise that is its summary."""
_COLUMNS = {
    "lengths": ("tricks", "count"),
    "periods": ("period", "count"),
    "percentiles": ("percent", "tricks"),
    "histogram": ("first_length", "last_length", "games"),
    "dealer_bust": ("up_card", "bust"),
    "dealer_totals": ("up_card", "total"),
    "table": ("hand", "against"),
    "stops_with": ("case", "hands"),
}
_MATRICES = ("matrix", "power", "limit")
_TABLES = (*_MAIN_TABLES, *_MATRICES, "by_battles", "arrows", *_COLUMNS)
_REAL_VALUES = {"real_values": "real_value", "one_more": "one_more"}
_CONTEXT = ("changes", "basis", "one_more_basis", "rivals", "deal", "rules")
_BY_SEAT = ("wins", "banks", "expected_bank", "against_random", "laid", "names", "final_piles")


def table_names(answer: Answer) -> list[str]:
    """The main table first."""
    parts = [answer, *answer.get("rows", ())]
    found = [name for name in _TABLES if any(part.get(name) is not None for part in parts)]
    main = [name for name in found if name in _MAIN_TABLES and answer.get(name)]
    return [*main, "summary", *(name for name in found if name not in main)]


def records(answer: Answer, table: str | None = None) -> list[Record]:
    """Each row says its basis, its deal if any, and its rules, so that rows can be mixed."""
    names = table_names(answer)
    name = names[0] if table is None else table
    if name not in names:
        advice = suggest(name, names)
        raise InputError(
            Argument("table"), f" is {quoted(name)}, which this answer lacks; {advice}"
        )
    return [_flat(row) for row in _rows_in_context(answer, name)]


def _rows_in_context(answer: Answer, name: str) -> Iterator[Answer]:
    context = {key: answer[key] for key in _CONTEXT if answer.get(key)}
    if name == "summary":
        yield answer
    elif answer.get(name) is not None:
        for row in _rows(answer, name):
            yield {**row, **{key: value for key, value in context.items() if key not in row}}
    else:
        for part in answer.get("rows", ()):
            yield from _rows_in_context(part, name)


def _rows(answer: Answer, name: str) -> Sequence[Answer]:
    held = answer[name]
    if name == "values":
        real = {column: answer[key] for key, column in _REAL_VALUES.items() if key in answer}
        return [
            {"rank": rank, "value": value}
            | {column: worth[rank] for column, worth in real.items() if rank in worth}
            for rank, value in held.items()
        ]
    if name in ("fits", "nearest"):
        rows = held if name == "nearest" else [{"rules": rules} for rules in held]
        # JSON leaves a later switch out at its default, but one that was searched needs its cell.
        usual = {key: getattr(Rules(), key) for key in answer["searched"][0]}
        return [{"changes": row["rules"] | usual | row["rules"], **row} for row in rows]
    if name in _MATRICES:
        return [
            {"rank": rank, "becomes": dict(zip(answer["ranks"], row, strict=True))}
            for rank, row in zip(answer["ranks"], held, strict=True)
        ]
    if name in _COLUMNS and not all(isinstance(row, Mapping) for row in held):
        pairs = held.items() if isinstance(held, Mapping) else held
        return [dict(zip(_COLUMNS[name], pair, strict=True)) for pair in pairs]
    return list(held)


def _flat(row: Answer) -> Record:
    record: Record = {key: _switch(value) for key, value in row.get("changes", {}).items()}
    for key, value in row.items():
        if key not in (*_TABLES, "format", "changes", "rules"):
            record |= _cells(key, value)
    if rules := row.get("rules"):
        phrases = (f"{key}={switch_value(_switch(value))}" for key, value in rules.items())
        record["rules"] = ", ".join(phrases)
    return record


def _switch(value: Any) -> Any:
    """As a flag takes it. A deck's table and the upsets are pairs."""
    if isinstance(value, Mapping) and value.keys() == {"ranks", "copies"}:
        return str(Deck(tuple(value["ranks"]), tuple(value["copies"])))
    if isinstance(value, Mapping | list):
        pairs = value.items() if isinstance(value, Mapping) else value
        return ",".join(":".join(map(str, pair)) for pair in pairs)
    return value if isinstance(value, int | str) else switch_value(value)


def _cells(key: str, value: Any) -> Record:
    match value:
        case Fraction():
            return {key: float(value), f"{key}_exact": str(value)}
        case Bounds() | Interval():
            return {f"{key}_low": value.low, f"{key}_high": value.high}
        case "inf" if key.endswith("tricks"):
            return {key: inf}
        case Mapping():
            parts = [_cells(f"{key}_{name}", part) for name, part in value.items()]
        case [*_] if key.endswith(_BY_SEAT):
            parts = [_cells(f"{key}_{seat}", part) for seat, part in enumerate(value, 1)]
        case [*_] if key.startswith("final_piles"):  # as in a deal, since `;` may part cells
            return {key: " ".join(map(write_rank, value))}
        case [*_]:
            return {key: "; ".join(map(str, value))}
        case _:
            return {key: value}
    return {name: cell for part in parts for name, cell in part.items()}

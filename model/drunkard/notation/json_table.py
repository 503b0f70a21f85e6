"""JSON records as the rows of a table, with their keys as its header."""

import ast
import json
import re
from collections.abc import Iterator

from drunkard.base.errors import quoted
from drunkard.notation.ambiguity import left_out
from drunkard.notation.labels import SEAT_WORD, names_a
from drunkard.notation.lexicon import Lexicon
from drunkard.notation.piles import DEALS_NAME
from drunkard.notation.table import Row, Table, limited

_LINE_START = re.compile(r"^[^\S\n]*([^#\s])", re.MULTILINE)
_REMARK = re.compile(r"^[^\S\n]*(//|```).*", re.MULTILINE)
_TITLE = re.compile(r"[^{\[/|]*\n(?=[^\S\n]*(\[\s*)?\{\s*[\"'])")


def read_records(lexicon: Lexicon, text: str) -> Table | None:
    """JSON lines, or one JSON text that holds deals. None if the text is neither."""
    text, unused = _REMARK.sub("", text), []
    if (title := _TITLE.match(text)) and _LINE_START.search(title[0]):
        unused.append(f"the heading {quoted(title[0].strip())}")
        text = "\n" * title[0].count("\n") + text[title.end() :]
    start = _LINE_START.search(text)
    if start is None or start[1] not in "{[":
        return None
    whole = _parsed(text[start.start() :])
    if (entries := _frame_rows(lexicon, whole) or _entries(whole)) is not None:
        if isinstance(whole, dict) and any(value is entries for value in whole.values()):
            others = (key for key, value in whole.items() if value is not entries)
            unused += [f"the key {quoted(key)}" for key in others]
        return _table(dict(enumerate(entries, 1)), unused)._replace(has_lines=False)
    if whole is not None:
        return _table({text.count("\n", 0, start.start()) + 1: whole}, unused)
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    records = {n: _parsed(line.rstrip(",")) for n, line in lines if line and line[0] != "#"}
    if start[1] == "[":
        return _table(records, unused) if all(map(_is_deal, records.values())) else None
    return _table(records, unused) if any(isinstance(r, dict) for r in records.values()) else None


def _parsed(text: str) -> object:
    """The value of JSON, or of a short text that Python's `print` wrote; otherwise None."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        if "'" not in text or len(text) > 10_000:
            return None
    try:
        return ast.literal_eval(text.strip())
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return None


def _frame_rows(lexicon: Lexicon, value: object) -> list[object]:
    """The rows of a data frame that was saved column by column, if the value is one."""
    if not isinstance(value, dict):
        return []
    is_indexed = all(type(c) is dict and "".join(map(str, c)).isdecimal() for c in value.values())
    columns = [list(c.values()) if is_indexed else c for c in value.values()]
    if any(type(column) is not list for column in columns) or len(set(map(len, columns))) != 1:
        return []

    def is_pile(cell: object) -> bool:
        are_cards = (is_indexed or type(cell) is str) and lexicon.share([str(cell)]) == 1
        return are_cards and lexicon.size(lexicon.words(str(cell))) > 1

    if sum(any(map(is_pile, column[:20])) for column in columns) < (1 if is_indexed else 2):
        return []
    return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]


def _entries(value: object) -> list[object] | None:
    """The list of deals that the value is, or has under one key or under their numbers."""
    if isinstance(value, dict) and all(
        re.fullmatch(DEALS_NAME.pattern + r"|\d+", str(k)) for k in value
    ):
        deals = list(value.values())
        if deals[1:] and all(map(_is_deal, deals)):
            return deals
    if isinstance(value, dict):
        return next(filter(None, (_entries(v) for v in value.values() if type(v) is list)), None)
    if not (isinstance(value, list) and value):
        return None
    fields = (field for item in value if isinstance(item, dict) for field in item.items())
    games = {str(game) for key, game in fields if names_a("game", str(key))}
    are_rows = 1 < len(games) < len(value) or all(map(_is_one_card, value))
    return value if are_rows or all(map(_is_deal, value)) else None


def _is_one_card(value: object) -> bool:
    """As {"player": "Ann", "card": "A"} is."""
    fields = value.items() if isinstance(value, dict) else ()
    keys = [str(key) for key, cell in fields if type(cell) is int or str(cell).isalnum()]
    has_player = any(names_a("player", key) for key in keys)
    return has_player and any(names_a("cards", key) for key in keys)


def _is_deal(value: object) -> bool:
    if isinstance(value, dict):
        piles = (v for v in value.values() if isinstance(v, list) or " " in str(v))
        return any(map(_is_deal, value.values())) or len(list(piles)) > 1
    if isinstance(value, list):
        return bool(value) and all(isinstance(pile, list) or " " in str(pile) for pile in value)
    return isinstance(value, str) and "/" in value


def _table(records: dict[int, object], unused: list[str]) -> Table:
    places: dict[str, int] = {}
    rows = []
    for line, record in records.items():
        if record is None:
            rows.append(Row(line, [], "this is not valid JSON"))
            continue
        cells = {places.setdefault(key, len(places)): cell for key, cell in _cells("", record)}
        rows.append(Row(line, [cells.get(place, "") for place in range(max(cells, default=0) + 1)]))
    return Table(list(places) if any(places) else [], list(map(limited, rows)), left_out(unused))


def _seat_in(record: object) -> int | None:
    fields = record.items() if isinstance(record, dict) else ()
    return next((v for k, v in fields if SEAT_WORD.fullmatch(str(k)) and type(v) is int), None)


def _cells(key: str, value: object, depth: int = 0) -> Iterator[tuple[str, str]]:
    if isinstance(value, list | tuple) and any(isinstance(item, dict) for item in value):
        seats = list(map(_seat_in, value))
        are_given = None not in seats and len(set(seats)) == len(seats)
        value = dict(zip(seats, value, strict=True) if are_given else enumerate(value, 1))
        key = "player" if key in ("", "players") else key
    if isinstance(value, dict) and depth < 4:
        for inner, item in value.items():
            yield from _cells(f"{key} {inner}".strip(), item, depth + 1)
    elif isinstance(value, list | tuple):
        yield key, json.dumps(value, ensure_ascii=False, default=str)
    elif value is not None:
        yield key, str(value).strip()

"""The observed games of a file, of a text or of records."""

import csv
import io
import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from drunkard.base import limits
from drunkard.base.errors import InputError, LimitError
from drunkard.base.text import read_bytes
from drunkard.base.wording import counted
from drunkard.games.war.rules import Rules
from drunkard.notation.many_deals import DealList, read_deals
from drunkard.notation.observed import Observed
from drunkard.notation.workbook import texts_in
from drunkard.questions.fitting.replay_cache import Piles

Observations: TypeAlias = str | PathLike[str] | Iterable[Mapping[str, object]] | DealList
"""A file's path, a file's text, or records with the keys `deal`, `winner` and `tricks`."""


class Row(NamedTuple):
    line: int
    piles: Piles
    observed: Observed


def observed_rows(rules: Rules, games: Observations, **how: Any) -> list[Row]:
    """The rows that have a result. One that cannot be read stops all: it might rule a fit out."""
    if isinstance(games, DealList):
        found = games
    else:
        found = read_deals(rules, _text(games), **how)
        for note in found.notes:
            warnings.warn(note, stacklevel=3)
    if faults := found.faults | found.unclear:
        line, others = min(faults), len(faults) - 1
        more = f" ({counted(others, 'more row')} cannot be read either)" if others else ""
        raise InputError(f"line {line}: ", faults[line], more)
    if not found.observed:
        raise InputError(
            "no row says how its game went; give a header and the columns deal, winner and tricks"
        )
    if (count := len(found.observed)) > limits.FITTED_ROWS:
        raise LimitError(
            f"there are {count:,} games, and the limit is {limits.FITTED_ROWS:,}; a few dozen "
            "are usually enough"
        )
    return [Row(line, found.deals[line].piles, seen) for line, seen in found.observed.items()]


def _text(games: str | PathLike[str] | Iterable[Mapping[str, object]]) -> str:
    if isinstance(games, str) and "\n" in games:
        return games
    if isinstance(games, str | PathLike):
        data = read_bytes(Path(games), limits.DEALS_FILE_MEGABYTES)
        return next(iter(texts_in(data, str(games)).values()))
    text = io.StringIO()
    writer = csv.DictWriter(text, ["deal", "winner", "tricks", "outcome"], extrasaction="ignore")
    writer.writeheader()
    for record in games:
        if not isinstance(record, Mapping) or "deal" not in record:
            raise InputError("each game is a mapping with a deal, and a winner or tricks")
        # A data frame has NaN for an empty cell, and NaN alone differs from itself.
        writer.writerow({key: value for key, value in record.items() if value == value})
    return text.getvalue()

"""What a file says happened in a game: its `winner` and `tricks` columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from drunkard.base.errors import InputError, quoted
from drunkard.notation.labels import seat_named, tokens
from drunkard.notation.lexicon import number_in

_COLUMNS = {
    "winner": ("winner", "победитель", "sieger", "gewinner", "gagnant", "vainqueur", "zwycięzca"),
    "outcome": ("outcome",),
    "tricks": (
        "tricks",
        "взяток",
        "ходов",
        "ходы",
        "turns",
        "stiche",
        "züge",
        "plis",
        "ruchy",
        "ruchów",
    ),
}
"""The headings of each result. Where a file has two of them, the earlier one here counts."""
_AROUND = {"expected", "observed", "actual", "seat", "name", "n", "num", "number", "of", "total"}
_AROUND |= {"count", "played", "число", "количество", "кол", "во", "всего", "anzahl", "liczba"}
_ENDS: dict[str, Literal["draw", "endless"]] = {}
_ENDS |= dict.fromkeys(("draw", "drawn", "tie", "ничья"), "draw")
_ENDS |= dict.fromkeys(("endless", "infinite", "loop", "cycle", "цикл", "botva"), "endless")


@dataclass(frozen=True, slots=True)
class Observed:
    """The fields are those of a `Game`, with None where the file is silent."""

    outcome: Literal["win", "draw", "endless"] | None = None
    winner: int | None = None
    tricks: int | None = None


def result_columns(header: Sequence[str]) -> dict[str, int]:
    """The place of each column that holds a result."""
    cores = [" ".join(word for word in tokens(label) if word not in _AROUND) for label in header]
    places: dict[str, int] = {}
    for key, labels in _COLUMNS.items():
        for label in labels:
            if label in cores:
                places.setdefault(key, cores.index(label))
    return places


def read_observed(cells: dict[str, str], names: Sequence[str | None]) -> Observed | None:
    """From a row's cells by `result_columns`. `names` has an entry for each seat."""
    said, tricks = cells.get("winner", ""), cells.get("tricks", "")
    outcome = cells.get("outcome", "").casefold()
    winner = _seat(said, names)
    ended = "win" if winner else _ENDS.get(outcome) or _ENDS.get(said.casefold())
    if said and not ended:
        raise InputError(
            f"the winner is {quoted(said)}; write a seat from 1 to {len(names)}, a player's name, "
            "draw or endless"
        )
    if ended == "endless" or outcome == "unknown":  # any count is only where somebody stopped
        tricks = ""
    count = number_in(re.sub(r"(?<=\d)[\s,.'](?=\d{3}\b)", "", tricks))
    if tricks and count is None:
        raise InputError(f"the number of tricks is {quoted(tricks)}; write a whole number")
    return Observed(ended, winner, count) if ended or tricks else None


def _seat(said: str, names: Sequence[str | None]) -> int | None:
    """A whole name comes first, then a seat's number, then a part of one name."""
    number, words = number_in(said), tokens(said)
    seats = {seat: tokens(name) for seat, name in enumerate(names, 1) if name}
    whole = [seat for seat, name in seats.items() if name == words]
    if words and len(whole) == 1:
        return whole[0]
    if (number := seat_named(said) if number is None else number) is not None:
        numbered = [seat for seat, name in enumerate(names, 1) if seat_named(name or "") == number]
        if numbered:
            return numbered[0]
        return number if 1 <= number <= len(names) else None
    part = [seat for seat, name in seats.items() if words and set(words) <= set(name)]
    return part[0] if len(part) == 1 and not said.startswith("-") else None

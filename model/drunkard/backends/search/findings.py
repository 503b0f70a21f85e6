"""What a search for an endless deal has done so far."""

import re
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from drunkard.games.deck import Pile


@dataclass(frozen=True, slots=True, kw_only=True)
class Findings:
    games: int = 0
    undecided: int = 0
    buildings: int = 0
    patterns: int = 0
    loops: int = 0
    """Patterns for which ranks were found."""
    stackings: int = 0
    blocks: int = 0
    deal: tuple[Pile, ...] | None = None
    seed: int = 0
    method: str = ""
    how: str = ""

    def __add__(self, later: "Findings") -> "Findings":
        counts = {name: getattr(self, name) + getattr(later, name) for name in _COUNTS}
        return replace(self if self.deal else later, **counts)

    def to_json(self) -> object:
        return asdict(self)

    @staticmethod
    def from_json(stored: Any) -> "Findings":
        deal = tuple(map(tuple, stored["deal"])) if stored["deal"] else None
        if "loops" not in stored:  # An earlier release counted patterns of another kind.
            stored = {key: x for key, x in stored.items() if not re.search("pattern|solved", key)}
        return Findings(**stored | {"deal": deal})


_COUNTS = [field.name for field in fields(Findings) if field.type is int and field.name != "seed"]

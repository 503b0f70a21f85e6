"""Endless deals that took long to find, or that others published. None is believed unplayed.

tools/rebuild_store.py writes the file, and docs/internals/methods.md gives its format.
"""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from drunkard.base import limits
from drunkard.base.errors import InputError, quoted
from drunkard.core.machine import machine
from drunkard.core.model import Model, name_of
from drunkard.core.runs import ENDLESS, run
from drunkard.games.cards import CardGame, card_machine
from drunkard.games.presets import GAMES
from drunkard.notation.reading import as_deal
from drunkard.questions.play import Game, as_game

PATH = Path(__file__).with_name("endless-deals.json")
FORMAT = 1
_KIND = "drunkard endless deals"


class Stored(NamedTuple):
    rules: CardGame
    deal: str
    method: str
    """How it was first found."""
    credit: str | None = None

    def replayed(self, rules: CardGame) -> Game[Any] | None:
        """Its game on the reference, if it is a legal deal under these rules and never ends."""
        piles = as_deal(rules, self.deal).piles
        if tuple(map(len, piles)) != card_machine(rules).pile_sizes(rules.deck.size, rules.players):
            return None
        start = card_machine(rules).opening(piles)
        played = run(rules, start, limits.CHECKED_TRICKS)
        return as_game(rules, start, played) if played.outcome == ENDLESS else None


def read_store(path: Path) -> tuple[Stored, ...]:
    content = json.loads(path.read_text(encoding="utf-8"))
    if content["format"] != FORMAT:
        version = quoted(content["format"])
        raise InputError(f"{path} has format {version}, and this version reads format {FORMAT}")
    return tuple(
        Stored(GAMES[entry.pop("preset")].replace(**entry.pop("rules")), **entry)
        for entry in content["deals"]
    )


def store_text(entries: Iterable[Stored]) -> str:
    """One line for each deal, so that a change is easy to see."""
    lines = []
    for entry in entries:
        preset, rules = name_of(entry.rules), machine(entry.rules).to_json()
        changes = {
            key: rules[key]
            for key in rules
            if rules[key] != machine(GAMES[preset]).to_json().get(key)
        }
        known = {key: value for key, value in entry._asdict().items() if value is not None}
        lines.append(json.dumps({"preset": preset} | known | {"rules": changes}))
    deals = ",\n".join(lines)
    return f'{{"kind": "{_KIND}", "format": {FORMAT}, "deals": [\n{deals}\n]}}\n'


@cache
def stored() -> tuple[Stored, ...]:
    return read_store(PATH)


def stored_for(game: Model) -> list[Stored]:
    return [entry for entry in stored() if entry.rules == game]


def stored_near(game: Model, entries: Iterable[Stored]) -> list[Stored]:
    """Deals of this deck and table that were stored for other rules. Many serve several."""
    if not isinstance(game, CardGame):
        return []
    by_deal = {
        entry.deal: entry
        for entry in entries
        if _table(entry.rules) == _table(game) and entry.rules != game
    }
    return list(by_deal.values())


def _table(game: CardGame) -> tuple[object, ...]:
    return type(game), game.deck, game.players

"""The variants that people really play."""

from dataclasses import replace

from drunkard.core.model import Model, replaced
from drunkard.games.abilities import only_drunkard
from drunkard.games.war.pickup import COMMON_PICKUPS
from drunkard.questions.variants import Variants, Varied, variants

_TABLES = {
    "deck": ("32", "36", "52", "54"),
    "players": (2, 3, 4),
    "wrap": (True, False),
    "face_down": (0, 1, 3),
}
_WAYS = (
    *({"pickup": pickup, "winnings": "under"} for pickup in COMMON_PICKUPS),
    {"pickup": "seat", "winnings": "side-shuffled"},
)


def atlas_of(game: Model) -> Variants:
    """576 variants. The switches that the atlas does not vary stay as they are in `game`."""
    only_drunkard(game, "the atlas")
    tables = variants(replaced(game, pickup="seat"), None, _TABLES)
    cells = (
        Varied(changes | way, rules.replace(**way), None)
        for changes, rules, _ in tables.playable
        for way in _WAYS
    )
    return replace(tables, rules=game, playable=tuple(cells))

"""An exact model checker for the card game Drunkard (Пьяница, War).

The names in `__all__` are the whole public API. Modules that begin with an underscore are private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from drunkard._deck import Deck
from drunkard._errors import InputError, LimitError
from drunkard._game import Position, Trick
from drunkard._numbers import Bounds, Interval
from drunkard._play import Game, play
from drunkard._rules import Rules
from drunkard._rules_file import rules
from drunkard._version import VERSION as _VERSION

__version__ = _VERSION
__all__ = [
    "BestPlay",
    "Blackjack",
    "Bounds",
    "Census",
    "Comparison",
    "Cycle",
    "Deal",
    "Deck",
    "Game",
    "InputError",
    "Interval",
    "LimitError",
    "Odds",
    "Position",
    "RealValues",
    "Reply",
    "Rules",
    "Simulation",
    "Tactical",
    "TacticalGame",
    "Trick",
    "Values",
    "Variant",
    "Verdict",
    "Witness",
    "best_play",
    "blackjack",
    "census",
    "check",
    "compare",
    "export",
    "graph",
    "odds",
    "play",
    "read_deal",
    "real_values",
    "rules",
    "simulate",
    "tactical",
    "tactical_play",
    "tactical_reply",
    "values",
]

# numba, sympy and networkx are slow to import, so each is loaded with the first name that needs it.
_LAZY = {
    "_blackjack": ("Blackjack", "blackjack"),
    "_census": ("Census", "census"),
    "_check": ("Verdict", "Witness", "check"),
    "_compare": ("Comparison", "Variant", "compare"),
    "_export": ("export",),
    "_graph": ("Cycle", "graph"),
    "_notation": ("Deal", "read_deal"),
    "_odds": ("Odds", "odds"),
    "_odds.choices": ("BestPlay", "best_play"),
    "_real_values": ("RealValues", "real_values"),
    "_simulate": ("Simulation", "simulate"),
    "_tactical": (
        "Reply",
        "Tactical",
        "TacticalGame",
        "tactical",
        "tactical_play",
        "tactical_reply",
    ),
    "_values": ("Values", "values"),
}

if TYPE_CHECKING:
    from drunkard._blackjack import Blackjack, blackjack
    from drunkard._census import Census, census
    from drunkard._check import Verdict, Witness, check
    from drunkard._compare import Comparison, Variant, compare
    from drunkard._export import export
    from drunkard._graph import Cycle, graph
    from drunkard._notation import Deal, read_deal
    from drunkard._odds import Odds, odds
    from drunkard._odds.choices import BestPlay, best_play
    from drunkard._real_values import RealValues, real_values
    from drunkard._simulate import Simulation, simulate
    from drunkard._tactical import (
        Reply,
        Tactical,
        TacticalGame,
        tactical,
        tactical_play,
        tactical_reply,
    )
    from drunkard._values import Values, values
else:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(_import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__

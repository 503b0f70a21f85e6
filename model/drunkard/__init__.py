"""An exact model checker for the card game Drunkard (Пьяница, War).

The names in `__all__` are the whole public API. Modules that begin with an underscore are private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from drunkard._deck import Deck
from drunkard._errors import InputError, LimitError
from drunkard._game import Position, Trick
from drunkard._play import Game, play
from drunkard._rules import Rules
from drunkard._rules_file import rules
from drunkard._version import VERSION as _VERSION

__version__ = _VERSION
__all__ = [
    "Deck",
    "Game",
    "InputError",
    "LimitError",
    "Position",
    "Rules",
    "Trick",
    "play",
    "rules",
]

"""A user's rule that only says who beats whom, as the plain switches that say the same."""

from itertools import combinations
from typing import TypeVar

from drunkard.base import limits
from drunkard.core.model import Model, is_ours
from drunkard.games.deck import Card
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import SWITCHES

_Game = TypeVar("_Game", bound=Model)

_DEFINING = {name for name in dir(Rules) if not name.startswith("__")}.difference(SWITCHES)
"""The attributes by which a subclass could make another game of it."""


def tabulated(game: _Game) -> _Game | Rules:
    """Plain `Rules` that are proved to be the same game, or else the game itself.

    They hold for its deck and its number of players only, so change those first.
    """
    if is_ours(type(game)) or not isinstance(game, Rules):
        return game
    switches = {key: getattr(game, key) for key in SWITCHES}
    replaced = _replaced_parts(game)
    if not replaced:
        return Rules(**switches)
    ranks = game.deck.ranks
    if replaced != {"best_card"} or game.players != 2 or len(ranks) > limits.TABULATED_RANKS:
        return game
    upsets = _upsets(game)
    if upsets is None:
        return game
    wrapping = (0, len(ranks) - 1)
    wrap = wrapping in upsets and len(ranks) > 2
    if wrap:
        upsets.remove(wrapping)
    named = [(ranks[low], ranks[high]) for low, high in upsets]
    switches.update(wrap=wrap, upsets=named)
    return Rules(**switches)


def _replaced_parts(game: Rules) -> set[str]:
    own_classes = [kind for kind in type(game).__mro__ if kind not in Rules.__mro__]
    in_classes = {name for kind in own_classes for name in vars(kind)}
    # The game's other attributes are what its cached properties have found.
    in_game = {name for name, value in vars(game).items() if callable(value)}
    return _DEFINING & (in_classes | in_game)


def _upsets(game: Rules) -> list[tuple[Card, Card]] | None:
    """Each pair in which the lower card wins. None if the ranks alone do not decide a battle."""
    upsets = []
    try:
        for card, copies in enumerate(game.deck.copies):
            if copies > 1 and game.best_card((card, card)) != card:
                return None
        for low, high in combinations(range(len(game.deck.ranks)), 2):
            best = game.best_card((low, high))
            if best not in (low, high) or game.best_card((high, low)) != best:
                return None
            if best == low:
                upsets.append((low, high))
    except Exception:  # play reports the fault, if that battle ever arises
        return None
    return upsets

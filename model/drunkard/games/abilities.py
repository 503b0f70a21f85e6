"""What the library can do for a game, beyond the questions that it answers for every game.

Kernels are the exception: each lists the games and switches that it serves, in the registry.
"""

from typing import TypeGuard

from drunkard.base.errors import InputError
from drunkard.core.model import Model, is_ours, name_of
from drunkard.games.war.rules import Rules
from drunkard.games.war.tabulated import tabulated


def can_be_stored(game: Model) -> bool:
    """Whether its name and its switches say all of it, as they cannot where a user wrote code.

    Rules files, certificates, checkpoints, clusters and the store of endless deals need that.
    """
    return is_ours(type(game))


def may_run_away(game: Model) -> bool:
    """Whether its states may never run out, or its steps be slow, so that limits must be lower."""
    return not is_ours(type(game))


def is_drunkard(game: Model) -> TypeGuard[Rules]:
    """Whether it is Drunkard just as its switches define it.

    The theorems, the search for endless deals, the one-battle model, the lessons, and all else
    that reasons from the switches without playing, hold for no other game.
    """
    return type(game) is Rules


def has_mixed_piles(game: Model) -> TypeGuard[Rules]:
    """Whether its piles are hands, which have no order and no top card."""
    return isinstance(game, Rules) and game.winnings == "mixed"


def is_duel_of_hands(game: Model) -> TypeGuard[Rules]:
    """Whether a position is just seat 1's hand, so that every hand can be solved."""
    if not is_drunkard(game) or game.count_after:
        return False
    keeps_all_cards = game.tie != "discard" or game.deck.distinct
    return game.players == 2 and game.winnings == "mixed" and keeps_all_cards


def plays_tricks_of_drunkard(game: Model) -> TypeGuard[Rules]:
    """Whether at most the best card and the order of picking up are a user's own."""
    return type(game).step is Rules.step


def only_drunkard(game: Model, question: str) -> Rules:
    """The plain switches that define the game, or an error that says that there are none."""
    if is_drunkard(plain := tabulated(game)):
        return plain
    raise InputError(
        f"{question} is only about Drunkard and its switches, and this game is "
        f"{name_of(game)}. For any game there are play, graph, census, check, odds, simulate, ask, "
        "export and report",
    )

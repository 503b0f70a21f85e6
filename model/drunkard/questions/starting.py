"""From the deal that a question names, if any, to the starts that it is about."""

from typing import Any, TypeAlias

from drunkard.base.errors import Argument, InputError, quoted
from drunkard.core.model import Model, name_of, needs_of, replaced
from drunkard.core.starts import Given, Starts
from drunkard.games.cards import CardGame
from drunkard.games.dealing import Dealing
from drunkard.games.war.tabulated import tabulated
from drunkard.notation.reading import PartDeal, as_deal, read_partial

AnyDeal: TypeAlias = Any
"""For a card game: text, which may have `?` and `...`; a `Deal`; or lists of cards as typed.

For any other game: text that its `read` takes, or a state. None stands for a random start.
"""


def starts_of(game: Model, deal: AnyDeal = None, any_order: bool = False) -> Starts:
    """A typed deal also sets the number of players, so take the model from the result."""
    if isinstance(game, type):
        raise InputError(
            f"{quoted(game)} is not a game, such as drunkard.Rules(); call the class to make one"
        )
    if not isinstance(game, Model):
        raise InputError(f"{quoted(game)} is not a game, such as drunkard.Rules()")
    needs_of(game)  # its trial games bring the faults of a user's model to light
    if not isinstance(game, CardGame):
        if any_order:
            raise InputError(Argument("any_order"), f" is for piles, and {name_of(game)} has none")
        if deal is None:
            return Starts(game)
        return Given(game, game.read(deal) if isinstance(deal, str) else deal)
    if deal is None and type(game).start is not CardGame.start:
        return Starts(game)
    if deal is None:
        starts = Dealing(tabulated(game))
    else:
        typed = typed_deal(game, deal)
        game = replaced(game, players=len(typed.piles))
        starts = Dealing(tabulated(game), typed.piles, typed.open, any_order)
    starts.game = game
    return starts


def typed_deal(game: CardGame, deal: AnyDeal) -> PartDeal:
    if isinstance(deal, PartDeal):
        return deal
    if isinstance(deal, str):
        return read_partial(deal, game)
    known = as_deal(game, deal)
    return PartDeal(known.piles, (False,) * len(known.piles), known.names)

"""A game that never ends, as the model itself plays it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from drunkard.core.chain import Chain
from drunkard.core.chance import SeededChance
from drunkard.core.machine import machine
from drunkard.core.model import Model
from drunkard.core.steps import Step
from drunkard.games.cards import Trick
from drunkard.games.deck import Pile
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import pickups_of
from drunkard.questions.play import Game


@dataclass(frozen=True, slots=True, kw_only=True)
class Witness:
    """A legal deal, and how its game fails to end.

    Attributes:
        deal: The deal, as `play` reads it.
        lead_in: The number of tricks before the loop or the trap.
        period: The number of tricks in the loop, or None for a trap.
        pickup: With a free pickup, a fixed order to keep to, if that is enough.
        seed: Under luck, the seed with which `play` shows this game, if one is known.
        orders: What luck and the takers must do: each order of cards that they settle, in turn.
        trap: If luck moves the game about with no way out, the positions that it cannot leave.
    """

    deal: str
    lead_in: int
    period: int | None
    pickup: str | None = None
    seed: int | None = None
    orders: Sequence[Pile] = field(default=(), repr=False)
    trap: Sequence[Any] = field(default=(), repr=False)


def witness_of(model: Model, game: Game[Any]) -> Witness:
    """Replay an endless game by its own rules. Its pickup may stand in for a free one."""
    lead_in, period = game.lead_in or 0, game.period or 0
    free: list[int] = []
    if isinstance(model, Rules) and model.has_choices and game.rules != model:
        free = [seat for seat, way in enumerate(pickups_of(model)) if way.decided_by == "choice"]
    chance, position, orders = SeededChance(game.seed or 0), game.start, list[Pile]()
    entry, draws = None, 0
    for number in range(lead_in + period):
        if number == lead_in:
            entry, draws = position, chance.draws
        played: Any = machine(game.rules).advance(position, chance)
        position = played.after
        if free and played.taker in free:
            orders.append(played.table)
        orders += _orders(played)
        if played.end:
            break
    else:
        if position == entry and chance.draws == draws:
            return Witness(
                deal=game.deal,
                lead_in=lead_in,
                period=period,
                pickup=game.rules.pickup if free else None,
                seed=game.seed,
                orders=tuple(orders),
            )
    raise RuntimeError(f"the reference game does not confirm the loop of {game.deal}")


def witness_along(chain: Chain, path: list[int], lead_in: int, trap: Sequence[int] = ()) -> Witness:
    """The witness that a path of states makes: round a loop, or into a trap."""
    steps = (chain.step_between(*pair) for pair in pairwise(path))
    return Witness(
        deal=machine(chain.model).show_start(chain.positions[path[0]]),
        lead_in=lead_in,
        period=len(path) - 1 - lead_in or None,
        orders=tuple(order for step in steps for order in _orders(step)),
        trap=tuple(chain.positions[state] for state in trap),
    )


def _orders(step: Step) -> tuple[Pile, ...]:
    return step.orders if isinstance(step, Trick) else ()

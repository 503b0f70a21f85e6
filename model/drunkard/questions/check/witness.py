"""A game that never ends, as the model itself plays it."""

from collections.abc import Iterator, Sequence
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
from drunkard.games.war.deadlock import can_deadlock, deadlocking_card
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import pickups_of
from drunkard.questions.play import SHORT_LOOP, Game, deadlocked_game, play_from


@dataclass(frozen=True, slots=True, kw_only=True)
class Witness:
    """A legal deal, and how its game fails to end.

    Attributes:
        deal: The deal, as `play` reads it.
        lead_in: The number of tricks before the loop, the trap or the deadlock.
        period: The number of tricks in the loop, or None for a trap or a deadlock.
        pickup: With a free pickup, a fixed order to keep to, if that is enough.
        seed: Under luck, the seed with which `play` shows this game, if one is known.
        orders: What luck and the takers must do: each order of cards that they settle, in turn.
        trap: If luck moves the game about with no way out, the positions that it cannot leave.
        drawn: With mixed piles, the cards that must be drawn, as a certificate lists them.
        coins: The seat, from 1, for which each coin must fall.
        deadlock: If ties are taken back, a rank that nothing beats and whose holders stay in.
    """

    deal: str
    lead_in: int
    period: int | None
    pickup: str | None = None
    seed: int | None = None
    orders: Sequence[Pile] = field(default=(), repr=False)
    trap: Sequence[Any] = field(default=(), repr=False)
    drawn: Sequence[Pile] = field(default=(), repr=False)
    coins: Sequence[int] = field(default=(), repr=False)
    deadlock: str | None = None
    _way: Sequence[Any] = field(default=(), repr=False, compare=False)
    """The states from the start to the loop's first return, or to the trap."""
    _found_with: int = field(default=0, repr=False, compare=False)
    """The seed that dealt and played the game, if a sample held it."""


def way_of(witness: Witness) -> tuple[int, Sequence[Any]]:
    return witness._found_with, witness._way  # noqa: SLF001


def endless_game(model: Model, start: Any, seed: int = 0) -> Game[Any]:
    """The game of a start that is known to be endless. For a deadlock its period is None."""
    if not can_deadlock(model):
        return play_from(model, start, seed)
    game = play_from(model, start, seed, SHORT_LOOP)
    return game if game.outcome == "endless" else deadlocked_game(model, start, seed, None) or game


def witness_of(model: Model, game: Game[Any], found_with: int = 0) -> Witness:
    """Replay an endless game by its own rules. Its pickup may stand in for a free one."""
    lead_in, period = game.lead_in or 0, game.period or 0
    free: list[int] = []
    if isinstance(model, Rules) and model.has_choices and game.rules != model:
        free = [seat for seat, way in enumerate(pickups_of(model)) if way.decided_by == "choice"]
    chance, position, steps = SeededChance(game.seed or 0), game.start, list[Any]()
    entry, draws = None, 0
    for number in range(lead_in + period):
        if number == lead_in:
            entry, draws = position, chance.draws
        steps.append(machine(game.rules).advance(position, chance))
        position = steps[-1].after
        if steps[-1].end:
            break
    else:
        deadlock = None if period else _deadlock(model, position)
        if deadlock is not None or (position == entry and chance.draws == draws):
            return Witness(
                deal=game.deal,
                lead_in=lead_in,
                period=period or None,
                pickup=game.rules.pickup if free and steps else None,
                seed=game.seed if steps else None,
                deadlock=deadlock,
                _way=(game.start, *(step.after for step in steps)),
                _found_with=found_with,
                **_luck(model, steps, free),
            )
    raise RuntimeError(f"the reference game does not confirm that {game.deal} is endless")


def witness_along(chain: Chain, path: list[int], lead_in: int, trap: Sequence[int] = ()) -> Witness:
    """The witness that a path of states makes: round a loop, or into a trap."""
    return Witness(
        deal=machine(chain.model).show_start(chain.positions[path[0]]),
        lead_in=lead_in,
        period=len(path) - 1 - lead_in or None,
        trap=tuple(chain.positions[state] for state in trap),
        _way=tuple(chain.positions[state] for state in path),
        **_luck(chain.model, [chain.step_between(*pair) for pair in pairwise(path)]),
    )


def _deadlock(model: Model, position: Any) -> str | None:
    if not can_deadlock(model) or (card := deadlocking_card(model, position)) is None:
        return None
    return model.deck.ranks[card]


def _luck(model: Model, steps: Sequence[Step], free: Sequence[int] = ()) -> dict[str, Any]:
    """All that was settled in these steps. The seats in `free` chose the order that they used."""
    is_mixed = isinstance(model, Rules) and model.winnings == "mixed"
    has_coin = isinstance(model, Rules) and model.tie == "coin"
    orders, drawn, coins = list[Pile](), list[Pile](), list[int]()
    for played in (step for step in steps if isinstance(step, Trick)):
        if played.taker in free:
            orders.append(played.table)
        if is_mixed:
            drawn += _cards_drawn(played)
        else:
            orders += played.orders
        if has_coin and played.taker is not None:
            cards = played.battles[0]
            if list(cards.values()).count(cards[played.taker]) > 1:
                coins.append(played.taker + 1)
    return {"orders": tuple(orders), "drawn": tuple(drawn), "coins": tuple(coins)}


def _cards_drawn(played: Trick) -> Iterator[Pile]:
    """Each card turned up, then what each loser laid face down, then each hand of a re-deal."""
    for number, battle in enumerate(played.battles):
        yield from ((card,) for seat, card in battle.items() if number < len(played.face_up[seat]))
    for seat in played.battles[0]:
        stack, face_up = played.stacks[seat], played.face_up[seat]
        if seat != played.taker and len(stack) > len(face_up):
            yield tuple(card for place, card in enumerate(stack) if place not in face_up)
    if played.redealt:
        yield from filter(None, played.after.piles)

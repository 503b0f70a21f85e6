"""Games from given states, on whichever engine was chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

from drunkard.backends.registry import PYTHON, Engine, choose
from drunkard.base import limits
from drunkard.base.clock import CLOCK
from drunkard.core.chance import Chance
from drunkard.core.model import Model
from drunkard.core.runs import ENDLESS, REMEMBERED_STEPS, UNKNOWN, Run, run
from drunkard.core.steps import End
from drunkard.games.abilities import may_run_away
from drunkard.games.cards import Position, Trick
from drunkard.games.war.deadlock import deadlocking_card
from drunkard.games.war.rules import Rules

_CARDS_MOVED_BEFORE_COMPILING = 5_000_000


def most_tricks(engine: Engine, model: Model) -> int:
    """After how many tricks one game is given up, unless the user says otherwise."""
    if engine == PYTHON or may_run_away(model) or not model.deterministic:
        return limits.SLOW_TRICKS
    return limits.TRICKS


def play_states(
    engine: Engine,
    model: Any,
    states: Sequence[Any],
    max_tricks: int | None,
    seeds: Sequence[int],
    deadlocks: bool = False,
    final_piles: bool = False,
) -> Iterator[tuple[Run, Engine]]:
    """Each game, with the engine that played it. A kernel may take over at the first long one.

    With `deadlocks`, for rules that can have them, a game stops at one: endless, with period 0.
    A kernel may play on for a while before it notices.
    With `final_piles`, a game that ends is an `EndedRun` from a kernel too.
    """
    limit = patience = max_tricks or most_tricks(engine, model)
    if engine != PYTHON:
        with CLOCK.paused():
            from drunkard.backends.array_batch import play_positions
        runs = play_positions(engine, model, states, limit, seeds, deadlocks, final_piles)
        yield from zip(runs, repeat(engine))
        return
    if engine.hands_over:
        patience = min(limit, REMEMBERED_STEPS, _CARDS_MOVED_BEFORE_COMPILING // model.deck.size)
    for done, (state, seed) in enumerate(zip(states, seeds, strict=False)):
        played = (_run_to_deadlock if deadlocks else run)(model, state, patience, seed)
        if played.outcome == UNKNOWN and patience < limit:
            kernel = choose(model, "replay")
            yield from play_states(
                kernel, model, states[done:], max_tricks, seeds[done:], deadlocks, final_piles
            )
            return
        yield played, engine


def _run_to_deadlock(rules: Rules, start: Position, max_tricks: int, seed: int) -> Run:
    if deadlocking_card(rules, start) is not None:
        return Run(ENDLESS, 0)
    return run(_UntilDeadlock(rules), start, max_tricks, seed)


@dataclass(frozen=True)
class _UntilDeadlock(Model[Position]):
    """Stops the game at a deadlock. It counts no battles."""

    rules: Rules
    has_chance = True

    def step(self, state: Position, chance: Chance) -> Trick:
        played = self.rules.step(state, chance)
        if not played.end and deadlocking_card(self.rules, played.after) is not None:
            return replace(played, end=End(ENDLESS))
        return played

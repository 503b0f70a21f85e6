"""Games from given states, on whichever engine was chosen."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

from drunkard.backends.registry import PYTHON, Engine, choose
from drunkard.base import limits
from drunkard.base.clock import CLOCK
from drunkard.core.model import Model
from drunkard.core.runs import REMEMBERED_STEPS, UNKNOWN, Run, run

_CARDS_MOVED_BEFORE_COMPILING = 5_000_000


def most_tricks(engine: Engine, model: Model) -> int:
    """After how many tricks one game is given up, unless the user says otherwise."""
    return limits.TRICKS if engine != PYTHON and model.deterministic else limits.SLOW_TRICKS


def play_states(
    engine: Engine, model: Any, states: Sequence[Any], max_tricks: int | None, seeds: Sequence[int]
) -> Iterator[tuple[Run, Engine]]:
    """Each game, with the engine that played it. A kernel may take over at the first long one."""
    limit = patience = max_tricks or most_tricks(engine, model)
    if engine != PYTHON:
        with CLOCK.paused():
            from drunkard.backends.array_batch import play_positions
        runs = play_positions(engine, model, states, limit, seeds)
        yield from zip(runs, repeat(engine))
        return
    if engine.hands_over:
        patience = min(limit, REMEMBERED_STEPS, _CARDS_MOVED_BEFORE_COMPILING // model.deck.size)
    for done, (state, seed) in enumerate(zip(states, seeds, strict=False)):
        played = run(model, state, patience, seed)
        if played.outcome == UNKNOWN and patience < limit:
            kernel = choose(model, "replay")
            yield from play_states(kernel, model, states[done:], max_tricks, seeds[done:])
            return
        yield played, engine

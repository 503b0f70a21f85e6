"""One game of any model, played to its end or to a state that comes back."""

from typing import Any, NamedTuple

from drunkard.base import limits
from drunkard.core.chance import SeededChance
from drunkard.core.machine import Machine, machine
from drunkard.core.model import Model

DRAW, ENDLESS, UNKNOWN = range(limits.PLAYERS, limits.PLAYERS + 3)
"""An outcome below these is the winner's seat. Checkpoints hold these numbers."""

REMEMBERED_STEPS = 100_000


class Run(NamedTuple):
    outcome: int
    steps: int
    """For a loop, the steps before it."""
    counted: int = 0
    period: int = 0


class EndedRun(Run):
    """A run that also knows its last state. It is still a row of four numbers, as from a kernel."""

    last: Any = None

    @classmethod
    def of(cls, played: Run, last: Any) -> "EndedRun":
        ended = cls(*played)
        ended.last = last
        return ended


def run(model: Model, start: Any, max_steps: int, seed: int = 0) -> Run:
    """A repeat is a loop only if no chance came between."""
    game, chance, state, counted = machine(model), SeededChance(seed), start, 0
    seen, last_chance, entry, next_mark = {start: 0}, 0, start, REMEMBERED_STEPS
    for steps in range(1, max_steps + 1):
        draws = chance.draws
        step = game.advance(state, chance)
        state, counted = step.after, counted + game.count(step)
        if chance.draws != draws:
            if model.deterministic:
                raise game.undeclared(chance.chooser)
            seen, last_chance, entry, next_mark = {}, steps, state, REMEMBERED_STEPS
        if step.end:
            outcome = DRAW if step.end.winner is None else step.end.winner
            return EndedRun.of(Run(outcome, steps, counted), state)
        if (earlier := seen.get(state)) is not None:
            period = steps - earlier
            if next_mark > REMEMBERED_STEPS:
                earlier = last_chance + _lead_in(game, entry, period)
            return Run(ENDLESS, earlier, period=period)
        # Where memory would run out, Brent's test takes over: one state, at doubling distances.
        if steps - last_chance == next_mark:
            seen, next_mark = {state: steps}, 2 * next_mark
        elif next_mark == REMEMBERED_STEPS:
            seen[state] = steps
    return Run(UNKNOWN, max_steps, counted)


def _lead_in(game: Machine, state: Any, period: int) -> int:
    ahead, steps = state, 0
    for _ in range(period):
        ahead = game.only_step(ahead).after
    while state != ahead:
        state, ahead, steps = game.only_step(state).after, game.only_step(ahead).after, steps + 1
    return steps

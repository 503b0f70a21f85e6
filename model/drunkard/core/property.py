"""What is asked of a game, as data; and a model that plays the game and watches for it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, TypeAlias

from drunkard.core.chance import Branch, Chance
from drunkard.core.machine import CERTAIN, Machine, Moves, machine
from drunkard.core.model import Model, name_of
from drunkard.core.starts import Starts
from drunkard.core.steps import End, PlainStep, Step

Test: TypeAlias = Callable[[Any, End | None], object]
"""Of a state, and of how the game has ended there. A step that only ends it leaves no state."""

HAPPENED = 0
"""The outcome of a `Watcher`'s game in which the thing happens."""


@dataclass(frozen=True, slots=True)
class Property:
    """The tests of `reach` come true in turn, with none of `avoid` true until then, and in time."""

    reach: tuple[Test, ...]
    avoid: tuple[Test, ...] = ()
    within: int | None = None
    coarse: bool = False
    """Whether the tests take alike all the last states that `Machine.moves` lists as one end."""

    def met(self, before: int, state: object, end: End | None) -> int | None:
        """How many of `reach` are met once this state is seen, or None if the rest never can be."""
        for test in self.avoid:
            if test(state, end):
                return None
        while before < len(self.reach) and self.reach[before](state, end):
            before += 1
        return None if end and before < len(self.reach) else before


class Settled(Enum):
    YES = "it has happened"
    NO = "it cannot happen"


class Watcher(Model):
    """A game for one, which ends if the thing happens and is endless otherwise.

    A state is `Settled`, or the game's own with the number of tests met. To end takes one step more
    than the game has played, as the thing may happen at the start. Time is left to the caller.
    """

    players = 1

    def __init__(self, game: Model, asked: Property) -> None:
        self.asked = asked
        self.watched = machine(game)
        self.has_chance, self.has_choices = game.has_chance, game.has_choices
        self._name = name_of(game)

    def seeing(self, before: int, state: object, end: End | None = None) -> Any:
        met = self.asked.met(before, state, end)
        if met is None:
            return Settled.NO
        return Settled.YES if met == len(self.asked.reach) else (state, met)


@machine.register(Watcher)
class _WatcherMachine(Machine):
    game: Watcher

    def advance(self, state: Any, chance: Chance) -> Step:
        if isinstance(state, Settled):
            return PlainStep(state, state, End(HAPPENED) if state is Settled.YES else None)
        step = self.game.watched.advance(state[0], chance)
        return PlainStep(state, self.game.seeing(state[1], step.after, step.end), None)

    def moves(self, state: Any) -> Moves:
        if isinstance(state, Settled):
            yield Branch(CERTAIN, End(HAPPENED) if state is Settled.YES else state, None)
            return
        (position, met), ending = state, []
        for share, after, chooser in self.game.watched.moves(position):
            if isinstance(after, End):
                ending.append(share)
            else:
                yield Branch(share, self.game.seeing(met, after), chooser)
        # The quick list of moves leaves out the state in which a game ends.
        ways = self.game.watched.ways(position) if ending else iter(())
        if self.game.asked.coarse and ending == [CERTAIN]:
            ways = iter([next(ways)._replace(probability=CERTAIN)])
        for share, step, chooser in ways:
            if step.end:
                yield Branch(share, self.game.seeing(met, step.after, step.end), chooser)


class Watched(Starts):
    """A game's starts, as those of its `Watcher`."""

    model: Watcher

    def __init__(self, starts: Starts, asked: Property) -> None:
        super().__init__(Watcher(starts.model, asked), starts.text)
        self.inner = starts

    def at_most(self, count: int) -> bool:
        return self.inner.at_most(count)

    @cached_property
    def weights(self) -> Counter[Any]:
        weights = Counter[Any]()
        for state, weight in self.inner.weights.items():
            weights[self.model.seeing(0, state)] += weight
        return weights

    @property
    def most_states(self) -> int | None:
        states = self.inner.most_states
        return states and states * len(self.model.asked.reach)

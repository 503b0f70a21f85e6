"""What a game must say about itself. Every question is answered from this alone.

Users subclass `Model`, so any public name in it is one that their games cannot use. What only the
library needs is a function here, or a part of `Machine` in machine.py.
"""

import dataclasses
from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Self

from drunkard.base import limits
from drunkard.base.errors import InputError, quoted
from drunkard.core.chance import Chance, SeededChance, branches
from drunkard.core.steps import End, Step
from drunkard.core.trial import AS_FIELDS, Needs, check_methods, check_rebuildable, trial

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    State = TypeVar("State", bound=Hashable, default=Any)
else:
    from typing import TypeVar

    State = TypeVar("State")

SomeModel = TypeVar("SomeModel", bound="Model")


class Model(Generic[State]):
    """A game of your own. Write `start` and `step`; all else is optional.

    A state is any hashable value that holds all that matters for the rest of the game.
    docs/guides/own-games.md has examples.

    Attributes:
        players: The number of seats, from 1 to 8. The default is 2.
    """

    players: int = 2
    _name: str | None = None
    """What one of our own games is called. See `name_of`."""

    def start(self, chance: Chance) -> State:
        """Begin a game.

        Args:
            chance: The source of all luck and all decisions.

        Returns:
            The first state.
        """
        raise InputError(f"the game {name_of(self)} has no method start(self, chance)")

    def step(self, state: State, chance: Chance) -> State | End | Step:
        """Play one step, which the answers call a trick.

        Args:
            state: The state before the step.
            chance: The source of luck or of one player's decisions. A step may not hold both.

        Returns:
            The next state, or an `End` if this step ends the game.
        """
        raise InputError(f"the game {name_of(self)} has no method step(self, state, chance)")

    def show(self, state: State) -> str:
        """Write a state as people read it.

        Args:
            state: A state of this game.

        Returns:
            The text. Different states need different texts.
        """
        return str(state)

    def read(self, text: str) -> State:
        """Read a typed deal.

        Args:
            text: The deal as it was typed.

        Returns:
            The state that it stands for. By default that is the start which `show` writes so.

        Raises:
            InputError: The text stands for no state.
        """
        for _, state, _ in branches(self.start):
            if self.show(state).split() == text.split():
                return state
        example = self.show(self.start(SeededChance(0)))
        raise InputError(f"{quoted(text)} is no start of {name_of(self)}; one is {quoted(example)}")

    @cached_property
    def has_chance(self) -> bool:
        """Whether a step can depend on luck. Trial games find out, unless the class says so."""
        return self._needs_in_trial.chance

    @cached_property
    def has_choices(self) -> bool:
        """Whether a step can depend on a player's decision."""
        return self._needs_in_trial.choices

    @cached_property
    def deterministic(self) -> bool:
        """Whether the start alone decides the game."""
        return not (self.has_chance or self.has_choices)

    def replace(self, **switches: Any) -> Self:
        """Make a copy of this game with some switches changed. Games themselves are frozen.

        Args:
            **switches: The new values by name. The switches of a dataclass are its fields.

        Returns:
            The changed game.

        Raises:
            InputError: A switch or its value is unknown.
        """
        own = switches_of(self)
        for key in switches.keys() - own.keys():
            others = f"; it has {', '.join(own)}" if own else ""
            raise InputError(f"the game {name_of(self)} has no rule {quoted(key)}{others}")
        if switches.items() <= own.items():
            return self
        if not is_ours(type(self)):
            check_rebuildable(self, own)
        return type(self)(**own | switches)

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        inherits_switches = hasattr(cls, "__dataclass_fields__")
        is_dataclass_itself = "__dataclass_fields__" in vars(cls)
        if inherits_switches and "__init__" in vars(cls) and not is_dataclass_itself:
            raise InputError(f"{cls.__name__} cannot have an __init__ of its own; {AS_FIELDS}")

    @cached_property
    def _needs_in_trial(self) -> Needs:
        if is_ours(type(self)):
            return Needs(False, False)
        if type(self.players) is not int or not 1 <= self.players <= limits.PLAYERS:
            raise InputError(f"players is {quoted(self.players)}; choose 1 to {limits.PLAYERS}")
        check_methods(self, _our_class(self))
        return trial(self.start, self.step, self.players, self._check_state)

    def _check_state(self, state: State) -> None:
        if not isinstance(shown := self.show(state), str):
            raise InputError(f"the game's show returned {quoted(shown)}, where text was expected")


def is_ours(kind: type) -> bool:
    return kind.__module__.startswith("drunkard.")


def _our_class(game: Model) -> type[Model]:
    """The game's own class if it is ours, or else the one of ours that it is built on."""
    return next(filter(is_ours, type(game).__mro__))


def name_of(game: Model) -> str:
    """What answers call the game: the name of its class, unless it has a `name` that is text."""
    name = game._name if is_ours(type(game)) else getattr(game, "name", None)  # noqa: SLF001
    return name if isinstance(name, str) else type(game).__name__


def needs_of(game: Model) -> Needs:
    """What trial games show of a user's game. They are played once, and bring faults to light."""
    return game._needs_in_trial  # noqa: SLF001


def switches_of(game: Model) -> dict[str, Any]:
    """What `replace` can change: the fields, if the game is a dataclass."""
    if not dataclasses.is_dataclass(game):
        return {}
    fields = dataclasses.fields(game)
    return {field.name: getattr(game, field.name) for field in fields if field.init}


def replaced(game: SomeModel, /, **switches: Any) -> SomeModel:
    """Our `game.replace(...)`, also for a user's game that means something else by that name."""
    return _our_class(game).replace(game, **switches)

"""What a game must say about itself. Every question is answered from this alone."""

import dataclasses
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeAlias

from drunkard.base import limits
from drunkard.base.errors import InputError, quoted
from drunkard.core.chance import Branch, Chance, SeededChance, branches
from drunkard.core.steps import End, Step, as_step
from drunkard.core.trial import AS_FIELDS, Needs, check_methods, check_rebuildable, trial

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    State = TypeVar("State", bound=Hashable, default=Any)
else:
    from typing import TypeVar

    State = TypeVar("State")

Moves: TypeAlias = Iterator[Branch[Any]]
"""Each way in which a step can go, with the next state or the `End` as its result."""

CERTAIN = Fraction(1)

_RESERVED = {
    *("advance", "count", "counted", "custom", "moves", "needs", "only_step", "replace"),
    *("show_after", "show_end", "show_start", "switches", "to_json", "undeclared", "ways"),
}
"""A user who took one of these names for something else would change the game unawares."""


class Model(Generic[State]):
    """A game. Write `start` and `step`; all else is optional.

    A state is any hashable value that holds all that matters for the rest of the game.
    """

    players: int = 2
    counted: ClassVar[str | None] = None
    """What `count` counts, as a plural noun."""

    def start(self, chance: Chance) -> State:
        """The first state. Ask `chance` for whatever is dealt or drawn."""
        raise InputError(f"the game {self.name} has no method start(self, chance)")

    def step(self, state: State, chance: Chance) -> State | End | Step:
        """The next state, or `End(seat)` if this step ends the game."""
        raise InputError(f"the game {self.name} has no method step(self, state, chance)")

    def show(self, state: State) -> str:
        """The state as people read it. Different states need different texts."""
        return str(state)

    def read(self, text: str) -> State:
        """The state that a typed deal stands for. By default, the start that is shown so."""
        for _, state, _ in branches(self.start):
            if self.show(state).split() == text.split():
                return state
        example = self.show(self.start(SeededChance(0)))
        raise InputError(f"{quoted(text)} is no start of {self.name}; one is {quoted(example)}")

    @cached_property
    def has_chance(self) -> bool:
        """Whether a step can depend on luck. Trial games find out, unless the class says so."""
        return self.needs.chance

    @cached_property
    def has_choices(self) -> bool:
        """Whether a step can depend on a player's decision."""
        return self.needs.choices

    @cached_property
    def deterministic(self) -> bool:
        """Whether the start alone decides the game."""
        return not (self.has_chance or self.has_choices)

    # The rest serves the library, and is no part of the public interface.

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        if not is_ours(cls):
            # A dataclass with slots is made twice, the second time with what is set below.
            _refuse_reserved(cls, [*vars(cls).keys() - {"counted"}, *cls.__annotations__])
            has_switches, own = hasattr(cls, "__dataclass_fields__"), vars(cls)
            if has_switches and "__init__" in own and "__dataclass_fields__" not in own:
                raise InputError(f"{cls.__name__} cannot have an __init__ of its own; {AS_FIELDS}")
            if "step" in own:
                cls.counted = None  # only our own steps are sure to tell what they held

    @property
    def name(self) -> str:
        return type(self).__name__

    @cached_property
    def custom(self) -> bool:
        """Whether a user wrote any of it. No theorem, checker or stored file knows such a game."""
        return not is_ours(type(self))

    @cached_property
    def needs(self) -> Needs:
        if not self.custom:
            return Needs(False, False)
        if type(self.players) is not int or not 1 <= self.players <= limits.PLAYERS:
            raise InputError(f"players is {quoted(self.players)}; choose 1 to {limits.PLAYERS}")
        _refuse_reserved(type(self), vars(self).keys() - {"custom"})
        check_methods(self, next(filter(is_ours, type(self).__mro__)))
        return trial(self.start, self.advance, self._check_state)

    def _check_state(self, state: State) -> None:
        if not isinstance(shown := self.show(state), str):
            raise InputError(f"the game's show returned {quoted(shown)}, where text was expected")

    def advance(self, state: State, chance: Chance) -> Step:
        return as_step(state, self.step(state, chance), self.players)

    def ways(self, state: State) -> Iterator[Branch[Any]]:
        """Every way in which the next step can go. Two of them may reach the same state."""
        return branches(partial(self.advance, state))

    def moves(self, state: State) -> Moves:
        """Where `ways` lead. A game may know a quicker way to list that."""
        return (Branch(share, way.end or way.after, by) for share, way, by in self.ways(state))

    def only_step(self, state: State) -> Any:
        """The one step that a deterministic game allows."""
        chance = SeededChance(0)
        step = self.advance(state, chance)
        if chance.draws:
            raise self.undeclared(chance.chooser)
        return step

    def undeclared(self, chooser: int | None) -> InputError:
        need, flag = ("luck", "has_chance") if chooser is None else ("a decision", "has_choices")
        return InputError(
            f"a step of {self.name} depends on {need}, which its trial games did not show; "
            f"add `{flag} = True` to the class"
        )

    def count(self, step: Step) -> int:
        return 0

    def show_start(self, state: State) -> str:
        """The state as `read` takes it."""
        return self.show(state)

    def show_after(self, step: Step) -> str:
        return self.show_end(step) if step.end else self.show(step.after)

    def show_end(self, step: Step) -> str:
        winner = step.end.winner if step.end else None
        return "a draw" if winner is None else f"seat {winner + 1} has won"

    @property
    def switches(self) -> dict[str, Any]:
        """What `replace` can change: the fields, if the game is a dataclass."""
        if not dataclasses.is_dataclass(self):
            return {}
        fields = dataclasses.fields(self)
        return {field.name: getattr(self, field.name) for field in fields if field.init}

    def replace(self, **switches: Any) -> Self:
        """This game with some switches changed."""
        for key in switches.keys() - self.switches.keys():
            others = f"; it has {', '.join(self.switches)}" if self.switches else ""
            raise InputError(f"the game {self.name} has no rule {quoted(key)}{others}")
        if switches.items() <= self.switches.items():
            return self
        if self.custom:
            check_rebuildable(self, self.switches)
        return type(self)(**self.switches | switches)

    def to_json(self) -> dict[str, object]:
        """The game and its switches, as JSON holds them. One that is not set is left out."""
        plain = {
            key: value if isinstance(value, int | str) else str(value)
            for key, value in self.switches.items()
            if value is not None
        }
        return {"game": self.name, "players": self.players} | plain


def is_ours(kind: type) -> bool:
    return kind.__module__.startswith("drunkard.")


def _refuse_reserved(kind: type, names: Iterable[str]) -> None:
    if taken := sorted(_RESERVED.intersection(names)):
        raise InputError(
            f"{kind.__name__} defines `{taken[0]}`, a name that drunkard itself uses; rename it"
        )

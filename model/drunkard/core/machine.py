"""How the library runs a game: its steps, all the ways that they can go, and their texts.

This is kept out of `Model`, so that a user's game is free to have its own `moves` or `count`.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial, singledispatch
from typing import Any, TypeAlias

from drunkard.base.errors import InputError
from drunkard.core.chance import Branch, Chance, SeededChance, branches
from drunkard.core.model import Model, name_of, switches_of
from drunkard.core.steps import Step, as_step

Moves: TypeAlias = Iterator[Branch[Any]]
"""Each way in which a step can go, with the next state or the `End` as its result."""

CERTAIN = Fraction(1)


class Machine:
    """A wrapper that serves any game. Get it from `machine`, as our own games have their own."""

    def __init__(self, game: Model) -> None:
        self.game = game

    def advance(self, state: Any, chance: Chance) -> Step:
        return as_step(state, self.game.step(state, chance), self.game.players)

    def ways(self, state: Any) -> Iterator[Branch[Any]]:
        """Every way in which the next step can go. Two of them may reach the same state."""
        return branches(partial(self.advance, state))

    def moves(self, state: Any) -> Moves:
        """Where `ways` lead. A subclass may know a quicker way to list that."""
        return (Branch(share, way.end or way.after, by) for share, way, by in self.ways(state))

    def only_step(self, state: Any) -> Any:
        """The one step that a deterministic game allows."""
        chance = SeededChance(0)
        step = self.advance(state, chance)
        if chance.draws:
            raise self.undeclared(chance.chooser)
        return step

    def undeclared(self, chooser: int | None) -> InputError:
        need, flag = ("luck", "has_chance") if chooser is None else ("a decision", "has_choices")
        return InputError(
            f"a step of {name_of(self.game)} depends on {need}, which its trial games did not "
            f"show; add `{flag} = True` to the class"
        )

    @property
    def counted(self) -> str | None:
        """What `count` counts, as a plural noun. Only our own steps are sure to tell."""
        return None

    def count(self, step: Step) -> int:
        return 0

    def show_start(self, state: Any) -> str:
        """The state as `read` takes it."""
        return self.game.show(state)

    def show_after(self, step: Step) -> str:
        return self.show_end(step) if step.end else self.game.show(step.after)

    def show_end(self, step: Step) -> str:
        winner = step.end.winner if step.end else None
        return "a draw" if winner is None else f"seat {winner + 1} has won"

    def to_json(self) -> dict[str, object]:
        """The game and its switches, as JSON holds them. One that is not set is left out."""
        plain = {
            key: value if isinstance(value, int | str) else str(value)
            for key, value in switches_of(self.game).items()
            if value is not None
        }
        return {"game": name_of(self.game), "players": self.game.players} | plain


@singledispatch
def machine(game: Model) -> Machine:
    """The machine that is registered for the game's class. In a hot loop, ask for it only once."""
    return Machine(game)

"""The starts that a question is about: all of a game's, some of them, or one."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, Self, TypeAlias

from drunkard.base import limits
from drunkard.base.errors import InputError, LimitError
from drunkard.core.chance import SEVERAL, Chance, branches
from drunkard.core.machine import machine
from drunkard.core.model import Model, needs_of
from drunkard.core.steps import Seat, checked_state

_GLANCE = 1000  # the chance of so many starts tells whether there are far too many

Row: TypeAlias = Any
"""A start as it is drawn, listed and stored. `Starts.state` makes a state of it."""


class Starts:
    """Whatever the model's own `start` can give. Subclasses know quicker ways to count and list."""

    def __init__(self, model: Model, text: str | None = None) -> None:
        self.model = model
        self.game = model
        """What answers name. It is `model`, unless plain rules stand in for a user's there."""
        self.text = text
        """The deal as typed, or None where every start of the game is meant."""

    def under(self, model: Model) -> Self:
        """The same starts, played by other rules that deal alike."""
        twin = copy(self)
        twin.model = twin.game = model
        return twin

    def draw(self, chance: Chance) -> Row:
        return checked_state(self.model.start(chance), "start")

    def state(self, row: Row) -> Any:
        return row

    def show(self, row: Row) -> str:
        return machine(self.model).show_start(self.state(row))

    @cached_property
    def _branches(self) -> tuple[dict[Row, Fraction], set[int | None]]:
        """Each first state with its chance, and all who have a say in that."""
        shares: dict[Row, Fraction] = {}
        choosers = set()
        for listed, (share, row, chooser) in enumerate(branches(self.draw), 1):
            shares[row] = shares.get(row, 0) + share
            choosers.add(chooser)
            if listed == _GLANCE and sum(shares.values()) * limits.LISTED_STARTS < _GLANCE / 4:
                raise _too_many_starts()
            check_listable(listed)
        return shares, choosers

    @cached_property
    def weights(self) -> Counter[Any]:
        """Each first state, with a whole number in proportion to its chance.

        Where a player chooses the start, that is the chance if they do so at random.
        """
        shares, _ = self._branches
        scale = lcm(*{share.denominator for share in shares.values()})
        return Counter({row: int(share * scale) for row, share in shares.items()})

    @cached_property
    def chosen(self) -> bool:
        """Whether a player has a say in the start, so that the starts have no chances."""
        if type(self).draw is not Starts.draw:  # the game's own `start` is not asked
            return False
        try:
            _, choosers = self._branches
        except LimitError:
            return needs_of(self.model).start_choices
        return choosers != {None}

    @property
    def chooser(self) -> Seat | None:
        """The one seat that decides the start, or None if luck does."""
        if not self.chosen:
            return None
        _, choosers = self._branches
        if SEVERAL in choosers:
            raise InputError(
                "the game's start holds a player's decision together with luck, or with another "
                "player's decision; leave the luck in the start, and give each decision a step of "
                "its own"
            )
        [chooser] = choosers
        return chooser

    def weight(self, row: Row) -> int:
        """A whole number in proportion to the row's chance."""
        return self.weights[row]

    @property
    def even(self) -> bool:
        """Whether all the rows are equally likely."""
        return len(set(self.weights.values())) == 1

    def countable(self, most: int) -> bool:
        """Whether to play each of at most so many starts once gives the chances of the game."""
        return self.model.deterministic and self.at_most(most) and self.even and not self.chosen

    @property
    def count(self) -> int:
        """The number of rows."""
        return len(self.weights)

    def at_most(self, count: int) -> bool:
        """Whether there are no more rows than this. Too many to count are more."""
        try:
            return self.count <= count
        except LimitError:
            return False

    def rows(self, first: int, count: int) -> Iterator[Row]:
        return iter(self._listed[first : first + count])

    @cached_property
    def _listed(self) -> list[Row]:
        return list(self.weights)

    @property
    def single(self) -> bool:
        """Whether nothing is left to the dealer."""
        return next(branches(self.draw)).probability == 1

    @property
    def most_states(self) -> int | None:
        """About how many states could follow, if that is known."""
        return None

    @property
    def identity(self) -> object:
        """What tells these starts from the game's others, as JSON holds it."""
        return self.text


class Given(Starts):
    """One state."""

    def __init__(self, model: Model, state: object) -> None:
        self._state = checked_state(state, "read")
        super().__init__(model, machine(model).show_start(state))

    def draw(self, chance: Chance) -> Row:
        return self._state


def check_listable(starts: int) -> None:
    if starts > limits.LISTED_STARTS:
        raise _too_many_starts()


def _too_many_starts() -> LimitError:
    return LimitError(f"there are over {limits.LISTED_STARTS:,} ways to begin, too many to list")

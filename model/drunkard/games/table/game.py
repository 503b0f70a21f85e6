"""A card game whose trick is one plain function, which Python runs and numba compiles."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from inspect import (
    isasyncgenfunction,
    iscoroutinefunction,
    isgeneratorfunction,
    ismodule,
    signature,
)
from typing import Any, ClassVar

from drunkard.base.errors import InputError, NoAnswerError
from drunkard.core.chance import Chance
from drunkard.core.model import name_of
from drunkard.core.trial import Needs
from drunkard.games.cards import CardGame, Position, Trick
from drunkard.games.table.luck import may_have_luck
from drunkard.games.table.references import references
from drunkard.games.table.trick_table import MisuseError, TablePosition, TrickTable


class TrickError(InputError):
    """A user's trick failed in one position."""


class TableGame(CardGame):
    """A `CardGame` for which you write one trick, as the static method `trick(table)`.

    The function lays cards on a `TrickTable` and gives them to a seat. After it, the game is won if
    one seat alone has cards, and drawn if none has. For large questions numba compiles it.

    Attributes:
        deck: The `Deck`. It may be given as in a flag, such as `36`, `"6x2"` or `"9:4,10:4,J:3"`.
        players: The number of seats, from 2 to 8.

    >>> from drunkard import census
    >>> class HighCard(TableGame):
    ...     @staticmethod
    ...     def trick(table):
    ...         first, second = table.lay(0), table.lay(1)
    ...         table.give(0 if first >= second else 1)
    >>> census(HighCard(deck="6x1")).endless
    381
    """

    trick: ClassVar[Callable[..., object]]

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_trick(getattr(type(self), "trick", None), name_of(self))

    def step(self, state: Position, chance: Chance) -> Trick:
        table = TrickTable(state, len(self.deck.ranks), chance)
        try:
            type(self).trick(table)
            return table._finished()  # noqa: SLF001
        except (NoAnswerError, MemoryError):
            raise
        except Exception as error:
            cause = error if isinstance(error, MisuseError) else f"{type(error).__name__}: {error}"
            raise TrickError(
                f"{_line_of(error)}the trick of {name_of(self)} fails in the position "
                f'"{self.show(state)}": {cause}'
            ) from error

    def show(self, state: Position | TablePosition) -> str:
        if not isinstance(state, TablePosition):
            return super().show(state)
        counters = " ".join(map(str, state.counters))
        return f"{super().show(Position(state.piles))} (counters {counters})"

    def _check_state(self, state: Position | TablePosition) -> None:
        super()._check_state(Position(state.piles) if isinstance(state, TablePosition) else state)

    @cached_property
    def _needs_in_trial(self) -> Needs:
        needs = Needs(chance=False, choices=False)
        with suppress(TrickError):  # the deals that are asked about may never meet that fault
            needs = super()._needs_in_trial
        has_luck = needs.chance or may_have_luck(type(self).trick, self.deck, self.players)
        return needs._replace(chance=has_luck)


def _check_trick(trick: Any, name: str) -> None:
    try:
        signature(trick).bind(None)
    except (TypeError, ValueError):
        raise InputError(
            f"{name} needs a method `def trick(table)`, with @staticmethod above it and no `self`"
        ) from None
    if isgeneratorfunction(trick) or iscoroutinefunction(trick) or isasyncgenfunction(trick):
        raise InputError(f"the trick of {name} must be a plain function, with no yield or async")
    if any(map(_is_random, references(trick).values)):
        raise InputError(
            f"the trick of {name} takes luck from `random`, which no seed fixes and no exact "
            "answer can follow; use table.shuffle() or table.roll(sides)"
        )


def _is_random(value: object) -> bool:
    """Whether it is a generator of Python's or of numpy's, or a method, or their module."""
    owner = getattr(value, "__self__", value)
    module = owner.__name__ if ismodule(owner) else type(owner).__module__
    return module == "random" or module.startswith("numpy.random")


def _line_of(error: Exception) -> str:
    """The last line of the user's own that ran, if the trick had not yet returned."""
    places = [
        f"{frame.f_code.co_filename}, line {line}: "
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith("drunkard.")
    ]
    return places[-1] if places else ""

"""What a model's step may give, and the checks that it did."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from drunkard.base import limits
from drunkard.base.errors import InputError, LimitError, quoted

Seat: TypeAlias = int
"""Counted from 0."""


class End(NamedTuple):
    """How a game ended.

    Attributes:
        winner: The winner's seat, from 0, or None for a draw.
    """

    winner: Seat | None


class Step:
    """The record of one step. A game may return its own kind, to tell more of what happened."""

    __slots__ = ()
    before: Any
    after: Any
    end: End | None


@dataclass(frozen=True, slots=True)
class PlainStep(Step):
    before: Any
    after: Any
    """None once the game has ended."""
    end: End | None


def as_step(before: object, result: object, players: int) -> Step:
    """What `step` returned, as a record; or an error that says what is wrong with it."""
    if isinstance(result, Step):
        return result
    if not isinstance(result, End):
        return PlainStep(before, checked_state(result, "step"), None)
    if result.winner is not None and result.winner not in range(players):
        raise InputError(
            f"the game's step returned End({quoted(result.winner)}); the winner is a seat from 0 "
            f"to {players - 1}, or None for a draw"
        )
    return PlainStep(before, None, result)


def checked_state(state: Any, method: str) -> Any:
    if state is None or isinstance(state, End):
        raise InputError(f"the game's {method} returned {state}, where a state was expected")
    try:
        digest = hash(state)
    except TypeError as error:
        raise InputError(
            f"the game's {method} returned {quoted(repr(state))}, which cannot be hashed "
            f"({error}); build states from numbers, strings, tuples and frozen dataclasses"
        ) from None
    if digest % 61 == 0:  # measuring every state would cost more than the step
        check_size(state)
    return state


def check_size(state: object) -> None:
    try:
        fits = len(repr(state)) <= limits.STATE_CHARACTERS
    except (RecursionError, ValueError):  # nested too deeply, or a number of too many digits
        fits = False
    if not fits:
        raise LimitError("the game's states keep growing, so there may be no end to them")

"""The switch `count_after`: positions that know how many tricks were played, and the count."""

from collections.abc import Sequence

from drunkard.core.steps import End, Step
from drunkard.games.cards import Position
from drunkard.games.war.switches import Switches


class CountedPosition(Position):
    """A position after some tricks. It is a tuple of three fields, but differs by their number."""

    tricks = 0

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, other) is True and self.tricks == tricks_before(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return tuple.__hash__(self) ^ self.tricks

    def __repr__(self) -> str:
        return f"{Position(*self)} after {self.tricks}"


def tricks_before(position: object) -> int:
    """How many tricks have been counted. A plain `Position` is a start."""
    return position.tricks if isinstance(position, CountedPosition) else 0


def following(rules: Switches, before: Position, after: Position) -> Position:
    """The position `after`, with one more trick on the count than `before`, if there is a count."""
    if rules.count_after is None:
        return after
    counted = CountedPosition(*after)
    counted.tricks = tricks_before(before) + 1
    return counted


def end_by_count(rules: Switches, before: Position, held: Sequence[int]) -> End | None:
    """How the game ends, if the trick from `before` was the last and left the seats these cards."""
    if rules.count_after is None or tricks_before(before) + 1 < rules.count_after:
        return None
    best = min(held) if rules.goal == "giveaway" else max(held)
    return End(held.index(best) if held.count(best) == 1 else None)


def was_counted_out(step: Step) -> bool:
    """Whether the count ended the game. Any other last trick leaves a plain `Position`."""
    return step.end is not None and isinstance(step.after, CountedPosition)


def cards_held(position: Position) -> list[int]:
    """How many cards each seat has, with its side pile."""
    sides = position.sides or [()] * len(position.piles)
    return [len(pile) + len(side) for pile, side in zip(position.piles, sides, strict=True)]

"""What a typed condition says of one position. docs/guides/odds.md has the language."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal, TypeAlias

from drunkard.core.model import Model
from drunkard.core.steps import End, Seat
from drunkard.games.cards import Position
from drunkard.games.deck import Card
from drunkard.games.war.deadlock import can_deadlock, stops_at_a_dropout
from drunkard.games.war.rules import Rules
from drunkard.games.war.trick import beats

LESS, EQUAL, GREATER = 1, 2, 4


@dataclass(frozen=True, slots=True)
class Measure:
    """A number or a rank that a position shows. A side pile is held like the first one."""

    kind: Literal["cards", "count", "top"]
    seat: Seat
    rank: Card = 0
    sees_side: bool = True
    """Whether an empty pile's top card is that of its side pile, which no shuffle will change."""

    def of(self, position: Position) -> int | None:
        pile = position.piles[self.seat]
        side = position.sides[self.seat] if position.sides else ()
        if self.kind == "cards":
            return len(pile) + len(side)
        if self.kind == "count":
            return pile.count(self.rank) + side.count(self.rank)
        if pile:
            return pile[0]
        return side[0] if side and self.sees_side else None


def top(game: object, seat: Seat) -> Measure:
    shuffled = isinstance(game, Rules) and game.winnings == "side-shuffled"
    return Measure("top", seat, sees_side=not shuffled)


@dataclass(frozen=True, slots=True)
class Comparison:
    left: Measure | int
    true_if: int
    """The sum of those of LESS, EQUAL and GREATER that make it true."""
    right: Measure | int

    def __call__(self, position: Position | None, end: End | None) -> bool:
        left, right = _value(self.left, position), _value(self.right, position)
        if left is None or right is None:
            return False
        if left == right:
            return bool(self.true_if & EQUAL)
        return bool(self.true_if & (LESS if left < right else GREATER))


def _value(term: Measure | int, position: Position | None) -> int | None:
    if isinstance(term, int):
        return term
    return None if position is None else term.of(position)


@dataclass(frozen=True, slots=True)
class Ended:
    winners: tuple[Seat | None, ...]
    """The game is over, and one of these has won. None stands for a draw."""

    def __call__(self, position: object, end: End | None) -> bool:
        return end is not None and end.winner in self.winners


@dataclass(frozen=True, slots=True)
class Not:
    part: "Condition"

    def __call__(self, position: Position | None, end: End | None) -> bool:
        return not self.part(position, end)


@dataclass(frozen=True, slots=True)
class Joined:
    word: Literal["and", "or"]
    parts: tuple["Condition", ...]

    def __call__(self, position: Position | None, end: End | None) -> bool:
        truths = (part(position, end) for part in self.parts)
        return all(truths) if self.word == "and" else any(truths)


Condition: TypeAlias = Comparison | Ended | Not | Joined


def deadlocks(game: Model) -> list[Condition]:
    """Where one of these holds, enough seats have a rank that nothing beats: no end can come."""
    if not can_deadlock(game):
        return []
    ranks, seats = range(len(game.deck.ranks)), range(game.players)
    return [
        Joined("and", tuple(Comparison(Measure("count", seat, rank), GREATER, 0) for seat in some))
        for rank in ranks
        if not any(beats(game, other, rank) for other in reversed(ranks))
        for some in combinations(seats, len(seats) if stops_at_a_dropout(game) else 2)
    ]


def measured(condition: object) -> set[str]:
    """The kinds of `Measure` that it may look at. A function may look at any."""
    match condition:
        case Not(part):
            return measured(part)
        case Joined(_, parts):
            return {kind for part in parts for kind in measured(part)}
        case Comparison(left, _, right):
            return {side.kind for side in (left, right) if isinstance(side, Measure)}
    return set() if isinstance(condition, Ended) else {"cards", "count", "top"}

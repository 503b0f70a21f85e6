"""The table on which a user's trick is played. backends/compiled/table/methods.py is its twin."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from drunkard.base.errors import quoted
from drunkard.core.chance import Chance
from drunkard.core.steps import End, Seat
from drunkard.games.cards import Position, Trick
from drunkard.games.deck import Card, Pile

COUNTERS = 16
MOST_COUNTED = 10**15
MOST_SIDES = 1000


class TablePosition(NamedTuple):
    """A `TableGame` between two tricks, while any counter is not 0. Otherwise it is a `Position`.

    Attributes:
        piles: Each seat's pile, top card first.
        counters: The counters from number 0 on, up to the last one that is not 0.
    """

    piles: tuple[Pile, ...]
    counters: tuple[int, ...]

    @property
    def leader(self) -> Seat:
        """Always 0, as in the game's other positions."""
        return 0

    @property
    def sides(self) -> tuple[Pile, ...]:
        """Always empty, as in the game's other positions."""
        return ()


@dataclass(frozen=True, slots=True)
class TableTrick(Trick):
    """Its `taker` is None unless one seat alone got cards."""

    shares: tuple[tuple[Seat | None, Pile], ...] = ()
    """Each seat that got cards, with those cards. None stands for the discard."""


class MisuseError(Exception):
    """The trick did what the table does not allow."""


def _whole(value: Any, least: int, most: int, name: str) -> int:
    """The value as Python's own integer. A bool or an integer of numpy's will do."""
    if type(value) is int and least <= value <= most:
        return value
    with suppress(TypeError, ValueError):
        if not isinstance(value, float) and int(value) == value and least <= value <= most:
            return int(value)
    raise MisuseError(f"{quoted(value)} is no {name}; use a whole number from {least} to {most}")


class TrickTable:
    """What the `trick` of a `TableGame` is given. Seats, ranks and counters count from 0.

    Attributes:
        players: The number of seats.
        ranks: The number of ranks in the deck.
    """

    players: int
    ranks: int

    def __init__(self, position: Any, ranks: int, chance: Chance) -> None:
        self.players = len(position.piles)
        self.ranks = ranks
        self._before, self._chance = position, chance
        self._piles: list[deque[Any]] = list(map(deque, position.piles))
        self._counters = list(getattr(position, "counters", ()))
        self._cards: list[Card] = []
        self._stacks: list[list[Card]] = [[] for _ in position.piles]
        self._shares: dict[Seat | None, Pile] = {}
        self._orders: list[Pile] = []
        self._declared: End | None = None

    def held(self, seat: int) -> int:
        """Count a pile.

        Args:
            seat: Whose pile.

        Returns:
            The number of cards in it.
        """
        return len(self._piles[self._seat(seat)])

    def lay(self, seat: int) -> int:
        """Move a seat's top card to the table.

        Args:
            seat: Who lays. This seat must hold a card.

        Returns:
            The card's rank, from 0 for the lowest.
        """
        seat = self._seat(seat)
        if not self._piles[seat]:
            raise MisuseError(f"lay({seat}) finds an empty pile; ask held({seat}) first")
        card: Card = self._piles[seat].popleft()
        self._cards.append(card)
        self._stacks[seat].append(card)
        return card

    def shuffle(self) -> None:
        """Shuffle the table. Otherwise it lies in the order laid."""
        self._cards = list(self._chance.shuffle(self._cards))
        if len(set(self._cards)) > 1:
            self._orders.append(tuple(self._cards))

    def give(self, seat: int) -> None:
        """Put the table under a seat's pile, its first card first.

        Args:
            seat: Who takes the cards.
        """
        self._hand_out(self._seat(seat), self._cards)
        self._cards = []

    def give_card(self, seat: int, rank: int) -> None:
        """Put one card of the table under a seat's pile.

        Args:
            seat: Who takes the card.
            rank: Its rank. Of several such cards on the table, the first is taken.
        """
        seat, rank = self._seat(seat), _whole(rank, 0, self.ranks - 1, "rank")
        if rank not in self._cards:
            raise MisuseError(f"give_card({seat}, {rank}) finds no card of that rank on the table")
        self._cards.remove(rank)
        self._hand_out(seat, [rank])

    def discard(self) -> None:
        """Take the table out of the game."""
        self._hand_out(None, self._cards)
        self._cards = []

    def roll(self, sides: int) -> int:
        """Throw a fair die.

        Args:
            sides: How many sides it has, from 1 to 1,000.

        Returns:
            A number from 0 to `sides - 1`.
        """
        return self._chance.pick(range(_whole(sides, 1, MOST_SIDES, "number of sides")))

    def counter(self, number: int) -> int:
        """Read a counter. Counters start at 0, and last from trick to trick.

        Args:
            number: Which counter, from 0 to 15.

        Returns:
            Its value.
        """
        number = _whole(number, 0, COUNTERS - 1, "counter")
        return self._counters[number] if number < len(self._counters) else 0

    def set_counter(self, number: int, value: int) -> None:
        """Change a counter. It is part of the position, which repeats only if the counters do.

        Args:
            number: Which counter, from 0 to 15.
            value: A whole number, of at most 10**15 either way.
        """
        number = _whole(number, 0, COUNTERS - 1, "counter")
        self._counters += [0] * (number + 1 - len(self._counters))
        self._counters[number] = _whole(value, -MOST_COUNTED, MOST_COUNTED, "value of a counter")

    def declare_winner(self, seat: int) -> None:
        """End the game after this trick, whoever has cards. Cards may then stay on the table.

        Args:
            seat: Who wins.
        """
        self._declared = End(self._seat(seat))

    def declare_draw(self) -> None:
        """End the game in a draw after this trick. Cards may then stay on the table."""
        self._declared = End(None)

    def _seat(self, seat: int) -> Seat:
        return _whole(seat, 0, len(self._piles) - 1, "seat")

    def _hand_out(self, seat: Seat | None, cards: list[Card]) -> None:
        if cards:
            self._shares[seat] = (*self._shares.get(seat, ()), *cards)
        if seat is not None:
            self._piles[seat] += cards

    def _finished(self) -> TableTrick:
        if self._cards and not self._declared:
            raise MisuseError("cards are left on the table; give them to a seat, or discard them")
        while self._counters and not self._counters[-1]:
            self._counters.pop()
        piles, counters = tuple(map(tuple, self._piles)), tuple(self._counters)
        after: Any = TablePosition(piles, counters) if counters else Position(piles)
        end, holders = self._declared, [seat for seat, pile in enumerate(piles) if pile]
        if not end and len(holders) < 2:
            end = End(holders[0] if holders else None)
        takers = [seat for seat in self._shares if seat is not None]
        return TableTrick(
            before=self._before,
            stacks=tuple(map(tuple, self._stacks)),
            battles=(),
            taker=takers[0] if len(takers) == 1 else None,
            table=sum(self._shares.values(), ()) + tuple(self._cards),
            redealt=False,
            orders=tuple(self._orders),
            after=after,
            end=end,
            face_up=tuple([tuple(range(len(stack))) for stack in self._stacks]),
            shares=tuple(self._shares.items()),
        )

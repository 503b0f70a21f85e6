"""Every order in which the table can go under the taker's pile. A new one is added here alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple

from drunkard.core.chance import Chance
from drunkard.core.steps import Seat
from drunkard.games.deck import Pile


class Table(NamedTuple):
    """The cards of a trick that has been won. Cards and seats are indices from 0.

    Attributes:
        stacks: What each seat laid, first card first.
        order: The seats that played, clockwise from the leader.
        taker: The seat that won the trick.
    """

    stacks: tuple[Pile, ...]
    order: Sequence[Seat]
    taker: Seat

    @property
    def cards(self) -> Pile:
        """All the cards, stack by stack in the order of play."""
        return sum(map(self.stacks.__getitem__, self.order), ())


class Layout(NamedTuple):
    """An order that goes by where the cards lie, whatever their ranks: `WAY:FIRST`."""

    layers: bool
    """Layer by layer, and not stack by stack."""
    back: bool
    """From the last card laid to the first."""
    first: str

    def seats(self, order: Sequence[Seat], taker: Seat) -> Sequence[Seat]:
        if self.first in ("seat", "reverse"):
            return order if self.first == "seat" else order[::-1]
        others = [seat for seat in order if seat != taker]
        return [taker, *others] if self.first == "winner" else [*others, taker]

    def __call__(self, table: Table, chance: Chance | None = None, /) -> Pile:
        stacks = [table.stacks[seat] for seat in self.seats(table.order, table.taker)]
        way = -1 if self.back else 1
        if not self.layers:
            return sum((stack[::way] for stack in stacks), ())
        depths = range(max(map(len, stacks)))[::way]
        return tuple(stack[depth] for depth in depths for stack in stacks if depth < len(stack))


@dataclass(frozen=True, slots=True)
class Pickup:
    gather: Callable[[Table, Chance], Pile] | Layout
    """The cards in the order in which they go under. The first of them comes up first.

    Rules are pickled with it, so it is no lambda.
    """
    meaning: str
    decided_by: Literal["rule", "chance", "choice"] = "rule"

    @property
    def layout(self) -> Layout | None:
        return self.gather if isinstance(self.gather, Layout) else None


WAYS = {
    "stacks": "one player's cards at a time, each from first laid to last",
    "stacks-back": "one player's cards at a time, each from last laid to first",
    "layers": "one card from each player at a time, from first laid to last",
    "layers-back": "one card from each player at a time, from last laid to first",
}
FIRSTS = {
    "seat": "in the order of play",
    "reverse": "against the order of play",
    "winner": "with the winner first",
    "loser": "with the winner last",
}
_LAID_OUT = {
    f"{way}:{first}": Pickup(
        Layout(way.startswith("layers"), way.endswith("back"), first),
        f"The cards won go under {WAYS[way]}; the players come {FIRSTS[first]}.",
    )
    for way, first in product(WAYS, FIRSTS)
}


def _alias(of: str, meaning: str) -> Pickup:
    return Pickup(_LAID_OUT[of].gather, meaning)


def _highest_first(table: Table, _: Chance) -> Pile:
    return tuple(sorted(table.cards, reverse=True))


def _lowest_first(table: Table, _: Chance) -> Pile:
    return tuple(sorted(table.cards))


def _shuffled(table: Table, chance: Chance) -> Pile:
    return chance.shuffle(table.cards)


def _chosen(table: Table, chance: Chance) -> Pile:
    return chance.arrange(table.taker, table.cards)


NAMED = {
    "seat": _alias("stacks:seat", "The leader's cards go under first, then the next player's."),
    "laid": _alias("layers:seat", "The cards won go under in the order in which they were laid."),
    "winner": _alias("stacks:winner", "The winner's own cards go under first."),
    "loser": _alias("stacks:loser", "The winner's own cards go under last."),
    "last-pair": _alias(
        "layers-back:winner", "The cards laid last go under first, each time the winner's first."
    ),
    "sorted": Pickup(_highest_first, "The cards won go under with the highest rank first."),
    "sorted-up": Pickup(_lowest_first, "The cards won go under with the lowest rank first."),
    "random": Pickup(_shuffled, "The cards won are shuffled before they go under.", "chance"),
    "free": Pickup(
        _chosen, "The winner chooses the order in which the cards won go under.", "choice"
    ),
}
PICKUPS = NAMED | _LAID_OUT
FIXED_PICKUPS = tuple(name for name, pickup in NAMED.items() if pickup.decided_by == "rule")
_SHORT_NAMES = {pickup.layout: name for name, pickup in NAMED.items()}
DISTINCT_PICKUPS = (
    *(name for name, pickup in NAMED.items() if pickup.layout is None),
    *(_SHORT_NAMES.get(pickup.layout, name) for name, pickup in _LAID_OUT.items()),
)
"""One name for each different order."""
COMMON_PICKUPS = ("seat", "laid", "winner", "loser", "last-pair", "sorted", "random")
"""Those that the atlas and the report compare."""

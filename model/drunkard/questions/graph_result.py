"""The answer of `graph`."""

from dataclasses import dataclass
from typing import TypeAlias

import networkx as nx

StateGraph: TypeAlias = "nx.DiGraph[str]"


@dataclass(frozen=True, slots=True)
class Cycle:
    """A loop in the graph of a game.

    With luck or choices, loops cross. One `Cycle` then stands for all the positions that can lead
    to one another, and lists one loop among them.

    Attributes:
        positions: The positions of the loop, in the order of play.
        deals: How many deals fall into it, or with luck or choices can reach it.
        example: One of those deals that is nearest to it.
        size: With luck or choices, the number of positions that it stands for. Otherwise None.
        closed: Whether no trick leads out of those positions. Without luck or choices none does.
    """

    positions: tuple[str, ...]
    deals: int
    example: str
    size: int | None = None
    closed: bool = True

    @property
    def period(self) -> int:
        """The number of tricks in it."""
        return len(self.positions)

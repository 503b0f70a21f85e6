"""A game to step through, as a block of a document."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from drunkard_proofs.prose import Table, Text


@dataclass(frozen=True, slots=True, kw_only=True)
class Frame:
    """One picture of a replay. A card is an index of its rank, and each seat has a list."""

    trick: int
    """How many tricks have been played."""
    says: str
    piles: Sequence[Sequence[int]]
    sides: Sequence[Sequence[int]]
    """Empty where the game has no side piles."""
    laid: Sequence[Sequence[tuple[int, bool]]] = ()
    """Each card laid in the trick, and whether it was face up. Empty where no trick is shown."""
    won: Sequence[Sequence[int]] = ()
    """Where the cards just won or taken back lie: in the side pile if any, or in the pile."""
    shuffled: Sequence[int] = ()
    """The seats whose piles come from a shuffle in this trick."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Replay:
    """A game to step through, and the table that stands for it on paper."""

    frames: Callable[[], Iterable[Frame]]
    """Called only by the formats that can play them."""
    table: Table
    ranks: Sequence[str]
    players: Sequence[str]
    tricks: int
    loop_from: int | None
    """The number of the trick after which the loop begins."""
    notes: Sequence[Text]
    """What one must know to read the frames rightly, such as that some tricks are left out."""
    hands: bool = False
    """Whether the piles are hands, with no order and no top card."""

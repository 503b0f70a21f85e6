"""The one document model. Results are turned into it once, and each format renders only it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from drunkard._prose import Basis, Prose, Text
from drunkard._rules import Rules

if TYPE_CHECKING:
    import matplotlib.figure


@dataclass(frozen=True, slots=True)
class Figure:
    draw: Callable[[], "matplotlib.figure.Figure"]
    """Called only by the formats that show pictures."""
    caption: Text
    basis: Basis | None = None


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    blocks: Sequence["Block"]


Block: TypeAlias = Prose | Figure | Section


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    blocks: Sequence[Block]
    rules: Rules | None
    command: str
    """The command line that makes this document again."""

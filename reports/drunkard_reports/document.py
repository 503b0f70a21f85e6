"""The one document model. Results are turned into it once, and each format renders only it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from drunkard.base.version import VERSION
from drunkard_proofs.prose import Basis, Code, Paragraph, Prose, Text
from drunkard_reports.replay import Replay

if TYPE_CHECKING:
    from drunkard_reports.figures.drawing import Drawing

_LINE_MILLIMETRES = 8


@dataclass(frozen=True, slots=True)
class Figure:
    draw: Callable[[], "Drawing"]
    """Called only by the formats that show pictures."""
    caption: Text
    basis: Basis | None = None


@dataclass(frozen=True, slots=True)
class Space:
    """Room to write on a worksheet, as high as this many lines of handwriting."""

    lines: int

    @property
    def millimetres(self) -> int:
        return self.lines * _LINE_MILLIMETRES


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    blocks: Sequence["Block"]
    new_page: bool = False
    unbroken: bool = False
    """On paper it moves to the next page rather than be divided."""
    anchor: str = ""
    """The topic by which a `Link` finds it."""


Block: TypeAlias = Prose | Figure | Replay | Space | Section


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    blocks: Sequence[Block]
    command: str
    """The command line that makes this document again."""

    @property
    def colophon(self) -> list[Paragraph]:
        return [
            Paragraph(
                "Numbers are marked exact (whole numbers and fractions; a decimal beside one is "
                "rounded), bounded (an interval that must hold the truth) or sampled (from random "
                "games, with 95% confidence intervals)."
            ),
            Paragraph((f"Made by drunkard {VERSION} with ", Code(self.command))),
        ]

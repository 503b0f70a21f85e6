"""Prose as data, shared by lessons and reports. A plain `str` is always literal text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True, slots=True)
class Strong:
    text: str


@dataclass(frozen=True, slots=True)
class Link(Strong):
    """The title of another lesson. It leads to the section that has `topic` as its anchor."""

    topic: str


@dataclass(frozen=True, slots=True)
class Code:
    """Text to copy as it stands, such as a deal or a command."""

    text: str


@dataclass(frozen=True, slots=True)
class Math:
    """A formula. Never put a user's text into `tex`."""

    tex: str
    plain: str
    """The same formula for a terminal."""


Span: TypeAlias = str | Strong | Code | Math
Text: TypeAlias = Span | tuple[Span, ...]
Basis: TypeAlias = Literal["exact", "bounded", "sampled"]


def spans(text: Text) -> tuple[Span, ...]:
    return text if isinstance(text, tuple) else (text,)


def plain(text: Text) -> str:
    """The text without its styles."""
    return "".join(map(_plain_span, spans(text)))


def _plain_span(span: Span) -> str:
    if isinstance(span, str):
        return span
    return span.plain if isinstance(span, Math) else span.text


def marked(text: Text, basis: Basis | None) -> Text:
    """The text, followed by what kind of numbers it holds."""
    if basis is None:
        return text
    return (*spans(text), f" [{basis}]" if plain(text) else f"[{basis}]")


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: Text
    basis: Basis | None = None
    """What kind of numbers the text holds, where it does not say so itself."""


@dataclass(frozen=True, slots=True)
class Caveat(Paragraph):
    """What one must know to read an answer rightly. A table or chart that leaves takes it along."""


@dataclass(frozen=True, slots=True)
class Items:
    items: Sequence[Text]
    numbered: bool = False


@dataclass(frozen=True, slots=True)
class Equation:
    """A formula on a line of its own."""

    formula: Math


@dataclass(frozen=True, slots=True)
class Table:
    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    caption: Text = ""
    basis: Basis | None = None
    align: str = ""
    """`l` or `r` for each column. By default the first is `l` and the rest are `r`."""

    @property
    def alignment(self) -> str:
        return self.align or "l".ljust(len(self.header), "r")


@dataclass(frozen=True, slots=True)
class Form(Table):
    """A table to fill in by hand, so its cells are ruled and have room."""


Prose: TypeAlias = Paragraph | Items | Equation | Table

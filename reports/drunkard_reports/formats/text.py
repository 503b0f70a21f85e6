"""Blocks as plain text, for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from drunkard_proofs import prose
from drunkard_proofs.prose import Table, Text, marked, plain, spans
from drunkard_reports.document import Block, Document, Figure, Section, Space
from drunkard_reports.replay import Replay

_GLUE = "\0"  # stands for a space at which no line may break
_ROWS_ALIGNED_AT_ONCE = 2000


def render(document: Document, width: int | None = None) -> str:
    title = visible(document.title)
    body = render_blocks([*document.blocks, *document.colophon], width)
    return f"{title}\n{'=' * _columns(title)}\n\n{body}\n"


def render_blocks(blocks: Iterable[Block], width: int | None = None) -> str:
    """The blocks with empty lines between them. Only prose is wrapped, and only to a `width`."""
    return "\n\n".join(_block(block, width) for block in blocks)


def _block(block: Block, width: int | None) -> str:
    match block:
        case prose.Paragraph():
            return _wrapped(marked(block.text, block.basis), width)
        case prose.Items():
            return "\n".join(
                _wrapped(item, width, f"{number}. " if block.numbered else "- ")
                for number, item in enumerate(block.items, 1)
            )
        case prose.Equation():
            return textwrap.indent(block.formula.plain, "    ")
        case Table():
            return "\n".join(table_pieces(block, block.rows, width))
        case Figure():
            return _wrapped(("[Figure: ", *spans(block.caption), "]"), width)
        case Replay():
            return _block(block.table, width)
        case Space():
            return "\n" * (block.lines - 1)
        case Section():
            title = visible(block.title)
            heading = ("\f\n" if block.new_page else "") + f"{title}\n{'-' * _columns(title)}"
            return f"{heading}\n\n{render_blocks(block.blocks, width)}"


def _wrapped(text: Text, width: int | None, bullet: str = "") -> str:
    if width is None:
        return bullet + visible(plain(text))
    glued = "".join(
        visible(plain(span)).replace(" ", _GLUE if isinstance(span, prose.Code) else " ")
        for span in spans(text)
    )
    return textwrap.fill(
        glued,
        width,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_long_words=False,
        break_on_hyphens=False,
    ).replace(_GLUE, " ")


def table_pieces(table: Table, rows: Iterable[Sequence[Text]], width: int | None) -> Iterator[str]:
    """The table with these rows, some lines at a time. In a very long one a column may widen."""
    if caption := _wrapped(marked(table.caption, table.basis), width):
        yield caption
    cells = ([visible(plain(cell)) for cell in row] for row in chain([table.header], rows))
    widths: list[int] = []

    def padded(cell: str, width: int, side: str) -> str:
        padding = " " * (width - _columns(cell))
        return cell + padding if side == "l" else padding + cell

    while batch := list(islice(cells, _ROWS_ALIGNED_AT_ONCE)):
        needed = [max(map(_columns, column)) for column in zip(*batch, strict=True)]
        if not widths:
            batch.insert(1, ["-" * width for width in needed])
        widths = list(map(max, needed, widths or needed))
        yield "\n".join(
            "  ".join(map(padded, row, widths, table.alignment)).rstrip() for row in batch
        )


def visible(text: str) -> str:
    """The text with control characters spelled out, so that none can steer the terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    return len(text) + wide - sum(unicodedata.combining(char) > 0 for char in text)

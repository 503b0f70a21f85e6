"""GitHub's Markdown, with formulas between dollar signs and figures in files beside it."""

import re
from collections.abc import Iterable

from drunkard_proofs import prose
from drunkard_proofs.prose import Span, Table, Text, marked, plain, spans
from drunkard_reports.document import Block, Document, Figure, Section, Space
from drunkard_reports.formats.images import SideFiles
from drunkard_reports.formats.text import visible
from drunkard_reports.replay import Replay


def render(document: Document, figures: SideFiles) -> str:
    body = _blocks([*document.blocks, *document.colophon], figures, level=2)
    return f"# {_escaped(document.title)}\n\n{body}\n"


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|$~#@]|:(?=//)|(?<=www)\.", r"\\\g<0>", visible(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _span(span: Span, in_table: bool) -> str:
    match span:
        case prose.Link():
            return f"[{_escaped(span.text)}](#lesson-{span.topic})"
        case prose.Strong():
            return f"**{_escaped(span.text)}**"
        case prose.Code() if in_table and "|" in span.text:
            return _escaped(span.text)  # parsers differ on a bar inside code inside a table
        case prose.Code():
            fence = "`" * (1 + max(map(len, re.findall("`+", span.text)), default=0))
            space = " " if len(fence) > 1 else ""
            return f"{fence}{space}{visible(span.text)}{space}{fence}" if span.text else ""
        case prose.Math():
            return f"${span.tex}$"
    return _escaped(span)


def _text(text: Text, in_table: bool = False) -> str:
    return "".join(_span(span, in_table) for span in spans(text))


def _line(text: Text) -> str:
    """Text that starts a line, where a dash or a number could open a list."""
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)](?= ))", r"\1\\\2", _text(text))


def table(block: Table) -> str:
    def row(cells: Iterable[Text]) -> str:
        return "| " + " | ".join(_text(cell, in_table=True) for cell in cells) + " |"

    rule = "|" + "|".join(":--" if side == "l" else "--:" for side in block.alignment) + "|"
    lines = "\n".join([row(block.header), rule, *map(row, block.rows)])
    caption = _line(marked(block.caption, block.basis))
    return f"{caption}\n\n{lines}" if caption else lines


def _blocks(blocks: Iterable[Block], figures: SideFiles, level: int) -> str:
    return "\n\n".join(_block(block, figures, level) for block in blocks)


def _block(block: Block, figures: SideFiles, level: int) -> str:
    match block:
        case prose.Paragraph():
            return _line(marked(block.text, block.basis))
        case prose.Items():
            return "\n".join(
                (f"{number}. " if block.numbered else "- ") + _line(item)
                for number, item in enumerate(block.items, 1)
            )
        case prose.Equation():
            return f"$$\n{block.formula.tex}\n$$"
        case Table():
            return table(block)
        case Figure():
            picture = f"![{_escaped(plain(block.caption))}]({figures.add(block.draw, 'svg')})"
            return f"{picture}\n\n{_line(marked(block.caption, block.basis))}"
        case Replay():
            return table(block.table)
        case Space():
            return "<br>" * block.lines
        case Section():
            page_break = '<div style="break-before: page"></div>\n\n' if block.new_page else ""
            heading = f"{'#' * level} {_escaped(block.title)}"
            if block.anchor:
                heading = f'<a id="lesson-{block.anchor}"></a>\n\n{heading}'
            return f"{page_break}{heading}\n\n{_blocks(block.blocks, figures, level + 1)}"

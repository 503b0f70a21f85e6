"""PDF through typst. All text goes in as string literals, so none of it can be read as markup."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import typst
from ziamath.zmath import Latex

from drunkard_proofs import prose
from drunkard_proofs.prose import Span, Table, Text, marked, spans
from drunkard_reports.document import Block, Document, Figure, Section, Space
from drunkard_reports.formats.paper_layout import breakable_pieces, fitted, is_short
from drunkard_reports.formats.svg import svg_file
from drunkard_reports.formats.text import visible
from drunkard_reports.replay import Replay

_POINTS = 10.5
_PREAMBLE = f"""
#set page(paper: "a4", margin: 2.1cm, numbering: "1")
#set text(size: {_POINTS}pt, font: ("Libertinus Serif", "DejaVu Sans"))
#show heading: set block(above: 1.5em, below: 0.9em)
#set enum(spacing: 0.9em)
#set list(spacing: 0.9em)
#show table: set text(size: 9pt)
#set table(inset: (x: 4pt, y: 3.5pt), stroke: (_, y) => if y == 0 {{ (bottom: 0.6pt) }},
  fill: (_, y) => if y > 0 and calc.even(y) {{ luma(245) }})
#let note(body) = text(size: 9pt, style: "italic", body)
#let fit(body) = layout(room => {{
  let size = measure(body)
  let factor = calc.min(1, room.width / size.width, 20cm / size.height)
  scale(factor * 100%, reflow: true, box(width: size.width, body))
}})
"""


def render(document: Document) -> bytes:
    title = _string(document.title)
    source = (
        f"#set document(title: {title}, date: none){_PREAMBLE}"
        f'#text(size: 19pt, weight: "bold", {title})\n\n{_blocks(document.blocks, 1)}\n\n'
        f"#v(1em)\n#set text(size: 8.5pt)\n{_blocks(document.colophon, 1)}"
    )
    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")  # those that the figures name
    return bytes(typst.compile(source.encode(), font_paths=[str(fonts)]))  # type: ignore[misc]


def _string(text: str) -> str:
    return json.dumps(visible(text), ensure_ascii=False)


def _picture(svg: str, size: str = "") -> str:
    return f'image(bytes({json.dumps(svg, ensure_ascii=False)}), format: "svg"{size})'


@cache
def _formula(tex: str, inline: bool) -> str:
    """typst has a notation of its own for mathematics, so formulas go in as pictures."""
    svg = Latex(tex, size=_POINTS, inline=inline).svg()
    _, top, width, height = map(float, ElementTree.fromstring(svg).attrib["viewBox"].split())
    picture = _picture(svg, f", width: {width:.2f}pt, height: {height:.2f}pt")
    return f"box(baseline: {top + height:.2f}pt, {picture})"


def _words(style: str, text: str) -> str:
    """A line may break at an empty box, which adds no character to a text that is copied."""
    return ";#box();#".join(f"{style}({_string(piece)})" for piece in breakable_pieces(text))


def _span(span: Span) -> str:
    match span:
        case prose.Link():
            return f"link(<lesson-{span.topic}>, underline({_string(span.text)}))"
        case prose.Strong():
            return _words("strong", span.text)
        case prose.Code():
            return _words("raw", span.text)
        case prose.Math():
            return _formula(span.tex, inline=True)
    return _words("text", span)


def _text(text: Text) -> str:
    return "[" + "".join(f"#{_span(span)};" for span in spans(text)) + "]"


def _table(block: Table) -> str:
    parts = []
    for part, shares in fitted(block):
        columns = "".join("auto, " if share is None else f"{share:.2f}fr, " for share in shares)
        sides = "".join("left, " if side == "l" else "right, " for side in part.alignment)
        header = ", ".join(f"strong({_text(cell)})" for cell in part.header)
        cells = ", ".join(_text(cell) for row in part.rows for cell in row)
        ruled = "stroke: 0.4pt, fill: none, inset: 8pt, " if isinstance(block, prose.Form) else ""
        parts.append(
            f"#block(breakable: {str(not is_short(part)).lower()})["
            f"#block(sticky: true, below: 0.6em, note({_text(marked(part.caption, part.basis))}))"
            f"#table(columns: ({columns}), align: ({sides}), {ruled}"
            f"table.header({header}), {cells})]"
        )
    return "\n\n".join(parts)


def _blocks(blocks: Iterable[Block], level: int) -> str:
    return "\n\n".join(_block(block, level) for block in blocks)


def _block(block: Block, level: int) -> str:
    match block:
        case prose.Paragraph():
            return f"#{_text(marked(block.text, block.basis))}"
        case prose.Items():
            items = ", ".join(map(_text, block.items))
            return f"#{'enum' if block.numbered else 'list'}({items})"
        case prose.Equation():
            return f"#align(center, fit({_formula(block.formula.tex, inline=False)}))"
        case Table():
            return _table(block)
        case Figure():
            picture = _picture(svg_file(block.draw()))
            caption = _text(marked(block.caption, block.basis))
            both = f"#align(center, fit({picture})) #note({caption})"
            return f"#block(breakable: false, width: 100%)[{both}]"
        case Replay():
            return _table(block.table)
        case Space():
            return f"#block(height: {block.millimetres}mm, breakable: false)"
        case Section():
            heading = f"#heading(level: {level}, {_string(block.title)})"
            label = f" <lesson-{block.anchor}>" if block.anchor else ""
            whole = f"{heading}{label}\n\n{_blocks(block.blocks, level + 1)}"
            if block.unbroken:
                whole = f"#block(breakable: false, width: 100%, above: 1.5em)[{whole}]"
            return ("#pagebreak()\n" if block.new_page else "") + whole

"""One self-contained HTML page. Formulas are MathML, and figures are inline SVG."""

import re
from base64 import b64encode
from collections.abc import Iterable
from importlib.resources import files

from jinja2 import Environment
from latex2mathml.converter import convert
from markupsafe import Markup

from drunkard_proofs import prose
from drunkard_proofs.prose import Basis, Span, Table, Text, plain, spans
from drunkard_reports.document import Block, Document, Figure, Section, Space
from drunkard_reports.formats.paper_layout import fitted, is_short
from drunkard_reports.formats.replay_data import player_data
from drunkard_reports.formats.svg import inline_svg
from drunkard_reports.replay import Replay

_LONGEST_SHORT_CELL, _LONGEST_UNBROKEN_WORD = 9, 24
_FORMULA_AND_STOP = re.compile(r"<math(?:(?!</math>).)*</math>[.,;:?)]+")
_TEX_PAIRS = (("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end"))


def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _with_font(body: Markup) -> Markup:
    """Without a font for maths, a browser drops roots and letters, and stretches no bracket."""
    if "<math" not in body:
        return body
    font = b64encode((files(__package__) / "assets" / "maths.woff").read_bytes()).decode()
    return body + Markup(
        f"<style>/* {asset('maths-licence.txt')} */\n"
        f'@font-face {{ font-family: "Drunkard Maths"; src: url(data:font/woff;base64,{font}); }}\n'
        'math.formula { font-family: "Drunkard Maths", math; }</style>'
    )


def render(document: Document) -> str:
    writer = _Writer()
    body = writer.blocks(document.blocks, level=2)
    template = Environment(autoescape=True).from_string(asset("page.html"))
    return template.render(
        title=document.title,
        style=Markup(asset("page.css")),
        contents=writer.contents,
        body=_with_font(body),
        colophon=writer.blocks(document.colophon, level=2),
        script=Markup(asset("replay.js")) if writer.has_replay else "",
    )


def fragment(blocks: Iterable[Block]) -> str:
    """The blocks alone, for a page that has its own style, such as a notebook."""
    return str(_with_font(_Writer().blocks(blocks, level=3)))


def _math(tex: str, display: str) -> Markup:
    mathml = convert(tex, display=display)
    return Markup(mathml.replace(' xmlns="http://www.w3.org/1998/Math/MathML"', ' class="formula"'))


def _equation(formula: prose.Math) -> Markup:
    """Formulas that stand side by side go under each other where the screen is narrow."""
    parts = re.split(r"\\q?quad\b", formula.tex)
    if any(part.count(start) != part.count(end) for part in parts for start, end in _TEX_PAIRS):
        parts = [formula.tex]
    return Markup('<div class="scroll" tabindex="0"><div class="equation">{}</div></div>').format(
        Markup().join(_math(part, "block") for part in parts)
    )


def _span(span: Span) -> str:
    match span:
        case prose.Link():
            link = Markup('<a href="#lesson-{0}" data-topic="{0}">{1}</a>')
            return link.format(span.topic, span.text)
        case prose.Strong():
            return Markup("<strong>{}</strong>").format(span.text)
        case prose.Code():
            return Markup("<code>{}</code>").format(span.text)
        case prose.Math():
            return _math(span.tex, "inline")
    return span


def _text(text: Text, basis: Basis | None = None) -> Markup:
    mark = Markup(' <span class="basis {0}">{0}</span>').format(basis) if basis else ""
    written = Markup().join([*map(_span, spans(text)), mark])
    # Or a full stop could begin a line.
    return Markup(_FORMULA_AND_STOP.sub(r'<span class="short">\g<0></span>', str(written)))


def _table(table: Table) -> Markup:
    """Paper cannot scroll, so there a table with too many columns comes in parts."""
    parts = [part.table for part in fitted(table)]
    if len(parts) == 1:
        return _whole_table(table)
    return Markup('<div class="screen-only">{}</div><div class="paper-only">{}</div>').format(
        _whole_table(table), Markup().join(map(_whole_table, parts))
    )


def _cell(tag: str, cell: Text, side: str) -> Markup:
    length = len(plain(cell))
    size = ""
    if length <= _LONGEST_SHORT_CELL:
        size = " short"
    elif length > _LONGEST_UNBROKEN_WORD:
        size = " long"
    return Markup('<{0} class="{1}">{2}</{0}>').format(tag, side + size, _text(cell))


def _whole_table(table: Table) -> Markup:
    def row(cells: Iterable[Text], tag: str) -> Markup:
        parts = (_cell(tag, *pair) for pair in zip(cells, table.alignment, strict=True))
        return Markup("<tr>{}</tr>").format(Markup().join(parts))

    return Markup(
        '<figure class="table{}"><figcaption>{}</figcaption><div class="scroll" tabindex="0">'
        "<table><thead>{}</thead><tbody>\n{}</tbody></table></div></figure>"
    ).format(
        ("" if is_short(table) else " tall") + (" form" if isinstance(table, prose.Form) else ""),
        _text(table.caption, table.basis),
        row(table.header, "th"),
        Markup("\n").join(row(cells, "td") for cells in table.rows),
    )


def _figure(figure: Figure) -> Markup:
    return Markup(
        '<figure><div class="scroll" tabindex="0">{}</div><figcaption>{}</figcaption></figure>'
    ).format(
        Markup(inline_svg(figure.draw(), plain(figure.caption))),
        _text(figure.caption, figure.basis),
    )


class _Writer:
    def __init__(self) -> None:
        self.contents: list[tuple[str, str]] = []
        self.has_replay = False

    def blocks(self, blocks: Iterable[Block], level: int) -> Markup:
        return Markup("\n").join([self._block(block, level) for block in blocks])

    def _block(self, block: Block, level: int) -> Markup:
        match block:
            case prose.Paragraph():
                return Markup("<p>{}</p>").format(_text(block.text, block.basis))
            case prose.Items():
                items = (Markup("<li>{}</li>").format(_text(item)) for item in block.items)
                tag = "ol" if block.numbered else "ul"
                return Markup("<{0}>{1}</{0}>").format(tag, Markup("\n").join(items))
            case prose.Equation():
                return _equation(block.formula)
            case Table():
                return _table(block)
            case Figure():
                return _figure(block)
            case Replay():
                self.has_replay = True
                note = Markup('<p class="note">{}</p>')
                notes = Markup().join(note.format(_text(text)) for text in block.notes)
                return Markup(asset("replay.html")).format(
                    data=player_data(block), notes=notes, table=_table(block.table)
                )
            case Space():
                return Markup('<div class="space" style="height:{}mm"></div>').format(
                    block.millimetres
                )
            case Section():
                return self._section(block, level)

    def _section(self, section: Section, level: int) -> Markup:
        attributes = Markup(' class="new-page"' if section.new_page else "")
        if section.unbroken:
            attributes += Markup(' style="break-inside:avoid"')
        if section.anchor:
            attributes += Markup(' id="lesson-{}"').format(section.anchor)
        elif level == 2:
            self.contents.append((f"part-{len(self.contents) + 1}", section.title))
            attributes += Markup(' id="{}"').format(self.contents[-1][0])
        return Markup("<section{0}><h{1}>{2}</h{1}>\n{3}</section>").format(
            attributes, level, section.title, self.blocks(section.blocks, level + 1)
        )

"""A LaTeX article that compiles with pdflatex, xelatex or lualatex. Figures go beside it."""

import re
import unicodedata
from collections.abc import Iterable

from drunkard_proofs import prose
from drunkard_proofs.prose import Span, Table, Text, marked, spans
from drunkard_reports.document import Block, Document, Figure, Section, Space
from drunkard_reports.formats.images import SideFiles
from drunkard_reports.formats.paper_layout import breakable_pieces, fitted, is_wide
from drunkard_reports.formats.text import visible
from drunkard_reports.replay import Replay

_PREAMBLE = r"""\documentclass[a4paper,11pt]{article}
\usepackage[margin=2.2cm]{geometry}
\usepackage{amsmath,amssymb,array,booktabs,graphicx,longtable,iftex}
\ifPDFTeX
  \usepackage[%(encodings)s]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \newcommand{\cyr}[1]{{\fontencoding{T2A}\fontfamily{cmr}\selectfont #1}}
\else
  \usepackage{fontspec}
  \IfFontExistsTF{DejaVu Serif}{\newfontfamily\cyrfont{DejaVu Serif}[Scale=0.85]}
    {\let\cyrfont\relax}
  \newcommand{\cyr}[1]{{\cyrfont #1}}
\fi
\usepackage[hidelinks,bookmarks=false]{hyperref}
\newsavebox{\figurebox}
\newcommand{\fitfigure}[1]{\sbox{\figurebox}{\includegraphics{#1}}%%
  \includegraphics[width=\ifdim\wd\figurebox>\linewidth\linewidth\else\wd\figurebox\fi,
    height=0.8\textheight,keepaspectratio]{#1}}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\setlength{\tabcolsep}{4pt}
\setlength{\emergencystretch}{4em}
\setcounter{secnumdepth}{0}
"""
_SYMBOLS = {
    **{char: "\\" + char for char in "&%$#_{}"},
    **{char: f"{{{char}}}" for char in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    "“": r"\textquotedblleft{}",
    "”": r"\textquotedblright{}",
    "−": "$-$",
    "↑": r"$\uparrow$",
    "♠": r"$\spadesuit$",
    "♥": r"$\heartsuit$",
    "♦": r"$\diamondsuit$",
    "♣": r"$\clubsuit$",
}
_CYRILLIC = "[А-яЁёЄєІіЇїЎўҐґ]+"
_ENCODING_NOTE = (
    "% With pdflatex, these letters need \\usepackage[{}]{{fontenc}} in the preamble.\n"
)
_ACCENTS = {
    "\u0300": "`",
    "\u0301": "'",
    "\u0302": "^",
    "\u0303": "~",
    "\u0308": '"',
    "\u030c": "v",
}


def render(document: Document, figures: SideFiles) -> str:
    body = _blocks(document.blocks, figures, level=0)
    colophon = _blocks(document.colophon, figures, level=0)
    content = (
        f"\\title{{{_escaped(document.title)}}}\\author{{}}\\date{{}}\n\\begin{{document}}\n"
        f"\\maketitle\n\n{body}\n\n\\bigskip{{\\footnotesize {colophon}\\par}}\n\\end{{document}}\n"
    )
    return _PREAMBLE % {"encodings": "T2A,T1" if r"\cyr{" in content else "T1"} + content


def _character(char: str) -> str:
    if char in _SYMBOLS:
        return _SYMBOLS[char]
    if char.isascii() or "\xa1" <= char <= "\xff" or re.fullmatch(_CYRILLIC, char):
        return char
    base, *accents = list(unicodedata.normalize("NFD", char))
    if base.isascii() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{base}}}"
    return f"{{[}}U+{ord(char):04X}{{]}}"  # no font that TeX is sure to have holds it


def _escaped(text: str) -> str:
    pieces = breakable_pieces(visible(text))
    text = r"\allowbreak{}".join("".join(map(_character, piece)) for piece in pieces)
    text = re.sub(r"([-,'])(?=\1)", r"\1{}", text)  # no ligatures: --deck keeps its two dashes
    return re.sub(_CYRILLIC, r"\\cyr{\g<0>}", text)


def _span(span: Span) -> str:
    match span:
        case prose.Link():
            return f"\\hyperlink{{lesson-{span.topic}}}{{\\emph{{{_escaped(span.text)}}}}}"
        case prose.Strong():
            return f"\\textbf{{{_escaped(span.text)}}}"
        case prose.Code():
            return "\\texttt{" + _escaped(span.text).replace("'", r"\textquotesingle{}") + "}"
        case prose.Math():
            return f"${span.tex}$"
    return _escaped(span)


def _text(text: Text) -> str:
    return "".join(map(_span, spans(text)))


def _column(side: str, share: float | None) -> str:
    if share is None:
        return side
    ragged = "raggedright" if side == "l" else "raggedleft"
    return f">{{\\{ragged}\\arraybackslash}}p{{{share:.2f}\\linewidth}}"


def _rows(block: Table, after_header: str = "") -> str:
    header, *rows = (" & ".join(map(_text, row)) + r" \\" for row in [block.header, *block.rows])
    return "\n".join([r"\toprule", header, r"\midrule" + after_header, *rows, r"\bottomrule"])


def tabular(block: Table) -> str:
    """A table to paste into a paper that loads booktabs. A wide one is set small, and wraps."""
    parts = []
    for part, shares in fitted(block):
        columns = "".join(
            f"p{{{share:.2f}\\linewidth}}" if share else side
            for side, share in zip(part.alignment, shares, strict=True)
        )
        parts.append(f"\\begin{{tabular}}{{{columns}}}\n{_rows(part)}\n\\end{{tabular}}")
    caption, table = _text(marked(block.caption, block.basis)), "\n\\par\\medskip\n".join(parts)
    size = "\\footnotesize\\setlength{\\tabcolsep}{3pt}\n" if is_wide(block) else ""
    whole = f"\\begin{{table}}\n\\centering\n\\caption{{{caption}}}\n{size}{table}\n\\end{{table}}"
    whole = whole.replace(r"\allowbreak{}", "")  # people edit this text
    note = "" if whole.isascii() else _ENCODING_NOTE.format("T1,T2A" if "\\cyr{" in whole else "T1")
    return note + re.sub(r"\\cyr\{(\w+)\}", r"\1", whole)  # only our own article defines \cyr


def _long_table(block: Table) -> str:
    parts = []
    for part, shares in fitted(block):
        columns = "".join(map(_column, part.alignment, shares))
        caption = _text(marked(part.caption, part.basis))
        # The caption is a row of the first head, so that no page can break after it.
        first_head = (
            f"\\multicolumn{{{len(shares)}}}{{@{{}}l}}{{\\makebox[0pt][l]{{\\parbox[b]{{\\textwidth}}"
            f"{{\\itshape {caption}\\strut}}}}}} \\\\\n"
            + _rows(Table(part.header, [])).removesuffix(r"\bottomrule")
            + "\\endfirsthead\n"
        )
        rows = _rows(part, after_header=r"\endhead")
        parts.append(
            f"{{\\footnotesize\\begin{{longtable}}[l]{{{columns}}}\n"
            f"{first_head if caption else ''}{rows}\n\\end{{longtable}}}}"
        )
    return "\n\n".join(parts)


def _form(block: prose.Form) -> str:
    [(_, shares)] = fitted(block)
    columns = "|".join(map(_column, block.alignment, shares))
    rows = (" & ".join(map(_text, row)) + r" \\ \hline" for row in [block.header, *block.rows])
    return (
        f"{{\\footnotesize\\textit{{{_text(block.caption)}}}\\par\\renewcommand{{\\arraystretch}}{{1.9}}"
        f"\\begin{{tabular}}{{|{columns}|}}\\hline\n" + "\n".join(rows) + "\n\\end{tabular}\\par}"
    )


def _blocks(blocks: Iterable[Block], figures: SideFiles, level: int) -> str:
    return "\n\n".join(_block(block, figures, level) for block in blocks)


def _block(block: Block, figures: SideFiles, level: int) -> str:
    match block:
        case prose.Paragraph():
            return _text(marked(block.text, block.basis))
        case prose.Items():
            kind = "enumerate" if block.numbered else "itemize"
            items = "".join(f"\\item {_text(item)}\n" for item in block.items)
            return f"\\begin{{{kind}}}\n{items}\\end{{{kind}}}"
        case prose.Equation():
            return f"\\[ {block.formula.tex} \\]"
        case prose.Form():
            return _form(block)
        case Table():
            return _long_table(block)
        case Figure():
            return (
                f"\\begin{{minipage}}{{\\linewidth}}\\centering\n"
                f"\\fitfigure{{{figures.add(block.draw, 'pdf')}}}\\par\n\\footnotesize\\itshape "
                f"{_text(marked(block.caption, block.basis))}\n\\end{{minipage}}"
            )
        case Replay():
            return _long_table(block.table)
        case Space():
            return f"\\nopagebreak\\rule{{0pt}}{{{block.millimetres}mm}}"
        case Section():
            heading = f"\\{'sub' * min(level, 2)}section{{{_escaped(block.title)}}}"
            target = f"\\hypertarget{{lesson-{block.anchor}}}{{}}" if block.anchor else ""
            whole = f"{heading}{target}\n\n{_blocks(block.blocks, figures, level + 1)}"
            if block.unbroken:
                whole = (
                    "\\medskip\\begin{minipage}{\\linewidth}\\setlength{\\parskip}{0.6em}\n"
                    f"{whole}\n\\end{{minipage}}"
                )
            return ("\\clearpage\n" if block.new_page else "") + whole

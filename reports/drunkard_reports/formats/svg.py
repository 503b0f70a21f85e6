"""A drawing as SVG, for a file of its own or inside a page."""

from collections.abc import Callable, Iterable
from html import escape

from drunkard_reports.figures.drawing import (
    ON_WHITE,
    Box,
    Colour,
    Drawing,
    Label,
    Line,
    Point,
    Polygon,
    Shape,
)
from drunkard_reports.formats.text import visible

_FONT = "DejaVu Sans,system-ui,sans-serif"
_FIXED_WIDTH_FONT = "DejaVu Sans Mono,Menlo,monospace"
_LARGEST_ZOOM, _SMALLEST_ZOOM = 1.3, 0.7


def svg_file(drawing: Drawing) -> str:
    sheet = Box(0, 0, drawing.width, drawing.height, "paper")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{drawing.width:.0f}pt" '
        f'height="{drawing.height:.0f}pt" {_frame(drawing)}>\n'
        + "\n".join(_element(shape, ON_WHITE.__getitem__) for shape in [sheet, *drawing.shapes])
        + "\n</svg>\n"
    )


def inline_svg(drawing: Drawing, description: str) -> str:
    """In the page's own colours. On a narrow screen it shrinks only so far, and then scrolls."""
    widest, narrowest = _LARGEST_ZOOM * drawing.width, _SMALLEST_ZOOM * drawing.width
    shapes = (_element(shape, _page_colour, in_page=True) for shape in drawing.shapes)
    return (
        f'<svg role="img" aria-label="{escape(description)}" {_frame(drawing)} '
        f'style="max-width:{widest:.0f}pt;--narrowest:{narrowest:.0f}pt">{"".join(shapes)}</svg>'
    )


def _page_colour(colour: Colour) -> str:
    return f"var(--{colour},{ON_WHITE[colour]})"


def _frame(drawing: Drawing) -> str:
    return f'viewBox="0 0 {drawing.width:.1f} {drawing.height:.1f}" font-family="{_FONT}"'


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _element(shape: Shape, paint: Callable[[Colour], str], in_page: bool = False) -> str:
    match shape:
        case Box(x, y, width, height, fill, edge, thickness, radius, name, sets):
            stroke = f";stroke:{paint(edge)};stroke-width:{thickness}" if edge else ""
            named = f' data-name="{escape(visible(name))}"' if name and in_page else ""
            named += f' data-set="{escape(sets)}"' if sets and in_page else ""
            return (
                f'<rect{named} x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" '
                f'rx="{radius}" style="fill:{paint(fill)}{stroke}"/>'
            )
        case Line(points, colour, thickness, dashed):
            stroke = f"stroke:{paint(colour)};stroke-width:{thickness}"
            dashes = ";stroke-dasharray:3 2" if dashed else ""
            return f'<polyline points="{_points(points)}" style="fill:none;{stroke}{dashes}"/>'
        case Polygon(points, colour):
            return f'<polygon points="{_points(points)}" style="fill:{paint(colour)}"/>'
        case Label(x, _, text, size, colour, anchor, fixed_width):
            font = f' font-family="{_FIXED_WIDTH_FONT}"' if fixed_width else ""
            return (
                f'<text x="{x:.1f}" y="{shape.baseline:.1f}" font-size="{size}"{font} '
                f'text-anchor="{anchor}" style="fill:{paint(colour)}">'
                f"{escape(visible(text))}</text>"
            )

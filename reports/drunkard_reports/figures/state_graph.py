"""A state graph as a picture. Play runs left to right, into an end or into a column that loops."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from drunkard.base.wording import counted
from drunkard_reports.figures.branches import draw_branches
from drunkard_reports.figures.deal_path import draw_way
from drunkard_reports.figures.drawing import MARGIN, Colour, Drawing, Label, Point, Shape, arrow
from drunkard_reports.figures.position_box import (
    BOX_HEIGHT,
    FONT,
    NARROWEST,
    ROW,
    ShortNames,
    box_width,
    legend,
    position_box,
    way_back,
)

if TYPE_CHECKING:
    from drunkard.questions.graph import StateGraph

MOST_POSITIONS = 750
"""Above this, only one deal's way is drawn."""
_ARROW = 15
_NOTE_WIDTH = 100


@dataclass
class _Layout:
    """For each position drawn, its row and its column counted from the right."""

    places: dict[str, tuple[float, int]] = field(default_factory=dict)
    notes: list[tuple[float, str, Colour]] = field(default_factory=list)
    rows: float = 0

    def add_tree(self, root: str, earlier: Callable[[str], list[str]]) -> None:
        """Each position lies level with its first predecessor, so that lines never cross."""
        waiting = [(root, 0)]
        while waiting:
            name, column = waiting.pop()
            self.places[name] = (self.rows, column)
            sources = earlier(name)
            waiting += [(source, column + 1) for source in sorted(sources, reverse=True)]
            if not sources:
                self.rows += 1


def _laid_out(states: "StateGraph") -> _Layout:
    def earlier(name: str) -> list[str]:
        return [other for other in states.predecessors(name) if not states.nodes[other]["on_cycle"]]

    layout = _Layout()
    for cycle in states.graph["cycles"]:
        layout.notes.append((layout.rows + 0.3, f"loop of {counted(cycle.period, 'trick')}", "red"))
        layout.notes.append((layout.rows + 0.8, f"for {counted(cycle.deals, 'deal')}", "red"))
        for name in cycle.positions:
            layout.add_tree(name, earlier)
            layout.rows += 0.15
        layout.rows += 0.5
    ends = [name for name in states if not states.out_degree(name)]
    for name in sorted(ends, key=lambda name: (states.nodes[name].get("winner", 9), name)):
        layout.notes.append((layout.rows, _ending(states, name), "ink"))
        layout.add_tree(name, earlier)
    return layout


def _ending(states: "StateGraph", name: str) -> str:
    winner = states.nodes[name].get("winner")
    return f"seat {winner} wins" if winner else "draw"


def draw_state_graph(states: "StateGraph", footer: str = "", distances: bool = False) -> Drawing:
    """With `distances`, each column is headed by its number of tricks to the end."""
    if not states.graph["rules"].deterministic:
        return draw_branches(states).with_notes([footer])
    loops = len(states.graph["cycles"])
    size = f"{counted(len(states), 'position')}, {counted(loops, 'loop') if loops else 'no loop'}"
    if len(states) > MOST_POSITIONS:
        which = "deal's way into its loop" if loops else "of the longest games; every game ends"
        drawing = _one_way(states, f"{size} (exact): too many to draw. This is one {which}.")
    else:
        about = legend(f"{size} (exact).", has_loop=bool(loops))
        drawing = draw_every_position(states, about, distances)
    return drawing.with_notes([footer])


def _one_way(states: "StateGraph", heading: str) -> Drawing:
    """The deal that is farthest from the shortest loop, or from an end if there is no loop."""
    cycle = 0 if states.graph["cycles"] else None
    deals = {
        name: node["distance"]
        for name, node in states.nodes(data=True)
        if node["deals"] and node.get("cycle") == cycle
    }
    way = [max(sorted(deals), key=deals.__getitem__)]
    lead_in = deals[way[0]]
    for _ in range(lead_in + (0 if cycle is None else states.graph["cycles"][0].period - 1)):
        way += states.successors(way[-1])
    short, ending = ShortNames(states.graph["rules"]), _ending(states, way[-1])
    loop_from = None if cycle is None else lead_in
    return draw_way(heading, map(short, way), len(way), loop_from, ending).with_notes([short.key])


def draw_every_position(states: "StateGraph", about: str = "", distances: bool = False) -> Drawing:
    layout, short = _laid_out(states), ShortNames(states.graph["rules"])
    box = box_width(map(short, layout.places))
    columns = 1 + max(column for _, column in layout.places.values())
    right = MARGIN + columns * (box + _ARROW) - _ARROW
    # However wide the picture is, its legend stays where a narrow screen shows it.
    key = Drawing(NARROWEST, 0).with_notes([about, short.key], "ink")
    top = key.height + BOX_HEIGHT + (14 if distances else 0)

    def middle(column: int) -> float:
        return right - box / 2 - column * (box + _ARROW)

    centres = {
        name: (middle(column), top + row * ROW) for name, (row, column) in layout.places.items()
    }
    shapes = [*key.shapes, *_tricks(states, centres, box)]
    for column in range(columns if distances else 0):
        shapes.append(Label(middle(column), top - 16, str(column), 9, "blue", "middle"))
    for row, note, colour in layout.notes:
        shapes.append(Label(right + 18, top + row * ROW, note, FONT, colour))
    for name, centre in centres.items():
        node = states.nodes[name]
        shapes += position_box(
            name, centre, box, bool(node["deals"]), node["on_cycle"], short(name)
        )
    return Drawing(max(right + _NOTE_WIDTH, NARROWEST), top + (layout.rows - 0.5) * ROW, shapes)


def _tricks(states: "StateGraph", centres: dict[str, Point], box: float) -> Iterator[Shape]:
    for before, after in states.edges:
        (x, y), (to_x, to_y) = centres[before], centres[after]
        edge = x + box / 2
        if to_x > x:
            bend = edge + _ARROW / 3
            points = [(edge, y), (bend, y), (bend, to_y), (to_x - box / 2, to_y)]
        elif to_y > y:
            points = [(x, y + BOX_HEIGHT / 2), (x, to_y - BOX_HEIGHT / 2)]
        else:
            points = way_back(edge, y, to_y, 12)
        yield from arrow(points, "red" if states.nodes[before]["on_cycle"] else "faint")

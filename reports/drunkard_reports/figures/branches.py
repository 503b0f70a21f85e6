"""A game with luck or choices as a picture: a column of positions, with its arrows in lanes.

Arrows that lead down the column run on its right, and those that lead back up on its left. All the
arrows to one position share a lane, and each leaves its box at a height of its own, with its label.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import networkx as nx

from drunkard import CardGame, LimitError
from drunkard.base.wording import counted
from drunkard_reports.figures.drawing import (
    MARGIN,
    Box,
    Colour,
    Drawing,
    Label,
    Line,
    Shape,
    arrow,
    text_width,
)
from drunkard_reports.figures.position_box import (
    BOX_HEIGHT,
    NARROWEST,
    ShortNames,
    arrow_label,
    box_width,
    is_on_loop,
    position_box,
)

if TYPE_CHECKING:
    from drunkard.questions.graph import StateGraph

MOST_ARROWS = 300
"""Above this, only what first follows one deal is drawn."""
_ARROWS_OF_A_PART = 60
_SLOT, _GAP, _LANE = 10, 9, 7  # the height of one arrow, that between boxes, and a lane's width
_LABEL_SIZE = 7.5


def draw_branches(states: "StateGraph") -> Drawing:
    drawn, heading = states, f"{counted(len(states), 'position')}, ends included (exact)."
    if states.number_of_edges() > MOST_ARROWS:
        drawn = _part(states)
        heading += " They are too many to draw, so this is how one deal can begin."
    column, short = _column(drawn), ShortNames(states.graph["rules"])
    texts = {name: short(name) for name in column}
    texts |= {
        name: f"{texts[name]} →"
        for name in column
        if states.out_degree(name) and not drawn.out_degree(name)
    }
    back, onward = _Side(drawn, column, -1), _Side(drawn, column, 1)
    box = box_width(texts.values())
    left = MARGIN + back.width
    width = max(left + box + onward.width + MARGIN, NARROWEST)
    notes = [f"{heading} {_legend(drawn, is_part=drawn is not states)}", short.key]
    key = Drawing(NARROWEST, 0).with_notes(notes, "ink")
    shapes, tops, y = key.shapes, {}, key.height + MARGIN
    for name in column:
        height = max(BOX_HEIGHT, _SLOT * max(back.slots(name), onward.slots(name)) + 3)
        node, centre = drawn.nodes[name], (left + box / 2, y + height / 2)
        frame, text = position_box(
            name, centre, box, bool(node["deals"]), node["on_cycle"], texts[name]
        )
        assert isinstance(frame, Box)
        shapes += [replace(frame, y=y, height=height), text]
        tops[name], y = y, y + height + _GAP
    return Drawing(width, y, [*back.shapes(left, tops), *onward.shapes(left + box, tops), *shapes])


def _legend(drawn: "StateGraph", is_part: bool) -> str:
    sentences = ["A box is a position or an outcome, and a shaded one is a start."]
    if isinstance(drawn.graph["rules"], CardGame):
        sentences.append("A position is each player's cards, with / between the players.")
    sentences.append(
        "An arrow is one step of the game, and has its probability beside the box that it leaves. "
        "Arrows join only at a dot."
    )
    if any("chooser" in node for node in drawn.nodes.values()):
        sentences.append("A dashed arrow has none, since a player chooses it.")
    if any(node["on_cycle"] for node in drawn.nodes.values()):
        sentences.append("Red boxes and arrows lie on a loop, so the game can come back to them.")
    if is_part:
        sentences.append("From a box with → the game goes on.")
    return " ".join(sentences)


def _part(states: "StateGraph") -> "StateGraph":
    """The first steps from a deal that lies on a loop, or else from the first deal."""
    deals = [name for name, node in states.nodes(data=True) if node["deals"]]
    start = min(deals, key=lambda name: states.nodes[name].get("cycle", len(states)))
    if states.out_degree(start) > MOST_ARROWS:
        raise LimitError(
            f"one step can go in {states.out_degree(start):,} ways, which are too many to draw; "
            "a .dot or .graphml file holds them all"
        )
    arrows: list[tuple[str, str]] = []
    for name in nx.bfs_tree(states, start):
        if arrows and len(arrows) + states.out_degree(name) > _ARROWS_OF_A_PART:
            break
        arrows += states.edges(name)
    part: StateGraph = nx.DiGraph((*pair, states.edges[pair]) for pair in arrows)
    part.graph.update(states.graph)
    nx.set_node_attributes(part, {name: states.nodes[name] for name in part})
    return part


def _column(states: "StateGraph") -> list[str]:
    """An order in which only an arrow that closes a loop leads back. The outcomes come last."""

    def steps_left(name: str) -> float:
        return states.nodes[name].get("distance", len(states)) if states.out_degree(name) else 0

    # What is visited last comes first, so a short way to the end lies right under its fork.
    ordered: StateGraph = nx.DiGraph()
    ordered.add_nodes_from(states)
    ordered.add_edges_from(sorted(states.edges, key=lambda edge: -steps_left(edge[1])))
    column = list(nx.dfs_postorder_nodes(ordered))[::-1]
    ends = {name: states.nodes[name]["outcome"] in ("win", "draw") for name in column}
    return sorted(column, key=lambda name: (ends[name], name if ends[name] else ""))


class _Side:
    """The arrows on one side of the column: 1 for the right, and -1 for the left."""

    def __init__(self, states: "StateGraph", column: Sequence[str], side: int) -> None:
        self._states, self._side = states, side
        places = {name: place for place, name in enumerate(column)}
        self._sources: dict[str, list[str]] = {}
        for before, after in states.edges:
            if (places[after] > places[before]) == (side == 1):
                self._sources.setdefault(after, []).append(before)
        self._lanes = _lanes(self._sources, places)
        # At each box, from the top: the lanes that touch it, by the position to which they lead.
        self._touching: dict[str, list[str | None]] = {name: [] for name in column}
        for after in sorted(self._sources, key=lambda name: -side * self._lanes[name]):
            for before in self._sources[after]:
                self._touching[before].append(after)
        for after in self._sources:  # None stands for the lane that ends here
            self._touching[after].insert(0 if side == 1 else len(self._touching[after]), None)
        labels = [
            arrow_label(states.edges[before, after])
            for after, sources in self._sources.items()
            for before in sources
        ]
        self._reach = 12 + max((text_width(label, _LABEL_SIZE) for label in labels), default=0)
        self.width = self._reach + _LANE * max(self._lanes.values()) if labels else 0

    def slots(self, name: str) -> int:
        return len(self._touching[name])

    def shapes(self, edge: float, tops: dict[str, float]) -> Iterator[Shape]:
        def height(name: str, lane: str | None) -> float:
            return tops[name] + 1.5 + _SLOT * (self._touching[name].index(lane) + 0.5)

        states, side = self._states, self._side
        for after, sources in self._sources.items():
            x, end = edge + side * (self._reach + _LANE * self._lanes[after]), height(after, None)
            starts = {before: height(before, after) for before in sources}
            farthest_first = sorted(sources, key=lambda name: -abs(starts[name] - end))
            colour: Colour = "faint"
            for before, onto in zip(farthest_first, [*farthest_first[1:], None], strict=True):
                y, data = starts[before], states.edges[before, after]
                own: Colour = "red" if is_on_loop(states, before, after) else "faint"
                colour = "red" if own == "red" else colour
                yield Line([(edge, y), (x, y)], own, dashed="chooser" in data)
                if before != farthest_first[0]:
                    yield Box(x - 1.7, y - 1.7, 3.4, 3.4, colour, radius=1.7)
                if onto is None:
                    yield from arrow([(x, y), (x, end), (edge, end)], colour)
                else:
                    yield Line([(x, y), (x, starts[onto])], colour)
                label = arrow_label(data)
                span = text_width(label, _LABEL_SIZE)
                middle = edge + side * (6 + span / 2)
                yield Box(middle - span / 2 - 1, y - 4, span + 2, 8, "paper")
                yield Label(middle, y, label, _LABEL_SIZE, "blue", "middle")


def _lanes(sources: dict[str, list[str]], places: dict[str, int]) -> dict[str, int]:
    """For each position that arrows lead to, the first lane that is free all their way."""
    spans = {}
    for after, befores in sources.items():
        rows = [places[name] for name in (after, *befores)]
        spans[after] = set(range(min(rows), max(rows) + 1))
    lanes: dict[str, int] = {}
    for name in sorted(spans, key=lambda name: len(spans[name])):
        taken = {lane for other, lane in lanes.items() if spans[other] & spans[name]}
        lanes[name] = min(set(range(len(taken) + 1)) - taken)
    return lanes

"""A state graph's cycles."""

from functools import partial
from itertools import chain
from typing import Any

from drunkard import Cycle, Game
from drunkard.base.wording import counted
from drunkard.core.machine import machine
from drunkard.questions.graph import StateGraph
from drunkard.questions.play import tricks_played
from drunkard_proofs.prose import Code, Paragraph, Table, Text, marked, plain
from drunkard_reports.document import Block, Figure
from drunkard_reports.figures.deal_path import draw_way
from drunkard_reports.figures.state_graph import draw_state_graph
from drunkard_reports.views import attributes
from drunkard_reports.views.play import game_sentence

_MOST_CYCLES_LISTED = 20


def graph_json(states: StateGraph) -> dict[str, object]:
    cycles: tuple[Cycle, ...] = states.graph["cycles"]
    return {
        "basis": "exact",
        "positions": len(states),
        "cycles": [attributes(cycle, "period deals example positions") for cycle in cycles],
        "endless": sum(cycle.deals for cycle in cycles),
    }


def graph_blocks(states: StateGraph) -> list[Block]:
    cycles: tuple[Cycle, ...] = states.graph["cycles"]
    deals = sum(node["deals"] for node in states.nodes.values())
    size = f"The {counted(deals, 'deal')} reach {counted(len(states), 'position')}, ends included."
    if not cycles:
        return [Paragraph(f"{size} There is no cycle: every game ends.", "exact")]
    endless = counted(sum(cycle.deals for cycle in cycles), "deal")
    rows: list[list[Text]] = [
        [f"{cycle.period:,}", f"{cycle.deals:,}", Code(cycle.example)]
        for cycle in cycles[:_MOST_CYCLES_LISTED]
    ]
    caption = f"The {len(rows)} shortest; --json has them all." if len(rows) < len(cycles) else ""
    return [
        Paragraph(f"{size} Endless: {endless}, in {counted(len(cycles), 'cycle')}.", "exact"),
        Table(["Period", "Deals", "Example"], rows, caption, align="rrl"),
    ]


def graph_chart(states: StateGraph) -> Figure:
    return Figure(partial(draw_state_graph, states), "")


def way_chart(game: Game[Any]) -> Figure:
    """One deal's way into its loop, or to its end."""
    after = map(machine(game.rules).show_after, game.trace())
    names = chain([game.rules.show(game.start)], after)
    length = tricks_played(game) + (game.outcome != "endless")
    ending = f"seat {game.winner} wins" if game.winner else game.outcome
    heading = plain(marked(game_sentence(game), None if game.outcome == "unknown" else "exact"))
    drawing = draw_way(heading, names, length, game.lead_in, ending)
    return Figure(lambda: drawing, "")

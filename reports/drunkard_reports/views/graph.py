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
from drunkard_reports.figures.position_box import ShortNames
from drunkard_reports.figures.state_graph import draw_state_graph
from drunkard_reports.views import attributes
from drunkard_reports.views.play import game_sentence

_MOST_CYCLES_LISTED = 20


def graph_json(states: StateGraph) -> dict[str, object]:
    cycles: tuple[Cycle, ...] = states.graph["cycles"]
    if not states.graph["rules"].deterministic:
        return _branching_json(states)
    return {
        "basis": "exact",
        "positions": len(states),
        "cycles": [attributes(cycle, "period deals example positions") for cycle in cycles],
        "endless": sum(cycle.deals for cycle in cycles),
    }


def graph_blocks(states: StateGraph) -> list[Block]:
    cycles: tuple[Cycle, ...] = states.graph["cycles"]
    deals = sum(node["deals"] for node in states.nodes.values())
    reach = f"The {deals:,} deals reach" if deals > 1 else "The deal reaches"
    size = f"{reach} {counted(len(states), 'position')}, ends included."
    if not states.graph["rules"].deterministic:
        return _branching_blocks(states, size)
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


def _endless_deals(states: StateGraph) -> int:
    return sum(node["deals"] for node in states.nodes.values() if node["outcome"] == "endless")


def _branching_json(states: StateGraph) -> dict[str, object]:
    keys = "period deals example size closed positions"
    return {
        "basis": "exact",
        "deal": states.graph["deal"],
        "positions": len(states),
        "cycles": [attributes(cycle, keys) for cycle in states.graph["cycles"]],
        "endless": _endless_deals(states),
        "arrows": [{"from": at, "to": to, **edge} for at, to, edge in states.edges(data=True)],
    }


def _branching_blocks(states: StateGraph, size: str) -> list[Block]:
    cycles: tuple[Cycle, ...] = states.graph["cycles"]
    if not cycles:
        return [Paragraph(f"{size} There is no cycle: every game ends.", "exact")]
    if any(cycle.closed for cycle in cycles):
        endless = counted(_endless_deals(states), "deal")
        fate = f"A game can come to a loop with no way out. No end is in reach from {endless}."
    elif any("chooser" in node for node in states.nodes.values()):
        fate = "A game can go round, but from every position some way leads to an end."
    else:
        fate = "A game can go round, but it ends with probability 1."
    listed = cycles[:_MOST_CYCLES_LISTED]
    rows: list[list[Text]] = [
        [
            *(f"{count:,}" for count in (cycle.size, cycle.period, cycle.deals)),
            "no" if cycle.closed else "yes",
            Code(cycle.example),
        ]
        for cycle in listed
    ]
    caption = "A row is a group of positions that can all lead to one another."
    if len(listed) < len(cycles):
        caption += f" These are {len(listed)} of {len(cycles):,}; --json has them all."
    header = ["Positions", "Tricks in one loop", "Deals that can reach it", "Way out", "Example"]
    return [Paragraph(f"{size} {fate}", "exact"), Table(header, rows, caption, align="rrrll")]


def graph_chart(states: StateGraph) -> Figure:
    return Figure(partial(draw_state_graph, states), "")


def way_chart(game: Game[Any]) -> Figure:
    """One deal's way into its loop, or to its end."""
    after = map(machine(game.rules).show_after, game.trace())
    names = chain([game.rules.show(game.start)], after)
    length = tricks_played(game) + (game.period is None)
    ending = f"seat {game.winner} wins" if game.winner else game.outcome
    heading = plain(marked(game_sentence(game), None if game.outcome == "unknown" else "exact"))
    short, loop_from = ShortNames(game.rules), game.lead_in if game.period else None
    drawing = draw_way(heading, map(short, names), length, loop_from, ending)
    drawing = drawing.with_notes([short.key])
    return Figure(lambda: drawing, "")

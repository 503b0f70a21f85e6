"""A walk through the state graph of a few cards, with wrap on or off."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from drunkard import InputError, Position, Rules, graph
from drunkard.base.errors import quoted
from drunkard.base.wording import counted, listed
from drunkard.core.machine import machine
from drunkard.games.dealing import all_deals
from drunkard.questions.graph import StateGraph
from drunkard.questions.small_games import few_card_deck, for_two, without_chance
from drunkard.questions.wrap_effect import BothWays, both_ways
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Code, Paragraph, Strong
from drunkard_reports.chapters.wrap import trick_row
from drunkard_reports.document import Block, Figure
from drunkard_reports.explorer.reply import Reply, Request
from drunkard_reports.figures.card_rows import Row, draw_card_rows
from drunkard_reports.figures.drawing import Box, Drawing
from drunkard_reports.figures.state_graph import draw_every_position
from drunkard_reports.views.page import Page

CARD_COUNTS = ("3", "4", "5")
_HALO = 3.5


class _Map(NamedTuple):
    rules: Rules
    states: StateGraph
    positions: dict[str, Position]


@lru_cache(maxsize=8)
def _map(rules: Rules) -> _Map:
    positions: dict[str, Position] = {}
    for position in all_deals(rules):
        while (name := rules.show(position)) not in positions:
            positions[name] = position
            if all(position.piles):
                position = machine(rules).only_step(position).after
    return _Map(rules, graph(rules), positions)


def _deals(maps: BothWays[_Map]) -> list[str]:
    """First those whose fate the rule changes, and the longer before the shorter."""

    def interest(name: str) -> tuple[bool, bool, int]:
        without, wrapped = (way.states.nodes[name] for way in maps)
        loops, still_loops = (node["outcome"] == "endless" for node in (without, wrapped))
        return loops == still_loops, not loops, -without["distance"] - wrapped["distance"]

    dealt = (name for name, node in maps.without.states.nodes(data=True) if node["deals"])
    return sorted(sorted(dealt), key=interest)


def _fate(states: StateGraph, name: str) -> str:
    if name not in states:
        return "No deal leads to these piles."
    node = states.nodes[name]
    tricks = counted(node["distance"], "trick")
    if node["outcome"] != "endless":
        result = f"Seat {node['winner']} wins" if "winner" in node else "The game is drawn"
        return f"{result} in {tricks}." if node["distance"] else f"{result}: the game is over."
    loop = f"a loop of {counted(states.graph['cycles'][node['cycle']].period, 'trick')}"
    where = f"This is on {loop}" if node["on_cycle"] else f"In {tricks} the game enters {loop}"
    return f"{where}, and the game never ends."


def _cards(shown: _Map, name: str) -> Figure:
    deck, position = shown.rules.deck, shown.positions[name]
    row = Row([[deck.ranks[card] for card in pile] for pile in position.piles], "the end")
    coming = ""
    if all(position.piles):
        row = trick_row(deck, machine(shown.rules).only_step(position))
        coming = f" Next: {row.remark}."
    caption = ("You are at ", Code(name), f", top card first.{coming}")
    return Figure(partial(draw_card_rows, [row]), caption)


def _halo(box: Box) -> Box:
    width, height = box.width + 2 * _HALO, box.height + 2 * _HALO
    return Box(box.x - _HALO, box.y - _HALO, width, height, "gold", radius=6, name="here")


def _marked(states: StateGraph, name: str) -> Drawing:
    drawing = draw_every_position(states)
    halos = [_halo(box) for box in drawing.shapes if isinstance(box, Box) and box.name == name]
    return replace(drawing, shapes=[*halos, *drawing.shapes])


def _small_rules(rules: Rules, cards: str) -> Rules:
    if cards not in CARD_COUNTS:
        raise InputError(f"the map is for 3, 4 or 5 cards, and not {quoted(cards)}")
    deck = rules.deck if len(rules.deck.ranks) >= int(cards) else Rules().deck
    return without_chance(for_two(rules, few_card_deck(deck, int(cards))))


def walk(request: Request) -> Reply:
    fields, small = request.fields, _small_rules(request.rules, request.fields["cards"])
    if fields["rule"] not in ("on", "off"):
        raise InputError(f"the rule is on or off, and not {quoted(fields['rule'])}")
    maps = both_ways(_map, small)
    shown = maps.with_wrap if fields["rule"] == "on" else maps.without
    deals = _deals(maps)
    states = shown.states
    here = fields["at"] if fields["at"] in states else deals[0]
    endless = sum(cycle.deals for cycle in states.graph["cycles"])
    if endless == 0:
        fate = f"all {len(deals)} deals end"
    elif endless == 1:
        fate = f"1 of the {len(deals)} deals never ends"
    else:
        fate = f"{endless} of the {len(deals)} deals never end"
    about = (
        f"Two players share the cards {listed(list(small.deck.ranks))}. "
        f"With the rule {fields['rule']}, {fate}."
    )
    page = Page(request.rules, names_switches=False)
    said = page.paragraph(about, states, varied=["deck", "wrap", "players", "extra"])
    blocks: list[Block] = [replace(said, basis="exact")]
    if fields["at"] not in ("", here):
        blocks.append(Paragraph("No deal here leads to where you were, so the walk starts anew."))
    blocks.append(_cards(shown, here))
    blocks += [
        Paragraph((Strong(f"Rule {word}:"), f" {_fate(way.states, here)}"), "exact")
        for word, way in zip(["off", "on"], maps, strict=True)
    ]
    other = deals[(deals.index(here) + 1) % len(deals) if here in deals else 0]
    steps = {
        "Next trick": next(states.successors(here), None),
        "A trick before": min(states.predecessors(here), default=None),
        "Another deal": other,
    }
    caption = (
        "Each box is the two piles, with / between them, and each arrow is a trick. Deals are "
        "shaded, and loops are red. You are at the gold box; click another to go there."
    )
    if "lead" in here:
        caption += " “Lead” names the seat that lays first."
    return Reply(
        blocks=blocks,
        buttons={label: {"at": name} if name else None for label, name in steps.items()},
        choices=[Figure(partial(_marked, states, here), caption, "exact")],
        command=command_line("graph", shown.rules, "-o", "graph.svg"),
    )

"""A walk through the state graph of a few cards, with wrap on or off."""

import json
from collections import Counter
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from drunkard import Deck, InputError, Position, Rules, graph, play
from drunkard.base.errors import quoted
from drunkard.base.wording import counted, listed
from drunkard.core.machine import machine
from drunkard.games.dealing import all_deals
from drunkard.questions.graph import StateGraph
from drunkard.questions.small_games import for_two, with_nearby_pickups, without_chance
from drunkard.questions.wrap_effect import BothWays, both_ways
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Code, Items, Paragraph, Strong, Text
from drunkard_reports.chapters.wrap import trick_row
from drunkard_reports.document import Block, Figure
from drunkard_reports.explorer.reply import Fields, Reply, Request
from drunkard_reports.figures.card_rows import Row, draw_card_rows
from drunkard_reports.figures.drawing import Box, Drawing, Shape
from drunkard_reports.figures.state_graph import draw_every_position
from drunkard_reports.views.commentary import commentary
from drunkard_reports.views.page import Page

FIELDS = {"cards": "", "rule": "off", "at": "", "from": "", "steps": "0"}
"""With their defaults. With no number of cards, the map is of a few on which the rule shows."""
CARD_COUNTS = ("3", "4", "5")
# A few cards of a deck: 0 is its lowest rank, and -1 its highest.
_DIFFERENT = {"3": (0, -2, -1), "4": (0, -3, -2, -1), "5": (0, -4, -3, -2, -1)}
_EXAMPLES = ((0, -2, -1), (0, -2, -1, -1), (0, 0, -2, -1), (0, -2, -2, -1, -1), _DIFFERENT["5"])
_MOST_DIGITS = 5
_HALO = 3.5


class _Map(NamedTuple):
    rules: Rules
    states: StateGraph
    positions: dict[str, Position]


@lru_cache(maxsize=32)
def _map(rules: Rules) -> _Map:
    game, positions = machine(rules), {}
    for position in all_deals(rules):
        name, over = rules.show(position), False
        while name not in positions:
            positions[name] = position
            if not over:
                step = game.only_step(position)
                name, position, over = game.show_after(step), step.after, bool(step.end)
    return _Map(rules, graph(rules), positions)


def _endless(way: _Map) -> set[str]:
    nodes = way.states.nodes(data=True)
    return {name for name, node in nodes if node["deals"] and node["outcome"] == "endless"}


def _maps(rules: Rules, cards: tuple[int, ...]) -> BothWays[_Map]:
    ranks = (rules.deck if len(rules.deck.ranks) >= len(set(cards)) else Rules().deck).ranks
    copies = Counter(ranks[card] for card in cards)
    deck = Deck(tuple(copies), tuple(copies.values()))
    # A count ends every game, so it would hide the loops.
    return both_ways(_map, without_chance(for_two(rules, deck, count_after=None)))


def _example(rules: Rules) -> BothWays[_Map]:
    """The fewest cards whose every loop the rule breaks, if it can be under these very rules."""
    nearby = with_nearby_pickups(without_chance(rules))
    tried = (_maps(near, cards) for near in nearby for cards in _EXAMPLES)
    cured = (maps for maps in tried if _endless(maps.without) and not _endless(maps.with_wrap))
    return next(cured, None) or _maps(rules, _DIFFERENT["4"])


def _deals(maps: BothWays[_Map]) -> list[str]:
    """First those whose fate the rule changes, and the longer before the shorter."""

    def interest(name: str) -> tuple[bool, bool, int]:
        without, wrapped = (way.states.nodes[name] for way in maps)
        loops, still_loops = (node["outcome"] == "endless" for node in (without, wrapped))
        return loops == still_loops, not loops, -without["distance"] - wrapped["distance"]

    dealt = (name for name, node in maps.without.states.nodes(data=True) if node["deals"])
    return sorted(sorted(dealt), key=interest)


def _share(way: _Map, deals: int) -> str:
    if not (endless := len(_endless(way))):
        return f"all {deals} deals end"
    return f"{endless} of the {deals} deals never {'ends' if endless == 1 else 'end'}"


def _effect(maps: BothWays[_Map], deals: list[str]) -> Items:
    """Equal counts both ways can hide that the rule changes every one of the deals."""
    off, on = map(_endless, maps)

    def told(verb: str, changed: set[str], how: str) -> Text:
        if not changed:
            return Strong(f"The rule {verb} no loop"), " with these cards."
        example = Code(min(changed, key=deals.index))
        heading = Strong(f"The rule {verb} a loop for {counted(len(changed), 'deal')},")
        return heading, " such as ", example, f", which {how}."

    items = [
        told("breaks", off - on, "ends only with the rule on"),
        told("makes", on - off, "ends only with the rule off"),
    ]
    if both := len(off & on):
        items.append(f"{counted(both, 'deal')} {'loops' if both == 1 else 'loop'} either way.")
    return Items(items)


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
    if shown.states.out_degree(name):
        trick = machine(shown.rules).only_step(position)
        if len(set(trick.battles[0].values())) == 1:
            row = row._replace(remark="a tie")
            coming = f" Next: {commentary(play(shown.rules, position), trick)}"
        else:
            row = trick_row(deck, trick)
            coming = f" Next: {row.remark}."
    caption = ("You are at ", Code(name), f", top card first.{coming}")
    return Figure(partial(draw_card_rows, [row]), caption)


def _halo(box: Box) -> Box:
    width, height = box.width + 2 * _HALO, box.height + 2 * _HALO
    return Box(box.x - _HALO, box.y - _HALO, width, height, "gold", radius=6, name="here")


class _Way(NamedTuple):
    """The visitor's own way. No luck is in these games, so its start and length tell it all."""

    start: str
    tricks: int
    here: str

    def fields(self, cards: str) -> Fields:
        return {"cards": cards, "from": self.start, "steps": str(self.tricks), "at": self.here}

    def to(self, states: StateGraph, name: str) -> "_Way":
        """One trick further if an arrow leads there. A jump begins a new way."""
        if states.has_edge(self.here, name):
            return _Way(self.start, self.tricks + 1, name)
        return self if name == self.here else _Way(name, 0, name)


def _walked(states: StateGraph, start: str, tricks: int) -> _Way:
    here = start
    for done in range(tricks):
        if not states.out_degree(here):
            return _Way(start, done, here)
        [here] = states.successors(here)
    return _Way(start, tricks, here)


def _way(states: StateGraph, fields: Fields, here: str) -> _Way:
    """It begins here if the one in the address leads elsewhere, as after switching the rule."""
    start, steps = fields["from"], fields["steps"]
    if not (steps.isdecimal() and len(steps) <= _MOST_DIGITS):
        raise InputError(f"the number of tricks walked is {quoted(steps)}; choose another deal")
    if start in states and (way := _walked(states, start, int(steps))).here == here:
        return way
    return _Way(here, 0, here)


def _marked(states: StateGraph, way: _Way, cards: str) -> Drawing:
    drawing = draw_every_position(states)
    shapes: list[Shape] = []
    for shape in drawing.shapes:
        if isinstance(shape, Box) and shape.name:
            if shape.name == way.here:
                shapes.insert(0, _halo(shape))
            shape = replace(shape, sets=json.dumps(way.to(states, shape.name).fields(cards)))
        shapes.append(shape)
    return replace(drawing, shapes=shapes)


def _card_count(rules: Rules, fields: Fields) -> str:
    if fields["cards"] not in ("", *CARD_COUNTS):
        raise InputError(f"the map is for 3, 4 or 5 cards, and not {quoted(fields['cards'])}")
    # The first release left four cards out of an address, and had no `from`.
    is_old = fields["at"] and not (fields["cards"] or fields["from"])
    if is_old and any(fields["at"] in way.states for way in _maps(rules, _DIFFERENT["4"])):
        return "4"
    return fields["cards"]


def walk(request: Request) -> Reply:
    fields, rules = request.fields, request.rules
    if fields["rule"] not in ("on", "off"):
        raise InputError(f"the rule is on or off, and not {quoted(fields['rule'])}")
    cards = _card_count(rules, fields)
    maps = _maps(rules, _DIFFERENT[cards]) if cards else _example(rules)
    shown = maps.with_wrap if fields["rule"] == "on" else maps.without
    deals, states, deck = _deals(maps), shown.states, shown.rules.deck
    here = next(name for name in (fields["at"], fields["from"], deals[0]) if name in states)
    way = _way(states, fields, here)
    about = (
        f"Two players share the cards {listed([deck.ranks[card] for card in deck.cards])}. "
        f"With the rule off, {_share(maps.without, len(deals))}. "
        f"With it on, {_share(maps.with_wrap, len(deals))}."
    )
    page = Page(rules, names_switches=False)
    said = page.paragraph(about, states, varied=["deck", "wrap", "players", "extra"])
    blocks: list[Block] = [replace(said, basis="exact"), _effect(maps, deals)]
    if fields["at"] not in ("", here):
        blocks.append(Paragraph("No deal here leads to where you were, so the walk starts anew."))
    blocks.append(_cards(shown, here))
    blocks += [
        Paragraph((Strong(f"Rule {word}:"), f" {_fate(one.states, here)}"), "exact")
        for word, one in zip(["off", "on"], maps, strict=True)
    ]
    after = next(states.successors(here), None)
    other = deals[(deals.index(way.start) + 1) % len(deals) if way.start in deals else 0]
    steps = {
        "Next trick": way.to(states, after) if after else None,
        "A trick before": _walked(states, way.start, way.tricks - 1) if way.tricks else None,
        "Another deal": _Way(other, 0, other),
    }
    caption = (
        "Each box is the two piles, with / between them, and each arrow is a trick. Deals are "
        "shaded, and loops are red. You are at the gold box; click another to go there."
    )
    if "lead" in here:
        caption += " “Lead” names the seat that lays first."
    return Reply(
        blocks=blocks,
        buttons={label: step.fields(cards) if step else None for label, step in steps.items()},
        choices=[Figure(partial(_marked, states, way, cards), caption, "exact")],
        command=command_line("graph", shown.rules, "-o", "graph.svg"),
    )

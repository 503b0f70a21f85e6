"""A small game as an explicit graph of positions."""

from typing import Any

import networkx as nx

from drunkard.base import limits
from drunkard.base.errors import InputError, LimitError, Question, quoted
from drunkard.base.numbers import roughly
from drunkard.core.machine import machine
from drunkard.core.model import Model
from drunkard.core.starts import Starts
from drunkard.core.steps import End
from drunkard.games.abilities import is_drunkard
from drunkard.games.cards import Trick
from drunkard.games.dealing import Dealing
from drunkard.games.war.rules import Rules
from drunkard.questions.branching_graph import branching_graph, smaller_game
from drunkard.questions.graph_result import Cycle as Cycle, StateGraph as StateGraph
from drunkard.questions.starting import AnyDeal, starts_of


def possible_positions(rules: Rules) -> int:
    """The ways to lay the whole deck out in piles, with a leader where the lead moves."""
    return Dealing(rules).most_states * (1 if rules.lead == "fixed" else rules.players)


def graph(rules: Model, deal: AnyDeal = None, *, any_order: bool = False) -> StateGraph:
    """Map every position that some deal reaches, with an edge for each trick.

    Args:
        rules: The game: `Rules`, `Beggar` or a `Model` of your own.
        deal: Text such as `"A 6 / K 7"`, which may have unknown cards; a `Deal`; or lists of cards
            as they would be typed. None stands for a shuffled deck.
        any_order: Whether each pile of the deal is shuffled too.

    Returns:
        A networkx `DiGraph`, whose nodes are named by their piles. A node has `deals` (how many
        start there), `outcome`, `distance` (the tricks to the end or to the loop), `on_cycle`, and
        `winner` or `cycle`. An edge has its `taker`, which is 0 if nobody took the trick.
        `.graph["cycles"]` holds each `Cycle`, and `.graph["rules"]` the rules.

        With luck or choices, an edge has its `probability`, a `Fraction`, or else the seat that
        picks it as `chooser`. Each outcome is then one node, and docs/reference/commands.md says
        what the nodes have.

    Raises:
        InputError: The deal cannot be read, or one step mixes a choice with luck.
        LimitError: The game may have more than 500,000 positions, or 10,000 with luck or choices.

    >>> states = graph(Rules().replace(deck="3x1", pickup="winner"))
    >>> [cycle.period for cycle in states.graph["cycles"]]
    [6]
    >>> graph(Rules().replace(deck="3x1", bias="1/3")).edges["3 1 / 2", "seat 1 has won"]
    {'probability': Fraction(1, 1)}
    """
    starts = starts_of(rules, deal, any_order)
    model = starts.model
    if not model.deterministic:
        return branching_graph(starts)
    if deal is None and is_drunkard(model):
        possible = possible_positions(model)
        if model.count_after:  # each deal then has one position for each trick at most
            possible = min(possible, starts.count * (model.count_after + 1))
        _refuse_above_limit(model, possible)
    _refuse_above_limit(model, starts.count)
    states: StateGraph = nx.DiGraph(rules=starts.game)
    for name, end in _explore(starts, states).items():
        won = {} if end.winner is None else {"winner": end.winner + 1}
        _label_ancestors(states, [name], outcome="win" if won else "draw", **won)
    even = starts.even  # otherwise the weights are chances, and no counts
    for start, weight in starts.weights.items():
        states.nodes[model.show(start)]["deals"] = weight if even else 1
    states.graph["cycles"] = _cycles(states, starts)
    return states


def _refuse_above_limit(model: Model, positions: int) -> None:
    if positions > limits.GRAPH_POSITIONS:
        raise LimitError(
            f"this game may have {roughly(positions)} positions or more, and the limit of a graph "
            f"is {limits.GRAPH_POSITIONS:,}. ",
            *(*smaller_game(model), ", or ", Question("census")),
        )


def _explore(starts: Starts, states: StateGraph) -> dict[str, End]:
    model, ends = starts.model, {}
    meant: dict[str, Any] = {}

    def is_new(name: str, state: object) -> bool:
        if meant.setdefault(name, state) != state:
            raise InputError(f"the game shows two different states as {quoted(name)}")
        _refuse_above_limit(model, len(meant))
        new = name not in states
        states.add_node(name, deals=0, on_cycle=False)
        return new

    game = machine(model)
    for position in starts.weights:
        going = is_new(name := model.show(position), position)
        while going:
            step = game.only_step(position)
            before, position = name, step.after
            name = game.show_after(step)
            going = is_new(name, step.end or position) and not step.end
            states.add_edge(before, name)
            if isinstance(step, Trick):
                states.edges[before, name]["taker"] = 0 if step.taker is None else step.taker + 1
            if step.end:
                ends[name] = step.end
    return ends


def _label_ancestors(states: StateGraph, roots: list[str], **fate: object) -> list[str]:
    ancestors = []
    for distance, layer in enumerate(nx.bfs_layers(states.reverse(copy=False), roots)):
        for name in layer:
            states.nodes[name].update(fate, distance=distance)
        ancestors += sorted(layer)  # networkx gives a layer in no fixed order
    return ancestors


def _cycles(states: StateGraph, starts: Starts) -> tuple[Cycle, ...]:
    loops = []
    for component in nx.strongly_connected_components(states):
        first = min(component)
        if len(component) > 1 or states.has_edge(first, first):
            loops.append([name for name, _ in nx.find_cycle(states, first)])
    named = {starts.model.show(start): start for start in starts.weights} if loops else {}
    cycles = []
    for index, loop in enumerate(sorted(loops, key=lambda loop: (len(loop), loop))):
        ancestors = _label_ancestors(states, loop, outcome="endless", cycle=index)
        nx.set_node_attributes(states, dict.fromkeys(loop, True), "on_cycle")
        nearest = next(named[name] for name in ancestors if name in named)
        count = sum(states.nodes[name]["deals"] for name in ancestors)
        cycles.append(Cycle(tuple(loop), count, machine(starts.model).show_start(nearest)))
    return tuple(cycles)

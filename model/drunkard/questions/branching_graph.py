"""The graph of a game with luck or choices, where a position has several ways on."""

from collections import Counter
from typing import Any

import networkx as nx

from drunkard.base import limits
from drunkard.base.errors import Argument, InputError, LimitError, Question, quoted
from drunkard.core.chain import Chain, explore
from drunkard.core.machine import Machine, machine
from drunkard.core.model import Model, switches_of
from drunkard.core.starts import Starts
from drunkard.core.steps import End, PlainStep
from drunkard.games.abilities import has_mixed_piles
from drunkard.games.cards import CardGame, Position
from drunkard.games.naming import write_deal, write_hands
from drunkard.questions.graph_result import Cycle, StateGraph


def branching_graph(starts: Starts) -> StateGraph:
    model = starts.model
    room = limits.GRAPH_HANDS if has_mixed_piles(model) else limits.GRAPH_POSITIONS_WITH_LUCK
    try:
        chain = explore(starts, room)
    except LimitError as error:
        smaller = (*smaller_game(model), ", or a deal of a few cards. ")
        raise LimitError(
            *("the graph is too large: ", error, ". "),
            *(smaller if isinstance(model, CardGame) else ()),
            *(Question("export"), " and ", Question("odds"), " reach larger games, and "),
            *(Question("simulate"), " samples any"),
        ) from None
    states: StateGraph = nx.DiGraph(rules=starts.game, deal=starts.text)
    names = _add_nodes(states, chain)
    for state, (moves, seat) in enumerate(zip(chain.moves, chain.choosers, strict=True)):
        chosen: dict[str, object] = {}
        if seat is not None and len(moves) > 1:
            chosen["chooser"] = seat + 1
        states.nodes[names[state]].update(chosen)
        for target, share in moves.items():
            states.add_edge(names[state], names[target], **(chosen or {"probability": share}))
    deals = {names[state]: chain.positions[state] for state in chain.starts}
    even = starts.even  # otherwise the weights are chances, and no counts
    for name, start in deals.items():
        states.nodes[name]["deals"] = starts.weights[start] if even else 1
    states.graph["cycles"] = _cycles(states, deals)
    return states


def smaller_game(model: Model) -> tuple[str | Argument, ...]:
    """The advice for a graph that is too large."""
    if switches_of(model).get("count_after"):
        return "Use a smaller ", Argument("count_after"), " or ", Argument("deck")
    return "Use a smaller ", Argument("deck"), ", such as 4x1"


def _name(game: Model, state: Any) -> str:
    """As the game shows it, with any side piles, which tell positions apart."""
    name = game.show(state)
    if isinstance(game, CardGame) and isinstance(state, Position) and any(state.sides):
        with_sides = write_hands(game.deck, state.piles, state.sides, " (side: {})")
        return name.replace(write_deal(game.deck, state.piles), with_sides, 1)
    return name


def _add_nodes(states: StateGraph, chain: Chain) -> dict[int, str]:
    """One for each position, and one for each outcome that can come. Gives each state's name."""
    model, distances, names = chain.model, chain.distances(), {}

    def add(state: int, name: str, **known: object) -> None:
        if name in states:
            raise InputError(f"the game shows two different states as {quoted(name)}")
        if state in distances:
            known["distance"] = distances[state]
        names[state] = name
        states.add_node(name, deals=0, on_cycle=False, **known)

    for state, position in enumerate(chain.positions):
        add(state, _name(model, position), outcome="open" if state in distances else "endless")
    reached = {target for moves in chain.moves for target in moves}
    for seat in (*range(model.players), None):
        if (end := chain.end_state(seat)) in reached:
            name = Machine(model).show_end(PlainStep(None, None, End(seat)))
            won = {} if seat is None else {"winner": seat + 1}
            add(end, name, outcome="win" if won else "draw", **won)
    return names


def _cycles(states: StateGraph, deals: dict[str, Any]) -> tuple[Cycle, ...]:
    """One for each strongly connected component that has a loop. The closed ones come first."""
    groups = nx.condensation(states)
    reaching, cycles = _deals_reaching(states, groups), []
    nearest = _nearest_deals(states, list(deals))
    order = {name: place for place, name in enumerate(nearest)}
    for group, node in groups.nodes.items():
        members: set[str] = node["members"]
        entry = min(members, key=order.__getitem__)
        if len(members) > 1 or states.has_edge(entry, entry):
            loop = _shortest_loop(states.subgraph(members), entry)
            example = machine(states.graph["rules"]).show_start(deals[nearest[entry]])
            closed = not groups.out_degree(group)
            cycles.append((Cycle(loop, reaching[group], example, len(members), closed), members))
    cycles.sort(key=lambda pair: (not pair[0].closed, pair[0].period, pair[0].positions))
    for index, (_, members) in enumerate(cycles):
        for name in members:
            states.nodes[name].update(on_cycle=True, cycle=index)
    return tuple(cycle for cycle, _ in cycles)


def _nearest_deals(states: StateGraph, deals: list[str]) -> dict[str, str]:
    """For each position, a deal from which it is reached soonest. The soonest come first."""
    nearest, waiting = {name: name for name in deals}, list(deals)
    for name in waiting:
        fresh = [after for after in states[name] if after not in nearest]
        nearest |= dict.fromkeys(fresh, nearest[name])
        waiting += fresh
    return nearest


def _deals_reaching(states: StateGraph, groups: "nx.DiGraph[int]") -> dict[int, int]:
    # A bit for each position. Those with the same number of deals are counted together.
    bits = {name: 1 << place for place, name in enumerate(states) if states.nodes[name]["deals"]}
    alike = Counter[int]()
    for name, bit in bits.items():
        alike[states.nodes[name]["deals"]] |= bit
    sources: dict[int, int] = {}
    for group in nx.topological_sort(groups):
        sources[group] = sum(bits.get(name, 0) for name in groups.nodes[group]["members"])
        for earlier in groups.predecessors(group):
            sources[group] |= sources[earlier]
    return {
        group: sum(deals * (found & those).bit_count() for deals, those in alike.items())
        for group, found in sources.items()
    }


def _shortest_loop(group: StateGraph, first: str) -> tuple[str, ...]:
    ways_back = nx.single_source_shortest_path_length(group.reverse(copy=False), first)
    loop = [first]
    while (after := min(group[loop[-1]], key=lambda name: (ways_back[name], name))) != first:
        loop.append(after)
    return tuple(loop)

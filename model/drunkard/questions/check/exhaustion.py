"""Verdicts from looking at everything: every deal, or every position and every move."""

from typing import Any

import networkx as nx

from drunkard.base.wording import counted
from drunkard.core.chain import Chain
from drunkard.core.runs import ENDLESS
from drunkard.core.starts import Starts
from drunkard.jobs.running import Execution, Stop
from drunkard.questions.census import CensusPlan
from drunkard.questions.check.verdict import Verdict, endless, verdict_on
from drunkard.questions.check.witness import Witness, endless_game, witness_along


def by_census(plan: CensusPlan, execution: Execution, out_of_time: Stop) -> Verdict[Any]:
    starts, tally = plan.starts, plan.tally(execution, out_of_time)
    deals, engine = counted(starts.count, "deal"), plan.engine.name
    if ENDLESS not in tally.outcomes:
        longest = counted(max(tricks for tricks, _ in tally.longest.values()), "trick")
        reason = f"a census of {deals} finds none endless, and the longest game has {longest}"
        return verdict_on(starts, "ends", "exhaustion", reason, engine=engine)
    reason = f"of {deals}, exactly {tally.outcomes[ENDLESS]:,} never end"
    game = endless_game(starts.model, starts.state(tally.longest[ENDLESS][1]))
    return endless(starts, "exhaustion", reason, game, engine=engine)


def by_chain(starts: Starts, chain: Chain) -> Verdict[Any]:
    states, choices = range(len(chain.positions)), chain.model.has_choices
    positions = f"the {counted(len(states), 'position')} that can arise"
    ways_out, witness = chain.ways_out(), None
    if trapped := {state for state in states if state not in ways_out}:
        verdict, witness = "endless", _caught_among(chain, trapped)
        reason = f"from {len(trapped):,} of {positions}, no end can be reached"
        if choices:
            reason = f"among {positions}, some choices keep the game going for ever"
    elif chain.longest_ways().keys() >= set(states):
        verdict, reason = "ends", f"none of {positions} can ever come back"
    else:
        verdict, reason = "ends-almost-surely", f"an end can be reached from each of {positions}"
        if choices:
            reason = f"an end can be reached from each of {positions}, whatever the players choose"
    finish = chain.distances().keys() >= set(states) if choices else None
    return verdict_on(
        starts, verdict, "exhaustion", reason, witness=witness, can_always_finish=finish
    )


def _caught_among(chain: Chain, trapped: set[int]) -> Witness:
    """The smallest set of these states that luck cannot leave, if players always stay within."""
    moves: nx.DiGraph[int] = nx.DiGraph()
    for state in sorted(trapped):
        staying = sorted(trapped & chain.moves[state].keys())
        kept = staying if chain.choosers[state] is None else staying[:1]
        moves.add_edges_from((state, target) for target in kept)
    trap = min(nx.attracting_components(moves), key=lambda states: (len(states), min(states)))
    path = chain.way_to(trap)
    lead_in = len(path) - 1
    if any(moves.out_degree(state) > 1 for state in trap):
        return witness_along(chain, path, lead_in, [path[-1], *sorted(trap - {path[-1]})])
    loop = [target for _, target in nx.find_cycle(moves, path[-1])]
    return witness_along(chain, path + loop, lead_in)

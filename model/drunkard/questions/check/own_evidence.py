"""The evidence for a verdict on a user's game, of which only `start` and `step` are known."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from itertools import pairwise

from drunkard.core.canonical import canonical
from drunkard.core.chance import Chance, Dealer, Item, SeededChance, branches
from drunkard.core.machine import Machine, machine
from drunkard.core.starts import Starts
from drunkard.games.dealing import Dealing
from drunkard.questions.check.witness import Witness, way_of


def own_witness_evidence(starts: Starts, witness: Witness) -> dict[str, object]:
    seed, states = way_of(witness)
    # The checker can tell by itself whether a deal of cards is a legal one.
    luck = [] if isinstance(starts, Dealing) else _luck_for(states[0], starts.draw, Dealer(seed))
    chance = SeededChance(seed)
    for state, following in pairwise(states):
        luck += _luck_for(following, partial(_after, machine(starts.model), state), chance)
    way = {"deal": witness.deal, "lead_in": witness.lead_in, "luck": luck}
    if witness.period:
        return {"type": "loop", **way, "period": witness.period}
    return {"type": "trap", **way, "positions": list(map(canonical, witness.trap))}


def _after(game: Machine, state: object, chance: Chance) -> object:
    step = game.advance(state, chance)
    return step.end or step.after


def _luck_for(wanted: object, run: Callable[[Chance], object], likely: Chance) -> list[str]:
    """What `chance` must give for this result. The likely source spares listing all the others."""

    def recorded(chance: Chance) -> tuple[object, list[str]]:
        recorder = _Recorder(chance)
        return run(recorder), recorder.outcomes

    result, outcomes = recorded(likely)
    if result == wanted:
        return outcomes
    return next(outcomes for _, (result, outcomes), _ in branches(recorded) if result == wanted)


class _Recorder(Chance):
    def __init__(self, source: Chance) -> None:
        self._source = source
        self.outcomes: list[str] = []

    def shuffle(self, items: Iterable[Item]) -> tuple[Item, ...]:
        order = self._source.shuffle(items)
        self.outcomes += map(canonical, order)
        return order

    def pick(self, options: Iterable[Item]) -> Item:
        picked = self._source.pick(options)
        self.outcomes.append(canonical(picked))
        return picked

    def flip(self, probability: Fraction | float | str) -> bool:
        heads = self._source.flip(probability)
        self.outcomes.append(canonical(heads))
        return heads

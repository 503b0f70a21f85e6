"""A game written out: its positions, and the moves between them."""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from drunkard.base import limits
from drunkard.base.errors import InputError, LimitError
from drunkard.base.numbers import roughly
from drunkard.core.chance import SEVERAL, Branch
from drunkard.core.machine import CERTAIN, machine
from drunkard.core.model import Model
from drunkard.core.starts import Starts
from drunkard.core.steps import End, Seat

_PROBED_SHARE = 40  # a game that could pass the limits is followed this much less far
_MOVES_BETWEEN_REPORTS = 2000


@dataclass(slots=True)
class Chain:
    """A state is the index of a position that is not over, or a negative number for an end."""

    model: Model
    positions: list[Any] = field(default_factory=list)
    starts: dict[int, Fraction] = field(default_factory=dict)
    moves: list[dict[int, Fraction]] = field(default_factory=list)
    """For each position, the chance of each next state, where players choose at random."""
    choosers: list[Seat | None] = field(default_factory=list)
    steps: int = 0
    """The ways in which all the steps can go, counting those that reach the same state."""

    def end_state(self, winner: Seat | None) -> int:
        return ~(self.model.players if winner is None else winner)

    @property
    def ends(self) -> range:
        return range(~self.model.players, 0)

    @property
    def states(self) -> range:
        """The ends, and then the positions."""
        return range(self.ends.start, len(self.moves))

    def distances(self, ends: Iterable[int] | None = None) -> dict[int, int]:
        """The fewest steps to one of these ends (by default any), from each state that can."""
        return self.attractor(self.ends if ends is None else ends, steers=lambda state: True)

    def attractor(self, ends: Iterable[int], steers: Callable[[int], bool]) -> dict[int, int]:
        """The states from which these ends can be forced, and in how many steps at the most.

        One good move is enough where `steers(state)` holds; elsewhere all moves must be good.
        """
        found = dict.fromkeys(ends, 0)
        sources, waiting = defaultdict(list), deque(found)
        for state, moves in enumerate(self.moves):
            for target in moves:
                sources[target].append(state)
        missing = [1 if steers(state) else len(moves) for state, moves in enumerate(self.moves)]
        while waiting:
            state = waiting.popleft()
            for source in sources[state]:
                missing[source] -= 1
                if not missing[source]:
                    found[source] = found[state] + 1
                    waiting.append(source)
        return found

    def longest_ways(self) -> dict[int, int]:
        """The most steps that are left, for each state from which no loop can be reached."""
        return self.attractor(self.ends, steers=lambda state: False)

    def ways_out(self) -> dict[int, int]:
        """The fewest steps in which luck can end the game, whatever the players choose."""
        return self.attractor(self.ends, steers=lambda state: self.choosers[state] is None)

    def way_to(self, targets: Container[int]) -> list[int]:
        """A shortest way from a start to one of these states, which must be in reach."""
        came_from: dict[int, int | None] = dict.fromkeys(self.starts)
        waiting = deque(came_from)
        while (state := waiting.popleft()) not in targets:
            fresh = [to for to in self.moves[state] if to not in came_from] if state >= 0 else []
            came_from |= dict.fromkeys(fresh, state)
            waiting += fresh
        path = [state]
        while (earlier := came_from[path[-1]]) is not None:
            path.append(earlier)
        return path[::-1]

    def step_between(self, state: int, target: int) -> Any:
        """One way in which the model goes from a position to a state that can follow it."""
        for _, step, _ in machine(self.model).ways(self.positions[state]):
            if step.end and self.end_state(step.end.winner) == target:
                return step
            if not step.end and target >= 0 and step.after == self.positions[target]:
                return step
        raise ValueError(f"no step leads from {state} to {target}")


def explore(
    starts: Starts,
    max_positions: int = limits.POSITIONS,
    progress: Callable[[int, int], None] | None = None,
    horizon: int | None = None,
) -> Chain:
    """All that can happen from these starts; `LimitError` if that is too much.

    Now and then `progress` hears of the positions done and of those expected, and may raise.
    A position that takes `horizon` steps to reach is not followed, and stays as it is.
    """
    model, possible = starts.model, starts.most_states
    within_reach = possible is None or possible <= 4 * max_positions
    room = max_positions if within_reach else max_positions // _PROBED_SHARE
    most_steps = limits.MOVES * room // limits.POSITIONS
    too_many = _too_many(possible, max_positions)
    if not starts.at_most(room):
        raise too_many
    weights, total = starts.weights, starts.weights.total()
    chain = Chain(model, list(weights))
    chain.starts = {state: Fraction(weight, total) for state, weight in enumerate(weights.values())}
    states = {position: state for state, position in enumerate(weights)}
    depth, next_layer, moves_from = 0, len(weights), machine(model).moves
    for state, position in enumerate(chain.positions):
        if state == next_layer:
            depth, next_layer = depth + 1, len(chain.positions)
        ways = [Branch(CERTAIN, position, None)] if depth == horizon else moves_from(position)
        moves: dict[int, Fraction] = {}
        choosers = set()
        for share, after, chooser in ways:
            if isinstance(after, End):
                target = chain.end_state(after.winner)
            else:
                target = states.setdefault(after, len(states))
                if target == len(chain.positions):
                    chain.positions.append(after)
            moves[target] = moves[target] + share if target in moves else share
            choosers.add(chooser)
            chain.steps += 1
            if chain.steps > most_steps or len(states) > room:
                raise too_many
            if progress and chain.steps % _MOVES_BETWEEN_REPORTS == 0:
                progress(state, max(len(states), min(max_positions, possible or max_positions)))
        if SEVERAL in choosers:
            raise InputError(
                "one step of the game holds a player's decision together with luck, or with "
                "another player's decision; give each a step of its own"
            )
        [chooser] = choosers
        declared = model.has_chance if chooser is None else model.has_choices
        if len(moves) > 1 and not declared:
            raise machine(model).undeclared(chooser)
        chain.moves.append(moves)
        chain.choosers.append(chooser)
    return chain


def is_small(starts: Starts, most_positions: int) -> bool:
    """Whether all that can happen from these starts fits in so many positions."""
    try:
        explore(starts, most_positions)
    except LimitError:
        return False
    return True


def _too_many(possible: int | None, max_positions: int) -> LimitError:
    moves = limits.MOVES * max_positions // limits.POSITIONS
    limit = f"the limit for writing a game out is {max_positions:,} positions with {moves:,} moves"
    if possible:
        return LimitError(f"this game may have {roughly(possible)} positions, and {limit}")
    return LimitError(limit)

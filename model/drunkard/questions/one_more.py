"""The worth of one more card, which seat 2 hands to seat 1: counted, solved or sampled.

Each method weighs the outcomes of the games before the hand-over and after it, rank by rank, by
how likely the card is to have that rank. Before, that goes by seat 2's count of the rank.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import sqrt
from typing import Any, cast

import numpy as np

from drunkard.backends.numbered_games import Games
from drunkard.backends.registry import PYTHON
from drunkard.backends.solved_hands import Array
from drunkard.base import limits
from drunkard.base.errors import LimitError
from drunkard.base.numbers import Interval
from drunkard.base.statistics import student_factor
from drunkard.core.chain import explore
from drunkard.core.runs import DRAW, ENDLESS, UNKNOWN
from drunkard.core.solving.absorbing import chances_by_state
from drunkard.core.starts import Starts
from drunkard.games.cards import Position, card_machine
from drunkard.games.dealing import Dealing
from drunkard.games.deck import Card
from drunkard.games.war.hands import has_exact_odds
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Execution, map_chunks
from drunkard.questions.least_squares import every_deal

_OUTCOMES = (0, 1, DRAW, ENDLESS, UNKNOWN)
"""A table of weights has a row for each of these, and a column for each rank."""


def ranks_of_seat_two(starts: Dealing) -> dict[str, Card]:
    """Those that it can hold, by their names."""
    held = {*starts.piles[1], *(starts.pool if None in starts.piles[1] else ())}
    return {name: rank for rank, name in enumerate(starts.model.deck.ranks) if rank in held}


def exact_one_more(
    starts: Dealing, execution: Execution
) -> tuple[dict[str, Fraction], Fraction] | None:
    """The worth of each rank and the share of endless games, or None if that is too much work."""
    try:
        before, after = _from_every_deal(starts, execution) or _from_the_chain(starts, execution)
    except LimitError:
        return None

    def score(weights: Array) -> Fraction:
        won, lost, *_ = weights
        return (1 + Fraction(won - lost, sum(weights))) / 2

    worth = {
        name: starts.model.deck.size * (score(after[:, rank]) - score(before[:, rank]))
        for name, rank in ranks_of_seat_two(starts).items()
    }
    return worth, _endless_share(before)


def sampled_one_more(job: Games, execution: Execution) -> tuple[dict[str, Interval], Fraction]:
    """The games after the hand-over have deals of their own, so the two errors are independent."""
    hand_over = _HandOver(job.starts, job.engine, job.count, job.max_tricks, job.seed)

    def chunk(number: int) -> Array:
        first = number * job.step
        count = min(job.step, job.count - first)
        rows, seeds = job.dealt(job.count + first, count)
        # A game's seed also picks the card and its place, so that all engines agree.
        moves = (np.asarray(seeds, np.uint64) % np.uint64(hand_over.moves)).astype(int)
        games = hand_over.before(number), hand_over.after(rows, seeds, moves)
        return np.array([[_weighed(ends, w**power) for power in (1, 2)] for ends, w in games])

    before, after = _summed(map_chunks(chunk, job.chunks, execution))
    size, factor, worth = job.model.deck.size, student_factor(max(job.count - 1, 1)), {}

    def end(rank: Card, side: int) -> float:
        """Undecided games count in the way that is worst for this end of the interval."""
        new, new_variance = _mean_score(after[..., rank], undecided=(1 + side) / 2)
        old, old_variance = _mean_score(before[..., rank], undecided=(1 - side) / 2)
        rise = new - old + side * factor * sqrt(new_variance + old_variance)
        return float(size * min(1, max(-1, rise)))

    for name, rank in ranks_of_seat_two(hand_over.deals).items():
        worth[name] = Interval(end(rank, -1), end(rank, 1))
    return worth, _endless_share(before[0])


def _mean_score(sums: Array, undecided: float) -> tuple[float, float]:
    """The weighted mean and its variance, from the sums of the weights and of their squares.

    One win and one loss are added, or a rare outcome that no game showed would seem impossible.
    """
    weights, squares = sums
    scores, added = np.array([1, 0, 0.5, 0.5, undecided]), np.array([1, 1, 0, 0, 0])
    typical = max(squares.sum(), 1) / max(weights.sum(), 1)
    weights, squares = weights + added * typical, squares + added * typical**2
    mean = weights @ scores / weights.sum()
    return mean, squares @ (scores - mean) ** 2 / weights.sum() ** 2


def _endless_share(before: Array) -> Fraction:
    return Fraction(before[_OUTCOMES.index(ENDLESS)].sum(), before.sum())


def _weighed(outcomes: Array, weights: Array) -> Array:
    """From the outcome of each game, and its weight for each rank."""
    return np.array([weights[outcomes == outcome].sum(axis=0) for outcome in _OUTCOMES])


def _summed(tables: Iterable[Array]) -> Array:
    return np.asarray(sum(table.astype(object) for table in tables))


def _winner_once_seat_two_is_out(rules: Rules) -> int:
    return 1 if rules.goal == "giveaway" else 0


def _all_unknown(starts: Dealing) -> bool:
    return len(starts.unknown) == len(starts.template)


def _count_moves(starts: Dealing) -> int:
    """The hand-overs to tell apart. With no card typed, any one gives the same deals."""
    first, second = starts.sizes
    return 1 if _all_unknown(starts) else (first + 1) * second


@dataclass(frozen=True)
class _HandOver(Games):
    """Plays games before the hand-over or after it, for their outcomes and their weights."""

    @property
    def deals(self) -> Dealing:
        return cast(Dealing, self.starts)

    @property
    def moves(self) -> int:
        return _count_moves(self.deals)

    def before(self, chunk: int) -> tuple[Array, Array]:
        rows, results = map(np.asarray, self.chunk_games(chunk))
        first, second = self.deals.sizes
        return results[:, 0], self._counts(rows[:, first : first + second])

    def after(self, dealt: Any, seeds: Any, moves: Array) -> tuple[Array, Array]:
        """Each move is a card of seat 2 and a place in seat 1's pile, as one number."""
        (first, second), rows = self.deals.sizes, np.asarray(dealt)
        card, place = np.divmod(moves[:, None], first + 1)
        columns = np.arange(rows.shape[1])
        pushed_down = (place < columns) & (columns <= first + card)
        sources = np.where(columns == place, first + card, columns - pushed_down)
        rows = np.take_along_axis(rows, sources, axis=1)
        # With no card typed, any of seat 1's is as likely to be the new one.
        new = rows[:, : first + 1]
        weights = self._counts(
            new if _all_unknown(self.deals) else np.take_along_axis(new, place, 1)
        )
        if second == 1:
            return np.full(len(rows), _winner_once_seat_two_is_out(self.model)), weights
        starts = Dealing(
            self.model, [(None,) * (first + 1), (None,) * (second - 1)], [False, False]
        )
        listed = list(map(tuple, rows.tolist())) if self.engine == PYTHON else rows
        results = self._batch.play(self.engine, starts, listed, seeds, self.max_tricks)
        return np.asarray(results)[:, 0], weights

    def _counts(self, piles: Array) -> Array:
        games, ranks = len(piles), len(self.model.deck.ranks)
        cells = np.arange(games)[:, None] * ranks + piles
        return np.bincount(cells.ravel(), minlength=games * ranks).reshape(games, ranks)


def _from_every_deal(starts: Dealing, execution: Execution) -> tuple[Array, Array] | None:
    if not (job := every_deal(starts, _count_moves(starts))):
        return None
    hand_over = _HandOver(starts, job.engine, job.count, job.max_tricks)

    def chunk(number: int) -> Array:
        first = number * job.step
        rows, seeds = job.dealt(first, min(job.step, job.count - first))
        moves = (np.full(len(rows), move) for move in range(hand_over.moves))
        after = sum(_weighed(*hand_over.after(rows, seeds, move)) for move in moves)
        return np.array([_weighed(*hand_over.before(number)), after])

    before, after = _summed(map_chunks(chunk, job.chunks, execution))
    if (before + after)[_OUTCOMES.index(UNKNOWN)].any():
        raise LimitError("a game neither ended nor repeated within the limit on tricks")
    return before, after


class _Listed(Starts):
    """Some positions that hold the cards of these deals."""

    def __init__(self, deals: Dealing, positions: Iterable[Position]) -> None:
        super().__init__(deals.model)
        self._deals, self.weights = deals, Counter(set(positions))

    @property
    def most_states(self) -> int:
        return self._deals.most_states


def _from_the_chain(starts: Dealing, execution: Execution) -> tuple[Array, Array]:
    rules, (first, second) = cast(Rules, starts.model), starts.sizes
    few_deals = starts.at_most(limits.LISTED_STARTS // ((first + 1) * second))
    if not (few_deals and has_exact_odds(rules, starts.most_states)):
        raise LimitError("this game is too large for fractions")
    opening = card_machine(rules).opening
    before, after = Counter[tuple[Position, Card]](), Counter[tuple[Position, Card]]()
    for position, weight in starts.weights.items():
        own, other = position.piles
        for taken, place in product(range(second), range(first + 1)):
            card, rest = other[taken], other[:taken] + other[taken + 1 :]
            before[position, card] += weight
            after[opening(((*own[:place], card, *own[place:]), rest)), card] += weight
    begun = _Listed(starts, (start for start, _ in [*before, *after] if all(start.piles)))
    # Fair deals come here only if their own games fit, so leave as much room for those after.
    room = limits.EXACT_POSITIONS * (2 if starts.whole else 1)
    chain = explore(begun, room, execution.progress)
    chances, whole = chances_by_state(chain, range(3))  # the outcome after the seats is the draw
    states = {chain.positions[state]: state for state in chain.starts}
    over = chain.end_state(_winner_once_seat_two_is_out(rules))

    def table(weights: Counter[tuple[Position, Card]]) -> Array:
        sums = np.zeros((len(_OUTCOMES), len(rules.deck.ranks)), object)
        for (position, card), weight in weights.items():
            ends = chances[states.get(position, over)]
            sums[:, card] += weight * np.array([*ends, whole - sum(ends), 0], object)
        return sums

    return table(before), table(after)

"""Bounds for two players who pick up at random, from positions indexed by rank."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from functools import reduce
from math import fsum, log
from typing import Any

import numpy as np

from drunkard.backends.compiled.implicit import sweeps
from drunkard.backends.compiled.implicit.extrapolation import ITERATES_KEPT, Extrapolation
from drunkard.backends.compiled.implicit.sweeps import DRAWN, LEAD, TRICKS, Rewards
from drunkard.backends.compiled.shared.jit import Array, aligned
from drunkard.base import limits
from drunkard.base.errors import LimitError
from drunkard.base.memory import available_memory
from drunkard.base.numbers import Bounds, roughly
from drunkard.core.orders import count_orders
from drunkard.core.solving import enclosing
from drunkard.core.solving.enclosing import Range, around, rounding
from drunkard.core.solving.figures import Figures
from drunkard.games.cards import Position
from drunkard.games.dealing import deal_sizes
from drunkard.games.deck import Pile
from drunkard.games.war.rules import Rules
from drunkard.games.war.trick import beats
from drunkard.jobs.running import Execution, Progress

_MOST_TABLE_BITS = 27
_USUAL_SWEEPS = 100
_NEAR_ROUNDING = 1e-11
_ORDERS_IN_A_PART = 2**18
_BYTES_OF_A_MOVE = 9
_BYTES_FOR_EXTRAPOLATING = 2**30  # it only saves time, so it gets no more than this
_PREPARED, _DONE = 30, 1000  # marks of progress
_SOLVING, _SURVIVING = Rewards(trick=1.0, draw=1.0), Rewards(trick=0.0, draw=0.0)


def serves(rules: Rules) -> bool:
    return not rules.deterministic and rules.bias not in (0, 1)


def _is_symmetric(rules: Rules, start: Position | None) -> bool:
    """Whether both seats are treated alike, and every position holds the same cards."""
    whole_deck = start is not None or sum(deal_sizes(rules)) == rules.deck.size
    cards = _cards(rules, start)
    return whole_deck and (rules.short != "earlier" or len(set(cards)) == len(cards))


def _cards(rules: Rules, start: Position | None) -> Pile:
    return rules.deck.cards if start is None else tuple(sorted(sum(start.piles, ())))


class _Grid:
    """The values of all positions of some cards."""

    def __init__(
        self,
        rules: Rules,
        cards: Pile,
        copies_of_values: int,
        threads: ThreadPoolExecutor,
        progress: Progress,
    ) -> None:
        self._threads, self._ranks = threads, sorted(set(cards))
        size, width = len(cards), max(1, (len(self._ranks) - 1).bit_length())
        self.orders, self.splits = count_orders(Counter(cards).values()), size // 2
        self.columns = 2 if len(self._ranks) == size else 3
        self.terms, self.progress = 2, progress
        self._own = 0.5 if rules.bias is None else float(rules.bias)
        self._refuse_what_will_not_fit(size, width, copies_of_values)
        progress(0, _DONE)
        tail_bits = size // 2 * width
        second_takes = [[beats(rules, two, one) for two in self._ranks] for one in self._ranks]
        self.space = sweeps.Space(
            cards=size,
            width=width,
            tail_bits=tail_bits,
            stake=min(rules.face_down, size) + 1,
            short=sweeps.SHORT.index(rules.short),
            shuffles=rules.bias is None,
            words=np.zeros(self.orders, np.int64),
            heads=np.zeros(1 << (size * width - tail_bits), np.uint32),
            tails=np.zeros(1 << tail_bits, np.uint32),
            second_takes=np.array(second_takes),
        )
        sweeps.list_orders(self.space, self._word(cards))
        self.positions = rows = self.splits * self.orders
        self._kinds = np.empty((self.splits, self.orders), np.int8)
        self._moves = np.empty((self.splits, self.orders, 2), np.uint32)
        self._shuffles: list[tuple[int, Array]] = []
        for held in range(1, self.splits + 1):
            self._shuffles.append((rows, self._plan(held, rows)))
            rows += len(self._shuffles[-1][1])
            progress(_PREPARED * held // self.splits, _DONE)
        self.values = aligned((rows, self.columns), np.dtype(float))
        self._spare = np.zeros((self.orders, self.columns))

    def _in_parts(self, count: int, work: Callable[[slice], Any]) -> list[Any]:
        size = min(_ORDERS_IN_A_PART, max(4096, -(-count // 4)))
        return list(self._threads.map(work, (slice(at, at + size) for at in range(0, count, size))))

    def _plan(self, held: int, free_row: int) -> Array:
        """Fill in the moves of one split, and give its shuffles, which take the next free rows."""
        kinds, moves = self._kinds[held - 1], self._moves[held - 1]
        self._in_parts(
            self.orders,
            lambda part: sweeps.plan(self.space, held, part.start, kinds[part], moves[part]),
        )
        shuffled = np.flatnonzero(abs(kinds) == sweeps.SHUFFLE)
        # The two halves of a move are read as one number, to find the moves that are the same.
        shuffles, rows = np.unique(moves[shuffled].view(np.uint64)[:, 0], return_inverse=True)
        moves[shuffled], kinds[shuffled] = free_row + rows[:, None], np.sign(kinds[shuffled])
        return shuffles.view(np.uint32).reshape(-1, 2)

    def _refuse_what_will_not_fit(self, size: int, width: int, copies_of_values: int) -> None:
        needed = 8 * self.orders * (1 + self.columns * (copies_of_values * self.splits + 1))
        needed += _BYTES_OF_A_MOVE * self.orders * self.splits
        free = available_memory()
        positions = roughly(self.orders * (size - 1))
        if needed > 0.8 * free:
            raise LimitError(
                f"bounds for {positions} positions need {roughly(needed // 10**6)} MB, "
                f"and {free // 10**6:,} MB are free"
            )
        packs = size * width < 63 and (size + 1) // 2 * width <= _MOST_TABLE_BITS
        if self.orders * self.splits >= 2**31 or not packs:
            raise LimitError(
                f"bounds for {positions} positions need more bits for a position than a word has"
            )

    def _word(self, cards: Pile) -> int:
        width = self.space.width
        return reduce(lambda word, card: (word << width) | self._ranks.index(card), cards, 0)

    def split(self, held: int, values: np.ndarray) -> np.ndarray:
        return values[(held - 1) * self.orders : held * self.orders]

    def step(self, rewards: Rewards, held: int, into: np.ndarray) -> np.ndarray:
        first_row, shuffles = self._shuffles[held - 1]
        means, old = self.values[first_row:], self.split(held, self.values)

        def average(part: slice) -> int:
            return sweeps.average(self.space, shuffles[part], self.values, means[part])

        def step(part: slice) -> tuple[float, float, float]:
            parts = self._kinds[held - 1, part], self._moves[held - 1, part], old[part], into[part]
            flat = [array.ravel() for array in (self.values, *parts)]
            return sweeps.step(self._own, rewards, *flat)

        self.terms = max([self.terms, *self._in_parts(len(shuffles), average)])
        return np.asarray(np.max(self._in_parts(self.orders, step), axis=0))

    def sweep(self, keep: bool = True) -> np.ndarray:
        """Step each split from the newest values, and give the largest change in each column."""
        changes = np.zeros(3)
        for held in range(1, self.splits + 1):
            # A split that can lead to its own mirror image is not stepped in place.
            in_place = keep and self.columns == 2 and 2 * held + 1 != self.space.cards
            into = self.split(held, self.values) if in_place else self._spare
            changes = np.maximum(changes, self.step(_SOLVING, held, into))
            if keep and not in_place:
                self.split(held, self.values)[:] = into
        return changes

    def at_start(self, rules: Rules, start: Position | None, column: int) -> float:
        sizes = deal_sizes(rules) if start is None else tuple(map(len, start.piles))
        sign = -1 if sizes[0] > sizes[1] and column == LEAD else 1
        values = self.split(min(sizes), self.values)[:, column]
        if start is None:
            return sign * fsum(values) / self.orders
        word = self._word(sum(sorted(start.piles, key=len), ()))
        return sign * float(values[np.searchsorted(self.space.words, word)])


@contextmanager
def _grid(
    rules: Rules, start: Position | None, copies: int, execution: Execution
) -> Iterator[_Grid]:
    progress = execution.progress or (lambda done, total: None)
    with ThreadPoolExecutor(execution.workers) as threads:
        yield _Grid(rules, _cards(rules, start), copies, threads, progress)


def bounded_figures(
    rules: Rules, start: Position | None, within: int | None, width: float, execution: Execution
) -> Figures[Bounds] | None:
    """None if some position cannot end: this method does not serve such a game."""
    if not _is_symmetric(rules, start):
        return None
    with _grid(rules, start, 1 if within is None else 2, execution) as grid:
        if (grid.columns > 2 or rules.upsets) and not _all_can_end(grid):
            return None
        over = None if within is None else _over_within(grid, rules, start, within, width)
        grid.values[:] = 0
        return _iterate(grid, rules, start, over, width)


def _all_can_end(grid: _Grid) -> bool:
    """Graph analysis: mark each position that leads to an end or to a marked one.

    Distinct cards without upsets need none: by the theorem on them, every position can end.
    """
    grid.values[:] = 1
    marked = 0
    into = np.empty((grid.orders, grid.columns))
    while True:
        for held in range(1, grid.splits + 1):
            grid.step(_SURVIVING, held, into)
            # A marked position is 0, and a mean of zeros and ones is below 1 only if one is 0.
            grid.split(held, grid.values)[:, TRICKS] *= into[:, TRICKS] >= 1
        before = marked
        marked = int((grid.values[: grid.positions, TRICKS] == 0).sum())
        grid.progress(_PREPARED + _PREPARED * marked // grid.positions, _DONE)
        if marked in (before, grid.positions):
            return marked == grid.positions


def _over_within(
    grid: _Grid, rules: Rules, start: Position | None, tricks: int, width: float
) -> Range:
    grid.values[:] = 1
    following = np.empty_like(grid.values)
    for played in range(min(tricks, limits.SWEEPS) + 1):
        going = Fraction(grid.at_start(rules, start, TRICKS))
        error = Fraction((played + 1) * rounding(grid.terms, 1))
        if played == tricks or going < width / 4:
            most = 1 - going + error if played == tricks else Fraction(1)
            return 1 - going - error, most
        for held in range(1, grid.splits + 1):
            grid.step(_SURVIVING, held, grid.split(held, following))
        grid.values, following = following, grid.values
    raise LimitError(f"the chance has not settled after {limits.SWEEPS:,} tricks")


def _iterate(
    grid: _Grid, rules: Rules, start: Position | None, over: Range | None, width: float
) -> Figures[Bounds]:
    smallest, stalled, aim = np.inf, 0, width
    room = min(_BYTES_FOR_EXTRAPOLATING, available_memory() // 2)
    extrapolation = (
        Extrapolation(grid.values) if ITERATES_KEPT * grid.values.nbytes < room else None
    )
    for done in range(limits.SWEEPS):
        if extrapolation and smallest > _NEAR_ROUNDING and stalled < 30:
            extrapolation.before_step()
        changes = grid.sweep()
        scale = max(1.0, float(grid.values[:: max(1, len(grid.values) // 999), TRICKS].mean()))
        change = float(changes.max())
        stalled = 0 if change < smallest else stalled + 1
        smallest = min(smallest, change)
        share = log(smallest + 1e-300) / log(min(0.5, aim / scale))
        share = max(share, done / (done + _USUAL_SWEEPS))  # at first the change does not fall
        grid.progress(int(np.interp(share, (0, 1), (2 * _PREPARED, _DONE - 1))), _DONE)
        at_the_floor = change == 0 or (stalled > 50 and change < 100 * _NEAR_ROUNDING)
        if change * scale < aim or at_the_floor:
            figures = _enclosed(grid, rules, start, over)
            if (reached := enclosing.widest(figures)) <= width:
                return figures
            if at_the_floor:
                raise enclosing.too_narrow(width, reached)
            aim *= min(0.8, width / reached)
    raise LimitError(f"the bounds are still too wide after {limits.SWEEPS:,} sweeps")


def _enclosed(
    grid: _Grid, rules: Rules, start: Position | None, over: Range | None
) -> Figures[Bounds]:
    changes = grid.sweep(keep=False)
    size = float(max(grid.values.max(), -grid.values.min()))

    def change(column: int) -> float:
        return float(changes[column]) + rounding(grid.terms, size)

    tricks = enclosing.tricks_range(grid.at_start(rules, start, TRICKS), change(TRICKS))
    lead = around(grid.at_start(rules, start, LEAD), change(LEAD), tricks)
    drawn = never = (Fraction(0), Fraction(0))
    if grid.columns > DRAWN:
        drawn = around(grid.at_start(rules, start, DRAWN), change(DRAWN), tricks)
    first = ((1 - drawn[1] + lead[0]) / 2, (1 - drawn[0] + lead[1]) / 2)
    second = ((1 - drawn[1] - lead[1]) / 2, (1 - drawn[0] - lead[0]) / 2)
    wins = [second, first] if rules.goal == "giveaway" else [first, second]
    return enclosing.bounded(Figures([*wins, drawn, never], False, tricks, over))

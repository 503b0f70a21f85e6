"""Deals as arrays for the kernels, and their results back as Python's own values."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain, islice

import numpy as np

from drunkard.backends.compiled.shared.dealer import (
    after_shuffle,
    game_seeds,
    ordered_rows,
    shuffled_rows,
)
from drunkard.backends.compiled.shared.jit import Array
from drunkard.backends.compiled.shared.results import BATTLES, OUTCOME, PERIOD, PILES, TRICKS
from drunkard.backends.registry import Engine
from drunkard.backends.tally import Tally
from drunkard.core.runs import ENDLESS, EndedRun, Run
from drunkard.games.cards import Position
from drunkard.games.dealing import Dealing
from drunkard.games.war.deadlock import can_deadlock
from drunkard.games.war.rules import Rules


def dealt(deals: Dealing, seed: int | None, first: int, count: int) -> tuple[Array, Array]:
    """The rows that `Dealing.rows` or `Dealing.draw` gives, and their games' seeds."""
    if seed is None:
        no_luck = np.zeros(count, np.uint64)
        if deals.fills_in_turn and deals.pool:
            return _filled(deals, ordered_rows(deals.pool, first, count)), no_luck
        return np.array(list(deals.rows(first, count)), np.int16), no_luck
    seeds = game_seeds(seed, first, count)
    rows = _filled(deals, shuffled_rows(deals.pool, seeds))
    streams = after_shuffle(seeds, len(deals.pool))
    for hand in deals.hands:
        places = tuple(range(hand.start, hand.stop))
        rows[:, hand] = np.take_along_axis(rows, shuffled_rows(places, streams), axis=1)
        streams = after_shuffle(streams, len(places))
    return rows, seeds


def _filled(deals: Dealing, drawn: Array) -> Array:
    if deals.whole:
        return drawn
    rows = np.tile(np.array([card or 0 for card in deals.template], np.int16), (len(drawn), 1))
    rows[:, deals.unknown] = drawn[:, : len(deals.unknown)]
    return rows


def play(
    engine: Engine, deals: Dealing, rows: Array, seeds: Array, most: int, periods: bool = False
) -> Array:
    rules = deals.model
    if periods or not can_deadlock(rules):
        return engine.works["rows"]().play_rows(rules, rows, deals.sizes, most, seeds)
    kernel, sizes = engine.works["replay"](), np.array([deals.sizes])
    return kernel.play_deals(rules, rows, sizes, most, seeds, lead_ins=False, deadlocks=True)


def play_positions(
    engine: Engine,
    rules: Rules,
    starts: Sequence[Position],
    max_tricks: int,
    seeds: Sequence[int],
    deadlocks: bool,
    final_piles: bool,
) -> list[Run]:
    """The game of each opening position."""
    sizes = np.array([list(map(len, start.piles)) for start in starts])
    totals = sizes.sum(axis=1)
    rows = np.zeros((len(starts), totals.max()), np.int16)
    cards = chain.from_iterable(pile for start in starts for pile in start.piles)
    rows[np.arange(rows.shape[1]) < totals[:, None]] = np.fromiter(cards, np.int16)
    kernel, luck = engine.works["replay"](), np.array(seeds, np.uint64)
    results = kernel.play_deals(
        rules, rows, sizes, max_tricks, luck, deadlocks=deadlocks, final_piles=final_piles
    )
    return list(
        map(partial(_with_piles, sizes.shape[1]) if final_piles else Run._make, results.tolist())
    )


def _with_piles(seats: int, result: list[int]) -> Run:
    played = Run._make(result[:PILES])
    if played.outcome >= ENDLESS:
        return played
    cards = iter(result[PILES + seats :])
    piles = [tuple(islice(cards, size)) for size in result[PILES : PILES + seats]]
    return EndedRun.of(played, Position(tuple(piles)))


def tally(rows: Array, results: Array, disputes: bool = False) -> Tally:
    outcomes, tricks = results[:, OUTCOME], results[:, TRICKS]
    counts = _counted(outcomes)
    longest = {}
    for outcome in counts:
        game = np.where(outcomes == outcome, tricks, -1).argmax()
        longest[outcome] = (int(tricks[game]), tuple(rows[game].tolist()))
    lengths = _counted(tricks[outcomes < ENDLESS])
    periods = _counted(results[:, PERIOD][outcomes == ENDLESS])
    further = (results[:, BATTLES] - tricks)[outcomes < ENDLESS] if disputes else tricks[:0]
    return Tally(counts, longest, lengths, periods, len(rows), _counted(further))


def _counted(values: Array) -> Counter[int]:
    if values.max(initial=0) < len(values):  # then counting is quicker than sorting
        each = np.bincount(values)
        distinct = np.flatnonzero(each)
        counts = each[distinct]
    else:
        distinct, counts = np.unique(values, return_counts=True)
    return Counter(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))

"""The engine that plays the model itself. array_batch.py does the same with kernels."""

from drunkard.backends.playing import play_states
from drunkard.backends.registry import Engine
from drunkard.backends.tally import Tally
from drunkard.core.chance import Dealer, game_seed
from drunkard.core.property import Property, Watcher
from drunkard.core.runs import ENDLESS, UNKNOWN, Run, run
from drunkard.core.starts import Row, Starts
from drunkard.games.war.deadlock import can_deadlock


def dealt(starts: Starts, seed: int | None, first: int, count: int) -> tuple[list[Row], list[int]]:
    """The rows of these games, and each game's seed. With no seed, the starts come in turn."""
    if seed is None:
        return list(starts.rows(first, count)), [0] * count
    seeds = [game_seed(seed, number) for number in range(first, first + count)]
    return [starts.draw(Dealer(own)) for own in seeds], seeds


def play(
    engine: Engine,
    starts: Starts,
    rows: list[Row],
    seeds: list[int],
    most: int,
    periods: bool = False,
) -> list[Run]:
    states = list(map(starts.state, rows))
    deadlocks = can_deadlock(starts.model) and not periods
    games = play_states(engine, starts.model, states, most, seeds, deadlocks)
    return [played for played, _ in games]


def tally(rows: list[Row], runs: list[Run], disputes: bool = False) -> Tally:
    counts = Tally(covered=len(rows))
    for row, (outcome, steps, battles, period) in zip(rows, runs, strict=True):
        length = 0 if outcome == ENDLESS else steps  # as from the kernels, which skip lead-ins
        counts.outcomes[outcome] += 1
        if outcome not in counts.longest or length > counts.longest[outcome][0]:
            counts.longest[outcome] = (length, row)
        if outcome == ENDLESS:
            counts.periods[period] += 1
        elif outcome != UNKNOWN:
            counts.lengths[steps] += 1
            if disputes:
                counts.disputes[battles - steps] += 1
    return counts


def watch(
    starts: Starts, asked: Property, rows: list[Row], seeds: list[int], max_tricks: int
) -> tuple[list[int], list[int]]:
    """The outcomes as a `Watcher` has them, and the tricks played."""
    watcher = Watcher(starts.model, asked)
    states = (watcher.seeing(0, starts.state(row)) for row in rows)
    runs = [
        run(watcher, state, max_tricks + 1, seed) for state, seed in zip(states, seeds, strict=True)
    ]
    return [game.outcome for game in runs], [game.steps + game.period - 1 for game in runs]

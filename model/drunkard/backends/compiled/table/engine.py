"""The table kernel: games of a `TableGame`, whose trick is compiled when it is first needed."""

import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numba.core.errors import NumbaError

from drunkard.backends.compiled.shared.dealer import game_seeds, shuffled_rows
from drunkard.backends.compiled.shared.jit import Array
from drunkard.backends.compiled.shared.results import MOST_TRICKS, empty_results
from drunkard.backends.compiled.table.compiling import compile_trick, reason_in_a_line
from drunkard.backends.compiled.table.games import NEXT_GAME, STOP, CompiledTrick, play_games
from drunkard.backends.compiled.table.methods import GAME
from drunkard.base.clock import CLOCK
from drunkard.base.errors import InputError
from drunkard.core.model import name_of
from drunkard.core.runs import ENDLESS, EndedRun, Run, run
from drunkard.games.cards import CardGame, Position, cut
from drunkard.games.dealing import deal_sizes
from drunkard.games.table.game import TableGame
from drunkard.games.table.references import references
from drunkard.jobs.pool import leave_to_the_caller

_COMPARED_GAMES, _COMPARED_TRICKS = 8, 1000
_SOME_IN_PYTHON = (
    "compiled code cannot follow the trick of {} everywhere, as with very large numbers, deep "
    "recursion or None among numbers, so some games run in plain Python"
)


def serves(rules: TableGame) -> bool:
    kind = type(rules)
    is_plain = kind.step is TableGame.step and kind.start is CardGame.start
    return is_plain and _compiled(rules) is not None


def play_rows(
    rules: TableGame, rows: Array, sizes: tuple[int, ...], max_tricks: int, seeds: Array
) -> Array:
    """One result for each row of cards, cut into piles of these sizes. Lead-ins are left out."""
    return play_deals(rules, rows, np.array([sizes]), max_tricks, seeds, lead_ins=False)


def play_deals(
    rules: TableGame,
    rows: Array,
    sizes: Array,
    max_tricks: int,
    seeds: Array,
    lead_ins: bool = True,
    deadlocks: bool = False,
    final_piles: bool = False,
) -> Array:
    """The same, with lead-ins, and with a row of `sizes` for each game or one for all."""
    batch = _Batch(rules, rows, sizes, max_tricks, seeds, lead_ins)
    trick, results, game = _compiled(rules), empty_results(rows, sizes, final_piles), 0
    while (game := batch.play_compiled(trick, game, results)) < len(rows):
        leave_to_the_caller()  # since the trick may never return
        played = batch.play_in_python(game)
        row = list(played)
        if final_piles and isinstance(played, EndedRun):
            row += [*map(len, played.last.piles), *chain(*played.last.piles)]
        results[game, : len(row)] = row
        game += 1
        warnings.warn(_SOME_IN_PYTHON.format(name_of(rules)), stacklevel=1)
    return results


@dataclass(frozen=True)
class _Batch:
    rules: TableGame
    rows: Array
    sizes: Array
    max_tricks: int
    seeds: Array
    lead_ins: bool

    def play_compiled(self, trick: CompiledTrick, first: int, results: Array) -> int:
        """Play from this game on. Gives the game that is left to Python, or the number of games."""
        control, games = np.zeros(2, np.int64), np.empty(2, GAME)
        control[NEXT_GAME], games["ranks"] = first, len(self.rules.deck.ranks)
        games["top"] = games["end"] = 0
        deals = np.ascontiguousarray(self.rows), self.sizes, self.seeds
        settings = min(self.max_tricks, MOST_TRICKS), self.lead_ins, not self.rules.deterministic
        # Compiled code hears no Ctrl-C, so it gets a thread of its own while this one listens.
        with ThreadPoolExecutor(1) as thread:
            try:
                work = (trick, *deals, *settings, *games, control, results)
                error = thread.submit(play_games, *work).exception()
            finally:
                control[STOP] = True
        if error and isinstance(error, NumbaError):  # it arose in compiling, and not in a game
            raise error
        return int(control[NEXT_GAME])

    def play_in_python(self, game: int) -> Run:
        sizes = self.sizes[min(game, len(self.sizes) - 1)]
        start = Position(cut(tuple(self.rows[game].tolist()), tuple(sizes.tolist())))
        played = run(self.rules, start, self.max_tricks, int(self.seeds[game]))
        if played.outcome == ENDLESS and not self.lead_ins:
            return played._replace(steps=0)
        return played


@dataclass(frozen=True)
class _Source:
    """All that a compiled trick depends on. In a notebook, a constant or a helper may change."""

    trick: Any
    players: int
    constants: tuple[object, ...]
    rules: TableGame = field(compare=False)


def _compiled(rules: TableGame) -> CompiledTrick | None:
    trick = type(rules).trick
    used = references(trick)
    values = (value.tolist() if isinstance(value, np.ndarray) else value for value in used.values)
    return _compile(_Source(trick, rules.players, (*used.codes, *map(repr, values)), rules))


@lru_cache(maxsize=64)
def _compile(source: _Source) -> CompiledTrick | None:
    try:
        with CLOCK.paused(), warnings.catch_warnings(action="ignore"):
            trick = compile_trick(source.trick, source.players)
            if _agrees_with_python(source.rules, trick):
                return trick
        reason = "the compiled code played a trial game differently"
    except Exception as error:
        reason = reason_in_a_line(error)
    name = name_of(source.rules)
    warnings.warn(
        f"numba cannot compile the trick of {name}, so it runs in plain Python: {reason}",
        stacklevel=1,
    )
    return None


def _agrees_with_python(rules: TableGame, trick: CompiledTrick) -> bool:
    """A last net, for a difference that the guards do not know."""
    seeds, sizes = game_seeds(0, 0, _COMPARED_GAMES), np.array([deal_sizes(rules)])
    rows = shuffled_rows(rules.deck.cards, seeds)
    batch = _Batch(rules, rows, sizes, _COMPARED_TRICKS, seeds, lead_ins=True)
    results = empty_results(rows, sizes, final_piles=False)
    games = range(batch.play_compiled(trick, 0, results))
    with suppress(InputError):
        return all(batch.play_in_python(game) == tuple(results[game]) for game in games)
    return False

"""Many games, numbered so that they can be shared out: each start in turn, or a sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias, cast

from drunkard.backends import python
from drunkard.backends.registry import PYTHON, Engine
from drunkard.backends.tally import Tally, TallyJob, has_disputes
from drunkard.base.clock import CLOCK
from drunkard.core.chance import game_seed
from drunkard.core.runs import ENDLESS, UNKNOWN, Run
from drunkard.core.starts import Row
from drunkard.games.abilities import may_run_away
from drunkard.games.dealing import Dealing

Played: TypeAlias = tuple[Sequence[Row], Sequence[Sequence[int]]]
"""The rows from which some games start, and each game's result as in a `Run`."""
_Dealt: TypeAlias = tuple[Any, Any]
"""The rows and the seeds of some games: lists for Python, and arrays for a kernel."""

IN_TURN = "forward"
GAMES_IN_A_PYTHON_CHUNK = 32
_GAMES_IN_A_BROWSERS_CHUNK = 1024
# These are few, since each game of a user's may run to the limit on tricks.
_USERS_DEALS_IN_A_CHUNK, _USERS_GAMES_IN_A_CHUNK = 2**14, 2**12


class _Batch(Protocol):
    """Deals many games, has them played, and counts them: in lists, or in arrays for a kernel."""

    def dealt(self, starts: Any, seed: int | None, first: int, count: int, /) -> _Dealt: ...

    def play(
        self,
        engine: Engine,
        starts: Any,
        rows: Any,
        seeds: Any,
        most: int,
        periods: bool = False,
        /,
    ) -> Any: ...

    def tally(self, rows: Any, results: Any, disputes: bool, /) -> Tally: ...


class Loops(NamedTuple):
    """What some games show about endless ones."""

    games: int
    undecided: int
    engine: str
    endless: int = 0
    start: Any = None
    """Of the endless game with the shortest loop."""
    seed: int = 0


@dataclass(frozen=True)
class Games(TallyJob):
    engine: Engine
    count: int
    max_tricks: int
    seed: int | None = None
    """With a game's number, it fixes the deal and the luck. None takes each start in turn."""
    resumable: bool = False
    """Whether chunks must be the same on every engine. Otherwise Python takes small ones."""
    periods: bool = False
    """Whether a deadlocked game is played on until it repeats. Otherwise its period is 0."""

    @property
    def method(self) -> str:
        return IN_TURN if self.seed is None else "sampling"

    @property
    def identity(self) -> dict[str, object]:
        job, deal = super().identity, self.starts.identity
        if self.seed is None:
            return job | ({} if deal is None else {"deal": deal})
        sample = {"games": self.count, "seed": self.seed, "max_tricks": self.max_tricks}
        return job | sample | {"deal": deal}

    @property
    def step(self) -> int:
        """The games in a chunk. A kernel plays them in about a tenth of a second."""
        if not isinstance(self.starts, Dealing) or (self.engine == PYTHON and not self.resumable):
            return GAMES_IN_A_PYTHON_CHUNK
        if self.engine.family == "browser":
            return _GAMES_IN_A_BROWSERS_CHUNK
        if may_run_away(self.model):
            return _USERS_DEALS_IN_A_CHUNK if self.seed is None else _USERS_GAMES_IN_A_CHUNK
        cards = self.starts.model.deck.size
        return 2**19 // cards if self.seed is None else min(2**16, 2**27 // cards**2)

    @property
    def chunks(self) -> int:
        return -(-self.count // self.step)

    @property
    def _batch(self) -> _Batch:
        if self.engine == PYTHON:
            return python
        if self.engine.family == "browser":
            return cast(_Batch, self.engine.module)
        with CLOCK.paused():
            from drunkard.backends import array_batch
        return array_batch

    def dealt(self, first: int, count: int) -> _Dealt:
        return self._batch.dealt(self.starts, self.seed, first, count)

    def row(self, row: Any) -> Row:
        """One of those rows, in Python's own values."""
        return tuple(row.tolist()) if hasattr(row, "tolist") else row

    def games(self, first: int, count: int) -> Played:
        rows, seeds = self.dealt(first, count)
        most = self.max_tricks
        return rows, self._batch.play(self.engine, self.starts, rows, seeds, most, self.periods)

    def chunk_games(self, chunk: int) -> Played:
        return self.games(chunk * self.step, min(self.step, self.count - chunk * self.step))

    def tally(self, played: Played) -> Tally:
        return self._batch.tally(*played, self.seed is not None and has_disputes(self.model))

    def run(self, chunk: int) -> Tally:
        return self.tally(self.chunk_games(chunk))

    def loops(self, first: int, count: int) -> Loops:
        rows, results = self.games(first, count)
        outcomes = self.tally((rows, results)).outcomes
        if not outcomes[ENDLESS]:
            return Loops(count, outcomes[UNKNOWN], self.engine.name)
        periods = {at: Run(*run).period for at, run in enumerate(results) if run[0] == ENDLESS}
        game = min(periods, key=lambda at: periods[at])
        start = self.starts.state(self.row(rows[game]))
        seed = game_seed(self.seed or 0, first + game)
        return Loops(count, outcomes[UNKNOWN], self.engine.name, outcomes[ENDLESS], start, seed)

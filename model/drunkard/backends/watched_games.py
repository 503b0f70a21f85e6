"""Many games, each watched for a property: every start in turn, or a sample."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from drunkard.backends import python
from drunkard.backends.numbered_games import GAMES_IN_A_PYTHON_CHUNK, Games
from drunkard.backends.registry import PYTHON
from drunkard.core.property import HAPPENED, Property
from drunkard.core.runs import UNKNOWN
from drunkard.core.starts import Row
from drunkard.games.dealing import Dealing
from drunkard.jobs.running import Execution, map_chunks

_CARDS_SQUARED_IN_A_CHUNK = 2**22


class Sighting(NamedTuple):
    """A game in which the thing happens."""

    tricks: int
    row: Row
    seed: int


class Seen(NamedTuple):
    """Where every start was played, games count by their weight."""

    games: int = 0
    happened: int = 0
    undecided: int = 0
    tricks: int = 0
    """About how many were played."""
    soonest: Sighting | None = None

    def merged(self, later: "Seen") -> "Seen":
        sightings = filter(None, (self.soonest, later.soonest))
        return Seen(
            games=self.games + later.games,
            happened=self.happened + later.happened,
            undecided=self.undecided + later.undecided,
            tricks=self.tricks + later.tricks,
            soonest=min(sightings, key=lambda game: game.tricks, default=None),
        )


def watched(games: Games, asked: Property, execution: Execution, until_seen: bool = False) -> Seen:
    model: Any = games.model
    if games.engine == PYTHON:
        step, execution = GAMES_IN_A_PYTHON_CHUNK, replace(execution, threads=1)
    else:
        step = _CARDS_SQUARED_IN_A_CHUNK // model.deck.size**2
    total = Seen()
    for part in map_chunks(partial(_chunk, games, asked, step), -(-games.count // step), execution):
        total = total.merged(part)
        if until_seen and total.soonest:
            break
    return total


def _chunk(games: Games, asked: Property, step: int, chunk: int) -> Seen:
    starts, within = games.starts, asked.within
    limit = games.max_tricks if within is None else min(within, games.max_tricks)
    rows, seeds = games.dealt(chunk * step, min(step, games.count - chunk * step))
    if games.engine == PYTHON:
        outcomes, tricks = python.watch(starts, asked, rows, seeds, limit)
    else:
        assert isinstance(starts, Dealing)
        outcomes, tricks = games.engine.works["watch"]().watch(starts, asked, rows, seeds, limit)
    weights = [1] * len(rows)
    if games.seed is None and not starts.even:
        weights = [starts.weight(games.row(row)) for row in rows]
    good = [game for game, outcome in enumerate(outcomes) if outcome == HAPPENED]
    undecided = 0
    if limit != within:  # a game that reaches the question's own limit is decided: it is a no
        undecided = sum(weights[game] for game, end in enumerate(outcomes) if end == UNKNOWN)
    soonest = None
    if good:
        game = min(good, key=lambda game: tricks[game])
        soonest = Sighting(tricks[game], games.row(rows[game]), int(seeds[game]))
    happened = sum(weights[game] for game in good)
    return Seen(sum(weights), happened, undecided, sum(tricks), soonest)

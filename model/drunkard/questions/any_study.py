"""What a report says about a game that is not Drunkard as its switches define it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from drunkard.base.errors import LimitError
from drunkard.core.chain import is_small
from drunkard.core.model import Model
from drunkard.games.abilities import plays_tricks_of_drunkard
from drunkard.questions.census import Census, census
from drunkard.questions.check import Verdict, check
from drunkard.questions.check.witness import way_of
from drunkard.questions.odds import odds
from drunkard.questions.odds_result import Odds
from drunkard.questions.play import Game, play_from
from drunkard.questions.simulate import Simulation, simulate
from drunkard.questions.starting import starts_of
from drunkard.questions.values import Values, values

_SECONDS_FOR_A_VERDICT = 5
_MOST_DEALS_COUNTED = 10_000
_MOST_POSITIONS_SOLVED = 2000


@dataclass(frozen=True, slots=True, kw_only=True)
class AnyStudy:
    """A part that does not apply to the game, or is out of reach, is None."""

    rules: Model
    verdict: Verdict[Any]
    witness: Game[Any] | None
    sample: Simulation[Any] | None
    census: Census[Any] | None
    odds: Odds[Any] | None
    values: Values | None


def any_study(game: Model) -> AnyStudy:
    starts, verdict = starts_of(game), check(game, budget=_SECONDS_FOR_A_VERDICT)
    sample = counted = solved = model = None
    with suppress(LimitError):  # its first games neither end nor repeat
        sample = simulate(game)
    with suppress(LimitError):
        if sample and not sample.undecided and starts.countable(_MOST_DEALS_COUNTED):
            counted = census(game)
        if counted or is_small(starts, _MOST_POSITIONS_SOLVED):
            solved = odds(game)
    if plays_tricks_of_drunkard(game):
        model = values(game)
    return AnyStudy(
        rules=game,
        verdict=verdict,
        witness=_witness_game(verdict),
        sample=sample,
        census=counted,
        odds=solved,
        values=model,
    )


def _witness_game(verdict: Verdict[Any]) -> Game[Any] | None:
    """The witness as a game to replay, where a seed alone leads to it."""
    game, witness = verdict.rules, verdict.witness
    if not (witness and witness.period and (game.deterministic or witness.seed is not None)):
        return None
    _, (start, *_) = way_of(witness)
    return play_from(game, start, witness.seed or 0)

"""Variants of the rules side by side."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from math import inf
from typing import Any, Generic

from drunkard.backends.registry import PYTHON, choose
from drunkard.base import limits
from drunkard.base.display import Displayable
from drunkard.base.statistics import check_games
from drunkard.core.model import Model, switches_of
from drunkard.core.starts import Starts
from drunkard.games.abilities import is_drunkard, may_run_away
from drunkard.games.war.equivalence import essence
from drunkard.games.war.rules import AnyGame, Rules
from drunkard.jobs.running import Execution
from drunkard.questions.census import Census, CensusPlan
from drunkard.questions.check import Verdict, quick_check
from drunkard.questions.lengths import Length, exact_length, sampled_length
from drunkard.questions.pace import Allowance, allowance
from drunkard.questions.play import Game, play
from drunkard.questions.simulate import Simulation, simulate
from drunkard.questions.starting import AnyDeal, starts_of
from drunkard.questions.variants import Varied, Vary, variants

DEFAULT_GAMES = 20_000
DEFAULT_GAMES_IN_PYTHON = 1000
_MOST_DEALS = max(limits.CENSUS_DEALS.values())
_MOST_CENSUS_SECONDS = 8
_MOST_CENSUS_SECONDS_IN_A_RANKING = 1
_MOST_SECONDS_FOR_EXACT_LENGTHS = 3


@dataclass(frozen=True, slots=True)
class Variant(Generic[AnyGame]):
    changes: Mapping[str, object]
    rules: AnyGame
    result: Census[AnyGame] | Game[AnyGame] | Simulation[AnyGame]
    """A `Simulation` is sampled; the other two are exact."""
    verdict: Verdict | None = None
    """On all deals, for a single change that may have ended the one deal."""
    length: Length | None = None
    """It has a basis of its own: the quickest census counts outcomes, but not lengths."""
    same_game: bool = False
    """In a ranking: whether the change is proved to make no difference."""

    @property
    def ends_this_deal(self) -> bool | None:
        """None where neither is proven."""
        if isinstance(self.result, Game) and self.result.outcome != "unknown":
            return self.result.outcome != "endless"
        return False if isinstance(self.result, Simulation) and self.result.endless else None


@dataclass(frozen=True, slots=True)
class Comparison(Displayable, Generic[AnyGame]):
    rules: AnyGame
    deal: str | None
    rows: tuple[Variant[AnyGame], ...]
    unchanged: Census[AnyGame] | Game[AnyGame] | Simulation[AnyGame] | None = None
    """The result under the rules as given, where single changes were tried."""
    skipped: tuple[str, ...] = ()
    unchanged_length: Length | None = None
    one_deal: bool = False
    """Whether every card of the deal was given."""
    allowed: Allowance = Allowance()  # noqa: RUF009

    @property
    def ranked(self) -> bool:
        """Whether the rows are single changes, with the one that shortens the game most first."""
        return self.unchanged is not None and not self.one_deal


def compare(
    rules: AnyGame,
    deal: AnyDeal = None,
    *,
    vary: Vary = (),
    any_order: bool = False,
    within: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    games: int | None = None,
    seed: int = 0,
    max_tricks: int | None = None,
    engine: str = "auto",
    threads: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Comparison[AnyGame]:
    """Every combination of the switches in `vary`; without any, every single change of rule.

    For one deal, single changes say which of them end it. Otherwise they are ranked by length.

    >>> [row.result.endless for row in compare(Rules().replace(deck="6x1"), vary=["wrap"]).rows]
    [0, 381]
    """
    allowed, starts = allowance(within, minutes, pace), starts_of(rules, deal, any_order)
    if games is not None:
        check_games(games)
    found, one_deal = variants(rules, deal, vary), deal is not None and starts.single
    is_ranking = not (vary or one_deal)
    if max_tricks is None and not may_run_away(rules):
        max_tricks = limits.RANKED_TRICKS if is_ranking else limits.COMPARED_TRICKS
        max_tricks = min(max(max_tricks, allowed.within or 0), limits.SAMPLED_TRICKS)
    seconds = _MOST_CENSUS_SECONDS_IN_A_RANKING if is_ranking else _MOST_CENSUS_SECONDS
    how = {"within": allowed.within, "seed": seed, "max_tricks": max_tricks, "threads": threads}
    judge = _Judge(any_order, games, engine, seconds, how)
    base = None if vary else judge.row(Varied({}, found.rules, deal))
    rows = []
    for done, varied in enumerate(found.playable):
        if progress:
            progress(done, len(found.playable))
        if base and is_ranking and _essence(varied.rules) == _essence(base.rules):
            result = replace(base.result, rules=varied.rules)
            row = Variant(varied.changes, varied.rules, result, None, base.length, same_game=True)
        else:
            row = judge.row(varied)
        if base and one_deal and row.ends_this_deal is not False and type(row.rules) is Rules:
            row = replace(row, verdict=quick_check(row.rules))
        rows.append(row)
    if is_ranking:
        rows.sort(key=lambda row: slowness(row.length))
    unchanged, length = (base.result, base.length) if base else (None, None)
    return Comparison(
        found.rules, starts.text, tuple(rows), unchanged, found.skipped, length, one_deal, allowed
    )


def slowness(length: Length | None) -> tuple[float, ...]:
    """Fewest in time last, if a time is given; then any with unfinished games; then by length.

    Where some games never end, the mean of the others says little, and the median stands for it.
    """
    assert length is not None
    tricks = length.median if length.unfinished else length.mean
    return (
        -float(length.share_within or 0),
        length.unfinished > 0,
        round(100 * length.unfinished),
        inf if tricks is None else float(tricks),
    )


def _essence(game: Model) -> Hashable:
    return essence(switches_of(game)) if is_drunkard(game) else id(game)


@dataclass(frozen=True, slots=True)
class _Judge:
    """Plays the one game, counts all deals or samples some, whichever is in reach."""

    any_order: bool
    games: int | None
    engine: str
    census_seconds: int
    options: dict[str, Any]
    """The rest of those that `simulate` takes."""

    def row(self, varied: Varied) -> Variant[Any]:
        changes, rules, deal = varied
        starts, within = starts_of(rules, deal, self.any_order), self.options["within"]
        if deal is not None and starts.single and rules.deterministic:
            game = play(rules, deal, engine=self.engine)
            ended = {game.tricks: 1} if game.tricks else {}
            length = None if game.outcome == "unknown" else exact_length(ended, 1, within)
            return Variant(changes, rules, game, length=length)
        if counts := self._census(starts, histograms=True):
            length = exact_length(counts.lengths or {}, counts.deals, within)
            counts = replace(counts, lengths=None, periods=None)
            return Variant(changes, rules, counts, length=length)
        in_python = choose(rules, "rows", engine=self.engine) == PYTHON
        games = self.games or (DEFAULT_GAMES_IN_PYTHON if in_python else DEFAULT_GAMES)
        sample = simulate(
            rules, deal, any_order=self.any_order, games=games, engine=self.engine, **self.options
        )
        result = self._census(starts, histograms=False) or sample
        return Variant(changes, rules, result, length=sampled_length(sample))

    def _census(self, starts: Starts, histograms: bool) -> Census[Any] | None:
        if not starts.countable(_MOST_DEALS):
            return None
        plan = CensusPlan(starts, histograms, self.engine)
        is_quick = plan.seconds <= self.census_seconds
        is_quick &= not histograms or plan.seconds <= _MOST_SECONDS_FOR_EXACT_LENGTHS
        return plan.counted(Execution(self.options["threads"])) if is_quick else None

"""Variants of the rules side by side."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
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
from drunkard.games.war.rules import AnyGame
from drunkard.games.war.tabulated import tabulated
from drunkard.jobs.running import Execution
from drunkard.questions.census import Census, CensusPlan
from drunkard.questions.check import Verdict, quick_check
from drunkard.questions.lengths import Length, exact_length, sampled_length
from drunkard.questions.pace import Allowance, allowance
from drunkard.questions.play import Game, is_deadlocked, play
from drunkard.questions.simulate import Simulation, patience, simulate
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
    """One row of a `Comparison`.

    Attributes:
        changes: The switches that were changed, with their values.
        rules: The rules with those changes.
        result: A `Census` or a `Game`, which are exact, or a `Simulation`.
        verdict: The `Verdict` on all deals, for a single change that may have ended the one deal.
        length: The `Length` of its games. That has a basis of its own, since the quickest census
            counts outcomes but not lengths.
        same_game: In a ranking, whether the change is proved to make no difference.
    """

    changes: Mapping[str, object]
    rules: AnyGame
    result: Census[AnyGame] | Game[AnyGame] | Simulation[AnyGame]
    verdict: Verdict | None = None
    length: Length | None = None
    same_game: bool = False

    @property
    def ends_this_deal(self) -> bool | None:
        """For one deal, whether the change ends it. It is None if neither is proven."""
        if isinstance(self.result, Game) and self.result.outcome != "unknown":
            return self.result.outcome != "endless"
        return False if isinstance(self.result, Simulation) and self.result.endless else None


@dataclass(frozen=True, slots=True)
class Comparison(Displayable, Generic[AnyGame]):
    """Variants of some rules, side by side.

    Attributes:
        rules: The rules that were varied.
        deal: The deal as it was read, or None for a shuffled deck.
        rows: Each `Variant`. In a ranking, the one that shortens the game most comes first.
        unchanged: For single changes, the result under the rules as given.
        skipped: The variants that cannot be played, each with the reason.
        unchanged_length: For single changes, the `Length` under the rules as given.
        one_deal: Whether every card of the deal was given.
        allowed: The `within`, `minutes` and `pace` that were used, as fields of those names.
    """

    rules: AnyGame
    deal: str | None
    rows: tuple[Variant[AnyGame], ...]
    unchanged: Census[AnyGame] | Game[AnyGame] | Simulation[AnyGame] | None = None
    skipped: tuple[str, ...] = ()
    unchanged_length: Length | None = None
    one_deal: bool = False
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
    """Set variants of the rules side by side.

    Without `vary`, it tries every single change of rule. For one deal it then says which of them
    end that deal, and otherwise it ranks them by the length of a game. Variants that are proved to
    be the same game share one sample.

    Args:
        rules: The game: `Rules`, `Beggar` or a `Model` of your own.
        deal: Text such as `"A 6 / K 7"`, which may have unknown cards; a `Deal`; or lists of cards
            as they would be typed. None stands for a shuffled deck.
        vary: The switches to vary: a list of names, which take their usual values, or a mapping
            from each name to its values. Each combination gets a row.
        any_order: Whether each pile of the deal is shuffled too.
        within: A number of tricks. It asks how likely a game is to be over by then.
        minutes: The same as `within`, but as a time at the table.
        pace: With `minutes`, the seconds that a trick takes. The default is 4.
        games: The size of the sample for a row that cannot be counted quickly. The default is
            20,000, or 1,000 in plain Python.
        seed: It fixes all luck, so the same seed gives the same answer.
        max_tricks: After so many tricks a sampled game counts as undecided. The default is one
            million, or 20,000 in a ranking. A rule or game of your own has that of `simulate`.
        engine: `"auto"`, `"python"`, `"compiled"` or a kernel's name.
        threads: The number of threads. The default is one for each core.
        progress: It is called with the variants done and their number.

    Returns:
        A `Comparison`, with a row for each variant.

    Raises:
        InputError: The deal cannot be read, a switch is unknown, or an argument is out of range.

    >>> from drunkard import Rules
    >>> [row.result.endless for row in compare(Rules().replace(deck="6x1"), vary=["wrap"]).rows]
    [0, 381]
    """
    allowed, starts = allowance(within, minutes, pace), starts_of(rules, deal, any_order)
    if games is not None:
        check_games(games)
    found, one_deal = variants(rules, deal, vary), deal is not None and starts.single
    is_ranking = not (vary or one_deal)
    may_give_up = max_tricks is None and not may_run_away(starts.model)
    if may_give_up:
        max_tricks = limits.RANKED_TRICKS if is_ranking else limits.COMPARED_TRICKS
        max_tricks = min(max(max_tricks, allowed.within or 0), limits.SAMPLED_TRICKS)
    seconds = _MOST_CENSUS_SECONDS_IN_A_RANKING if is_ranking else _MOST_CENSUS_SECONDS
    how = {"within": allowed.within, "seed": seed, "max_tricks": max_tricks, "threads": threads}
    judge = _Judge(any_order, games, engine, seconds, may_give_up, how)
    base = None if vary else judge.row_or_its_twin(Varied({}, found.rules, deal))
    rows = []
    for done, varied in enumerate(found.playable):
        if progress:
            progress(done, len(found.playable))
        if base and is_ranking and _essence(varied.rules) == _essence(base.rules):
            result = replace(base.result, rules=varied.rules)
            row = Variant(varied.changes, varied.rules, result, None, base.length, same_game=True)
        else:
            row = judge.row_or_its_twin(varied)
        may_be_a_cure = base and one_deal and row.ends_this_deal is not False
        if may_be_a_cure and is_drunkard(tabulated(row.rules)):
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
    plain = tabulated(game)
    return essence(switches_of(plain)) if is_drunkard(plain) else id(game)


@dataclass(frozen=True, slots=True)
class _Judge:
    """Plays the one game, counts all deals or samples some, whichever is in reach."""

    any_order: bool
    games: int | None
    engine: str
    census_seconds: int
    may_give_up: bool
    """Whether the limit on tricks is our own, and so may be lowered."""
    options: dict[str, Any]
    """The rest of those that `simulate` takes."""
    sampled: dict[Hashable, Variant[Any]] = field(default_factory=dict)
    """The rows with sampled lengths so far, by the essence of their rules."""

    def row_or_its_twin(self, varied: Varied) -> Variant[Any]:
        """One game is sampled once, for a second sample would show its noise as an effect."""
        game = _essence(varied.rules)
        if twin := self.sampled.get(game):
            result = replace(twin.result, rules=varied.rules)
            return Variant(varied.changes, varied.rules, result, length=twin.length)
        row = self._row(varied)
        if row.length and row.length.basis == "sampled":
            self.sampled[game] = row
        return row

    def _row(self, varied: Varied) -> Variant[Any]:
        changes, rules, deal = varied
        starts, within = starts_of(rules, deal, self.any_order), self.options["within"]
        if deal is not None and starts.single and rules.deterministic:
            never_ends = is_deadlocked(starts.model, next(iter(starts.weights)))
            limit = limits.RANKED_TRICKS if never_ends else None
            game = play(rules, deal, max_tricks=limit, engine=self.engine)
            ended = {game.tricks: 1} if game.tricks else {}
            length = None if game.outcome == "unknown" else exact_length(ended, 1, within)
            return Variant(changes, rules, game, length=length)
        if counts := self._census(starts, histograms=True):
            length = exact_length(counts.lengths or {}, counts.deals, within)
            counts = replace(counts, lengths=None, periods=None)
            return Variant(changes, rules, counts, length=length)
        in_python = choose(starts.model, "rows", "sample", engine=self.engine) == PYTHON
        games = self.games or (DEFAULT_GAMES_IN_PYTHON if in_python else DEFAULT_GAMES)
        options = dict(self.options)
        if self.may_give_up:
            enough = max(patience(starts.model, options["max_tricks"]), within or 0)
            options["max_tricks"] = min(options["max_tricks"], enough)
        sample = simulate(
            rules, deal, any_order=self.any_order, games=games, engine=self.engine, **options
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

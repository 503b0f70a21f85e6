"""Sampled play, with confidence intervals."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from os import PathLike
from typing import Generic, cast

from drunkard.backends.numbered_games import Games
from drunkard.backends.registry import PYTHON, choose
from drunkard.backends.tally import Tally, has_disputes
from drunkard.base import limits
from drunkard.base.display import Displayable
from drunkard.base.errors import Argument, InputError, LimitError
from drunkard.base.numbers import Interval
from drunkard.base.statistics import binned, check_games, games_for, mean_interval, share_interval
from drunkard.core.chance import check_seed
from drunkard.core.model import Model
from drunkard.core.runs import DRAW, ENDLESS, UNKNOWN
from drunkard.core.starts import Starts
from drunkard.games.abilities import is_drunkard, may_run_away, plays_tricks_of_drunkard
from drunkard.games.war.rules import AnyGame
from drunkard.jobs.running import Execution, Progress, run_job
from drunkard.questions.pace import allowance, check_tricks
from drunkard.questions.starting import AnyDeal, starts_of

DEFAULT_GAMES = 100_000
DEFAULT_GAMES_IN_PYTHON = 2000
PERCENTILES = (1, 10, 25, 50, 75, 90, 99)
_TRIAL_GAMES = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class Simulation(Displayable, Generic[AnyGame]):
    """Counts over sampled games. The lengths are those of the games that end within the limit.

    Attributes:
        rules: The rules that this holds for.
        deal: The deal as it was read, or None for a shuffled deck.
        seed: The seed of the sample.
        games: The size of the sample.
        wins: For each seat, the number of games that it won.
        draws: The number of drawn games.
        endless: The number of games that a repeated position or a deadlock proved endless.
        undecided: The number of games that reached `max_tricks` with no end and no proven loop.
        max_tricks: The limit on the tricks of one game.
        endless_example: The deal of an endless game, or None.
        lengths: For each number of tricks, how many games ended after just so many.
        longest_example: The deal of the longest game that ended, or None.
        within: The number of tricks that was asked about, or None.
        minutes: The time that was asked about, or None.
        pace: The seconds for a trick, by which `minutes` became `within`.
        one_game: Whether one deal without luck was given. All the games are then the same, and are
            no sample.
        disputes: For each number of disputes, how many of the games that ended had just so many. A
            dispute counts for each battle after a trick's first, so a double war is two. It is None
            in other games than Drunkard, and after a checkpoint that did not count them.
        engine: The engine that was used.
    """

    rules: AnyGame
    deal: str | None
    seed: int
    games: int
    wins: tuple[int, ...]
    draws: int
    endless: int
    undecided: int
    max_tricks: int
    endless_example: str | None
    lengths: Mapping[int, int] = field(repr=False)
    longest_example: str | None = None
    within: int | None = None
    minutes: float | None = None
    pace: float | None = None
    one_game: bool = False
    disputes: Mapping[int, int] | None = field(default=None, repr=False, compare=False)
    engine: str = field(default="python", compare=False)

    @property
    def basis(self) -> str:
        """`"sampled"`. With `one_game` it is `"exact"`, or `"unknown"` if that is undecided."""
        return ("unknown" if self.undecided else "exact") if self.one_game else "sampled"

    @property
    def mean_tricks(self) -> float | None:
        """The mean length of the games that ended, or None if none did."""
        ended, tricks, _ = _moments(self.lengths)
        return tricks / ended if ended else None

    @property
    def mean_interval(self) -> Interval | None:
        """The `Interval` for that mean, or None if too few games ended."""
        if self.one_game and self.mean_tricks is not None:
            return Interval(self.mean_tricks, self.mean_tricks)
        if len(self.lengths) == 1 and sum(self.lengths.values()) < 30:
            return None  # a few equal lengths may be luck, and would give an interval of no width
        interval = mean_interval(*_moments(self.lengths))
        return interval and interval._replace(low=max(1.0, interval.low))

    @property
    def mean_disputes(self) -> float | None:
        """The disputes per game, among the games that ended. None if `disputes` has none."""
        if not self.disputes:
            return None
        games, total, _ = _moments(self.disputes)
        return total / games

    @property
    def disputes_interval(self) -> Interval | None:
        """The `Interval` for that mean. It is None if the games seen are too alike to give one."""
        if not self.disputes or (mean := self.mean_disputes) is None:
            return None
        if self.one_game or not has_disputes(self.rules):
            return Interval(mean, mean)
        interval = mean_interval(*_moments(self.disputes)) if len(self.disputes) > 1 else None
        return interval and interval._replace(low=max(0.0, interval.low))

    @property
    def over_within(self) -> int | None:
        """How many of the games ended within `within` tricks."""
        return None if self.within is None else self.ended_within(self.within)

    def ended_within(self, tricks: int) -> int:
        return sum(games for length, games in self.lengths.items() if length <= tricks)

    def interval_within(self, tricks: int) -> Interval:
        return self.interval(self.ended_within(tricks), settled=tricks <= self.max_tricks)

    def interval(self, count: int, settled: bool = False) -> Interval:
        """For the share of games of a kind, of which any undecided game may turn out to be."""
        undecided = 0 if settled else self.undecided
        if self.one_game:
            return Interval(count / self.games, (count + undecided) / self.games)
        return share_interval(count, self.games, undecided)

    @property
    def intervals(self) -> dict[str, Interval | tuple[Interval, ...] | None]:
        """The intervals of `wins`, `draws`, `endless`, `undecided` and the two means, by name.

        With `within` there is one for `over_within` too. The shares get Clopper-Pearson intervals,
        and `mean_tricks` and `mean_disputes` get Student's.
        """
        intervals: dict[str, Interval | tuple[Interval, ...] | None] = {
            "wins": tuple(map(self.interval, self.wins)),
            "draws": self.interval(self.draws),
            "endless": self.interval(self.endless),
            "undecided": self.interval(self.undecided, settled=True),
            "mean_tricks": self.mean_interval,
            "mean_disputes": self.disputes_interval,
        }
        if self.within is not None:
            intervals["over_within"] = self.interval_within(self.within)
        return intervals

    @property
    def percentiles(self) -> dict[int, int]:
        """For each of some percentages, the fewest tricks within which that many games end."""
        ended, over = sum(self.lengths.values()), list(accumulate(self.lengths.values()))
        places = {share: bisect_left(over, Fraction(share * ended, 100)) for share in PERCENTILES}
        return {share: list(self.lengths)[place] for share, place in places.items() if ended}

    @property
    def histogram(self) -> list[tuple[int, int, int]]:
        """Bins of one width, each as its first length, its last length and its games."""
        return binned(self.lengths)


def _moments(counts: Mapping[int, int]) -> list[int]:
    """The number of games, the sum of their values, and the sum of the squares."""
    return [sum(games * value**power for value, games in counts.items()) for power in range(3)]


def simulate(
    rules: AnyGame,
    deal: AnyDeal = None,
    *,
    any_order: bool = False,
    games: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    max_tricks: int | None = None,
    within: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    engine: str = "auto",
    threads: int | None = None,
    scheduler: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Simulation[AnyGame]:
    """Play games from random deals, or from one deal, and count how they go.

    Players who have a choice make it at random. The number of threads does not change the answer.

    Args:
        rules: The game: `Rules`, `Beggar` or a `Model` of your own.
        deal: Text such as `"A 6 / K 7"`, which may have unknown cards; a `Deal`; or lists of cards
            as they would be typed. None stands for a shuffled deck.
        any_order: Whether each pile of the deal is shuffled too.
        games: The size of the sample. The default is 100,000, or 2,000 if no compiled kernel serves
            the rules.
        precision: In place of `games`, it asks for enough games that each share is known to within
            so much, such as 0.001.
        seed: It fixes all luck, so the same seed gives the same answer.
        max_tricks: After so many tricks a game counts as undecided. The default is 10 million, or
            100,000 for a rule or game of your own. With a coin for ties it is 30 times the square
            of the number of cards.
        within: A number of tricks. It asks how likely a game is to be over by then.
        minutes: The same as `within`, but as a time at the table.
        pace: With `minutes`, the seconds that a trick takes. The default is 4.
        engine: `"auto"`, `"python"`, `"compiled"` or a kernel's name.
        threads: The number of threads. The default is one for each core.
        scheduler: The address of a Dask scheduler, whose workers then do the work.
        checkpoint: A file that saves the progress, and from which the same call resumes.
        progress: It is called now and then with the work done and the work in all.

    Returns:
        A `Simulation`, with the counts, the lengths and their 95% intervals.

    Raises:
        InputError: The deal cannot be read, an argument is out of range, or two arguments exclude
            each other.
        LimitError: The first games of a `Model` of your own neither end nor repeat, and there is no
            `max_tricks`.

    >>> from drunkard import Rules
    >>> simulate(Rules().replace(deck="6x1"), games=1000).endless
    0
    """
    if games is not None and precision is not None:
        raise InputError("give the number of games or the precision, not both")
    allowed = allowance(within, minutes, pace)
    games = games if precision is None else games_for(precision)
    seed = check_seed(seed)
    starts = starts_of(rules, deal, any_order)
    job = sampling(starts, games, seed, max_tricks, engine, resumable=bool(checkpoint))
    execution = job.checked(
        Execution(threads, scheduler, checkpoint, progress), job.engine == PYTHON
    )
    one_game = starts.model.deterministic and starts.single
    tally = _only_game(job) if one_game else run_job(job, execution)
    return Simulation(
        rules=cast(AnyGame, starts.game),
        deal=starts.text,
        seed=seed,
        games=job.count,
        wins=tuple(tally.outcomes[seat] for seat in range(starts.model.players)),
        draws=tally.outcomes[DRAW],
        endless=tally.outcomes[ENDLESS],
        undecided=tally.outcomes[UNKNOWN],
        max_tricks=job.max_tricks,
        endless_example=tally.example(starts, ENDLESS),
        lengths=dict(sorted(tally.lengths.items())),
        longest_example=tally.example(starts, tally.slowest),
        **allowed._asdict(),
        one_game=one_game,
        disputes=_disputes(starts.model, tally),
        engine=job.engine.name,
    )


def _disputes(game: Model, tally: Tally) -> dict[int, int] | None:
    ended = tally.lengths.total()
    if plays_tricks_of_drunkard(game) and not has_disputes(game):
        return {0: ended} if ended else {}
    is_whole = has_disputes(game) and tally.disputes.total() == ended
    return dict(sorted(tally.disputes.items())) if is_whole else None


def patience(model: Model, limit: int) -> int:
    """After how many tricks a sampled game is given up, where the user has set no limit.

    A coin can keep a game for ever among a few positions, which no sample proves.
    """
    if is_drunkard(model) and model.tie == "coin" and not model.deck.distinct:
        usual = limits.COIN_TRICKS_PER_SQUARED_CARD * model.deck.size**2
        return min(limit, max(usual, model.count_after or 0))
    return limit


def sampling(
    starts: Starts,
    games: int | None,
    seed: int,
    max_tricks: int | None = None,
    engine: str = "auto",
    resumable: bool = False,
) -> Games:
    """The job, with fewer and shorter games by default where no kernel serves the model."""
    model, max_tricks = starts.model, check_tricks("max_tricks", max_tricks, least=1)
    wanted = DEFAULT_GAMES if games is None else games
    chosen = choose(model, "rows", "sample", engine=engine, games=wanted)
    if games is None:
        games = DEFAULT_GAMES_IN_PYTHON if chosen == PYTHON else DEFAULT_GAMES
    check_games(games)
    limit = limits.SAMPLED_STEPS_OF_USERS_GAMES if may_run_away(model) else limits.SAMPLED_TRICKS
    job = Games(starts, chosen, games, max_tricks or patience(model, limit), seed, resumable)
    if may_run_away(model) and max_tricks is None and games > _TRIAL_GAMES:
        trials = (job.games(number, 1)[1][0] for number in range(_TRIAL_GAMES))
        if all(outcome == UNKNOWN for outcome, *_ in trials):
            raise LimitError(
                f"the first {_TRIAL_GAMES} games neither ended nor repeated in {limit:,} steps; ",
                *("set ", Argument("max_tricks"), " to sample them anyway"),
            )
    return job


def _only_game(job: Games) -> Tally:
    tally, games = job.tally(job.games(0, 1)), job.count
    outcomes = Counter(dict.fromkeys(tally.outcomes, games))
    lengths = Counter(dict.fromkeys(tally.lengths, games))
    disputes = Counter(dict.fromkeys(tally.disputes, games))
    return Tally(outcomes, tally.longest, lengths, covered=games, disputes=disputes)

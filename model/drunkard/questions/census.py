"""Every deal of a deck, counted exactly."""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from math import ceil
from os import PathLike
from pathlib import Path
from typing import Any, Generic

from drunkard.backends.numbered_games import IN_TURN, Games
from drunkard.backends.playing import most_tricks
from drunkard.backends.registry import KERNELS, PYTHON, Engine, Work, choose
from drunkard.backends.tally import Tally, TallyJob
from drunkard.base import limits
from drunkard.base.display import Displayable
from drunkard.base.errors import Argument, InputError, LimitError, Question
from drunkard.base.numbers import roughly
from drunkard.core.model import Model
from drunkard.core.runs import DRAW, ENDLESS, UNKNOWN
from drunkard.core.starts import Row, Starts
from drunkard.games.dealing import Dealing
from drunkard.games.war.rules import AnyGame
from drunkard.jobs.checkpoint import Checkpoint
from drunkard.jobs.running import Execution, Progress, Stop, run_job
from drunkard.questions.starting import AnyDeal, starts_of

_FEW_DEALS = 20_000
_MOST_CARDS_TRIED_BY_CHUNK = 64
_TRIALS, _TRIAL_TRICKS = 16, 10**6
_DEALS_A_SECOND = {"backward": 2 * 10**8, "lockstep": 4 * 10**7, "forward": 10**6, "python": 3000}


@dataclass(frozen=True, slots=True, kw_only=True)
class Census(Displayable, Generic[AnyGame]):
    """Exact counts over all deals, or over all that fit `deal`.

    Attributes:
        rules: The rules that this holds for.
        deals: The number of deals.
        wins: For each seat, the number of deals that it wins.
        draws: The number of deals that end in a draw.
        endless: The number of deals that never end.
        longest: The most tricks in a game that ends, or 0 if none does.
        win_examples: For each seat, a deal that it wins, or None.
        draw_example: A deal that ends in a draw, or None.
        endless_example: A deal that never ends, or None.
        longest_example: The deal of a longest game that ends, or None.
        lengths: With `histograms`, the number of deals that end after each number of tricks.
        periods: With `histograms`, the number of endless deals with each period.
        method: The way of counting: `"backward"`, `"lockstep"` or `"forward"`.
        deal: The partly known deal as it was read, or None for all deals of the deck.
        engine: The engine that was used.
    """

    rules: AnyGame
    deals: int
    wins: tuple[int, ...]
    draws: int
    endless: int
    longest: int
    win_examples: tuple[str | None, ...]
    draw_example: str | None
    endless_example: str | None
    longest_example: str | None
    lengths: Mapping[int, int] | None
    periods: Mapping[int, int] | None
    method: str
    deal: str | None = None
    engine: str = field(default="python", compare=False)


def census(
    rules: AnyGame,
    deal: AnyDeal = None,
    *,
    any_order: bool = False,
    histograms: bool = False,
    force: bool = False,
    engine: str = "auto",
    threads: int | None = None,
    scheduler: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Census[AnyGame]:
    """Play every deal, and count the wins, the draws and the endless games.

    Args:
        rules: The game: `Rules`, `Beggar` or a `Model` of your own.
        deal: Text such as `"A 6 / K 7"`, which may have unknown cards; a `Deal`; or lists of cards
            as they would be typed. None stands for a shuffled deck.
        any_order: Whether each pile of the deal is shuffled too.
        histograms: Whether to count the deals by length and by period too, which is slower.
        force: Whether to lift the limit on the number of deals.
        engine: `"auto"`, `"python"`, `"compiled"` or a kernel's name.
        threads: The number of threads. The default is one for each core.
        scheduler: The address of a Dask scheduler, whose workers then do the work.
        checkpoint: A file that saves the progress, and from which the same call resumes.
        progress: It is called now and then with the work done and the work in all.

    Returns:
        A `Census`, with exact counts and a deal of each kind.

    Raises:
        InputError: The rules have luck or choices, the deal cannot be read, or the deals that fit
            it are not equally likely.
        LimitError: There are too many deals, or a game neither ends nor repeats.

    >>> from drunkard import Rules
    >>> census(Rules().replace(deck="6x1", wrap=False)).endless
    381
    """
    plan = CensusPlan(starts_of(rules, deal, any_order), histograms, engine, checkpoint)
    if not force:
        plan.refuse_if_too_large()
    return plan.counted(Execution(threads, scheduler, checkpoint, progress))


@dataclass(frozen=True, slots=True)
class CensusEstimate:
    deals: int
    method: str
    engine: str
    threads: int
    seconds: int
    """Extrapolated from a short trial on this machine, and rounded up."""


class CensusPlan:
    """How a census would be taken, by the fastest method that serves. Only one sees periods."""

    def __init__(
        self,
        starts: Starts,
        histograms: bool = False,
        engine: str = "auto",
        checkpoint: str | PathLike[str] | None = None,
    ) -> None:
        model = starts.model
        require_deterministic(model, "census", "odds", "simulate")
        if starts.chosen:
            raise InputError(
                "a player chooses how this game starts, so counting the starts would mislead; use ",
                Question("odds"),
            )
        if not starts.even:
            raise InputError(
                "these deals are not equally likely, so counting them would mislead; use ",
                Question("odds"),
            )
        self.starts, self.histograms = starts, histograms
        only_counts = isinstance(starts, Dealing) and starts.whole and not histograms
        # A census goes on by the method with which it began, even if a faster one has come since.
        begun = Checkpoint(Path(checkpoint), {}).method() if checkpoint else None
        if engine == "auto" and only_counts:
            for kernel in KERNELS:
                if kernel.name == begun and kernel.refusal(model) is None:
                    engine = kernel.name
        worthwhile = begun != IN_TURN and (starts.count > _FEW_DEALS or engine != "auto")
        works: list[Work] = ["count", "rows"] if only_counts and worthwhile else ["rows"]
        self.engine = choose(model, *works, engine=engine, games=starts.count)
        tricks, resumable = most_tricks(self.engine, model), bool(checkpoint)
        periods = histograms or resumable  # whoever resumes it may ask for them
        self.job: TallyJob = Games(
            starts, self.engine, starts.count, tricks, None, resumable, periods
        )
        if "count" in self.engine.works:
            self.job = self.engine.works["count"]().Census(starts)
        self._pace = "python" if self.engine == PYTHON else self.job.method

    @property
    def seconds(self) -> int:
        """About the least time that one thread needs. It only decides whether to try."""
        return self.starts.count // _DEALS_A_SECOND[self._pace]

    def refuse_if_too_large(self, advise: bool = True) -> None:
        limit = limits.CENSUS_DEALS[self._pace]
        if self.starts.count <= limit:
            return
        why = (
            f"there are {roughly(self.starts.count)} deals, and the limit of a census under these "
            f"rules is {roughly(limit)}"
        )
        if not advise:
            raise LimitError(why)
        raise LimitError(
            *(why, ". Use ", Question("check"), " for a verdict or ", Question("simulate")),
            *(" for a sample; ", Argument("force", True), " starts anyway"),
        )

    def tally(self, execution: Execution, out_of_time: Stop | None = None) -> Tally:
        """Raises `LimitError` if a game is undecided, or the time runs out."""
        starts, deals = self.starts, self.starts.count
        execution = self.job.checked(execution, self.engine == PYTHON)
        tally = run_job(self.job, execution, lambda total: UNKNOWN in total.outcomes, out_of_time)
        if UNKNOWN in tally.outcomes:
            tricks, row = tally.longest[UNKNOWN]
            raise LimitError(
                f"the deal {starts.show(row)} neither ended nor repeated in {tricks:,} tricks"
            )
        if tally.covered < deals and out_of_time and out_of_time():
            raise LimitError("the time ran out")
        missing = deals - tally.outcomes.total()
        if self.job.method == "backward" and missing > 0 and tally.covered == deals:
            found = {ENDLESS: _endless_example(starts, deals // missing)}
            tally += Tally(Counter({ENDLESS: missing}), found)
        if not deals == tally.covered == tally.outcomes.total():
            raise RuntimeError(f"the census does not add up to {deals} deals: {tally}")
        return tally

    def counted(self, execution: Execution) -> Census[Any]:
        starts, tally = self.starts, self.tally(execution)
        example = partial(tally.example, starts)
        seats, slowest = range(starts.model.players), tally.slowest
        return Census(
            rules=starts.game,
            deals=starts.count,
            wins=tuple(tally.outcomes[seat] for seat in seats),
            draws=tally.outcomes[DRAW],
            endless=tally.outcomes[ENDLESS],
            longest=0 if slowest is None else tally.longest[slowest][0],
            win_examples=tuple(map(example, seats)),
            draw_example=example(DRAW),
            endless_example=example(ENDLESS),
            longest_example=example(slowest),
            lengths=dict(sorted(tally.lengths.items())) if self.histograms else None,
            periods=dict(sorted(tally.periods.items())) if self.histograms else None,
            method=self.job.method,
            deal=starts.text,
            engine=self.engine.name,
        )

    def estimate(self, threads: int | None = None) -> CensusEstimate:
        """The size of the census, and its time as sampled for about half a second."""
        starts, job = self.starts, self.job
        workers = min(job.checked(Execution(threads), self.engine == PYTHON).workers, job.chunks)
        trial, parts = job.run, Fraction(job.chunks)
        if isinstance(starts, Dealing) and len(starts.template) > _MOST_CARDS_TRIED_BY_CHUNK:
            # One whole chunk could take minutes.
            sample = Games(starts, self.engine, 16, _TRIAL_TRICKS, seed=0, periods=self.histograms)
            trial, parts = lambda chunk: sample.run(0), Fraction(starts.count, 16)
        trial(0)  # pays for loading the kernels
        started, timed = time.thread_time(), 0
        while timed < min(job.chunks, _TRIALS) and time.thread_time() - started < 0.5:
            timed += 1
            trial(job.chunks * (timed * 618_034 % 10**6) // 10**6)  # spread by the golden ratio
        seconds = ceil(Fraction(time.thread_time() - started) / timed * parts / workers)
        return CensusEstimate(starts.count, job.method, self.engine.name, workers, seconds)


def require_deterministic(model: Model, question: str, first: str, second: str) -> None:
    """Refuse a game with chance or choices, and name two questions that serve it."""
    if not model.deterministic:
        raise InputError(
            f"{question} needs rules under which the deal decides the game, and these have ",
            *("choices" if model.has_choices else "chance", "; use "),
            *(Question(first), " or ", Question(second)),
        )


def _endless_example(starts: Starts, one_in: int) -> tuple[int, Row]:
    """A backward search never meets an endless deal, so draw deals until one turns up."""
    engine: Engine = choose(starts.model, "rows")
    job, step = Games(starts, engine, 100 * one_in, limits.TRICKS, seed=0), min(4 * one_in, 2**16)
    for first in range(0, job.count, step):
        if example := job.tally(job.games(first, step)).longest.get(ENDLESS):
            return example
    raise RuntimeError(f"one deal in {one_in} was counted as endless, but sampling finds none")

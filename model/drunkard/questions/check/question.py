"""The question `check`, for one game or for a table of its variants."""

from os import PathLike
from typing import Literal, TypedDict, Unpack, overload

from drunkard.backends.registry import choose
from drunkard.base.clock import timer
from drunkard.base.errors import Argument, InputError
from drunkard.core.chance import check_seed
from drunkard.games.dealing import Dealing
from drunkard.games.war.rules import AnyGame, Rules
from drunkard.jobs.running import Execution, Progress
from drunkard.questions.check.atlas import atlas_of
from drunkard.questions.check.methods import Check
from drunkard.questions.check.verdict import Verdict, Verdicts
from drunkard.questions.starting import AnyDeal, starts_of
from drunkard.questions.variants import Vary, variants

SECONDS, SECONDS_IN_THE_ATLAS = 30, 1


class _Options(TypedDict, total=False):
    any_order: bool
    budget: float | None
    fresh: bool
    seed: int
    engine: str
    threads: int | None
    scheduler: str | None
    checkpoint: str | PathLike[str] | None
    progress: Progress | None


@overload
def check(
    rules: AnyGame,
    deal: AnyDeal = None,
    *,
    atlas: Literal[False] = False,
    **options: Unpack[_Options],
) -> Verdict[AnyGame]: ...
@overload
def check(
    rules: AnyGame,
    deal: AnyDeal = None,
    *,
    vary: Vary = (),
    atlas: bool = False,
    **options: Unpack[_Options],
) -> Verdicts[AnyGame]: ...


def check(
    rules: AnyGame,
    deal: AnyDeal = None,
    *,
    vary: Vary | None = None,
    atlas: bool = False,
    any_order: bool = False,
    budget: float | None = None,
    fresh: bool = False,
    seed: int = 0,
    engine: str = "auto",
    threads: int | None = None,
    scheduler: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Verdict[AnyGame] | Verdicts[AnyGame]:
    """Decide within about `budget` seconds (by default 30), or say `unknown` and what was tried.

    `fresh` leaves the stored endless deals aside. With `vary`, as in `compare`, or with `atlas`,
    each variant gets a verdict and a budget of its own; in the atlas that is 1 second by default.

    >>> check(Rules().replace(deck="6x1")).verdict
    'ends'
    >>> [row.verdict for row in check(Rules().replace(deck="6x1"), vary=["wrap"]).rows]
    ['ends', 'endless']
    """
    seconds = (SECONDS_IN_THE_ATLAS if atlas else SECONDS) if budget is None else budget
    if not 0 <= seconds < float("inf"):
        raise InputError(f"budget is {budget}; choose a number of seconds from 0")
    seed = check_seed(seed)
    execution = Execution(threads, scheduler, checkpoint)

    def decide(game: AnyGame, given: AnyDeal) -> Verdict[AnyGame]:
        starts = starts_of(game, given, any_order)
        choose(starts.model, "count", "rows", engine=engine, games=0)  # refuses a wrong one at once
        return Check(starts, seconds, timer(seconds), seed, engine, execution, fresh).verdict()

    if vary is None and not atlas:
        return decide(rules, deal)
    if checkpoint is not None:
        raise InputError(Argument("checkpoint"), " holds the search of one variant, not of a table")
    if atlas and (vary or deal is not None):
        raise InputError(Argument("atlas"), " goes with no deal and no ", Argument("vary"))
    table, rows = atlas_of(rules) if atlas else variants(rules, deal, vary or ()), []
    for variant in table.playable:
        rows.append(decide(variant.rules, variant.deal))
        if progress:
            progress(len(rows), len(table.playable))
    varied = tuple({key: None for variant in table.playable for key in variant.changes})
    return Verdicts(table.rules, varied, tuple(rows), table.skipped)


def quick_check(rules: Rules, rounds: int = 1) -> Verdict:
    """A fixed, small amount of work in place of a time limit: the same verdict on any machine."""
    # The threads are fixed too, since their number decides whether a census is within reach.
    execution = Execution(threads=2)
    return Check(Dealing(rules), 0.25, lambda: False, 0, "auto", execution, rounds=rounds).verdict()

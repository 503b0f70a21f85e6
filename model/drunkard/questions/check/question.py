"""The question `check`, for one game or for a table of its variants."""

from os import PathLike
from typing import Literal, TypedDict, Unpack, overload

from drunkard.backends.registry import choose
from drunkard.base.clock import timer
from drunkard.base.errors import Argument, InputError
from drunkard.core.chance import check_seed
from drunkard.games.war.rules import AnyGame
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
    """Decide whether every game ends, or say `"unknown"` and what was tried.

    Args:
        rules: The game: `Rules`, `Beggar` or a `Model` of your own.
        deal: Text such as `"A 6 / K 7"`, which may have unknown cards; a `Deal`; or lists of cards
            as they would be typed. None stands for a shuffled deck.
        vary: The switches to vary: a list of names, which take their usual values, or a mapping
            from each name to its values. Each combination gets a verdict.
        atlas: Whether to give a verdict for each of the 576 common variants. It goes with no `deal`
            and no `vary`.
        any_order: Whether each pile of the deal is shuffled too.
        budget: About how many seconds to work on each verdict. The default is 30, or 1 in the
            atlas.
        fresh: Whether to leave aside the endless deals that come with the package.
        seed: It fixes the random deals and patterns that are tried.
        engine: `"auto"`, `"python"`, `"compiled"` or a kernel's name.
        threads: The number of threads. The default is one for each core.
        scheduler: The address of a Dask scheduler, whose workers then do the work.
        checkpoint: A file that saves the search for one verdict, and from which it resumes.
        progress: With `vary` or `atlas`, it is called with the variants done and their number.

    Returns:
        A `Verdict`; or, with `vary` or `atlas`, `Verdicts`.

    Raises:
        InputError: The deal cannot be read, an argument is out of range, or two arguments exclude
            each other.

    >>> from drunkard import Rules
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


def quick_check(rules: AnyGame, rounds: int = 1) -> Verdict[AnyGame]:
    """A fixed, small amount of work in place of a time limit: the same verdict on any machine."""
    # The threads are fixed too, since their number decides whether a census is within reach.
    execution = Execution(threads=2)
    starts = starts_of(rules)
    return Check(starts, 0.25, lambda: False, 0, "auto", execution, rounds=rounds).verdict()

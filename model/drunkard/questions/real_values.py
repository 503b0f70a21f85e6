"""What each card is worth in real play, by the best method that reaches."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from drunkard.backends.hand_solver import HandSolver
from drunkard.backends.numbered_games import Games
from drunkard.backends.registry import PYTHON, choose
from drunkard.backends.solved_hands import Wanted
from drunkard.base import limits
from drunkard.base.display import Displayable
from drunkard.base.errors import Argument, InputError, LimitError
from drunkard.base.numbers import Bounds, Interval
from drunkard.core.chance import check_seed
from drunkard.games.abilities import is_duel_of_hands, only_drunkard
from drunkard.games.dealing import Dealing
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Execution, Progress
from drunkard.questions.fair_game import THEOREM, is_fair_game
from drunkard.questions.least_squares import exact_fit, sampled_fit
from drunkard.questions.model_fit import ModelFit
from drunkard.questions.odds import DEFAULT_WIDTH
from drunkard.questions.one_more import exact_one_more, sampled_one_more
from drunkard.questions.simulate import DEFAULT_GAMES_IN_PYTHON, patience, sampling
from drunkard.questions.solved_values import solved_values, values_by_theorem
from drunkard.questions.starting import AnyDeal, starts_of

DEFAULT_GAMES = 200_000
_QUESTION = "the value in real play"


@dataclass(frozen=True, slots=True, kw_only=True)
class RealValues(Displayable):
    """Card values in real play.

    A win scores the whole deck, a loss nothing, and a game with no winner an even share. Each
    figure is a `Fraction` if it is exact, `Bounds` if it is solved, and an `Interval` if sampled.

    Attributes:
        rules: The rules that this holds for.
        real_values: For each rank, the least-squares fit of the score to the hand dealt. None
            for a partly known deal.
        games: The size of the sample, or None if nothing was sampled.
        seed: The seed of the sample, or None if nothing was sampled.
        endless_share: The share of all games, or of the sampled ones, that never end.
        one_more: For each rank that seat 2 can hold, the rise in seat 1's score when seat 2 hands
            it a card of that rank. None for more than two players.
        deal: The partly known deal, or None for a fair one.
        model_fit: How well the one-battle model tells each hand's chance, where every fair deal
            was solved. Otherwise None.
        theorem: The name of the theorem that gave the values, if one did.
    """

    rules: Rules
    real_values: Mapping[str, Fraction | Bounds | Interval] | None
    games: int | None = None
    seed: int | None = None
    endless_share: Fraction = Fraction(0)
    one_more: Mapping[str, Fraction | Bounds | Interval] | None = None
    deal: str | None = None
    model_fit: ModelFit | None = None
    theorem: str | None = None


def real_values(
    rules: Rules,
    deal: AnyDeal = None,
    *,
    games: int | None = None,
    seed: int = 0,
    max_tricks: int = limits.SAMPLED_TRICKS,
    threads: int | None = None,
    progress: Progress | None = None,
) -> RealValues:
    """What each card is worth in real play: in the hand dealt, and as one more card won.

    Args:
        rules: The rules of Drunkard.
        deal: Two piles, which may be partly known, as in `"? ? ? ? / ..."`. Then only `one_more`
            is given, for that stage of the game.
        games: The size of a sample. Without it, the values are solved if the deck is small enough,
            and otherwise come from 200,000 games, or 2,000 in plain Python.
        seed: It fixes all luck, so the same seed gives the same answer.
        max_tricks: The most tricks that a sampled game may take to end or to repeat.
        threads: The number of threads. The default is one for each core.
        progress: It is called now and then with the work done and the work in all.

    Returns:
        `RealValues`.

    Raises:
        InputError: The game is not Drunkard, the players have choices, or a partly known deal
            has more than two piles.
        LimitError: The deck has more than 128 ranks, or a game is undecided.

    >>> real_values(Rules().replace(deck="2x1", wrap=False)).real_values
    {'1': Fraction(0, 1), '2': Fraction(2, 1)}
    """
    starts, execution = _checked_starts(rules, deal), Execution(threads, progress=progress)
    if games is None and (solved := _if_every_hand_is_solved(starts, execution)):
        return solved
    real = RealValues(rules=_named(starts), real_values=None, deal=starts.text)
    if starts.whole:
        real = _fitted(starts, games, seed, max_tricks, execution)
        games = real.games
    if starts.model.players > 2:
        return real
    if games is None and (exact := exact_one_more(starts, execution)):
        return replace(real, one_more=exact[0], endless_share=exact[1])
    job = _sample(starts, games, seed, max_tricks)
    one_more, endless = sampled_one_more(job, execution)
    real = replace(real, one_more=one_more, games=job.count, seed=job.seed)
    return real if starts.whole else replace(real, endless_share=endless)


def fitted_values(
    rules: Rules,
    *,
    games: int | None = None,
    seed: int = 0,
    max_tricks: int = limits.SAMPLED_TRICKS,
    threads: int | None = None,
    progress: Progress | None = None,
) -> RealValues:
    """As `real_values`, but with `one_more` only where that costs no further work."""
    starts, execution = _checked_starts(rules, None), Execution(threads, progress=progress)
    if games is None and (solved := _if_every_hand_is_solved(starts, execution)):
        return solved
    return _fitted(starts, games, seed, max_tricks, execution)


def _checked_starts(rules: Rules, deal: AnyDeal) -> Dealing:
    ranks = only_drunkard(rules, _QUESTION).deck.ranks
    if len(ranks) > limits.REAL_VALUE_RANKS:
        raise LimitError(
            f"the limit for real values is {limits.REAL_VALUE_RANKS} ranks, "
            f"and the deck has {len(ranks)}"
        )
    if rules.has_choices:
        raise InputError(
            "real values need a rule for picking up; use ",
            Argument("pickup", "random"),
            " or a fixed order",
        )
    starts = starts_of(rules, deal)
    assert isinstance(starts, Dealing)
    if starts.model.players > 2 and not starts.whole:
        raise InputError(
            "with a deal, only the worth of one more card is given, which is for two players; "
            f"this deal has {starts.model.players} piles"
        )
    return starts


def _named(starts: Dealing) -> Rules:
    assert isinstance(starts.game, Rules)
    return starts.game


def _sample(starts: Dealing, games: int | None, seed: int, max_tricks: int) -> Games:
    if games is None:
        games = DEFAULT_GAMES_IN_PYTHON if choose(starts.model, "rows") == PYTHON else DEFAULT_GAMES
    if max_tricks == limits.SAMPLED_TRICKS:
        max_tricks = patience(starts.model, max_tricks)
    return sampling(starts, games, check_seed(seed), max_tricks)


def _fitted(
    starts: Dealing, games: int | None, seed: int, max_tricks: int, execution: Execution
) -> RealValues:
    rules = only_drunkard(starts.model, _QUESTION)
    if games is None and (exact := exact_fit(rules, execution)):
        fitted, endless = exact
        by_rank = dict(zip(rules.deck.ranks, fitted, strict=True))
        return RealValues(rules=_named(starts), real_values=by_rank, endless_share=endless)
    job = _sample(starts, games, seed, max_tricks)
    intervals, endless = sampled_fit(rules, job, execution)
    return RealValues(
        rules=_named(starts),
        real_values=dict(zip(rules.deck.ranks, intervals, strict=True)),
        games=job.count,
        seed=job.seed,
        endless_share=endless,
    )


def _if_every_hand_is_solved(starts: Dealing, execution: Execution) -> RealValues | None:
    with suppress(LimitError):
        return from_every_hand(starts, execution) if is_duel_of_hands(starts.model) else None
    return None


def from_every_hand(
    starts: Dealing, execution: Execution, solver: HandSolver | None = None
) -> RealValues:
    """For two players with mixed piles. Raises `LimitError` if there are too many hands."""
    rules, theorem = only_drunkard(starts.model, _QUESTION), None
    if is_fair_game(starts):
        solved, theorem = values_by_theorem(rules, starts), THEOREM
    else:
        wanted = Wanted(DEFAULT_WIDTH, lengths=False)
        solved = solved_values(solver or HandSolver.for_deals(starts, wanted, execution), starts)
    deal = None if starts.whole else starts.text
    return RealValues(rules=_named(starts), deal=deal, theorem=theorem, **solved._asdict())

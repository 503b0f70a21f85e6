"""What each card is worth in real play: a least-squares fit of the score to the hand dealt."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from drunkard.backends.hand_solver import HandSolver
from drunkard.backends.numbered_games import Games, Played
from drunkard.backends.playing import most_tricks
from drunkard.backends.registry import PYTHON, choose
from drunkard.backends.solved_hands import Wanted
from drunkard.base import limits
from drunkard.base.display import Displayable
from drunkard.base.errors import Argument, InputError, LimitError
from drunkard.base.numbers import Bounds, Interval
from drunkard.base.statistics import student_factor
from drunkard.core.chain import explore
from drunkard.core.chance import check_seed
from drunkard.core.runs import DRAW, ENDLESS, UNKNOWN
from drunkard.core.solving.absorbing import chances_by_state
from drunkard.core.solving.linear import solve_whole
from drunkard.games.abilities import is_duel_of_hands, only_drunkard
from drunkard.games.dealing import Dealing, count_deals, deal_sizes
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Execution, Progress, map_chunks
from drunkard.questions.fair_game import THEOREM, is_fair_game
from drunkard.questions.model_fit import ModelFit
from drunkard.questions.odds import DEFAULT_WIDTH
from drunkard.questions.simulate import DEFAULT_GAMES_IN_PYTHON, sampling
from drunkard.questions.solved_values import solved_values, values_by_theorem

DEFAULT_GAMES = 200_000
_PYTHON_SLOWER = 1000

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]


@dataclass(frozen=True, slots=True, kw_only=True)
class RealValues(Displayable):
    """Card values in real play.

    A win scores the whole deck, a loss nothing, and a game with no winner an even share.

    Attributes:
        rules: The rules that this holds for.
        real_values: For each rank, a `Fraction` if every deal was counted, and otherwise an
            `Interval`.
        games: The size of the sample, or None if nothing was sampled.
        seed: The seed of the sample, or None if nothing was sampled.
        endless_share: The share of all games, or of the sampled ones, that never end.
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
    *,
    games: int | None = None,
    seed: int = 0,
    max_tricks: int = limits.SAMPLED_TRICKS,
    threads: int | None = None,
    progress: Progress | None = None,
) -> RealValues:
    """What each card is worth in real play: a least-squares fit of the score to the hand dealt.

    Args:
        rules: The rules of Drunkard.
        games: The size of a sample. Without it, the values are exact if the deck is small enough,
            and otherwise come from 200,000 games, or 2,000 in plain Python.
        seed: It fixes all luck, so the same seed gives the same answer.
        max_tricks: The most tricks that a sampled game may take to end or to repeat.
        threads: The number of threads. The default is one for each core.
        progress: It is called now and then with the work done and the work in all.

    Returns:
        `RealValues`.

    Raises:
        InputError: The game is not Drunkard, or the players have choices.
        LimitError: The deck has more than 128 ranks, or a game is undecided.

    >>> real_values(Rules().replace(deck="2x1", wrap=False)).real_values
    {'1': Fraction(0, 1), '2': Fraction(2, 1)}
    """
    return fitted_values(
        rules, games=games, seed=seed, max_tricks=max_tricks, threads=threads, progress=progress
    )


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
    ranks = only_drunkard(rules, "the value in real play").deck.ranks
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
    execution = Execution(threads, progress=progress)
    if games is None and is_duel_of_hands(rules):
        with suppress(LimitError):
            return from_every_hand(Dealing(rules), execution)
    if games is None and (exact := _exact(rules, execution)):
        fitted, endless = exact
        by_rank = dict(zip(ranks, fitted, strict=True))
        return RealValues(rules=rules, real_values=by_rank, endless_share=endless)
    if games is None:
        games = DEFAULT_GAMES_IN_PYTHON if choose(rules, "rows") == PYTHON else DEFAULT_GAMES
    seed = check_seed(seed)
    job = sampling(Dealing(rules), games, seed, max_tricks)
    intervals, endless = _sampled(rules, job, execution)
    return RealValues(
        rules=rules,
        real_values=dict(zip(ranks, intervals, strict=True)),
        games=games,
        seed=seed,
        endless_share=endless,
    )


def from_every_hand(
    starts: Dealing, execution: Execution, solver: HandSolver | None = None
) -> RealValues:
    """For two players with mixed piles. Raises `LimitError` if there are too many hands."""
    rules, theorem = only_drunkard(starts.model, "the value in real play"), None
    if is_fair_game(starts):
        solved, theorem = values_by_theorem(rules, starts), THEOREM
    else:
        wanted = Wanted(DEFAULT_WIDTH, lengths=False)
        solved = solved_values(solver or HandSolver.for_deals(starts, wanted, execution), starts)
    deal = None if starts.whole else starts.text
    return RealValues(rules=rules, deal=deal, theorem=theorem, **solved._asdict())


def _hands_and_shares(rules: Rules, played: Played) -> tuple[Array, Array]:
    """By game and seat: the count of each rank, and the score in units of deck / players."""
    rows, results = map(np.asarray, played)
    outcomes, players, ranks = results[:, :1], rules.players, len(rules.deck.ranks)
    if (outcomes == UNKNOWN).any():
        raise LimitError("a game neither ended nor repeated within the limit on tricks")
    seats = np.repeat(np.arange(players), deal_sizes(rules))
    cells = (np.arange(len(rows))[:, None] * players + seats) * ranks + rows[:, : len(seats)]
    hands = np.bincount(cells.ravel(), minlength=len(rows) * players * ranks).astype(float)
    shares = np.where(outcomes >= DRAW, 1.0, players * (outcomes == np.arange(players)))
    return hands.reshape(len(rows), players, ranks), shares


def _moments_of(rules: Rules, job: Games, execution: Execution) -> tuple[Array, Fraction]:
    """The normal equations side by side, and the share of the games that are endless."""

    def chunk(number: int) -> tuple[Array, int]:
        played = job.chunk_games(number)
        hands, shares = _hands_and_shares(rules, played)
        flat = hands.reshape(-1, hands.shape[-1])
        # One chunk's sums are small enough to be exact as floats.
        sums = np.column_stack([flat.T @ flat, shares.ravel() @ flat]).astype(np.int64)
        return sums, int(np.count_nonzero(np.asarray(played[1])[:, 0] == ENDLESS))

    moments, endless = _no_moments(rules), 0
    for sums, count in map_chunks(chunk, job.chunks, execution):
        moments += sums.astype(object)
        endless += count
    return moments, Fraction(endless, job.count)


def _no_moments(rules: Rules) -> Array:
    return np.zeros((len(rules.deck.ranks), len(rules.deck.ranks) + 1), object)


def _exact(rules: Rules, execution: Execution) -> tuple[list[Fraction], Fraction] | None:
    """The values and the share of endless games, or None if that is too much work."""
    if rules.deterministic:
        deals = count_deals(rules)
        engine = choose(rules, "rows", games=deals)
        cost = 1 if rules.players == 2 else 10
        if engine == PYTHON:
            cost = _PYTHON_SLOWER
        if deals * cost > limits.EXACT_REAL_VALUE_DEALS:
            return None
        job = Games(Dealing(rules), engine, deals, most_tricks(engine, rules))
        moments, endless = _moments_of(rules, job, execution)
        return _fit(rules, moments, 1), endless
    try:
        chain = explore(Dealing(rules), limits.EXACT_POSITIONS)
        # The outcome after the last seat is the draw.
        chances, whole = chances_by_state(chain, range(rules.players + 1))
    except LimitError:
        return None
    moments, endless = _no_moments(rules), Fraction()
    for state, share in chain.starts.items():
        *wins, draw = chances[state]
        deals, no_winner = int(share * count_deals(rules)), whole - sum(wins)
        endless += share * Fraction(no_winner - draw, whole)
        for pile, won in zip(chain.positions[state].piles, wins, strict=True):
            hand = [pile.count(rank) for rank in range(len(moments))]
            moments += deals * np.outer(
                np.array(hand, object), np.array([*hand, rules.players * won + no_winner], object)
            )
    return _fit(rules, moments, whole), endless


def _fit(rules: Rules, moments: Array, denominator: int) -> list[Fraction]:
    squares = [dict(enumerate(map(int, row[:-1]))) for row in moments]
    try:
        fitted, scale = solve_whole(squares, [[int(row[-1])] for row in moments])
    except ZeroDivisionError:
        raise InputError(
            "these games are too few to tell the ranks apart; raise ", Argument("games")
        ) from None
    return [Fraction(rules.deck.size * x, rules.players * denominator * scale) for [x] in fitted]


def _sampled(rules: Rules, job: Games, execution: Execution) -> tuple[list[Interval], Fraction]:
    """The seats of one game are not independent, so the errors are clustered by game."""
    ranks = len(rules.deck.ranks)
    if job.count < 10 * ranks:
        raise InputError(f"intervals for {ranks} ranks need at least {10 * ranks} games")
    moments, endless = _moments_of(rules, job, execution)
    fitted = np.array(_fit(rules, moments, 1), float)

    def spread_of(number: int) -> Array:
        # The seed plays the same games again, so none has to be kept.
        hands, shares = _hands_and_shares(rules, job.chunk_games(number))
        errors = shares * rules.deck.size / rules.players - hands @ fitted
        scores = np.einsum("gs,gsr->gr", errors, hands)
        return np.asarray(scores.T @ scores)

    inverse = np.linalg.inv(moments[:, :-1].astype(float))
    spread = inverse @ sum(map_chunks(spread_of, job.chunks, execution)) @ inverse
    freedom = job.count - ranks
    margins = student_factor(freedom) * np.sqrt(np.abs(spread.diagonal()) * job.count / freedom)
    intervals = [
        Interval(float(v - margin), float(v + margin))
        for v, margin in zip(fitted, margins, strict=True)
    ]
    return intervals, endless

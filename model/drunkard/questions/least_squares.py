"""The least-squares fit of a player's score to the hand dealt, over all deals or a sample."""

from fractions import Fraction

import numpy as np

from drunkard.backends.numbered_games import Games, Played
from drunkard.backends.playing import most_tricks
from drunkard.backends.registry import PYTHON, choose
from drunkard.backends.solved_hands import Array
from drunkard.base import limits
from drunkard.base.errors import Argument, InputError, LimitError
from drunkard.base.numbers import Interval
from drunkard.base.statistics import student_factor
from drunkard.core.chain import explore
from drunkard.core.runs import DRAW, ENDLESS, UNKNOWN
from drunkard.core.solving.absorbing import chances_by_state
from drunkard.core.solving.linear import solve_whole
from drunkard.games.dealing import Dealing, count_deals, deal_sizes
from drunkard.games.war.hands import has_exact_odds
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Execution, map_chunks

_PYTHON_SLOWER = 1000


def every_deal(starts: Dealing, times: int = 1) -> Games | None:
    """The job that plays each deal, or None if to do it so many times is too much work."""
    rules = starts.model
    if not starts.countable(limits.EXACT_REAL_VALUE_DEALS):
        return None
    games = starts.count * times
    engine = choose(rules, "rows", games=games)
    cost = 1 if rules.players == 2 else 10
    if engine == PYTHON:
        cost = _PYTHON_SLOWER
    if games * cost > limits.EXACT_REAL_VALUE_DEALS:
        return None
    return Games(starts, engine, starts.count, most_tricks(engine, rules))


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


def exact_fit(rules: Rules, execution: Execution) -> tuple[list[Fraction], Fraction] | None:
    """The values and the share of endless games, or None if that is too much work."""
    starts = Dealing(rules)
    if job := every_deal(starts):
        moments, endless = _moments_of(rules, job, execution)
        return _fit(rules, moments, 1), endless
    if rules.deterministic or not has_exact_odds(rules, starts.most_states):
        return None
    try:
        chain = explore(starts, limits.EXACT_POSITIONS)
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


def sampled_fit(rules: Rules, job: Games, execution: Execution) -> tuple[list[Interval], Fraction]:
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

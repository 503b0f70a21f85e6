"""Building an endless deal: a pattern, then ranks for its places, then a deal that leads there."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, zip_longest
from random import Random
from typing import NamedTuple

import numpy as np

from drunkard.backends.compiled.general.engine import play_rows
from drunkard.backends.compiled.search.loop_to_deal import deal_before
from drunkard.backends.compiled.search.move_tables import (
    BEATS,
    TIES,
    UPSETS,
    Move,
    Moves,
    as_tables,
)
from drunkard.backends.compiled.search.pattern_search import Pattern, Supply, patterns
from drunkard.backends.compiled.search.rank_backtracking import MOST_RANKS, backtracked, may_circle
from drunkard.backends.compiled.search.rank_fitting import (
    Ranking,
    annealed,
    may_fit,
    pinned,
    unsolved,
)
from drunkard.backends.compiled.shared.jit import Array
from drunkard.backends.compiled.shared.results import OUTCOME
from drunkard.backends.search.findings import Findings
from drunkard.backends.search.learned_moves import random_moves, standings
from drunkard.backends.search.loops_near_patterns import loop_near
from drunkard.base import limits
from drunkard.core.runs import ENDLESS
from drunkard.games.cards import cut
from drunkard.games.dealing import deal_sizes
from drunkard.games.deck import Pile
from drunkard.games.war.rules import Rules

# Work is counted and never timed, so that a seed gives one answer. A turn takes half a second.
_EFFORT = 60_000_000
_EFFORT_OF_A_COUNT = 50_000
_TRIES = 100_000
_MOVES = 60
_SHARES_WITH_TIES = (0.15, 0.3, 0.5)
_SMALLER_TOTALS = 4
_DRAWN_LENGTHS, _CIRCLING_LENGTHS = (range(8, 20), range(14, 19)), range(2, 14)
_SHARES_WITH_TIES_IF_DRAWN = (0.07, 0.15)


class _Plan(NamedTuple):
    """Who is still in the game when it loops."""

    seats: int
    twins: bool = False
    """Whether the last two seats tie until both are out, so that their cards leave the game."""
    near: bool = False
    """Whether the loop may stray from its pattern."""
    lengths: range | None = None
    """Of words that are drawn at random. Breeding favours regular words, and misses these."""
    circling: bool = False
    """Whether ranks may go round in circles, as where 6 beats A, A beats K and K beats 6."""


class _Loop(NamedTuple):
    places: tuple[Pile, ...]
    """Of each seat, and last those of the cards that have left the game."""
    needs: Array
    leaving: tuple[Move, ...]
    """The trick in which they left, in enough copies to be drawn often."""


def applies(rules: Rules) -> bool:
    return rules.deck.size <= limits.CONSTRUCTED_CARDS and len(rules.deck.ranks) > 1


def search(rules: Rules, turn: int, seed: int) -> Findings:
    plans, random = _plans(rules), Random(seed)
    plan, sizes = plans[turn % len(plans)], deal_sizes(rules)
    rules = rules.replace(after_out="continue")  # where it matters, the plan has nobody drop out
    ranker = _Ranker(rules, plan, random)
    tried, loops, effort = 0, 0, _EFFORT // 2
    for word, pattern in _patterns(rules, plan, ranker.supply, random):
        if effort < 0:
            break
        places, needs, leaving = _loop_of(rules, pattern)
        ranking, spent = ranker.ranked(word, pattern, needs)
        tried += 1
        effort -= _EFFORT_OF_A_COUNT + spent
        if not ranking:
            continue
        loops += 1
        effort -= 100 * _TRIES
        moves = _moves_back(rules, plan.seats, leaving)
        deal = deal_before(moves, ranking, places, sizes, _TRIES, random.getrandbits(32))
        if deal and _is_endless(rules, deal):
            how = (
                f"a loop was built {'close to' if plan.near else 'on'} the repeating pattern "
                f"{word} (a letter is the seat that takes a trick, = is a tie), and then a deal "
                "that leads there"
            )
            return Findings(
                buildings=1, patterns=tried, loops=loops, deal=deal, method="construction", how=how
            )
    return Findings(buildings=1, patterns=tried, loops=loops)


class _Ranker:
    """Finds ranks for the places of a pattern, in the way that a plan asks for."""

    def __init__(self, rules: Rules, plan: _Plan, random: Random) -> None:
        self._rules, self._plan, self._random = rules, plan, random
        self._cards = np.array(rules.deck.cards, np.uint8)
        self._copies = np.array(rules.deck.copies)
        self._standings = np.array(standings(rules), np.uint8)
        upsets = (self._standings >> UPSETS) & 1
        self.supply = Supply(
            ranks=len(self._copies),
            most_copies=int(self._copies.max()),
            upsetting_cards=int(self._copies @ upsets.any(axis=1)),
            upset_cards=int(self._copies @ upsets.any(axis=0)),
            circling=plan.circling,
        )

    def ranked(self, word: str, pattern: Pattern, needs: Array) -> tuple[Ranking | None, int]:
        """The ranks, if any were found, and the effort that was spent."""
        if self._plan.near:
            cards, tricks = loop_near(self._rules, pattern, self._seed())
            ranking = None if cards is None else pinned(self._standings, cards)
            return ranking, 2 * tricks + 4 * _EFFORT_OF_A_COUNT
        if self._plan.circling:
            repeats_a_shorter = word in (word + word)[1:-1]
            upsetting, upset = self.supply.upsetting_cards, self.supply.upset_cards
            if repeats_a_shorter or not may_circle(needs, self._copies, upsetting, upset):
                return None, 0
            return backtracked(unsolved(needs, self._standings, self._cards), self._seed())
        if not may_fit(needs, self._copies):
            return None, 0
        size = len(needs)
        ranking = annealed(needs, self._standings, self._cards, 12 * size**2, self._seed())
        return ranking, 8 * size**3

    def _seed(self) -> int:
        return self._random.getrandbits(32)


def _plans(rules: Rules) -> list[_Plan]:
    """They take turns, so one that is listed twice gets twice the time."""
    plans = []
    if rules.goal == "giveaway" or rules.after_out == "redeal":  # nobody may drop out
        plans.append(_Plan(rules.players))
    else:
        cards_can_leave = rules.dispute == "tied" and rules.short not in ("draw", "earlier")
        disputes = rules.tie == "dispute" and not rules.deck.distinct
        if rules.players > 3 and disputes and cards_can_leave:
            with_twins = _Plan(rules.players - 2, twins=True)
            plans += [with_twins, with_twins]
        plans += [_Plan(seats) for seats in range(2, rules.players + 1)]
        plans.append(_Plan(rules.players, near=True))
    if rules.players == 2:
        plans += [_Plan(2, lengths=lengths) for lengths in _DRAWN_LENGTHS]
        if (rules.wrap or rules.upsets) and len(rules.deck.ranks) <= MOST_RANKS:
            plans.append(_Plan(2, lengths=_CIRCLING_LENGTHS, circling=True))
    return plans


def _patterns(
    rules: Rules, plan: _Plan, supply: Supply, random: Random
) -> Iterator[tuple[str, Pattern]]:
    """Each with its word as people read it."""
    seats, cards = plan.seats, sum(deal_sizes(rules))
    if plan.twins:
        twins_share = cards // rules.players + random.randint(-2, 3)
        cards -= seats + 2 * max(1, twins_share)
    tied = random.choice(_SHARES_WITH_TIES_IF_DRAWN if plan.lengths else _SHARES_WITH_TIES)
    if plan.lengths:  # a plain win stands for an upset too
        rules = rules.replace(wrap=False, upsets=None)
    letters = random_moves(rules, seats, _MOVES, tied, random)
    if cards <= seats or not letters:
        return
    smaller = range(cards % (2 * seats) + 2 * seats, min(cards, 48), 2 * seats)
    totals = [cards, *random.sample(smaller, min(_SMALLER_TOTALS, len(smaller)))]
    moves = as_tables(list(chain.from_iterable(letters)), seats)
    if plan.lengths:
        totals = [cards]
    lengths = plan.lengths or [0]  # 0 has the words bred
    # Each length takes its turn, or the shortest words would use all the time.
    breed = partial(patterns, moves, len(letters[0]), supply, totals)
    broods = (breed(length, _EFFORT // len(lengths), random.getrandbits(32)) for length in lengths)
    for pattern in filter(None, chain.from_iterable(zip_longest(*broods))):
        played = (letters[letter][0] for letter in pattern.word)
        yield "".join("=" * move.ties + chr(ord("A") + move.taker) for move in played), pattern


def _loop_of(rules: Rules, pattern: Pattern) -> _Loop:
    """If the pattern leaves cards over, twins took them out of the game in one trick."""
    size, looping, seats = sum(deal_sizes(rules)), len(pattern.needs), len(pattern.sizes)
    sizes = (*pattern.sizes, *[0] * (rules.players - seats), size - looping)
    places, needs = cut(tuple(range(size)), sizes), np.pad(pattern.needs, (0, size - looping))
    if size == looping:
        return _Loop(places, needs, ())
    gone = places[-1]  # a card of each seat in the loop, and then the twins' cards in turn
    lost, one, other = gone[:seats], gone[seats::2], gone[seats + 1 :: 2]
    stake = rules.face_down + 1
    needs[one[::stake], other[::stake]] = 1 << TIES
    needs[one[0], lost] = 1 << BEATS
    if rules.short != "lose":  # their last cards are turned up too
        needs[one[-1], other[-1]] = 1 << TIES
    table = [(seat, 0) for seat in range(seats)]
    table += [(seats + twin, depth) for depth in range(len(one)) for twin in range(2)]
    leaving = []
    for leader in range(1 if rules.lead == "fixed" else rules.players):
        follower = leader + 1 if rules.lead == "rotate" else leader
        next_leader = follower if follower < seats else 0
        leaving.append(Move(leader, rules.players, next_leader, 0, tuple(table), ()))
    return _Loop(places, needs, tuple(leaving) * _MOVES)


@lru_cache(maxsize=8)
def _moves_back(rules: Rules, fewest_seats: int, more: tuple[Move, ...]) -> Moves:
    tables = range(fewest_seats, rules.players + 1)
    moves = [move for seats in tables for move in _moves_of(rules, seats)]
    return as_tables([*moves, *more], rules.players + 1)


@lru_cache(maxsize=8)
def _moves_of(rules: Rules, seats: int) -> list[Move]:
    return list(chain.from_iterable(random_moves(rules, seats, 100, 0.25, Random(0))))


def _is_endless(rules: Rules, deal: tuple[Pile, ...]) -> bool:
    row = np.array([sum(deal, ())], np.int16)
    results = play_rows(rules, row, tuple(map(len, deal)), limits.CHECKED_TRICKS)
    return bool(results[0, OUTCOME] == ENDLESS)

"""A two-player census that plays hundreds of games in step, in vector registers.

A pile is one word, top card in the low bits. One step is one battle in every game, with no branch.
Every few steps the finished games are counted and their lanes get new deals.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from drunkard._deals import count_orders, deal_sizes
from drunkard._deck import Pile
from drunkard._engine.dealer import ordered_rows
from drunkard._engine.general import DRAW, ENDLESS
from drunkard._engine.jit import Array, Word, inlined, kernel
from drunkard._engine.plain_rules import plain_pickup
from drunkard._engine.tally import Tally, TallyJob
from drunkard._rules import Rules

_DEALS_IN_A_CHUNK = 2**21
_MOST_ORDERS_OF_A_PILE = 2**19
_LANES = 264  # not a power of two, so that the fields of a lane fall into different cache sets
_STEPS_BETWEEN_SWEEPS = 8
# The fields of a lane. Sizes and depths are in bits; _AGE counts sweeps.
_FIRST, _SECOND, _HELD, _DEPTH, _TRICKS, _AGE, _DEAL, _OUTCOME = range(0, 8 * _LANES, _LANES)
_MARK_FIRST, _MARK_SECOND, _MARK_SIZES, _FINISHED, _END = range(8 * _LANES, 13 * _LANES, _LANES)
_COUNT, _LONGEST, _EXAMPLE = range(3)
_STACKS, _LAID, _LAST_PAIR = range(3)
_GOING = -1


class _Switches(NamedTuple):
    width: int  # of a card, in bits, like the next three
    total: int
    dealt_first: int
    stake: int
    wrap_gap: int
    layout: int
    by_taker: bool  # whether it depends on the taker whose cards go under first
    swapped: bool
    short_draws: bool
    giveaway: bool


class _Hands(NamedTuple):
    """All the deals in which the seats hold these cards, in any order."""

    first: Pile
    second: Pile
    mirrored: bool  # whether they stand for their mirror images too

    @property
    def orders(self) -> tuple[int, int]:
        first, second = Counter(self.first), Counter(self.second)
        return count_orders(first.values()), count_orders(second.values())

    @property
    def step(self) -> int:
        """How many orders of the first hand make a chunk."""
        return max(1, _DEALS_IN_A_CHUNK // self.orders[1])


def _width(rules: Rules) -> int:
    return max(1, (len(rules.deck.ranks) - 1).bit_length())


def serves(rules: Rules) -> bool:
    size = rules.deck.size
    return (
        plain_pickup(rules) is not None
        and size * _width(rules) <= 64
        and sum(deal_sizes(rules)) == size
        and all(hands.orders[1] <= _MOST_ORDERS_OF_A_PILE for hands in _plan(rules)[0])
    )


@lru_cache(maxsize=8)
def _plan(rules: Rules) -> tuple[list[_Hands], list[int]]:
    """The ways to share out the cards, and the number of the first chunk of each."""
    copies, sizes = rules.deck.copies, deal_sizes(rules)
    # Swapping equal piles swaps the winner, unless the pick-up order goes by seat.
    mirror = sizes[0] == sizes[1] and plain_pickup(rules) not in ("seat", "laid")
    shares = [
        _Hands(first, second, mirror and first != second)
        for first, second in _shares(copies, 0, sizes[0])
        if not mirror or first <= second
    ]
    return shares, [0, *accumulate(-(-hands.orders[0] // hands.step) for hands in shares)]


def _shares(copies: tuple[int, ...], rank: int, wanted: int) -> Iterator[tuple[Pile, Pile]]:
    if rank == len(copies):
        yield (), ()
        return
    for taken in range(max(0, wanted - sum(copies[rank + 1 :])), min(copies[rank], wanted) + 1):
        for first, second in _shares(copies, rank + 1, wanted - taken):
            yield (rank,) * taken + first, (rank,) * (copies[rank] - taken) + second


@dataclass(frozen=True)
class LockstepCensus(TallyJob):
    """A chunk is some orders of one first hand, against all orders of the second."""

    method = "lockstep"

    @property
    def chunks(self) -> int:
        return _plan(self.rules)[1][-1]

    def run(self, chunk: int) -> Tally:
        shares, starts = _plan(self.rules)
        share = bisect_right(starts, chunk) - 1
        hands = shares[share]
        start = (chunk - starts[share]) * hands.step
        firsts = ordered_rows(hands.first, start, min(hands.step, hands.orders[0] - start))
        seconds = ordered_rows(hands.second, 0, hands.orders[1])
        switches, found = _switches(self.rules), np.zeros((ENDLESS + 1, 3), np.int64)
        packed = (
            rows @ (1 << switches.width * np.arange(rows.shape[1])) for rows in (firsts, seconds)
        )
        _play_all(switches, *packed, np.zeros(_END, np.int64), found)

        tally = Tally(covered=len(firsts) * len(seconds) * (1 + hands.mirrored))
        for outcome, (count, tricks, deal) in enumerate(found.tolist()):
            if count:
                first, second = firsts[deal >> 32].tolist(), seconds[deal & 0xFFFFFFFF].tolist()
                tally += Tally(Counter({outcome: count}), {outcome: (tricks, (*first, *second))})
                if hands.mirrored:
                    image = 1 - outcome if outcome < 2 else outcome
                    tally += Tally(Counter({image: count}), {image: (tricks, (*second, *first))})
        return tally


def _switches(rules: Rules) -> _Switches:
    width, size, pickup = _width(rules), rules.deck.size, plain_pickup(rules)
    return _Switches(
        width,
        width * size,
        width * deal_sizes(rules)[0],
        width * (min(rules.face_down, size) + 1),
        len(rules.deck.ranks) - rules.wrap,
        {"laid": _LAID, "last-pair": _LAST_PAIR}.get(str(pickup), _STACKS),
        pickup not in ("seat", "laid"),
        pickup == "loser",
        rules.short == "draw",
        rules.goal == "giveaway",
    )


@inlined
def _down(word: Word, bits: Word) -> Word:
    return np.int64(np.uint64(word) >> np.uint64(bits))


@inlined
def _battle(rules: _Switches, lanes: Array, lane: int) -> tuple[Word, Word]:
    """Compare the face-up cards. Gives the bits that each pile loses now, and the taker."""
    held, depth = lanes[_HELD + lane], lanes[_DEPTH + lane]
    card = (1 << rules.width) - 1
    lead = (_down(lanes[_SECOND + lane], depth & 63) & card) - (
        _down(lanes[_FIRST + lane], depth & 63) & card
    )
    second_takes = ((lead > 0) & (lead != rules.wrap_gap)) | (lead == -rules.wrap_gap)
    going = (depth < held) & (depth < rules.total - held)
    settled = going & (lead != 0)
    lanes[_DEPTH + lane] = (0 if settled else depth) + (rules.stake if going & (lead == 0) else 0)
    lanes[_TRICKS + lane] += settled
    return (depth + rules.width if settled else 0), second_takes


@inlined
def _take(
    rules: _Switches, lanes: Array, lane: int, laid: Word, second_takes: Word, pot: Word
) -> None:
    held = lanes[_HELD + lane]
    won = pot << (((rules.total - held if second_takes else held) - laid) & 63)
    lanes[_FIRST + lane] = _down(lanes[_FIRST + lane], laid) | (0 if second_takes else won)
    lanes[_SECOND + lane] = _down(lanes[_SECOND + lane], laid) | (won if second_takes else 0)
    lanes[_HELD + lane] = held - laid if second_takes else held + laid


@inlined
def _stacks(
    rules: _Switches, lanes: Array, lane: int, laid: Word, second_takes: Word
) -> tuple[Word, Word]:
    """The two stacks, the one that goes under first before the other."""
    first, second = lanes[_FIRST + lane] & ~(-1 << laid), lanes[_SECOND + lane] & ~(-1 << laid)
    swap = first ^ second if (second_takes & rules.by_taker) ^ rules.swapped else 0
    return first ^ swap, second ^ swap


@kernel
def _step_stacks(rules: _Switches, lanes: Array, active: int) -> None:
    for lane in range(active):
        laid, second_takes = _battle(rules, lanes, lane)
        earlier, later = _stacks(rules, lanes, lane, laid, second_takes)
        _take(rules, lanes, lane, laid, second_takes, earlier | later << laid)


@kernel
def _step_layers(rules: _Switches, lanes: Array, active: int) -> None:
    """As `_step_stacks`, but a pot of several layers is woven afterwards, one game at a time."""
    for lane in range(active):
        laid, second_takes = _battle(rules, lanes, lane)
        earlier, later = _stacks(rules, lanes, lane, laid, second_takes)
        _take(rules, lanes, lane, laid, second_takes, earlier | later << laid)
        lanes[_OUTCOME + lane] = laid << 1 | second_takes
    disputes, card = 0, (1 << rules.width) - 1
    for lane in range(active):
        lanes[np.uint64(_FINISHED + disputes)] = lane
        disputes += lanes[_OUTCOME + lane] >> 1 > rules.width
    for lane in lanes[_FINISHED : _FINISHED + disputes]:
        laid, second_took = lanes[_OUTCOME + lane] >> 1, lanes[_OUTCOME + lane] & 1
        pile, held = _FIRST + second_took * _LANES + lane, lanes[_HELD + lane]
        start = held + second_took * (rules.total - 2 * held) - 2 * laid
        pot, woven, depth = _down(lanes[pile], start), 0, 0
        while depth < laid:
            layer = (pot >> depth & card) | (pot >> laid + depth & card) << rules.width
            woven |= layer << 2 * (depth if rules.layout == _LAID else laid - rules.width - depth)
            depth += rules.width
        lanes[pile] ^= (pot ^ woven) << start


@kernel
def _judge(rules: _Switches, lanes: Array, active: int) -> None:
    """Find each game's outcome so far. Loops show by Brent's test, from sweep to sweep."""
    for lane in range(active):
        first, second = lanes[_FIRST + lane], lanes[_SECOND + lane]
        held, depth, age = lanes[_HELD + lane], lanes[_DEPTH + lane], lanes[_AGE + lane]
        other, sizes = rules.total - held, held << 8 | depth
        old_first, old_second = lanes[_MARK_FIRST + lane], lanes[_MARK_SECOND + lane]
        old_sizes = lanes[_MARK_SIZES + lane]
        repeats = (first == old_first) & (second == old_second) & (sizes == old_sizes) & (age > 0)
        drawn = (held == other) | (rules.short_draws & (depth > 0))
        ending = DRAW if drawn else int((other > held) ^ rules.giveaway)
        going = (depth < held) & (depth < other)
        lanes[_OUTCOME + lane] = (ENDLESS if repeats else _GOING) if going else ending
        marks = age & (age + 1) == 0
        lanes[_MARK_FIRST + lane] = old_first ^ ((old_first ^ first) & -int(marks))
        lanes[_MARK_SECOND + lane] = old_second ^ ((old_second ^ second) & -int(marks))
        lanes[_MARK_SIZES + lane] = old_sizes ^ ((old_sizes ^ sizes) & -int(marks))
        lanes[_AGE + lane] = age + 1


@kernel
def _play_all(rules: _Switches, firsts: Array, seconds: Array, lanes: Array, found: Array) -> None:
    """Play every first pile against every second, and count into `found` by outcome."""
    active = finished = _LANES
    for lane in range(_LANES):
        lanes[_FINISHED + lane] = lane
    first, second = 0, 0
    while True:
        # From the last lane down, so that a lane which fills a gap is never itself finished.
        for index in range(finished - 1, -1, -1):
            lane = lanes[np.uint64(_FINISHED + index)] & 0xFFFF
            if first == len(firsts):
                active -= 1
                for field in range(0, _FINISHED, _LANES):
                    lanes[field + lane] = lanes[field + active]
                continue
            lanes[_FIRST + lane] = firsts[np.uint64(first)]
            lanes[_SECOND + lane] = seconds[np.uint64(second)]
            lanes[_HELD + lane], lanes[_DEAL + lane] = rules.dealt_first, first << 32 | second
            lanes[_DEPTH + lane] = lanes[_TRICKS + lane] = lanes[_AGE + lane] = 0
            second += 1
            if second == len(seconds):
                first, second = first + 1, 0
        if not active:
            return
        for _ in range(_STEPS_BETWEEN_SWEEPS):
            if rules.layout == _STACKS:
                _step_stacks(rules, lanes, active)
            else:
                _step_layers(rules, lanes, active)
        _judge(rules, lanes, active)
        finished = 0
        for lane in range(active):
            lanes[np.uint64(_FINISHED + finished)] = lane
            finished += lanes[_OUTCOME + lane] != _GOING
        for index in range(finished):
            lane = lanes[_FINISHED + index] & 0xFFFF
            outcome = lanes[_OUTCOME + lane] & 15
            tricks = lanes[_TRICKS + lane] + (lanes[_DEPTH + lane] > 0)
            found[outcome, _COUNT] += 1
            if tricks > found[outcome, _LONGEST]:
                found[outcome, _LONGEST], found[outcome, _EXAMPLE] = tricks, lanes[_DEAL + lane]

"""A two-player census that plays a cohort of games in step, each in one vector register.

A step compares the cards of a game's next few battles, looks the results up in the automaton, and
shuffles the bytes as that says. It has no branch, so the steps of several games overlap.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from drunkard.backends.compiled.lockstep.automaton import BATTLES_IN_A_STEP, ENDS, steps
from drunkard.backends.compiled.shared import intrinsics
from drunkard.backends.compiled.shared.dealer import ordered_rows
from drunkard.backends.compiled.shared.intrinsics import load_word, shift_down, store_word
from drunkard.backends.compiled.shared.jit import Array, Word, aligned, inlined, kernel, routine
from drunkard.backends.compiled.shared.tables import pickups, upsets
from drunkard.backends.tally import Tally, TallyJob
from drunkard.core.orders import count_orders
from drunkard.core.runs import DRAW, ENDLESS
from drunkard.games.dealing import deal_sizes
from drunkard.games.deck import Pile
from drunkard.games.war.rules import Rules

_DEALS_IN_A_CHUNK = 2**21
_MOST_ORDERS_OF_A_PILE = 2**19
_MOST_BITS_OF_A_DEAL = 64
_MOST_ORDERS_KEPT = 1024
_COHORT = 512
_RESULTS = 3**BATTLES_IN_A_STEP
# A game's word holds, from the low end: the number of its next move, its lane, and its tricks.
_LANE_SHIFT, _TRICKS_SHIFT = 22, 32
_MOVE = (1 << _LANE_SHIFT) - 1
_OUTCOMES = (0, 1, DRAW, ENDLESS)  # these stand in place of a move when the game is over
_LOOPED = _OUTCOMES.index(ENDLESS)
_DEAL = len(_OUTCOMES)  # the move that only turns up the first cards
_COUNT, _LONGEST, _EXAMPLE = range(3)
_EACH_PAIR = 0x0001000100010001  # the lowest bit of each of the four pairs of cards in a word
_FIRST_CARDS = 255 * _EACH_PAIR  # the low byte of each pair, which is the first seat's card
_Records: TypeAlias = Any  # an array whose rows have fields, which numba reads as attributes


class _Hands(NamedTuple):
    """All the deals in which the seats hold these cards, in any order."""

    first: Pile
    second: Pile
    mirrored: bool  # whether they stand for their mirror images too

    @property
    def orders(self) -> tuple[int, int]:
        return _count(_copies(self.first)), _count(_copies(self.second))

    @property
    def step(self) -> int:
        """How many orders of the first hand make a chunk."""
        return max(1, _DEALS_IN_A_CHUNK // self.orders[1])


def _copies(hand: Pile) -> tuple[int, ...]:
    return tuple(map(hand.count, dict.fromkeys(hand)))


_count = lru_cache(maxsize=1024)(count_orders)


def _ordered(hand: Pile, first: int, count: int) -> Array:
    """As `ordered_rows`. Most hands differ from an earlier one only in the names of their ranks."""
    if count > _MOST_ORDERS_KEPT:
        return ordered_rows(hand, first, count)
    return np.array(sorted(set(hand)), np.int16).take(_patterns(_copies(hand), first, count))


@lru_cache(maxsize=256)
def _patterns(copies: tuple[int, ...], first: int, count: int) -> Array:
    return ordered_rows(tuple(np.repeat(range(len(copies)), copies).tolist()), first, count)


def serves(rules: Rules) -> bool:
    deck = rules.deck
    return (
        0 < deck.size * (len(deck.ranks) - 1).bit_length() <= _MOST_BITS_OF_A_DEAL
        and sum(deal_sizes(rules)) == deck.size
        and len(deck.ranks) <= 16
        and all(hands.orders[1] <= _MOST_ORDERS_OF_A_PILE for hands in _plan(rules)[0])
    )


@lru_cache(maxsize=8)
def _plan(rules: Rules) -> tuple[list[_Hands], list[int]]:
    """The ways to share out the cards, and the number of the first chunk of each."""
    copies, sizes = rules.deck.copies, deal_sizes(rules)
    # Swapping equal piles swaps the winner, unless a rule goes by the seats or the order of play.
    first_way, second_way = pickups(rules)[:2]
    alike = first_way == second_way and not first_way["if_following"] and rules.short != "earlier"
    mirror = sizes[0] == sizes[1] and bool(alike)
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


class Census(TallyJob):
    """A chunk is some orders of one first hand, against all orders of the second."""

    method = "lockstep"

    @property
    def chunks(self) -> int:
        return _plan(self.model)[1][-1]

    def run(self, chunk: int) -> Tally:
        shares, starts = _plan(self.model)
        share = bisect_right(starts, chunk) - 1
        hands = shares[share]
        start = (chunk - starts[share]) * hands.step
        firsts = _ordered(hands.first, start, min(hands.step, hands.orders[0] - start))
        seconds = _ordered(hands.second, 0, hands.orders[1])
        found = _play(self.model, firsts, seconds)

        outcomes: Counter[int] = Counter()
        longest: dict[int, tuple[int, Pile]] = {}
        for outcome, (count, tricks, deal) in zip(_OUTCOMES, found.tolist(), strict=True):
            if not count:
                continue
            first, second = divmod(deal, len(seconds))
            first_pile, second_pile = firsts[first].tolist(), seconds[second].tolist()
            games = [(outcome, (*first_pile, *second_pile))]
            if hands.mirrored:
                mirror_outcome = 1 - outcome if outcome in (0, 1) else outcome
                games.append((mirror_outcome, (*second_pile, *first_pile)))
            for image, row in games:
                record = tricks, row
                outcomes[image] += count
                longest[image] = max(record, longest.get(image, record))
        played = len(firsts) * len(seconds)
        return Tally(outcomes, longest, covered=2 * played if hands.mirrored else played)


def _width(rules: Rules) -> int:
    """The bytes of a row of cards, in whole vectors."""
    return -(-rules.deck.size // 16) * 16


@lru_cache(maxsize=4)
def _moves(rules: Rules) -> Array:
    """By state and results: the order of the row, the places to compare next, the word's change."""
    step = steps(rules)
    fields = [("order", np.uint8, _width(rules)), ("places", np.int64), ("change", np.int64)]
    moves = aligned(step.states.shape, np.dtype(fields))
    states, tricks = step.states.astype(np.int64), step.tricks.astype(np.int64)
    states.flat[_DEAL] = ENDS  # a move of an end, which leaves the row as it is
    following = np.where(states < ENDS, states, states * _RESULTS)
    moves["order"][..., : rules.deck.size] = step.orders
    moves["places"] = step.places.astype(np.uint8).view("<i8")[states, 0]
    moves["change"] = following + (tricks << _TRICKS_SHIFT)
    moves = moves.ravel()
    moves["change"] -= np.arange(len(moves))
    return moves


def _play(rules: Rules, firsts: Array, seconds: Array) -> Array:
    """For each of `_OUTCOMES`: the number of games, the most tricks, and that game's number."""
    row = np.dtype([("cards", np.uint8, _width(rules))])
    first_rows, second_rows = np.zeros(len(firsts), row), np.zeros(len(seconds), row)
    first_rows["cards"][:, : firsts.shape[1]] = firsts
    second_rows["cards"][:, firsts.shape[1] : rules.deck.size] = seconds
    found = np.zeros((len(_OUTCOMES), 3), np.int64)
    found[:, _LONGEST] = -1
    rows, marked_rows = aligned((2, _COHORT), row)
    words, pairs, latest, marked = aligned((4, _COHORT + 8), np.dtype(np.int64))
    workspace = rows, marked_rows, words, pairs, latest, marked
    _play_all(_moves(rules), upsets(rules), first_rows, second_rows, *workspace, found)
    return found


@inlined
def _join(target: Any, first: Any, second: Any) -> None:
    for at in range(0, len(target.cards), 8):
        store_word(target.cards, at, load_word(first.cards, at) | load_word(second.cards, at))


@inlined
def _difference(first: Any, second: Any) -> Word:
    bits = 0
    for at in range(0, len(first.cards), 8):
        bits |= load_word(first.cards, at) ^ load_word(second.cards, at)
    return bits


@inlined
def _exceeds(cards: Word, others: Word) -> Word:
    """For four cards, each in the low byte of 16 bits: 1 where it is higher than the other."""
    return shift_down(cards + _FIRST_CARDS - others, 8) & _EACH_PAIR


@inlined
def _results(pairs: Word) -> Word:
    """The results of four battles, as a number in base 3."""
    first, second = pairs & _FIRST_CARDS, shift_down(pairs, 8) & _FIRST_CARDS
    # In each 16 bits: 0 for a tie, 1 if the first seat wins, and 2 if the second does.
    digits = _exceeds(first, second) + 2 * _exceeds(second, first)
    # In the first and the third 16 bits: two digits as one number.
    twos = digits + 3 * shift_down(digits, 16)
    return (twos + 9 * shift_down(twos, 32)) & 255


@inlined
def _lane(word: Word) -> Word:
    return (word >> _LANE_SHIFT) & (_COHORT - 1)


@routine
def _compare(upsets: Array, words: Array, pairs: Array, going: int) -> int:
    """Add the results of each game's pairs to its word, and drop the games that are over."""
    going_on = (going + 15) & -16  # whole vectors
    for index in range(going, going_on):
        words[index] = 0
    each_pair = pairs.view(np.int16)
    for upset in range(len(upsets)):  # the two cards of an upset change places
        low, high = upsets[upset, 0], upsets[upset, 1]
        one, other = np.int16(low | (high << 8)), np.int16(high | (low << 8))
        for index in range(4 * going_on):
            pair = each_pair[index]
            each_pair[index] = pair ^ ((one ^ other) if (pair == one) | (pair == other) else 0)
    for index in range(going_on):
        results = _results(pairs[index])
        goes_on = (words[index] & _MOVE) > _DEAL
        words[index] = words[index] + results if goes_on else 0
    kept = 0
    for group in range((going + 3) >> 2):
        kept += intrinsics.keep_nonzero(words, 4 * group, words, kept)
    return kept


@inlined
def _count_cohort(latest: Array, size: Word, start: Word, found: Array) -> None:
    """Add the games of a cohort that is over, whose first deal has the number `start`."""
    counts = 0  # 16 bits for each outcome
    for lane in range(size):
        end, tricks = latest[lane] & 3, latest[lane] >> _TRICKS_SHIFT
        counts += 1 << (16 * end)
        if tricks > found[end, _LONGEST]:
            found[end, _LONGEST], found[end, _EXAMPLE] = tricks, start + lane
    for end in range(len(_OUTCOMES)):
        found[end, _COUNT] += (counts >> (16 * end)) & 0xFFFF


@kernel
def _play_all(
    moves: Array,
    upsets: Array,
    firsts: Array,
    seconds: Array,
    rows: _Records,
    marked_rows: _Records,
    words: Array,
    pairs: Array,
    latest: Array,
    marked: Array,
    found: Array,
) -> None:
    """Play every first pile against every second. `words` and `pairs` are of the games that go on,
    and the other arrays go by lane."""
    deals = len(firsts) * len(seconds)
    for start in range(0, deals, _COHORT):
        going = size = min(_COHORT, deals - start)
        for first in range(start // len(seconds), (start + size - 1) // len(seconds) + 1):
            before = first * len(seconds) - start
            for lane in range(max(before, 0), min(before + len(seconds), size)):
                _join(rows[lane], firsts[np.uint64(first)], seconds[np.uint64(lane - before)])
                words[lane] = (lane << _LANE_SHIFT) | _DEAL
        # Looking early finds a loop sooner, but pays only where loops are common.
        first_mark = 8 if 32 * found[_LOOPED, _COUNT] > start else 32
        played = 0
        while going:
            for index in range(going):
                lane, move = _lane(words[index]), moves[words[index] & _MOVE]
                word, places = words[index] + move.change, move.places
                intrinsics.rearrange(rows[lane].cards, move.order)
                pairs[index] = intrinsics.pick_word(rows[lane].cards, places)
                words[index] = latest[lane] = word
            if played > first_mark:  # Brent's test
                for index in range(going):
                    lane = _lane(words[index])
                    other_move = (words[index] ^ marked[lane]) & _MOVE
                    if not (other_move | _difference(rows[lane], marked_rows[lane])):
                        words[index] = latest[lane] = _LOOPED
            going = _compare(upsets, words, pairs, going)
            is_power_of_two = (played & (played - 1)) == 0
            if played >= first_mark and is_power_of_two:
                for index in range(going):
                    lane = _lane(words[index])
                    _join(marked_rows[lane], rows[lane], rows[lane])  # a copy
                    marked[lane] = latest[lane]
            played += 1
        _count_cohort(latest, size, start, found)

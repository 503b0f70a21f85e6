"""The general kernel: any rules, any number of players. `drunkard._game` is its slow twin.

A game is two arrays. `cards[seat]` is a ring that holds the seat's pile and then its side pile.
`state` has one row for each of the fields below, with a column for each seat.
"""

from typing import NamedTuple

import numpy as np

from drunkard._chance import flip_threshold
from drunkard._engine.jit import Array, Word, inlined, kernel
from drunkard._rules import CHOICES, Rules

DRAW, ENDLESS, UNKNOWN = 8, 9, 10  # an outcome below these is the winner's seat
OUTCOME, TRICKS, BATTLES, PERIOD = range(
    4
)  # the columns of a result; a loop's TRICKS is its lead-in

_GOING, _NOBODY, _DRAWN = -1, -2, -3
_RING = 1024
_TOP, _HELD, _FRONT, _LAID, _ORDER, _FIGHTERS, _GAME = range(7)
_LEADER, _RANDOM, _DRAWS, _BATTLES = range(4)  # the columns of the row _GAME
_SEAT, _LAYERS, _WINNER, _LOSER, _LAST_PAIR, _SORTED, _SHUFFLED, _FREE = range(8)
_LOSE, _SHORT_DRAW, _LAST_CARD, _EARLIER = range(4)
_FIXED, _ROTATE, _TAKER = range(3)


class Switches(NamedTuple):
    """The rules as plain numbers."""

    players: int
    wrapped_rank: int  # the rank that the lowest beats, or -1
    three_way_next: bool
    stake: int
    all_dispute: bool
    short: int
    lead: int
    pickup: int
    bias: int  # as a threshold for 53 random bits, or -1
    side_shuffled: bool
    giveaway: bool
    redeal: bool
    extra_aside: bool


def switches(rules: Rules) -> Switches:
    side_shuffled = rules.winnings == "side-shuffled"
    return Switches(
        rules.players,
        len(rules.deck.ranks) - 1 if rules.wrap else -1,
        rules.three_way == "next",
        min(rules.face_down, _RING) + 1,
        rules.dispute == "all",
        CHOICES["short"].index(rules.short),
        CHOICES["lead"].index(rules.lead),
        _SEAT if side_shuffled else CHOICES["pickup"].index(rules.pickup),
        -1 if rules.bias is None else flip_threshold(rules.bias),
        side_shuffled,
        rules.goal == "giveaway",
        rules.after_out == "redeal",
        rules.extra == "aside",
    )


def play_rows(
    rules: Rules, rows: Array, sizes: Array, seeds: Array, max_tricks: int, lead_ins: bool
) -> Array:
    """Cut each row of cards into piles and play it. One row of `sizes` may serve all the games."""
    results = np.zeros((len(rows), 4), np.int64)
    cards, state = np.zeros((2, 8, _RING), np.int16), np.zeros((2, 7, 8), np.int64)
    pot = np.zeros(_RING, np.int16)
    _play_rows(
        switches(rules), rows, sizes, seeds, max_tricks, lead_ins, cards, state, pot, results
    )
    return results


@inlined
def _random_bits(state: Array) -> Word:
    word = np.uint64(state[_GAME, _RANDOM]) + np.uint64(0x9E3779B97F4A7C15)
    state[_GAME, _RANDOM] = word
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((word ^ word >> np.uint64(31)) >> np.uint64(11))


@kernel
def _shuffle(state: Array, ring: Array, start: int, count: int) -> None:
    differ = False
    for last in range(1, count):
        here = (start + last) & (_RING - 1)
        there = (start + (_random_bits(state) * (last + 1) >> 53)) & (_RING - 1)
        differ |= ring[here] != ring[start & (_RING - 1)]
        ring[here], ring[there] = ring[there], ring[here]
    state[_GAME, _DRAWS] += differ


@kernel
def _sort(ring: Array, start: int, count: int, direction: int) -> None:
    for last in range(start + 1, start + count):
        card, place = ring[last & (_RING - 1)], last
        while place > start and (ring[(place - 1) & (_RING - 1)] - card) * direction > 0:
            ring[place & (_RING - 1)] = ring[(place - 1) & (_RING - 1)]
            place -= 1
        ring[place & (_RING - 1)] = card


@inlined
def _card(cards: Array, state: Array, seat: int, depth: int) -> Word:
    return cards[seat, (state[_TOP, seat] + depth) & (_RING - 1)]


@inlined
def _in_hand(state: Array, seat: int) -> Word:
    return state[_HELD, seat] - state[_LAID, seat]


@inlined
def _lay(rules: Switches, cards: Array, state: Array, seat: int, count: int) -> None:
    laid = min(state[_LAID, seat] + count, state[_HELD, seat])
    front = state[_FRONT, seat]
    if rules.side_shuffled and laid > front:
        _shuffle(state, cards[seat], state[_TOP, seat] + front, state[_HELD, seat] - front)
        state[_FRONT, seat] = state[_HELD, seat]
    state[_LAID, seat] = laid


@inlined
def _best_card(rules: Switches, cards: Array, state: Array, fighters: int) -> Word:
    best, best_unwrapped, lowest_is_up = -1, -1, False
    for place in range(fighters):
        seat = state[_FIGHTERS, place]
        card = _card(cards, state, seat, state[_LAID, seat] - 1)
        best = max(best, card)
        best_unwrapped = max(best_unwrapped, -1 if card == rules.wrapped_rank else card)
        lowest_is_up |= card == 0
    if lowest_is_up and best == rules.wrapped_rank:
        return best_unwrapped if rules.three_way_next else 0
    return best


@inlined
def _fight(rules: Switches, cards: Array, state: Array, fighters: int) -> Word:
    """The taker's seat, or _NOBODY, or _DRAWN."""
    while True:
        state[_GAME, _BATTLES] += 1
        best = _best_card(rules, cards, state, fighters)
        tied, first_tied, staying = 0, 0, 0
        for place in range(fighters):
            seat = state[_FIGHTERS, place]
            is_best = _card(cards, state, seat, state[_LAID, seat] - 1) == best
            first_tied = seat if is_best & (tied == 0) else first_tied
            tied += is_best
            state[_FIGHTERS, staying] = seat
            staying += is_best | rules.all_dispute
        if tied == 1:
            return first_tied
        fighters = staying

        paying, most, richest = 0, -1, _NOBODY
        for place in range(fighters):
            seat = state[_FIGHTERS, place]
            held = _in_hand(state, seat)
            paying += held >= rules.stake
            if held >= most:
                most, richest = held, seat if held > most else _NOBODY
        if paying < fighters:
            if rules.short == _SHORT_DRAW:
                return _DRAWN
            if rules.short == _EARLIER:
                return first_tied
            if rules.short == _LAST_CARD and most == 0:
                return _NOBODY
        decided = rules.short == _LOSE and paying < 2
        staying = 0
        for place in range(fighters):
            seat = state[_FIGHTERS, place]
            state[_FIGHTERS, staying] = seat
            staying += rules.short != _LOSE or _in_hand(state, seat) >= rules.stake
            if not (decided and seat == richest):
                _lay(rules, cards, state, seat, rules.stake)
        if decided:
            return richest
        fighters = staying


@inlined
def _gather(rules: Switches, cards: Array, state: Array, pot: Array, seats: int, taker: int) -> int:
    """Put the table into `pot` in the order of picking up, and give its size."""
    pickup = rules.pickup
    if pickup == _SHUFFLED and rules.bias >= 0:
        state[_GAME, _DRAWS] += 0 < rules.bias < 2**53
        pickup = _WINNER if _random_bits(state) < rules.bias else _LOSER
    taker_first = (pickup == _WINNER) | (pickup == _LAST_PAIR)
    taker_moves = taker_first | (pickup == _LOSER)
    placed, deepest = int(taker_first), 0
    state[_FIGHTERS, 0] = taker
    for place in range(seats):
        seat = state[_ORDER, place]
        deepest = max(deepest, state[_LAID, seat])
        if not (taker_moves and seat == taker):
            state[_FIGHTERS, placed] = seat
            placed += 1
    if pickup == _LOSER:
        state[_FIGHTERS, placed] = taker

    size = 0
    if (pickup == _LAYERS) | (pickup == _LAST_PAIR):
        for step in range(deepest):
            layer = step if pickup == _LAYERS else deepest - 1 - step
            for place in range(seats):
                seat = state[_FIGHTERS, place]
                if layer < state[_LAID, seat]:
                    pot[size] = _card(cards, state, seat, layer)
                    size += 1
        return size
    for place in range(seats):
        seat = state[_FIGHTERS, place]
        for layer in range(state[_LAID, seat]):
            pot[size] = _card(cards, state, seat, layer)
            size += 1
    if pickup == _SORTED:
        _sort(pot, 0, size, -1)
    elif pickup >= _SHUFFLED:
        _shuffle(state, pot, 0, size)
    return size


@kernel
def _redeal(rules: Switches, cards: Array, state: Array, pot: Array, seats: int) -> None:
    size = 0
    for from_side in range(2):
        for seat in range(rules.players):
            front = state[_FRONT, seat] if rules.side_shuffled else state[_HELD, seat]
            for depth in range(
                front if from_side else 0, state[_HELD, seat] if from_side else front
            ):
                pot[size] = _card(cards, state, seat, depth)
                size += 1
    _shuffle(state, pot, 0, size)
    dealt, served = 0, 0
    for seat in range(rules.players):
        if state[_HELD, seat]:
            count = size // seats + (not rules.extra_aside and served < size % seats)
            _set_pile(cards, state, seat, pot, dealt, count)
            dealt, served = dealt + count, served + 1


@kernel
def _set_pile(cards: Array, state: Array, seat: int, row: Array, start: int, count: int) -> None:
    state[_TOP, seat], state[_HELD, seat], state[_FRONT, seat] = 0, count, count
    for depth in range(count):
        cards[seat, depth] = row[start + depth]


@kernel
def _trick(rules: Switches, cards: Array, state: Array, pot: Array) -> Word:
    """Play one trick in place, and give the game's outcome or _GOING."""
    seats, seat = 0, state[_GAME, _LEADER]
    for _ in range(rules.players):
        state[_LAID, seat] = 0
        if state[_HELD, seat]:
            state[_ORDER, seats] = state[_FIGHTERS, seats] = seat
            seats += 1
            _lay(rules, cards, state, seat, 1)
        seat = 0 if seat + 1 == rules.players else seat + 1
    taker = _fight(rules, cards, state, seats)
    if taker == _DRAWN:
        return DRAW
    size = 0 if taker == _NOBODY else _gather(rules, cards, state, pot, seats, taker)

    left, last_in, last_out = 0, DRAW, DRAW
    for place in range(seats):
        seat = state[_ORDER, place]
        state[_TOP, seat] += state[_LAID, seat]
        state[_HELD, seat] -= state[_LAID, seat]
        state[_FRONT, seat] -= state[_LAID, seat] * rules.side_shuffled
        if (state[_HELD, seat] > 0) | (seat == taker):
            left, last_in = left + 1, seat
        else:
            last_out = seat
    if taker != _NOBODY:
        top, front = state[_TOP, taker], state[_FRONT, taker]
        for index in range(size):
            cards[taker, (top + state[_HELD, taker] + index) & (_RING - 1)] = pot[index]
        state[_HELD, taker] += size
        if rules.side_shuffled:
            _sort(cards[taker], top + front, state[_HELD, taker] - front, 1)

    if left < seats:
        if rules.giveaway:
            return last_out if left == seats - 1 else DRAW
        if left < 2:
            return last_in
        if rules.redeal:
            _redeal(rules, cards, state, pot, left)
    leader = 0 if rules.lead == _FIXED else state[_GAME, _LEADER] + (rules.lead == _ROTATE)
    if rules.lead == _TAKER and taker != _NOBODY:
        leader = taker
    while leader == rules.players or not state[_HELD, leader]:
        leader = 0 if leader == rules.players else leader + 1
    state[_GAME, _LEADER] = leader
    return _GOING


@inlined
def _same_position(rules: Switches, cards: Array, state: Array) -> bool:
    """Whether games 0 and 1 are at the same position."""
    for seat in range(rules.players):
        held = state[0, _HELD, seat]
        if held != state[1, _HELD, seat]:
            return False
        if rules.side_shuffled and state[0, _FRONT, seat] != state[1, _FRONT, seat]:
            return False
        for depth in range(held):
            if _card(cards[0], state[0], seat, depth) != _card(cards[1], state[1], seat, depth):
                return False
    return bool(state[0, _GAME, _LEADER] == state[1, _GAME, _LEADER])


@kernel
def _mark(rules: Switches, cards: Array, state: Array) -> None:
    """Copy the position of game 0 to game 1."""
    for seat in range(rules.players):
        state[1, _TOP, seat] = 0
        state[1, _HELD, seat], state[1, _FRONT, seat] = (
            state[0, _HELD, seat],
            state[0, _FRONT, seat],
        )
        for depth in range(state[0, _HELD, seat]):
            cards[1, seat, depth] = _card(cards[0], state[0], seat, depth)
    state[1, _GAME, _LEADER] = state[0, _GAME, _LEADER]


@kernel
def _begin(cards: Array, state: Array, row: Array, sizes: Array, seed: Word) -> None:
    dealt = 0
    for seat in range(len(sizes)):
        _set_pile(cards, state, seat, row, dealt, sizes[seat])
        dealt += sizes[seat]
    state[_GAME, _LEADER] = state[_GAME, _DRAWS] = state[_GAME, _BATTLES] = 0
    state[_GAME, _RANDOM] = seed


@kernel
def _play_rows(
    rules: Switches,
    rows: Array,
    sizes: Array,
    seeds: Array,
    max_tricks: int,
    lead_ins: bool,
    cards: Array,
    state: Array,
    pot: Array,
    results: Array,
) -> None:
    for game in range(len(rows)):
        row, piles = rows[game], sizes[min(game, len(sizes) - 1)]
        _begin(cards[0], state[0], row, piles, seeds[game])
        # Brent's test, which starts afresh after each trick that had chance in it.
        outcome, tricks, last_chance, marked, next_mark = _GOING, 0, 0, -1, 8
        while outcome == _GOING:
            draws = state[0, _GAME, _DRAWS]
            outcome = _trick(rules, cards[0], state[0], pot)
            tricks += 1
            if outcome != _GOING:
                break
            if state[0, _GAME, _DRAWS] != draws:
                last_chance, marked, next_mark = tricks, -1, tricks + 8
            elif marked >= 0 and _same_position(rules, cards, state):
                outcome = ENDLESS
            elif tricks == next_mark:
                _mark(rules, cards, state)
                marked, next_mark = tricks, 2 * tricks - last_chance
            if outcome == _GOING and tricks >= max_tricks:
                outcome = UNKNOWN
        results[game, OUTCOME] = outcome
        if outcome != ENDLESS:
            results[game, TRICKS], results[game, BATTLES] = tricks, state[0, _GAME, _BATTLES]
            continue
        period = results[game, PERIOD] = tricks - marked
        if lead_ins:
            for twin in range(2):
                _begin(cards[twin], state[twin], row, piles, seeds[game])
                for _ in range(last_chance + twin * period):
                    _trick(rules, cards[twin], state[twin], pot)
            results[game, TRICKS] = last_chance
            while not _same_position(rules, cards, state):
                for twin in range(2):
                    _trick(rules, cards[twin], state[twin], pot)
                results[game, TRICKS] += 1

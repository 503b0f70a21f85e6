"""The general kernel: whole games of Drunkard under any rules, with the reference game's luck."""

import numpy as np

from drunkard.backends.compiled.general import piles
from drunkard.backends.compiled.general.hands import play_hands
from drunkard.backends.compiled.general.many_players import play_many_players
from drunkard.backends.compiled.general.piles import SPARE, STRETCH, Game, Switches
from drunkard.backends.compiled.general.trick import trick
from drunkard.backends.compiled.general.two_players import play_two_players
from drunkard.backends.compiled.shared import tables
from drunkard.backends.compiled.shared.jit import Array, Word, compact, inlined, kernel, signed
from drunkard.backends.compiled.shared.results import (
    BATTLES,
    MOST_TRICKS,
    OUTCOME,
    PERIOD,
    PILES,
    TRICKS,
    empty_results,
)
from drunkard.base.limits import CARDS
from drunkard.core.runs import DRAW, ENDLESS, UNKNOWN
from drunkard.games.war.rules import Rules

GOING = -1


def serves(rules: Rules) -> bool:
    return len(tables.upsets(rules)) <= piles.MOST_UPSETS and all(tables.pickups(rules)["known"])


def play_rows(
    rules: Rules, rows: Array, sizes: tuple[int, ...], max_tricks: int, seeds: Array | None = None
) -> Array:
    """One result for each row of cards, cut into piles of these sizes. Lead-ins are left out."""
    luck = np.zeros(len(rows), np.uint64) if seeds is None else seeds
    return play_deals(rules, rows, np.array([sizes]), max_tricks, luck, lead_ins=False)


def play_deals(
    rules: Rules,
    rows: Array,
    sizes: Array,
    max_tricks: int,
    seeds: Array,
    lead_ins: bool = True,
    deadlocks: bool = False,
    final_piles: bool = False,
) -> Array:
    """The same, with lead-ins, and with a row of `sizes` for each game or one for all."""
    results, limit = empty_results(rows, sizes, final_piles), min(max_tricks, MOST_TRICKS)
    rows, game, twin = piles.workspace(rules, rows)
    record, pickups = piles.switches(rules)
    _play_rows(record, pickups, rows, sizes, seeds, limit, lead_ins, deadlocks, game, twin, results)
    return results


@compact
def begin(rules: Switches, game: Game, row: Array, sizes: Array, seed: Word) -> None:
    dealt = 0
    for seat in range(len(sizes)):
        piles.copy_cards(row, dealt, game.cards, seat * STRETCH, sizes[seat])
        game.seat[seat], game.top[seat] = seat, seat * STRETCH
        game.side[seat] = game.end[seat] = seat * STRETCH + sizes[seat]
        dealt += sizes[seat]
    game.players, game.random = len(sizes), seed
    game.leader = game.tricks = game.battles = game.draws = game.used = game.ready = 0
    piles.sort_mixed_piles(rules, game)


@inlined
def _redeal(rules: Switches, game: Game) -> None:
    """Gather the piles and then the side piles, shuffle them all, and deal them out."""
    players, size = signed(game.players), 0
    for from_side in range(2):
        for place in range(players):
            top, end = signed(game.top[place]), signed(game.end[place])
            side = signed(game.side[place]) if rules.side_shuffled else end
            piles.sort(rules, game, side, end, signed(1))
            start, count = (side, end - side) if from_side else (top, side - top)
            piles.copy_cards(game.cards, start, game.cards, SPARE + size, count)
            size += count
    game.draws += piles.differ(game, signed(SPARE), SPARE + size)
    piles.shuffle(game, signed(SPARE), SPARE + size)
    dealt = 0
    for place in range(players):
        count = size // players
        if place < size % players and not rules.extra_aside:
            count += 1
        game.top[place] = top = game.seat[place] * STRETCH
        game.side[place] = game.end[place] = top + count
        piles.copy_cards(game.cards, SPARE + dealt, game.cards, top, count)
        dealt += count
    piles.sort_mixed_piles(rules, game)


@compact
def _drop_out(rules: Switches, game: Game) -> Word:
    """Take out the players who have no cards, and give the game's outcome or GOING."""
    players, left, leader, last_out = signed(game.players), 0, 0, 0
    for place in range(players):
        if game.top[place] == game.end[place]:
            last_out = signed(game.seat[place])
            continue
        game.seat[left], game.top[left] = game.seat[place], game.top[place]
        game.side[left], game.end[left] = game.side[place], game.end[place]
        left += 1
        leader += place < game.leader
    game.players = left
    game.leader = leader if leader < left else 0
    if rules.giveaway:
        return last_out if left == players - 1 else DRAW
    if left < 2:
        return signed(game.seat[0]) if left else DRAW
    if rules.redeal and game.tricks != rules.count_after:
        _redeal(rules, game)
    return GOING


@compact
def _count_cards(rules: Switches, game: Game) -> Word:
    """The outcome of a game that is stopped."""
    outcome, best = DRAW, -CARDS
    for place in range(game.players):
        held = signed(game.end[place]) - game.top[place]
        score = -held if rules.giveaway else held
        if score >= best:
            outcome, best = signed(game.seat[place]) if score > best else DRAW, score
    return outcome


@inlined
def _outcome(rules: Switches, game: Game) -> Word:
    outcome = GOING
    for place in range(game.players):
        if game.top[place] == game.end[place]:
            outcome = _drop_out(rules, game)
            break
    if outcome == GOING and 0 < rules.count_after <= game.tricks:
        return _count_cards(rules, game)
    return outcome


@compact
def advance(rules: Switches, pickups: Array, game: Game, most: int) -> Word:
    """Play from one trick to `most`, and give the outcome or GOING.

    Before the last of these tricks, no pile's size has changed by as much as `most`.
    """
    players, place, before = signed(game.players), signed(game.leader), game.tricks
    for _ in range(players):
        if game.top[place] >= game.seat[place] * STRETCH + piles.REWIND_AT:
            piles.move_pile(game, place, game)
        if rules.side_shuffled and game.top[place] == game.side[place]:
            piles.turn_over(rules, game, place)
        place = 0 if place + 1 == players else place + 1
    if players == 2 and not rules.mixed:
        play_two_players(rules, pickups, game, min(most, CARDS))
    elif most > 1 and not rules.mixed:
        play_many_players(rules, pickups, game, min(most // players, CARDS))
    if game.tricks == before and not trick(rules, pickups, game):
        return DRAW
    return _outcome(rules, game)


@inlined
def _hurry(rules: Switches, pickups: Array, game: Game, stop: Word) -> Word:
    """As `advance`, up to the trick `stop`, while no loop is looked for."""
    if rules.mixed:
        play_hands(rules, game, stop)
        outcome = _outcome(rules, game)
        if outcome != GOING or game.tricks == stop:
            return outcome
    return advance(rules, pickups, game, stop - game.tricks)


@compact
def same(rules: Switches, game: Game, twin: Game) -> bool:
    """Whether the piles and the leader are the same, and chance has had no say between the two."""
    if (game.draws, game.players, game.leader) != (twin.draws, twin.players, twin.leader):
        return False
    for place in range(game.players):
        top, end = signed(game.top[place]), signed(game.end[place])
        apart, side = twin.top[place] - top, signed(game.side[place])
        if twin.end[place] != end + apart:
            return False
        if rules.side_shuffled:
            if twin.side[place] != side + apart:
                return False
            piles.sort(rules, game, side, end, signed(1))
            piles.sort(rules, twin, side + apart, end + apart, signed(1))
        for index in range(top, end):
            if game.cards[np.uint64(index)] != twin.cards[np.uint64(index + apart)]:
                return False
    return True


@inlined
def remember(game: Game, mark: Game) -> None:
    for place in range(signed(game.players)):
        piles.move_pile(game, place, mark)
    mark.players, mark.leader, mark.draws = game.players, game.leader, game.draws
    mark.tricks, mark.battles = game.tricks, game.battles


@inlined
def skip_loops(game: Game, mark: Game, last: Word) -> None:
    """The game has come back to `mark`. Count the further rounds that end before trick `last`."""
    period = game.tricks - mark.tricks
    rounds = max(0, last - 1 - game.tricks) // period
    game.tricks += rounds * period
    game.battles += rounds * (game.battles - mark.battles)


@compact
def _look_for_loop(rules: Switches, pickups: Array, game: Game, mark: Game, tricks: int) -> Word:
    """Mark the position, and play so many tricks, or until it comes back or chance has a say."""
    remember(game, mark)
    outcome, size = GOING, signed(game.end[0]) - game.top[0]
    off = 0  # how far the first pile is from that size; until it is back, nothing need be compared
    while outcome == GOING and game.tricks < mark.tricks + tricks and game.draws == mark.draws:
        tricks_left = mark.tricks + tricks - game.tricks
        outcome = advance(rules, pickups, game, min(max(off, 1), tricks_left))
        off = abs(signed(game.end[0]) - game.top[0] - size)
        if outcome == GOING and not off and same(rules, game, mark):
            return ENDLESS
    return outcome


@inlined
def _beats(rules: Switches, card: Word, other: Word) -> bool:
    if card > other:
        return not piles.is_upset(rules, other, card)
    return card < other and piles.is_upset(rules, card, other)


@compact
def _is_deadlocked(rules: Switches, game: Game) -> bool:
    """The twin of `deadlocking_card`. A card that beats all others wins the first pass."""
    best, holders, with_no_other = signed(game.cards[game.top[0]]), 0, 0
    for place in range(game.players):
        for index in range(game.top[place], game.end[place]):
            if _beats(rules, signed(game.cards[index]), best):
                best = signed(game.cards[index])
    for place in range(game.players):
        copies = 0
        for index in range(game.top[place], game.end[place]):
            if _beats(rules, signed(game.cards[index]), best):
                return False
            copies += game.cards[index] == best
        holders += copies > 0
        with_no_other += game.top[place] + copies == game.end[place]
    needed = signed(game.players) if rules.stops_at_a_dropout else 2
    return bool(holders >= needed or with_no_other > 1)


@inlined
def _lead_in(rules: Switches, pickups: Array, game: Game, twin: Game, period: Word) -> Word:
    """Both are at the start. One goes a period ahead, and they meet where the loop begins."""
    while game.tricks < period:
        advance(rules, pickups, game, period - game.tricks)
    while not same(rules, game, twin):
        advance(rules, pickups, game, signed(1))
        advance(rules, pickups, twin, signed(1))
    return twin.tricks


@compact
def _write_piles(rules: Switches, game: Game, seats: Word, result: Array) -> None:
    column = PILES + seats
    for place in range(game.players):
        top, end = signed(game.top[place]), signed(game.end[place])
        if rules.side_shuffled:
            piles.sort(rules, game, signed(game.side[place]), end, signed(1))
        result[PILES + game.seat[place]] = end - top
        for index in range(top, end):
            result[column] = game.cards[index]
            column += 1


@kernel
def _play_rows(
    rules: Switches,
    pickups: Array,
    rows: Array,
    sizes: Array,
    seeds: Array,
    max_tricks: int,
    lead_ins: bool,
    deadlocks: bool,
    game: Game,
    twin: Game,
    results: Array,
) -> None:
    unwatched = 8 + rows.shape[1] ** 2 // 2  # most games end before loops are looked for
    max_tricks = min(max_tricks, rules.count_after or max_tricks)
    for index in range(len(rows)):
        row, cuts, result = rows[index], sizes[min(index, len(sizes) - 1)], results[index]
        begin(rules, game, row, cuts, seeds[index])
        outcome, capped, deadlocked = GOING, False, False
        # The next look for a loop begins at the trick `stop`, and lasts for `span` tricks.
        stop = span = unwatched
        while outcome == GOING and not capped:
            if deadlocks and _is_deadlocked(rules, game):
                deadlocked = True
                break
            if game.tricks < min(stop, max_tricks):
                outcome = _hurry(rules, pickups, game, min(stop, max_tricks))
                continue
            # Brent's test. From the limit it looks ahead, for a loop that closed unnoticed.
            capped = game.tricks == max_tricks
            tricks = max_tricks if capped else min(span, max_tricks - game.tricks)
            outcome = _look_for_loop(rules, pickups, game, twin, tricks)
            if outcome == ENDLESS and rules.count_after:
                skip_loops(game, twin, max_tricks)
                outcome = GOING
            if game.draws != twin.draws:  # chance has had a say, so begin afresh
                stop, span = game.tricks + unwatched, unwatched
            else:
                stop, span = 0, 2 * span
        if deadlocked:
            result[OUTCOME], result[TRICKS] = ENDLESS, game.tricks if lead_ins else 0
        elif capped:
            result[OUTCOME], result[TRICKS], result[BATTLES] = UNKNOWN, max_tricks, twin.battles
        elif outcome != ENDLESS:
            result[OUTCOME], result[TRICKS], result[BATTLES] = outcome, game.tricks, game.battles
            if len(result) > PILES:
                _write_piles(rules, game, len(cuts), result)
        if outcome != ENDLESS:
            continue
        period, lead_in = game.tricks - twin.tricks, 0
        if lead_ins or capped:
            begin(rules, game, row, cuts, seeds[index])
            begin(rules, twin, row, cuts, seeds[index])
            lead_in = _lead_in(rules, pickups, game, twin, period)
        if lead_in + period <= max_tricks:
            result[OUTCOME], result[TRICKS] = ENDLESS, lead_in if lead_ins else 0
            result[BATTLES], result[PERIOD] = 0, period

"""Whole games of a compiled trick, with Brent's test for loops."""

from typing import Any, TypeAlias

import numba
from numba.extending import intrinsic

from drunkard.backends.compiled.shared.jit import Array, Word, compact, inlined, routine, signed
from drunkard.backends.compiled.shared.results import OUTCOME, PERIOD, PILES, TRICKS
from drunkard.backends.compiled.table.methods import GOING, RING, Game, require
from drunkard.core.runs import ENDLESS, UNKNOWN
from drunkard.games.table.trick_table import COUNTERS

CompiledTrick: TypeAlias = Any
"""Plays one trick of a `Game`, and gives the outcome or GOING."""

STOP, NEXT_GAME = range(2)
"""The places in `control`: a flag by which another thread ends the work, and the game in hand."""
_NO_MARK = -1  # in `draws`, so that no position is the same


def _read_afresh(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    control = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.load_atomic(control.data, "monotonic", 8)


_must_stop: Any = intrinsic(lambda _, control: (numba.int64(control), _read_afresh))


@compact
def _begin(game: Game, row: Array, sizes: Array, seed: Word) -> None:
    dealt = 0
    for seat in range(len(sizes)):
        for place in range(sizes[seat]):
            game.piles[seat, place] = row[dealt + place]
        game.top[seat], game.end[seat] = 0, sizes[seat]
        dealt += sizes[seat]
    for number in range(COUNTERS):
        game.counters[number] = 0
    game.laid = game.tricks = game.draws = 0
    game.declared, game.random = GOING, seed


@compact
def _remember(game: Game, mark: Game) -> None:
    for seat in range(len(game.top)):
        mark.top[seat], mark.end[seat] = 0, game.end[seat] - game.top[seat]
        for place in range(mark.end[seat]):
            mark.piles[seat, place] = game.piles[seat, (game.top[seat] + place) & (RING - 1)]
    for number in range(COUNTERS):
        mark.counters[number] = game.counters[number]
    mark.tricks, mark.draws = game.tricks, game.draws


@compact
def _same(game: Game, twin: Game) -> bool:
    """Whether the position is the same, and luck has had no say between the two."""
    for seat in range(len(game.top)):
        top, twins_top = game.top[seat], twin.top[seat]
        if game.end[seat] - top != twin.end[seat] - twins_top:
            return False
        for place in range(game.end[seat] - top):
            card = game.piles[seat, (top + place) & (RING - 1)]
            if card != twin.piles[seat, (twins_top + place) & (RING - 1)]:
                return False
    for number in range(COUNTERS):
        if game.counters[number] != twin.counters[number]:
            return False
    return bool(game.draws == twin.draws)


@compact
def _write_piles(game: Game, seats: Word, result: Array) -> None:
    column = PILES + seats
    for seat in range(seats):
        result[PILES + seat] = game.end[seat] - game.top[seat]
        for place in range(game.top[seat], game.end[seat]):
            result[column] = game.piles[seat, place & (RING - 1)]
            column += 1


@inlined
def _fingerprint(game: Game) -> Word:
    """The size and the top card of the first pile, which tell most positions apart."""
    size = game.end[0] - game.top[0]
    return size * (RING + game.piles[0, game.top[0] & (RING - 1)])


@routine
def _advance(trick: CompiledTrick, game: Game, mark: Game, stop: Word, control: Array) -> Word:
    """Play until there have been `stop` tricks, and give the outcome or GOING."""
    marked = _fingerprint(mark)
    while game.tricks < stop:
        require(_must_stop(control) == 0)
        outcome = trick(game)
        game.tricks += 1
        if outcome != GOING:
            return outcome
        if game.draws == mark.draws and _fingerprint(game) == marked and _same(game, mark):
            return ENDLESS
    return GOING


@inlined
def _lead_in(trick: CompiledTrick, game: Game, twin: Game, period: Word, control: Array) -> Word:
    """Both are at the start. One goes a period ahead, and they meet where the loop begins."""
    while game.tricks < period:
        _advance(trick, game, twin, period, control)
    while not _same(game, twin):
        _advance(trick, game, twin, game.tricks + 1, control)
        _advance(trick, twin, game, twin.tricks + 1, control)
    return twin.tricks


# It is compiled anew for each trick, and so is not kept on disk.
@numba.njit(nogil=True, _nrt=False, no_cfunc_wrapper=True, no_rewrites=True)  # type: ignore[untyped-decorator]
def play_games(
    trick: CompiledTrick,
    rows: Array,
    sizes: Array,
    seeds: Array,
    max_tricks: int,
    lead_ins: bool,
    has_luck: bool,
    game: Game,
    mark: Game,
    control: Array,
    results: Array,
) -> None:
    """Play the rows from `control[NEXT_GAME]` on. If it raises, that is the game at fault."""
    unwatched = 8 + rows.shape[1] ** 2 // 4  # most games end before loops are looked for
    while control[NEXT_GAME] < len(rows):
        index = control[NEXT_GAME]
        row, cuts, result = rows[index], sizes[min(index, len(sizes) - 1)], results[index]
        _begin(game, row, cuts, seeds[index])
        mark.draws = _NO_MARK
        outcome = _advance(trick, game, mark, min(unwatched, max_tricks), control)
        capped = False
        while outcome == GOING and not capped:
            # From the limit it looks ahead, for a loop that closed unnoticed.
            capped = game.tricks == max_tricks
            _remember(game, mark)
            stop = 2 * game.tricks if capped else min(3 * game.tricks, max_tricks)
            outcome = _advance(trick, game, mark, stop, control)
        require(has_luck or game.draws == 0)
        period, lead_in = game.tricks - mark.tricks, signed(0)
        if outcome == ENDLESS and (lead_ins or capped):
            _begin(game, row, cuts, seeds[index])
            _begin(mark, row, cuts, seeds[index])
            lead_in = _lead_in(trick, game, mark, period, control)
        if outcome == ENDLESS and lead_in + period <= max_tricks:
            result[OUTCOME], result[PERIOD] = ENDLESS, period
            result[TRICKS] = lead_in if lead_ins else 0
        elif capped:
            result[OUTCOME], result[TRICKS] = UNKNOWN, max_tricks
        else:
            result[OUTCOME], result[TRICKS] = outcome, game.tricks
            if len(result) > PILES:
                _write_piles(game, len(cuts), result)
        control[NEXT_GAME] += 1

"""The compiled twin of `TrickTable`. A user's code sees its methods, and none of its memory."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

import numba
import numpy as np
from numba import types
from numba.extending import (
    intrinsic,
    models,
    overload_attribute,
    overload_method,
    register_model,
)

from drunkard.backends.compiled.shared.dealer import GOLDEN, mixed
from drunkard.backends.compiled.shared.jit import Word, inlined, signed
from drunkard.base.limits import CARDS, PLAYERS
from drunkard.core.chance import RANDOM_BITS
from drunkard.core.runs import DRAW
from drunkard.games.table.trick_table import COUNTERS, MOST_COUNTED, MOST_SIDES

GOING = -1
RING = 1 << (CARDS - 1).bit_length()
"""Each pile is a ring of so many places. Its `top` and `end` only ever count up."""
LISTS, LIST_LENGTH = 2048, 120
"""How many short lists one trick may make, and how long each may be."""

GAME = np.dtype(
    [
        ("top", np.int64, PLAYERS),
        ("end", np.int64, PLAYERS),
        ("laid", np.int64),  # the number of cards on the table
        ("declared", np.int64),  # the outcome that the trick has declared, or GOING
        ("tricks", np.int64),
        ("random", np.uint64),
        ("draws", np.int64),  # as in `SeededChance`
        ("ranks", np.int64),
        ("counters", np.int64, COUNTERS),
        ("table", np.int16, CARDS),
        ("piles", np.int16, (PLAYERS, RING)),
        ("lists_used", np.int64),
        ("list_lengths", np.int64, LISTS),
        ("lists", np.int64, (LISTS, LIST_LENGTH)),
    ],
    align=True,
)
GAME_TYPE = numba.from_dtype(GAME)
Game: TypeAlias = Any
"""A record of the type `GAME`."""
Table: TypeAlias = Any
"""The same record, as a `TableType`."""


class GiveUpError(Exception):
    """Python must play this game."""


@numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)  # type: ignore[untyped-decorator]
def require(condition: Word) -> None:
    if not condition:
        raise GiveUpError


class TableType(types.Type):  # type: ignore[misc]
    """The number of players is part of the type, so that loops over the seats are unrolled."""

    def __init__(self, players: int) -> None:
        self.players = players
        super().__init__(f"TrickTable({players} players)")


register_model(TableType)(models.OpaqueModel)


def _same_address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.bitcast(values[0], context.get_value_type(signature.return_type))


def table_maker(players: int) -> Any:
    """A compiled function that gives the `Table` of a `Game`."""
    return intrinsic(lambda _, game: (TableType(players)(game), _same_address))


game_of: Any = intrinsic(lambda _, table: (GAME_TYPE(table), _same_address))
INLINED = {"forceinline": True, "_nrt": False, "boundscheck": False, "no_rewrites": True}


def _method(function: Callable[..., Any]) -> None:
    choose = wraps(function)(lambda *types, **named: function)
    overload_method(TableType, function.__name__, jit_options=INLINED)(choose)


def _players(table: TableType) -> Callable[[Table], int]:
    players = table.players
    return lambda table: players


def _ranks(table: TableType) -> Callable[[Table], int]:
    return lambda table: game_of(table).ranks


overload_attribute(TableType, "players", jit_options=INLINED, strict=False)(_players)
overload_attribute(TableType, "ranks", jit_options=INLINED, strict=False)(_ranks)


@inlined
def _whole(value: Word, least: Word, most: Word) -> Word:
    whole = signed(value | 0)  # the `|` does not compile for a float
    require((least <= whole) & (whole <= most))
    return whole


@inlined
def _seat(table: Table, seat: Word) -> Word:
    return _whole(seat, signed(0), table.players - 1)


@inlined
def _below(game: Game, bound: Word) -> Word:
    """A random number, drawn as `SeededChance` draws it."""
    game.random += GOLDEN
    bits = mixed(game.random) >> np.uint64(64 - RANDOM_BITS)
    return bits * np.uint64(bound) >> np.uint64(RANDOM_BITS)


@_method
def held(table: Table, seat: Word) -> Word:
    game, own = game_of(table), _seat(table, seat)
    return game.end[own] - game.top[own]


@_method
def lay(table: Table, seat: Word) -> Word:
    game, own = game_of(table), _seat(table, seat)
    top, laid = game.top[own], game.laid
    require(top != game.end[own])
    card = game.piles[own, top & (RING - 1)]
    game.table[laid & (RING - 1)] = card
    game.top[own], game.laid = top + 1, laid + 1
    return signed(card)


@_method
def shuffle(table: Table) -> None:
    game, differ = game_of(table), False
    for last in range(1, game.laid):
        other, card = _below(game, last + 1), game.table[last]
        differ |= card != game.table[0]
        game.table[last] = game.table[other]
        game.table[other] = card
    game.draws += differ


@_method
def give(table: Table, seat: Word) -> None:
    game, own = game_of(table), _seat(table, seat)
    end, laid = game.end[own], game.laid
    for place in range(laid):
        game.piles[own, (end + place) & (RING - 1)] = game.table[place]
    game.end[own], game.laid = end + laid, 0


@_method
def give_card(table: Table, seat: Word, rank: Word) -> None:
    game, own, found = game_of(table), _seat(table, seat), 0
    card = _whole(rank, signed(0), game.ranks - 1)
    while found < game.laid and game.table[found] != card:
        found += 1
    require(found < game.laid)
    game.laid -= 1
    for place in range(found, game.laid):
        game.table[place] = game.table[place + 1]
    game.piles[own, game.end[own] & (RING - 1)] = card
    game.end[own] += 1


@_method
def discard(table: Table) -> None:
    game_of(table).laid = 0


@_method
def roll(table: Table, sides: Word) -> Word:
    game, bound = game_of(table), _whole(sides, signed(1), signed(MOST_SIDES))
    game.draws += bound > 1
    return signed(_below(game, bound))


@_method
def counter(table: Table, number: Word) -> Word:
    return game_of(table).counters[_whole(number, signed(0), signed(COUNTERS - 1))]


@_method
def set_counter(table: Table, number: Word, value: Word) -> None:
    counted = _whole(value, signed(-MOST_COUNTED), signed(MOST_COUNTED))
    game_of(table).counters[_whole(number, signed(0), signed(COUNTERS - 1))] = counted


@_method
def declare_winner(table: Table, seat: Word) -> None:
    game_of(table).declared = _seat(table, seat)


@_method
def declare_draw(table: Table) -> None:
    game_of(table).declared = DRAW


@inlined
def outcome(table: Table) -> Word:
    """After a trick: the winner, DRAW or GOING."""
    game, holders = game_of(table), 0
    if game.declared != GOING:
        return game.declared
    require(game.laid == 0)
    for seat in range(table.players):
        holders += game.top[seat] != game.end[seat]
    if holders > 1:
        return GOING
    for seat in range(table.players):
        if game.top[seat] != game.end[seat]:
            return seat
    return DRAW

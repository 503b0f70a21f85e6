"""The tables of rule_tables.py, as the arrays that kernels read."""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from drunkard.backends import rule_tables
from drunkard.backends.compiled.shared.jit import Array
from drunkard.base.limits import PLAYERS
from drunkard.games.war.pickup import Layout, Table
from drunkard.games.war.rules import Rules

HIGHEST_STACK = 8
PICKUP = np.dtype(  # the fields of a `PickupTable`, and one more
    [
        *((name, np.bool_) for name in ("known", "layers", "back", "flips", "shuffles")),
        ("sorts", np.int8),
        ("turns", np.uint32, (2, PLAYERS + 1, PLAYERS, PLAYERS)),
        *((name, np.int64) for name in ("always", "if_following", "if_lower", "if_heads")),
        ("two_stacks", np.uint8, (HIGHEST_STACK + 1, 2 * HIGHEST_STACK)),
    ],
    align=True,
)


def upsets(rules: Rules) -> Array:
    return np.array(rule_tables.upsets(rules), np.int64).reshape(-1, 2)


def pickups(rules: Rules) -> Array:
    return _pickups(rules.players, rules.pickup, rules.bias)


@lru_cache(maxsize=1024)
def _pickups(players: int, pickup: str, bias: Fraction | None) -> Array:
    rules = Rules(players=players, pickup=pickup, bias=bias)
    seats = rule_tables.pickups(rules)
    return np.array([(*way, _two_stacks(way.layers, way.back)) for way in seats], PICKUP)


@lru_cache
def _two_stacks(layers: bool, back: bool) -> Array:
    """For each height, the order in which two stacks are gathered that lie in rows end to end."""
    orders = np.zeros(PICKUP["two_stacks"].shape, np.uint8)
    for height, order in enumerate(orders):
        places = tuple(tuple(range(start, start + height)) for start in (0, HIGHEST_STACK))
        order[: 2 * height] = Layout(layers, back, "seat")(Table(places, (0, 1), 0))
    return orders


def own_card_first(rules: Rules) -> tuple[bool, ...] | None:
    """For each seat: whether its own card goes under first, if nothing else decides that."""
    own_first = []
    for seat, pickup in enumerate(pickups(rules)):
        if pickup["if_heads"] or (pickup["if_following"] and rules.lead != "fixed"):
            return None
        if pickup["if_lower"] and len(upsets(rules)):
            return None
        own_last = pickup["always"]
        if seat > 0:  # it follows the first seat's lead
            own_last ^= pickup["if_following"]
        own_first.append(not own_last)
    return tuple(own_first)

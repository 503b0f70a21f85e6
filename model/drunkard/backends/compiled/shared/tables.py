"""The rules as tables of numbers, read off the reference game. No kernel knows an order's name."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations, permutations, product
from typing import Any

import numpy as np

from drunkard.backends.compiled.shared.jit import Array
from drunkard.base.limits import PLAYERS
from drunkard.core.chance import Item, SeededChance
from drunkard.games.deck import Pile
from drunkard.games.war.pickup import Layout, Table
from drunkard.games.war.rules import Rules
from drunkard.games.war.trick import beats

PICKUP = np.dtype(
    [
        ("known", np.bool_),  # whether the rest can say what the reference game does
        # The table is gathered, and then perhaps sorted or shuffled.
        ("layers", np.bool_),
        ("back", np.bool_),
        ("flips", np.bool_),
        ("shuffles", np.bool_),
        ("sorts", np.int8),  # 1 for the lowest rank first, -1 for the highest
        # By the coin, the players, the leader and the taker: whose cards come when, 4 bits each.
        ("turns", np.uint32, (2, PLAYERS + 1, PLAYERS, PLAYERS)),
        # Of two cards the taker's goes under last if an odd number of these masks hold. The first
        # always counts, and the others if the taker did not lead, had the lower card, or got heads.
        ("always", np.int64),
        ("if_following", np.int64),
        ("if_lower", np.int64),
        ("if_heads", np.int64),
    ],
    align=True,
)


def upsets(rules: Rules) -> Array:
    """The higher rank wins a battle of two, but for these pairs of a lower and a higher."""
    return _upsets(rules.deck, rules.wrap, rules.upsets)


@lru_cache(maxsize=64)
def _upsets(deck: Any, wrap: bool, named: Any) -> Array:
    rules = Rules(deck=deck, wrap=wrap, upsets=named)
    pairs = combinations(range(len(rules.deck.ranks)), 2)
    return np.array([pair for pair in pairs if beats(rules, *pair)], np.int64).reshape(-1, 2)


class _Coin(SeededChance):
    """Shows what a pickup asks of chance. Heads turns the order round."""

    def __init__(self, heads: int) -> None:
        super().__init__(0)
        self.heads, self.flipped, self.shuffled = heads, False, False

    def flip(self, probability: Fraction | float | str) -> bool:
        self.flipped = True
        return bool(self.heads)

    def shuffle(self, items: Iterable[Item]) -> tuple[Item, ...]:
        self.shuffled = True
        return tuple(items)[:: -1 if self.heads else 1]


def _gathered(rules: Rules, taker: int, place: int, stacks: Sequence[Pile], coin: _Coin) -> Pile:
    """These stacks lie in the order of play, in which the taker has this place."""
    order = [(taker - place + turn) % rules.players for turn in range(len(stacks))]
    laid = dict(zip(order, stacks, strict=True))
    by_seat = tuple(laid.get(seat, ()) for seat in range(rules.players))
    return rules.gather(Table(by_seat, order, taker), coin)


def pickups(rules: Rules) -> Array:
    """For each seat, how it picks up."""
    return _pickups(rules.players, rules.pickup, rules.bias)


@lru_cache(maxsize=1024)
def _pickups(players: int, pickup: str, bias: Fraction | None) -> Array:
    rules, table = Rules(players=players, pickup=pickup, bias=bias), np.zeros(players, PICKUP)
    for seat, entry in enumerate(table):
        _describe(partial(_gathered, rules, seat), players, entry)
    return table


def _describe(gathered: Callable[..., Pile], most_players: int, entry: Any) -> None:
    coin = _Coin(0)
    one, other = (gathered(0, stacks, coin) for stacks in permutations([(0,), (1,)]))
    entry["flips"], entry["shuffles"] = coin.flipped, coin.shuffled
    entry["sorts"] = (one == other) * (one[1] - one[0])
    for heads, players in product(range(2), range(2, most_players + 1)):
        for place in range(players):
            turns = gathered(place, [(turn,) for turn in range(players)], _Coin(heads))
            for leader in range(players):
                word = sum((leader + turn) % players << 4 * at for at, turn in enumerate(turns))
                entry["turns"][heads, players, leader, (leader + place) % players] = word

    stacks = [(0, 2, 4, 6), (1, 3, 5)]
    shown, stacks = gathered(0, stacks, _Coin(0)), [stacks[place] for place in one]
    for layers, back in product((False, True), repeat=2):
        if shown == Layout(layers, back, "seat")(Table(tuple(stacks), (0, 1), 0)):
            entry["known"], entry["layers"], entry["back"] = True, layers, back
    entry["known"] |= entry["sorts"] != 0

    def last(following: int = 0, lower: int = 0, heads: int = 0) -> int:
        cards = [(1 - lower,), (lower,)][:: -1 if following else 1]
        return -(gathered(following, cards, _Coin(heads))[1] == 1 - lower)

    entry["always"], entry["if_following"] = last(), last() ^ last(following=1)
    entry["if_lower"], entry["if_heads"] = last() ^ last(lower=1), last() ^ last(heads=1)


def own_card_first(rules: Rules) -> tuple[bool, ...] | None:
    """For each seat: whether its own card goes under first, if nothing else decides that."""
    own = []
    for seat, pickup in enumerate(pickups(rules)):
        fixed = rules.lead == "fixed"
        if pickup["if_heads"] or (pickup["if_following"] and not fixed):
            return None
        if pickup["if_lower"] and len(upsets(rules)):
            return None
        own.append(not pickup["always"] ^ (pickup["if_following"] * seat))
    return tuple(own)

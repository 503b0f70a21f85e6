"""The rules as tables of numbers, read off the reference game. No kernel knows an order's name."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations, product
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
        cards = tuple(items)
        return cards[::-1] if self.heads else cards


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
    from_rising, from_falling = gathered(0, [(0,), (1,)], coin), gathered(0, [(1,), (0,)], coin)
    entry["flips"], entry["shuffles"] = coin.flipped, coin.shuffled
    if from_rising == from_falling:  # only the ranks decide
        entry["known"] = True
        entry["sorts"] = 1 if from_rising == (0, 1) else -1
    _describe_turns(gathered, most_players, entry)
    _describe_layout(gathered, from_rising, entry)
    _describe_two_cards(gathered, entry)


def _describe_turns(gathered: Callable[..., Pile], most_players: int, entry: Any) -> None:
    for heads, players in product(range(2), range(2, most_players + 1)):
        for place in range(players):
            turns = gathered(place, [(turn,) for turn in range(players)], _Coin(heads))
            for leader in range(players):
                places = [(leader + turn) % players for turn in turns]
                word = sum(each << (4 * at) for at, each in enumerate(places))
                taker = (leader + place) % players
                entry["turns"][heads, players, leader, taker] = word


def _describe_layout(gathered: Callable[..., Pile], turns: Pile, entry: Any) -> None:
    """Find the layout that gathers the stacks of a dispute as the reference game does."""
    stacks = [(0, 2, 4, 6), (1, 3, 5)]
    shown = gathered(0, stacks, _Coin(0))
    in_turn = Table(tuple(stacks[turn] for turn in turns), (0, 1), 0)
    for layers, back in product((False, True), repeat=2):
        if shown == Layout(layers, back, "seat")(in_turn):
            entry["known"], entry["layers"], entry["back"] = True, layers, back


def _describe_two_cards(gathered: Callable[..., Pile], entry: Any) -> None:
    def own_last(following: bool = False, lower: bool = False, heads: bool = False) -> int:
        """A mask of all tricks if the taker's card goes under last, or else of none."""
        own, other = (0, 1) if lower else (1, 0)
        stacks = [(other,), (own,)] if following else [(own,), (other,)]
        _, last = gathered(int(following), stacks, _Coin(heads))
        return -1 if last == own else 0

    entry["always"] = own_last()
    entry["if_following"] = own_last() ^ own_last(following=True)
    entry["if_lower"] = own_last() ^ own_last(lower=True)
    entry["if_heads"] = own_last() ^ own_last(heads=True)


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

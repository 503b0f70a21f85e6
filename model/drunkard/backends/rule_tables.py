"""The rules as tables of numbers, read off the reference game. No engine knows an order's name."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from drunkard.base.limits import PLAYERS
from drunkard.core.chance import RANDOM_BITS, Item, SeededChance, flip_threshold
from drunkard.games.deck import Card, Deck, Pile
from drunkard.games.war.pickup import Layout, Table
from drunkard.games.war.rules import Rules
from drunkard.games.war.trick import beats
from drunkard.games.war.upsets import Upsets

_Gathered: TypeAlias = Callable[[int, Sequence[Pile], "_Coin"], Pile]


class PickupTable(NamedTuple):
    """How one seat picks up. The table is gathered, and then perhaps sorted or shuffled."""

    known: bool
    """Whether the rest can say what the reference game does."""
    layers: bool
    back: bool
    flips: bool
    shuffles: bool
    sorts: int
    """1 for the lowest rank first, -1 for the highest."""
    turns: list[list[list[list[int]]]]
    """By the coin, the players, the leader and the taker: whose cards come when, 4 bits each."""
    always: int
    """Of two cards the taker's goes under last if an odd number of these four masks hold. This one
    always counts, and the others if the taker did not lead, had the lower card, or got heads."""
    if_following: int
    if_lower: int
    if_heads: int


def upsets(rules: Rules) -> tuple[tuple[Card, Card], ...]:
    """The higher rank wins a battle of two, but for these pairs of a lower and a higher."""
    return _upsets(rules.deck, rules.wrap, rules.upsets)


@lru_cache(maxsize=64)
def _upsets(deck: Deck, wrap: bool, named: Upsets | None) -> tuple[tuple[Card, Card], ...]:
    rules = Rules(deck=deck, wrap=wrap, upsets=named)
    return tuple(pair for pair in combinations(range(len(deck.ranks)), 2) if beats(rules, *pair))


def heads_below(rules: Rules) -> int:
    """The coin of a pickup shows heads if a random number of `RANDOM_BITS` bits is below this."""
    return 1 << (RANDOM_BITS - 1) if rules.bias is None else flip_threshold(rules.bias)


def pickups(rules: Rules) -> tuple[PickupTable, ...]:
    """For each seat, how it picks up."""
    return _pickups(rules.players, rules.pickup, rules.bias)


@lru_cache(maxsize=64)
def _pickups(players: int, pickup: str, bias: Fraction | None) -> tuple[PickupTable, ...]:
    rules = Rules(players=players, pickup=pickup, bias=bias)
    return tuple(_described(partial(_gathered, rules, seat), players) for seat in range(players))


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


def _described(gathered: _Gathered, most_players: int) -> PickupTable:
    coin = _Coin(0)
    from_rising, from_falling = gathered(0, [(0,), (1,)], coin), gathered(0, [(1,), (0,)], coin)
    sorts = 0
    if from_rising == from_falling:  # only the ranks decide
        sorts = 1 if from_rising == (0, 1) else -1
    layout = _layout(gathered, from_rising)
    known, way = bool(sorts or layout), layout or (False, False)
    turns = _turns(gathered, most_players)
    return PickupTable(known, *way, coin.flipped, coin.shuffled, sorts, turns, *_masks(gathered))


def _turns(gathered: _Gathered, most_players: int) -> list[list[list[list[int]]]]:
    words = [[[[0] * PLAYERS for _ in range(PLAYERS)] for _ in range(PLAYERS + 1)] for _ in (0, 1)]
    for heads, players in product(range(2), range(2, most_players + 1)):
        for place in range(players):
            turns = gathered(place, [(turn,) for turn in range(players)], _Coin(heads))
            for leader in range(players):
                places = [(leader + turn) % players for turn in turns]
                word = sum(each << (4 * at) for at, each in enumerate(places))
                words[heads][players][leader][(leader + place) % players] = word
    return words


def _layout(gathered: _Gathered, turns: Pile) -> tuple[bool, bool] | None:
    """The `layers` and `back` that gather the stacks of a dispute as the reference game does."""
    stacks = [(0, 2, 4, 6), (1, 3, 5)]
    shown = gathered(0, stacks, _Coin(0))
    in_turn = Table(tuple(stacks[turn] for turn in turns), (0, 1), 0)
    for layers, back in product((False, True), repeat=2):
        if shown == Layout(layers, back, "seat")(in_turn):
            return layers, back
    return None


def _masks(gathered: _Gathered) -> tuple[int, int, int, int]:
    def own_last(following: bool = False, lower: bool = False, heads: bool = False) -> int:
        """A mask of all tricks if the taker's card goes under last, or else of none."""
        own, other = (0, 1) if lower else (1, 0)
        stacks = [(other,), (own,)] if following else [(own,), (other,)]
        _, last = gathered(int(following), stacks, _Coin(heads))
        return -1 if last == own else 0

    always = own_last()
    following, lower, heads = own_last(following=True), own_last(lower=True), own_last(heads=True)
    return always, always ^ following, always ^ lower, always ^ heads

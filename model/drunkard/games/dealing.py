"""The deals of a card game: all of them, one, or those that fit what is known."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, chain, compress, islice, pairwise
from math import factorial, prod
from typing import TypeAlias, cast

from drunkard.base import limits
from drunkard.base.errors import InputError, LimitError
from drunkard.core.chance import Chance
from drunkard.core.machine import machine
from drunkard.core.orders import count_orders, nth_order, orders, orders_from, sharings
from drunkard.core.starts import Starts, check_listable
from drunkard.core.steps import Seat
from drunkard.games.cards import CardGame, Position, card_machine, cut
from drunkard.games.deck import Card, PartPile, Pile
from drunkard.games.naming import write_partial

_Holding: TypeAlias = tuple[Pile, ...]
"""The cards of each group of places, sorted."""


def count_deals(game: CardGame) -> int:
    """The number of deals. Orders that differ only in the cards set aside count separately."""
    return count_orders(game.deck.copies)


def deal_sizes(game: CardGame) -> tuple[int, ...]:
    """How many cards each seat is dealt."""
    return card_machine(game).pile_sizes(game.deck.size, game.players)


def dealt(game: CardGame, order: Iterable[int]) -> Position:
    """The opening position that this order of the whole deck is cut into."""
    return card_machine(game).opening(cut(tuple(map(int, order)), deal_sizes(game)))


def all_deals(game: CardGame) -> Iterator[Position]:
    """The opening position of every deal. All are equally likely."""
    return (dealt(game, order) for order in orders(game.deck.cards))


class Dealing(Starts):
    """Piles with None for each unknown card; by default the whole deck, all unknown.

    A pile that `is_open` also gets its share of the rest of the deck. With `any_order`, each pile
    is shuffled too. A row is the piles' cards end to end, and then any that were set aside.
    Where piles are hands, one listed row stands for all their orders.
    """

    model: CardGame

    def __init__(
        self,
        game: CardGame,
        piles: Sequence[PartPile] | None = None,
        is_open: Sequence[bool] = (),
        any_order: bool = False,
    ) -> None:
        super().__init__(game)
        if piles is None:
            piles, is_open = [()] * game.players, [True] * game.players
        elif any(is_open) or any(None in pile for pile in piles):
            self.text = write_partial(game.deck, piles, is_open)
        else:
            self.text = machine(game).show_start(Position(cast(tuple[Pile, ...], tuple(piles))))
        open_ended = list(compress(range(game.players), is_open))
        self.sizes = _sizes(game, list(map(len, piles)), open_ended)
        self.piles = tuple(
            (*pile, *[None] * (size - len(pile)))
            for pile, size in zip(piles, self.sizes, strict=True)
        )
        self.template = tuple(chain.from_iterable(self.piles))
        if open_ended:
            self.template += (None,) * (game.deck.size - len(self.template))
        self.unknown = [place for place, card in enumerate(self.template) if card is None]
        known = Counter(card for card in self.template if card is not None)
        rest = Counter(game.deck.cards) - known
        self.pool = tuple(rest.elements()) if self.unknown else ()
        """The cards from which the unknown ones are drawn, lowest first."""
        self._unordered = card_machine(game).piles_are_hands
        self._places = [slice(*ends) for ends in pairwise([0, *accumulate(self.sizes)])]
        shuffled = self._places if any_order and not self._unordered else []
        self.hands = [places for places in shuffled if len({*self.template[places]}) > 1]
        """The parts of a row that are shuffled afterwards."""
        self.whole = len(self.unknown) == game.deck.size and self.sizes == deal_sizes(game)
        """Whether these are simply all the deals of the deck."""
        if self.hands:
            self.text = f"{self.text}, each pile in any order"

    def _filled(self, cards: Iterable[Card]) -> list[Card]:
        drawn = iter(cards)
        return [next(drawn) if card is None else card for card in self.template]

    def draw(self, chance: Chance) -> Pile:
        row = self._filled(chance.shuffle(self.pool))
        for hand in self.hands:
            row[hand] = chance.shuffle(row[hand])
        return tuple(row)

    def state(self, row: Pile) -> Position:
        return card_machine(self.model).opening(cut(row, self.sizes))

    @property
    def fills_in_turn(self) -> bool:
        """Whether the rows are just the orders of the pool, put into the unknown places."""
        listed_in_order = not (self.hands or self._unordered)
        return listed_in_order and len(self.pool) == len(self.unknown)

    @cached_property
    def _groups(self) -> list[list[int]]:
        """The places among which cards lie in any order: each hand, then all other unknown ones."""
        unordered = self._places if self._unordered else self.hands
        hands = [list(range(hand.start, hand.stop)) for hand in unordered]
        loose = sorted(set(self.unknown).difference(*hands))
        return [*hands, loose] if loose or not hands else hands

    def _holdings(self) -> Iterator[tuple[_Holding, int]]:
        """Each way to share the cards among the groups, and in how many ways the dealer does it."""
        typed = [[self.template[place] for place in group] for group in self._groups]
        known = [[card for card in cards if card is not None] for cards in typed]
        shares = sharings(Counter(self.pool), [cards.count(None) for cards in typed])
        for listed, (drawn, ways) in enumerate(shares, 1):
            if listed > limits.LISTED_HANDS:
                raise LimitError(
                    f"the unknown cards can be shared out in over {limits.LISTED_HANDS:,} ways, "
                    "too many to list"
                )
            groups = zip(known, drawn, strict=True)
            yield tuple(tuple(sorted([*old, *new])) for old, new in groups), ways

    def _arrangements(self, holding: _Holding) -> int:
        """How many rows have this holding."""
        if self._unordered:
            return 1
        return prod(count_orders(Counter(cards).values()) for cards in holding)

    def _arranged(self, holding: _Holding, first: int) -> Iterator[Pile]:
        """The rows of one holding, from the one with this index."""
        if self._unordered:
            return iter([tuple(chain.from_iterable(holding))])
        row, places = self._filled(self.pool), self._groups

        def arranged(group: int, first: int) -> Iterator[Pile]:
            if group == len(places):
                yield tuple(row)
                return
            index, first = divmod(first, self._arrangements(holding[group + 1 :]))
            for order in orders_from(nth_order(holding[group], index)):
                for place, card in zip(places[group], order, strict=True):
                    row[place] = card
                yield from arranged(group + 1, first)
                first = 0

        return arranged(0, first)

    @cached_property
    def _listing(self) -> tuple[list[_Holding], list[int]]:
        """The holdings, and the index of each one's first row, with the number of rows last."""
        holdings = [holding for holding, _ in self._holdings()]
        return holdings, [0, *accumulate(map(self._arrangements, holdings))]

    @property
    def count(self) -> int:
        return self._listing[1][-1]

    def at_most(self, count: int) -> bool:
        rows = accumulate(self._arrangements(holding) for holding, _ in self._holdings())
        try:
            return all(so_far <= count for so_far in rows)
        except LimitError:
            return False

    @cached_property
    def even(self) -> bool:
        shares = (Fraction(ways, self._arrangements(holding)) for holding, ways in self._holdings())
        first = next(shares)
        return all(share == first for share in shares)

    @cached_property
    def _row_weights(self) -> dict[_Holding, int]:
        scale = prod(factorial(len(group)) for group in self._groups)
        return {held: ways * scale // self._arrangements(held) for held, ways in self._holdings()}

    def weight(self, row: Pile) -> int:
        holding = tuple(tuple(sorted(row[place] for place in group)) for group in self._groups)
        return self._row_weights[holding]

    def rows(self, first: int, count: int) -> Iterator[Pile]:
        holdings, firsts = self._listing
        following = (
            self._arranged(holdings[index], max(0, first - firsts[index]))
            for index in range(bisect_right(firsts, first) - 1, len(holdings))
        )
        return islice(chain.from_iterable(following), count)

    @cached_property
    def weights(self) -> Counter[Position]:
        if not self.at_most(limits.LISTED_STARTS):
            check_listable(limits.LISTED_STARTS + 1)
        weights: Counter[Position] = Counter()
        for holding, weight in self._row_weights.items():
            for row in self._arranged(holding, 0):
                weights[self.state(row)] += 1 if self.even else weight
        return weights

    @property
    def single(self) -> bool:
        return self.at_most(1)

    @property
    def most_states(self) -> int:
        return card_machine(self.model).most_positions(Counter(self._filled(self.pool)).values())

    @property
    def identity(self) -> object:
        if self.whole:
            return None
        return {"piles": self.piles, "any_order": True} if self.hands else self.piles


def _sizes(game: CardGame, typed: list[int], open_ended: Sequence[Seat]) -> tuple[int, ...]:
    """The rest of the deck goes, one card at a time, to the shortest pile that is open."""
    if not open_ended:
        return tuple(typed)
    sizes = list(typed)
    for _ in range(game.deck.size - sum(typed)):
        sizes[min(open_ended, key=sizes.__getitem__)] += 1
    # The piles that got cards are now level, but for a last round that the game may set aside.
    level = min(sizes[seat] for seat in open_ended)
    served = [seat for seat in open_ended if typed[seat] <= level]
    shares = card_machine(game).pile_sizes(sum(sizes[seat] for seat in served), len(served))
    for seat, size in zip(served, shares, strict=True):
        sizes[seat] = size
    if not all(sizes):
        raise InputError(f"no card is left for pile {sizes.index(0) + 1}")
    return tuple(sizes)

"""Stop-or-draw Blackjack, solved exactly. It shares nothing with the Drunkard model."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import product
from typing import TypeAlias

import numpy as np

from drunkard.base import limits
from drunkard.base.display import Displayable
from drunkard.base.errors import InputError, quoted

CARDS = {**{value: str(value) for value in range(2, 11)}, 1: "A"}
_STANDING = range(17, 22)

_Hand: TypeAlias = tuple[int, ...]
"""Card values in rising order, with the ace as 1."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Blackjack(Displayable):
    """The exact solution for a fresh shoe. The dealer's up cards are named 2 to 10 and A.

    Attributes:
        decks: The number of decks, or None for a shoe that never runs low.
        natural: What a win with an ace and a ten pays.
        dealer_totals: By up card, the chance of each final total from 17 to 21, and of `"bust"`.
        table: The best play by hand (`"hard 16"`, `"soft 18"`) and up card: `"stop"`, `"draw"`, or
            `"depends"` if the very cards matter.
        stops_with: Where it depends, as in `"hard 16 v 10"`, the hands to stop with.
        expected_gain: The mean gain of best play on a stake of 1.
    """

    decks: int | None
    natural: Fraction
    dealer_totals: Mapping[str, Mapping[str, Fraction]] = field(repr=False)
    table: Mapping[str, Mapping[str, str]] = field(repr=False)
    stops_with: Mapping[str, tuple[str, ...]] = field(repr=False)
    expected_gain: Fraction

    @property
    def dealer_bust(self) -> dict[str, Fraction]:
        """By up card, the chance that the dealer goes over 21."""
        return {card: totals["bust"] for card, totals in self.dealer_totals.items()}


@dataclass(frozen=True, slots=True)
class _Shoe:
    decks: int | None

    def count(self, card: int) -> int:
        return (self.decks or 1) * (16 if card == 10 else 4)

    @property
    def size(self) -> int:
        return 52 * (self.decks or 1)

    @property
    def depletes(self) -> bool:
        return self.decks is not None

    def taken(self, cards: int) -> int:
        """How many fewer are left once so many were drawn: none, in an endless shoe."""
        return cards if self.depletes else 0

    def draws(self, gone: _Hand) -> Iterator[tuple[int, Fraction]]:
        for card in CARDS:
            if left := self.count(card) - self.taken(gone.count(card)):
                yield card, Fraction(left, self.size - self.taken(len(gone)))


def _total(hand: _Hand) -> int:
    ace_counts_eleven = 1 in hand and sum(hand) <= 11
    return sum(hand) + 10 if ace_counts_eleven else sum(hand)


def _plus(hand: _Hand, card: int) -> _Hand:
    return tuple(sorted((*hand, card)))


def _hands(shoe: _Shoe, up: int) -> list[_Hand]:
    """Every hand that has not bust, from the empty one on."""
    hands: list[_Hand] = [()]
    for hand in hands:
        cards = (card for card, _ in shoe.draws((*hand, up)) if card >= max(hand, default=1))
        hands += [(*hand, card) for card in sorted(cards) if sum(hand) + card <= 21]
    return hands


def _dealer_totals(shoe: _Shoe, up: int, hands: list[_Hand]) -> dict[_Hand, list[int]]:
    """For all the player's hands at once: the ways to each of 17 to 21, and then all ways."""
    left = {
        card: np.array([shoe.count(card) - shoe.taken(hand.count(card)) for hand in hands])
        for card in CARDS
    }
    in_shoe = sum(left.values(), np.zeros(len(hands), int))
    ways = np.zeros((len(_STANDING) + 1, len(hands)), object)
    ways[-1] = 1
    drawing: dict[_Hand, np.ndarray] = {(up,): np.ones(len(hands), np.int64)}
    held = 1
    while drawing:
        kind = np.int64 if shoe.size**held < 2**63 else object
        onward: dict[_Hand, np.ndarray] = defaultdict(lambda: np.zeros(len(hands), np.int64))
        for (dealer, count), card in product(drawing.items(), CARDS):
            if (total := _total(after := _plus(dealer, card))) <= 21:
                # Once the dealer stands only the total matters, and no hand has a negative card.
                key = after if total < 17 else (-total,)
                copies = left[card] - shoe.taken(dealer.count(card))
                onward[key] = onward[key] + count.astype(kind, copy=False) * copies
        ways *= (in_shoe - shoe.taken(held)).astype(object)
        for row, total in enumerate(_STANDING):
            ways[row] += onward.pop((-total,), np.zeros(1, int)).astype(object)
        drawing, held = onward, held + 1
    return dict(zip(hands, ways.T.tolist(), strict=True))


class _UpCard:
    """The player's best play against one up card."""

    def __init__(self, shoe: _Shoe, up: int, natural: Fraction) -> None:
        self._shoe, self._up, self._natural = shoe, up, natural
        self._ways = _dealer_totals(shoe, up, _hands(shoe, up) if shoe.depletes else [()])
        self.gain = cache(self._gain)
        self.stops: dict[_Hand, bool] = {}

    def dealer_totals(self) -> dict[str, Fraction]:
        *ways, every_way = self._ways[()]
        totals = {
            str(total): Fraction(count, every_way)
            for total, count in zip(_STANDING, ways, strict=True)
        }
        return totals | {"bust": 1 - sum(totals.values(), Fraction())}

    def _stopping(self, hand: _Hand) -> Fraction:
        *ways, every_way = self._ways[hand if self._shoe.depletes else ()]
        lost = sum(
            count for total, count in zip(_STANDING, ways, strict=True) if total > _total(hand)
        )
        pushed = ways[_total(hand) - 17] if _total(hand) >= 17 else 0
        pays = self._natural if hand == (1, 10) else 1
        return Fraction(pays * (every_way - lost - pushed) - lost, every_way)

    def _gain(self, hand: _Hand) -> Fraction:
        if sum(hand) > 21:
            return Fraction(-1)
        draws = self._shoe.draws((*hand, self._up))
        drawing = sum((chance * self.gain(_plus(hand, card)) for card, chance in draws), Fraction())
        if len(hand) < 2:
            return drawing
        stopping = self._stopping(hand)
        self.stops[hand] = stopping >= drawing
        return max(stopping, drawing)

    def decisions(self) -> dict[str, dict[_Hand, bool]]:
        """By kind of hand: whether to stop, for each hand that best play can come to."""
        reached: list[_Hand] = [hand for hand in self.stops if len(hand) == 2]
        kinds: dict[str, dict[_Hand, bool]] = defaultdict(dict)
        for hand in reached:
            kind = kinds[f"{'hard' if _total(hand) == sum(hand) else 'soft'} {_total(hand)}"]
            if hand not in kind:
                kind[hand] = self.stops[hand]
                onward = (_plus(hand, card) for card in CARDS if not self.stops[hand])
                reached += [after for after in onward if after in self.stops]
        return kinds


def _hard_first_by_total(kind: str) -> tuple[str, int]:
    hardness, total = kind.split()
    return hardness, int(total)


def blackjack(decks: int | None = None, *, natural: Fraction | int = 1) -> Blackjack:
    """Solve stop-or-draw Blackjack exactly.

    Args:
        decks: The number of decks in the shoe, up to 1,000. None is a shoe that never runs low.
        natural: What a win with an ace and a ten pays on a stake of 1.

    Returns:
        `Blackjack`.

    Raises:
        InputError: `decks` is out of range, or `natural` is negative.

    >>> round(float(blackjack().dealer_bust["6"]), 4)
    0.4232
    """
    if decks is not None and not (type(decks) is int and 1 <= decks <= limits.BLACKJACK_DECKS):
        raise InputError(
            f"decks is {quoted(decks)}; choose from 1 to {limits.BLACKJACK_DECKS:,}, or inf"
        )
    if natural < 0:
        raise InputError(f"natural is {natural}; choose what it pays, such as 3/2")
    shoe = _Shoe(decks)
    against = {up: _UpCard(shoe, up, Fraction(natural)) for up in CARDS}
    gain = sum((chance * against[up].gain(()) for up, chance in shoe.draws(())), Fraction())
    table: dict[str, dict[str, str]] = defaultdict(dict)
    stops_with = {}
    for up, name in CARDS.items():
        for kind, stops in against[up].decisions().items():
            if all(stops.values()):
                table[kind][name] = "stop"
            elif not any(stops.values()):
                table[kind][name] = "draw"
            else:
                table[kind][name] = "depends"
                stops_with[f"{kind} v {name}"] = tuple(
                    " ".join(CARDS[card] for card in hand) for hand in stops if stops[hand]
                )
    return Blackjack(
        decks=decks,
        natural=Fraction(natural),
        dealer_totals={name: against[up].dealer_totals() for up, name in CARDS.items()},
        table={kind: table[kind] for kind in sorted(table, key=_hard_first_by_total)},
        stops_with=stops_with,
        expected_gain=gain,
    )

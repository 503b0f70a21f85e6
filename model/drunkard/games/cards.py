"""What the card games share: piles, tricks, and a shuffled deck that is cut among the players."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from functools import partial
from inspect import Signature, signature
from math import comb
from typing import Any, NamedTuple, TypeAlias, cast

from drunkard.base import limits
from drunkard.base.errors import InputError, quoted
from drunkard.core.chance import Chance
from drunkard.core.machine import Machine, machine
from drunkard.core.model import Model, name_of
from drunkard.core.orders import count_orders
from drunkard.core.steps import End, Seat, Step
from drunkard.games.deck import STANDARD_DECKS, Card, Deck, Pile, read_deck, short_name
from drunkard.games.naming import write_deal

Battle: TypeAlias = dict[Seat, Card]
"""The face-up cards of one comparison, in the order of play."""


class Position(NamedTuple):
    """A card game between two tricks. Cards and seats are indices from 0.

    Attributes:
        piles: Each seat's pile, top card first.
        leader: The seat that lays first in the next trick.
        sides: Each seat's side pile, if the winnings go on one that is shuffled.
    """

    piles: tuple[Pile, ...]
    leader: Seat = 0
    sides: tuple[Pile, ...] = ()


@dataclass(frozen=True, slots=True)
class Trick(Step):
    """All that happened in one trick. Cards and seats are indices from 0.

    Attributes:
        before: The `Position` before it.
        stacks: What each seat laid, first card first.
        battles: For each battle, the face-up card of each seat in it.
        taker: The seat that took the table, or None if nobody did.
        table: The cards laid, in the order in which the taker got them.
        redealt: Whether a re-deal followed.
        orders: Each order of cards that luck or a choice settled, in turn.
        after: The `Position` after it.
        end: An `End` if the game is over, and otherwise None.
        face_up: For each seat, the places in its stack of the cards that lay face up.
        returned: Whether each seat took back its card after a tie. Otherwise a table that nobody
            took has left the game.
    """

    before: Position
    stacks: tuple[Pile, ...]
    battles: tuple[Battle, ...]
    taker: Seat | None
    table: Pile
    redealt: bool
    orders: tuple[Pile, ...]
    after: Position
    end: End | None
    face_up: tuple[tuple[int, ...], ...] = ()
    returned: bool = False


def cut(cards: Pile, sizes: tuple[int, ...]) -> tuple[Pile, ...]:
    """The cards as piles of these sizes, first seat first. What is left over stays out."""
    return tuple(cards[sum(sizes[:seat]) :][:size] for seat, size in enumerate(sizes))


class _ClassValuesAsDefaults(type):
    """Makes `wrap = False` in a subclass count. A dataclass alone would silently overrule it."""

    def __call__(cls: Any, *arguments: Any, **given: Any) -> Any:
        if "deck" in getattr(cls, "__slots__", ()):  # slots take the place of those values
            raise InputError(f"{cls.__name__} cannot have slots; leave out slots=True")
        keys = (field.name for field in fields(cls) if field.kw_only and hasattr(cls, field.name))
        return type.__call__(cls, *arguments, **{key: getattr(cls, key) for key in keys} | given)

    @property
    def __signature__(cls: Any) -> Signature:
        """What `help` shows, which would otherwise be the arguments of `__call__`."""
        return signature(partial(cls.__init__, None))


@dataclass(frozen=True, kw_only=True)
class CardGame(Model[Position], metaclass=_ClassValuesAsDefaults):
    """A `Model` in which a shuffled deck is dealt out into piles. Write `step` on a `Position`.

    Attributes:
        deck: The `Deck`. It may be given as in a flag, such as `36`, `"6x2"` or `"9:4,10:4,J:3"`.
        players: The number of seats, from 2 to 8.
    """

    deck: Deck = STANDARD_DECKS["36"]
    players: int = 2

    def __post_init__(self) -> None:
        object.__setattr__(self, "deck", read_deck(self.deck))
        check_players(self.players)
        if self.deck.size < self.players:
            raise InputError(f"{self.deck.size} cards are too few for {self.players} players")

    def start(self, chance: Chance) -> Position:
        dealer = card_machine(self)
        sizes = dealer.pile_sizes(self.deck.size, self.players)
        return dealer.opening(cut(chance.shuffle(self.deck.cards), sizes))

    def show(self, state: Position) -> str:
        piles = machine(self).show_start(state)
        return f"{piles} (lead {state.leader + 1})" if state.leader else piles

    def _check_state(self, state: Position) -> None:
        is_position = isinstance(state, Position) and isinstance(state.piles, tuple)
        if not (is_position and all(isinstance(pile, tuple) for pile in state.piles)):
            raise InputError(
                f"a state of {name_of(self)} is {quoted(state)}; in a card game it must be a "
                "Position, as in Position((first_pile, second_pile))"
            )
        if strange := set().union(*state.piles).difference(self.deck.cards):
            raise InputError(
                f"a pile of {name_of(self)} holds {quoted(strange.pop())}; a card is a number "
                f"from 0 to {len(self.deck.ranks) - 1}"
            )
        super()._check_state(state)


@machine.register(CardGame)
class CardMachine(Machine):
    """What the library needs of a card game beyond its steps: how it is dealt and written."""

    game: CardGame

    def pile_sizes(self, cards: int, players: int) -> tuple[int, ...]:
        """How many of these cards each player is dealt."""
        each, left_over = divmod(cards, players)
        return tuple(each + (seat < left_over) for seat in range(players))

    def opening(self, piles: tuple[Pile, ...]) -> Position:
        """The position in which a game with these piles begins."""
        return Position(piles)

    def show_start(self, state: Position) -> str:
        return write_deal(self.game.deck, state.piles)

    def show_end(self, step: Step) -> str:
        return self.game.show(step.after) if isinstance(step, Trick) else super().show_end(step)

    @property
    def piles_are_hands(self) -> bool:
        """Whether the order of a pile means nothing, so that `opening` sorts it."""
        return False

    def most_positions(self, copies: Collection[int]) -> int:
        """In about how many ways cards with these numbers of copies can lie in the piles."""
        cuts = self.game.players - 1
        return count_orders(copies) * comb(sum(copies) + cuts, cuts)

    def to_json(self) -> dict[str, object]:
        deck = self.game.deck
        table = {"ranks": list(deck.ranks), "copies": list(deck.copies)}
        return super().to_json() | {"deck": short_name(deck) or table}


def card_machine(game: CardGame) -> CardMachine:
    return cast(CardMachine, machine(game))


def check_players(players: object) -> None:
    if not (type(players) is int and 2 <= players <= limits.PLAYERS):
        raise InputError(
            f"players is {quoted(players)}; choose a number from 2 to {limits.PLAYERS}"
        )

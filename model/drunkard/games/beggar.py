"""Beggar-my-neighbour. docs/reference/rules.md says how it is played."""

from dataclasses import dataclass
from functools import cached_property

from drunkard.base.errors import InputError, quoted
from drunkard.core.chance import Chance
from drunkard.core.machine import machine
from drunkard.core.steps import End, Step
from drunkard.games.cards import CardGame, CardMachine, Position, Trick
from drunkard.games.deck import Deck

DEBTS = {"-": 0, "J": 1, "Q": 2, "K": 3, "A": 4}
"""How many cards the other player must pay for each rank."""


def is_beggars_deck(deck: Deck) -> bool:
    """Whether the deck has plain cards, and besides them only cards that make a debt."""
    return "-" in deck.ranks and DEBTS.keys() >= set(deck.ranks)


def debts_of(deck: Deck) -> tuple[int, ...]:
    return tuple(DEBTS[rank] for rank in deck.ranks)


@dataclass(frozen=True, kw_only=True)
class Beggar(CardGame):
    """Beggar-my-neighbour, as a `CardGame`.

    Attributes:
        deck: The `Deck`, which has plain cards, written `-`, and any of J, Q, K and A. It may be
            given as text, such as `"-:8,J:2,Q:2"`.
        players: The number of seats, which must be 2.
    """

    deck: Deck = Deck(tuple(DEBTS), (36, 4, 4, 4, 4))  # noqa: RUF009
    _name = "beggar"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.players != 2:
            raise InputError(f"Beggar-my-neighbour is for two players, not {self.players}")
        for rank in self.deck.ranks:
            if rank not in DEBTS:
                raise InputError(
                    f"Beggar-my-neighbour has no rank {quoted(rank)}; its deck is written as in "
                    "-:36,J:4,Q:4,K:4,A:4, where - is a plain card"
                )

    @cached_property
    def _debts(self) -> tuple[int, ...]:
        return debts_of(self.deck)

    def step(self, state: Position, chance: Chance) -> Trick:
        piles, table, laid = list(state.piles), list[int](), [0, 0]
        seat, debt = state.leader, 0
        while laid[seat] < len(piles[seat]):
            table.append(piles[seat][laid[seat]])
            laid[seat] += 1
            if self._debts[table[-1]] or not debt:
                seat, debt = 1 - seat, self._debts[table[-1]]
            elif not (debt := debt - 1):
                break
        taker = 1 - seat
        stacks = tuple(pile[:count] for pile, count in zip(piles, laid, strict=True))
        piles = [pile[count:] for pile, count in zip(piles, laid, strict=True)]
        piles[taker] += tuple(table)
        end = None if piles[seat] else End(taker)
        after = Position(tuple(piles), 0 if end else taker)
        face_up = tuple(tuple(range(count)) for count in laid)
        return Trick(state, stacks, (), taker, tuple(table), False, (), after, end, face_up)


@machine.register(Beggar)
class _BeggarMachine(CardMachine):
    @property
    def counted(self) -> str | None:
        return "cards" if type(self.game).step is Beggar.step else None

    def count(self, step: Step) -> int:
        return len(step.table) if isinstance(step, Trick) else 0

    def show_start(self, state: Position) -> str:
        ranks = self.game.deck.ranks
        return "/".join("".join(ranks[card] for card in pile) for pile in state.piles)

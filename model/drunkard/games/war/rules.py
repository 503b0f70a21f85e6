"""Drunkard as a model, and its presets."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import comb, prod
from typing import TYPE_CHECKING, TypeVar

from drunkard.base import limits
from drunkard.base.errors import InputError, LimitError
from drunkard.base.numbers import roughly
from drunkard.core.chance import Branch, Chance, SeededChance
from drunkard.core.machine import CERTAIN, Moves, machine
from drunkard.core.model import Model, is_ours, name_of, switches_of
from drunkard.core.orders import count_orders, orders
from drunkard.core.steps import PlainStep, Step
from drunkard.games.cards import CardMachine, Position, Trick
from drunkard.games.deck import Pile
from drunkard.games.naming import write_deal
from drunkard.games.war.counting import (
    CountedPosition,
    cards_held,
    end_by_count,
    following,
    tricks_before,
)
from drunkard.games.war.mixed import mixed_moves
from drunkard.games.war.pickup import NAMED
from drunkard.games.war.switches import SWITCHES, Switches, pickups_of
from drunkard.games.war.ties import calls_off
from drunkard.games.war.trick import trick

# The switches of format 1. A later one is left out at its default, so stored files still match.
_ALWAYS_STORED = (
    *("deck", "players", "extra", "wrap", "three_way", "face_down", "dispute", "short", "lead"),
    *("pickup", "winnings", "goal", "after_out"),
)


@dataclass(frozen=True, kw_only=True)
class Rules(Switches):
    """The game of Drunkard, as a `CardGame`. The defaults are the preset `drunkard`.

    Its fields are the switches, which docs/reference/rules.md defines in full. To change what no
    switch can, subclass it and override `best_card` or `gather`.

    Attributes:
        deck: The `Deck`. It may be given as in a flag, such as `36`, `"6x2"` or `"9:4,10:4,J:3"`.
        players: The number of seats, from 2 to 8. A typed deal sets it by its number of piles.
        extra: Cards left over from an even deal go to the first seats (`"deal"`), or stay out of
            the game (`"aside"`).
        wrap: Whether the deck's lowest rank beats its highest, as six beats ace.
        upsets: Other pairs in which the lower rank beats the higher, as in `"7:K,8:Q"`. It is for
            two players only.
        three_way: Under `wrap`, if the lowest and the highest rank are up with other cards, the
            lowest wins (`"lowest"`), or the best of the rest does (`"next"`).
        tie: A tie for the best card starts a dispute (`"dispute"`), is settled by lot (`"coin"`),
            takes the table out of the game (`"discard"`), or gives each card back (`"return"`).
        face_down: How many cards each player lays face down after a tie.
        dispute: After a tie, those who tied play on (`"tied"`), or all in that battle (`"all"`).
        short: What happens to a player with too few cards for a dispute: `"lose"`, `"draw"`,
            `"last-up"`, `"shorten"`, `"last-card"` or `"earlier"`.
        lead: Who lays first: seat 1 (`"fixed"`), each seat in turn (`"rotate"`), or the last taker
            (`"winner"`).
        pickup: The order in which the cards won go under the pile: `"seat"`, `"laid"`, `"winner"`,
            `"loser"`, `"last-pair"`, `"sorted"`, `"sorted-up"`, `"random"`, `"free"` or
            `"WAY:FIRST"`. Orders joined by `+` give each seat its own.
        winnings: The cards won go under the pile (`"under"`), on a second pile (`"side"`), or on
            one that is shuffled when it is needed (`"side-shuffled"`). With `"mixed"` piles have no
            order, and each card is drawn at random from the hand.
        goal: The last player with cards wins (`"collect"`), or the first without (`"giveaway"`).
        after_out: When a player drops out and two or more remain, they play on (`"continue"`), or
            shuffle and deal again (`"redeal"`).
        bias: The chance that the taker's stack goes under first, and not last. It needs the pickup
            `"random"`, which `replace` sets along with it.
        count_after: A game that is not over after so many tricks stops, and the seat with the most
            cards wins, or under `"giveaway"` the one with the fewest. Several such seats draw.
    """

    _name = "drunkard"

    def step(self, state: Position, chance: Chance) -> Trick:
        return trick(self, state, chance)

    def show(self, state: Position) -> str:
        lead = "" if self.lead == "fixed" else f" (lead {state.leader + 1})"
        count = f" (after trick {tricks})" if (tricks := tricks_before(state)) else ""
        return write_deal(self.deck, state.piles) + lead + count


@machine.register(Rules)
class _DrunkardMachine(CardMachine):
    game: Rules

    def pile_sizes(self, cards: int, players: int) -> tuple[int, ...]:
        if self.game.extra == "aside":
            cards -= cards % players
        return super().pile_sizes(cards, players)

    @property
    def piles_are_hands(self) -> bool:
        return self.game.winnings == "mixed"

    def advance(self, state: Position, chance: Chance) -> Step:
        """A user's own `step` need not know of `count_after`, so its tricks are counted here."""
        rules, step = self.game, super().advance(state, chance)
        if rules.count_after is None or step.end or type(rules).step is Rules.step:
            return step
        if type(step.after) not in (Position, CountedPosition):
            raise InputError(f"count_after needs the step of {name_of(rules)} to give a Position")
        after = following(rules, state, step.after)
        end = end_by_count(rules, state, cards_held(after))
        if isinstance(step, Trick):
            return replace(step, before=state, after=after, end=end)
        return PlainStep(state, after, end)

    def most_positions(self, copies: Collection[int]) -> int:
        return self._most_piles(copies) * (self.game.count_after or 1)

    def _most_piles(self, copies: Collection[int]) -> int:
        if not self.piles_are_hands:
            return super().most_positions(copies)
        seats = self.game.players
        if self.game.tie != "discard":
            return prod(comb(count + seats - 1, count) for count in copies)
        if seats == 2:  # cards leave the game in equal pairs
            return prod(sum(range(count + 1, 0, -2)) for count in copies)
        return prod(comb(count + seats, count) for count in copies)

    def opening(self, piles: tuple[Pile, ...]) -> Position:
        if self.piles_are_hands:
            return Position(tuple(tuple(sorted(pile)) for pile in piles))
        # An unshuffled side pile gives the same game as none, so it needs no place of its own.
        has_sides = self.game.winnings == "side-shuffled"
        return Position(piles, 0, ((),) * len(piles) if has_sides else ())

    def moves(self, state: Position) -> Moves:
        """A table that goes under in any order needs the trick to be played only once."""
        rules = self.game
        if not is_ours(type(rules)):
            return super().moves(state)
        if self.piles_are_hands:
            return mixed_moves(rules, state)
        chance = SeededChance(0)
        played = trick(rules, state, chance)
        if rules.tie == "coin" and _is_tie(rules, played):
            return super().moves(state)
        after, taker = played.after, played.taker
        if not chance.draws or (played.end and not state.sides):
            return iter([Branch(CERTAIN, played.end or after, None)])
        if played.redealt and rules.pickup != "seat":  # a re-deal forgets the order
            return machine(rules.replace(pickup="seat")).moves(state)
        if taker is None or played.redealt or state.sides or not self._in_any_order(taker):
            return super().moves(state)
        share, tables = _table_orders(tuple(sorted(played.table)))
        before, beyond = after.piles[:taker], after.piles[taker + 1 :]
        kept = after.piles[taker][: -len(played.table)]
        reached = (Position((*before, kept + table, *beyond), after.leader) for table in tables)
        return (Branch(share, following(rules, state, each), chance.chooser) for each in reached)

    def _in_any_order(self, seat: int) -> bool:
        pickup = pickups_of(self.game)[seat]
        return self.game.bias is None and pickup in (NAMED["random"], NAMED["free"])

    @property
    def counted(self) -> str | None:
        return "battles" if type(self.game).step is Rules.step else None

    def count(self, step: Step) -> int:
        return len(step.battles) if isinstance(step, Trick) else 0

    def show_end(self, step: Step) -> str:
        # A game that was called off leaves piles which would pass for a game that goes on.
        if isinstance(step, Trick) and step.taker is None and calls_off(self.game):
            return self.game.show(Position(((),) * self.game.players))
        return super().show_end(step)

    def to_json(self) -> dict[str, object]:
        rules, record = self.game, super().to_json()
        if rules.upsets:
            record["upsets"] = list(map(list, rules.upsets))
        for key in SWITCHES:
            if key not in _ALWAYS_STORED and getattr(rules, key) == getattr(_DEFAULT, key):
                record.pop(key, None)
        if not is_ours(type(rules)):
            return record
        return {key: record[key] for key in SWITCHES if key in record}


if TYPE_CHECKING:
    import typing_extensions

    AnyGame = typing_extensions.TypeVar("AnyGame", bound=Model, default=Rules)
    """The model that a result is about: Drunkard, unless another is named."""
else:
    AnyGame = TypeVar("AnyGame")


def _is_tie(rules: Rules, played: Trick) -> bool:
    cards = tuple(played.battles[0].values())
    return cards.count(rules.best_card(cards)) > 1


@lru_cache(maxsize=4096)
def _table_orders(table: Pile) -> tuple[Fraction, tuple[Pile, ...]]:
    count = count_orders(Counter(table).values())
    if count > limits.MOVES:
        raise LimitError(f"one table can be picked up in {roughly(count)} orders")
    return Fraction(1, count), tuple(orders(table))


def differences(rules: Model, base: Model) -> dict[str, object]:
    """The switches in which `rules` differ from `base`, with their values in `rules`."""
    theirs = switches_of(base)
    changed = {key: value for key, value in switches_of(rules).items() if value != theirs.get(key)}
    return changed if type(rules) is type(base) else {"game": name_of(rules)}


def without_later_switches(rules: Rules) -> Rules:
    """For an argument that was made for the switches of format 1, and knows no others."""
    return Rules(**{key: getattr(rules, key) for key in _ALWAYS_STORED})


_DEFAULT = Rules()
_WAR = _DEFAULT.replace(deck=52, wrap=False, face_down=3, pickup="winner")
PRESETS: Mapping[str, Rules] = {
    "drunkard": _DEFAULT,
    "drunkard-32": _DEFAULT.replace(deck=32),
    "drunkard-52": _DEFAULT.replace(deck=52),
    "drunkard-54": _DEFAULT.replace(deck=54),
    "drunkard-table": _DEFAULT.replace(face_down=0, lead="rotate", pickup="laid", short="earlier"),
    "giveaway": _DEFAULT.replace(goal="giveaway"),
    "home": _DEFAULT.replace(pickup="random"),
    "war": _WAR,
    "war-home": _WAR.replace(pickup="random", short="last-up"),
    "bataille": _DEFAULT.replace(deck=52, wrap=False, face_down=0, pickup="last-pair"),
    "school": _DEFAULT.replace(deck=dict.fromkeys(range(10), 1)),
}

"""The switches of Drunkard, as frozen data. docs/reference/rules.md gives the meaning of each."""

import re
import warnings
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from inspect import isfunction
from numbers import Integral
from typing import Any, Literal, Self, get_args, get_origin

from drunkard.base.errors import Argument, InputError, nearest, quoted, suggest
from drunkard.base.numbers import read_fraction
from drunkard.core.chance import Chance
from drunkard.core.model import is_ours, needs_of, switches_of
from drunkard.games.cards import CardGame, check_players
from drunkard.games.deck import Card, Pile, read_deck
from drunkard.games.war.pickup import FIRSTS, NAMED, PICKUPS, WAYS, Pickup, Table
from drunkard.games.war.upsets import Upsets, read_upsets


@dataclass(frozen=True, kw_only=True)
class Switches(CardGame):
    """The switches, and all that they decide but for the course of a trick."""

    extra: Literal["deal", "aside"] = "deal"
    wrap: bool = True
    upsets: Upsets | None = None
    three_way: Literal["lowest", "next"] = "lowest"
    tie: Literal["dispute", "coin", "discard", "return"] = "dispute"
    face_down: int = 1
    dispute: Literal["tied", "all"] = "tied"
    short: Literal["lose", "draw", "last-card", "earlier", "last-up", "shorten"] = "lose"
    lead: Literal["fixed", "rotate", "winner"] = "fixed"
    pickup: str = "seat"
    winnings: Literal["under", "side", "side-shuffled", "mixed"] = "under"
    goal: Literal["collect", "giveaway"] = "collect"
    after_out: Literal["continue", "redeal"] = "continue"
    bias: Fraction | None = None
    """With random pickup: the chance that the taker's stack goes under first, and not last."""
    count_after: int | None = None

    def __init_subclass__(cls, **arguments: Any) -> None:
        """A misspelt name would silently leave the rule as it was."""
        super().__init_subclass__(**arguments)
        if is_ours(cls):
            return
        unset = [name for name in (*SWITCHES, "best_card", "gather") if name not in vars(cls)]
        methods = filter(isfunction, vars(cls).values())
        used = {name for method in methods for name in method.__code__.co_names}
        for name in sorted(vars(cls).keys() - used):
            meant = nearest(name, unset, 0.75)
            if meant and not (name.startswith("_") or hasattr(Switches, name)):
                told = f"{cls.__name__} defines `{name}`; did you mean `{meant}`?"
                warnings.warn(told, stacklevel=2)

    def __post_init__(self) -> None:
        for key in SWITCHES:
            object.__setattr__(self, key, read_switch(key, getattr(self, key)))
        ranks = self.deck.ranks
        if self.wrap and len(ranks) < 3:
            raise InputError(
                f"wrap needs three ranks and the deck has {len(ranks)}; use ",
                Argument("wrap", False),
            )
        super().__post_init__()
        if len(self._pickups) != self.players:
            raise InputError(
                f"pickup gives {len(self._pickups)} orders for {self.players} players; "
                "give one order, or one for each seat"
            )
        if self.bias is not None and self.pickup != "random":
            raise InputError(f'bias needs pickup "random", and pickup is "{self.pickup}"')
        if self.tie == "coin" and self._takers_choose:
            coin, free = Argument("tie", "coin"), Argument("pickup", "free")
            raise InputError(coin, " does not go with ", free, "; change one of them")
        if self.upsets:
            if self.players != 2:
                raise InputError(f"upsets needs two players, and there are {self.players}")
            named = ((ranks[low], ranks[high]) for low, high in self.upsets.on(self.deck))
            object.__setattr__(self, "upsets", Upsets(named))

    def replace(self, **switches: object) -> Self:
        """These rules with some switches changed. A bias alone also makes the pickup random."""
        own = switches_of(self).keys() - SWITCHES
        changes: dict[str, Any] = {
            key: value if key in own else read_switch(key, value) for key, value in switches.items()
        }
        if changes.get("bias") is not None:
            changes.setdefault("pickup", "random")
        elif changes.get("pickup", "random") != "random":
            changes["bias"] = None
        return super().replace(**changes)

    def best_card(self, cards: Pile) -> Card:
        """Decide a battle. Override it to change which card wins.

        Args:
            cards: The face-up cards, each as the index of its rank.

        Returns:
            The one of these cards that wins. If two players have laid it, they tie.
        """
        best = max(cards)
        if self.upsets and (min(cards), best) in self._upset_cards:
            return min(cards)
        if self.wrap and best == len(self.deck.ranks) - 1 and 0 in cards:
            return 0 if self.three_way == "lowest" else max(set(cards) - {best})
        return best

    def gather(self, table: Table, chance: Chance) -> Pile:
        """Pick up a trick. Override it to change the order.

        Args:
            table: The `Table` that was won.
            chance: The source of all luck and all decisions.

        Returns:
            All the cards of the table, in the order in which they go under the taker's pile.
        """
        if self.bias is not None:
            return NAMED["winner" if chance.flip(self.bias) else "loser"].gather(table, chance)
        return self._pickups[table.taker].gather(table, chance)

    @cached_property
    def _upset_cards(self) -> set[tuple[Card, Card]]:
        return set(self.upsets.on(self.deck) if self.upsets else ())

    @cached_property
    def _pickups(self) -> tuple[Pickup, ...]:
        ways = tuple(PICKUPS[name] for name in self.pickup.split("+"))
        return ways * self.players if len(ways) == 1 else ways

    @cached_property
    def has_chance(self) -> bool:
        """Whether luck has a part after the deal."""
        redeals = self.after_out == "redeal" and self.players > 2 and self.goal == "collect"
        shuffles = shuffles_winnings(self) or self._picked_up_by("chance")
        tosses = self.tie == "coin" and not self.deck.distinct
        return shuffles or redeals or tosses or needs_of(self).chance

    @cached_property
    def has_choices(self) -> bool:
        """Whether a player's decision can change the game."""
        return self._takers_choose or needs_of(self).choices

    @property
    def _takers_choose(self) -> bool:
        return self._picked_up_by("choice") and not shuffles_winnings(self)

    def _picked_up_by(self, decider: str) -> bool:
        return any(pickup.decided_by == decider for pickup in self._pickups)


def pickups_of(rules: Switches) -> tuple[Pickup, ...]:
    """Each seat's way of picking up."""
    return rules._pickups  # noqa: SLF001


def shuffles_winnings(rules: Switches) -> bool:
    """Whether cards won come up in a random order, however they are picked up."""
    return rules.winnings in ("side-shuffled", "mixed")


SWITCHES = tuple(field.name for field in fields(Switches))
CHOICES: dict[str, tuple[str, ...]] = {
    field.name: tuple(NAMED) if field.name == "pickup" else get_args(field.type)
    for field in fields(Switches)
    if get_origin(field.type) is Literal or field.name == "pickup"
}


def read_switch(key: str, value: object) -> object:
    """The value of one switch in its own type, or an error that says what would work."""
    if key not in SWITCHES:
        raise InputError(f"{quoted(key)} is not a rule; {suggest(key, SWITCHES)}")
    if key in _READERS:
        return _READERS[key](value)
    if key in CHOICES and value not in CHOICES[key]:
        raise InputError(f"{key} is {quoted(value)}; {suggest(value, CHOICES[key])}")
    kind = type(getattr(Switches, key))
    if isinstance(value, Integral) and not isinstance(value, bool):
        value = int(value)  # a data frame gives numpy's integers
    if key == "players":
        check_players(value)
    if kind is bool and type(value) is not bool:
        raise InputError(f"{key} is {quoted(value)}; choose true or false, without quotes")
    if kind is int and not (type(value) is int and value >= 0):
        raise InputError(f"{key} is {quoted(value)}; choose a whole number from 0")
    return value


def _read_bias(value: object) -> Fraction | None:
    probability = None if value is None else read_fraction(value)
    if value is None or (probability is not None and probability <= 1):
        return probability
    raise InputError(f"bias is {quoted(value)}; choose a number from 0 to 1, such as 1/3 or 0.25")


def _read_count_after(value: object) -> int | None:
    if value is None or value == "none":
        return None
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,18}", value):
        value = int(value)
    if isinstance(value, Integral) and not isinstance(value, bool) and 0 < int(value) < 10**18:
        return int(value)
    raise InputError(
        f"count_after is {quoted(value)}; choose none, or a whole number of tricks from 1, "
        "with at most 18 digits"
    )


def _read_pickup(value: object) -> str:
    names = [name.strip() for name in value.split("+")] if isinstance(value, str) else [value]
    for name in names:
        if not isinstance(name, str) or name not in PICKUPS:
            raise InputError(
                f"pickup is {quoted(name)}; {suggest(name, NAMED)}, or WAY:FIRST, where WAY is one "
                f"of {', '.join(WAYS)} and FIRST is one of {', '.join(FIRSTS)}"
            )
    return "+".join(map(str, names))


_READERS = {
    "deck": read_deck,
    "upsets": read_upsets,
    "pickup": _read_pickup,
    "bias": _read_bias,
    "count_after": _read_count_after,
}

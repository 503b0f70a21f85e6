"""The variants of a game: every combination of some switches, or every single change of rule."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any, Literal, NamedTuple, TypeAlias, get_args, get_origin

from drunkard.base import limits
from drunkard.base.errors import InputError, LimitError, quoted, suggest
from drunkard.base.wording import switches_phrase
from drunkard.core.model import Model, name_of, replaced, switches_of
from drunkard.games.abilities import is_drunkard
from drunkard.games.cards import CardGame
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import CHOICES, SWITCHES, read_switch
from drunkard.games.war.upsets import Upsets
from drunkard.questions.starting import AnyDeal, starts_of, typed_deal

Vary: TypeAlias = Sequence[str] | Mapping[str, Sequence[object] | None]
"""Switches, each perhaps with its values. One without them takes its usual values."""

USUAL_VALUES: dict[str, tuple[object, ...]] = {
    **CHOICES,
    "deck": ("32", "36", "52", "54"),
    "players": (2, 3, 4),
    "wrap": (True, False),
    "face_down": (0, 1, 2, 3),
    "pickup": tuple(order for order in CHOICES["pickup"] if order != "free"),
    "bias": ("1/4", "1/2", "3/4"),
    "count_after": (None, 50, 100, 200),
}
_NO_SINGLE_CHANGES = ("deck", "players", "bias", "upsets", "count_after")


class Varied(NamedTuple):
    changes: dict[str, object]
    rules: Any
    deal: AnyDeal
    """The deal that was given, in this variant's cards."""


@dataclass(frozen=True, slots=True)
class Variants:
    rules: Any
    """The game as given, with a player for each pile of the deal."""
    playable: tuple[Varied, ...]
    skipped: tuple[str, ...]
    """Each combination that is no game, with the reason."""


def variants(game: Model, deal: AnyDeal = None, vary: Vary = ()) -> Variants:
    """Every combination of the switches in `vary`; without any, every single change of rule."""
    if deal is not None and isinstance(game, CardGame):
        deal = typed_deal(game, deal)
    starts = starts_of(game, deal)
    game, playable, skipped = starts.game, [], []
    changes = _combinations(game, vary, deal is not None) if vary else _single_changes(game)
    for change in changes:
        try:
            variant = replaced(game, **change)
            own = deal
            if "deck" in change and deal is not None and isinstance(variant, CardGame):
                own = typed_deal(variant, starts.text)  # by name: indices differ between decks
            starts_of(variant, own)
            playable.append(Varied(change, variant, own))
        except InputError as error:
            skipped.append(f"{switches_phrase(change)}: {error}")
    if skipped and not playable:
        raise InputError(f"no variant can be played; {skipped[0]}")
    if not playable and switches_of(game):
        raise InputError(
            f"the game {name_of(game)} has no rule with usual values to vary; list the values of a "
            f"switch, of which it has {', '.join(switches_of(game))}"
        )
    if not playable:
        raise InputError(f"the game {name_of(game)} has no rule with usual values to vary")
    return Variants(game, tuple(playable), tuple(skipped))


def usual_values(game: Model, key: str) -> tuple[object, ...]:
    """None at all for a switch of another game, unless it is true or false, or a `Literal`."""
    if isinstance(game, Rules) and key == "upsets":
        ranks = game.deck.ranks
        return (None, Upsets([(ranks[1], ranks[-2])])) if len(ranks) > 3 else (None,)
    if isinstance(game, Rules) and key in USUAL_VALUES:
        return USUAL_VALUES[key]
    declared = getattr(game, "__dataclass_fields__", {})[key].type
    if get_origin(declared) is Literal:
        return get_args(declared)
    return (True, False) if isinstance(switches_of(game)[key], bool) else ()


def _combinations(game: Model, vary: Vary, has_deal: bool) -> Iterator[dict[str, object]]:
    values = {key: listed_values(game, key, given) for key, given in as_asked(vary).items()}
    if has_deal and "players" in values:
        raise InputError("a typed deal sets the players, so they cannot be varied")
    if (count := prod(map(len, values.values()))) > limits.VARIANTS:
        raise LimitError(f"that makes {count:,} variants, and the limit is {limits.VARIANTS:,}")
    return (dict(zip(values, chosen, strict=True)) for chosen in product(*values.values()))


def as_asked(vary: Vary) -> dict[str, list[Any]]:
    """A switch that is to take its usual values gets an empty list."""
    pairs = vary if isinstance(vary, Mapping) else dict.fromkeys(_as_list(vary))
    return {key: _as_list(given) for key, given in pairs.items()}


def _as_list(given: object) -> list[Any]:
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]


def listed_values(game: Model, key: str, given: list[object]) -> list[object]:
    if key not in switches_of(game):
        whose = "" if is_drunkard(game) else f" of the game {name_of(game)}"
        others = suggest(key, switches_of(game)) if switches_of(game) else "it has no switches"
        raise InputError(f"{quoted(key)} is not a rule{whose}; {others}")
    values = given or list(usual_values(game, key))
    if not values:
        raise InputError(f"{key} has no usual values in the game {name_of(game)}; list some")
    if isinstance(game, Rules) and key in SWITCHES:
        return [read_switch(key, value) for value in values]
    return values


def _single_changes(game: Model) -> Iterator[dict[str, object]]:
    for key, now in switches_of(game).items():
        if key not in _NO_SINGLE_CHANGES:
            yield from ({key: value} for value in usual_values(game, key) if value != now)

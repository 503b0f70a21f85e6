"""The rule sets among which a program's rules are looked for."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from math import prod
from typing import Any, TypeAlias

from drunkard.base import limits
from drunkard.base.errors import InputError, LimitError, Question
from drunkard.core.model import switches_of
from drunkard.games.war.pickup import DISTINCT_PICKUPS, PICKUPS
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import pickups_of, read_switch
from drunkard.questions.variants import Vary, as_asked, listed_values, usual_values

Change: TypeAlias = Mapping[str, Any]
Space: TypeAlias = Mapping[str, tuple[Any, ...]]
"""The values that are tried of each switch, in every combination."""

_FOR_TWO = ("wrap", "tie", "face_down", "short", "lead", "pickup", "goal")
_FOR_MORE = ("three_way", "dispute")
_FIXED_ORDERS = tuple(name for name in DISTINCT_PICKUPS if PICKUPS[name].decided_by == "rule")
_FACE_DOWN, _MORE_FACE_DOWN = range(5), range(5, 11)


def _is_certain(rules: Rules, key: str, value: object) -> bool:
    if key == "pickup":
        return all(PICKUPS[name].decided_by == "rule" for name in str(value).split("+"))
    if key == "after_out":
        return value == "continue" or rules.players == 2
    if key == "tie":
        return value != "coin" or rules.deck.distinct
    return value is None if key == "bias" else value not in ("side-shuffled", "mixed")


def require_certain(rules: Rules, key: str, value: object) -> None:
    if not _is_certain(rules, key, value):
        raise InputError(
            f"with {key}={value} a deal can go in many ways, so its result shows nothing. To check "
            "such a program, set its averages against those of ",
            Question("simulate"),
        )


def searched(rules: Rules, fixed: Collection[str] = (), vary: Vary = ()) -> Space:
    """The switches of `vary`, or else all that can matter to a typed deal and are not `fixed`."""
    keys = _FOR_TWO + _FOR_MORE if rules.players > 2 else _FOR_TWO
    asked = as_asked(vary) or {key: [] for key in keys if key not in fixed}
    space = {key: _values(rules, key, given) for key, given in asked.items()}
    if size(space) > limits.FITTED_RULE_SETS:
        raise LimitError(
            f"that makes {size(space):,} rule sets, and the limit is {limits.FITTED_RULE_SETS:,}"
        )
    return space


def _values(rules: Rules, key: str, given: list[Any]) -> tuple[Any, ...]:
    if key in ("deck", "players"):
        raise InputError(f"{key} cannot be varied here: the deals are read with it")
    values = listed_values(rules, key, given)
    if given or key == "bias":
        for value in values:
            require_certain(rules, key, value)
        return tuple(dict.fromkeys(getattr(rules.replace(**{key: one}), key) for one in values))
    own, usual = getattr(rules, key), [*usual_values(rules, key)]
    if key == "pickup":  # the rules' own name for an order stands for its other names
        same = {pickup.gather for pickup in pickups_of(rules)}
        usual = [own if {PICKUPS[name].gather} == same else name for name in _FIXED_ORDERS]
    elif key == "tie":
        usual.remove("coin")
    elif key == "face_down":
        usual = [*_FACE_DOWN]
    elif key == "wrap" and len(rules.deck.ranks) < 3:
        usual = [False]
    return tuple(value for value in dict.fromkeys([*usual, own]) if _is_certain(rules, key, value))


def wider(space: Space, rules: Rules) -> Iterator[Space]:
    """Rarer rules, for when none of the usual ones fits."""
    if rules.players > 2:  # the usual ones are already four times as many
        return
    may_dispute = "dispute" in space.get("tie", [rules.tie]) and not rules.deck.distinct
    if "face_down" in space and may_dispute:
        disputed = {"tie": ("dispute",)} if "tie" in space else {}
        yield {**space, **disputed, "face_down": tuple(_MORE_FACE_DOWN)}
    if "pickup" in space:
        pairs = product(_FIXED_ORDERS, repeat=2)
        yield {**space, "pickup": tuple("+".join(pair) for pair in pairs if pair[0] != pair[1])}


def size(space: Space) -> int:
    return prod(map(len, space.values()))


def combinations(space: Space) -> Iterator[dict[str, Any]]:
    return (dict(zip(space, values, strict=True)) for values in product(*space.values()))


def nearest_first(rules: Rules, changes: Iterable[Change]) -> list[Change]:
    own = switches_of(rules)
    return sorted(changes, key=lambda change: sum(own[key] != change[key] for key in change))


def neighbours(rules: Rules) -> list[Change]:
    """Each rule set without chance that differs in one switch."""
    space = dict(searched(rules))
    one_fewer = max(rules.face_down - 1, 0)
    space["face_down"] = tuple(sorted({*space["face_down"], one_fewer, rules.face_down + 1}))
    space["winnings"] = ("under", "side")
    if last := rules.count_after:
        space["count_after"] = tuple(dict.fromkeys([None, last - 1 or None, last + 1]))
    if pairs := rules.upsets:
        fewer = ([other for other in pairs if other != pair] for pair in pairs)
        space["upsets"] = tuple(read_switch("upsets", rest) for rest in fewer)
    return [
        {key: value}
        for key, values in space.items()
        for value in values
        if value != getattr(rules, key)
    ]

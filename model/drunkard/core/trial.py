"""A first look at a user's model, to catch its faults early and to learn what it asks for."""

from collections.abc import Callable
from functools import cached_property
from inspect import isfunction, signature
from typing import Any, NamedTuple

from drunkard.base.errors import InputError, quoted
from drunkard.core.chance import Chance, Dealer, SeededChance
from drunkard.core.steps import as_step, check_size, checked_state

_GAMES, _STEPS = 24, 100
AS_FIELDS = "make it a frozen dataclass, with a field for each setting"


class Needs(NamedTuple):
    chance: bool
    choices: bool
    start_choices: bool = False
    """Whether the start holds a decision. The other two are about the steps."""


def check_methods(model: object, ours: type) -> None:
    """What replaces a method of ours must take the same arguments, if we ever call it."""
    for name in dir(ours):
        is_called = not name.startswith("_") and name != "replace"
        if is_called and isfunction(method := getattr(ours, name)):
            wanted = list(signature(method).parameters)
            try:
                if getattr(type(model), name) is not method:
                    signature(getattr(model, name)).bind(*wanted[1:])
            except TypeError:
                raise InputError(
                    f"{type(model).__name__}.{name} must be written as "
                    f"`def {name}({', '.join(wanted)})`"
                ) from None


def check_rebuildable(model: object, switches: dict[str, Any]) -> None:
    """A game with other switches is made from the switches alone, so they must be all it holds."""
    kind = type(model)
    for name in sorted(vars(model).keys() - vars(kind(**switches)).keys()):
        if not isinstance(getattr(kind, name, None), cached_property):
            raise InputError(f"{kind.__name__} would lose its attribute `{name}`; {AS_FIELDS}")


def trial(
    start: Callable[[Chance], Any],
    step: Callable[[Any, Chance], object],
    players: int,
    check: Callable[[Any], None],
) -> Needs:
    """Each game is played twice over, since the same luck must give the same game."""
    has_chance = has_choices = start_choices = False
    for seed in range(_GAMES):
        dealer = Dealer(seed)
        state = checked_state(start(dealer), "start")
        _check_alike(state, start(Dealer(seed)), "start")
        start_choices |= dealer.chooser is not None
        chance, same_chance = SeededChance(seed), SeededChance(seed)
        for _ in range(_STEPS):
            check(state)
            draws, chance.chooser = chance.draws, None
            played = as_step(state, step(state, chance), players)
            again = as_step(state, step(state, same_chance), players)
            _check_alike(played.end or played.after, again.end or again.after, "step")
            has_choices |= chance.chooser is not None
            has_chance |= chance.chooser is None and chance.draws > draws
            if played.end:
                break
            check_size(state := played.after)
    return Needs(has_chance, has_choices, start_choices)


def _check_alike(first: object, second: object, method: str) -> None:
    if first != second:
        raise InputError(
            f"asked the same thing twice, the game's {method} gave {quoted(repr(first))} and then "
            f"{quoted(repr(second))}; take all luck from `chance`, keep all that changes in the "
            "state, and use states that compare by value"
        )

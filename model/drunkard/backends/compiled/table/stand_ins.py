"""Plain Python for the built-in functions that numba lacks, or compiles to something else.

Each is inlined into a user's trick as the user's own helpers are.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np


def _itself(item: Any) -> Any:
    return item


def _any(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def _sum(items: Any, start: Any = 0) -> Any:
    for item in items:
        start = start + item
    return start


def _list(items: Any = ()) -> Any:
    return [item for item in items]  # noqa: C416


def _next(items: Any) -> Any:
    """It serves only a generator, which has been turned into a list."""
    return items[0]


def _next_or(items: Any, default: Any) -> Any:
    return items[0] if items else default


def _map(function: Any, items: Any) -> Any:
    for item in items:
        yield function(item)


def _filter(function: Any, items: Any) -> Any:
    for item in items:
        if function(item):
            yield item


def _reversed(items: Any) -> Any:
    return list(items)[::-1]


def _sorted(items: Any, key: Any = _itself, reverse: bool = False) -> Any:
    """Unlike numba's sort, it keeps items with equal keys in their order."""
    listed = list(items)
    keys = [key(item) for item in listed]
    for last in range(1, len(keys)):
        at = last
        while at and (keys[at - 1] < keys[at] if reverse else keys[at] < keys[at - 1]):
            keys[at - 1], keys[at] = keys[at], keys[at - 1]
            listed[at - 1], listed[at] = listed[at], listed[at - 1]
            at -= 1
    return listed


def sort(items: Any, key: Any = _itself, reverse: bool = False) -> None:
    """The method of a list, which is empty while Python asks for the keys."""
    items += _sorted([items.pop(0) for _ in range(len(items))], key, reverse)


def _max(items: Any, *, key: Any) -> Any:
    return _sorted(items, key, True)[0]


def _min(items: Any, *, key: Any) -> Any:
    return _sorted(items, key)[0]


def _max_or(items: Any, *, default: Any, key: Any = _itself) -> Any:
    return _next_or(_sorted(items, key, True), default)


def _min_or(items: Any, *, default: Any, key: Any = _itself) -> Any:
    return _next_or(_sorted(items, key), default)


def give_up() -> None:
    raise RecursionError


STAND_INS: dict[object, tuple[Callable[..., Any], ...]] = {
    any: (_any,),
    all: (_all,),
    filter: (_filter,),
    list: (_list,),
    map: (_map,),
    max: (_max, _max_or),
    min: (_min, _min_or),
    next: (_next, _next_or),
    pow: (lambda base, power: base**power,),
    reversed: (_reversed,),
    round: (lambda number: int(np.rint(number)),),
    sorted: (_sorted,),
    sum: (_sum,),
}
"""The first that takes a call's arguments serves it."""


def dict_methods(constant: dict[Any, Any]) -> dict[str, Callable[..., Any]]:
    keys, values = tuple(constant), tuple(constant.values())

    def get(key: Any, default: Any = None) -> Any:
        return values[keys.index(key)] if key in keys else default

    return {
        "__getitem__": lambda key: values[keys.index(key)],
        "__contains__": lambda key: key in keys,
        "get": get,
    }


class Fold(NamedTuple):
    """Turns a generator into a sequence from which its consumer gets the same result."""

    start: tuple[object] | None
    """A tuple of one value, which each step replaces; or None for a list, which it adds to."""
    step: Callable[[Any, Any], Any]
    is_done: Callable[[Any], bool] = lambda so_far: False


AS_A_LIST = Fold(None, lambda so_far, item: so_far.append(item))
FOLDS: dict[object, Fold] = {
    next: AS_A_LIST._replace(is_done=lambda so_far: True),
    sum: Fold((0,), lambda so_far, item: (so_far[0] + item,)),
    any: Fold((False,), lambda _, item: (bool(item),), lambda so_far: so_far[0]),
    all: Fold((True,), lambda _, item: (bool(item),), lambda so_far: not so_far[0]),
} | dict.fromkeys((list, max, min, set, sorted), AS_A_LIST)

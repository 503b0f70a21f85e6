"""Plain Python for the built-in functions that numba lacks, or compiles to something else.

Each is inlined into a user's trick as the user's own helpers are.
"""

from collections.abc import Callable
from typing import Any, NamedTuple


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


def _max(items: Any, key: Any) -> Any:
    return _sorted(items, key, True)[0]


def _min(items: Any, key: Any) -> Any:
    return _sorted(items, key)[0]


STAND_INS: dict[object, Callable[..., Any]] = {
    any: _any,
    all: _all,
    list: _list,
    next: _next,
    sum: _sum,
    reversed: _reversed,
    sorted: _sorted,
}
WITH_A_KEY: dict[object, Callable[..., Any]] = {max: _max, min: _min}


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

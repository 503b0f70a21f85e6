"""What a user's function refers to, found by reading its code and that of its helpers."""

import dis
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from inspect import isclass, iscode, isfunction, ismethod, ismodule
from types import CodeType
from typing import Any, NamedTuple

_LIBRARIES = sys.stdlib_module_names | {"drunkard", "numba", "numpy", "scipy", "sympy"}


class References(NamedTuple):
    codes: list[CodeType]
    """Of the function, its helpers, and the functions and comprehensions within them."""
    values: list[Any]
    """Every global, default and enclosed value, and what is taken from a module or a class."""

    def mention(self, *names: str) -> bool:
        return any(name in code.co_names for code in self.codes for name in names)


def is_helper(value: object) -> bool:
    """Whether it is a function of the user's own."""
    return isfunction(value) and (value.__module__ or "").partition(".")[0] not in _LIBRARIES


def written(value: object) -> Any:
    """The Python behind a function that numba has compiled. Any other value is left as it is."""
    return getattr(value, "py_func", value)


def references(function: object) -> References:
    found, helpers = References([], []), [function]
    for helper in helpers:
        helper = helper.__func__ if ismethod(helper) else helper
        if not isfunction(helper):
            continue
        codes = list(_within(helper.__code__))
        names = list(dict.fromkeys(name for code in codes for name in code.co_names))
        values = [value for code in codes for value in _globals(code, helper.__globals__)]
        values += [*(helper.__defaults__ or ()), *(helper.__kwdefaults__ or {}).values()]
        for cell in helper.__closure__ or ():
            with suppress(ValueError):  # it is still empty
                values.append(cell.cell_contents)
        for value in map(written, values):
            for member in _members(value, names):
                if not any(member is known for known in values):
                    values.append(member)
            if is_helper(getattr(value, "__func__", value)) and value not in helpers:
                helpers.append(value)
        found.codes.extend(codes)
        found.values.extend(values)
    return found


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in filter(iscode, code.co_consts):
        yield from _within(inner)


def _globals(code: CodeType, known: dict[str, Any]) -> Iterator[object]:
    yield from map(known.get, _named_by("LOAD_GLOBAL", code))
    yield from map(sys.modules.get, _named_by("IMPORT_NAME", code))


@lru_cache(maxsize=1024)
def _named_by(operation: str, code: CodeType) -> list[str]:
    return [each.argval for each in dis.get_instructions(code) if each.opname == operation]


def _members(value: object, names: list[str]) -> list[object]:
    if ismodule(value) or isclass(value):
        return [getattr(value, name) for name in names if hasattr(value, name)]
    return []

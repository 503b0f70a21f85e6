"""One text for each value of a user's game, which is the same in every run of the program."""

from dataclasses import fields, is_dataclass


def canonical(value: object) -> str:
    """Like `repr`, which may vary with a set's order or an object's address, or leave parts out."""
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(canonical, value))) + "}"
    attributes = tuple(getattr(value, "__dict__", {}).values())
    if isinstance(value, tuple):
        return "(" + ", ".join(map(canonical, value + attributes)) + ")"
    if is_dataclass(value):
        parts = tuple(getattr(value, field.name) for field in fields(value) if field.compare)
        return type(value).__name__ + canonical(parts)
    if type(value).__repr__ is object.__repr__:
        return type(value).__name__ + canonical(attributes)
    return repr(value)

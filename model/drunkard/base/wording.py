"""Numbers as words. Rounding happens here, and no earlier."""

from collections.abc import Mapping
from fractions import Fraction


def decimal(value: Fraction | int, places: int = 3) -> str:
    """The value rounded to this many places, with no detour through floating point."""
    scaled = int(abs(value) * 10**places + Fraction(1, 2))
    whole, part = divmod(scaled, 10**places)
    return f"{'-' if value < 0 and scaled else ''}{whole}.{part:0{places}}"


def percent(share: Fraction | int, places: int = 2) -> str:
    """The share in per cent. It reads 0% or 100% only when it is exactly that."""
    if share in (0, 1):
        return f"{100 * share}%"
    smallest = Fraction(1, 10**places)
    if 100 * share < smallest:
        return f"<{decimal(smallest, places)}%"
    if 100 * share > 100 - smallest:
        return f">{decimal(100 - smallest, places)}%"
    return f"{decimal(100 * share, places)}%"


def counted(count: int, noun: str) -> str:
    """`1 trick`, `1,200 tricks`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def switch_value(value: object) -> str:
    """A switch's value as a rules file spells it."""
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def switches_phrase(switches: Mapping[str, object], between: str = ", ") -> str:
    return between.join(f"{key}={switch_value(value)}" for key, value in switches.items())


def full_stop(text: str) -> str:
    """What ends a sentence after this text. A fourth dot would spoil a deal that ends in `...`."""
    return "" if text.endswith(".") else "."


def listed(words: list[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"

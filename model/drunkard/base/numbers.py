"""Numbers that are not exact say so by their type. Exact ones are `int` and `Fraction`."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple


class Bounds(NamedTuple):
    """A closed interval that is guaranteed to hold the true value.

    Attributes:
        low: The lower end.
        high: The upper end.
    """

    low: float
    high: float


class Interval(NamedTuple):
    """A 95% confidence interval from sampled games. It may miss the true value.

    Attributes:
        low: The lower end.
        high: The upper end.
    """

    low: float
    high: float


CONFIDENCE = 0.95
"""The level of every `Interval`."""


def basis_of(number: object) -> Literal["exact", "bounded", "sampled"]:
    if isinstance(number, Bounds | Interval):
        return "bounded" if isinstance(number, Bounds) else "sampled"
    return "exact"


def read_fraction(value: object) -> Fraction | None:
    """A number from 0 written as `3`, `1/3` or `0.25`; None for anything else."""
    text = format(Decimal(repr(value)), "f") if type(value) is float else str(value).strip()
    well_formed = re.fullmatch(r"\d{1,30}(/0*[1-9]\d{0,29})?|\d{0,30}\.\d{1,30}", text)
    return Fraction(text) if well_formed else None


def roughly(count: int) -> str:
    """A count for a message: in full while it is readable, else as `about 1.4e29`."""
    return f"{count:,}" if count < 10**15 else f"about {Decimal(count):.1e}".replace("e+", "e")


def duration(seconds: int | Fraction) -> str:
    """A time for a message, in the largest unit that gives at least two."""
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{roughly(round(Fraction(seconds, length))).removeprefix('about ')} {unit}"
    return f"{round(seconds)} seconds" if seconds >= 1.5 else "1 second"

"""Merging the states of a chain that cannot be told apart by their futures."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from drunkard.core.solving.linear import only_goes_on


def lump(*chains: Sequence[dict[int, Fraction]]) -> list[int]:
    """A class for each state, from 0. States of a class have equal chances of each class and end.

    Several chains on the same states are lumped together, into classes that hold for each.
    """
    scale = lcm(*{x.denominator for chain in chains for moves in chain for x in moves.values()})
    # The weights of all chains ride in one integer, a digit each, so that they add up together.
    rows: list[list[tuple[int, int]]] = [
        [
            (target, share.numerator * (scale // share.denominator) * (scale + 1) ** digit)
            for digit, moves in enumerate(versions)
            for target, share in moves.items()
        ]
        for versions in zip(*chains, strict=True)
    ]
    lowest_end = min((target for row in rows for target, _ in row), default=0)
    ends = list(range(min(lowest_end, 0), 0))  # negative indices find these at the end of the list
    if all(map(only_goes_on, chains)):
        return _from_the_last(rows, ends)
    classes, count = [0] * len(rows), min(1, len(rows))
    while True:
        current, names, classes = classes + ends, dict[object, int](), []
        for state, row in enumerate(rows):
            classes.append(names.setdefault((current[state], _by_class(row, current)), len(names)))
        if len(names) == count:
            return classes
        count = len(names)


def _from_the_last(rows: list[list[tuple[int, int]]], ends: list[int]) -> list[int]:
    """One pass, in place of one for each trick. The classes too only go on to later ones."""
    classes, names = [0] * len(rows) + ends, dict[object, int]()
    for state in reversed(range(len(rows))):
        classes[state] = names.setdefault(_by_class(rows[state], classes), len(names))
    return [len(names) - 1 - name for name in classes[: len(rows)]]


def _by_class(row: list[tuple[int, int]], classes: list[int]) -> frozenset[tuple[int, int]]:
    weights: dict[int, int] = {}
    for target, weight in row:
        weights[classes[target]] = weights.get(classes[target], 0) + weight
    return frozenset(weights.items())

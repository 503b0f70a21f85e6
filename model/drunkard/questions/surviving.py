"""How other values of the cards differ from the model's, as far as their bounds can tell."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from statistics import NormalDist
from typing import Literal, NamedTuple, TypeAlias

from drunkard.base.numbers import CONFIDENCE, Bounds, Interval
from drunkard.questions.values import Values


class Known(NamedTuple):
    """A value lies no further from `middle` than `margin`: surely, or by a confidence interval."""

    middle: Fraction
    margin: Fraction = Fraction(0)

    def less(self, other: "Known") -> "Known":
        return Known(self.middle - other.middle, self.margin + other.margin)

    @property
    def signs(self) -> set[int]:
        """Those that the value may have."""
        ends = (self.middle - self.margin, self.middle + self.margin)
        lowest, highest = ((end > 0) - (end < 0) for end in ends)
        return set(range(lowest, highest + 1))


ByRank: TypeAlias = Mapping[str, Known]


def known(values: Mapping[str, Fraction | Bounds | Interval]) -> ByRank:
    def one(value: Fraction | Bounds | Interval) -> Known:
        low, high = (value, value) if isinstance(value, Fraction) else map(Fraction, value)
        return Known((low + high) / 2, (high - low) / 2)

    return {rank: one(value) for rank, value in values.items()}


def largest_move(before: ByRank, after: ByRank) -> tuple[str, Known] | None:
    """The rank and its rise, among the moves that the margins do not explain.

    One of many intervals often misses by chance, so the margins are widened for their number.
    """
    quantile, miss = NormalDist().inv_cdf, (1 - CONFIDENCE) / 2
    widening = quantile(miss / len(before)) / quantile(miss)
    moves = ((rank, after[rank].less(before[rank])) for rank in before)
    sure = [(rank, move) for rank, move in moves if abs(move.middle) > widening * move.margin]
    return max(sure, key=lambda pair: abs(pair[1].middle), default=None)


class Fate(NamedTuple):
    """Of a conclusion that compares several ranks with one thing."""

    verdict: Literal["holds", "fails", "open"]
    ranks: Mapping[str, Known]
    """Those that refute it or that leave it open, each with its lead over that thing."""


def _fate(comparisons: Iterable[tuple[str, Known, set[int]]]) -> Fate:
    """Each is a rank, its lead, and the signs of the lead that the conclusion allows."""
    doubted = [each for each in comparisons if not each[1].signs <= each[2]]
    if refuting := {rank: lead for rank, lead, allowed in doubted if not lead.signs & allowed}:
        return Fate("fails", refuting)
    return Fate("open" if doubted else "holds", {rank: lead for rank, lead, _ in doubted})


def place_of_lowest(model: Values, real: ByRank) -> Fate:
    """Whether the lowest rank is level with, between, above or below the ranks that are named."""
    (below, level, above), (lowest, *others) = model.around_lowest, model.ranks
    named = level or ([below, above] if below and above else others)
    exact = known(model.values)
    return _fate(
        (rank, real[rank].less(real[lowest]), exact[rank].less(exact[lowest]).signs)
        for rank in named
    )


def ranks_above_one(model: Values, real: ByRank) -> Fate:
    """Whether just the same ranks are worth more than one card."""
    return _fate(
        (rank, real[rank].less(Known(Fraction(1))), {1} if rank in model.above_one else {-1, 0})
        for rank in model.ranks
    )

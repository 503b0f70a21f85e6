"""The length of games, and a duel of two orders, as `simulate` and `compare` tell them."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from math import inf
from typing import Any

from drunkard import Census, LimitError, Rules, Simulation
from drunkard.base.rounding import (
    margin_of,
    rounded,
    rounded_share,
    rounded_tricks,
    share_range,
    with_margin,
)
from drunkard.base.statistics import binned, quantile_interval
from drunkard.base.wording import counted, listed, percent
from drunkard.games.war.switches import pickups_of, shuffles_winnings
from drunkard.questions.lengths import Length
from drunkard.questions.pace import Allowance
from drunkard_proofs.prose import Basis
from drunkard_reports.document import Figure
from drunkard_reports.figures.charts import length_histogram


def length_json(length: Length) -> dict[str, Any]:
    answer: dict[str, Any] = {
        "length_basis": length.basis,
        "mean_tricks": length.mean,
        "median_tricks": "inf" if length.median == inf else length.median,
    }
    intervals = {"mean_tricks": length.mean_interval, "median_tricks": length.median_interval}
    if length.share_within is not None:
        answer["share_within"] = length.share_within
        intervals["share_within"] = length.within_interval
    return answer | ({"intervals": intervals} if length.basis == "sampled" else {})


def mean_cell(length: Length) -> str:
    if length.mean is None:
        return ""
    if length.basis == "exact":
        return f"{float(length.mean):,.1f}"
    mean, interval = float(length.mean), length.mean_interval
    if interval and interval.high <= 2 * mean:
        return with_margin(mean, interval.high - mean)
    return f"{rounded(mean, margin_of(mean, interval))} (sampled)"


def median_cell(length: Length) -> str:
    median, interval = length.median, length.median_interval
    if median is None:
        return "unknown"
    if length.basis == "exact":
        return "endless" if median == inf else f"{median:,}"
    shown = "endless" if median == inf else f"{rounded_tricks(int(median), interval):,}"
    return f"{shown} ({f'{interval.low:,} to {interval.high:,}' if interval else 'sampled'})"


def share_cell(length: Length, share: Fraction | float, places: int = 1) -> str:
    """A share of the games that these lengths are of."""
    if length.games:
        return rounded_share(round(share * length.games), length.games)
    return percent(Fraction(share), places)


def within_cell(length: Length) -> str:
    share, interval = share_cell(length, length.share_within or 0), length.within_interval
    return f"{share} ({share_range(interval)})" if interval else share


def percentile(sample: Simulation[Any], share: int) -> int:
    """The tricks within which so many in a hundred of the games that ended were over."""
    lengths, ended = Counter(sample.lengths), sum(sample.lengths.values())
    lengths[max(lengths)] += 1  # the longest game stands in for a bound that is out of reach
    return rounded_tricks(sample.percentiles[share], quantile_interval(lengths, ended, share / 100))


def allowed_time(allowed: Allowance) -> str:
    """`15 minutes`, or `200 tricks`."""
    if allowed.minutes is None:
        return counted(allowed.within or 0, "trick")
    return "1 minute" if allowed.minutes == 1 else f"{allowed.minutes:g} minutes"


def pace_sentence(allowed: Allowance) -> str:
    pace = "1 second" if allowed.pace == 1 else f"{allowed.pace:g} seconds"
    tricks, time = counted(allowed.within or 0, "trick"), allowed_time(allowed)
    return f"At an assumed pace of {pace} a trick, there is time for {tricks} in {time}."


def _wins(result: Census[Any] | Simulation[Any], seat: int) -> str:
    won = result.wins[seat]
    if isinstance(result, Census):
        return percent(Fraction(won, result.deals), 1)
    return f"{rounded_share(won, result.games)} ({share_range(result.interval(won))})"


def duel_sentence(result: Census[Any] | Simulation[Any]) -> str | None:
    """Who wins more often, where the seats pick up in different ways. No capital."""
    rules = result.rules
    if not isinstance(rules, Rules) or len(set(pickups_of(rules))) == 1 or shuffles_winnings(rules):
        return None
    orders, seats = rules.pickup.split("+"), range(rules.players)
    is_sample = isinstance(result, Simulation)
    spans: list[tuple[float, float]] = [
        result.interval(won) if isinstance(result, Simulation) else (won, won)
        for won in result.wins
    ]
    shares = [f"seat {seat + 1} ({orders[seat]}) wins {_wins(result, seat)}" for seat in seats]
    best = max(seats, key=result.wins.__getitem__)
    if all(spans[best][0] > spans[seat][1] for seat in seats if seat != best):
        verdict = f"seat {best + 1} is ahead"
    else:
        verdict = "this sample cannot say who is ahead" if is_sample else "no one seat is ahead"
    return f"{listed(shares)}, so {verdict}."


def lengths_chart(lengths: Mapping[int, int], total: int, noun: str, basis: Basis) -> Figure:
    """Of `total` deals or games, how many ended after each number of tricks."""
    if not lengths:
        raise LimitError("no game ended, so there are no lengths to draw")
    bins, ended = binned(lengths), sum(lengths.values())
    caption = f"The lengths of the games that ended: {ended:,} of {counted(total, noun)}."
    return Figure(partial(length_histogram, bins, f"{noun.title()}s"), caption, basis)

"""The length of games, and a duel of two orders, as `simulate` and `compare` tell them."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from math import ceil, floor, inf
from typing import Any

from drunkard import Census, LimitError, Rules, Simulation
from drunkard.base.statistics import binned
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
    mean = f"{float(length.mean):,.1f}"
    if interval := length.mean_interval:
        return f"{mean} ± {max((interval.high - interval.low) / 2, 0.1):,.1f}"
    return mean + _no_interval(length)


def median_cell(length: Length) -> str:
    if length.median is None:
        return "unknown"
    if interval := length.median_interval:
        return f"{length.median:,} ({interval.low:,} to {interval.high:,})"
    return ("endless" if length.median == inf else f"{length.median:,}") + _no_interval(length)


def _no_interval(length: Length) -> str:
    return " (sampled)" if length.basis == "sampled" else ""


def within_cell(length: Length) -> str:
    share, interval = percent(Fraction(length.share_within or 0), 1), length.within_interval
    return share + _per_cent(*interval) if interval else share


def _per_cent(low: float, high: float) -> str:
    """An interval, rounded outwards."""
    return f" ({floor(1000 * low) / 10} to {ceil(1000 * high) / 10})"


def allowed_time(allowed: Allowance) -> str:
    """`15 minutes`, or `200 tricks`."""
    if allowed.minutes is None:
        return counted(allowed.within or 0, "trick")
    return "1 minute" if allowed.minutes == 1 else f"{allowed.minutes:g} minutes"


def pace_sentence(allowed: Allowance) -> str:
    pace = "1 second" if allowed.pace == 1 else f"{allowed.pace:g} seconds"
    tricks, time = counted(allowed.within or 0, "trick"), allowed_time(allowed)
    return f"At an assumed pace of {pace} a trick, there is time for {tricks} in {time}."


def duel_sentence(result: Census[Any] | Simulation[Any]) -> str | None:
    """Who wins more often, where the seats pick up in different ways. No capital."""
    rules = result.rules
    if not isinstance(rules, Rules) or len(set(pickups_of(rules))) == 1 or shuffles_winnings(rules):
        return None
    orders, seats = rules.pickup.split("+"), range(rules.players)
    is_sample = isinstance(result, Simulation)
    games = result.games if isinstance(result, Simulation) else result.deals
    spans: list[tuple[float, float]] = [
        result.interval(won) if isinstance(result, Simulation) else (won, won)
        for won in result.wins
    ]
    shares = [
        f"seat {seat + 1} ({orders[seat]}) wins {percent(Fraction(result.wins[seat], games), 1)}"
        + (_per_cent(*spans[seat]) if is_sample else "")
        for seat in seats
    ]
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

"""The exact distribution of a game's length."""

from fractions import Fraction
from functools import partial
from typing import Any

from drunkard import LimitError
from drunkard.base.statistics import binned
from drunkard.base.wording import counted, decimal, full_stop
from drunkard.questions.distribution import Distribution
from drunkard_proofs.prose import Code, Table, Text
from drunkard_reports.document import Block, Figure
from drunkard_reports.figures.charts import length_chances
from drunkard_reports.views.registry import View, register

_LONGEST_DENOMINATOR = 10**12
_MOST_ROWS, _MOST_BARS = 40, 150
_THIN_TAIL = Fraction(1, 10_000)


def distribution_json(result: Distribution) -> dict[str, object]:
    rows = [
        {"tricks": tricks, "chance": chance, "cumulative": result.cumulative[tricks]}
        for tricks, chance in result.chances.items()
    ]
    rest = {"lengths_up_to": result.up_to, "longer": result.longer, "endless": result.endless}
    return {"basis": "exact", "deal": result.deal, "lengths": rows, **rest}


def _bins(result: Distribution, most: int) -> list[tuple[int, int, Fraction]]:
    """Of too many lengths, a thin tail is left out, and then the rest are joined into ranges."""
    chances: dict[int, Any] = dict(result.chances)
    if len(chances) > most:
        enough = result.cumulative[max(chances)] * (1 - _THIN_TAIL)
        cut = next(tricks for tricks, so_far in result.cumulative.items() if so_far >= enough)
        chances = {tricks: chance for tricks, chance in chances.items() if tricks <= cut}
    if len(chances) <= most:
        return [(tricks, tricks, chance) for tricks, chance in chances.items()]
    bins = binned(chances)
    return [(first, min(last, max(chances)), Fraction(chance)) for first, last, chance in bins]


def _cells(chance: Fraction) -> list[Text]:
    is_short = chance.denominator < _LONGEST_DENOMINATOR
    return [_decimal(chance), str(chance) if is_short else "see --json"]


def _decimal(chance: Fraction) -> str:
    """Only what is impossible or certain reads as 0 or 1."""
    text = decimal(chance, 6)
    if chance.denominator == 1:
        return text
    return {"0.000000": "< 0.000001", "1.000000": "> 0.999999"}.get(text, text)


def distribution_blocks(result: Distribution) -> list[Block]:
    rows, over = list[list[Text]](), Fraction(0)
    bins = _bins(result, _MOST_ROWS)
    if tail := 1 - result.endless - result.longer - sum(chance for *_, chance in bins):
        bins.append((bins[-1][1] + 1, result.up_to, tail))
    for first, last, chance in bins:
        over += chance
        tricks = f"{first:,} to {last:,}" if last > first else f"{first:,}"
        rows.append([tricks, *_cells(chance), *_cells(over)])
    rows.append([f"More than {result.up_to:,}", *_cells(result.longer), "", ""])
    rows.append(["Never ends", *_cells(result.endless), "", ""])
    header = ["Tricks", "Ends then", "Fraction", "Over by then", "Fraction"]
    about = "The chance of each length"
    caption: Text = f"{about}."
    if result.deal:
        caption = (f"{about}, for the deal ", Code(result.deal), full_stop(result.deal))
    return [Table(header, rows, caption, "exact", "lllll")]


def rest_sentence(result: Distribution) -> str:
    if not (result.longer or result.endless):
        return f"Every game is over within {counted(result.up_to, 'trick')}."
    longer, endless = (_decimal(rest) if rest else "0" for rest in (result.longer, result.endless))
    return (
        f"The chance of an end after more than {counted(result.up_to, 'trick')} is {longer}, "
        f"and that of no end is {endless}."
    )


def distribution_chart(result: Distribution) -> Figure:
    if not result.chances:
        when = f" within {counted(result.up_to, 'trick')}" if result.longer else ""
        raise LimitError(f"no game ends{when}, so there are no lengths to draw")
    bars = [(first, last, float(chance)) for first, last, chance in _bins(result, _MOST_BARS)]
    return Figure(partial(length_chances, bars), rest_sentence(result), "exact")


register(Distribution, View(distribution_json, distribution_blocks, distribution_chart))

"""Variants side by side, and a census over a range of decks."""

from collections.abc import Iterator
from itertools import zip_longest
from math import hypot, inf, log

from drunkard import Census, Comparison, Game, Simulation, Variant
from drunkard.base.display import Record
from drunkard.base.numbers import CONFIDENCE
from drunkard.base.rounding import rounded, share_range
from drunkard.base.wording import counted, listed, switch_value, switches_phrase
from drunkard.core.machine import machine
from drunkard.questions.compare import slowness
from drunkard.questions.lengths import Length
from drunkard.questions.pace import Allowance
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Basis, Caveat, Code, Paragraph, Table, Text
from drunkard_reports.document import Block
from drunkard_reports.records import records
from drunkard_reports.views.census import census_json
from drunkard_reports.views.lengths import (
    allowed_time,
    duel_sentence,
    length_json,
    mean_cell,
    median_cell,
    pace_sentence,
    share_cell,
    within_cell,
)
from drunkard_reports.views.play import game_json, game_sentence
from drunkard_reports.views.registry import View, register
from drunkard_reports.views.rules import pile_order, rules_phrase, switches_json
from drunkard_reports.views.simulation import simulation_json
from drunkard_reports.views.verdict import left_out, verdict_json

_MOST_DUELS = 12
_MARGINS_OF_AN_EFFECT = 2  # with one, every twentieth change that does nothing would seem to
_NO_CLEAR_CHANGE = "unclear"
_EVERY_DEAL = {
    "ends": "yes",
    "ends-almost-surely": "with probability 1",
    "endless": "no",
    "unknown": "unknown",
}


def _result_json(result: Census | Game | Simulation, length: Length | None) -> dict[str, object]:
    if isinstance(result, Game):
        answer = game_json(result)
    else:
        answer = census_json(result) if isinstance(result, Census) else simulation_json(result)
    lengths = length_json(length) if length else {}
    if isinstance(result, Simulation) and length:
        lengths["intervals"] |= result.intervals
    return answer | lengths


def comparison_json(comparison: Comparison) -> dict[str, object]:
    rows = []
    for row in comparison.rows:
        rules = machine(row.rules).to_json()
        answer = {"changes": switches_json(row.rules, row.changes), "rules": rules}
        rows.append(answer | _result_json(row.result, row.length))
        if comparison.one_deal:
            rows[-1]["ends_this_deal"] = row.ends_this_deal
        if comparison.ranked:
            rows[-1]["same_game"] = row.same_game
        if row.verdict:
            rows[-1]["every_deal"] = verdict_json(row.verdict)
    unchanged = comparison.unchanged
    allowed = {key: x for key, x in comparison.allowed._asdict().items() if x is not None}
    return {
        "deal": comparison.deal,
        **allowed,
        "unchanged": unchanged and _result_json(unchanged, comparison.unchanged_length),
        "rows": rows,
        "skipped": comparison.skipped,
    }


def _change(row: Variant) -> str:
    return switches_phrase(row.changes) or "(as given)"


def _one_deal(result: Census | Game | Simulation) -> str:
    if isinstance(result, Game):
        return game_sentence(result)
    if isinstance(result, Census):
        raise TypeError("a census is about all deals")
    ended = sum(result.wins) + result.draws
    return f"{ended:,} of {counted(result.games, 'sampled game')} ended."


def _basis(row: Variant) -> str:
    if isinstance(row.result, Game) and row.result.outcome == "unknown":
        return "unknown"
    return "sampled" if isinstance(row.result, Simulation) else "exact"


def _counts(result: Census | Simulation, seats: int) -> Record:
    cells: Record = {"deals": result.games if isinstance(result, Simulation) else result.deals}
    for seat, wins in zip_longest(range(1, seats + 1), result.wins):
        cells[f"wins {seat}"] = wins
    cells |= {"draws": result.draws, "endless": result.endless}
    cells["longest"] = result.longest if isinstance(result, Census) else None
    if isinstance(result, Simulation):
        cells["undecided"] = result.undecided
        cells["endless, 95% interval"] = share_range(result.interval(result.endless))
    return cells


def _lengths(length: Length | None, allowed: Allowance, as_data: bool) -> Record:
    """For people each figure and its interval share a cell; for a spreadsheet each has its own."""
    if length is None:
        return {}
    if as_data:
        [record] = records(length_json(length))
        return record
    cells: Record = {"mean tricks": mean_cell(length), "median": median_cell(length)}
    if allowed.within is not None:
        cells[f"over in {allowed_time(allowed)}"] = within_cell(length)
    return cells


def _against(length: Length | None, base: Length | None) -> str:
    """The change in the mean. Means that leave out unfinished games cannot be set side by side."""
    if not (length and length.mean) or length.unfinished:
        return ""
    if not (base and base.mean) or base.unfinished:
        return ""
    if length is base:
        return ""
    ratio = float(length.mean / base.mean)
    margin = ratio * hypot(_relative_margin(length), _relative_margin(base))
    # In proportion, so that the test is the same whichever of the two is longer.
    if margin and abs(log(ratio)) <= _MARGINS_OF_AN_EFFECT * margin / ratio:
        return _NO_CLEAR_CHANGE
    change = rounded(100 * (ratio - 1), max(100 * margin, 1))
    return f"{change if change.startswith('-') else f'+{change}'}%"


def _relative_margin(length: Length) -> float:
    if length.basis == "exact":
        return 0
    interval, mean = length.mean_interval, float(length.mean or 1)
    return interval.high / mean - 1 if interval else inf


def _cells(comparison: Comparison, row: Variant, as_data: bool) -> Record:
    lengths = _lengths(row.length, comparison.allowed, as_data)
    cells: Record
    if not comparison.unchanged:
        cells = {key: switch_value(value) for key, value in row.changes.items()}
    elif comparison.one_deal:
        cells = {
            "change": _change(row),
            "ends this deal": {True: "yes", False: "no", None: "not proven"}[row.ends_this_deal],
            "ends every deal": _EVERY_DEAL[row.verdict.verdict] if row.verdict else "",
        }
    else:
        cells = {"change": _change(row)}
    cells["basis"] = _basis(row)
    if comparison.one_deal or isinstance(row.result, Game):
        shows_lengths = isinstance(row.result, Simulation) or comparison.allowed.within is not None
        return cells | {"this deal": _one_deal(row.result)} | (lengths if shows_lengths else {})
    if comparison.ranked and row.length and not as_data:
        unfinished = (
            share_cell(row.length, row.length.unfinished, 2) if row.length.unfinished else ""
        )
        against = _against(row.length, comparison.unchanged_length)
        return cells | {
            "basis": row.length.basis,
            **lengths,
            "vs now": against,
            "no end": unfinished,
        }
    seats = max(each.rules.players for each in comparison.rows)
    return cells | _counts(row.result, seats) | lengths


def _printed(cell: str | float | None) -> str:
    if cell is None:
        return ""
    return cell if isinstance(cell, str) else f"{cell:,}"


def _shown(comparison: Comparison) -> list[Variant]:
    """A ranking also has the rules as given, in their place."""
    if not (comparison.ranked and comparison.unchanged):
        return list(comparison.rows)
    base = Variant({}, comparison.rules, comparison.unchanged, length=comparison.unchanged_length)
    return sorted([base, *comparison.rows], key=lambda row: slowness(row.length))


def comparison_records(comparison: Comparison) -> list[Record]:
    deal = {"deal": comparison.deal} if comparison.deal else {}
    return [
        {**_cells(comparison, row, as_data=True), **deal, "rules": rules_phrase(row.rules)}
        for row in _shown(comparison)
    ]


def comparison_table(comparison: Comparison) -> Table:
    shown = (row for row in _shown(comparison) if not row.same_game)
    lines = [_cells(comparison, row, as_data=False) for row in shown]
    header = list(dict.fromkeys(key for cells in lines for key in cells))
    late = ("mean tricks", "median", "over in ", "vs now", "no end")
    header.sort(key=lambda key: key.startswith(late))
    header = [key for key in header if any(_printed(line.get(key)) for line in lines)]
    words = header.index("this deal" if "this deal" in header else "basis") + 1
    rows: list[list[Text]] = [[_printed(cells.get(key)) for key in header] for cells in lines]
    caption = " ".join(_caption(comparison, header))
    return Table(header, rows, caption, align=("l" * words).ljust(len(header), "r"))


def _caption(comparison: Comparison, header: list[str]) -> Iterator[str]:
    lengths = [row.length for row in comparison.rows if row.length]
    if comparison.ranked:
        in_time = comparison.allowed.within is not None
        best = "most often over in time" if in_time else "shortest"
        yield f"Each single change of rule, the {best} first."
    if "undecided" in header:
        yield "A sampled row counts random games, and not all deals."
    if "median" not in header:
        return
    if any(length.basis == "sampled" for length in lengths):
        yield f"A length with a {CONFIDENCE:.0%} interval is sampled, and one without is exact."
    if any(length.unfinished for length in lengths):
        yield "The mean is of the games that end; the median is of all."
    if any(length.basis == "sampled" for length in lengths) and len(lengths) > 1:
        yield "Figures whose intervals overlap may differ by luck alone."
    if (
        any(_against(length, comparison.unchanged_length) == _NO_CLEAR_CHANGE for length in lengths)
        and "vs now" in header
    ):
        yield '"Unclear" means that the samples cannot tell the change from none.'
    if "no end" in header:
        yield '"No end" is the share that is endless or was given up; it counts against a change.'
    if comparison.ranked and any(length.basis == "sampled" for length in lengths):
        yield "A sample can miss rare endless games, which the command check looks for."
    if comparison.allowed.minutes:
        yield pace_sentence(comparison.allowed)


def _duels(comparison: Comparison) -> Iterator[Paragraph]:
    if comparison.unchanged:
        return
    for row in comparison.rows[:_MOST_DUELS]:
        if not isinstance(row.result, Game) and (duel := duel_sentence(row.result)):
            basis: Basis = "exact" if isinstance(row.result, Census) else "sampled"
            yield Paragraph(f"With {_change(row)}, {duel}", basis)


def comparison_blocks(comparison: Comparison) -> list[Block]:
    blocks: list[Block] = []
    if comparison.deal:
        blocks.append(Paragraph((f"Deal, {pile_order(comparison.rules)}: ", Code(comparison.deal))))
    if comparison.unchanged and comparison.one_deal:
        blocks.append(Paragraph(f"Under the rules as given: {_one_deal(comparison.unchanged)}"))
    blocks += [comparison_table(comparison), *_duels(comparison)]
    if any(row.rules.has_choices for row in comparison.rows):
        blocks.append(Caveat("Where the players have a choice, they choose at random."))
    if alike := [_change(row) for row in comparison.rows if row.same_game]:
        blocks.append(Caveat(f"Proved to change no outcome and no length: {listed(alike)}."))
    blocks += _shared_samples(comparison)
    if comparison.unchanged and comparison.one_deal:
        this = [_change(row) for row in comparison.rows if row.ends_this_deal]
        every = [
            _change(row)
            if row.verdict.verdict == "ends"
            else f"{_change(row)} (with probability 1)"
            for row in comparison.rows
            if row.verdict and row.verdict.verdict.startswith("ends")
        ]
        blocks.append(Paragraph(f"Changes that end this deal: {listed(this) or 'none'}."))
        proven = f"Changes proven to end every deal of the deck: {listed(every) or 'none'}."
        blocks += [Paragraph(proven), *_way_to_a_verdict(comparison)]
    return [*blocks, *left_out(comparison.skipped)]


def _shared_samples(comparison: Comparison) -> Iterator[Block]:
    """Rows that share a sample share their `Length`."""
    alike: dict[int, list[str]] = {id(comparison.unchanged_length): ["the rules as given"]}
    for row in comparison.rows:
        if row.length and not row.same_game:
            alike.setdefault(id(row.length), []).append(
                f"({_change(row)})" if len(row.changes) > 1 else _change(row)
            )
    if groups := [listed(names) for names in alike.values() if len(names) > 1]:
        yield Caveat(f"Proved to be the same game, and so sampled only once: {'; '.join(groups)}.")


def _way_to_a_verdict(comparison: Comparison) -> list[Block]:
    for row in comparison.rows:
        if row.verdict and row.verdict.verdict == "unknown":
            advice = f"A longer search may settle an unknown, such as that for {_change(row)}: "
            return [Paragraph((advice, Code(command_line("check", row.rules))))]
    return []


register(Comparison, View(comparison_json, comparison_blocks))

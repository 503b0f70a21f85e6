"""A verdict for each variant."""

from collections import Counter
from functools import partial

from drunkard import Verdict, Verdicts
from drunkard.base.wording import counted, listed, switch_value
from drunkard.core.machine import machine
from drunkard.core.model import switches_of
from drunkard_proofs.prose import Caveat, Code, Paragraph, Table, Text
from drunkard_reports.document import Block, Figure
from drunkard_reports.figures.verdict_grid import verdict_grid
from drunkard_reports.views.registry import View, register
from drunkard_reports.views.rules import switches_json
from drunkard_reports.views.verdict import left_out, rarity, verdict_json

_MEANINGS = {
    "ends": "where every game ends",
    "ends-almost-surely": "where games end with probability 1",
    "endless": "where some game never ends",
    "unknown": "unknown",
}


def verdicts_json(table: Verdicts) -> dict[str, object]:
    rows = []
    for row in table.rows:
        rules = machine(row.rules).to_json()
        changes = switches_json(row.rules, table.varied)
        rows.append({"changes": changes, "rules": rules} | verdict_json(row))
    return {"rows": rows, "skipped": table.skipped}


def _values(table: Verdicts, row: Verdict) -> list[str]:
    return [switch_value(switches_of(row.rules)[key]) for key in table.varied]


def _summary(table: Verdicts) -> str:
    counts = Counter[str](row.verdict for row in table.rows)
    parts = [f"{counts[name]:,} {told}" for name, told in _MEANINGS.items() if name in counts]
    return f"{counted(len(table.rows), 'variant')}: {listed(parts)}."


def _evidence(row: Verdict) -> Text:
    if row.witness:
        return Code(row.witness.deal)
    return f"{rare} (sampled)" if (rare := rarity(row)) else ""


def verdicts_blocks(table: Verdicts) -> list[Block]:
    rows: list[list[Text]] = [
        [
            *_values(table, row),
            row.verdict,
            "stored, replayed" if row.stored else row.method,
            _evidence(row),
        ]
        for row in table.rows
    ]
    header = [*table.varied, "verdict", "method", "an endless deal, or how rare one is"]
    has_evidence = any(row[-1] for row in rows)
    columns = len(header) if has_evidence else len(header) - 1
    shown = Table(header[:columns], [row[:columns] for row in rows], align="l" * columns)
    blocks: list[Block] = [shown, Paragraph(_summary(table))]
    if deal := table.rows[0].deal:
        blocks.append(Caveat(("This is only about games from the deal ", Code(deal))))
    return [*blocks, *left_out(table.skipped)]


def verdicts_chart(table: Verdicts) -> Figure:
    switches, cells = list(table.varied), [_values(table, row) for row in table.rows]
    if switches[-2:] == ["pickup", "winnings"] and all(cell[-1] != "side" for cell in cells):
        # A shuffled side pile forgets the order of picking up, so it is shown as one more order.
        switches.pop()
        cells = [[*rest, way if pile == "under" else pile] for *rest, way, pile in cells]
    grid = {tuple(cell): row.verdict for cell, row in zip(cells, table.rows, strict=True)}
    return Figure(partial(verdict_grid, switches, grid), _summary(table))


register(Verdicts, View(verdicts_json, verdicts_blocks, verdicts_chart))

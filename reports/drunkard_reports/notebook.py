"""How each result shows in a notebook, and its records. The model finds both as entry points."""

from typing import Any

from drunkard.base.display import Record
from drunkard.core.machine import machine
from drunkard_proofs.prose import Equation, Math
from drunkard_reports.formats.html import fragment
from drunkard_reports.records import records
from drunkard_reports.views.registry import blocks_of, json_of
from drunkard_reports.views.rules import rules_line

_MOST_RANKS_TYPESET = 14


def as_records(result: Any, table: str | None) -> list[Record]:
    rules = {"rules": machine(result.rules).to_json()} if hasattr(result, "rules") else {}
    return records(rules | json_of(result), table)


def as_html(result: Any) -> str:
    blocks = blocks_of(result)
    if hasattr(result, "matrix") and len(result.ranks) <= _MOST_RANKS_TYPESET:
        from sympy import latex

        blocks[0] = Equation(Math(f"M = {latex(result.matrix, mat_str='matrix')}", "M"))
    if hasattr(result, "rules"):
        blocks.append(rules_line(result.rules))
    return fragment(blocks)

"""What `census` and `compare` share: ranges of decks, and tables as files."""

import re

import click

import drunkard
from drunkard import Deck, InputError
from drunkard.base import limits
from drunkard.base.display import Record
from drunkard.games.deck import numbered
from drunkard_proofs.prose import Table
from drunkard_reports.cli.options import Decorator, RuleFlags, combined
from drunkard_reports.cli.outlet import TABLES, Outlet, OwnTables, Writers, outlet_options
from drunkard_reports.records import records, table_names
from drunkard_reports.views.registry import json_of
from drunkard_reports.views.rules import rules_phrase


def deck_range(flags: RuleFlags) -> dict[int, Deck]:
    """The decks of `3..10x1` or `4x1..3`, by the number that runs. Empty if it is no range."""
    text = str(flags.switches.get("deck", ""))
    if ".." not in text or ":" in text:
        return {}
    by_ranks = re.fullmatch(r"(?P<first>\d{1,9})\.\.(?P<last>\d{1,9})[xX](?P<other>\d{1,9})", text)
    found = by_ranks or re.fullmatch(
        r"(?P<other>\d{1,9})[xX](?P<first>\d{1,9})\.\.(?P<last>\d{1,9})", text
    )
    if not found or not int(found["first"]) <= int(found["last"]) <= limits.CARDS:
        raise InputError(
            f"a range of decks runs upwards to at most {limits.CARDS:,} cards, "
            "as in 3..10x1 or 4x1..3"
        )
    other, numbers = int(found["other"]), range(int(found["first"]), int(found["last"]) + 1)
    return {n: numbered(n, other) if by_ranks else numbered(other, n) for n in numbers}


def table_options(chart: str = "") -> Decorator:
    """As `outlet_options`, with b-files. The handler also gets `column`."""
    return combined(
        outlet_options(
            chart, TABLES | {".txt": "b-file", ".b": "b-file"}, "an OEIS b-file as .txt"
        ),
        click.option(
            "--column",
            type=click.Choice(["endless", "longest", "draws", "deals"]),
            default="endless",
            help="The sequence of a b-file.",
        ),
    )


def require_one_sequence(outlet: Outlet, decks: dict[int, Deck], holds_more: bool) -> None:
    if outlet.kind == "b-file" and (not decks or holds_more):
        raise InputError(
            "a b-file is one sequence: give a range such as --deck 3..10x1, and ask for no more"
        )


def comparison_tables(comparison: "drunkard.Comparison") -> OwnTables:
    """A row for each variant, and then any histograms."""
    from drunkard_reports.views.census import histogram_tables
    from drunkard_reports.views.comparison import comparison_records, comparison_table

    def rows() -> list[Record]:
        lines, answer = comparison_records(comparison), json_of(comparison)
        histograms = [name for name in ("lengths", "periods") if name in table_names(answer)]
        return [*lines, *(line for name in histograms for line in records(answer, name))]

    def shown() -> list[Table]:
        histograms = (table for one in _censuses(comparison) for table in histogram_tables(one))
        return [comparison_table(comparison), *histograms]

    return OwnTables(rows, shown)


def b_file_writer(
    comparison: "drunkard.Comparison", decks: dict[int, Deck], column: str
) -> Writers:
    def b_file() -> str:
        from drunkard_reports.formats.table_files import as_b_file

        rows, censuses = comparison.rows, _censuses(comparison)
        if len(censuses) < len(decks):
            raise InputError("a b-file holds only exact counts, and some of these decks have none")
        terms = zip(decks, (getattr(census, column) for census in censuses), strict=True)
        span = f"decks {rows[0].rules.deck} to {rows[-1].rules.deck}"
        about = f"{column}, exact, {span}. Rules: {rules_phrase(comparison.rules, ['deck'])}"
        if comparison.deal:
            about += f". Deal: {comparison.deal}"
        return as_b_file(terms, about)

    return {"b-file": b_file}


def _censuses(comparison: "drunkard.Comparison") -> list["drunkard.Census"]:
    return [row.result for row in comparison.rows if isinstance(row.result, drunkard.Census)]

"""What `census` and `compare` share: ranges of decks, and tables as files."""

import re
from functools import partial

import click

import drunkard
from drunkard import Deck, InputError
from drunkard.base import limits
from drunkard.games.deck import numbered
from drunkard_reports.cli.options import Decorator, RuleFlags, combined
from drunkard_reports.cli.outlet import TABLES, Outlet, Writers, outlet_options
from drunkard_reports.records import records, table_names
from drunkard_reports.views import view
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


def comparison_writers(
    comparison: "drunkard.Comparison", decks: dict[int, Deck], column: str
) -> Writers:
    """The files that have a row for each variant."""
    from drunkard_reports.formats.table_files import as_b_file, as_csv, as_markup
    from drunkard_reports.views.census import histogram_tables
    from drunkard_reports.views.comparison import comparison_records, comparison_table

    rows = comparison.rows
    censuses = [row.result for row in rows if isinstance(row.result, drunkard.Census)]
    varied = () if comparison.unchanged or not rows else rows[0].changes
    about = f"Rules: {rules_phrase(comparison.rules, varied)}"

    def csv() -> str:
        lines, answer = comparison_records(comparison), view(comparison, "json")
        histograms = [name for name in ("lengths", "periods") if name in table_names(answer)]
        return as_csv([*lines, *(line for name in histograms for line in records(answer, name))])

    def markup(kind: str) -> str:
        histograms = (table for census in censuses for table in histogram_tables(census))
        return as_markup([comparison_table(comparison), *histograms], about, kind, comparison.deal)

    def b_file() -> str:
        if len(censuses) < len(decks):
            raise InputError("a b-file holds only exact counts, and some of these decks have none")
        terms = zip(decks, (getattr(census, column) for census in censuses), strict=True)
        span = f"decks {rows[0].rules.deck} to {rows[-1].rules.deck}"
        return as_b_file(terms, f"{column}, exact, {span}. {about}")

    tables = {kind: partial(markup, kind) for kind in ("markdown", "latex")}
    return {"csv": csv, "b-file": b_file, **tables}

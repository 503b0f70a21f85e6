from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import drunkard
from drunkard import Deck, InputError, Rules
from drunkard.questions.starting import starts_of
from drunkard_proofs.prose import Paragraph
from drunkard_reports.cli import options
from drunkard_reports.cli.comparison_tables import (
    b_file_writer,
    comparison_tables,
    deck_range,
    require_one_sequence,
    table_options,
)
from drunkard_reports.cli.deal_options import DealFlags, deal_options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet
from drunkard_reports.cli.progress import with_progress
from drunkard_reports.views.registry import blocks_of, json_of


@click.command()
@deal_options
@options.any_order
@click.option("--histograms", is_flag=True, help="Also count by length and by period (slower).")
@click.option("--estimate", is_flag=True, help="Tell the size and the time, and do not run.")
@click.option("--force", is_flag=True, help="Start even if the job is too large for one machine.")
@options.job
@table_options("a chart of the lengths")
@options.rules
def command(
    flags: RuleFlags,
    deal: DealFlags,
    estimate: bool,
    checkpoint: Path | None,
    outlet: Outlet,
    column: str,
    **asked: Any,
) -> None:
    """Count how every deal of a deck ends, exactly.

    With a partly known DEAL, as in "A ... / ...", count the deals that fit it.

    --deck may be a range, as in 3..10x1.
    """
    decks = deck_range(flags)
    each_deck = [RuleFlags(flags.source, flags.switches | {"deck": d}) for d in decks.values()]
    variants = [deal.partial(own) for own in each_deck or [flags]]
    require_one_sequence(outlet, decks, holds_more=asked["histograms"] or estimate)
    if outlet.wants_picture and (decks or estimate):
        raise InputError("the chart shows the lengths of one deck; give no range and no --estimate")
    asked["histograms"] |= outlet.wants_picture
    from drunkard.questions.census import CensusPlan
    from drunkard_reports.views.census import estimate_sentence

    starts = starts_of(*variants[-1], asked["any_order"])
    largest = CensusPlan(starts, asked["histograms"], asked["engine"])
    if estimate:
        guess = largest.estimate(asked["threads"])
        answer = {"basis": "sampled", **asdict(guess)}
        outlet.give(starts.game, answer, [Paragraph(estimate_sentence(guess))])
        return
    if not asked["force"]:
        largest.refuse_if_too_large()
    results = []
    for rules, read in variants:
        own_file = f"{checkpoint}.{rules.deck}" if checkpoint and decks else checkpoint
        results.append(with_progress(drunkard.census, rules, read, checkpoint=own_file, **asked))
    if decks or (outlet.kind and isinstance(starts.model, Rules)):
        _give_rows(results, decks, outlet, column)
    else:
        outlet.show(results[0])


def _give_rows(results: list[Any], decks: dict[int, Deck], outlet: Outlet, column: str) -> None:
    """A file of Drunkard's counts has a row for each deck, even if there is only one."""
    from drunkard_reports.views.census import histogram_tables

    rows = tuple(drunkard.Variant({"deck": each.rules.deck}, each.rules, each) for each in results)
    table = drunkard.Comparison(results[0].rules, results[0].deal, rows)
    tables, writers = comparison_tables(table), b_file_writer(table, decks, column)
    if not decks:
        outlet.show(results[0], tables=tables)
        return
    blocks = blocks_of(table) + [one for each in results for one in histogram_tables(each)]
    answer = {"rows": json_of(table)["rows"]}
    outlet.give(table.rules, answer, blocks, tables=tables, writers=writers, varied=["deck"])

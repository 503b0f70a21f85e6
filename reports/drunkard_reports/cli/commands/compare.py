from typing import Any

import click

import drunkard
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
from drunkard_reports.cli.vary_option import Asked, vary_option


@click.command()
@deal_options
@vary_option
@options.any_order
@options.time
@click.option(
    "--games",
    type=int,
    metavar="N",
    help="Games for each sampled row; by default 20,000, or 1,000 in plain Python.",
)
@options.max_tricks("A sampled game is undecided after N tricks.")
@options.seed
@options.engine
@options.threads
@table_options()
@options.rules
def command(
    flags: RuleFlags, vary: Asked, deal: DealFlags, outlet: Outlet, column: str, **asked: Any
) -> None:
    """Variants of the rules side by side.

    Without --vary, each single change of rule, ranked by how much it shortens the game; or, for a
    DEAL with every card given, which of them end it. --deck may be a range, as in 3..10x1.
    """
    decks = deck_range(flags)
    require_one_sequence(outlet, decks, holds_more=bool(vary) or deal.given)
    if decks:
        listed = vary.pop("deck", None)
        vary = {"deck": listed or [*decks.values()], **vary}  # the deck is the first column
        flags = RuleFlags(flags.source, flags.switches | {"deck": decks[max(decks)]})
    result = with_progress(drunkard.compare, *deal.partial(flags), vary=vary, **asked)
    tables, writers = comparison_tables(result), b_file_writer(result, decks, column)
    outlet.show(result, tables=tables, writers=writers, varied=vary)

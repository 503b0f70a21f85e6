from typing import Any

import click

import drunkard
from drunkard_reports.cli import options
from drunkard_reports.cli.deal_options import DealFlags, deal_options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet, outlet_options
from drunkard_reports.cli.progress import with_progress


@click.command()
@deal_options
@options.any_order
@click.option(
    "--games",
    type=int,
    metavar="N",
    help="How many games; by default 100,000, or 2,000 in plain Python.",
)
@click.option(
    "--precision", type=float, metavar="E", help="Enough games to know each share to within E."
)
@options.max_tricks()
@options.time
@options.seed
@options.job
@outlet_options("a chart of the lengths")
@options.rules
def command(flags: RuleFlags, deal: DealFlags, outlet: Outlet, **asked: Any) -> None:
    """Sample games, from random deals or from a DEAL that may be partly known."""
    outlet.show(with_progress(drunkard.simulate, *deal.partial(flags), **asked))

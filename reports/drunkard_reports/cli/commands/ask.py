from typing import Any

import click

import drunkard
from drunkard_reports.cli import options
from drunkard_reports.cli.deal_options import DealFlags, deal_options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet, outlet_options
from drunkard_reports.cli.progress import with_progress


@click.command()
@click.option(
    "--reach",
    multiple=True,
    metavar="COND",
    help="What must come true. Repeat it for one thing after another. By default, the game's end.",
)
@click.option("--avoid", multiple=True, metavar="COND", help="What must stay false until then.")
@click.option("--within", type=int, metavar="K", help="All of it must happen within K tricks.")
@deal_options
@options.any_order
@click.option("--games", type=int, metavar="N", help="Sample N games, and try nothing exact.")
@options.max_tricks()
@options.seed
@options.engine
@options.threads
@outlet_options()
@options.rules
def command(flags: RuleFlags, deal: DealFlags, outlet: Outlet, **asked: Any) -> None:
    """The chance of anything that you describe, such as a comeback.

    A condition compares cards(SEAT), count(SEAT, RANK), top(SEAT), numbers and ranks by
    == != < <= > >=, or is wins(SEAT), draw or over. Join them with and, or, not and brackets.

    \b
    A comeback:       --reach "cards(1) <= 1" --reach "wins(1)"
    Losing four aces: "A A A A / ..." --reach "count(1, A) == 0"
    A short game:     --within 200
    """
    outlet.show(with_progress(drunkard.ask, *deal.partial(flags), cards=deal.cards, **asked))

from functools import partial
from pathlib import Path
from typing import Any

import click

import drunkard
from drunkard import InputError
from drunkard.base.wording import counted
from drunkard.games.abilities import only_drunkard
from drunkard.questions.fitting.program_reports import COUNTS
from drunkard_reports.cli import options
from drunkard_reports.cli.deal_options import DealFlags, deal_options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet, outlet_options
from drunkard_reports.cli.output import Status, tell
from drunkard_reports.cli.progress import with_progress
from drunkard_reports.cli.vary_option import Asked, vary_option


@click.command()
@partial(deal_options, metavar="FILE")
@vary_option
@click.option(
    "--count",
    type=click.Choice(COUNTS),
    default="tricks",
    help="What the tricks column really holds: battles counts each round of a tie too.",
)
@click.option(
    "--stops-after", type=int, metavar="N", help="The program gives a game up at this count."
)
@options.engine
@outlet_options()
@options.rules
def command(flags: RuleFlags, deal: DealFlags, vary: Asked, outlet: Outlet, **asked: Any) -> Status:
    """The rules that explain observed games.

    FILE has a deal in each row, with a column winner, a column tricks, or both. A switch that you
    give as a flag is kept, and the others are searched; with --vary, only those that it names.
    """
    if len(deal.words) + bool(deal.file) != 1:
        raise InputError("give one file of games, as in `drunkard fit games.csv`")
    path = deal.file or Path(deal.words[0])
    game, found = deal.many(flags, path, guess_deck=True)
    rules = only_drunkard(game, "`drunkard fit`")
    asked |= {"fixed": flags.switches.keys() - vary.keys(), "vary": vary, "top": deal.top}
    result = with_progress(drunkard.fit, rules, found, **asked)
    if silent := len(found.deals) - result.games:
        tell(f"{path}: passed over {counted(silent, 'deal')} without a result")
    outlet.show(result, varied=result.searched[0])
    return Status.LIMIT if result.undecided and not result.fits else Status.ANSWERED

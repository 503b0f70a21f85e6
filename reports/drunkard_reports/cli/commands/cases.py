from typing import Any

import click

import drunkard
from drunkard_reports.cli import options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet, outlet_options
from drunkard_reports.cli.progress import showing_stages


@click.command()
@click.option(
    "--whole-deck",
    is_flag=True,
    help="Only fair deals of all the cards, for a program that takes no others.",
)
@options.seed
@options.engine
@outlet_options()
@options.rules
def command(flags: RuleFlags, outlet: Outlet, **asked: Any) -> None:
    """Test deals with their answers, for your own program.

    They cover the corners, such as a double tie or a loop, and tell these rules from the others.
    With -o FILE.csv they go to a file that `play --deals` and `fit` read.
    """
    with showing_stages() as stage:
        stage("Looking for deals")
        result = drunkard.cases(flags.resolve(), **asked)
    outlet.show(result)

from pathlib import Path

import click

import drunkard
from drunkard import InputError
from drunkard_reports.cli import options
from drunkard_reports.cli.deal_options import DealFlags, deal_options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet
from drunkard_reports.cli.postponed_failures import wrote


@click.command()
@deal_options
@options.any_order
@options.output("Write .drn for Storm, or .tra (with .lab, .srew and .sta) for PRISM.")
@options.json
@options.rules
def command(
    flags: RuleFlags, deal: DealFlags, any_order: bool, output: Path | None, as_json: bool
) -> None:
    """The game as a model for Storm or PRISM, from one DEAL or from all."""
    if output is None:
        raise InputError("name the file to write, as in -o game.drn")
    rules, read = deal.partial(flags)
    files = drunkard.export(rules, output, read, any_order=any_order)
    Outlet(as_json).give(rules, {"files": list(map(str, files))}, wrote(files))

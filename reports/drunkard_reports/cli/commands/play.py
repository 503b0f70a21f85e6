from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from drunkard import InputError, play
from drunkard_reports.cli import options
from drunkard_reports.cli.deal_options import DealFlags, deal_options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import TABLES, Outlet, outlet_options
from drunkard_reports.cli.output import Status
from drunkard_reports.formats import ENDINGS, ending_of
from drunkard_reports.views.play import TRICKS_SHOWN


@click.command()
@deal_options
@options.any_order
@click.option(
    "--deals",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Play many deals, one a line or row, from text, CSV, JSON or .xlsx.",
)
@click.option(
    "--expect",
    is_flag=True,
    help="With --deals: exit with status 1 unless the file's winner and tricks columns are right.",
)
@click.option("--trace", is_flag=True, help=f"Show the tricks, at most {TRICKS_SHOWN}.")
@click.option("--full", is_flag=True, help="Show every trick.")
@click.option("--best", is_flag=True, help="With --pickup free: both players choose their best.")
@options.max_tricks("Say unknown after N tricks.")
@options.seed
@options.engine
@outlet_options(
    endings=TABLES | dict.fromkeys(ENDINGS, "document"),
    more="the game as .html (a replay), .pdf, .tex, .md, .txt",
)
@options.rules
def command(
    flags: RuleFlags,
    deal: DealFlags,
    deals: Path | None,
    expect: bool,
    trace: bool,
    full: bool,
    best: bool,
    any_order: bool,
    outlet: Outlet,
    **asked: Any,
) -> Status:
    """Play a deal to a win, a draw or a proven loop.

    DEAL is the piles, top card first, as in "A 6 / K 7". Without it, standard input is read.
    With --seed, unknown cards are dealt: "... / ..." is a shuffled deck.
    """
    document = outlet.output if outlet.kind == "document" else None
    if deals:
        if deal.given or trace or full or best or any_order:
            raise InputError("--deals takes no DEAL, --trace, --full, --best or --any-order")
        if document:
            outlet = replace(outlet, kind=TABLES[ending_of(document, TABLES)])
        from drunkard_reports.cli.play_file import play_file

        return play_file(flags, deal, deals, outlet, expect, **asked)
    if expect:
        raise InputError("--expect goes with --deals")
    if document:
        ending_of(document)
    if best:
        if any_order or asked["engine"] not in ("auto", "python"):
            raise InputError("--best takes no --any-order, and no --engine but python")
        from drunkard.questions.best_play import best_line

        game = best_line(*deal.required(flags))
    else:
        if click.get_current_context().get_parameter_source("seed") == ParameterSource.DEFAULT:
            del asked["seed"]
        game = play(*deal.partial(flags, required=True), any_order=any_order, **asked)
    if outlet.kind or trace or full or best:
        from drunkard_reports.cli.play_trace import give_tricks

        give_tricks(game, outlet, trace or full or best, full)
    else:
        outlet.show(game)
    return Status.LIMIT if game.outcome == "unknown" else Status.ANSWERED

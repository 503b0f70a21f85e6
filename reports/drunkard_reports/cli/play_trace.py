"""`play` with its tricks: as a table, as a document, or printed as they are played."""

import click

from drunkard import Game, InputError
from drunkard.base import limits
from drunkard.questions.play import tricks_played
from drunkard_reports.cli.outlet import Outlet
from drunkard_reports.cli.output import print_blocks, prose_width, stream_json, tell, with_caveats
from drunkard_reports.cli.postponed_failures import failing_later, wrote
from drunkard_reports.cli.progress import showing_progress
from drunkard_reports.formats import write_document
from drunkard_reports.formats.text import render_blocks, table_pieces
from drunkard_reports.views.play import TRICKS_SHOWN, game_blocks, game_json
from drunkard_reports.views.trace import (
    MOST_FRAMES,
    game_document,
    trace_heading,
    trace_json,
    trace_rows,
)


def give_tricks(game: Game, outlet: Outlet, printed: bool, full: bool) -> None:
    total, files = tricks_played(game), []
    if outlet.kind and full and total > limits.TRICKS_IN_A_FILE:
        Outlet(outlet.as_json).show(game)
        raise InputError(
            f"a file holds at most {limits.TRICKS_IN_A_FILE:,} tricks; without -o, --full prints "
            "any number as they are played"
        )
    if outlet.kind not in (None, "document"):
        if not full and total > MOST_FRAMES:
            tell(f"the table holds {MOST_FRAMES:,} of the {total:,} tricks; --full gives all")
        with showing_progress() as progress:
            trace = list(trace_json(game, None if full else MOST_FRAMES, progress))
        outlet.give(game.rules, game_json(game) | {"trace": trace}, game_blocks(game))
        return
    if outlet.output:
        with failing_later(), showing_progress() as progress:
            files = write_document(game_document(game, full, progress), outlet.output)
    # The tricks are printed as they are played, since there may be millions.
    limit = None if full else TRICKS_SHOWN
    deal, *outcome = game_blocks(game)
    if not printed:
        Outlet(outlet.as_json).give(game.rules, game_json(game), [deal, *outcome, *wrote(files)])
    elif outlet.as_json:
        answer = with_caveats(game_json(game), outcome)
        stream_json(game.rules, answer, "trace", trace_json(game, limit))
    else:
        click.echo(render_blocks([deal], prose_width()) + "\n")
        for piece in table_pieces(trace_heading(game), trace_rows(game, limit), prose_width()):
            click.echo(piece)
        click.echo()
        print_blocks(game.rules, [*outcome, *wrote(files)])

from functools import partial

import click

import drunkard
from drunkard import Game, InputError, LimitError, Rules, play
from drunkard.questions.starting import starts_of
from drunkard_proofs.prose import Paragraph
from drunkard_reports.cli import options
from drunkard_reports.cli.deal_options import DealFlags, deal_options
from drunkard_reports.cli.error_messages import message_of
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import TABLES, Outlet, outlet_options
from drunkard_reports.cli.output import Status
from drunkard_reports.cli.progress import showing_stages
from drunkard_reports.views.play import game_blocks, game_json

_SECONDS_TO_FIND_A_LOOP = 15


@click.command()
@deal_options
@outlet_options(
    "the picture",
    TABLES | {".graphml": "graphml", ".dot": "dot", ".gv": "dot"},
    "the whole graph as .graphml, .dot",
)
@options.rules
def command(flags: RuleFlags, deal: DealFlags, outlet: Outlet) -> Status | None:
    """Map every position of a small deck, and its loops.

    The limit is 500,000 possible positions, which is 8 distinct cards for two players. The picture
    of a larger deck shows one deal's way into its loop, and with a DEAL it shows that deal's way.

    With luck or choices, each arrow has its probability or says who chooses. The limit is then
    10,000 positions, and a DEAL gives all that can follow from it.
    """
    rules, read = deal.partial(flags)
    if read and rules.deterministic and starts_of(rules, read).single:
        if outlet.kind in ("graphml", "dot"):
            raise InputError("GraphML and DOT hold the graph of all deals; leave out the DEAL")
        return _give_way(outlet, play(rules, read))
    from drunkard_reports.formats.graph_files import dot, graphml
    from drunkard_reports.views.graph import graph_blocks, graph_chart, graph_json

    try:
        states = drunkard.graph(rules, read)
    except LimitError as too_large:
        has_one_way = outlet.wants_picture and rules.deterministic and not read
        game = _endless_game(rules) if has_one_way else None
        if game is None:
            raise
        reason = f"Only one endless deal is drawn, since {message_of(too_large)}."
        return _give_way(outlet, game, reason)
    writers = {"graphml": partial(graphml, states), "dot": partial(dot, states)}
    chart = partial(graph_chart, states)
    outlet.give(rules, graph_json(states), graph_blocks(states), chart=chart, writers=writers)
    return None


def _endless_game(rules: Rules) -> Game | None:
    with showing_stages() as stage:
        stage("Looking for an endless deal to draw")
        witness = drunkard.check(rules, budget=_SECONDS_TO_FIND_A_LOOP).witness
    return play(rules, witness.deal) if witness else None


def _give_way(outlet: Outlet, game: Game, reason: str = "") -> Status | None:
    from drunkard_reports.views.graph import way_chart

    answer = game_json(game) | {"positions": None, "cycles": None}
    blocks = game_blocks(game)
    if reason:
        blocks.insert(0, Paragraph(reason))
    outlet.give(game.rules, answer, blocks, chart=partial(way_chart, game))
    return Status.LIMIT if game.outcome == "unknown" else None

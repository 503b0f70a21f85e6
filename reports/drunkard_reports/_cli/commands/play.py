import click

from drunkard._play import play
from drunkard_reports._cli.deal_options import DealFlags, deal_options
from drunkard_reports._cli.options import RuleFlags, json_option, rule_options, seed_option
from drunkard_reports._cli.output import Status, print_blocks, print_json
from drunkard_reports._views.play import game_blocks, game_json


@click.command()
@deal_options
@click.option(
    "--max-tricks", type=click.IntRange(1, 2**60), metavar="N", help="Say unknown after N tricks."
)
@seed_option
@json_option
@rule_options
def command(
    flags: RuleFlags, deal: DealFlags, max_tricks: int | None, seed: int, as_json: bool
) -> Status:
    """Play one deal to a win, a draw or a proven loop.

    DEAL is the piles, top card first, as in "A 6 / K 7".
    """
    game = play(*deal.required(flags), seed=seed, max_tricks=max_tricks)
    if as_json:
        print_json(game.rules, game_json(game))
    else:
        print_blocks(game.rules, game_blocks(game))
    return Status.LIMIT if game.outcome == "unknown" else Status.ANSWERED

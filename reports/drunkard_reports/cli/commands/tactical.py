from collections import defaultdict
from fractions import Fraction
from typing import Any

import click

import drunkard
from drunkard import InputError, Rules
from drunkard.base.errors import quoted
from drunkard.base.numbers import read_fraction
from drunkard.games.naming import write_pile
from drunkard.notation.reading import read_pile
from drunkard_reports.cli import options
from drunkard_reports.cli.deal_options import DealFlags, deal_options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet, outlet_options
from drunkard_reports.views.registry import blocks_of, json_of


@click.command()
@deal_options
@click.option("--known", is_flag=True, help="Seat 1's best reply to the other hand as typed.")
@click.option(
    "--likes",
    multiple=True,
    metavar="'WEIGHT: ORDER'",
    help="An order that seat 2 likes; repeat it. Gives the best reply by expected lead.",
)
@click.option("--play", is_flag=True, help="Play the hands out in the orders typed.")
@click.option("--games", type=int, metavar="N", help="Sample this many games, and do not count.")
@options.seed
@outlet_options()
@options.rules
def command(
    flags: RuleFlags,
    deal: DealFlags,
    known: bool,
    likes: tuple[str, ...],
    play: bool,
    outlet: Outlet,
    **sampling: Any,
) -> None:
    """Tactical Drunkard: what arranging your own hand is worth.

    DEAL is the hands, of equal size. Of the rules, only the deck and which card wins matter.
    """
    if [known, bool(likes), play].count(True) > 1:
        raise InputError("choose one of --known, --likes and --play")
    rules, hands = deal.required(flags)
    if play:
        outlet.show(drunkard.tactical_play(rules, hands))
        return
    from drunkard_reports.views.tactical import reply_json

    weights = _weights(rules, deal, likes)
    reply = drunkard.tactical_reply(rules, hands, weights) if known or likes else None
    unseen = drunkard.tactical(rules, hands, **sampling)
    answer, blocks = json_of(unseen), blocks_of(unseen)
    if reply:
        answer |= reply_json(reply, known)
        blocks += blocks_of(reply)
    outlet.give(rules, answer, blocks)


def _weights(rules: Rules, deal: DealFlags, likes: tuple[str, ...]) -> dict[str, Fraction]:
    weights: dict[str, Fraction] = defaultdict(Fraction)
    for entry in likes:
        text, order = entry.split(":", 1) if ":" in entry else ("1", entry)
        if (weight := read_fraction(text)) is None:
            raise InputError(f"the weight in {quoted(entry)} is not a number such as 3, 0.5 or 1/3")
        weights[write_pile(rules.deck, read_pile(rules, order, deal.cards, deal.top))] += weight
    return weights

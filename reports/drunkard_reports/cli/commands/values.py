from functools import partial
from pathlib import Path
from typing import Any

import click

import drunkard
from drunkard import InputError, Rules
from drunkard.base.wording import counted
from drunkard.notation.cards import NOTATIONS, NotationName
from drunkard_proofs.prose import Paragraph
from drunkard_reports.cli import options
from drunkard_reports.cli.certificate_file import certify
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet, outlet_options
from drunkard_reports.cli.progress import showing_stages, with_progress
from drunkard_reports.views.registry import blocks_of, chart_of, json_of

_RANKS_THAT_TAKE_SECONDS = 500


@click.command()
@click.argument("hand", nargs=-1, metavar="[HAND]")
@click.option("--battles", type=int, metavar="K", help="Also give the matrix of K battles.")
@click.option(
    "--rivals", type=int, default=1, metavar="K", help="The model in which a card meets K others."
)
@click.option("--real", is_flag=True, help="The values in real play, beside the model's.")
@click.option("--games", type=int, metavar="N", help="With HAND or --real: sample N games.")
@click.option(
    "--cards", type=click.Choice(NOTATIONS), help="The HAND's notation, where two would fit."
)
@options.certificate
@options.seed
@options.threads
@outlet_options("a chart of the values")
@options.rules
def command(
    flags: RuleFlags,
    hand: tuple[str, ...],
    cards: NotationName | None,
    battles: int | None,
    rivals: int,
    real: bool,
    certificate: Path | None,
    outlet: Outlet,
    **sampling: Any,
) -> None:
    """What each card is worth, as exact fractions, or what a HAND is.

    A HAND such as "A A A A" also gets its chance to win against the rest of the deck.
    """
    if sampling["games"] is not None and not (real or hand):
        raise InputError("--games goes with --real or a HAND; the model's values are not sampled")
    if hand and (real or certificate):
        raise InputError("--real and --certificate are about the ranks, and do not go with a HAND")
    if real and (certificate or battles is not None):
        raise InputError(
            "--battles and --certificate are about the model, and do not go with --real"
        )
    rules = flags.resolve()
    if hand:
        asked = {"battles": battles, "rivals": rivals, "cards": cards, **sampling}
        outlet.show(with_progress(drunkard.values, rules, " ".join(hand), **asked))
    elif real:
        outlet.show(with_progress(drunkard.real_values, rules, **sampling))
    else:
        _give_model(rules, battles, rivals, certificate, outlet)


def _give_model(
    rules: Rules, battles: int | None, rivals: int, certificate: Path | None, outlet: Outlet
) -> None:
    ranks = len(rules.deck.ranks)
    with showing_stages(compiles=False, logged=ranks >= _RANKS_THAT_TAKE_SECONDS) as stage:
        stage(f"Solving the model for {counted(ranks, 'rank')}")
        model = drunkard.values(rules, battles=battles, rivals=rivals)
        blocks = blocks_of(model)
        answer: dict[str, object] = {}
        if outlet.as_json or outlet.kind:  # a person sees only a corner of a large matrix
            stage("Writing out the matrices")
            answer = json_of(model)
        if certificate:
            stage("Writing the certificate and checking it")
            answer["certified"], sentence = certify(certificate, model.certificate)
            blocks.append(Paragraph(sentence))
    outlet.give(rules, answer, blocks, chart=partial(chart_of, model))

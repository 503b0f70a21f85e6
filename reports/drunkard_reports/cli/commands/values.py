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
from drunkard_reports.cli.deal_options import DealFlags
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet, outlet_options
from drunkard_reports.cli.progress import showing_progress, showing_stages, with_progress
from drunkard_reports.views.registry import blocks_of, chart_of, json_of

_RANKS_THAT_TAKE_SECONDS = 500


@click.command()
@click.argument("hand", nargs=-1, metavar="[HAND | DEAL]")
@click.option(
    "--battles",
    type=int,
    metavar="K",
    help="Also the matrix of K battles, and the values battle by battle.",
)
@click.option(
    "--rivals", type=int, default=1, metavar="K", help="The model in which a card meets K others."
)
@click.option("--real", is_flag=True, help="The values in real play, beside the model's.")
@click.option("--games", type=int, metavar="N", help="With HAND or --real: sample N games.")
@click.option(
    "--cards", type=click.Choice(NOTATIONS), help="The cards' notation, where two would fit."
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
    --real also gives the worth of one more card; with a partly known DEAL such as
    "? ? ? ? / ...", only that, at that stage of the game.
    """
    if sampling["games"] is not None and not (real or hand):
        raise InputError("--games goes with --real or a HAND; the model's values are not sampled")
    if real and (certificate or battles is not None):
        raise InputError(
            "--battles and --certificate are about the model, and do not go with --real"
        )
    if real:
        _give_real(flags, DealFlags(hand, None, cards, "first"), rivals, outlet, sampling)
    elif hand:
        asked = {"battles": battles, "rivals": rivals, "cards": cards, **sampling}
        _give_hand(flags.resolve(), " ".join(hand), certificate, outlet, asked)
    else:
        _give_model(flags.resolve(), battles, rivals, certificate, outlet)


def _give_real(
    flags: RuleFlags, typed: DealFlags, rivals: int, outlet: Outlet, sampling: dict[str, Any]
) -> None:
    from drunkard_reports.views import real_values as view

    try:
        rules, deal = typed.partial(flags)
    except InputError:
        if not typed.given or "/" in "".join(typed.words):
            raise
        raise InputError(
            '--real takes a deal of two piles, as in "A A / ...", and no HAND'
        ) from None
    if rivals != 1 and rules.players == 2:
        raise InputError("with --real, --rivals needs three or more players; add --players")
    model = None if rivals == 1 else drunkard.values(rules, rivals=rivals)
    real = with_progress(drunkard.real_values, rules, deal, **sampling)
    answer, blocks = view.real_values_json(real, model), view.real_values_blocks(real, model)
    outlet.give(rules, answer, blocks, chart=partial(view.real_values_chart, real, model))


def _give_hand(
    rules: Rules, hand: str, certificate: Path | None, outlet: Outlet, asked: dict[str, Any]
) -> None:
    from drunkard.questions.hand import theorem_gives_hands

    if certificate and not (theorem_gives_hands(rules) and asked["games"] is None):
        raise InputError(
            "a HAND has a --certificate only where a theorem gives its chance: for two players "
            "who collect cards, with --winnings mixed, with --tie coin or cards that cannot tie, "
            "and without --games"
        )
    with showing_progress() as progress:
        result = drunkard.values(rules, hand, progress=progress, **asked)
    answer, blocks = json_of(result), blocks_of(result)
    if certificate:
        assert isinstance(result.play, drunkard.Odds)
        answer["certified"], sentence = certify(certificate, result.play.certificate)
        blocks.append(Paragraph(sentence))
    outlet.give(rules, answer, blocks, chart=partial(chart_of, result))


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

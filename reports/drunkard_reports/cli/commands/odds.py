from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

import drunkard
from drunkard import LimitError
from drunkard.games.abilities import is_drunkard
from drunkard.games.war.tabulated import tabulated
from drunkard.notation.reading import PartDeal
from drunkard_proofs.prose import Caveat, Paragraph
from drunkard_reports.cli import options
from drunkard_reports.cli.certificate_file import certify
from drunkard_reports.cli.deal_options import DealFlags, deal_options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet, outlet_options
from drunkard_reports.cli.output import tell
from drunkard_reports.cli.progress import with_progress
from drunkard_reports.views.registry import blocks_of, chart_of, json_of


@click.command()
@deal_options
@options.any_order
@click.option(
    "--within", type=int, metavar="K", help="Also the chance of each length up to K tricks."
)
@click.option("--numeric", is_flag=True, help="Guaranteed bounds, for larger games.")
@click.option("--width", type=float, default=1e-6, help="Of the bounds; by default 1e-6.")
@options.certificate
@options.engine
@options.threads
@outlet_options("the chance of each length")
@options.rules
def command(
    flags: RuleFlags, deal: DealFlags, certificate: Path | None, outlet: Outlet, **asked: Any
) -> None:
    """Exact chances and mean length, for one DEAL or over all.

    The DEAL may be partly known: "A A A A / ..." is four aces against all the rest.
    The distribution of the length comes with --within K, -o FILE.svg or --table lengths.
    --bias p gives them as functions of p. With --pickup free they are those of best play.
    With --winnings mixed, two players are solved on a full deck of 36 cards. With --tie coin too,
    a theorem gives their chances on any deck, and only these odds have a --certificate.
    """
    symbolic = flags.switches.get("bias") == "p"
    if symbolic:
        flags = RuleFlags(flags.source, flags.switches | {"bias": "1/2"})
    rules, read = deal.partial(flags)
    result = with_progress(drunkard.odds, rules, read, symbolic=symbolic, **asked)
    answer, blocks = json_of(result), blocks_of(result)
    lengths = _lengths(result, outlet)
    if lengths:
        answer |= json_of(lengths)
        blocks += blocks_of(lengths)
        if outlet.table == "lengths":
            from drunkard_reports.views.distribution import rest_sentence

            blocks.append(Caveat(rest_sentence(lengths)))
    known = read.known if isinstance(read, PartDeal) and not asked["any_order"] else None
    is_duel = is_drunkard(tabulated(rules)) and rules.players == 2 and not rules.has_chance
    if known and is_duel and rules.has_choices:
        solved = drunkard.best_play(rules, known)
        answer["best_play"] = json_of(solved)
        blocks += blocks_of(solved)
    if certificate:
        answer["certified"], sentence = certify(certificate, result.certificate)
        blocks.append(Paragraph(sentence))
    if result.note and outlet.as_json:
        tell(f"the game is {result.note}")
    outlet.give(result.rules, answer, blocks, chart=partial(chart_of, lengths))


def _lengths(result: "drunkard.Odds[Any]", outlet: Outlet) -> "drunkard.Distribution[Any] | None":
    if outlet.wants_picture or outlet.table == "lengths":
        return result.lengths()
    with suppress(LimitError):  # bounds answer --within too, but not trick by trick
        if result.within is not None:
            return result.lengths()
    return None

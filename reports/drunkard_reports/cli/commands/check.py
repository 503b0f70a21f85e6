from pathlib import Path
from typing import Any

import click

import drunkard
from drunkard import InputError
from drunkard_proofs.prose import Paragraph
from drunkard_reports.cli import options
from drunkard_reports.cli.certificate_file import certify
from drunkard_reports.cli.deal_options import DealFlags, deal_options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet, outlet_options
from drunkard_reports.cli.output import Status, tell
from drunkard_reports.cli.progress import showing_progress, showing_stages
from drunkard_reports.cli.vary_option import Asked, vary_option
from drunkard_reports.views.registry import blocks_of, json_of


@click.command()
@deal_options
@vary_option
@click.option("--atlas", is_flag=True, help="A verdict for each of 576 variants that people play.")
@options.any_order
@click.option(
    "--budget",
    type=float,
    metavar="SECONDS",
    help="For each variant; by default 30, and 1 in the atlas.",
)
@click.option("--fresh", is_flag=True, help="Search afresh, and use no stored endless deal.")
@click.option(
    "--expect",
    type=click.Choice(["ends", "ends-almost-surely", "endless"]),
    help="Exit with status 1 unless this is proven.",
)
@options.certificate
@options.seed
@options.job
@outlet_options(chart="a picture of the variants")
@options.rules
def command(
    flags: RuleFlags,
    deal: DealFlags,
    vary: Asked,
    atlas: bool,
    expect: str | None,
    certificate: Path | None,
    outlet: Outlet,
    **asked: Any,
) -> Status:
    """Does every game end? A verdict, with its evidence.

    With a DEAL, which may be partly known, only the games that start from it.
    """
    if (vary or atlas) and certificate:
        raise InputError("a certificate is for one variant; leave out --vary and --atlas")
    if outlet.wants_picture and not (vary or atlas):
        raise InputError("a picture shows the verdicts of many variants; add --vary or --atlas")
    rules, read = deal.partial(flags)
    if vary or atlas:
        with showing_progress() as progress:
            table = drunkard.check(rules, read, vary=vary, atlas=atlas, progress=progress, **asked)
        outlet.show(table, varied=table.varied)
        return _status({row.verdict for row in table.rows}, expect)
    with showing_stages() as stage:
        budget = asked["budget"]
        stage("Checking" if budget is None else f"Checking, for up to {budget:g} seconds")
        verdict = drunkard.check(rules, read, **asked)
        answer, blocks = json_of(verdict), blocks_of(verdict)
        if certificate:
            stage("Writing the certificate and checking it")
            certified, sentence = certify(certificate, verdict.certificate, verdict.rules)
            answer |= {"certified": certified, "certificate_note": sentence}
            blocks.append(Paragraph(sentence))
    outlet.give(rules, answer, blocks)
    return _status({verdict.verdict}, expect)


def _status(verdicts: set[str], expect: str | None) -> Status:
    met = {expect, "ends"} if expect == "ends-almost-surely" else {expect}
    if expect and (others := sorted(verdicts - met)):
        which = "the verdict" if len(verdicts) == 1 else "a verdict"
        tell(f"expected {expect}, and {which} is {others[0]}")
        return Status.REJECTED
    return Status.LIMIT if "unknown" in verdicts else Status.ANSWERED

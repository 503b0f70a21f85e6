from functools import partial
from pathlib import Path

import click

from drunkard import InputError
from drunkard.games.war.tabulated import tabulated
from drunkard_proofs.lessons import TOPICS, build_lesson
from drunkard_proofs.prose import Paragraph, Table
from drunkard_reports.cli import options
from drunkard_reports.cli.deal_options import DealFlags, deal_options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet
from drunkard_reports.cli.output import print_blocks, print_json, prose_width, tell
from drunkard_reports.cli.postponed_failures import failing_later
from drunkard_reports.formats import ending_of, text


@click.command()
@click.argument("topic", required=False)
@deal_options
@click.option("--worksheet", is_flag=True, help="As exercises, with the answers on their own page.")
@options.output("Make a worksheet, and write its answers to this file instead.", "--answers")
@options.output("Write .html, .pdf, .tex, .md or .txt, and not to the terminal.")
@click.option(
    "--seed",
    type=click.IntRange(0, 2**64 - 1),
    default=0,
    metavar="S",
    help="Chooses the deals of the exercises. Give each pupil another; the answers match.",
)
@options.json
@options.rules
def command(
    flags: RuleFlags,
    topic: str | None,
    deal: DealFlags,
    worksheet: bool,
    answers: Path | None,
    output: Path | None,
    seed: int,
    as_json: bool,
) -> None:
    """A proof, written for a learner. With no TOPIC, lists them."""
    rules, read = deal.optional(flags)
    if topic is None and (output or worksheet or answers):
        raise InputError(f"name a topic: {', '.join(TOPICS)}")
    if topic is None:
        table = Table(["Topic", "Lesson"], list(TOPICS.items()), align="ll")
        Outlet(as_json).give(rules if as_json else None, {"topics": TOPICS}, [table])
        return
    for path in filter(None, [output, answers]):
        ending_of(path)
    from drunkard_reports.publishing import publish_lesson
    from drunkard_reports.views.lesson import verified_lines

    built = build_lesson(topic, rules, read, seed)
    publish = partial(publish_lesson, topic, built, rules, read, worksheet or bool(answers))
    document, files = publish(None, None)  # for the terminal, if no file can be written
    with failing_later():
        document, files = publish(output, answers)
    wrote = f"Wrote {', '.join(map(str, files))}"
    if as_json:
        found = {"topic": topic, "unmet_hypotheses": built.unmet, "verified": verified_lines(built)}
        found |= {"text": text.render(document), "files": list(map(str, files))}
        print_json(rules if built.rules == tabulated(rules) else built.rules, found)
    elif output and files:
        unmet = [Paragraph(f"The lesson does not cover this: {reason}.") for reason in built.unmet]
        print_blocks(built.rules, [*unmet, Paragraph(wrote)])
    else:
        click.echo(text.render(document, prose_width()), nl=False)
        if files:
            tell(wrote)

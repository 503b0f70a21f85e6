from pathlib import Path

import click

from drunkard_proofs.prose import Items, Paragraph, plain
from drunkard_reports.cli import options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet
from drunkard_reports.cli.postponed_failures import failing_later
from drunkard_reports.cli.progress import showing_stages, with_progress
from drunkard_reports.formats import ending_of, write_document


@click.command()
@options.output(
    "Where to write: .html (by default drunkard-report.html), .pdf, .tex, .md or .txt.",
    default="drunkard-report.html",
)
@click.option(
    "--solve",
    is_flag=True,
    help="Solve every hand with mixed piles, where a sample would stand in to save time.",
)
@options.json
@options.rules
def command(flags: RuleFlags, output: Path, solve: bool, as_json: bool) -> None:
    """Everything about one game, as one page."""
    rules, files = flags.game(), []
    ending_of(output)
    from drunkard_reports.chapters import any_report

    # A terminal can show a bar or a spinner, but not both at once.
    solved = with_progress(any_report, rules, solve=True) if solve else None
    with showing_stages() as stage:
        document, found = solved or any_report(rules, stage)
        stage("Writing the report")
        with failing_later():
            files = write_document(document, output)
    answer = {"findings": list(map(plain, found)), "files": list(map(str, files))}
    place = [Paragraph(f"The report is in {output.absolute()}")] if files else []
    Outlet(as_json).give(rules, answer, [Items(found), *place])

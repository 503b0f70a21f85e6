from pathlib import Path

import click

from drunkard_proofs.prose import Items, Paragraph, plain
from drunkard_reports.cli import options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet
from drunkard_reports.cli.postponed_failures import failing_later
from drunkard_reports.cli.progress import showing_stages
from drunkard_reports.formats import ending_of, write_document


@click.command()
@options.output(
    "Where to write: .html (by default drunkard-report.html), .pdf, .tex, .md or .txt.",
    default="drunkard-report.html",
)
@options.json
@options.rules
def command(flags: RuleFlags, output: Path, as_json: bool) -> None:
    """Everything about one set of rules, as one page."""
    rules, files = flags.resolve(), []
    ending_of(output)
    from drunkard.questions.study import study
    from drunkard_reports.chapters import findings, report_document

    with showing_stages() as stage:
        facts = study(rules, stage)
        stage("Writing the report")
        with failing_later():
            files = write_document(report_document(facts), output)
    found = findings(facts)
    answer = {"findings": list(map(plain, found)), "files": list(map(str, files))}
    place = [Paragraph(f"The report is in {output.absolute()}")] if files else []
    Outlet(as_json).give(rules, answer, [Items(found), *place])

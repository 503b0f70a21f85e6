from pathlib import Path

import click

from drunkard import InputError
from drunkard.notation.rules_file import from_json
from drunkard_proofs.checker import verify
from drunkard_proofs.prose import Paragraph
from drunkard_reports.cli import options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet
from drunkard_reports.cli.output import Status
from drunkard_reports.views import attributes
from drunkard_reports.views.rules import changes_phrase


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@options.json
@options.rules
def command(flags: RuleFlags, file: Path, as_json: bool) -> Status:
    """Check a certificate, independently of the model.

    It carries its own rules. Any rules given here must agree with them.
    """
    try:
        result = verify(file)
    except ValueError as error:
        raise InputError(str(error)) from error
    rules = from_json(result.rules) if result.rules else None
    if rules:
        wanted = flags.game() if flags.source else rules.replace(**flags.switches)
        if rules != wanted:
            other = f"it is for other rules than those asked for: {changes_phrase(rules, wanted)}"
            result = result._replace(valid=False, obligation="rules", statement=other)
    told = Paragraph(f"Valid: {result.claim}. {result.statement}", "exact")
    if not result.valid:
        fails = f'The obligation "{result.obligation}" fails'
        told = Paragraph(f"Rejected. {fails}: {result.statement}.")
    answer = attributes(result, "valid claim statement obligation start")
    Outlet(as_json).give(rules, answer, [told])
    return Status.ANSWERED if result.valid else Status.REJECTED

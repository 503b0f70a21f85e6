from pathlib import Path

import click

from drunkard import InputError
from drunkard.core.machine import machine
from drunkard.games.presets import GAMES
from drunkard_reports.cli import options
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.output import print_blocks, print_json, tell
from drunkard_reports.cli.postponed_failures import save
from drunkard_reports.views.rules_file import presets_blocks, rules_toml


@click.command()
@click.argument("preset", required=False)
@options.output("Write the rules file here, and not to standard output.")
@options.json
@options.rules
def command(flags: RuleFlags, preset: str | None, output: Path | None, as_json: bool) -> None:
    """List the presets, or write one as a file to edit."""
    if output and output.suffix.lower() == ".xlsx":
        raise InputError(f"a rules file is text, and no workbook; name it {output.stem}.toml")
    rules = RuleFlags(preset or flags.source, flags.switches).game()
    lists = not (preset or output or flags.switches) and flags.source is None
    written = save(output, lambda: rules_toml(rules)) if output else []
    if written:
        tell(f"wrote {output}")
    if as_json:
        presets = {name: machine(rules).to_json() for name, rules in GAMES.items()}
        print_json(rules, {"presets": presets} if lists else {})
    elif lists:
        print_blocks(None, presets_blocks())
    elif not written:
        click.echo(rules_toml(rules).encode(), nl=False)  # TOML is UTF-8 in any locale

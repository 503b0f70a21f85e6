from pathlib import Path

import click

from drunkard_reports._cli.options import RuleFlags, job_options, json_option, rule_options
from drunkard_reports._cli.output import print_blocks, print_json
from drunkard_reports._cli.progress import showing_progress


@click.command()
@click.option("--histograms", is_flag=True, help="Also count by length and by period (slower).")
@job_options
@json_option
@rule_options
def command(
    flags: RuleFlags,
    histograms: bool,
    threads: int | None,
    scheduler: str | None,
    checkpoint: Path | None,
    as_json: bool,
) -> None:
    """Count every deal of a deck exactly."""
    rules = flags.resolve()
    from drunkard._census import census
    from drunkard_reports._views.census import census_blocks, census_json

    with showing_progress("census") as progress:
        result = census(
            rules,
            histograms=histograms,
            threads=threads,
            scheduler=scheduler,
            checkpoint=checkpoint,
            progress=progress,
        )
    if as_json:
        print_json(rules, census_json(result))
    else:
        print_blocks(rules, census_blocks(result))

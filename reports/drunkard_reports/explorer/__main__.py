"""`python -m drunkard_reports.explorer` builds the site."""

from pathlib import Path

import click

from drunkard import InputError
from drunkard_reports.explorer.build import build

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("site", type=_FOLDER, default="site")
@click.option("--cache", type=_FOLDER, default=".explorer_cache", help="Where Pyodide is kept.")
def main(site: Path, cache: Path) -> None:
    """Build the explorer in the folder SITE."""
    try:
        build(site, cache)
    except InputError as error:
        raise click.UsageError(str(error)) from error
    size = sum(path.stat().st_size for path in site.iterdir())
    click.echo(f"Wrote {site}, {size / 10**6:.1f} MB")


main()

import click

from drunkard_reports._cli.options import RuleFlags, json_option, rule_options
from drunkard_reports._cli.output import print_blocks, print_json


@click.command()
@click.option("--battles", type=int, metavar="K", help="Also give the matrix of K battles.")
@json_option
@rule_options
def command(flags: RuleFlags, battles: int | None, as_json: bool) -> None:
    """What each card is worth, as exact fractions."""
    rules = flags.resolve()
    from drunkard._values import values
    from drunkard_reports._views.values import values_blocks, values_json

    result = values(rules, battles=battles)
    if as_json:
        print_json(rules, values_json(result))
    else:
        print_blocks(rules, values_blocks(result))

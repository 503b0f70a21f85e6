import click

import drunkard
from drunkard import InputError
from drunkard.base.errors import quoted
from drunkard.base.numbers import read_fraction
from drunkard_reports.cli.outlet import Outlet, outlet_options


@click.command()
@click.option("--decks", default="inf", metavar="N|inf", help="By default an endless shoe.")
@click.option("--natural", default="1", metavar="PAYS", help="For a win with ace and ten, as 3/2.")
@outlet_options()
def command(decks: str, natural: str, outlet: Outlet) -> None:
    """Stop-or-draw Blackjack, solved exactly."""
    if not (decks.isdecimal() or decks.lower() == "inf"):
        raise InputError(f"decks is {quoted(decks)}; choose a number of decks, or inf")
    pays = read_fraction(natural.replace(":", "/"))
    if pays is None:
        raise InputError(f"natural is {quoted(natural)}; choose what it pays, such as 3/2")
    outlet.show(drunkard.blackjack(int(decks) if decks.isdecimal() else None, natural=pays))

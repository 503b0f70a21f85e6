"""`--help`, laid out by what people want to do."""

import click

PURPOSES = {
    "Start here": ("report", "explain", "rules"),
    "Play a deal, or check a program that does": ("play", "cases", "fit"),
    "Find out what cards and hands are worth": ("values", "odds", "ask"),
    "Find out whether a game ends, and how soon": ("check", "simulate", "compare"),
    "Count, draw and certify": ("census", "graph", "verify", "export"),
    "Solve other games": ("tactical", "blackjack"),
}
"""A command that is not named here is listed last."""


def list_by_purpose(commands: dict[str, click.Command], formatter: click.HelpFormatter) -> None:
    placed = {name for names in PURPOSES.values() for name in names}
    widest = max(map(len, commands))
    for purpose, names in {**PURPOSES, "More": sorted(commands.keys() - placed)}.items():
        rows = [
            (name.ljust(widest), _summary(commands[name])) for name in names if name in commands
        ]
        if rows:
            with formatter.section(purpose):
                formatter.write_dl(rows)


def _summary(command: click.Command) -> str:
    return " ".join((command.help or "").split("\n\n")[0].split())

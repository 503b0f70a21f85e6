"""The one place where a command that a page offers is built from its rules and its deal."""

import shlex

from drunkard import Model
from drunkard.base.errors import Argument
from drunkard.core.model import name_of
from drunkard.games.abilities import can_be_stored, is_drunkard
from drunkard.games.war.rules import differences
from drunkard.notation.game_file import origin


def command_line(command: str, rules: Model, *arguments: str, deal: str | None = None) -> str:
    """The command with the flags that give these rules, quoted for a POSIX shell.

    >>> from drunkard import Rules
    >>> command_line("play", Rules().replace(wrap=False), "--full", deal="A 6 / K 7")
    "drunkard play --no-wrap --full 'A 6 / K 7'"
    """
    source, base = (name_of(rules), type(rules)()) if can_be_stored(rules) else origin(rules)
    words = ["drunkard", command]
    if not is_drunkard(rules):
        words.append(flag(Argument("rules", source)))
    words += [flag(Argument(*switch)) for switch in differences(rules, base).items()]
    words += map(shlex.quote, arguments)
    if deal is not None:
        if deal.startswith("-"):
            words.append("--")
        words.append(shlex.quote(deal))
    return " ".join(words)


def flag(argument: Argument) -> str:
    """An argument of a function as the command line takes it."""
    name = argument.name.replace("_", "-")
    if argument.value is False:
        return f"--no-{name}"
    if argument.value is None or argument.value is True:
        return f"--{name}"
    value = shlex.quote(str(argument.value))
    return f"--{name}={value}" if value.startswith("-") else f"--{name} {value}"

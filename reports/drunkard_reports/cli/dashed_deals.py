"""A deal may begin with a dash, as in Beggar-my-neighbour, and must not be taken for a flag."""

import re
from itertools import islice

import click

_FLAG = re.compile(r"--?[A-Za-z][\w-]*(=.*)?", re.DOTALL)


def deals_shielded(command: click.Command, words: list[str]) -> list[str]:
    """The command's words, with a space before each piece of a deal that begins with a dash."""
    if not any(parameter.name == "deal" for parameter in command.params):
        return words
    with_value = {
        name
        for parameter in command.params
        if isinstance(parameter, click.Option) and not parameter.is_flag
        for name in parameter.opts
    }
    in_pieces = "/" in words  # typed without quotes, so that -J may be two cards
    shielded: list[str] = []
    in_deal = False
    rest = iter(words)
    for word in rest:
        if word == "--" and not (in_pieces and in_deal):
            return [*shielded, word, *rest]
        is_flag = _FLAG.fullmatch(word) and not (in_pieces and word.isupper())
        in_deal = not is_flag and word[:2] not in with_value
        shielded.append(f" {word}" if in_deal and re.match("-.", word) else word)
        if word in with_value:
            shielded += islice(rest, 1)
    return shielded

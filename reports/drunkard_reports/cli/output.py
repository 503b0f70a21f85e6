"""What every command prints: an answer for a person, or for a program."""

import json
import shutil
import sys
from collections.abc import Container, Iterable, Mapping
from enum import IntEnum
from fractions import Fraction

import click

from drunkard import Model
from drunkard.core.machine import machine
from drunkard_proofs.prose import Caveat, plain
from drunkard_reports.document import Block
from drunkard_reports.formats.text import render_blocks, visible
from drunkard_reports.views.rules import rules_line

JSON_FORMAT = 1
_WIDEST_PROSE = 100


class Status(IntEnum):
    """A command returns one of these, or nothing if it answered."""

    ANSWERED = 0
    REJECTED = 1
    BAD_INPUT = 2
    LIMIT = 3
    INTERRUPTED = 130
    READER_LEFT = 141
    """As after `| head`. A shell shows the same for any program that a closed pipe stops."""


def _fraction_as_text(value: object) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise TypeError(f"{type(value).__name__} has no form in JSON")


encoded = json.JSONEncoder(default=_fraction_as_text, allow_nan=False).encode
"""One line of JSON. A `Fraction` becomes a string in lowest terms, and an interval a list."""


def json_object(rules: Model | None, answer: Mapping[str, object]) -> dict[str, object]:
    return {
        "format": JSON_FORMAT,
        "rules": None if rules is None else machine(rules).to_json(),
        **answer,
    }


def caveats_in(blocks: Iterable[Block]) -> list[str]:
    return [plain(block.text) for block in blocks if isinstance(block, Caveat)]


def with_caveats(answer: Mapping[str, object], blocks: Iterable[Block]) -> Mapping[str, object]:
    """A program is told what a person is."""
    caveats = caveats_in(blocks)
    return {**answer, "caveats": caveats} if caveats else answer


def json_line(rules: Model | None, answer: Mapping[str, object]) -> str:
    return encoded(json_object(rules, answer))


def tell(message: str) -> None:
    """One line on standard error."""
    click.echo(f"drunkard: {visible(message)}", err=True)


def print_json(rules: Model | None, answer: Mapping[str, object]) -> None:
    click.echo(json_line(rules, answer))


def stream_json(
    rules: Model, answer: Mapping[str, object], key: str, entries: Iterable[object]
) -> None:
    """As `print_json`, with a last key whose list is never held in memory."""
    sys.stdout.write(json_line(rules, {**answer, key: []}).removesuffix("]}"))
    for index, entry in enumerate(entries):
        if index:
            sys.stdout.write(", ")
        sys.stdout.write(encoded(entry))
    click.echo("]}")


def prose_width() -> int | None:
    """None where the output is no terminal, so that each paragraph stays one line."""
    return min(shutil.get_terminal_size().columns, _WIDEST_PROSE) if sys.stdout.isatty() else None


def print_blocks(rules: Model | None, blocks: Iterable[Block], varied: Container[str] = ()) -> None:
    """The answer for a person, then the rules that it holds for."""
    if rules:
        blocks = [*blocks, rules_line(rules, varied)]
    click.echo(render_blocks(blocks, prose_width()))

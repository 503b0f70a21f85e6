"""What one part of the page is asked, and what it shows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import TypeAlias

from jinja2 import Environment, Template
from markupsafe import Markup

from drunkard import Rules
from drunkard_proofs.prose import Paragraph
from drunkard_reports.document import Block
from drunkard_reports.formats.html import fragment

Fields: TypeAlias = Mapping[str, str]
Report: TypeAlias = Callable[[str, int, int], None]
"""Told what is being done, how much is done, and of how much (0 if unknown). It may raise."""


@dataclass(frozen=True, slots=True)
class Request:
    """Two are equal if their rules are, so that work on the rules alone can be kept."""

    rules: Rules
    fields: Fields = field(compare=False)
    """Those that the part reads, beside the rules."""
    report: Report = field(compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Offer:
    """Another answer to a question of the form, with a button that gives it."""

    question: str
    answer: str
    gain: str
    remark: str
    fields: Fields


@dataclass(frozen=True, slots=True, kw_only=True)
class Reply:
    """Shown in this order."""

    problem: str = ""
    about: str = ""
    """The field beside which the problem is shown."""
    question: str = ""
    """That field's label, where the problem is also shown away from it."""
    headline: str = ""
    blocks: Sequence[Block] = ()
    offers: Sequence[Offer] = ()
    buttons: Mapping[str, Fields | None] = field(default_factory=dict)
    """For each label, the fields that it sets; None where there is nothing to do just now."""
    files: Mapping[str, str] = field(default_factory=dict)
    """For each name, the text to download."""
    choices: Sequence[Block] = ()
    """A picture whose named boxes can be clicked."""
    folded: Mapping[str, Sequence[Block]] = field(default_factory=dict)
    command: str = ""
    """Gives the same answer on the command line."""
    more_commands: Sequence[str] = ()
    """They give the rest of its numbers."""
    too_large: bool = False
    """The command is then the way to an answer."""
    words: Mapping[str, str] = field(default_factory=dict)
    """For labels elsewhere on the page that depend on the rules."""

    def html(self) -> str:
        return template("reply.html").render(reply=self)


def too_large(reason: str, command: str) -> Reply:
    told = f"That is too much for a browser: {reason}."
    return Reply(blocks=[Paragraph(told)], command=command, too_large=True)


def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


@cache
def template(name: str) -> Template:
    environment = Environment(autoescape=True, trim_blocks=True)
    environment.filters["blocks"] = lambda blocks: Markup(fragment(blocks))
    return environment.from_string(asset(name))

"""Writes the API page from the docstrings: python tools/api_page.py

The docstrings are in Google's style. It stops at any argument, result or field that they leave out.
"""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import drunkard
import drunkard_proofs
import drunkard_reports
from drunkard.base.display import Displayable
from drunkard.questions.fitting.cases import Case, Neighbour
from drunkard.questions.fitting.fit import Nearest
from drunkard.questions.lengths import Length

PAGE = Path(__file__).resolve().parent.parent / "docs/reference/api.md"

CHAPTERS = {
    "Rules and deals": "rules Rules Beggar Deck read_deal Deal",
    "One game": "play Game Trick Position",
    "Card values": "values Values HandValue real_values RealValues ModelFit JudgedHand",
    "Every deal": "census Census graph Cycle",
    "Verdicts": "check Verdict Witness Verdicts verify Verification",
    "Chances": "odds Odds Distribution solve Solution best_play BestPlay ask Answer Example export",
    "Samples and variants": "simulate Simulation compare Comparison Variant Length",
    "Testing a program": "cases Cases Case Neighbour fit Fit Nearest",
    "Tactical Drunkard and Blackjack": (
        "tactical Tactical tactical_play TacticalGame tactical_reply Reply blackjack Blackjack"
    ),
    "Documents": "report explain",
    "Games of your own": "TableGame TrickTable TablePosition Model CardGame Chance End Table",
    "Numbers, rows and errors": "Bounds Interval records InputError LimitError",
}

PRIVATE = {
    "Chance": "chooser",
    "Comparison": "ranked",
    "Fit": "searched misses hints has_lengths",
    "InputError": "told",
    "LimitError": "told",
    "Simulation": "ended_within interval interval_within",
}
"""Members that serve the library alone, although their names have no underscore."""

_PACKAGES = (drunkard, drunkard_proofs, drunkard_reports)
_EXPORTED = {name: getattr(package, name) for package in _PACKAGES for name in package.__all__}
_MET_IN_RESULTS = (Case, Length, Nearest, Neighbour, Displayable.records)
_PUBLIC: dict[str, Any] = _EXPORTED | {thing.__name__: thing for thing in _MET_IN_RESULTS}

_SECTION = re.compile(r"^(Args|Attributes|Returns|Raises):\n((?: {4}.*\n?)+)", re.MULTILINE)
_ENTRY = re.compile(r"^ {4}\**(\w+): (.+(?:\n {8}.+)*)", re.MULTILINE)


class Docstring:
    def __init__(self, name: str, thing: object) -> None:
        if not thing.__doc__:
            raise ValueError(f"{name} has no docstring")
        text, prompt, example = inspect.cleandoc(thing.__doc__).partition(">>>")
        self.name = name
        self.prose = _SECTION.sub("", text).strip()
        self.sections: dict[str, str] = dict(_SECTION.findall(text))
        self.example = prompt + example

    def entries(self, section: str) -> dict[str, str]:
        return dict(_ENTRY.findall(self.sections.get(section, "")))

    def described(self, section: str, names: list[str]) -> dict[str, str]:
        """The entries of a section, which must be those of just these names."""
        entries = self.entries(section)
        if missing := [name for name in names if name not in entries]:
            raise ValueError(f"the docstring of {self.name} does not describe {missing[0]}")
        if extra := [name for name in entries if name not in names]:
            raise ValueError(f"the docstring of {self.name} describes {extra[0]}, which it lacks")
        return entries


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _table(heading: str, meanings: dict[str, str]) -> Iterator[str]:
    if meanings:
        rows = (f"| `{name}` | {_one_line(meaning)} |" for name, meaning in meanings.items())
        yield "\n".join([f"| {heading} | Meaning |", "|---|---|", *rows])


def _example(docstring: Docstring) -> Iterator[str]:
    if docstring.example:
        yield f"```pycon\n{docstring.example}\n```"


def function_blocks(name: str, function: Any) -> Iterator[str]:
    docstring = Docstring(name, function)
    returns_nothing = inspect.signature(function).return_annotation is None
    if "Returns" not in docstring.sections and not returns_nothing:
        raise ValueError(f"the docstring of {name} does not say what it returns")
    arguments = [
        argument.replace(annotation=argument.empty)
        for argument in inspect.signature(function).parameters.values()
        if argument.name != "self"
    ]
    yield f"`{name}{inspect.Signature(arguments)}`"
    yield docstring.prose
    yield from _table("Argument", docstring.described("Args", [each.name for each in arguments]))
    if not returns_nothing:
        yield f"**Returns:** {_one_line(docstring.sections['Returns'])}"
    for error, cause in docstring.entries("Raises").items():
        yield f"**Raises `{error}`:** {_one_line(cause)}"
    yield from _example(docstring)


def _members(kind: type) -> dict[str, Any]:
    """What a class of ours has, but for what the page gives under one of its bases."""
    ours = [base for base in kind.__mro__[1:] if base.__module__.startswith("drunkard")]
    members: dict[str, Any] = {}
    for base in [*reversed(ours), kind]:
        members |= vars(base)
    given = [base for base in ours if base in (Displayable, *_PUBLIC.values())]
    return {name: members[name] for name in members if not any(hasattr(b, name) for b in given)}


def _fields(kind: type) -> list[str]:
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(inspect.get_annotations(kind))


def class_blocks(name: str, kind: type) -> Iterator[str]:
    def is_public(member: str) -> bool:
        return not member.startswith("_") and member not in PRIVATE.get(name, "").split()

    docstring = Docstring(name, kind)
    fields = docstring.described("Attributes", list(filter(is_public, _fields(kind))))
    members = {key: member for key, member in _members(kind).items() if is_public(key)}
    for key, member in members.items():
        if isinstance(member, property | cached_property):
            fields[key] = Docstring(f"{name}.{key}", member).prose
    yield docstring.prose
    yield from _table("Field", fields)
    yield from _example(docstring)
    for key, member in members.items():
        if inspect.isfunction(member):
            yield f"#### {name}.{key}"
            yield from function_blocks(f"{name}.{key}", member)


def _full_name(name: str) -> str:
    homes = (package.__name__ for package in _PACKAGES if name in package.__all__)
    return f"{next(homes, 'result')}.{name}"


def _contents() -> Iterator[str]:
    def link(name: str) -> str:
        anchor = f"class-{name.lower()}" if inspect.isclass(_PUBLIC[name]) else name
        return f"[`{name}`](#{anchor})"

    for chapter, names in CHAPTERS.items():
        yield f"- {chapter}: {', '.join(map(link, names.split()))}"


def _blocks() -> Iterator[str]:
    listed = " ".join(CHAPTERS.values()).split()
    if unlisted := sorted(_PUBLIC.keys() - listed):
        raise ValueError(f"{unlisted[0]} is in no chapter of the API page")
    package = Docstring("drunkard", drunkard)
    yield "# Python API"
    yield "<!-- `make api` writes this page from the docstrings. Edit those, and not this file. -->"
    yield package.prose
    yield from _example(package)
    yield "\n".join(_contents())
    yield "The examples below assume these imports:"
    imports = (f">>> from {package.__name__} import *" for package in _PACKAGES)
    yield "\n".join(["```pycon", *imports, "```"])
    for chapter, names in CHAPTERS.items():
        yield f"## {chapter}"
        for name in names.split():
            if inspect.isclass(_PUBLIC[name]):
                yield f"### class {name}"
                yield from class_blocks(name, _PUBLIC[name])
            else:
                yield f"### {name}"
                yield from function_blocks(_full_name(name), _PUBLIC[name])


def page() -> str:
    """The whole page, in which a page of the manual that a docstring names is a link."""
    return re.sub(r"docs/(\S+\.md)", r"[\g<0>](../\1)", "\n\n".join(_blocks()) + "\n")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")

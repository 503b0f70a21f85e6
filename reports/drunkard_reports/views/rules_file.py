"""The presets, and rules as a TOML file to edit."""

import json
import textwrap

from drunkard import InputError, Model, Rules
from drunkard.base.wording import switch_value
from drunkard.core.machine import machine
from drunkard.core.model import name_of, switches_of
from drunkard.games.abilities import can_be_stored
from drunkard.games.presets import GAMES
from drunkard.games.war.rules import PRESETS
from drunkard.games.war.switches import CHOICES
from drunkard.notation.rules_file import FORMAT
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Code, Paragraph, Table, Text
from drunkard_reports.document import Block
from drunkard_reports.views.rules import MEANINGS, changes_phrase, meaning

_ANY_NUMBER = {
    "players": "From 2 to 8. A typed deal sets this itself.",
    "face_down": "The cards laid face down in a dispute, before the next face-up card.",
    "bias": "The chance that the taker's stack goes under first; otherwise it goes last.",
    "count_after": "After so many tricks the game stops, and the cards are counted.",
}


def presets_blocks() -> list[Block]:
    rows: list[list[Text]] = [
        [name, changes_phrase(rules, Rules()) or "nothing"] for name, rules in PRESETS.items()
    ]
    others = (name for name in GAMES if name not in PRESETS)
    rows += [
        [name, f"another game, Beggar-my-neighbour: deck={GAMES[name].deck}"] for name in others
    ]
    return [
        Table(["Preset", "Differs from the defaults by"], rows, align="ll"),
        Paragraph(("To edit one: ", Code(command_line("rules war", Rules(), "-o", "house.toml")))),
    ]


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _comment(rules: Rules, key: str) -> list[str]:
    if key == "deck":
        return textwrap.wrap(
            "The ranks, lowest first, and the copies of each. A deck may also be named: "
            'deck = "36", "32", "52", "54", "54-high", or "6x2" for six ranks of two cards.',
            96,
        )
    if key in MEANINGS:
        width = max(map(len, CHOICES.get(key, ["false"])))
        return [f"{switch_value(value):{width}}  {about}" for value, about in MEANINGS[key].items()]
    return [_ANY_NUMBER.get(key) or meaning(rules, key)]


def rules_toml(rules: Model) -> str:
    if not can_be_stored(rules):
        raise InputError(f"{name_of(rules)} is written in Python, which a rules file cannot hold")
    lines = [
        "# Rules for drunkard. Give this file to any command: --rules FILE",
        f"format = {FORMAT}",
    ]
    if not isinstance(rules, Rules):
        lines.append(f"game = {_toml(name_of(rules))}")
    stored = machine(rules).to_json()
    for key, value in switches_of(rules).items():
        if value is not None:
            written = _toml(value)
            if key == "deck":
                written = f"{{ ranks = {_toml(value.ranks)}, copies = {_toml(value.copies)} }}"
            comment = _comment(rules, key) if isinstance(rules, Rules) else []
            # A later switch at its default is only shown, so that earlier versions read the file.
            setting = f"{key} = {written}" if key in stored else f"# {key} = {written}"
            lines += ["", *(f"# {line}" for line in comment), setting]
    return "\n".join([*lines, ""])

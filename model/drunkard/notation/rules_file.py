"""Where rules come from: a preset, a TOML file or a Python file, then single switches on top."""

import re
from collections.abc import Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from drunkard.base import limits
from drunkard.base.errors import InputError, Question, nearest, quoted, suggest
from drunkard.base.text import read_text
from drunkard.core.model import replaced
from drunkard.games.presets import GAMES
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import SWITCHES, read_switch
from drunkard.notation.game_file import is_game_file, load_game

FORMAT = 1
_KINDS = ("drunkard", "beggar")


def rules(source: str | PathLike[str] = "drunkard", /, **switches: object) -> Rules | Any:
    """The game of a preset, of a rules file or of a Python file, with some switches changed.

    Args:
        source: A preset such as `"war"`, the path of a rules file, or the path of a Python file.
            That file is run, and `"games.py:Name"` picks one of its games.
        **switches: The switches to change, as in `pickup="winner"`. `Rules` lists them.

    Returns:
        The game: `Rules`, `Beggar`, or the `Model` that the Python file defines.

    Raises:
        InputError: The source cannot be read, or a switch or its value is unknown.

    >>> rules("war", deck="6x2").face_down
    3
    """
    if isinstance(source, str) and source in GAMES:
        return GAMES[source].replace(**switches)
    name = fspath(source)
    if is_game_file(name):
        return replaced(load_game(name), **switches)
    if re.fullmatch(r"[\w-]{0,100}", name) and not Path(name).is_file():
        raise InputError(f"{quoted(name)} is neither a preset nor a file; {suggest(name, GAMES)}")
    text = read_text(Path(name), megabytes=limits.RULES_FILE_MEGABYTES)
    try:
        stored = _switches_in(text)
        if not switches:
            return from_json(stored)
    except InputError as error:
        raise InputError(f"{name}: ", error) from error
    if switches.get("pickup", "random") != "random":
        stored.pop("bias", None)
    return from_json(stored | switches)


def from_json(stored: Mapping[str, object]) -> Any:
    """The game whose `to_json` this is. A switch that is left out has its default."""
    switches = dict(stored)
    if (kind := switches.pop("game", "drunkard")) not in _KINDS:
        raise InputError(f"game is {quoted(kind)}; {suggest(kind, _KINDS)}")
    return GAMES[str(kind)].replace(**switches)


def _switches_in(text: str) -> dict[str, object]:
    import tomllib

    try:
        stored = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {error}{_syntax_hint(text, error)}") from error
    version = stored.pop("format", FORMAT)
    if type(version) is not int or version != FORMAT:
        raise InputError(
            f"format is {quoted(version)}, and this version reads format {FORMAT} (with no quotes)"
        )
    if not stored:
        raise InputError("it sets no rule; ", Question("rules"), " gives presets to start from")
    for name in stored["deck"] if isinstance(stored.get("deck"), dict) else ():
        if nearest(name, [*SWITCHES, "format"], 0.85):
            raise InputError(f"{quoted(name)} stands among the ranks; move it above [deck]")
    return {
        key: value if key == "game" else read_switch(key, value) for key, value in stored.items()
    }


def _syntax_hint(text: str, error: Exception) -> str:
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip("\n").rpartition("\n")[2]
    if re.search("[“”‘’«»„]", line):
        return "; use straight quotes"
    if odd := re.search(r"[^\S \t]|[\u200b-\u200f\ufeff]", line):
        return f"; remove the invisible character U+{ord(odd[0]):04X}"
    return f'; the line is {quoted(line.strip())}, and a rule is written as in pickup = "seat"'

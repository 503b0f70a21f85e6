"""Where rules come from: a preset, then single switches on top."""

from os import PathLike

from drunkard._errors import InputError, quoted, suggest
from drunkard._rules import PRESETS, Rules


def rules(source: str | PathLike[str] = "drunkard", /, **switches: object) -> Rules:
    """The rules of a preset, with some switches changed.

    >>> rules("war", deck="6x2").face_down
    3
    """
    if source not in PRESETS:
        raise InputError(f"{quoted(source)} is not a preset; {suggest(source, PRESETS)}")
    return PRESETS[str(source)].replace(**switches)

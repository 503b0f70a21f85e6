"""The two ways in which a question gets no answer."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 60


class InputError(ValueError):
    """The input is wrong. The message says where, what, and what would work."""


class LimitError(RuntimeError):
    """A limit stands between the question and its answer. The message says what to use instead."""


def quoted(value: object) -> str:
    """A user's value, made short and safe to show in a message."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) >= 10**_LONGEST_QUOTE:
        return "a huge number"
    text = str(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return f'"{text}"' if isinstance(value, str) else text


def suggest(wrong: object, valid: Iterable[str]) -> str:
    """The end of a message that refuses `wrong`: the nearest valid word, then all of them."""
    words = list(valid)
    nearest = get_close_matches(str(wrong)[:_LONGEST_QUOTE].lower(), words, n=1, cutoff=0.5)
    listing = ", ".join(words)
    if nearest:
        return f'did you mean "{nearest[0]}"? Choose one of {listing}'
    return f"choose one of {listing}"

"""The two ways in which a question gets no answer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

_LONGEST_QUOTE = 60


@dataclass(frozen=True, slots=True)
class Argument:
    """An argument that a message points to, perhaps with a value. A command line shows a flag."""

    name: str
    value: object = None

    def __str__(self) -> str:
        return self.name if self.value is None else f"{self.name}={self.value!r}"


@dataclass(frozen=True, slots=True)
class Question:
    """A function that a message points to. A command line shows its command."""

    name: str

    def __str__(self) -> str:
        return f"{self.name}()"


class NoAnswerError(Exception):
    """Its message comes in parts: text, an `Argument`, a `Question`, or another such error."""

    def told(self, spell: Callable[[Argument | Question], str] = str) -> str:
        def text(part: object) -> str:
            if isinstance(part, NoAnswerError):
                return part.told(spell)
            return spell(part) if isinstance(part, Argument | Question) else str(part)

        return "".join(map(text, self.args))

    def __str__(self) -> str:
        return self.told()


class InputError(NoAnswerError, ValueError):
    """The input is wrong. The message says where, what, and what would work."""


class LimitError(NoAnswerError, RuntimeError):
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


def nearest(word: str, words: Iterable[str], likeness: float) -> str | None:
    """The word that was probably meant. `likeness` is the least that will do, from 0 to 1."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:_LONGEST_QUOTE], words, 1, likeness)), None)


def suggest(wrong: object, valid: Iterable[str]) -> str:
    """The end of a message that refuses `wrong`: the nearest valid word, then all of them."""
    words = list(valid)
    listing = ", ".join(words)
    if meant := nearest(str(wrong).lower(), words, 0.5):
        return f'did you mean "{meant}"? Choose one of {listing}'
    return f"choose one of {listing}"

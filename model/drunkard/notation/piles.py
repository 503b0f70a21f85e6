"""From the text of one deal to piles of words. Nothing here knows what a word means."""

import json
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from drunkard.base.errors import InputError, Question
from drunkard.games.deck import Deck

FIRST_STAND_IN = 0xF0000
"""A rank whose name would be torn apart travels as one private character, numbered from here."""

UNKNOWN, REST = "?", "..."
"""The marks of a partly known deal: one card, and as many as it takes."""

_PUNCTUATION = str.maketrans(dict.fromkeys(",;[](){}\"'`“”‘’«»", " "))
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a\u202c\u2060-\u2064\ufe00-\ufe0f\ufeff]")
_REORDERING = re.compile("[\u202b\u202d\u202e\u2066-\u2069]")
_NAME = re.compile(r"\s*([^:=]*?)\s*[:=]")
DEALS_NAME = re.compile(r"(?i)(game|deal|игра|партия|раздача)[\W_]*\d*")
_COMMENT = re.compile(r"(?<=[\s\]])#(?!\s?\d+\s*[:=]|\d+$|[A-Z]+[/!?]).*")
_NUMBERED = re.compile(
    r"^\s*(?:\d+\.\s+(?=\S)(?!\d+\.(?:\s|$))"
    r"|(?:\d+|[a-hа-з])\)\s*|(?:\(\d+\)|№ ?\d+\.?) +(?!vs)\b)"
)
_NUMPY_VALUE = re.compile(r"\bnp\.(?:u?int|float|str)\w*\(([^()]*)\)")
_CONSTRUCTOR = re.compile(r"\b(?:deque|list|tuple|(?:np\.)?array|c)(?=\()")
_REMARK = re.compile(r"(.*\w) +(\((\d+)(?: \w{4,})?\))\s*")
_QUOTED_PILES = re.compile(r'\[(?=\s*"\w+ \w)(?!.* of )(?:\s*"[^"/|]+"\s*,?){2,}\s*\]', re.DOTALL)
_LIST = re.compile(r"\[[^\[\]]*\]")
_TUPLE = re.compile(r"\([^()]*\)")


class TypedPile(NamedTuple):
    name: str | None
    words: list[str]


class Reading(NamedTuple):
    """One way in which the lines of a deal make piles."""

    piles: list[TypedPile]
    left_out: Sequence[str] = ()
    is_doubtful: bool = False
    """Whether a pile on each line is as likely, so that the caller must choose."""
    is_literal: bool = False
    """Whether this is that reading."""
    has_slashes: bool = False


@lru_cache(maxsize=8)
def _awkward_names(deck: Deck) -> tuple[re.Pattern[str], dict[str, str]] | None:
    stand_ins, patterns = dict[str, str](), list[str]()
    for rank, name in enumerate(deck.ranks):
        if name.isalnum() and unicodedata.normalize("NFKC", name) == name and name != "vs":
            continue
        forms = [json.dumps(name, ensure_ascii=False), json.dumps(name), repr(name)]
        patterns += map(re.escape, forms)
        reads_otherwise = all(word in deck.ranks for word in re.split(r"[\s/|,;]+", name) if word)
        if name.isalnum() or re.fullmatch(r"[^\s/|,;\"-]+", name) or not reads_otherwise:
            forms.append(name)
            patterns.append(rf"(?<![^\s/|,;\[]){re.escape(name)}(?![^\s/|,;\]])")
        stand_ins |= dict.fromkeys(forms, f" {chr(FIRST_STAND_IN + rank)} ")
    patterns.sort(key=len, reverse=True)
    return (re.compile("|".join(patterns)), stand_ins) if patterns else None


def cleaned(deck: Deck, text: str) -> str:
    """The text without the differences that change nothing."""
    if awkward := _awkward_names(deck):
        pattern, stand_ins = awkward
        text = pattern.sub(lambda found: stand_ins[found[0]], text)
    if "\\u" in text:  # as JSON escapes a Russian letter or a suit
        text = re.sub(r"\\u([0-9a-cA-C][0-9a-fA-F]{3})", lambda code: chr(int(code[1], 16)), text)
    if "(" in text:  # as Python and R print their lists
        text = _CONSTRUCTOR.sub("", _NUMPY_VALUE.sub(r"\1", text)).replace(" <- ", " = ")
    if text.isascii():
        return text
    if odd := _REORDERING.search(text):
        raise InputError(
            f"the invisible character U+{ord(odd[0]):04X} reorders the text; remove it"
        )
    if not deck.ranks[-1].isalpha() and re.search(rf"\d{_INVISIBLE.pattern}+\d", text):
        raise InputError("an invisible character stands between two digits: one card, or two?")
    return (
        unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).replace("∕", "/").replace("⁄", "/")
    )


def marks_of(deck: Deck) -> list[str]:
    return [mark for mark in (UNKNOWN, REST) if mark not in deck.ranks]


def marks_apart(deck: Deck, words: list[str]) -> list[str]:
    """`A??` as three words, unless the mark is part of some rank's name."""
    text = " ".join(words)
    for mark in (UNKNOWN, REST):
        if mark in text and not any(mark in rank for rank in deck.ranks):
            text = text.replace(mark, f" {mark} ")
    return text.split()


def words_of(text: str) -> list[str]:
    """A number in brackets after the cards is their count, or else a word that is no card."""
    if ")" in text and (found := _REMARK.fullmatch(text)):
        words = found[1].translate(_PUNCTUATION).split()
        return words if str(len(words)) == found[3] else [*words, found[2]]
    return text.translate(_PUNCTUATION).split()


def is_comment(deck: Deck, text: str) -> bool:
    """A deck's own rank names come before the mark."""
    text = text.lstrip(' \t"')
    return text[:1] == "#" and not any(text.startswith(r) for r in deck.ranks if r[0] == "#")


def uncommented(deck: Deck, text: str) -> str:
    if "#" not in text:
        return text
    lines = (line for line in text.splitlines() if not is_comment(deck, line))
    return "\n".join(lines if "#" in deck.ranks else (_COMMENT.sub("", line) for line in lines))


def plain(deck: Deck, text: str) -> str:
    return uncommented(deck, cleaned(deck, text))


def unnumbered(line: str) -> str:
    """Without a leading `1.`, `(1)` or `a)`. A row of `1. 2.` is cards, as numpy prints them."""
    return _NUMBERED.sub("", line, count=1)


def bracketed(text: str) -> list[TypedPile] | None:
    if "[" not in text and "(" not in text:
        return None
    if text.count("[") > text.count("]"):
        raise InputError("a bracket is not closed; is the deal cut off?")
    if _QUOTED_PILES.fullmatch(text.strip()):
        return [TypedPile(None, words_of(pile)) for pile in text.split('"')[1::2]]
    return _bracketed(text, _LIST) or _bracketed(text, _TUPLE)


def split_piles(text: str) -> list[TypedPile]:
    """The piles of a cleaned text, parted in the first of the known ways that it has."""
    lines = list(filter(str.strip, text.splitlines()))
    text = "\n".join(lines).strip()
    if piles := bracketed(text):
        return piles
    if "/" in text or "|" in text:
        return _between_slashes(text)
    if len(lines) > 1:
        return list(map(named, lines))
    parts = re.split(r"\s+vs\.?\s+", text, flags=re.IGNORECASE)
    if len(parts) == 1 and any(len(words_of(part)) > 1 for part in text.split(";")):
        parts = text.rstrip("; ").split(";")
    return list(map(named, parts))


def named(text: str) -> TypedPile:
    """One pile, which may begin as in `Kid:` or `a =`."""
    label = _NAME.match(text) if ":" in text or "=" in text else None
    if label is None:
        return TypedPile(None, words_of(text))
    return TypedPile(label[1].strip("\"' ") or None, words_of(text[label.end() :]))


def _bracketed(text: str, brackets: re.Pattern[str]) -> list[TypedPile] | None:
    """The innermost lists as piles, if nothing but names and punctuation lies between them."""
    lists, between = brackets.findall(text), brackets.split(text)
    labels = [named(re.sub("[/|]", " ", gap)) for gap in between]
    if len(lists) < 2 or any(label.words for label in labels):
        return None
    names = [label.name and label.name.strip("{}[](),;\"' \n") for label in labels]
    return [
        TypedPile(name or None, words_of(cards)) for name, cards in zip(names, lists, strict=False)
    ]


def _between_slashes(text: str) -> list[TypedPile]:
    if text[0] == text[-1] == "|":
        text = text[1:-1]
    parts = text.replace("|", "/").split("/")
    if "\n" in text and any("\n" in part.strip() for part in parts):
        raise InputError(
            "the piles are split both by lines and by / or |; use one of the two, or ",
            Question("read_deals"),
            " for one deal a line",
        )
    piles = list(map(named, parts))
    if piles[0].name and DEALS_NAME.fullmatch(piles[0].name):
        piles[0] = named(re.split("[:=]", parts[0], maxsplit=1)[1])
    return piles

"""The layouts in which the lines of one deal make piles."""

import re
from collections.abc import Iterator
from itertools import groupby

from drunkard.base.errors import quoted
from drunkard.notation.ambiguity import Hints, several_deals
from drunkard.notation.judge_counts import counts_that_add_up, other_counts
from drunkard.notation.labels import is_record, names_a, seat_order
from drunkard.notation.lexicon import SCHOOL_CLASS, Lexicon, number_in
from drunkard.notation.piles import (
    DEALS_NAME,
    Reading,
    TypedPile,
    bracketed,
    named,
    plain,
    split_piles,
    unnumbered,
)
from drunkard.notation.typed_lines import typed_lines


def line_readings(lexicon: Lexicon, text: str, hints: Hints) -> list[Reading]:
    """In the order in which they are tried."""
    text = plain(lexicon.deck, text)
    if "\n" not in text.strip() or bracketed(text):
        return [_as_parted(unnumbered(text))]
    lines, headings = typed_lines(lexicon, text)
    text = "\n".join(lines).strip()
    if "\n" not in text or re.search("[/|]", text) or bracketed(text):
        readings = [_as_parted(text)]
    elif hints.split:
        readings = [_one_pile(split_piles(text))]
    else:
        piles = _under_names(lines)
        facts = _facts(lexicon, piles, hints)
        lone = (piles[place] for place in sorted(facts))
        headings += [f"{name}: {word}" if name else word for name, [word] in lone]
        piles = _card_by_card([pile for place, pile in enumerate(piles) if place not in facts])
        readings = [
            *counts_that_add_up(lexicon, piles, hints),
            *_wrapped(lines, hints),
            Reading(piles, is_literal=True),
            *other_counts(lexicon, piles, hints),
            *_named_piles_alone(piles, hints),
        ]
    unused = [f"the line {quoted(heading.strip())}" for heading in headings]
    return [reading._replace(left_out=[*unused, *reading.left_out]) for reading in readings]


def _as_parted(text: str) -> Reading:
    return Reading(split_piles(text), has_slashes=bool(re.search("[/|]", text)))


def _one_pile(lines: list[TypedPile]) -> Reading:
    """A deck that is to be split may take several lines, below a line with its size."""
    if any(line.name for line in lines[1:]):
        return Reading(lines)
    words = [word for line in lines for word in line.words]
    if lines[0].words == [str(len(words) - 1)]:
        return Reading([TypedPile(None, words[1:])], [f"the count {words[0]}"])
    return Reading([TypedPile(None, words)])


def _under_names(lines: list[str]) -> list[TypedPile]:
    """A line continues a named pile if it is indented, or if the name stands alone."""
    piles, indent, is_open = list[TypedPile](), 0, False
    for line in filter(str.strip, lines):
        pile = named(line)
        if not pile.name and piles and piles[-1].name and (is_open or _depth(line) > indent):
            piles[-1].words.extend(pile.words)
        else:
            piles.append(pile)
            indent, is_open = _depth(line), not pile.words
    if any(re.match(DEALS_NAME.pattern + r"\d", pile.name or "") for pile in piles):
        raise several_deals()
    return piles


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _card_by_card(lines: list[TypedPile]) -> list[TypedPile]:
    """A card on each line, after the name of its player."""
    piles: dict[str, TypedPile] = {}
    for name, words in lines:
        piles.setdefault((name or "").casefold(), TypedPile(name, [])).words.extend(words)
    if not 1 < len(piles) < len(lines) or "" in piles:
        return lines
    if any(line.words[1:] for line in lines):
        raise several_deals()
    return list(piles.values())


def _wrapped(lines: list[str], hints: Hints) -> Iterator[Reading]:
    """Unnamed piles that take several lines: indented, or with an empty line between piles."""
    filled = list(filter(str.strip, lines))
    typed = list(map(named, filled))
    # One space may only line up a 9 under a 10.
    starts = [_depth(line) < _depth(filled[0]) + 2 for line in filled]
    blocks = [len(list(run)) for full, run in groupby(lines, lambda x: bool(x.strip())) if full]
    if all(starts) and len(blocks) == hints.players and min(blocks) > 1:
        starts = [place == 0 for size in blocks for place in range(size)]
    if 1 < sum(starts) < len(starts) and not any(pile.name for pile in typed):
        yield Reading(_gathered(typed, starts), is_doubtful=True)


def _named_piles_alone(lines: list[TypedPile], hints: Hints) -> Iterator[Reading]:
    """Each player is named, so the other lines continue their piles."""
    starts = [bool(line.name) for line in lines]
    if starts[0] and sum(starts) == hints.players < len(lines):
        yield Reading(_gathered(lines, starts))


def _gathered(lines: list[TypedPile], starts: list[bool]) -> list[TypedPile]:
    piles: list[TypedPile] = []
    for (name, words), is_start in zip(lines, starts, strict=True):
        if is_start:
            piles.append(TypedPile(name, []))
        piles[-1].words.extend(words)
    return piles


def _facts(lexicon: Lexicon, lines: list[TypedPile], hints: Hints) -> set[int]:
    """The places of the lines of one word that are no piles, such as `Trump: J` or `1000`."""
    lone = {n for n, x in enumerate(lines) if (x.name or x is lines[-1]) and _is_lone(lexicon, x)}
    facts = {place for place in lone if _is_fact(lexicon, lines[place])}
    if len(lines) == hints.stated or len(lines) - len(facts) < 2:
        return set()
    # Any name is a fact's beside numbered players, or beside as many piles as the caller states.
    names = {n: line.name or "" for n, line in enumerate(lines) if n not in facts}
    others = {place for place in lone - facts if names[place]}
    rest = [name for place, name in names.items() if place not in others]
    if len(rest) == hints.stated or (seat_order(rest) and not seat_order(list(names.values()))):
        return facts | others
    return facts


def _is_lone(lexicon: Lexicon, line: TypedPile) -> bool:
    """Whether the line has one card, one number or a school's class."""
    word = " ".join(line.words)
    is_one = lexicon.cards_in(word) == 1 or word.isdecimal() or SCHOOL_CLASS.fullmatch(word)
    return len(line.words) == 1 and bool(is_one)


def _is_fact(lexicon: Lexicon, line: TypedPile) -> bool:
    name, number = line.name or "", number_in(line.words[0])
    is_no_card = number is not None and not 0 < number <= 14 and not lexicon.fits(line.words)
    return is_no_card or is_record(name) or names_a("occasion", name) or names_a("cards", name)

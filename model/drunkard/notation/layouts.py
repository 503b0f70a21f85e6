"""The ways in which the lines of one deal may make piles, each with the evidence for it."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from drunkard.base.errors import InputError, Question, quoted
from drunkard.notation.labels import SEAT_WORD, is_record, seat_order
from drunkard.notation.looks import SCHOOL_CLASS, Looks, number_in
from drunkard.notation.piles import DEALS_NAME, TypedPile, bracketed, named, split_piles, unnumbered

_RULE = re.compile(r"\s*([-=_~`])\1\1+\w*\s*")
_VS = re.compile(r"\s*(vs|VS)\.?\s*")  # and no valet of spades
_NAME_FIRST = re.compile(r"(\s*[^\W\d_]+)((?: ?\d)?)[\s,;]+(?=\S)")


class Weight(IntEnum):
    """The heaviest layout that gives a deal is taken, and a tie is refused."""

    LAST_RESORT = 0
    PLAIN = 1
    STRONG = 2


class Layout(NamedTuple):
    piles: list[TypedPile]
    weight: Weight = Weight.PLAIN
    notes: tuple[str, ...] = ()


def layouts(looks: Looks, text: str, players: int) -> list[Layout]:
    """Of a cleaned text with no comments. The first is the one that takes the text at its word."""
    if "\n" not in text.strip() or bracketed(text):
        return [Layout(split_piles(unnumbered(text)))]
    lines = [
        "" if (_RULE.fullmatch(line) and not looks.share([line])) or _VS.fullmatch(line) else line
        for line in text.expandtabs().splitlines()
    ]
    lines, headings = _without_headings(looks, _with_names(looks, _unlisted(looks, lines)))
    notes = tuple(f"{quoted(line.strip())} was taken as a heading" for line in headings)
    text = "\n".join(lines).strip()
    if "\n" not in text or re.search("[/|]", text) or bracketed(text):
        found = [Layout(split_piles(text))]
    elif sections := _sections(looks, lines):
        found = [Layout(sections), *_without_facts(looks, sections)]
    else:
        piles = split_piles(text)
        whole_deck = sum(looks.size(pile.words) for pile in piles) == looks.deck.size
        counted = sorted(_counted(piles, players, looks.deck.size), key=_evidence)
        others = [*_continued(lines, players), *{len(c.piles): c for c in counted}.values()]
        is_sure = whole_deck and all(other.notes for other in others)
        found = [Layout(piles, Weight.STRONG if is_sure else Weight.PLAIN), *others]
    return [layout._replace(notes=notes + layout.notes) for layout in found]


def _evidence(layout: Layout) -> tuple[Weight, int]:
    """Of two layouts with counts, the one in which more of them add up is the likelier."""
    return layout.weight, -sum(len(pile.words) for pile in layout.piles)


def _unlisted(looks: Looks, lines: list[str]) -> list[str]:
    """Without the numbers or the dashes of a list. A number may name a seat, so it stays."""
    dash = "" if "-" in looks.deck.ranks else r"^(\s*)- (?=\S)"
    lines = [re.sub(dash, r"\1  ", line) if dash else line for line in lines]
    if sum(unnumbered(line) != line for line in lines) < 2:
        return lines
    return [
        line
        if (rest := unnumbered(line)) == line
        else rest
        if named(rest).name
        else f"{line.removesuffix(rest).strip('(). ')}: {rest}"
        for line in lines
    ]


def _with_names(looks: Looks, lines: list[str]) -> list[str]:
    """`Alice A K` as `Alice: A K`, if every line of cards begins with a name."""

    def with_colon(line: str) -> str:
        found = _NAME_FIRST.match(line)
        if not found or named(line).name:
            return line
        word, number = found[1].strip(), found[2]
        is_seat = SEAT_WORD.fullmatch(word)
        is_name = number if is_seat else looks.is_prose(word) and not number.isdecimal()
        end = found.end() if is_seat else found.end(1)
        has_cards = looks.share([line[end:]]) == 1
        return f"{line[:end].rstrip(' ,;')}: {line[end:]}" if is_name and has_cards else line

    changed = list(map(with_colon, lines))
    bare = [line for line in changed if not named(line).name and looks.share([line]) == 1]
    several = sum(old != new for old, new in zip(lines, changed, strict=True)) > 1
    return changed if several and all(line[0] == " " for line in bare) else lines


def _is_label(looks: Looks, line: str) -> bool:
    name, words = named(line)
    share = looks.share([line])
    if name is None:
        return bool(words) and (
            looks.is_prose(words[0]) or (share < 0.5 and any(looks.is_prose(w) for w in words))
        )
    if is_record(name):
        return share < 0.5 or (len(words) == 1 and words[0].isdecimal())
    return not words or (share < 0.5 and len(words) > 2)


def _without_headings(looks: Looks, lines: list[str]) -> tuple[list[str], list[str]]:
    """Labels above and below the cards are headings, but for one that may name the first pile."""
    filled = [place for place, line in enumerate(lines) if line.strip()]
    cards = [place for place in filled if not _is_label(looks, lines[place])]
    names = [named(lines[place]).name or "" for place in filled]
    if not cards or (all(names) and seat_order(names)):
        return lines, []
    first, last = cards[0], cards[-1]
    above = [place for place in filled if place < first]
    if above and any(first < place < last for place in set(filled) - set(cards)):
        first = above.pop()
    elif above and _tops_columns(lines[above[-1]], [lines[place] for place in cards]):
        raise InputError(
            f"is {quoted(lines[above[-1]])} a heading, or the names of columns? "
            "End a heading with a colon, or part columns with commas"
        )
    below = [place for place in filled if place > last]
    if any(not named(lines[place]).words for place in below):  # a name with no pile is a fault
        last, below = below[-1], []
    return lines[first : last + 1], [lines[place] for place in above + below]


def _tops_columns(label: str, lines: list[str]) -> bool:
    name, words = named(label)
    are_names = name is None and all(word[0].isupper() for word in words)
    return are_names and len(words) > 1 and all(len(named(x).words) == len(words) for x in lines)


def _sections(looks: Looks, lines: list[str]) -> list[TypedPile] | None:
    """The piles, if each has its name on a line above its cards."""
    piles: list[TypedPile] = []
    for line in filter(str.strip, lines):
        name, words = named(line)
        if _is_label(looks, line) and not (name and words):
            piles.append(TypedPile(name or line.strip(), []))
        elif name:
            piles.append(TypedPile(name, words))
        elif _is_label(looks, lines[0]):
            piles[-1].words.extend(words)
        else:
            return None
    if any(re.match(DEALS_NAME.pattern + r"\d", pile.name or "") for pile in piles):
        raise several_deals()
    return piles


def _without_facts(looks: Looks, piles: list[TypedPile]) -> Iterator[Layout]:
    """A line such as `Class: 7A` or `Moves: 9` is weighed as a column of that name would be."""
    from drunkard.notation.evidence import Column, Odds, weigh  # brings all that reads tables

    columns = [
        Column(looks, name or "", [place], [" ".join(words)])
        for place, (name, words) in enumerate(piles)
    ]
    facts = [c for c in columns if c.cells[0].isdecimal() or SCHOOL_CLASS.fullmatch(c.cells[0])]
    odds = weigh(looks, columns, has_header=True) if facts and all(p.words for p in piles) else {}
    facts = [column for column in facts if odds.get(column, Odds.SURE) != Odds.SURE]
    kept = [pile for pile, column in zip(piles, columns, strict=True) if column not in facts]
    if facts and kept[1:]:
        total = str(sum(looks.size(pile.words) for pile in kept))
        doubts = [column.cells[0] for column in facts if odds[column] != Odds.UNLIKELY]
        doubtful = Weight.PLAIN if doubts == [total] else Weight.LAST_RESORT
        yield Layout(
            kept,
            doubtful if doubts else Weight.STRONG,
            tuple(f"{quoted(column.label)} was not read as a pile" for column in facts),
        )


def several_deals() -> InputError:
    return InputError(
        "this seems to hold several deals; ", Question("read_deals"), " takes one deal a line"
    )


def _continued(lines: list[str], players: int) -> Iterator[Layout]:
    """Piles that take several lines."""
    filled = list(filter(str.strip, lines))
    typed = list(map(named, filled))
    has_names = typed[0].name is not None
    starts, indent = list[bool](), 0
    for line, pile in zip(filled, typed, strict=True):
        depth = len(line) - len(line.lstrip())
        # One space may only line up a 9 under a 10.
        starts.append(not starts or bool(pile.name) or depth < indent + (1 if has_names else 2))
        indent = depth if starts[-1] else indent
    if not all(starts):
        yield Layout(_gathered(typed, starts), Weight.STRONG if has_names else Weight.PLAIN)
    if has_names and sum(bool(pile.name) for pile in typed) == players < len(typed):
        yield Layout(_gathered(typed, [bool(pile.name) for pile in typed]), Weight.LAST_RESORT)
    blocks = [len(list(run)) for full, run in groupby(lines, lambda x: bool(x.strip())) if full]
    if len(blocks) == players and min(blocks) > 1 and not any(pile.name for pile in typed):
        yield Layout(_gathered(typed, [n == 0 for size in blocks for n in range(size)]))


def _gathered(lines: list[TypedPile], starts: list[bool]) -> list[TypedPile]:
    piles: list[TypedPile] = []
    for (name, words), is_start in zip(lines, starts, strict=True):
        if is_start:
            piles.append(TypedPile(name, []))
        piles[-1].words.extend(words)
    return piles


def _counted(typed: list[TypedPile], players: int, deck_size: int) -> Iterator[Layout]:
    """A programming judge's input, in which counts stand before the cards and add up."""
    lines = [pile.words for pile in typed]
    for above in range(min(3, len(lines)) if all(lines) else 0):
        counts = [number_in(" ".join(line)) for line in lines[:above]]
        if None in counts or any(pile.name for pile in typed[:above]):
            return
        names = [pile.name for pile in typed[above:]]
        for piles, own_counts in _bodies(lines[above:], counts, players):
            weight = _weight(counts, own_counts, list(map(len, piles)), deck_size)
            if weight is not None and (len(names) == len(piles) or not any(names)):
                yield Layout(
                    list(map(TypedPile, names, piles)),
                    weight
                    if len(piles) == players or own_counts is not None
                    else min(weight, Weight.PLAIN),
                    ("the numbers before the cards were taken as counts",),
                )
                if own_counts == Weight.STRONG:
                    return  # each pile has a line with its count, and that explains all


def _weight(
    counts: list[int | None], own_counts: Weight | None, sizes: list[int], deck_size: int
) -> Weight | None:
    """None if a count above the piles counts nothing."""
    weights = [_weight_of(count, sizes, deck_size) for count in counts]
    if counts == sizes:
        weights = [Weight.STRONG]
    if None in weights:
        return None
    if own_counts is not None:
        return Weight.STRONG if counts else own_counts
    best = max(weight for weight in weights if weight is not None)
    return best if max(sizes) > 1 else min(best, Weight.PLAIN)


def _weight_of(count: int | None, sizes: list[int], deck_size: int) -> Weight | None:
    if count == sum(sizes) or set(sizes) == {count}:
        return Weight.STRONG
    if count == len(sizes):
        return Weight.PLAIN
    return Weight.LAST_RESORT if count in (1, deck_size) else None  # 1 is the number of tests


def _bodies(
    lines: list[list[str]], counts: list[int | None], players: int
) -> Iterator[tuple[list[list[str]], Weight | None]]:
    """The piles below the leading counts, and the weight of any counts among them."""
    if piles := _cut(lines, None):
        stands_alone = len(lines[0]) == 1
        yield piles, Weight.STRONG if stands_alone else Weight.LAST_RESORT
    if lines[0][1:] and (piles := _cut(lines[1:], list(map(number_in, lines[0])))):
        yield piles, Weight.PLAIN
    if counts:
        yield lines, None
        one_a_line = len(lines) > players and all(len(line) == 1 for line in lines)
        if one_a_line and (piles := _cut(lines, counts[-1:] * players)):
            yield piles, None


def _cut(lines: list[list[str]], sizes: Sequence[int | None] | None) -> list[list[str]] | None:
    """Piles of these sizes, or each of the size that it begins with. Each must end a line."""
    piles: list[list[str]] = []
    size: int | None = 0
    for words in lines:
        if not piles or len(piles[-1]) == size:
            if sizes is None:
                size, words = number_in(words[0]), words[1:]
            else:
                size = sizes[len(piles)] if len(piles) < len(sizes) else None
            piles.append([])
        piles[-1] += words
        if not size or len(piles[-1]) > size:
            return None
    is_complete = len(piles) > 1 and len(piles[-1]) == size
    return piles if is_complete and (sizes is None or len(sizes) == len(piles)) else None

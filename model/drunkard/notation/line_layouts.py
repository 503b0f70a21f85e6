"""The ways in which the lines of one deal may make piles, each with the evidence for it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from drunkard.base.errors import InputError, Question, quoted
from drunkard.notation.ambiguity import Hints, ReadingWarning
from drunkard.notation.judge_counts import Weight, after_counts
from drunkard.notation.labels import SEAT_WORD, is_record, names_a, seat_order
from drunkard.notation.lexicon import SCHOOL_CLASS, Lexicon, number_in
from drunkard.notation.piles import DEALS_NAME, TypedPile, bracketed, named, split_piles, unnumbered

_RULE = re.compile(r"\s*([-=_~`])\1\1+\w*\s*")
_VS = re.compile(r"\s*(vs|VS)\.?\s*")  # and no valet of spades
_NAME_FIRST = re.compile(r"(\s*[^\W\d_]+)((?: ?\d)?)[\s,;]+(?=\S)")


class Layout(NamedTuple):
    piles: list[TypedPile]
    weight: Weight = Weight.PLAIN
    notes: tuple[ReadingWarning, ...] = ()
    is_settled: bool = False
    """Whether slashes give the number of piles, or the notes speak of it already."""


def line_layouts(lexicon: Lexicon, text: str, hints: Hints) -> list[Layout]:
    """Of a cleaned text with no comments. The first is the one that takes the text at its word."""
    has_slashes = bool(re.search("[/|]", text))
    if "\n" not in text.strip() or bracketed(text):
        return [Layout(split_piles(unnumbered(text)), is_settled=has_slashes)]
    lines = [
        "" if (_RULE.fullmatch(line) and not lexicon.share([line])) or _VS.fullmatch(line) else line
        for line in text.expandtabs().splitlines()
    ]
    lines, headings = _without_headings(lexicon, _with_names(lexicon, _unlisted(lexicon, lines)))
    notes = tuple(ReadingWarning(f"{quoted(x.strip())} was taken as a heading") for x in headings)
    text = "\n".join(lines).strip()
    has_slashes = bool(re.search("[/|]", text))
    if "\n" not in text or has_slashes or bracketed(text):
        found = [Layout(split_piles(text), is_settled=has_slashes)]
    elif hints.split:
        found = [_one_pile(split_piles(text))]
    elif sections := _sections(lexicon, lines):
        found = [Layout(sections), *_by_name(sections), *_without_facts(lexicon, sections, hints)]
    else:
        found = _unnamed(lexicon, lines, split_piles(text), hints)
    return [layout._replace(notes=notes + layout.notes) for layout in found]


def _unnamed(
    lexicon: Lexicon, lines: list[str], piles: list[TypedPile], hints: Hints
) -> list[Layout]:
    """Lines of which some have no name: each is a pile, goes on with a pile, or is a count."""
    counted: dict[int, Layout] = {}
    readings = after_counts(piles, hints.players, lexicon.deck.size)
    # For each number of piles, the heaviest reading; and of those, the one that explains most.
    for kept, weight in sorted(readings, key=lambda found: (found[1], -len(_cards(found[0])))):
        counted[len(kept)] = Layout(kept, weight, (_counts_note(piles, kept),))
    continued = list(_continued(lines, hints.players))
    is_sure = lexicon.size(_cards(piles)) == lexicon.deck.size and not continued
    literal = Layout(piles, Weight.STRONG if is_sure else Weight.PLAIN)
    return [literal, *continued, *counted.values(), *_without_facts(lexicon, piles, hints)]


def _cards(piles: list[TypedPile]) -> list[str]:
    return [word for pile in piles for word in pile.words]


def _counts_note(lines: list[TypedPile], piles: list[TypedPile]) -> ReadingWarning:
    numbers = Counter(_cards(lines)) - Counter(_cards(piles))
    return ReadingWarning(
        f"the numbers before the cards ({', '.join(numbers.elements())}) were left out as counts"
    )


def _one_pile(lines: list[TypedPile]) -> Layout:
    """A deck that is to be split may take several lines, below a line with its size."""
    if any(line.name for line in lines[1:]):
        return Layout(lines)
    words = _cards(lines)
    if lines[0].words == [str(len(words) - 1)]:
        pile = [TypedPile(None, words[1:])]
        return Layout(pile, notes=(_counts_note(lines, pile),))
    return Layout([TypedPile(None, words)])


def _unlisted(lexicon: Lexicon, lines: list[str]) -> list[str]:
    """Without the numbers or the dashes of a list. A number may name a seat, so it stays."""
    dash = "" if "-" in lexicon.deck.ranks else r"^(\s*)- (?=\S)"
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


def _with_names(lexicon: Lexicon, lines: list[str]) -> list[str]:
    """`Alice A K` as `Alice: A K`, if every line of cards begins with a name."""

    def with_colon(line: str) -> str:
        found = _NAME_FIRST.match(line)
        if not found or named(line).name:
            return line
        word, number = found[1].strip(), found[2]
        is_seat = SEAT_WORD.fullmatch(word)
        is_name = number if is_seat else lexicon.is_prose(word) and not number.isdecimal()
        end = found.end() if is_seat else found.end(1)
        has_cards = lexicon.share([line[end:]]) == 1
        return f"{line[:end].rstrip(' ,;')}: {line[end:]}" if is_name and has_cards else line

    changed = list(map(with_colon, lines))
    bare = [line for line in changed if not named(line).name and lexicon.share([line]) == 1]
    several = sum(old != new for old, new in zip(lines, changed, strict=True)) > 1
    return changed if several and all(line[0] == " " for line in bare) else lines


def _is_label(lexicon: Lexicon, line: str) -> bool:
    name, words = named(line)
    share = lexicon.share([line])
    if name is None:
        return bool(words) and (
            lexicon.is_prose(words[0]) or (share < 0.5 and any(lexicon.is_prose(w) for w in words))
        )
    if is_record(name):
        return share < 0.5 or (len(words) == 1 and words[0].isdecimal())
    return not words or (share < 0.5 and len(words) > 2)


def _without_headings(lexicon: Lexicon, lines: list[str]) -> tuple[list[str], list[str]]:
    """Labels above and below the cards are headings, but for one that may name the first pile."""
    filled = [place for place, line in enumerate(lines) if line.strip()]
    cards = [place for place in filled if not _is_label(lexicon, lines[place])]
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


def _sections(lexicon: Lexicon, lines: list[str]) -> list[TypedPile] | None:
    """The piles, if each has its name on a line above its cards."""
    piles: list[TypedPile] = []
    for line in filter(str.strip, lines):
        name, words = named(line)
        if _is_label(lexicon, line) and not (name and words):
            piles.append(TypedPile(name or line.strip(), []))
        elif name:
            piles.append(TypedPile(name, words))
        elif _is_label(lexicon, lines[0]):
            piles[-1].words.extend(words)
        else:
            return None
    if any(re.match(DEALS_NAME.pattern + r"\d", pile.name or "") for pile in piles):
        raise several_deals()
    return piles


def _by_name(lines: list[TypedPile]) -> Iterator[Layout]:
    """A card on each line, after the name of its player."""
    piles: dict[str, TypedPile] = {}
    for name, words in lines:
        piles.setdefault((name or "").casefold(), TypedPile(name, [])).words.extend(words)
    if 1 < len(piles) < len(lines):
        if any(len(line.words) > 1 for line in lines):
            raise several_deals()
        yield Layout(list(piles.values()), Weight.STRONG)


def _without_facts(lexicon: Lexicon, piles: list[TypedPile], hints: Hints) -> Iterator[Layout]:
    """A line with one card or number, such as `Trump: J` or `Moves: 9`, may be no pile."""
    lone = [
        pile
        for pile in piles
        if len(pile.words) == 1
        if lexicon.cards_in(word := pile.words[0]) == 1
        or word.isdecimal()
        or (pile.name and SCHOOL_CLASS.fullmatch(word))
    ]
    facts = [pile for pile in lone if is_record(pile.name or "") or _is_class(pile)]
    is_doubt = len(piles) - len(facts) > hints.players and facts != lone
    if is_doubt:
        facts = lone
    kept = [pile for pile in piles if pile not in facts]
    if not facts or len(kept) < 2:
        return
    names = [pile.name or "" for pile in piles]
    kept_names = [pile.name or "" for pile in kept]
    numbers = [number_in(pile.words[0]) for pile in facts]
    if not is_doubt or (seat_order(kept_names) and not seat_order(names)):
        weight = Weight.STRONG
    elif all(names) and numbers == [lexicon.size(_cards(kept))]:
        weight = Weight.PLAIN
    elif all(number is not None and number > 14 for number in numbers):  # no card of any usual deck
        weight = Weight.LAST_RESORT
    else:
        weight = Weight.ON_REQUEST
    lines = (f"{name}: {words[0]}" if name else words[0] for name, words in facts)
    yield Layout(kept, weight, tuple(ReadingWarning(f"{quoted(x)} was left out") for x in lines))


def _is_class(pile: TypedPile) -> bool:
    return bool(SCHOOL_CLASS.fullmatch(pile.words[0])) and names_a("occasion", pile.name or "")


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

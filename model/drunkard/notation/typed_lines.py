"""The lines of one typed deal, without its headings, and with each name before its cards."""

import re

from drunkard.base.errors import InputError, quoted
from drunkard.notation.labels import SEAT_WORD, is_record, seat_order
from drunkard.notation.lexicon import Lexicon
from drunkard.notation.piles import named, unnumbered

_RULE = re.compile(r"\s*([-=_~`])\1\1+\w*\s*")
_VS = re.compile(r"\s*(vs|VS)\.?\s*")  # and no valet of spades
_NAME_FIRST = re.compile(r"(\s*[^\W\d_]+)((?: ?\d)?)[\s,;]+(?=\S)")


def typed_lines(lexicon: Lexicon, text: str) -> tuple[list[str], list[str]]:
    """The lines, and the headings. A name that has a line of its own ends with a colon."""
    lines = [
        "" if (_RULE.fullmatch(line) and not lexicon.share([line])) or _VS.fullmatch(line) else line
        for line in text.expandtabs().splitlines()
    ]
    lines, headings = _without_headings(lexicon, _with_names(lexicon, _unlisted(lexicon, lines)))
    if lines[1:] and not any(re.search("[/|]", line) for line in lines):
        lines = [f"{x}:" if _is_label(lexicon, x) and not named(x).name else x for x in lines]
    return lines, headings


def _unlisted(lexicon: Lexicon, lines: list[str]) -> list[str]:
    """Without the numbers or the dashes of a list. A number may name a seat, so it stays."""
    if "-" not in lexicon.deck.ranks:
        lines = [re.sub(r"^(\s*)- (?=\S)", r"\1  ", line) for line in lines]
    is_numbered = sum(unnumbered(line) != line for line in lines) > 1
    return list(map(_number_as_name, lines)) if is_numbered else lines


def _number_as_name(line: str) -> str:
    rest = unnumbered(line)
    if rest == line or named(rest).name:
        return rest
    return f"{line.removesuffix(rest).strip('(). ')}: {rest}"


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

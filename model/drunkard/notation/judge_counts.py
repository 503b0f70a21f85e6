"""The layouts of a programming judge's input, in which numbers stand before the cards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from drunkard.base import limits
from drunkard.notation.ambiguity import Hints
from drunkard.notation.lexicon import Lexicon, number_in
from drunkard.notation.piles import Reading, TypedPile

_MOST_LINES_ABOVE = 3


def counts_that_add_up(lexicon: Lexicon, lines: list[TypedPile], hints: Hints) -> Iterator[Reading]:
    """Each pile follows its size, or numbers above the piles give their sizes or their number."""
    is_whole_deck = lexicon.size(w for line in lines for w in line.words) == lexicon.deck.size
    for counts, body in _below_numbers(lines):
        if piles := _cut(body, None):
            has_own_lines = all([str(len(pile))] in body for pile in piles)
            if has_own_lines or (counts and (len(piles) == hints.players or body[0][1:])):
                yield from _reading(lines, piles, is_whole_deck)
        first = body[0]
        if first[2:] and first[-1].isdecimal() and not lexicon.fits(first[-1:]):
            first = first[:-1]  # a limit of rounds after the sizes
        if first[1:] and (piles := _cut(body[1:], list(map(number_in, first)))):
            yield from _reading(lines, piles, is_doubtful=not counts)
        if not counts or (len(counts) > len(lines) - len(body) and max(counts) < 15):
            continue  # two small numbers on a line look like a pile
        if not any(line[1:] for line in body):
            body = _cut(body, counts[-1:] * hints.players) or body
        sizes = list(map(len, body))
        if counts == sizes or sum(sizes) in counts or (len(set(sizes)) == 1 and sizes[0] in counts):
            if not (is_whole_deck and max(sizes) == 1):
                is_odd = max(sizes) == 1 or len(sizes) != hints.players
                yield from _reading(lines, body, is_whole_deck or is_odd)
        elif counts == [len(sizes)] and not is_whole_deck:
            yield from _reading(lines, body, is_doubtful=True)


def other_counts(lexicon: Lexicon, lines: list[TypedPile], hints: Hints) -> Iterator[Reading]:
    """Sizes that could be cards, or numbers that count nothing here, such as a limit of rounds."""
    for counts, body in _below_numbers(lines):
        if piles := _cut(body, None):
            yield from _reading(lines, piles)
        known = (1, len(body), lexicon.deck.size)
        if counts and (hints.stated or all(count in known or count > 14 for count in counts)):
            yield from _reading(lines, body)


def _below_numbers(lines: list[TypedPile]) -> Iterator[tuple[list[int], list[list[str]]]]:
    """Each way to take the first lines as one or two numbers each, and the rest as cards."""
    counts: list[int] = []
    for above, (name, words) in enumerate(lines[:-1][: _MOST_LINES_ABOVE + 1]):
        if all(line.words for line in lines):
            yield counts, [line.words for line in lines[above:]]
        numbers = [number for word in words if (number := number_in(word)) is not None]
        if name or len(numbers) != len(words) or len(words) > 2:
            return
        counts = counts + numbers


def _reading(
    lines: list[TypedPile], piles: list[list[str]], is_doubtful: bool = False
) -> Iterator[Reading]:
    """None if the piles are too many, or do not keep the names of the lines."""
    names = [line.name for line in lines[-len(piles) :]]
    keeps_names = sum(map(bool, names)) == sum(bool(line.name) for line in lines)
    if keeps_names and len(piles) <= limits.PLAYERS:
        counts = Counter(word for line in lines for word in line.words)
        counts.subtract(word for pile in piles for word in pile)
        unused = [f"the count {count}" for count in counts.elements()]
        yield Reading(list(map(TypedPile, names, piles)), unused, is_doubtful)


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

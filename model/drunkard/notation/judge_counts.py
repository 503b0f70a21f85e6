"""A programming judge's input, in which numbers stand before the cards."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from drunkard.notation.lexicon import number_in
from drunkard.notation.piles import TypedPile

_MOST_LINES_ABOVE = 3


class Weight(IntEnum):
    """The evidence for a layout. The heaviest that gives a deal is taken, and a tie is refused."""

    ON_REQUEST = 0
    """Taken only if it has the number of players that the caller states."""
    LAST_RESORT = 1
    PLAIN = 2
    STRONG = 3


def after_counts(
    typed: list[TypedPile], players: int, deck_size: int
) -> Iterator[tuple[list[TypedPile], Weight]]:
    """Each way to read the lines as numbers and then piles."""
    lines = [pile.words for pile in typed]
    for above in range(min(_MOST_LINES_ABOVE + 1, len(lines)) if all(lines) else 0):
        numbers = [number_in(word) for line in lines[:above] for word in line]
        counts = [number for number in numbers if number is not None]
        if counts != numbers or any(pile.name for pile in typed[:above]):
            return
        if any(len(line) > 2 for line in lines[:above]):  # more likely a pile
            return
        names, body = [pile.name for pile in typed[above:]], lines[above:]
        sized = _cut(body, None)  # each pile begins with its size
        if sized and all([str(len(pile))] in body for pile in sized):
            if not any(names):  # each size has a line of its own, and that explains all
                yield [TypedPile(None, pile) for pile in sized], Weight.STRONG
            return
        found = []
        if sized:
            is_sure = bool(counts) and (len(sized) == players or len(body[0]) > 1)
            found.append((sized, Weight.STRONG if is_sure else Weight.LAST_RESORT))
        if len(body[0]) > 1 and (piles := _cut(body[1:], list(map(number_in, body[0])))):
            found.append((piles, Weight.STRONG if counts else Weight.PLAIN))  # a line of sizes
        for piles in _unsized(body, counts[-1], players) if counts else ():
            weight = _weight(counts, list(map(len, piles)), deck_size)
            if len(counts) > above:  # several numbers on a line look like a pile
                weight = min(weight, Weight.LAST_RESORT)
            found.append((piles, weight if len(piles) == players else min(weight, Weight.PLAIN)))
        for piles, weight in found:
            if len(names) == len(piles) or not any(names):
                yield list(map(TypedPile, names, piles)), weight


def _unsized(body: list[list[str]], size: int, players: int) -> Iterator[list[list[str]]]:
    """A pile on each line; or a card on each line, and `size` of them in each pile."""
    yield body
    has_a_card_a_line = len(body) > players and all(len(line) == 1 for line in body)
    if has_a_card_a_line and (piles := _cut(body, [size] * players)):
        yield piles


def _weight(counts: list[int], sizes: list[int], deck_size: int) -> Weight:
    """By what the numbers above the piles count."""
    weights = []
    for count in counts:
        if counts == sizes or count == sum(sizes) or set(sizes) == {count}:
            weights.append(Weight.STRONG if max(sizes) > 1 else Weight.PLAIN)
        elif count == len(sizes):
            weights.append(Weight.PLAIN)
        elif count in (1, deck_size) or count > max(deck_size, 14):  # one test; a limit of rounds
            weights.append(Weight.LAST_RESORT)
        else:
            return Weight.ON_REQUEST
    return max(weights)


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

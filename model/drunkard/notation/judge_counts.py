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
        is_one_a_line = len(counts) == above
        if len(counts) > _MOST_LINES_ABOVE:
            return
        names, body = [pile.name for pile in typed[above:]], lines[above:]
        found = []
        if piles := _cut(body, None):  # each pile begins with its size
            is_sure = bool(counts) or len(body[0]) == 1
            found.append((piles, Weight.STRONG if is_sure else Weight.LAST_RESORT))
        if len(body[0]) > 1 and (piles := _cut(body[1:], list(map(number_in, body[0])))):
            found.append((piles, Weight.STRONG if counts else Weight.PLAIN))  # a line of sizes
        bodies = [body] if counts and len(body) > 1 else []
        if counts and len(body) > players and all(len(line) == 1 for line in body):
            bodies += filter(None, [_cut(body, counts[-1:] * players)])  # a card on each line
        for piles in bodies:
            weight = _weight(counts, list(map(len, piles)), deck_size)
            if len(piles) != players or not is_one_a_line:
                weight = min(weight, Weight.PLAIN if is_one_a_line else Weight.LAST_RESORT)
            found.append((piles, weight))
        for piles, weight in found:
            if len(names) == len(piles) or not any(names):
                yield list(map(TypedPile, names, piles)), weight
        if len(body[0]) == 1 and _cut(body, None):
            return  # each pile has a line with its size, and that explains all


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

"""Is a column a pile, or does it only look like one? Its label and all its cells are asked."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import chain

from drunkard.base.errors import quoted
from drunkard.notation.header import SAMPLE
from drunkard.notation.labels import is_record, seat_families
from drunkard.notation.lexicon import (
    HAS_PILES,
    SCHOOL_CLASS,
    Lexicon as Looks,
    Shape,
    counts_up,
    number_in,
)


class Odds(Enum):
    SURE = auto()
    OPEN = auto()
    """The table reads well with the column, and without it."""
    UNLIKELY = auto()
    """A pile only if a player would otherwise have none."""


@dataclass(eq=False)
class Column:
    looks: Looks
    label: str
    places: list[int]
    """More than one where each card of a pile has a cell of its own."""
    cells: list[str]
    """Those of the sampled rows."""

    @property
    def title(self) -> str:
        return quoted(self.label) if self.label else str(self.places[0] + 1)

    @cached_property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @cached_property
    def shape(self) -> Shape:
        looks, share = self.looks, self.looks.share(self.filled)
        first = self.filled[:20]
        has_prose = any(looks.is_prose(word) for cell in first for word in looks.words(cell))
        if share < (0.5 if has_prose else 0.2) or all(map(looks.begins_with_prose, first)):
            return Shape.TEXT
        return (
            Shape.SPACED if self.places[1:] else max(Shape.SINGLE, *map(looks.shape, self.filled))
        )

    @property
    def is_numeric(self) -> bool:
        return all(re.fullmatch(r"[\d.,:]+", cell) for cell in self.filled)

    @property
    def has_several_cards(self) -> bool:
        sides = (side for cell in self.filled for side in re.split("[/|]", cell))
        return self.shape > Shape.SINGLE or (
            self.shape == Shape.SINGLE
            and any(self.looks.size(self.looks.words(s)) > 1 for s in sides)
        )

    @property
    def holds_deals(self) -> bool:
        has_slashes = self.shape == Shape.SINGLE and all(map(HAS_PILES.search, self.filled))
        return self.shape == Shape.DEAL or has_slashes

    @property
    def is_remark(self) -> bool:
        """Among single cards, where one odd cell is more likely a slip."""
        if self.filled and all(map(SCHOOL_CLASS.fullmatch, self.filled)):
            return self.has_several_cards
        return len(self.filled) > 1 and self.shape == Shape.TEXT

    @property
    def is_index(self) -> bool:
        """Under a header, as a data frame's is."""
        return self.places[0] == 0 and not self.label and self.shape <= Shape.SINGLE

    @property
    def numbers_the_rows(self) -> bool:
        return self.places == [0] and counts_up(self.cells[:SAMPLE])


def weigh(looks: Looks, columns: list[Column], has_header: bool) -> dict[Column, Odds | None]:
    """None for a column that is certainly no pile."""
    odds: dict[Column, Odds | None] = dict.fromkeys(columns)
    columns = [column for column in columns if not _is_ruled_out(column, has_header)]
    columns = columns and _without_counter(columns, has_header)
    best = max((column.shape for column in columns), default=Shape.TEXT)
    deals = [c for c in columns if c.holds_deals and c.shape == best and all(c.cells)]
    if deals and (has_header or len(deals) == len(columns)):
        return odds | dict.fromkeys(deals, Odds.SURE)
    clear = _clear(looks, columns, best)
    families = (
        [columns[index] for index in family]
        for family in seat_families([column.label for column in columns])
    )
    seats = next((family for family in families if set(family) & set(clear)), [])
    cards = [column for column in columns if column.shape > Shape.TEXT and not _is_a_class(column)]
    if is_whole_deck := _use_up_the_deck(looks, cards):
        clear, seats = cards, []
    for column in columns:
        if seats:
            outside = Odds.OPEN if column in clear and best > Shape.SINGLE else Odds.UNLIKELY
            odds[column] = Odds.SURE if column in seats else outside
        else:
            odds[column] = Odds.SURE if column in clear else _beside(looks, column, clear)
    sure = [column for column in columns if odds[column] == Odds.SURE]
    if has_header and sure[2:] and not (seats or is_whole_deck):
        odds |= {column: Odds.OPEN for column in sure if _repeats(looks, column, sure)}
    return odds


def _repeats(looks: Looks, column: Column, piles: list[Column]) -> bool:
    """Whether each row has here all the cards of the other piles, or just one of them."""
    for row, cell in enumerate(column.cells):
        own = sorted(looks.words(cell))
        others = [looks.words(pile.cells[row]) for pile in piles if pile is not column]
        rest = sorted(chain(*others))
        is_picked = len(own) == 1 < min(len(column.cells), *map(len, others)) and own[0] in rest
        if own != rest and not is_picked:
            return False
    return True


def _use_up_the_deck(looks: Looks, columns: list[Column]) -> bool:
    rows = zip(*(column.cells for column in columns), strict=True)
    deals = ([word for cell in row for word in looks.words(cell)] for row in rows)
    return all(looks.size(words) == looks.deck.size and looks.fits(words) for words in deals)


def _clear(looks: Looks, columns: list[Column], best: Shape) -> list[Column]:
    """The columns that look most like piles."""
    clear = [
        column
        for column in columns
        if column.shape >= min(best, Shape.SPACED)
        if not (_is_a_class(column) or _is_decimal(column, columns))
    ]
    if best > Shape.SINGLE or len(clear) < 3:
        return clear

    def stands_apart(column: Column) -> bool:
        others = [other for other in clear if other is not column]
        odds = _beside(looks, column, others)
        return odds == Odds.UNLIKELY or (
            odds == Odds.OPEN and not any(c.is_numeric for c in others)
        )

    apart = [c for c in (clear[0], clear[-1]) if c.is_numeric and stands_apart(c)]
    return [column for column in clear if column not in apart]


def _is_ruled_out(column: Column, has_header: bool) -> bool:
    if column.shape == Shape.DEAL:
        return False
    is_list = column.shape == Shape.SPACED and re.fullmatch(r"n|players? .*", column.label, re.I)
    return (is_record(column.label) and not is_list) or (has_header and column.is_index)


def _without_counter(columns: list[Column], has_header: bool) -> list[Column]:
    """A first column that counts from 0 or 1, and that the header does not call a seat."""
    first, *others = columns
    is_seat = any(0 in family for family in seat_families([column.label for column in columns]))
    is_odd = has_header and any(column.shape > Shape.SINGLE for column in others)
    is_counter = first.numbers_the_rows and not is_seat and (is_odd or len(first.cells) > 2)
    return others if is_counter else columns


def _is_a_class(column: Column) -> bool:
    """A named column of `7A` and `8B`; or, if it is the first, of `7 A` and `8 B`."""
    if not (column.label and column.has_several_cards):
        return False
    is_first = column.places == [0] and len(column.cells) > 1
    is_one_word = column.shape == Shape.SINGLE
    return (is_first or is_one_word) and all(map(SCHOOL_CLASS.fullmatch, column.filled))


def _is_decimal(column: Column, others: list[Column]) -> bool:
    """`7,9` is a number where other piles have spaces between their cards."""
    return all(re.fullmatch(r"\d+,\d+", cell) for cell in column.filled) and any(
        other.shape == Shape.SPACED and "," not in "".join(other.filled) for other in others
    )


def _beside(looks: Looks, column: Column, clear: list[Column]) -> Odds:
    """The odds of a column that looks less like piles than the clear ones do."""
    if column.shape == Shape.TEXT:
        return Odds.UNLIKELY
    rows = [
        row
        for row, cell in enumerate(column.cells)
        if cell and any(looks.shape(other.cells[row]) >= other.shape for other in clear)
    ]
    if not rows and clear and not _is_a_class(column):
        return Odds.SURE  # its rows are written in another way than the others
    own = [looks.words(column.cells[row]) for row in rows]
    rest = [[word for other in clear for word in looks.words(other.cells[row])] for row in rows]
    deals = list(zip(own, rest, strict=True))
    spoiled = sum(looks.fits(others) and not looks.fits(mine + others) for mine, others in deals)
    if 10 * spoiled >= len(rows) or any(other.holds_deals for other in [column, *clear]):
        return Odds.UNLIKELY
    if _is_a_count(looks, column, clear, rows):
        return Odds.UNLIKELY
    if column.has_several_cards:
        is_class = column.label and all(re.fullmatch(r"\d\d?[^\W\d]", c) for c in column.filled)
        return Odds.UNLIKELY if is_class else Odds.OPEN
    # Numbers, grades and first columns are often no cards; a lone queen beside two piles is one.
    is_tag = column.label and (column.places == [0] or set(column.filled) <= set("ABCD"))
    return Odds.OPEN if column.is_numeric or is_tag else Odds.SURE


def _is_a_count(looks: Looks, column: Column, clear: list[Column], rows: list[int]) -> bool:
    """Of the rows, of one pile's cards, or of all the cards."""
    numbers = tuple(number_in(column.cells[row]) for row in rows)
    if len(rows) > 2 and counts_up(column.cells[:SAMPLE], numbers[:1]):
        return True
    sizes = [[looks.size(looks.words(other.cells[row])) for other in clear] for row in rows]
    return len(rows) > 1 and numbers in [*zip(*sizes, strict=True), tuple(map(sum, sizes))]

"""The columns of a table, and which of them hold piles."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from drunkard.base.errors import Argument, InputError, quoted, suggest
from drunkard.base.wording import listed
from drunkard.notation.ambiguity import Hints, two_readings
from drunkard.notation.header import SAMPLE
from drunkard.notation.labels import is_record, seat_families, seat_order, slot_of
from drunkard.notation.lexicon import HAS_PILES, SCHOOL_CLASS, Lexicon, Shape, counts_up, number_in
from drunkard.notation.observed import result_columns
from drunkard.notation.table import Row, Table

_NUMBER = re.compile(r"[\d.,:]+")


@dataclass(eq=False)
class Column:
    lexicon: Lexicon
    label: str
    places: list[int]
    """More than one where each card of a pile has a cell of its own."""
    sample: list[Row]

    @property
    def title(self) -> str:
        return quoted(self.label) if self.label else str(self.places[0] + 1)

    def text(self, row: Row) -> str:
        return " ".join(map(row.cell, self.places)).strip()

    @cached_property
    def cells(self) -> list[str]:
        return list(map(self.text, self.sample))

    @cached_property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @cached_property
    def words(self) -> list[list[str]]:
        return list(map(self.lexicon.words, self.cells))

    @cached_property
    def shape(self) -> Shape:
        lexicon, first = self.lexicon, self.filled[:20]
        has_prose = any(lexicon.is_prose(word) for cell in first for word in lexicon.words(cell))
        least = 0.5 if has_prose else 0.2
        if lexicon.share(self.filled) < least or all(map(lexicon.begins_with_prose, first)):
            return Shape.TEXT
        if len(self.places) > 1:
            return Shape.SPACED
        return max([Shape.SINGLE, *map(lexicon.shape, self._unspoiled)])

    @cached_property
    def _unspoiled(self) -> list[str]:
        """One cell such as `about 14` does not make a column of single cards one of piles."""
        return [cell for cell in self.filled if not self.lexicon.begins_with_prose(cell)]

    def all_match(self, pattern: str | re.Pattern[str]) -> bool:
        return all(re.fullmatch(pattern, cell) for cell in self.filled)

    @cached_property
    def has_several_cards(self) -> bool:
        if self.shape != Shape.SINGLE:
            return self.shape > Shape.SINGLE
        sides = (side for cell in self._unspoiled for side in re.split("[/|]", cell))
        return any(self.lexicon.size(self.lexicon.words(side)) > 1 for side in sides)

    @property
    def holds_deals(self) -> bool:
        has_slashes = self.shape == Shape.SINGLE and all(map(HAS_PILES.search, self.filled))
        return self.shape == Shape.DEAL or has_slashes

    @property
    def is_class(self) -> bool:
        """A school's `7A` and `8B`, which could pass for two cards."""
        if not (self.label and self.has_several_cards and self.all_match(SCHOOL_CLASS)):
            return False
        return self.shape == Shape.SINGLE or (self.places == [0] and len(self.cells) > 1)

    @property
    def is_index(self) -> bool:
        """As a data frame's is, under an empty heading."""
        is_unnamed = not self.label or self.label.lower().startswith("unnamed")
        return self.places[0] == 0 and is_unnamed and self.shape <= Shape.SINGLE

    @property
    def is_fact(self) -> bool:
        """Whether its heading is a common one for what is no pile, and its cells agree."""
        is_list = self.shape == Shape.SPACED and re.fullmatch(r"(?i)n|players? .*", self.label)
        is_named = is_record(self.label) or bool(result_columns([self.label]))
        return is_named and self.shape != Shape.DEAL and not is_list


def columns_of(lexicon: Lexicon, table: Table, hints: Hints) -> list[Column]:
    """Every column; or those that the caller names, in that order."""
    rows = [row for row in table.rows if not row.fault]
    first_filled = {p: row for row in reversed(rows) for p, cell in enumerate(row.cells) if cell}
    spread = rows[SAMPLE :: len(rows) // SAMPLE + 1]
    by_line = {row.line: row for row in chain(rows[:SAMPLE], spread, first_filled.values())}
    sample, header = list(by_line.values()), Row(0, table.header)
    width = max(len(row.cells) for row in [header, *sample])
    every = [Column(lexicon, header.cell(place), [place], sample) for place in range(width)]
    return _named(every, hints.columns) if hints.columns else every


def _named(every: list[Column], names: str) -> list[Column]:
    by_name = {str(place + 1): column for place, column in enumerate(every)}
    by_name |= {c.label.casefold(): c for c in every if not c.label.isdecimal()}
    chosen = []
    for name in filter(None, map(str.strip, names.split(","))):
        if name.casefold() not in by_name:
            known = [column.label or column.title for column in every]
            raise InputError(f"there is no column {quoted(name)}; {suggest(name, known)}")
        chosen.append(by_name[name.casefold()])
    if not chosen:
        raise InputError(Argument("columns"), " names no column")
    if len(set(chosen)) < len(chosen):
        raise InputError(Argument("columns"), " names a column twice")
    return chosen


def has_a_card_a_cell(columns: list[Column]) -> bool:
    """A few named columns of longer numbers or of classes may stand among the cards."""
    filled = [column for column in columns if column.filled]
    has_gaps = len(filled) < len(columns)
    several = [
        column
        for column in filled
        if column.has_several_cards and not column.is_fact
        if not (column.all_match(SCHOOL_CLASS) and (has_gaps or column.label))
    ]
    if any(column.shape > Shape.SINGLE for column in several):
        return False
    return not several or (bool(several[0].label) and 3 * len(several) < len(filled))


def by_owner(columns: list[Column]) -> list[Column]:
    """With a card in each cell: the columns that the header gives to one player, as one.

    They are numbered, as `a1,a2,b1,b2` are, or share a name that stands above the first of them.
    """
    share_names = any(column.filled and not column.label for column in columns[1:])
    slots: dict[str, list[tuple[int, int]]] = defaultdict(list)
    owner = ""
    for column in columns:
        if share_names:
            owner = column.label or owner
            slots[owner].append((0, column.places[0]))
        elif column.label:
            owner, card = slot_of(column.label)
            slots[owner].append((-1 if card is None else card, column.places[0]))
    lexicon, sample = columns[0].lexicon, columns[0].sample
    groups = (
        Column(lexicon, owner, [place for _, place in sorted(cards)], sample)
        for owner, cards in slots.items()
    )
    return [group for group in groups if group.filled]


def pile_columns(columns: list[Column], hints: Hints, has_header: bool) -> list[Column]:
    """The columns that hold the piles, by seat; or the one that holds whole deals."""
    columns = _without_facts(columns, hints, has_header)
    best = max((column.shape for column in columns), default=Shape.TEXT)
    deals = [c for c in columns if c.holds_deals and c.shape == best]
    if deals and (has_header or best == Shape.DEAL or len(deals) == len(columns)):
        deals.sort(key=lambda column: -len(column.filled))
        if len(deals) > 1 and all(map(HAS_PILES.search, deals[1].cells)):
            raise _either(hints, "columns", deals[:1], deals[1:2])
        return deals[:1]
    sure, likely, doubtful, unlikely = _graded(columns, best)
    if (hints.stated or hints.split) and len(sure) > hints.piles and all(sure[-1].cells):
        raise _either(hints, "columns", sure[: hints.piles], sure[-hints.piles :])
    if not (hints.stated or hints.split):
        sure, likely = sure + likely, []
    for grade in (likely, doubtful, unlikely):
        missing = hints.piles - len(sure)
        if 0 < missing < len(grade):
            raise _either(hints, "columns", sure + grade[:missing], sure + grade[-missing:])
        if missing > 0:
            sure = sure + grade
        elif grade is doubtful and grade and not (hints.stated or hints.split):
            raise _either(hints, "players", sure, sure + grade)
    return _by_seat(sure)


def _without_facts(columns: list[Column], hints: Hints, has_header: bool) -> list[Column]:
    """Without an index, the columns whose headings say that they are no piles, and a counter."""
    kept = [c for c in columns if not (c.is_fact or (has_header and c.is_index))]
    if hints.stated and len(kept) < hints.piles:  # a player may be called Trump
        cards = [c for c in columns if c.shape > Shape.TEXT and not c.all_match(r"[-\d.,:/]+")]
        kept = [column for column in columns if column in kept or column in cards]
    if len(kept) <= hints.piles or kept[0].places != [0] or not counts_up(kept[0].cells[:SAMPLE]):
        return kept
    is_seat = any(0 in family for family in seat_families([column.label for column in kept]))
    stands_out = has_header and any(column.shape > Shape.SINGLE for column in kept)
    return kept[1:] if not is_seat and (stands_out or len(kept[0].cells) > 2) else kept


def _graded(columns: list[Column], best: Shape) -> tuple[list[Column], ...]:
    """The sure piles; the likely ones; those that may be piles or not; and the unlikely ones."""
    cards = [column for column in columns if column.shape > Shape.TEXT and not column.is_class]
    if cards and _use_up_the_deck(cards):
        return cards, [], [], []
    full = [c for c in cards if c.shape >= min(best, Shape.SPACED) and not _is_decimal(c, cards)]
    for family in seat_families([column.label for column in columns]):
        seats = [columns[index] for index in family]
        if set(seats) & set(full):
            doubtful = [c for c in full if c not in seats and best > Shape.SINGLE]
            return seats, [], doubtful, [c for c in columns if c not in seats + doubtful]
    if len(full) > 2:
        full = [column for column in full if not _stands_apart(column, full)]
    others = [column for column in columns if column not in full]
    possible = [column for column in others if column in cards and _may_be_a_pile(column, full)]
    # Numbers, grades and first columns are often no cards; a lone queen beside two piles is one.
    doubtful = [
        column
        for column in possible
        if column.has_several_cards
        or column.all_match(_NUMBER)
        or _repeats(column, full)
        or (column.label and (column.places == [0] or column.all_match("[A-D]")))
    ]
    likely = [column for column in possible if column not in doubtful]
    return full, likely, doubtful, [column for column in others if column not in possible]


def _use_up_the_deck(columns: list[Column]) -> bool:
    lexicon = columns[0].lexicon
    deals = (list(chain(*row)) for row in zip(*(column.words for column in columns), strict=True))
    return all(lexicon.size(deal) == lexicon.deck.size and lexicon.fits(deal) for deal in deals)


def _is_decimal(column: Column, others: list[Column]) -> bool:
    """`7,9` is a number where other piles have spaces between their cards."""
    spaced = (other for other in others if other.shape == Shape.SPACED)
    return column.all_match(r"\d+,\d+") and any("," not in "".join(c.filled) for c in spaced)


def _stands_apart(column: Column, piles: list[Column]) -> bool:
    """Among three or more columns of one shape: the whole deck, or numbers at one end."""
    others = [other for other in piles if other is not column]
    if column.shape > Shape.SINGLE:
        return bool(column.label) and _repeats(column, others)
    if column not in (piles[0], piles[-1]) or not column.all_match(_NUMBER):
        return False
    are_numbers = [other.all_match(_NUMBER) for other in others]
    if _is_a_run(column) and not all(are_numbers):
        return True
    return not (any(are_numbers) and _may_be_a_pile(column, others))


def _is_a_run(column: Column) -> bool:
    first = number_in(column.cells[0])
    return len(column.cells) > 2 and counts_up(column.cells[:SAMPLE], [first])


def _rest_of_row(piles: list[Column], row: int) -> list[str]:
    return [word for pile in piles for word in pile.words[row]]


def _repeats(column: Column, piles: list[Column]) -> bool:
    """Whether each row has here all the cards of the piles, or just one of them."""
    for row, own in enumerate(column.words):
        rest = _rest_of_row(piles, row)
        is_picked = len(own) == 1 < len(column.words) and own[0] in rest and len(rest) > len(piles)
        if sorted(own) != sorted(rest) and not is_picked:
            return False
    return True


def _may_be_a_pile(column: Column, piles: list[Column]) -> bool:
    """Not if the deck lacks its cards, nor if it counts the rows or the cards."""
    lexicon = column.lexicon
    rows = [row for row, cell in enumerate(column.cells) if cell]
    deals = [(column.words[row], _rest_of_row(piles, row)) for row in rows]
    spoiled = sum(lexicon.fits(rest) and not lexicon.fits(own + rest) for own, rest in deals)
    if 10 * spoiled >= len(rows) or any(other.holds_deals for other in [column, *piles]):
        return column.has_several_cards and _repeats(column, piles)
    if not any(pile.has_several_cards for pile in piles):
        return True
    numbers = tuple(number_in(column.cells[row]) for row in rows)
    if _is_a_run(column):
        return False
    sizes = [[lexicon.size(pile.words[row]) for pile in piles] for row in rows]
    return len(rows) == 1 or numbers not in [*zip(*sizes, strict=True), tuple(map(sum, sizes))]


def _by_seat(columns: list[Column]) -> list[Column]:
    columns = sorted(columns, key=lambda column: min(column.places))
    order = seat_order([column.label for column in columns])
    return [columns[index] for index in order] if order else columns


def _either(hints: Hints, argument: str, one: list[Column], other: list[Column]) -> InputError:
    row = next(row for row, cell in enumerate(other[-1].cells) if cell)
    readings = []
    for columns in map(_by_seat, (one, other)):
        places = ",".join(str(place + 1) for column in columns for place in column.places)
        flag = Argument(argument, len(columns) if argument == "players" else places)
        piles = (" ".join(c.filled) if hints.one_deal else c.cells[row] for c in columns)
        readings.append((flag, " / ".join(piles)))
    titles = [column.title for column in other if column not in one]
    if len(titles) == 1:
        return two_readings(f"is column {titles[0]} part of the deal?", readings)
    return two_readings(f"are columns {listed(titles)} part of the deal?", readings)

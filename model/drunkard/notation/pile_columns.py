"""Which columns of a table hold the piles."""

from drunkard.base.errors import Argument, InputError
from drunkard.base.wording import listed
from drunkard.notation.ambiguity import Hints, two_readings
from drunkard.notation.columns import Column
from drunkard.notation.labels import seat_families, seat_order
from drunkard.notation.lexicon import Shape, counts_up, number_in
from drunkard.notation.table import SAMPLE

_NUMBER = r"[-\d.,:/]+"


def pile_columns(columns: list[Column], hints: Hints) -> list[Column]:
    """The sure piles, and as many others as the players need. A choice is the caller's to make."""
    if hints.columns:
        return columns
    unnamed = [column for column in columns if not column.is_fact]
    sure, doubtful = _sure_and_doubtful(unnamed, hints)
    if (hints.stated or hints.split) and len(sure) > hints.piles and all(sure[-1].cells):
        raise either(hints, "columns", sure[: hints.piles], sure[-hints.piles :])
    if doubtful and len(sure) >= hints.piles and not (hints.stated or hints.split):
        raise either(hints, "players", sure, sure + doubtful)
    # A player may be called Trump. The last are no cards, and are taken so that a row says why.
    least = Shape.SINGLE if hints.stated else Shape.PACKED
    facts = [c for c in columns if c.is_fact and c.shape >= least and not c.all_match(_NUMBER)]
    others = [column for column in unnamed if column not in sure + doubtful]
    for spare in (doubtful, facts, others):
        missing = hints.piles - len(sure)
        if 0 < missing < len(spare):
            raise either(hints, "columns", sure + spare[:missing], sure + spare[-missing:])
        if missing > 0:
            sure = sure + spare
    return _by_seat(sure)


def _sure_and_doubtful(columns: list[Column], hints: Hints) -> tuple[list[Column], list[Column]]:
    cards = [c for c in columns if c.shape > Shape.TEXT and not (c.is_class and c.label)]
    if not cards or _use_up_the_deck(cards):
        return cards, []
    best = min(max(column.shape for column in cards), Shape.SPACED)
    full = [column for column in cards if column.shape >= best and not _is_decimal(column, cards)]
    for family in seat_families([column.label for column in columns]):
        seats = [columns[index] for index in family]
        if set(seats) & set(full):
            return seats, [c for c in full if c not in seats and best > Shape.SINGLE]
    if len(full) > hints.piles:
        full = [column for column in full if not _stands_apart(column, full)]
    return full, [c for c in cards if c not in full and _may_be_a_pile(c, full)]


def _words(columns: list[Column]) -> list[list[str]]:
    """Those of each row of the sample."""
    rows = zip(*(map(column.lexicon.words, column.cells) for column in columns), strict=True)
    return [[word for cell in row for word in cell] for row in rows]


def _use_up_the_deck(columns: list[Column]) -> bool:
    lexicon = columns[0].lexicon
    return all(lexicon.size(x) == lexicon.deck.size and lexicon.fits(x) for x in _words(columns))


def _is_decimal(column: Column, others: list[Column]) -> bool:
    """`7,9` is a number where other piles have spaces between their cards."""
    spaced = (other for other in others if other.shape == Shape.SPACED)
    return column.all_match(r"\d+,\d+") and any("," not in "".join(c.filled) for c in spaced)


def _stands_apart(column: Column, piles: list[Column]) -> bool:
    """Among columns of one shape: the whole deck, or numbers at one end."""
    others = [other for other in piles if other is not column]
    if column.shape > Shape.SINGLE:
        own, rest = (list(map(sorted, _words(some))) for some in ([column], others))
        return own == rest and bool(column.label) and len(others) > 1
    if column not in (piles[0], piles[-1]) or not column.all_match(_NUMBER):
        return False
    are_numbers = [other.all_match(_NUMBER) for other in others]
    if column is piles[0] and _is_a_run(column) and not all(are_numbers):
        return True
    return not (any(are_numbers) and _may_be_a_pile(column, others))


def _is_a_run(column: Column) -> bool:
    first = number_in(column.cells[0])
    return len(column.cells) > 2 and counts_up(column.cells[:SAMPLE], [first])


def _may_be_a_pile(column: Column, piles: list[Column]) -> bool:
    """Not if the deck lacks its cards, nor if it counts the rows or the cards."""
    if not piles:
        return True
    lexicon, numbers = column.lexicon, list(map(number_in, column.cells))
    rows = zip(_words([column]), _words(piles), strict=False)
    spoiled = sum(lexicon.fits(rest) and not lexicon.fits(own + rest) for own, rest in rows)
    is_counter = counts_up(column.cells[:SAMPLE]) and (len(numbers) > 1 or column.places == [0])
    is_counter |= _is_a_run(column) and piles[0].has_several_cards
    if 10 * spoiled >= len(column.filled) or is_counter or column.all_match(".*/.*"):
        return False
    counted = [piles, *([pile] for pile in piles)]
    sizes = [list(map(lexicon.size, _words(some))) for some in counted]
    return len(numbers) == 1 or numbers not in sizes


def _by_seat(columns: list[Column]) -> list[Column]:
    columns = sorted(columns, key=lambda column: min(column.places))
    order = seat_order([column.label for column in columns])
    return [columns[index] for index in order] if order else columns


def either(hints: Hints, argument: str, one: list[Column], other: list[Column]) -> InputError:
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

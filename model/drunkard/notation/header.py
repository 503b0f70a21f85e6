"""Which rows of a table are titles, and which is its header."""

import re
from itertools import dropwhile, pairwise, zip_longest

from drunkard.base.errors import quoted
from drunkard.notation.ambiguity import ReadingWarning, left_out
from drunkard.notation.aside_rows import are_units, is_aside, repeats_a_cell
from drunkard.notation.cards import has_court_cards
from drunkard.notation.json_table import read_records
from drunkard.notation.labels import (
    DEAL_LABEL,
    NUMBERED_GAME,
    is_record,
    seat_families,
)
from drunkard.notation.lexicon import HAS_PILES, Lexicon, Shape, counts_up, number_in
from drunkard.notation.table import SAMPLE, Row, Table, read_rows


def read_table(lexicon: Lexicon, text: str) -> Table:
    if records := read_records(lexicon, text):
        return records
    rows, comment = read_rows(lexicon.deck, text)
    count = _heading_count(lexicon, rows)
    units = [row for above, row in pairwise(rows[: count + 1]) if are_units(lexicon, above, row)]
    headings = [row for row in rows[:count] if row not in units]
    body = rows[count:]
    aside = {row.line: row for row in units + [row for row in body if is_aside(lexicon, row)]}
    rows = [row for row in body if row.line not in aside]
    notes = [
        ReadingWarning(f"line {row.line} was taken as a heading: {quoted(_text_of(row))}")
        for row in headings
        if DEAL_LABEL not in row.cells
    ]
    notes += left_out([f"line {line} ({quoted(_text_of(row))})" for line, row in aside.items()])
    header, rows = _header_of(headings, comment, rows)
    if _lacks_a_corner(lexicon, header, rows[:SAMPLE]):
        header = ["", *header]
    if _has_a_game_a_column(lexicon, header, rows):
        return _turned(header, rows, notes)
    return Table(header, _under_one_header(header, rows), notes)


def _header_of(
    headings: list[Row], comment: list[str], rows: list[Row]
) -> tuple[list[str], list[Row]]:
    """The columns' labels, and the rows as cells under them."""
    labels = [row.cells for row in headings if sum(map(bool, row.cells)) > 1]
    if labels[1:] and repeats_a_cell(labels[-1]):
        return _joined(*labels[-2:]), rows
    if labels:
        return labels[-1], rows
    if rows and len(comment) == len(rows[0].cells) and seat_families(comment):
        return comment, rows
    if headings and rows and _has_slashes_alike(headings[-1], rows):
        return _at_slashes(headings[-1]).cells, list(map(_at_slashes, rows))
    return [], rows


def _has_a_game_a_column(lexicon: Lexicon, header: list[str], rows: list[Row]) -> bool:
    games = list(filter(None, header[1:]))
    if not (games[1:] and all(map(NUMBERED_GAME.fullmatch, games))):
        return False
    return all(
        row.cell(0) and lexicon.shape(row.cell(0)) == Shape.TEXT and "/" not in row.cell(1)
        for row in rows
    )


def _turned(header: list[str], rows: list[Row], notes: list[ReadingWarning]) -> Table:
    """The table with a row for each of its columns."""
    names, *games = ([row.cell(place) for row in rows] for place in range(len(header)))
    note = ReadingWarning("each column was read as a game, and a line number counts the columns")
    turned = [Row(line, cells) for line, cells in enumerate(games, 2) if any(cells)]
    return Table(names, turned, [*notes, note])


def _text_of(row: Row) -> str:
    return " ".join(filter(None, row.cells))


def _heading_count(lexicon: Lexicon, rows: list[Row]) -> int:
    """Whatever stands above a header is a title, unless it could be a deal."""
    count = 0
    for place, row in enumerate(rows[:SAMPLE]):
        cells, below = list(filter(None, row.cells)), rows[place + 1 : place + SAMPLE]
        if row.fault:
            break
        if len(cells) > 1 and _is_header(lexicon, cells, below, above=_labels_in(rows[:count])):
            count = place + 1
            if DEAL_LABEL in cells:
                break
        elif len(cells) == 1 and (_is_title(lexicon, cells[0]) or _counts(cells[0], rows, place)):
            if count == place:
                count += 1
        elif _may_be_a_deal(lexicon, cells) or _labels_in(rows[:count]):
            break
    return count


def _labels_in(headings: list[Row]) -> int:
    """How many labels the last header among them has."""
    counts = (sum(map(bool, row.cells)) for row in reversed(headings))
    return next((count for count in counts if count > 1), 0)


def _counts(cell: str, rows: list[Row], place: int) -> bool:
    return number_in(cell) == len(rows) - place - 1 > 0


def _may_be_a_deal(lexicon: Lexicon, cells: list[str]) -> bool:
    return (
        any(map(HAS_PILES.search, cells)) or sum(lexicon.share([cell]) > 0.7 for cell in cells) > 1
    )


def _is_title(lexicon: Lexicon, cell: str) -> bool:
    if " / " in cell or "|" in cell:
        parts = [part.strip() for part in re.split("[/|]", cell)]
        unnumbered = [re.sub(r"(?<=[^\W\d]{2}) \d$", "", part) for part in parts]
        return not lexicon.share(unnumbered) or _names_seats(lexicon, parts, over_piles=False)
    has_prose = any(map(lexicon.is_prose, lexicon.words(cell)))
    if lexicon.shape(cell) == Shape.DEAL:
        return (
            lexicon.begins_with_prose(cell) and lexicon.size(lexicon.words(cell.split("/")[-1])) < 2
        )
    return has_prose or lexicon.share([cell]) <= 0.5


def _is_header(lexicon: Lexicon, cells: list[str], below: list[Row], above: int) -> bool:
    """`above` counts the labels of a header above, under which this may be a spoiled first row."""
    firsts = (re.fullmatch(r"([^\W\d][^\s/|]*?)1", c) for c in cells if not lexicon.cards_in(c))
    if any(first and f"{first[1]}2" in cells for first in firsts):
        return True  # numbered columns, of which a6 or b7 could pass for packed cards
    if not above and is_record(cells[0]) and all(c.isalpha() and c.islower() for c in cells):
        return True  # in `id,data`, the second word is no packed pile
    if 0 < above < len(cells) and _numbers_the_cards(cells):
        return True
    if not above and cells[2:] and counts_up(cells) and not lexicon.fits(cells):
        return True  # as a data frame numbers its columns
    shapes = ([lexicon.shape(cell) for cell in row.cells] for row in below[:20])
    over_piles = bool(below) and all(sum(s > Shape.SINGLE for s in row) > 1 for row in shapes)
    if _names_seats(lexicon, cells, over_piles and not above):
        return True
    piles = (cell for cell in cells if lexicon.shape(cell) > Shape.SINGLE)
    if any(lexicon.share([pile]) > 0.5 and not lexicon.begins_with_prose(pile) for pile in piles):
        return False
    bare_cards = sum(lexicon.share([cell]) == 1 for cell in cells)
    if above:  # a row with a card is the first of the table, unless a shorter title stands above
        return not bare_cards or (len(cells) > above and 2 * bare_cards < len(cells))
    return 2 * bare_cards <= len(cells) or is_record(cells[0])


def _names_seats(lexicon: Lexicon, cells: list[str], over_piles: bool) -> bool:
    """`A,B` and `1,2` may be cards too, but not beside each other, or above much longer piles."""
    if any(lexicon.words(cell)[1:] and lexicon.share([cell]) == 1 for cell in cells):
        return False
    seats = [cells[index] for family in seat_families(cells)[:1] for index in family]
    if all(map(str.isdecimal, seats)):
        return over_piles and len(seats) == len(cells)
    other_cards = any(lexicon.share([cell]) == 1 for cell in cells if cell not in seats)
    is_a_and_b = seats[0].upper() == "A" and has_court_cards(lexicon.deck)  # no German deal
    return over_piles or not (other_cards or (lexicon.fits(seats) and not is_a_and_b))


def _numbers_the_cards(cells: list[str]) -> bool:
    """As `1,2,3,1,2,3` does, below the players' names."""
    runs = re.split(r" (?=1 )", " ".join(dropwhile(str.isalpha, cells)))
    return len(runs) > 1 and all(" " in run and counts_up(run.split(), [1]) for run in runs)


def _joined(names: list[str], numbers: list[str]) -> list[str]:
    """A header of two rows has the players' names above the numbers of their cards."""
    owner, labels = "", []
    for name, own in zip_longest(names, numbers, fillvalue=""):
        owner = name or owner
        labels.append(f"{owner} {own}".strip() if own else "")
    return labels


def _has_slashes_alike(heading: Row, rows: list[Row]) -> bool:
    """Under a heading such as `Player 2 / Player 1`, the slashes part columns."""
    is_plain = all(len(row.cells) == 1 for row in rows[:SAMPLE])
    return is_plain and len(_at_slashes(rows[0]).cells) == len(_at_slashes(heading).cells) > 1


def _at_slashes(row: Row) -> Row:
    return row._replace(cells=[part.strip() for part in re.split("[/|]", " ".join(row.cells))])


def _lacks_a_corner(lexicon: Lexicon, header: list[str], rows: list[Row]) -> bool:
    """R writes no label above the rows' names."""
    if not (header and all(header) and rows):
        return False
    if any(len(row.cells) != len(header) + 1 or not row.cells[-1] for row in rows):
        return False
    first, last = (max(lexicon.shape(row.cells[end]) for row in rows) for end in (0, -1))
    return first <= Shape.SINGLE and (last > first or counts_up([row.cells[0] for row in rows]))


def _under_one_header(header: list[str], rows: list[Row]) -> list[Row]:
    """Files that were joined repeat their header, perhaps in another order."""
    if not header:
        return rows
    labels, kept = set(header), []
    order: list[int] | None = None
    for row in rows:
        if row.cell(0) in labels and set(row.cells) == labels:
            order = None if row.cells == header else list(map(row.cells.index, header))
        else:
            kept.append(row._replace(cells=list(map(row.cell, order))) if order else row)
    return kept

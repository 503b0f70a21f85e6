"""From a table to the typed piles of its deals, by the first layout that does not decline it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain

from drunkard.base.errors import InputError, quoted
from drunkard.notation.ambiguity import (
    SEATS_KEPT,
    Hints,
    ReadingWarning,
    left_out,
    more_players,
    several_deals,
)
from drunkard.notation.columns import columns_of
from drunkard.notation.header import read_table
from drunkard.notation.json_table import read_records
from drunkard.notation.labels import NUMBERED_GAME, names_a, seat_families, seat_order
from drunkard.notation.lexicon import Lexicon
from drunkard.notation.long_layouts import a_pile_down_each_column, a_player_in_each_row
from drunkard.notation.observed import result_columns
from drunkard.notation.piles import TypedPile, cleaned, plain
from drunkard.notation.row_layouts import (
    a_card_in_each_cell,
    a_deal_in_one_cell,
    a_pile_in_each_cell,
)
from drunkard.notation.table import Layout, Row, Table

_LAYOUTS = (
    a_deal_in_one_cell,
    a_player_in_each_row,
    a_card_in_each_cell,
    a_pile_down_each_column,
    a_pile_in_each_cell,
)


@dataclass(frozen=True, slots=True)
class TypedDeals:
    """All but the notes go by the first line of each deal."""

    piles: dict[int, list[TypedPile]] = field(default_factory=dict)
    results: dict[int, dict[str, str]] = field(default_factory=dict)
    faults: dict[int, InputError] = field(default_factory=dict)
    notes: list[ReadingWarning] = field(default_factory=list)


def typed_deals(lexicon: Lexicon, table: Table, hints: Hints) -> TypedDeals:
    found = TypedDeals(faults={row.line: InputError(row.fault) for row in table.rows if row.fault})
    rows = [r if table.header else _before_comment(lexicon, r) for r in table.rows if not r.fault]
    if not rows:
        return found
    table = table._replace(rows=rows)
    columns = columns_of(lexicon, table, hints)
    layout = next(filter(None, (each(table, columns, hints) for each in _LAYOUTS)))
    if layout.spans_rows and found.faults:  # nobody knows which game has lost a row
        raise _first_of(found.faults)
    results = {} if hints.one_deal else result_columns(table.header)
    most_piles = 0
    for game in layout.games:
        line = game[0].line
        try:
            found.piles[line] = piles = layout.read(game)
        except InputError as error:
            found.faults[line] = error.with_traceback(None)
            continue
        if results:
            found.results[line] = {key: _agreed(game, place) for key, place in results.items()}
        if len(piles) > most_piles and not _has_slash(game[0], layout):
            most_piles = len(piles)
    if not layout.spans_rows:
        _keep_seats(found)
        if table.header and found.piles and rows[2:] and _have_one_card_each(lexicon, found):
            note = "each row was read as a deal of one card each; if the piles run down the rows, "
            found.notes.append(ReadingWarning(note, 'number the games in a column "game"'))
    unused = _unused_columns(table.header, layout, results.values())
    found.notes.extend([*table.notes, *layout.notes, *left_out(unused)])
    found.notes.extend(more_players(most_piles, hints))
    return found


def _keep_seats(found: TypedDeals) -> None:
    """Players who meet again sit as they did at first. Names that number the seats say it all."""
    first: dict[frozenset[str], list[str]] = {}
    is_changed = False
    for line, piles in found.piles.items():
        by_name = {pile.name.casefold(): pile for pile in piles if pile.name}
        if len(by_name) == len(piles):
            seats = first.setdefault(frozenset(by_name), list(by_name))
            if seats != list(by_name) and not seat_order(seats):
                found.piles[line], is_changed = [by_name[name] for name in seats], True
    if is_changed:
        found.notes.append(ReadingWarning(SEATS_KEPT))


def _have_one_card_each(lexicon: Lexicon, found: TypedDeals) -> bool:
    return all(lexicon.size(pile.words) <= 1 for pile in chain(*found.piles.values()))


def _has_slash(row: Row, layout: Layout) -> bool:
    return any(re.search("[/|]", row.cell(place)) for place in layout.used)


def _unused_columns(header: list[str], layout: Layout, results: Iterable[int]) -> list[str]:
    rows = list(chain(*layout.games))
    places = set(range(max(len(row.cells) for row in rows))) - {*layout.used, *results}
    labels = {p: Row(0, header).cell(p) for p in sorted(places) if any(r.cell(p) for r in rows)}
    return [f"column {quoted(label) if label else place + 1}" for place, label in labels.items()]


def _first_of(faults: dict[int, InputError]) -> InputError:
    return InputError(f"line {min(faults)}: ", faults[min(faults)])


def _before_comment(lexicon: Lexicon, row: Row) -> Row:
    """With no header to show the columns, a comment after cards runs to the end of its line."""
    for place, cell in enumerate(row.cells):
        is_cards = "#" in cell and lexicon.share([cell]) == 1
        if is_cards and plain(lexicon.deck, cell) != cleaned(lexicon.deck, cell):
            return row._replace(cells=row.cells[: place + 1])
    return row


def _agreed(rows: list[Row], place: int) -> str:
    """A result may stand in any of a game's rows. Two that differ read as neither."""
    return " or ".join(sorted({row.cell(place) for row in rows} - {""}))


def one_deal_in_table(
    lexicon: Lexicon, text: str, hints: Hints
) -> tuple[list[TypedPile], list[ReadingWarning]] | None:
    """None unless the text has a header, or is a JSON object."""
    records = read_records(lexicon, text)
    table = records or read_table(lexicon, text)
    is_named = records or hints.columns or text.lstrip().startswith(("{", "["))
    if not (table.header and table.rows and (is_named or _has_true_header(lexicon, table))):
        return None
    found = typed_deals(lexicon, table, hints)
    if found.faults:
        raise _first_of(found.faults)
    titles = {title[0] for title in map(NUMBERED_GAME.match, text.split("\n")) if title}
    if len(found.piles) > 1 or len(titles) > 1:
        raise several_deals()
    [piles] = found.piles.values()
    return piles, found.notes


def _has_true_header(lexicon: Lexicon, table: Table) -> bool:
    """The first line of a typed deal may have commas too, and be a sentence or a pile."""
    header = table.header
    if any(names_a("player", x) for x in header) and any(names_a("cards", x) for x in header):
        return True
    if max(len(row.cells) for row in table.rows) != len(header):
        return False
    if any(re.search(r":|^\d+ \w|\w( \w+){3}", label) for label in header if label != "Unnamed: 0"):
        return False
    has_cards = any(len(label) < 3 and lexicon.share([label]) == 1 for label in header[1:])
    is_pile = lexicon.fits([word for label in header for word in lexicon.words(label)])
    return not (is_pile or (has_cards and not seat_families(header)))

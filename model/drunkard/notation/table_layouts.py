"""From a table to the typed piles of its deals. Every column is used, or named as left out."""

import re
from dataclasses import dataclass, field

from drunkard.base.errors import InputError, quoted
from drunkard.base.wording import listed
from drunkard.notation.ambiguity import Hints, ReadingWarning, more_players
from drunkard.notation.columns import Column, columns_of
from drunkard.notation.header import read_table
from drunkard.notation.json_table import ENTRIES_NOTE, read_records
from drunkard.notation.labels import names_a, seat_families
from drunkard.notation.lexicon import Lexicon, Shape
from drunkard.notation.line_layouts import Layout, several_deals
from drunkard.notation.long_table import LongTable, cards_and_owner, numbers_games, numbers_places
from drunkard.notation.observed import result_columns
from drunkard.notation.piles import TypedPile, cleaned, uncommented
from drunkard.notation.row_layout import RowLayout
from drunkard.notation.table import Row, Table


@dataclass(frozen=True, slots=True)
class TypedDeals:
    """All but the notes go by the first line of each deal."""

    piles: dict[int, list[TypedPile]] = field(default_factory=dict)
    results: dict[int, dict[str, str]] = field(default_factory=dict)
    faults: dict[int, InputError] = field(default_factory=dict)
    notes: list[ReadingWarning] = field(default_factory=list)


def typed_deals(lexicon: Lexicon, table: Table, hints: Hints) -> TypedDeals:
    found = TypedDeals(faults={row.line: InputError(row.fault) for row in table.rows if row.fault})
    rows = [row for row in table.rows if not row.fault]
    if not table.header:
        rows = [_before_comment(lexicon, row) for row in rows]
    results = {} if hints.one_deal else result_columns(table.header)
    table = table._replace(rows=rows)
    layout = _layout(lexicon, table, columns_of(lexicon, table, hints), hints)
    if isinstance(layout, LongTable) and found.faults:  # nobody knows which game has lost a row
        raise _first_of(found.faults)
    left_out: set[int] = set()
    most_piles = 0
    for game in layout.games:
        line, used = game[0].line, layout.used_in(game)
        left_out |= {p for row in game for p, cell in enumerate(row.cells) if cell} - used
        try:
            found.piles[line] = piles = layout.read(game)
        except InputError as error:
            found.faults[line] = error.with_traceback(None)
            continue
        if results:
            found.results[line] = {key: _agreed(game, place) for key, place in results.items()}
        if len(piles) > most_piles and not _has_slash(game[0], used):
            most_piles = len(piles)
    notes = table.notes + layout.notes + _naming(table.header, left_out - set(results.values()))
    found.notes.extend(map(ReadingWarning, notes))
    if most_piles > hints.players and not hints.split:
        found.notes.append(more_players(most_piles, hints, *layout.way_to_fewer))
    return found


def _first_of(faults: dict[int, InputError]) -> InputError:
    return InputError(f"line {min(faults)}: ", faults[min(faults)])


def _layout(
    lexicon: Lexicon, table: Table, columns: list[Column], hints: Hints
) -> RowLayout | LongTable:
    def long_table(cards: list[Column], owner: Column | None) -> LongTable:
        taken = {place for column in cards for place in column.places}
        taken |= set(result_columns(table.header).values())
        others = [c for c in columns if c is not owner and c.places[0] not in taken]
        return LongTable(table.rows, cards, owner, others, hints)

    may_be_long = bool(table.header) and len(table.rows) > 1
    if may_be_long and (found := cards_and_owner(columns, hints)):
        return long_table([found[0]], found[1])
    keys = [c for c in columns if numbers_games(c) or numbers_places(c)] if may_be_long else []
    keys = [column for column in keys if column.shape <= Shape.SINGLE]
    row_layout = RowLayout(
        lexicon, table.rows, [c for c in columns if c not in keys], hints, bool(table.header)
    )
    piles = row_layout.piles
    has_single_cards = len(piles) > 1 and not any(column.has_several_cards for column in piles)
    if may_be_long and has_single_cards and (hints.one_deal or keys):
        return long_table(piles, None)
    return row_layout


def _before_comment(lexicon: Lexicon, row: Row) -> Row:
    """With no header to show the columns, a comment after cards runs to the end of its line."""
    for place, cell in enumerate(row.cells):
        if "#" in cell and lexicon.share([cell]) == 1:
            text = cleaned(lexicon.deck, cell)
            if uncommented(lexicon.deck, text) != text:
                return row._replace(cells=row.cells[: place + 1])
    return row


def _agreed(rows: list[Row], place: int) -> str:
    """A result may stand in any of a game's rows. Two that differ read as neither."""
    return " or ".join(sorted({row.cell(place) for row in rows} - {""}))


def _has_slash(row: Row, places: set[int]) -> bool:
    return any(re.search("[/|]", row.cell(place)) for place in places)


def _naming(header: list[str], left_out: set[int]) -> list[str]:
    labels = {place: Row(0, header).cell(place) for place in sorted(left_out)}
    titles = [quoted(label) if label else str(place + 1) for place, label in labels.items()]
    if len(titles) > 1:
        return [f"columns {listed(titles)} were left out"]
    return [f"column {title} was left out" for title in titles]


def one_deal_in_table(lexicon: Lexicon, text: str, hints: Hints) -> Layout | None:
    """None unless the text has a header, or is a JSON object."""
    records = read_records(lexicon, text)
    is_json = records is not None or text.lstrip().startswith(("{", "["))
    table = records or read_table(lexicon, text)
    if not (table.header and table.rows):
        return None
    if is_json:
        table = table._replace(notes=[note for note in table.notes if note != ENTRIES_NOTE])
    elif not hints.columns and not _has_true_header(lexicon, table):
        return None
    found = typed_deals(lexicon, table, hints)
    if found.faults:
        raise _first_of(found.faults)
    if len(found.piles) > 1:
        raise several_deals()
    [piles] = found.piles.values()
    return Layout(piles, notes=tuple(found.notes), is_settled=True)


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

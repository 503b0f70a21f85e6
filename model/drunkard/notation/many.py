"""Many deals from one text: a deal a line, a table as a spreadsheet saves it, or JSON."""

from dataclasses import dataclass, field
from functools import cache

from drunkard.base.errors import InputError
from drunkard.games.cards import CardGame
from drunkard.notation.cards import NotationName
from drunkard.notation.choosing import CardReader
from drunkard.notation.columns import Columns
from drunkard.notation.headings import SAMPLE, read_table
from drunkard.notation.labels import by_seat
from drunkard.notation.long_form import a_deal_a_row
from drunkard.notation.looks import Looks, counts_up
from drunkard.notation.observed import Observed, read_observed, result_columns
from drunkard.notation.piles import TypedPile
from drunkard.notation.reading import Deal, Top, deal_from, hints_for
from drunkard.notation.table import Table


@dataclass(frozen=True, slots=True)
class DealList:
    """Everything but the notes goes by line number."""

    deals: dict[int, Deal] = field(default_factory=dict)
    faults: dict[int, InputError] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What was passed over as no deal."""
    observed: dict[int, Observed] = field(default_factory=dict)
    """The results that the file gives for its deals."""
    unclear: dict[int, InputError] = field(default_factory=dict)
    """Results that could not be read, of deals that could."""


def read_deals(
    rules: CardGame,
    text: str,
    cards: NotationName | None = None,
    top: Top = "first",
    *,
    players: int | None = None,
    columns: str | None = None,
) -> DealList:
    """Every row that can be read. A bad row is a fault of its own, and stops nothing.

    Where a column may or may not be a pile, `players` or `columns` must settle it.
    """
    looks = Looks(rules.deck)
    table = read_table(looks, text)
    table = table if columns else a_deal_a_row(looks, table)
    layout = Columns(looks, table, hints_for(rules, players, columns))
    found = DealList(notes=table.notes + layout.notes)
    typed: dict[int, list[TypedPile]] = {}
    for row in table.rows:
        try:
            typed[row.line] = by_seat(layout.piles(row))
        except InputError as error:
            found.faults[row.line] = error.with_traceback(None)
    if not table.header and _begin_with_their_numbers(looks, list(typed.values())[:SAMPLE]):
        found.notes.append("the first number of each row was taken as the row's number")
        typed = {line: _without_first_word(piles) for line, piles in typed.items()}
    words = [[pile.words for pile in piles] for piles in typed.values()]
    reader = CardReader(rules.deck, words, cards)
    seated = cache(lambda count: rules.replace(players=count))  # the rules may refuse that many
    for line, piles in typed.items():
        try:
            deal = deal_from(rules.deck, reader, piles, top)
            seated(len(deal.piles))
            found.deals[line] = deal
        except InputError as error:
            found.faults[line] = error.with_traceback(None)
    _add_results(found, table)
    return found


def _begin_with_their_numbers(looks: Looks, deals: list[list[TypedPile]]) -> bool:
    """A count from 0 or 1 may be cards, so it must also spoil the deals or make them uneven."""
    rows = [[word for pile in piles for word in pile.words] for piles in deals]
    if len(rows) < 2 or not all(rows) or not counts_up([words[0] for words in rows]):
        return False
    spoiled = sum(looks.fits(words[1:]) and not looks.fits(words) for words in rows)
    if 2 * spoiled > len(rows) or not all(looks.fits(words[:1]) for words in rows):
        return any(looks.fits(words[1:]) for words in rows)
    sizes = [{looks.size(pile.words) for pile in _without_first_word(piles)} for piles in deals]
    is_whole = any(looks.size(words) == looks.deck.size for words in rows)
    return len(rows) > 3 and not is_whole and all(len(each) == 1 for each in sizes)


def _without_first_word(piles: list[TypedPile]) -> list[TypedPile]:
    first = [TypedPile(name, words[1:]) for name, words in piles[:1] if words[1:]]
    return first + piles[1:]


def _add_results(found: DealList, table: Table) -> None:
    places = result_columns(table.header)
    for row in table.rows if places else ():
        if deal := found.deals.get(row.line):
            cells = {key: row.cell(place) for key, place in places.items()}
            try:
                if observed := read_observed(cells, deal.names or [None] * len(deal.piles)):
                    found.observed[row.line] = observed
            except InputError as error:
                found.unclear[row.line] = error.with_traceback(None)

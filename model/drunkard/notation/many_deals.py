"""Many deals from one text: a deal a line, a table as a spreadsheet saves it, or JSON."""

from dataclasses import dataclass, field
from functools import cache

from drunkard.base.errors import InputError
from drunkard.core.model import replaced
from drunkard.games.cards import CardGame
from drunkard.notation.ambiguity import ReadingWarning, Split, hints_for, left_out
from drunkard.notation.card_pairs import without_suits
from drunkard.notation.card_reader import CardReader
from drunkard.notation.cards import NotationName
from drunkard.notation.header import read_table
from drunkard.notation.labels import by_seat
from drunkard.notation.lexicon import Lexicon, counts_up
from drunkard.notation.observed import Observed, read_observed
from drunkard.notation.piles import TypedPile
from drunkard.notation.reading import Deal, Top, known_deal, part_deal
from drunkard.notation.table import SAMPLE
from drunkard.notation.table_layouts import typed_deals


@dataclass(frozen=True, slots=True)
class DealList:
    """Everything but the notes goes by line number."""

    deals: dict[int, Deal] = field(default_factory=dict)
    faults: dict[int, InputError] = field(default_factory=dict)
    notes: list[ReadingWarning] = field(default_factory=list)
    """What was left out, or may have been meant otherwise."""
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
    split: Split | None = None,
) -> DealList:
    """Every row that can be read. A bad row is a fault of its own, and stops nothing.

    Where a column may or may not be a pile, `players` or `columns` must settle it.
    """
    lexicon, hints = Lexicon(rules.deck), hints_for(rules, players, columns, split)
    text, notes = without_suits(lexicon, text, hints)
    table = read_table(lexicon, text)
    in_table = typed_deals(lexicon, table, hints)
    found = DealList(faults=in_table.faults, notes=notes + in_table.notes)
    if not table.has_lines:
        found.notes.append(ReadingWarning("a line number counts the list's entries"))
    typed = {line: by_seat(piles) for line, piles in in_table.piles.items()}
    if not table.header and _begin_with_their_numbers(lexicon, list(typed.values())[:SAMPLE]):
        found.notes.extend(left_out(["the number that begins each row"]))
        typed = {line: _without_first_word(piles) for line, piles in typed.items()}
    words = [[pile.words for pile in piles] for piles in typed.values()]
    reader = CardReader(rules.deck, words, cards)
    seated = cache(lambda count: replaced(rules, players=count))  # the rules may refuse that many
    for line, piles in typed.items():
        try:
            deal = known_deal(part_deal(rules, reader, piles, top, hints))
            seated(len(deal.piles))
            found.deals[line] = deal
        except InputError as error:
            found.faults[line] = error.with_traceback(None)
    _add_results(found, in_table.results)
    return found


def _begin_with_their_numbers(lexicon: Lexicon, deals: list[list[TypedPile]]) -> bool:
    """A count from 0 or 1 may be cards, so it must also spoil the deals or make them uneven."""
    rows = [[word for pile in piles for word in pile.words] for piles in deals]
    if len(rows) < 2 or not all(rows) or not counts_up([words[0] for words in rows]):
        return False
    spoiled = sum(lexicon.fits(words[1:]) and not lexicon.fits(words) for words in rows)
    are_cards = all(lexicon.fits(words[:1]) for words in rows)
    if 2 * spoiled > len(rows) or not are_cards:
        return any(lexicon.fits(words[1:]) for words in rows)
    has_whole_deck = any(lexicon.size(words) == lexicon.deck.size for words in rows)
    are_even_without = all(
        len({lexicon.size(pile.words) for pile in _without_first_word(piles)}) == 1
        for piles in deals
    )
    return len(rows) > 3 and are_even_without and not has_whole_deck


def _without_first_word(piles: list[TypedPile]) -> list[TypedPile]:
    first = [TypedPile(name, words[1:]) for name, words in piles[:1] if words[1:]]
    return first + piles[1:]


def _add_results(found: DealList, results: dict[int, dict[str, str]]) -> None:
    for line, cells in results.items():
        if deal := found.deals.get(line):
            try:
                if observed := read_observed(cells, deal.names or [None] * len(deal.piles)):
                    found.observed[line] = observed
            except InputError as error:
                found.unclear[line] = error.with_traceback(None)

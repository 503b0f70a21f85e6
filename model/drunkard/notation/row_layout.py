"""A table with a deal in each row: in one cell, or with a pile or a card in each cell."""

import re
from itertools import groupby

from drunkard.base.errors import Argument, InputError
from drunkard.notation.ambiguity import Hints
from drunkard.notation.columns import Column, by_owner, has_a_card_a_cell, pile_columns
from drunkard.notation.labels import SEAT_WORD, is_record
from drunkard.notation.lexicon import HAS_PILES, SCHOOL_CLASS, Lexicon, Shape, whole_number
from drunkard.notation.piles import TypedPile, cleaned, named, split_piles, uncommented, words_of
from drunkard.notation.table import Row


class RowLayout:
    """Either `piles` has the columns of the piles, or each row parts the cells of `run` itself."""

    def __init__(
        self,
        lexicon: Lexicon,
        rows: list[Row],
        columns: list[Column],
        hints: Hints,
        has_header: bool,
    ) -> None:
        self._deck, self._hints = lexicon.deck, hints
        self.games = [[row] for row in rows]
        self.notes: list[str] = []
        fewer, chosen = Argument("players", hints.players), Argument("columns")
        self.way_to_fewer = [", and ", fewer, " or ", chosen, " leaves a column out"]
        self._is_loose = not (has_header or hints.columns)
        self.piles: list[Column] = []
        self.run: list[Column] = []
        candidates = [column for column in columns if column.filled]
        if has_a_card_a_cell(columns):
            if has_header:
                candidates, self.run = _under_headings(columns, hints)
            else:
                self.run = [column for column in columns if not _is_remark(column)]
        if not self.run:
            self.piles = (
                candidates if hints.columns else pile_columns(candidates, hints, has_header)
            )

    def used_in(self, rows: list[Row]) -> set[int]:
        [row] = rows
        if self._is_written_otherwise(row):
            return set(range(len(row.cells)))
        return {place for column in self.piles + self.run for place in column.places}

    def _is_written_otherwise(self, row: Row) -> bool:
        """With no header, a row among whole deals may have commas between its cards or piles."""
        is_among_deals = self._is_loose and len(self.piles) == 1 and self.piles[0].holds_deals
        return is_among_deals and not has_piles([self.piles[0].text(row)])

    def read(self, rows: list[Row]) -> list[TypedPile]:
        [row] = rows
        if self._is_written_otherwise(row):
            cells = [self._cleaned(cell) for cell in row.cells if cell]
            return self._in_runs(cells) if has_piles(cells) else list(map(named, cells))
        if self.run:
            cells = [column.text(row) for column in self.run if column.places[0] < len(row.cells)]
            return self._in_runs([self._cleaned(whole_number(cell)) for cell in cells])
        piles = [(column.label, self._pile(column, row)) for column in self.piles]
        filled = [text for _, text in piles if text]
        if len(filled) == 1 and (len(piles) == 1 or "\n" in filled[0] or has_piles(filled)):
            return split_piles(filled[0])
        if has_piles(filled):
            return self._in_runs(filled)
        while len(piles) > 2 and not piles[-1][1]:
            piles.pop()
        typed = [(label, named(text)) for label, text in piles]
        return [TypedPile(pile.name or label or None, pile.words) for label, pile in typed]

    def _cleaned(self, cell: str) -> str:
        return uncommented(self._deck, cleaned(self._deck, cell))

    def _pile(self, column: Column, row: Row) -> str:
        if len(column.places) == 1 and column.shape > Shape.SINGLE:
            return self._cleaned(column.text(row))
        return self._cleaned(joined([whole_number(row.cell(place)) for place in column.places]))

    def _in_runs(self, cells: list[str]) -> list[TypedPile]:
        """A card in each cell: a slash, or else an empty cell, begins the next pile."""
        if has_piles(cells) or len(cells) == 1:
            sides = (side for cell in cells for side in re.split("[/|]", cell))
            if sum(map(bool, cells)) > 1 and any(named(side).words[1:] for side in sides):
                raise InputError(
                    "a deal shares its row with other cells that may be cards; choose with ",
                    Argument("columns"),
                )
            return split_piles(" ".join(cells))
        runs = [list(run) for full, run in groupby(cells, bool) if full]
        if len(runs) == 1 and len(runs[0]) == self._hints.piles:
            runs = [[cell] for cell in runs[0]]
        return [TypedPile(None, words_of(" ".join(run))) for run in runs]


def joined(cards: list[str]) -> str:
    """The cells of one pile, of which only the last may be empty."""
    filled = list(filter(None, cards))
    if cards[: len(filled)] != filled:
        raise InputError("a cell is empty in the middle of a pile")
    return " ".join(filled)


def has_piles(cells: list[str]) -> bool:
    return any(map(HAS_PILES.search, cells))


def _is_remark(column: Column) -> bool:
    """Among single cards, where one odd cell is more likely a slip."""
    if column.filled and column.all_match(SCHOOL_CLASS):
        return column.has_several_cards
    return len(column.filled) > 1 and column.shape == Shape.TEXT


def _under_headings(columns: list[Column], hints: Hints) -> tuple[list[Column], list[Column]]:
    """Of single cards: the piles that the header tells apart, or else the columns of one run."""
    groups, labels = by_owner(columns), [column.label for column in columns]
    numbered = [
        group
        for group in groups
        if (len(group.places) > 1 or group.label not in labels) and not is_record(group.label)
    ]
    if len(numbered) != 1:
        return groups, []
    [only] = numbered
    run = [c for c in columns if min(only.places) <= c.places[0] <= max(only.places)]
    are_seats = SEAT_WORD.fullmatch(only.label) or len(run) in (1, hints.piles)
    if are_seats and all(column.filled for column in run) and not has_piles(only.cells):
        return [column for column in columns if column.filled], []
    return [], run

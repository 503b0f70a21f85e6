"""How the cells of a table's rows make piles."""

import re
from collections import defaultdict
from itertools import groupby

from drunkard.base.errors import Argument, InputError, quoted, suggest
from drunkard.base.wording import listed
from drunkard.notation.evidence import Column, Odds, weigh
from drunkard.notation.headings import SAMPLE
from drunkard.notation.hints import Hints, two_readings
from drunkard.notation.labels import DEAL_LABEL, SEAT_WORD, is_record, seat_order, slot_of
from drunkard.notation.looks import HAS_PILES, SCHOOL_CLASS, Looks, Shape, whole_number
from drunkard.notation.observed import result_columns
from drunkard.notation.piles import TypedPile, cleaned, named, split_piles, uncommented, words_of
from drunkard.notation.table import Row, Table

_MOST_NAMED = 8


def described(looks: Looks, header: list[str], rows: list[list[str]]) -> list[Column]:
    return [
        Column(looks, _at(header, place), [place], [_at(cells, place) for cells in rows])
        for place in range(max(map(len, [header, *rows])))
    ]


def named_columns(every: list[Column], columns: str) -> list[Column]:
    by_name = {str(place + 1): column for place, column in enumerate(every)}
    by_name |= {c.label.casefold(): c for c in every if not c.label.isdecimal()}
    chosen = []
    for name in filter(None, map(str.strip, columns.split(","))):
        if name.casefold() not in by_name:
            known = [column.label or column.title for column in every]
            raise InputError(f"there is no column {quoted(name)}; {suggest(name, known)}")
        chosen.append(by_name[name.casefold()])
    if len({column.places[0] for column in chosen}) < len(chosen):
        raise InputError(Argument("columns"), " names a column twice")
    return chosen


class Columns:
    """The layout of one table. A pile is a column, a group of columns, or a run of cells."""

    def __init__(self, looks: Looks, table: Table, hints: Hints) -> None:
        self._looks, self._hints, self._header = looks, hints, table.header
        rows = [row.cells for row in table.rows if not row.fault]
        later = rows[SAMPLE :: len(rows) // SAMPLE + 1]
        self._sample = [self._before_comment(cells) for cells in rows[:SAMPLE] + later]
        self._all = described(looks, self._header, self._sample)
        self._width = len(self._all)
        self._labels = [column.label for column in self._all]
        self._piles: list[Column] = []
        """Empty where each row shows its own piles, by a slash or an empty cell."""
        self._skipped: set[int] = set()
        self._lay_out(named_columns(self._all, hints.columns) if hints.columns else self._all)
        results = result_columns(self._header).values()
        passed = [self._all[place] for place in sorted(self._skipped.difference(results))]
        titles = [column.title for column in passed if column.filled]
        if [column.label for column in self._piles] == [DEAL_LABEL]:
            titles = []
        if len(titles) > _MOST_NAMED:
            titles[_MOST_NAMED - 1 :] = [f"{len(titles) - _MOST_NAMED + 1} more"]
        subject = "columns {} were" if titles[1:] else "column {} was"
        self.notes = [f"{subject.format(listed(titles))} not read as cards"] if titles else []

    def _column(self, label: str, places: list[int]) -> Column:
        cells = [" ".join(_at(row, place) for place in places).strip() for row in self._sample]
        return Column(self._looks, label, places, cells)

    def _before_comment(self, cells: list[str]) -> list[str]:
        """With no header to show the columns, a comment after cards runs to the end of its line."""
        for place, cell in enumerate(cells if not self._header else ()):
            if "#" in cell and self._looks.share([cell]) == 1:
                text = cleaned(self._looks.deck, cell)
                if uncommented(self._looks.deck, text) != text:
                    return cells[: place + 1]
        return cells

    def _lay_out(self, columns: list[Column]) -> None:
        filled = [column for column in columns if column.filled]
        run = None
        if _a_card_a_cell(filled, has_gaps=not self._header and len(filled) < len(columns)):
            filled, run = self._single_cards(columns)
        if run is None:
            self._piles = filled if self._hints.columns else self._by_seat(self._chosen(filled))
        kept = {place for column in run or self._piles for place in column.places}
        self._skipped = set(range(self._width)) - kept

    def _single_cards(self, columns: list[Column]) -> tuple[list[Column], list[Column] | None]:
        """The piles that the header tells apart, or else the columns of one run of cards."""
        if not self._header:
            return [], [column for column in columns if not column.is_remark]
        groups = [group for group in self._by_owner(columns) if group.filled]
        numbered = [
            group
            for group in groups
            if (group.places[1:] or group.label not in self._labels) and not is_record(group.label)
        ]
        if len(numbered) != 1:
            return groups, None
        [only] = numbered
        run = self._all[min(only.places) : max(only.places) + 1]
        are_seats = SEAT_WORD.fullmatch(only.label) or len(run) in (1, self._hints.players)
        if are_seats and all(c.filled for c in run) and not _has_piles(only.cells):
            return [column for column in columns if column.filled], None
        return [], run

    def _by_owner(self, columns: list[Column]) -> list[Column]:
        """With a card in each cell: the columns that the header gives to one player, as one."""
        merged = any(column.filled and not column.label for column in columns[1:])
        slots: dict[str, list[tuple[int, int]]] = defaultdict(list)
        owner = ""
        for column in columns:
            own, place = slot_of(column.label)
            owner = column.label or owner if merged else own if column.label else "\0"
            slots[owner].append((0 if merged or place is None else place + 1, column.places[0]))
        slots.pop("\0", None)
        return [self._column(name, [p for _, p in sorted(group)]) for name, group in slots.items()]

    def _chosen(self, columns: list[Column]) -> list[Column]:
        """The sure piles, and as many of the others as it takes to seat the players."""
        odds = weigh(self._looks, columns, has_header=bool(self._header))
        sure, open_, unlikely = ([c for c in columns if odds[c] == level] for level in Odds)
        if any(column.holds_deals for column in sure):
            if len(sure) > 1 and all(column.holds_deals and all(column.cells) for column in sure):
                raise self._either("columns", sure[:1], sure[1:2])
            return sure
        wanted = self._hints.stated or 2
        for level in (open_, unlikely):
            if 0 < (missing := wanted - len(sure)) < len(level):
                raise self._either("columns", sure + level[:missing], sure + level[-missing:])
            if missing > 0:
                sure += level
            elif level is open_ and level and not self._hints.stated:
                raise self._either("players", sure, sure + level)
        return sure

    def _by_seat(self, columns: list[Column]) -> list[Column]:
        columns = sorted(columns, key=lambda column: min(column.places))
        order = seat_order([column.label for column in columns])
        return [columns[index] for index in order] if order else columns

    def _either(self, argument: str, *choices: list[Column]) -> InputError:
        row = next(n for n, cell in enumerate(choices[1][-1].cells) if cell)
        readings = []
        for columns in map(self._by_seat, choices):
            places = ",".join(str(place + 1) for column in columns for place in column.places)
            flag = Argument(argument, len(columns) if argument == "players" else places)
            readings.append((flag, " / ".join(column.cells[row] for column in columns)))
        doubtful = [column.title for column in choices[1] if column not in choices[0]]
        subject = "are columns" if doubtful[1:] else "is column"
        return two_readings(f"{subject} {listed(doubtful)} part of the deal?", readings)

    def piles(self, row: Row) -> list[TypedPile]:
        if row.fault:
            raise InputError(row.fault)
        cells = self._before_comment(row.cells)
        if not self._piles:
            kept = [cell for place, cell in enumerate(cells) if place not in self._skipped]
            return self._in_runs([self._cleaned(whole_number(cell)) for cell in kept])
        piles = [(column.label, self._text(column, cells)) for column in self._piles]
        if not self._hints.columns:  # a cell that no sampled row had is not to be lost
            unseen = (p for p in range(len(cells)) if p >= self._width or not self._all[p].filled)
            unlabelled = (p for p in unseen if cells[p] and self._is_loose(p))
            piles += [("", self._cleaned(cells[place])) for place in unlabelled]
        filled = [text for _, text in piles if text]
        if len(filled) == 1 and (len(piles) == 1 or "\n" in filled[0] or _has_piles(filled)):
            return split_piles(filled[0])
        if _has_piles(filled):
            return self._in_runs(filled)
        while len(piles) > 2 and not piles[-1][1]:
            piles.pop()
        typed = [(label, named(text)) for label, text in piles]
        return [TypedPile(pile.name or label or None, pile.words) for label, pile in typed]

    def _is_loose(self, place: int) -> bool:
        if place >= self._width:
            return True
        return place in self._skipped and not is_record(self._labels[place])

    def _cleaned(self, cell: str) -> str:
        return uncommented(self._looks.deck, cleaned(self._looks.deck, cell))

    def _text(self, column: Column, cells: list[str]) -> str:
        if len(column.places) == 1 and column.shape > Shape.SINGLE:
            return self._cleaned(_at(cells, column.places[0]))
        own = [whole_number(_at(cells, place)) for place in column.places]
        if not all(own[: sum(map(bool, own))]):
            raise InputError("a cell is empty in the middle of a pile")
        return self._cleaned(" ".join(own).strip())

    def _in_runs(self, cells: list[str]) -> list[TypedPile]:
        """A card in each cell: a slash, or else an empty cell, begins the next pile."""
        if _has_piles(cells) or len(cells) == 1:
            sides = (side for cell in cells for side in re.split("[/|]", cell))
            if sum(map(bool, cells)) > 1 and any(named(side).words[1:] for side in sides):
                raise InputError(
                    "a deal shares its row with other cells that may be cards; choose with ",
                    Argument("columns"),
                )
            return split_piles(" ".join(cells))
        runs = [list(run) for full, run in groupby(cells, bool) if full]
        if len(runs) == 1 and len(runs[0]) == self._hints.players:
            runs = [[cell] for cell in runs[0]]
        return [TypedPile(None, words_of(" ".join(run))) for run in runs]


def _at(cells: list[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def _has_piles(cells: list[str]) -> bool:
    return any(map(HAS_PILES.search, cells))


def _a_card_a_cell(columns: list[Column], has_gaps: bool) -> bool:
    several = [
        column
        for column in columns
        if column.has_several_cards and not is_record(column.label)
        if not (all(map(SCHOOL_CLASS.fullmatch, column.filled)) and (has_gaps or column.label))
    ]
    if any(column.shape > Shape.SINGLE for column in several):
        return False
    return not several or (bool(several[0].label) and 3 * len(several) < len(columns))

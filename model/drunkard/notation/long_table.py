"""The games of a table in which a deal takes several rows, and the order of their cards.

Any other column may tell two games apart or put the rows in order, and is tested for both.
"""

import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import chain, groupby, pairwise
from typing import TypeAlias

from drunkard.base.errors import Argument, InputError, quoted
from drunkard.base.wording import listed
from drunkard.notation.ambiguity import SEATS_KEPT, Hints, ReadingWarning
from drunkard.notation.columns import Column
from drunkard.notation.labels import names_a, seat_named, seat_order
from drunkard.notation.lexicon import counts_up, number_in, whole_number
from drunkard.notation.piles import TypedPile, named
from drunkard.notation.row_layouts import pile_text
from drunkard.notation.table import SHEET_ERROR, Layout, Row, Table

Rows: TypeAlias = list[Row]
_DITTO = {'"', '-"-', "〃", "-//-"}
_NUMBER_OR_TIME = re.compile(r"(?i)time|seed|id|round|date|дата|[#№]|\b(n[or]?|num|number|номер)\b")


class LongTable:
    """With several `cards` columns, each is one player's."""

    def __init__(
        self,
        table: Table,
        columns: list[Column],
        cards: list[Column],
        owner: Column | None,
        hints: Hints,
    ) -> None:
        self.cards, self.owner, self.stated = cards, owner, hints.stated
        self.has_one_hand = len(cards) > 1 or hints.split is not None
        self.used = [*cards, owner] if owner else cards[:]
        self.notes: list[ReadingWarning] = []
        others = [c for c in columns if c not in self.used and not c.describes_cards]
        others.sort(key=lambda column: not column.is_a_key)
        _fill_down(table.rows, [owner, *others] if owner else others)

        self.names: dict[str, str] = {}
        """Each player as the file first writes the name, in that order."""
        if owner:
            for row in table.rows:
                self.names.setdefault(self.player(row), row.cell(owner.places[0]))
        self.seats = {player: seat for seat, player in enumerate(self.names)}

        self.games = [table.rows]
        keys = [column for column in others if self.part_games_by(column)]
        if owner and not keys:
            self.part_games_at_gaps(table.rows)
        self.games.sort(key=lambda rows: rows[0].line)

        others = [column for column in others if column not in keys]
        hands = [hand for rows in self.games if others for hand in _grouped(rows, self.player)]
        self.seat = next((c for c in others if len(cards) == 1 and _gives_seats(c, hands)), None)
        others = [column for column in others if column is not self.seat]
        self.position = next((column for column in others if self.orders(column, hands)), None)
        self.used += filter(None, (self.seat, self.position))
        self.strays = self.find_strays(keys) if keys else {}

    def layout(self) -> Layout:
        used = [place for column in self.used for place in column.places]
        return Layout(self.games, used, self.read, self.notes, spans_rows=True)

    def player(self, row: Row) -> str:
        if self.owner:
            return _same(row.cell(self.owner.places[0]))
        return "" if self.has_one_hand else str(row.line)

    def is_a_deal(self, rows: Rows, however_short: bool = False) -> bool:
        """Whether these rows could be a game by themselves, and not just one round of dealing."""
        players = len(set(map(self.player, rows)))
        has_piles = however_short or self.cards[0].has_several_cards or len(rows) > players
        return has_piles and (players > 1 or self.has_one_hand)

    def part_games_by(self, column: Column) -> bool:
        """False if the column parts none."""
        place = column.places[0]
        parted = [_grouped(rows, lambda row: _same(row.cell(place))) for rows in self.games]
        if not (column.numbers_games or self.tells_games_apart(column, parted)):
            return False
        self.games = [rows for parts in parted for rows in parts]
        self.used.append(column)
        return True

    def part_games_at_gaps(self, rows: Rows) -> None:
        runs = groupby(enumerate(rows), lambda each: each[1].line - each[0])
        parts = [[row for _, row in run] for _, run in runs]
        if parts[1:] and all(map(self.is_a_deal, parts)):
            self.games = parts
            self.tell("the gaps between the rows were taken to tell games apart")

    def find_strays(self, keys: list[Column]) -> dict[int, Row]:
        """By a game's first line, a row that it may have lost through a spoiled number."""
        strays, games = list[Row](), list[Rows]()
        for rows in self.games:
            if rows[1:] and not any(SHEET_ERROR.match(key.text(rows[0])) for key in keys):
                games.append(rows)
            else:
                strays += rows
        if not (strays and games):
            return {}
        if all(one[-1].line < other[0].line for one, other in pairwise(games)):
            suspects = [(rows, stray) for stray in strays for rows in _games_round(stray, games)]
        else:
            suspects = [(rows, strays[0]) for rows in games]
        found = {rows[0].line: stray for rows, stray in suspects if self.may_lack(rows, stray)}
        return found | {stray.line: stray for stray in strays}

    def may_lack(self, rows: Rows, stray: Row) -> bool:
        if self.position or not self.cards[0].has_several_cards:
            return True
        return bool(self.owner) and self.player(stray) not in map(self.player, rows)

    def tells_games_apart(self, column: Column, parted: list[list[Rows]]) -> bool:
        """Whatever its heading, it does if it cuts some game into several deals."""
        is_occasion = names_a("occasion", column.label)
        is_a_day = is_occasion and bool(self.owner) and ":" not in column.cells[0]
        cut = [x for x in parted if x[1:] and sum(self.is_a_deal(rows, is_a_day) for rows in x) > 1]
        if not cut or column.numbers_places or not column.cells[0]:
            return False
        if not (self.cards[0].has_several_cards or is_occasion):
            is_remark = column.is_fact and not _NUMBER_OR_TIME.search(column.label)
            if is_remark or self.follows_the_card(column):
                return False
            for parts in cut:
                if len(list(groupby(sorted(chain(*parts)), column.text))) > len(parts):
                    raise InputError(
                        f'column {column.title} may tell games apart; head it "game" to use it, '
                        "or leave it out with ",
                        self.used_columns(),
                    )
        self.tell(f"column {column.title} was taken to tell games apart")
        return True

    def follows_the_card(self, column: Column) -> bool:
        """Whether equal cards always have the same here, as they would have the same worth."""
        cards = self.cards[0].cells
        return len(set(zip(cards, column.cells, strict=True))) == len(set(cards)) < len(cards) - 1

    def orders(self, column: Column, hands: list[Rows]) -> bool:
        """A column headed `position` does, and any other that numbers each pile out of order."""
        piles = [list(map(column.text, hand)) for hand in hands if hand[1:]]
        if names_a("position", column.label):
            return any(len(set(cells)) > 1 for cells in piles)
        if all(cells == sorted(cells, key=_numbers_in) for cells in piles):
            return False
        numbered = sum(counts_up(sorted(cells, key=_numbers_in)) for cells in piles)
        if numbered == len(piles):
            self.tell(f"column {column.title} was taken as the order of the cards")
            return True
        may_sort = column.all_match(r"[-\d.:/T ]+") and all(len(set(x)) == len(x) for x in piles)
        if (may_sort or 2 * numbered >= len(piles)) and not self.follows_the_card(column):
            raise InputError(
                f'column {column.title} may give the order of the cards; head it "position" to '
                "use it, or leave it out with ",
                self.used_columns(),
            )
        return False

    def tell(self, note: str) -> None:
        if note not in map(str, self.notes):
            self.notes.append(ReadingWarning(note))

    def used_columns(self) -> Argument:
        places = sorted(place + 1 for column in self.used for place in column.places)
        return Argument("columns", ",".join(map(str, places)))

    def read(self, rows: Rows) -> list[TypedPile]:
        """The piles of one of the games."""
        if stray := self.strays.get(rows[0].line):
            raise InputError(
                f"this game may lack a row, as the game number on line {stray.line} fits no game"
            )
        piles = self.piles(rows)
        if self.stated and len(piles) > self.stated:
            names = listed([quoted(name or "") for name, _ in piles])
            raise InputError(
                f"the piles are {names}, and there are {self.stated} players; remove those that "
                "are no player's, or add ",
                Argument("players", len(piles)),
            )
        return piles

    def piles(self, rows: Rows) -> list[TypedPile]:
        if len(self.cards) > 1:
            return [self.pile(column.label or None, column, rows) for column in self.cards]
        [cards], hands = self.cards, _grouped(rows, self.player)
        if self.owner and "" in map(self.player, rows):
            raise InputError(f"column {self.owner.title} names no player")
        runs = [len(list(run)) for _, run in groupby(rows, self.player)]
        are_piles = cards.has_several_cards or min(runs) > 1
        if are_piles and len(runs) > len(hands) and not self.position:
            raise InputError(
                'a player has two piles here; number the games in a column "game", or the '
                'parts of a pile in a column "position"'
            )
        if seat := self.seat:
            seated = sorted(hands, key=lambda hand: seat_named(_same(seat.text(hand[0]))) or 0)
        else:
            seated = sorted(hands, key=lambda hand: self.seats.get(self.player(hand[0]), 0))
        names = [self.names.get(self.player(hand[0])) for hand in seated]
        if seated != hands and seat and not seat.names_players:
            self.tell(f"column {seat.title} was taken as the players' seats")
        if seated != hands and not seat and not seat_order([name or "" for name in names]):
            self.tell(SEATS_KEPT)
        return [self.pile(name, cards, hand) for name, hand in zip(names, seated, strict=True)]

    def pile(self, name: str | None, column: Column, rows: Rows) -> TypedPile:
        if self.position:
            by_place: dict[int, Row] = {}
            for row in rows:
                cell = self.position.text(row)
                if (place := number_in(cell)) is None or place in by_place:
                    raise InputError(
                        f"column {self.position.title} has {quoted(cell)} on line {row.line}, and "
                        "each card of a pile needs a whole number of its own"
                    )
                by_place[place] = row
            places = sorted(by_place)
            if len({below - above for above, below in pairwise(places)}) > 1:
                self.tell(f"column {self.position.title} skips a number; is a card missing?")
            rows = [by_place[place] for place in places]
        return TypedPile(name, named(pile_text(column, rows)).words)


def _games_round(row: Row, games: list[Rows]) -> list[Rows]:
    """The game among whose rows this one stands, or else those just above and below it."""
    below = bisect(games, row.line, key=lambda rows: rows[0].line)
    if below and row.line < games[below - 1][-1].line:
        return [games[below - 1]]
    return games[max(0, below - 1) : below + 1]


def _gives_seats(column: Column, hands: list[Rows]) -> bool:
    if not (column.names_players or names_a("position", column.label)):
        return False
    cells = ({_same(column.text(row)) for row in hand} for hand in hands)
    return all(len(own) == 1 and seat_named(own.pop()) is not None for own in cells)


@lru_cache(maxsize=1024)
def _same(cell: str) -> str:
    """What is left of a name or a number without the differences that change nothing."""
    plain = whole_number(unicodedata.normalize("NFKC", cell))
    return " ".join(plain.casefold().replace("ё", "е").rstrip(".").split())


def _numbers_in(cell: str) -> tuple[int, ...]:
    """What a number, a time or a date is sorted by."""
    return tuple(map(int, re.findall("[0-9]{1,18}", whole_number(cell))))


def _grouped(rows: Rows, key: Callable[[Row], str]) -> list[Rows]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return list(groups.values())


def _fill_down(rows: Rows, columns: list[Column]) -> None:
    """A name or a number that is written once holds for the rows below it."""
    for place in (column.places[0] for column in columns if not column.numbers_places):
        for above, row in pairwise(rows):
            if not row.cell(place) or row.cell(place) in _DITTO:
                row.cells.extend([""] * (place + 1 - len(row.cells)))
                row.cells[place] = above.cell(place)

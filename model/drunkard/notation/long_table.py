"""A table in which a deal takes several rows: one for each pile, for each card, or for each place.

Any other column may tell two games apart or put the rows in order, and is tested for both.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import TypeAlias

from drunkard.base.errors import Argument, InputError, quoted
from drunkard.notation.ambiguity import Hints
from drunkard.notation.columns import Column, by_owner, has_a_card_a_cell
from drunkard.notation.labels import SEAT_WORD, names_a, seat_named, seat_order
from drunkard.notation.lexicon import Shape, counts_up, number_in, whole_number
from drunkard.notation.piles import TypedPile
from drunkard.notation.row_layout import has_piles, joined
from drunkard.notation.table import Row

Rows: TypeAlias = list[Row]


def numbers_games(column: Column) -> bool:
    """Whether this is a column such as `game`, and some game has several rows."""
    is_game = names_a("game", column.label) and not column.holds_deals
    return is_game and bool(column.filled) and len(set(column.filled)) < len(column.cells)


def numbers_places(column: Column) -> bool:
    """Whether this is a column such as `position`, and not a `place` such as a school."""
    return names_a("position", column.label) and any(map(_numbers_in, column.filled))


def cards_and_owner(columns: list[Column], hints: Hints) -> tuple[Column, Column | None] | None:
    """If no row has more than one pile: the column of its cards, and any that says whose."""
    filled = [column for column in columns if column.filled]
    if any(column.shape == Shape.DEAL for column in filled):
        return None
    short = [column for column in filled if column.shape <= Shape.SINGLE]
    players = [c for c in short if names_a("player", c.label) or SEAT_WORD.fullmatch(c.label)]
    players = [column for column in players if not names_a("cards", column.label)]
    others = [c for c in filled if c not in players and not numbers_games(c)]
    cards = _cards_column(others, hints, has_owner=bool(players))
    if cards is None or has_piles(cards.filled):
        return None
    spans_rows = hints.one_deal or any(map(numbers_games, filled))
    if hints.split:
        return (cards, None) if spans_rows else None
    names = [c for c in others if c.shape == Shape.TEXT and not _describes(c) and not c.is_fact]
    # A name says more than a seat's number, which can then still give the order.
    owners = sorted(players, key=lambda column: column.all_match(r"\d+")) or names
    if not spans_rows and (not owners or len(cards.places) > 1):
        return None
    is_plain = cards.has_several_cards or names_a("cards", cards.label)
    if owners and owners[0].shape == Shape.SINGLE and not is_plain:
        return None  # both hold cards, as under `player,computer`
    return cards, next(iter(owners), None)


def _cards_column(columns: list[Column], hints: Hints, has_owner: bool) -> Column | None:
    if columns and has_a_card_a_cell(columns):
        owned = by_owner(columns)
        groups = [group for group in owned if len(group.places) > 1]
        if groups and not any(names_a("cards", c.label) for c in owned if c not in groups):
            places = sorted(groups[0].places)
            is_one_run = len(groups) == 1 and places[-1] - places[0] < len(places)
            return groups[0] if is_one_run and not SEAT_WORD.fullmatch(groups[0].label) else None
    possible = [
        column
        for column in columns
        if column.shape > Shape.TEXT and not (column.is_fact or column.is_index or column.is_class)
        if not names_a("position", column.label)
    ]
    best = max((column.shape for column in possible), default=Shape.TEXT)
    fullest = [column for column in possible if column.shape == best]
    named = [column for column in fullest if names_a("cards", column.label)]
    if has_owner and named and (best == Shape.SINGLE or len(fullest) == 1):
        return min(named, key=lambda column: column.all_match(r"\d+"))
    if hints.one_deal and (has_owner or named):
        fullest = [column for column in fullest if not counts_up(column.cells)]
    candidates = fullest if hints.one_deal else possible
    return candidates[0] if len(candidates) == 1 else None


def _describes(column: Column) -> bool:
    """Whether it says more about each card, as its suit does."""
    lexicon = column.lexicon
    are_suits = all(lexicon.cards_in(cell) == 0 or cell in "CDHScdhs" for cell in column.filled)
    return names_a("card detail", column.label) or (are_suits and column.shape == Shape.TEXT)


class LongTable:
    """The rows of each game, and its piles. With several `cards` columns, each is one player's."""

    def __init__(
        self,
        rows: Rows,
        cards: list[Column],
        owner: Column | None,
        others: list[Column],
        hints: Hints,
    ) -> None:
        self._cards, self._owner, self._hints = cards, owner, hints
        self._has_whole_piles = any(column.has_several_cards for column in cards)
        self._seats: dict[str, int] = {}
        self._names: dict[str, str] = {}
        self._position: Column | None = None
        self._seat: Column | None = None
        self.notes: list[str] = []
        self.way_to_fewer: list[object] = []
        if len(cards) > 1:
            self.way_to_fewer = [", and ", Argument("columns"), " leaves a column out"]
        elif owner:
            self.way_to_fewer = [f", unless a name in column {owner.title} is misspelt"]
        self._used = {place for column in cards for place in column.places}
        others = [c for c in others if c.filled and not (_describes(c) or c.is_index)]
        rows = _filled_down(rows, [owner, *others] if owner else others)
        if owner:
            self._used.add(owner.places[0])
            for row in rows:
                self._names.setdefault(self._player(row), owner.text(row))
                self._seats.setdefault(self._player(row), len(self._seats))
        self.games = [rows]
        for column in sorted(others, key=lambda column: not numbers_games(column)):
            self._part_games_by(column)
        for column in sorted(others, key=lambda column: not names_a("position", column.label)):
            if column.places[0] not in self._used:
                self._order_by(column)
        self.games.sort(key=lambda rows: rows[0].line)

    def _player(self, row: Row) -> str:
        """One name in any letter case is one player."""
        if self._owner:
            return _same(self._owner.text(row))
        return "" if len(self._cards) > 1 or self._hints.split else f"line {row.line}"

    def _hands(self, rows: Rows) -> list[Rows]:
        hands = defaultdict(list)
        for row in rows:
            hands[self._player(row)].append(row)
        return list(hands.values())

    def _is_a_deal(self, rows: Rows) -> bool:
        """Whether these rows could be a game by themselves, and not just one round of dealing."""
        hands = self._hands(rows)
        has_rivals = len(hands) > 1 or len(self._cards) > 1 or self._hints.split is not None
        return has_rivals and (self._has_whole_piles or any(len(hand) > 1 for hand in hands))

    def _part_games_by(self, column: Column) -> None:
        parted = [_grouped(rows, column) for rows in self.games]
        if not numbers_games(column):
            if numbers_places(column) or not column.cells[0]:
                return
            cut = [parts for parts in parted if sum(map(self._is_a_deal, parts)) > 1]
            if not cut or not self._tells_games_apart(column, cut):
                return
            self.notes.append(f"column {column.title} was taken to tell games apart")
        self.games = [rows for parts in parted for rows in parts]
        self._used.add(column.places[0])

    def _tells_games_apart(self, column: Column, cut: list[list[Rows]]) -> bool:
        """`cut` has the games that the column would cut into several deals."""
        if self._has_whole_piles or names_a("occasion", column.label):
            return True
        may_mark_a_game = not column.is_fact or re.search("(?i)time|seed|id|round", column.label)
        if not may_mark_a_game or self._follows_the_card(column):
            return False
        for parts in cut:
            rows = sorted(row for part in parts for row in part)
            if len(list(groupby(rows, column.text))) > len(parts):
                raise self._doubt(column, "may tell games apart", "game")
        return True

    def _follows_the_card(self, column: Column) -> bool:
        """Whether equal cards always have the same here, as they would have the same worth."""
        pairs = set(zip(self._cards[0].cells, column.cells, strict=True))
        return len(pairs) == len(set(self._cards[0].cells)) < len(column.cells) - 1

    def _order_by(self, column: Column) -> None:
        is_named = names_a("position", column.label)
        hands = [hand for rows in self.games for hand in self._hands(rows)]
        cells = [[whole_number(column.text(row)) for row in hand] for hand in hands]
        is_one_each = len(self._cards) == 1 and all(len(set(own)) == 1 for own in cells)
        if is_one_each and all(seat_named(own[0]) is not None for own in cells):
            if not self._seat and (is_named or names_a("player", column.label)):
                self._seat = column
                self._used.add(column.places[0])
            return
        if self._position or all(len(set(own)) == 1 for own in cells):
            return
        if not is_named:
            keys = [list(map(_numbers_in, own)) for own in cells]
            is_an_order = column.all_match(r"[-\d.:/T ]+") and all(
                len(set(own)) == len(own) for own in keys
            )
            if not is_an_order or all(own == sorted(own) for own in keys):
                return
            if not all(counts_up(sorted(own, key=_numbers_in)) for own in cells):
                if self._follows_the_card(column):
                    return
                raise self._doubt(column, "may give the order of the cards", "position")
            self.notes.append(f"column {column.title} was taken as the order of the cards")
        self._position = column
        self._used.add(column.places[0])

    def _doubt(self, column: Column, what: str, heading: str) -> InputError:
        places = ",".join(str(place + 1) for place in sorted(self._used))
        return InputError(
            f'column {column.title} {what}; head it "{heading}" to use it, or leave it out with ',
            Argument("columns", places),
        )

    def used_in(self, rows: Rows) -> set[int]:
        return self._used

    def read(self, rows: Rows) -> list[TypedPile]:
        """The piles of one of the games."""
        hands = self._hands(rows)
        if len(self._cards) > 1:
            ordered = self._in_order(rows)
            return [TypedPile(c.label or None, _words(c, ordered)) for c in self._cards]
        if self._owner and "" in map(self._player, rows):
            raise InputError(f"column {self._owner.title} names no player")
        if self._has_whole_piles and not self._position:
            runs = [player for player, _ in groupby(rows, self._player)]
            if len(runs) > len(hands):
                raise InputError(
                    'a player has two piles here; number the games in a column "game", or the '
                    'parts of a pile in a column "position"'
                )
        return [
            TypedPile(self._name(hand), _words(self._cards[0], self._in_order(hand)))
            for hand in self._seated(hands)
        ]

    def _name(self, hand: Rows) -> str | None:
        return self._names.get(self._player(hand[0]))

    def _seated(self, hands: list[Rows]) -> list[Rows]:
        """By a column of seats, or else in the order in which the file first names the players."""
        if seat := self._seat:
            return sorted(hands, key=lambda hand: seat_named(_same(seat.text(hand[0]))) or 0)
        seated = sorted(hands, key=lambda hand: self._seats.get(self._player(hand[0]), 0))
        note = "the players keep the seats in which the file first names them"
        are_numbered = seat_order([self._name(hand) or "" for hand in hands])
        if seated != hands and not are_numbered and note not in self.notes:
            self.notes.append(note)
        return seated

    def _in_order(self, hand: Rows) -> Rows:
        if self._position is None:
            return hand
        by_place: dict[int, Row] = {}
        for row in hand:
            cell = self._position.text(row)
            if (place := number_in(cell)) is None or place in by_place:
                raise InputError(
                    f"column {self._position.title} has {quoted(cell)} on line {row.line}, and "
                    "each card of a pile needs a whole number of its own"
                )
            by_place[place] = row
        return [by_place[place] for place in sorted(by_place)]


def _words(column: Column, rows: Rows) -> list[str]:
    cells = [row.cell(place) for row in rows for place in column.places]
    joined(cells)  # refuses a gap
    # A cell with no word, such as #N/A, stays to be refused as no card.
    return [word for cell in cells if cell for word in column.lexicon.words(cell) or [cell]]


def _same(cell: str) -> str:
    """What is left of a name or a number without the differences that change nothing."""
    plain = whole_number(unicodedata.normalize("NFKC", cell))
    return " ".join(plain.casefold().rstrip(".").split())


def _numbers_in(cell: str) -> tuple[int, ...]:
    """What a number, a time or a date is sorted by."""
    return tuple(map(int, re.findall("[0-9]{1,18}", cell)))


def _grouped(rows: Rows, column: Column) -> list[Rows]:
    groups = defaultdict(list)
    for row in rows:
        groups[_same(column.text(row))].append(row)
    return list(groups.values())


def _filled_down(rows: Rows, columns: Iterable[Column]) -> Rows:
    """A name or a number that is written once holds for the rows below it."""
    last = {column.places[0]: "" for column in columns if not names_a("position", column.label)}
    filled = []
    for row in rows:
        cells = row.cells + [""] * (max(last, default=0) + 1 - len(row.cells))
        for place in last:
            cells[place] = last[place] = cells[place] or last[place]
        filled.append(row._replace(cells=cells))
    return filled

"""The layouts of a table in which a deal takes several rows."""

from itertools import groupby

from drunkard.notation.ambiguity import Hints
from drunkard.notation.columns import Column
from drunkard.notation.labels import names_a
from drunkard.notation.lexicon import HAS_PILES, Shape, counts_up
from drunkard.notation.long_table import LongTable
from drunkard.notation.pile_columns import pile_columns
from drunkard.notation.table import Layout, Table


def a_player_in_each_row(table: Table, columns: list[Column], hints: Hints) -> Layout | None:
    """One column has the cards, a pile or a card in each row. Another may say whose they are."""
    players = [column for column in columns if column.names_players]
    rest = [c for c in columns if not (c in players or c.is_fact or c.is_a_key)]
    cards = _cards_column(rest, hints, has_owner=bool(players))
    if not (table.rows[1:] and cards) or any(map(HAS_PILES.search, cards.filled)):
        return None
    if not (table.header or any(map(_numbers_groups, set(columns) - {cards}))):
        return None
    names = [c for c in rest if c.shape == Shape.TEXT and not c.describes_cards]
    # A name says more than a seat's number, which can then still give the order.
    owners = [] if hints.split else sorted(players, key=lambda c: c.all_match(r"\d+")) or names
    has_owner = bool(players and owners) if cards.places[1:] else bool(owners)
    is_one_deck = hints.split and any(column.numbers_places for column in columns)
    is_one_deal = hints.one_deal or (is_one_deck and not cards.has_several_cards)
    if not (has_owner or is_one_deal or any(column.numbers_games for column in columns)):
        return None
    is_plain = cards.has_several_cards or names_a("cards", cards.label)
    if owners and owners[0].shape == Shape.SINGLE and not is_plain:
        return None  # both hold cards, as under `player,computer`
    return LongTable(table, columns, [cards], next(iter(owners), None), hints).layout()


def a_pile_down_each_column(table: Table, columns: list[Column], hints: Hints) -> Layout | None:
    keys = [column for column in columns if column.is_a_key]
    has_days = any(names_a("occasion", c.label) and c.repeats for c in columns)
    if not (table.header and table.rows[1:] and (keys or has_days or hints.one_deal)):
        return None
    piles = pile_columns([column for column in columns if column not in keys], hints)
    has_owners = any(c.names_players and c not in piles and len(set(c.filled)) > 1 for c in columns)
    if len(piles) < 2 or has_owners or any(column.has_several_cards for column in piles):
        return None
    return LongTable(table, columns, piles, None, hints).layout()


def _numbers_groups(column: Column) -> bool:
    """As 1, 1, 2, 2 numbers games, under whatever heading."""
    runs = [(number, len(list(run))) for number, run in groupby(column.filled)]
    return all(size > 1 for _, size in runs[:-1] or runs) and counts_up([n for n, _ in runs])


def _cards_column(columns: list[Column], hints: Hints, has_owner: bool) -> Column | None:
    """The only column of cards, or beside a player's name the one that is headed so."""
    cards = [column for column in columns if column.shape > Shape.TEXT and not column.is_class]
    if any(column.shape == Shape.TEXT for column in columns):  # it may name the players
        cards = [column for column in cards if not _numbers_groups(column)] or cards
    best = max((column.shape for column in cards), default=Shape.TEXT)
    fullest = [column for column in cards if column.shape == best]
    headed = [column for column in fullest if names_a("cards", column.label)]
    if has_owner and headed and (best == Shape.SINGLE or len(fullest) == 1):
        return min(headed, key=lambda column: column.all_match(r"\d+"))
    if hints.one_deal:
        cards = [c for c in fullest if not ((has_owner or headed) and counts_up(c.cells))]
    return cards[0] if len(cards) == 1 else None

"""Tricks as users write them, each with the Python that it puts to the test."""

import math

import numba
import numpy as np

import drunkard

DOWN = 2
VALUES = [2, 3, 4, 5, 6, 7]
BONUS = {0: 9, 1: 0}
WEIGHTS = np.array([3, 1, 4, 1, 5, 9])


def game_of(trick, **switches):
    return type("Mine", (drunkard.TableGame,), {"trick": staticmethod(trick)})(**switches)


def plain(table):
    first, second = table.lay(0), table.lay(1)
    table.give(0 if first >= second else 1)


def holders(table, least=1):
    return [seat for seat in range(table.players) if table.held(seat) >= least]


def any_pair_starts_a_war(table):
    seats = holders(table)
    cards = [table.lay(seat) for seat in seats]
    while len(set(cards)) < len(cards) and len(holders(table, least=DOWN)) > 1:
        seats = holders(table, DOWN if cards else 1)
        cards = [sum(table.lay(seat) for _ in range(DOWN)) for seat in seats]
    table.give(seats[cards.index(max(cards))])


def three_wars_win(table):
    first, second = table.lay(0), table.lay(1)
    if first != second:
        winner = int(second > first)
        table.give_card(winner, max(first, second))
    else:
        winner = table.roll(2)
        table.set_counter(winner, table.counter(winner) + 1)
        if table.counter(winner) == 3:
            table.declare_winner(winner)
            return
    table.give(winner)


def lead_rotates(table):
    leader = table.counter(5)
    first, second = table.lay(leader), table.lay(1 - leader)
    table.set_counter(5, 1 - leader)
    if first == second == table.ranks - 1:
        table.declare_draw()
    elif first == second:
        table.discard()
    else:
        table.give(leader if first > second else 1 - leader)


def shuffles_and_gives_often(table):
    table.shuffle()
    first = table.lay(0)
    table.shuffle()
    table.give(np.int64(first % 2))
    if all(table.held(seat) for seat in (0, 1)):
        first, second = (table.lay(seat) for seat in (0, 1))
        if any(table.lay(seat) == first for seat in (0, 1) if table.held(seat)):
            table.shuffle()
        table.give(first < second)
    table.give(0)


class Points:
    LOWEST = 1

    @staticmethod
    def of(rank):
        return VALUES[rank] + BONUS.get(rank, Points.LOWEST) + WEIGHTS[-1 - rank] / 2


def reads_constants(table):
    def strength(seat):
        return math.floor(Points.of(cards[seat])) + (seat in BONUS and BONUS[seat]) % 2

    cards = [-1] * table.players
    for seat in reversed(holders(table) if cards else [0]):
        cards[seat] = table.lay(seat)
    assert max(cards) >= 0, f"nobody laid {cards}"
    for card in sorted([card for card in cards if card >= 0], key=lambda card: card % 2):
        table.give_card(max(holders_of(cards), key=strength), card)


def holders_of(cards):
    for seat, card in enumerate(cards):
        if card >= 0:
            yield seat


class Scores:
    BONUS = 1

    @classmethod
    def of(cls, card, bonus=0, *, scale=2):
        return round(pow(card + bonus + cls.BONUS, 2) / scale)


def uses_more_built_ins(table):
    first, second, sizes = [], [], list(map(table.held, (0, 1)))
    for _ in range(min(filter(lambda size: size < 2, sizes), default=2)):
        first += [Scores.of(table.lay(0), 1)]
        second = [Scores.of(table.lay(1))] + second  # noqa: RUF005
    second.sort(key=lambda score: score % 3, reverse=True)
    first.sort(key=lambda score: score * len(first))
    table.give((next((score for score in second if score > 15), 0) + (first < second)) % 2)


@numba.njit
def lowest_bit(bits):
    return bits & ~(bits - 1)


def written_for_numba(table):
    cards = np.empty(table.players, np.int64)
    for seat in range(table.players):
        cards[seat] = lowest_bit(table.lay(seat) + 1) if table.held(seat) else -1
    table.give(cards.argmax())


def overflows(table):
    first, second = table.lay(0), table.lay(1)
    table.give((first + 2) ** (second * 20) % 7 % 2)


def rarely(fault):
    """A trick that calls `fault` only in a position that the trial games do not meet."""

    def trick(table):
        if table.held(0) + table.held(1) == 5:
            fault(table)
        else:
            plain(table)

    return trick

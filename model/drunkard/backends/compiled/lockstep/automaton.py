"""A two-player game with a fixed order of picking up, as tables read off the reference game.

A position is a row of cards (the first pile, the second, and any that were discarded) and a state.
The state says which two places of the row are compared, and the result says how the row is
rearranged. The reference game shows both when it plays with cards that remember their places.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from drunkard.backends.compiled.shared.jit import Array
from drunkard.core.chance import SeededChance
from drunkard.games.cards import Position, Trick
from drunkard.games.dealing import deal_sizes
from drunkard.games.war.rules import Rules
from drunkard.games.war.trick import beats

ENDS = 3
"""The states below this are the ends: a win for either seat, and a draw. This one is the deal."""
BATTLES_IN_A_STEP = 4
_TIE, _FIRST_WINS, _SECOND_WINS = _RESULTS = range(3)


class Steps(NamedTuple):
    """Several battles at a time. All but `places` go by state, and then by the battles' results.

    Those are a number in base 3, with the first battle as its lowest digit.
    """

    places: Array
    """For each state: the pairs of places whose cards are compared."""
    orders: Array
    states: Array
    tricks: Array


class _State(NamedTuple):
    held: int  # by the first seat
    in_game: int  # the cards of both seats
    leader: int
    ties: int  # so far in this trick


class _Card(int):
    place: int


def _play(rules: Rules, state: _State, ranks: list[int]) -> Trick:
    cards = tuple(map(_Card, ranks))
    for place, card in enumerate(cards):
        card.place = place
    piles = cards[: state.held], cards[state.held : state.in_game]
    return rules.step(Position(piles, state.leader), SeededChance(0))


def _places(cards: object) -> list[int]:
    return [card.place for card in cards]  # type: ignore[attr-defined]


def _battle(rules: Rules, state: _State) -> tuple[list[int], list[Trick | None]]:
    """The two places that are compared, and for each result the trick that it ends, if any."""
    size = rules.deck.size
    all_tied = _play(rules, state, [0] * size)
    pairs = [_places((battle[0], battle[1])) for battle in all_tied.battles]
    pair = pairs[state.ties]
    # A short player's card may be in several battles, so it is the other card that is changed.
    first_is_short = state.ties > 0 and pair[0] == pairs[state.ties - 1][0]
    seat = 1 if first_is_short else 0
    tricks = [all_tied if state.ties + 1 == len(pairs) else None]
    stronger = 1 if beats(rules, 1, 0) else 0  # of the two lowest ranks
    for winner in range(2):
        rank = stronger if winner == seat else 1 - stronger
        ranks = [rank if place == pair[seat] else 1 - rank for place in range(size)]
        tricks.append(_play(rules, state, ranks))
    return pair, tricks


def _single_battles(rules: Rules) -> tuple[Array, ...]:
    """By state: the pair, and the poorer seat's win. By result too: order, next state, tricks."""
    unmoved = list(range(rules.deck.size))
    table = [([0, 0], _TIE, [unmoved] * 3, [end] * 3, [0] * 3) for end in range(ENDS)]
    found = [_State(deal_sizes(rules)[0], rules.deck.size, 0, 0)]

    def number(state: _State) -> int:
        if state not in found:
            found.append(state)
        return ENDS + found.index(state)

    def outcome(state: _State, trick: Trick | None) -> tuple[list[int], int, int]:
        if trick is None:
            return unmoved, number(state._replace(ties=state.ties + 1)), 0
        if trick.end:
            return unmoved, ENDS - 1 if trick.end.winner is None else trick.end.winner, 1
        first, second = trick.after.piles
        kept = _places(first + second)
        order = kept + sorted(set(unmoved).difference(kept))
        return order, number(_State(len(first), len(kept), trick.after.leader, 0)), 1

    for state in found:
        pair, tricks = _battle(rules, state)
        comeback = _FIRST_WINS if 2 * state.held < state.in_game else _SECOND_WINS
        orders, states, ended = zip(*(outcome(state, trick) for trick in tricks), strict=True)
        table.append((pair, comeback, list(orders), list(states), list(ended)))
    return tuple(np.array(column, np.int16) for column in zip(*table, strict=True))


@lru_cache(maxsize=4)
def steps(rules: Rules) -> Steps:
    """A step plays those of a state's next battles that the game really comes to."""
    pairs, comebacks, moves, following, ended = _single_battles(rules)
    results = np.array(list(product(_RESULTS, repeat=BATTLES_IN_A_STEP)))
    each = np.arange(len(pairs))
    states = np.tile(each[:, None], len(results))
    orders = np.tile(moves[0, 0], (*states.shape, 1))
    tricks, places = np.zeros_like(states), []
    # The battles ahead are those of a game that the poorer seat keeps going.
    ahead, order_ahead = each, orders[:, 0]
    for result in results.T[::-1]:
        places.append(np.take_along_axis(order_ahead, pairs[ahead], -1))
        order_ahead = np.take_along_axis(order_ahead, moves[ahead, comebacks[ahead]], -1)
        ahead = following[ahead, comebacks[ahead]]
        # Where the game's next battle is between the two places that were foreseen.
        due = (np.take_along_axis(orders, pairs[states], -1) == places[-1][:, None]).all(-1)
        moved = np.take_along_axis(orders, moves[states, result], -1)
        orders = np.where(due[..., None], moved, orders)
        tricks += due * ended[states, result]
        states = np.where(due, following[states, result], states)
    return Steps(np.hstack(places), orders, states, tricks)

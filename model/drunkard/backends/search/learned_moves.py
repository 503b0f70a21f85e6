"""Tricks with the ranks left open, learned by watching the reference game.

This is all that the search knows of the rules, so it is right for any order of picking up.
"""

from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import Self

from drunkard.backends.compiled.search.move_tables import AT_LEAST, BEATS, TIES, UPSETS, Move
from drunkard.core.machine import machine
from drunkard.games.cards import Position
from drunkard.games.deck import Card, Pile
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import pickups_of
from drunkard.games.war.trick import beats

_MOST_TIES = 7


class _Marked(int):
    """A card that plays as its rank, and remembers where it lay."""

    place: tuple[int, int]

    def __new__(cls, rank: int, place: tuple[int, int]) -> Self:
        card = super().__new__(cls, rank)
        card.place = place
        return card


def standings(rules: Rules) -> list[list[int]]:
    """For two ranks: a bit for each relation in which the first stands to the second."""
    ranks = range(len(rules.deck.ranks))
    return [[_standing(rules, one, other) for other in ranks] for one in ranks]


def _standing(rules: Rules, one: Card, other: Card) -> int:
    won = beats(rules, one, other)
    holds = {BEATS: won, TIES: one == other, AT_LEAST: one >= other, UPSETS: won and one < other}
    return sum(1 << relation for relation in holds if holds[relation])


def random_moves(
    rules: Rules, seats: int, count: int, tied: float, random: Random
) -> list[list[Move]]:
    """Moves of the first `seats` seats, each once for every leader that there can be.

    They come in rounds of `seats`, in which the same piles are passed round the table.
    About the share `tied` of them have a tie.
    """
    leaders = range(1 if rules.lead == "fixed" else seats)
    moves: list[list[Move]] = []
    for _ in range(count):
        piles = _random_piles(rules, seats, tied, random)
        turned = [piles[-turn:] + piles[:-turn] for turn in range(seats)]
        round_ = [[_watch(rules, each, leader) for leader in leaders] for each in turned]
        if all(None not in by_leader for by_leader in round_):
            moves += [list(filter(None, by_leader)) for by_leader in round_]
    return moves


def _random_piles(rules: Rules, seats: int, tied: float, random: Random) -> list[Pile]:
    ties = 0
    while ties < _MOST_TIES and random.random() < (0.4 if ties else tied):
        ties += 1
    stake = rules.face_down + 1
    if rules.deck.distinct or rules.tie != "dispute" or 2 * ties * stake >= rules.deck.size - seats:
        ties = 0
    ranks = range(len(rules.deck.ranks))
    piles = [random.choices(ranks, k=ties * stake + 2) for _ in range(seats)]
    one, other = random.sample(piles, 2)
    for depth in range(0, ties * stake, stake):
        one[depth] = other[depth] = max(pile[depth] for pile in piles)
    return list(map(tuple, piles))


def _watch(rules: Rules, piles: list[Pile], leader: int) -> Move | None:
    """The move of these piles, unless it needs a pile to run out or three cards to be compared."""
    marked = [
        tuple(_Marked(rank, (seat, depth)) for depth, rank in enumerate(pile))
        for seat, pile in enumerate(piles)
    ]
    out = [()] * (rules.players - len(piles))
    played = machine(rules).only_step(Position((*marked, *out), leader))
    ran_out = any(
        len(stack) == len(pile) for stack, pile in zip(played.stacks, piles, strict=False)
    )
    if played.taker is None or played.end or ran_out:
        return None
    battles = [list(battle.values()) for battle in played.battles]
    unsettled = battles[-1].count(played.battles[-1][played.taker]) > 1
    if unsettled or not all(_best_beats_each(rules, cards) for cards in battles):
        return None
    relations = [relation for cards in battles for relation in _of_battle(rules, cards)]
    if not pickups_of(rules)[played.taker].layout:  # the ranks decide the order
        falling = played.table if played.table[0] > played.table[-1] else played.table[::-1]
        relations += [(AT_LEAST, one, other) for one, other in pairwise(falling)]
    index = {id(card): place for place, card in enumerate(played.table)}
    placed = {(kind, index[id(one)], index[id(other)]) for kind, one, other in relations}
    table = tuple(card.place for card in played.table if isinstance(card, _Marked))
    return Move(
        leader, played.taker, played.after.leader, len(battles) - 1, table, tuple(sorted(placed))
    )


def _best_beats_each(rules: Rules, cards: list[Card]) -> bool:
    best = rules.best_card(tuple(cards))
    return all(card == best or beats(rules, best, card) for card in cards)


def _of_battle(rules: Rules, cards: list[Card]) -> Iterator[tuple[int, Card, Card]]:
    best = cards[cards.index(rules.best_card(tuple(cards)))]
    for card in cards:
        if card is best:
            continue
        if card == best:
            yield TIES, best, card
        else:
            yield (BEATS if best > card else UPSETS), best, card

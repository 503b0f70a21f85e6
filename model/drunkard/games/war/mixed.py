"""Where a trick can lead with mixed piles, without listing any order of cards.

Every card that a player lays is drawn evenly from the hand, so it makes no difference which is
drawn first. Here the face-up cards are, and the face-down ones only when the trick is over.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import chain, count, product
from math import comb, factorial, prod
from typing import NamedTuple

from drunkard.base import limits
from drunkard.base.errors import LimitError
from drunkard.core.chance import Branch
from drunkard.core.machine import Machine, Moves
from drunkard.core.orders import count_orders, selections, sharings
from drunkard.core.steps import End, PlainStep, Seat
from drunkard.games.cards import Position, card_machine
from drunkard.games.deck import Card, Pile
from drunkard.games.war.counting import end_by_count, following
from drunkard.games.war.switches import Switches
from drunkard.games.war.ties import Round, Seats, after_tie
from drunkard.games.war.trick import clockwise, ending, next_leader


class _Hand(NamedTuple):
    """One seat during a trick."""

    unseen: Pile
    """The cards that it holds, together with those that it has laid face down."""
    held: int
    face_up: Card = 0
    """The last card that it turned up."""


_Hands = tuple[_Hand, ...]
_Result = tuple[Position, End | None]


class HandsMachine(Machine):
    """Lists the ways of a trick by the position that they reach, and not by the cards laid."""

    def __init__(self, game: Switches) -> None:
        super().__init__(game)
        self._reached = cache(partial(_reached, game))

    def ways(self, state: Position) -> Iterator[Branch[PlainStep]]:
        reached, parts = self._reached(state)
        for (after, end), share in reached.items():
            yield Branch(Fraction(share, parts), PlainStep(state, after, end), None)


def mixed_moves(rules: Switches, position: Position) -> Moves:
    reached, parts = _reached(rules, position)
    moves: Counter[Position | End] = Counter()
    for (after, end), share in reached.items():
        moves[end or after] += share
    return (Branch(Fraction(share, parts), after, None) for after, share in moves.items())


def _reached(rules: Switches, position: Position) -> tuple[Counter[_Result], int]:
    """Chances are counted in whole parts, of which there are enough for every division."""
    parts = factorial(rules.players) * prod(factorial(len(pile)) for pile in position.piles)
    played = clockwise(position.leader, list(map(len, position.piles)))
    reached: Counter[_Result] = Counter()
    outcomes: Counter[tuple[tuple[Pile, ...], Seat | None]] = Counter()
    listed = count(1)
    for (hands, taker, drawn), share in _fights(rules, position, played, parts, listed).items():
        if taker is None and rules.tie == "return":
            outcomes[position.piles, None] += share
        else:
            share //= prod(comb(len(hand.unseen), hand.held) for hand in hands)
            for kept in product(*(_kept(hand.unseen, hand.held) for hand in hands)):
                _count_way(listed)
                piles, ways = zip(*kept, strict=True)
                if drawn:
                    reached[Position(piles), End(None)] += share * prod(ways)
                else:
                    outcomes[piles, taker] += share * prod(ways)
    for (piles, taker), share in outcomes.items():
        for after, chance in _next_positions(rules, position, played, piles, taker):
            _count_way(listed)
            reached[after] += share * chance  # type: ignore[assignment]
    return reached, parts


def _count_way(listed: Iterator[int]) -> None:
    if next(listed) > limits.MIXED_TRICK_WAYS:
        raise LimitError(f"one trick can go in over {limits.MIXED_TRICK_WAYS:,} ways")


def _fights(
    rules: Switches, position: Position, played: Seats, parts: int, listed: Iterator[int]
) -> Counter[tuple[_Hands, Seat | None, bool]]:
    """How the battles can end: the other seats' hands, the taker, and whether the game is drawn."""
    start = tuple(_Hand(pile, len(pile)) for pile in position.piles)
    waiting = Counter({(start, Round(played, 1, fighting=played)): parts})
    ended: Counter[tuple[_Hands, Seat | None, bool]] = Counter()
    while waiting:
        going_on: Counter[tuple[_Hands, Round]] = Counter()
        for (before, now), share in waiting.items():
            ways_to_lay = [_laid(hand, seat, now) for seat, hand in enumerate(before)]
            share //= prod(sum(ways for _, ways in options) for options in ways_to_lay)
            for laid in product(*ways_to_lay):
                _count_way(listed)
                hands, ways = zip(*laid, strict=True)
                takers: tuple[Seat | None, ...] = now.takers or (None,)
                if now.fighting:
                    best = rules.best_card(tuple(hands[seat].face_up for seat in now.fighting))
                    takers = tied = tuple(s for s in now.fighting if hands[s].face_up == best)
                    if len(tied) > 1:
                        held = [hand.held for hand in hands]
                        next_round = after_tie(rules, now.fighting, tied, held)
                        going_on[hands, next_round] += share * prod(ways)
                        continue
                for taker in takers:
                    ended[_others(hands, taker), taker, now.drawn] += (
                        share * prod(ways) // len(takers)
                    )
        waiting = going_on
    return ended


@lru_cache(maxsize=2**16)
def _laid(hand: _Hand, seat: Seat, now: Round) -> list[tuple[_Hand, int]]:
    """The hand after the round, for each card that it can turn up, with the copies of that card."""
    if seat not in now.laying or not hand.held:
        return [(hand, 1)]
    held = max(0, hand.held - now.cards)
    if seat not in now.fighting:
        return [(hand._replace(held=held), 1)]
    places = {card: place for place, card in enumerate(hand.unseen)}
    return [
        (_Hand(hand.unseen[:place] + hand.unseen[place + 1 :], held, card), hand.unseen.count(card))
        for card, place in places.items()
    ]


def _others(hands: _Hands, taker: Seat | None) -> _Hands:
    """Only what the other seats keep matters now: the taker gets all the rest."""
    return tuple(
        _Hand((), 0) if seat == taker else _Hand(hand.unseen, hand.held)
        for seat, hand in enumerate(hands)
    )


@lru_cache(maxsize=2**16)
def _kept(unseen: Pile, held: int) -> list[tuple[Pile, int]]:
    return list(selections(Counter(unseen), held))


def _next_positions(
    rules: Switches, before: Position, played: Seats, piles: tuple[Pile, ...], taker: Seat | None
) -> Iterator[tuple[_Result, Fraction | int]]:
    """Give the taker what the others have not kept, and see whether the game goes on."""
    if taker is not None:
        taken = Counter(chain(*before.piles)) - Counter(chain(*piles))
        piles = (*piles[:taker], tuple(sorted(taken.elements())), *piles[taker + 1 :])
    held = list(map(len, piles))
    left = clockwise(0, held)
    if end := ending(rules, played, left):
        yield (Position(piles), end), 1
        return
    later = partial(following, rules, before)
    if end := end_by_count(rules, before, held):
        yield (later(Position(piles)), end), 1
        return
    leader = clockwise(next_leader(rules, before.leader, taker), held)[0]
    if rules.after_out == "continue" or len(left) == len(played):
        yield (later(Position(piles, leader)), None), 1
        return
    sizes = card_machine(rules).pile_sizes(sum(held), len(left))
    deals = count_orders([*sizes, sum(held) - sum(sizes)])
    for hands, ways in sharings(Counter(chain(*piles)), sizes):
        dealt = dict(zip(left, hands, strict=True))
        redealt = tuple(dealt.get(seat, ()) for seat in range(rules.players))
        yield (later(Position(redealt, leader)), None), Fraction(ways, deals)

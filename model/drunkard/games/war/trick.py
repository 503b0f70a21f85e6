"""The reference definition of the game: one trick, as a function of a position.

Every faster engine is tested against this file. Seats count from 0 here.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from drunkard.base.errors import InputError, quoted
from drunkard.core.chance import Chance
from drunkard.core.model import is_ours
from drunkard.core.steps import End, Seat
from drunkard.games.cards import Battle, Position, Trick, card_machine, cut
from drunkard.games.deck import Card, Pile
from drunkard.games.war.counting import end_by_count, following
from drunkard.games.war.pickup import Table
from drunkard.games.war.switches import Switches, pickups_of, shuffles_winnings
from drunkard.games.war.ties import Seats, after_tie


def beats(rules: Switches, card: Card, other: Card) -> bool:
    """Whether `card` takes `other` in a battle of two."""
    return card != other and rules.best_card((card, other)) == card


def trick(rules: Switches, position: Position, chance: Chance) -> Trick:
    """Play one trick from a position in which the game is not over."""
    table = _Play(rules, position, chance)
    order = clockwise(position.leader, table.held())
    taker = table.fight(order)
    taken = table.gather(order, taker)
    returned = taker is None and rules.tie == "return"
    if returned:
        for seat in order:
            table.give(seat, table.stacks[seat])
    elif taker is not None:
        table.give(taker, taken)

    held = table.held()
    left = clockwise(0, held)
    played_out = End(None) if table.drawn else ending(rules, order, left)
    end = played_out or end_by_count(rules, position, held)
    redealt = end is None and rules.after_out == "redeal" and len(left) < len(order)
    if redealt:
        table.redeal(left)
    leader = 0 if end else clockwise(next_leader(rules, position.leader, taker), held)[0]
    after = Position(tuple(table.piles), leader, tuple(table.sides))
    if not played_out:
        after = following(rules, position, after)
    stacks, battles, orders = tuple(table.stacks), tuple(table.battles), tuple(table.orders)
    face_up = tuple(table.face_up)
    return Trick(
        position, stacks, battles, taker, taken, redealt, orders, after, end, face_up, returned
    )


def clockwise(first: Seat, held: Sequence[int]) -> Seats:
    """The seats that have cards, clockwise from `first`."""
    seats = len(held)
    return tuple([seat % seats for seat in range(first, first + seats) if held[seat % seats]])


def ending(rules: Switches, played: Seats, left: Seats) -> End | None:
    """How the game ends, if it does, when of the seats that played only these have cards left."""
    if rules.goal == "giveaway":
        out = [seat for seat in played if seat not in left]
        return End(out[0] if len(out) == 1 else None) if out else None
    return End(left[0] if left else None) if len(left) < 2 else None


def next_leader(rules: Switches, leader: Seat, taker: Seat | None) -> Seat:
    """Who leads the next trick, provided that this seat has cards."""
    if rules.lead == "rotate":
        return leader + 1
    if rules.lead == "winner":
        return leader if taker is None else taker
    return 0


def _checked(gathered: object, table: Pile) -> Pile:
    cards = tuple(gathered) if isinstance(gathered, Iterable) else None
    if cards is None or Counter(map(repr, cards)) != Counter(map(repr, table)):
        given = quoted(cards or gathered)
        raise InputError(f"gather returned {given}, which is not an order of the table {table}")
    return cards


class _Play:
    """The cards while a trick is in progress."""

    def __init__(self, rules: Switches, position: Position, chance: Chance) -> None:
        self.rules = rules
        self.chance = chance
        self.piles = list(position.piles)
        self.sides = list(position.sides)
        self.stacks: list[Pile] = [()] * len(self.piles)
        self.face_up: list[tuple[int, ...]] = [()] * len(self.piles)
        self.battles: list[Battle] = []
        self.orders: list[Pile] = []
        self.drawn = False

    def settled(self, order: Pile) -> Pile:
        self.orders.append(order)
        return order

    def held(self) -> list[int]:
        """How many cards each seat has."""
        if self.sides:
            return [len(pile + side) for pile, side in zip(self.piles, self.sides, strict=True)]
        return list(map(len, self.piles))

    def lay(self, seats: Seats, count: int) -> None:
        """Each of these seats lays `count` cards, or as many as it has."""
        for seat in seats:
            for _ in range(count):
                if self.sides and self.sides[seat] and not self.piles[seat]:
                    self.turn_over_side(seat)
                if not (pile := self.piles[seat]):
                    break
                if self.rules.winnings == "mixed":
                    place = pile.index(self.chance.pick(pile))
                    pile = (pile[place], *pile[:place], *pile[place + 1 :])
                self.stacks[seat] += pile[:1]
                self.piles[seat] = pile[1:]

    def turn_over_side(self, seat: Seat) -> None:
        side, self.sides[seat] = self.sides[seat], ()
        shuffled = self.rules.winnings == "side-shuffled"
        self.piles[seat] = self.settled(self.chance.shuffle(side)) if shuffled else side

    def battle(self, seats: Seats) -> Seats:
        """Compare the cards that these seats laid last, and give the seats with the best one."""
        battle = {seat: self.stacks[seat][-1] for seat in seats}
        self.battles.append(battle)
        for seat in seats:
            if (place := len(self.stacks[seat]) - 1) not in self.face_up[seat]:
                self.face_up[seat] += (place,)
        best = self.rules.best_card(cards := tuple(battle.values()))
        if best not in cards:
            raise InputError(f"best_card returned {quoted(best)}, which is not one of {cards}")
        return tuple([seat for seat in seats if battle[seat] == best])

    def fight(self, seats: Seats) -> Seat | None:
        """Play the battle and its disputes. Gives the taker, or None if nobody takes the table."""
        self.lay(seats, 1)
        while len(best := self.battle(seats)) > 1:
            now = after_tie(self.rules, seats, best, self.held())
            self.lay(now.laying, now.cards)
            if not (seats := now.fighting):
                self.drawn = now.drawn
                return self.by_lot(now.takers)
        return best[0]

    def by_lot(self, seats: Seats) -> Seat | None:
        if len(seats) > 1:
            return self.chance.pick(seats)
        return seats[0] if seats else None

    def gather(self, order: Seats, taker: Seat | None) -> Pile:
        """The table, in the order in which it goes to the taker."""
        rules, table = self.rules, Table(tuple(self.stacks), list(order), taker or 0)
        if taker is None:
            return table.cards
        if shuffles_winnings(rules):  # the order is of no consequence
            return tuple(sorted(table.cards, reverse=True))
        cards = rules.gather(table, self.chance)
        if not is_ours(type(rules)):
            cards = _checked(cards, table.cards)
        return cards if pickups_of(rules)[taker].decided_by == "rule" else self.settled(cards)

    def give(self, seat: Seat, cards: Pile) -> None:
        if self.rules.winnings == "mixed":
            self.piles[seat] = tuple(sorted(self.piles[seat] + cards))
        elif not self.sides:
            self.piles[seat] += cards
        elif self.rules.winnings == "side-shuffled":
            self.sides[seat] = tuple(sorted(self.sides[seat] + cards))
        else:
            self.sides[seat] += cards

    def redeal(self, seats: Seats) -> None:
        cards = self.settled(self.chance.shuffle(sum(self.piles + self.sides, ())))
        dealer = card_machine(self.rules)
        dealt = dealer.opening(cut(cards, dealer.pile_sizes(len(cards), len(seats))))
        for seat, pile in zip(seats, dealt.piles, strict=True):
            self.piles[seat] = pile
        self.sides = [()] * len(self.sides)

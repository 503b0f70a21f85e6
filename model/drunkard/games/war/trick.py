"""The reference definition of the game: one trick, as a function of a position.

Every faster engine is tested against this file. Seats count from 0 here.
"""

from collections import Counter
from collections.abc import Iterable

from drunkard.base.errors import InputError, quoted
from drunkard.core.chance import Chance
from drunkard.core.model import is_ours
from drunkard.core.steps import End, Seat
from drunkard.games.cards import Battle, Position, Trick, card_machine, cut
from drunkard.games.deck import Card, Pile
from drunkard.games.war.pickup import Table
from drunkard.games.war.switches import Switches, pickups_of


def beats(rules: Switches, card: Card, other: Card) -> bool:
    """Whether `card` takes `other` in a battle of two."""
    return card != other and rules.best_card((card, other)) == card


def trick(rules: Switches, position: Position, chance: Chance) -> Trick:
    """Play one trick from a position in which the game is not over."""
    table = _Play(rules, position, chance)
    order = table.order_from(position.leader)
    taker = table.fight(order)
    taken = table.gather(order, taker)
    if taker is not None:
        table.give(taker, taken)

    left = table.order_from(0)
    end = End(None) if table.drawn else _ending(rules, order, left)
    redealt = end is None and rules.after_out == "redeal" and len(left) < len(order)
    if redealt:
        table.redeal(left)
    leader = 0 if end else table.order_from(_next_leader(rules, position.leader, taker))[0]
    after = Position(tuple(table.piles), leader, tuple(table.sides))
    stacks, battles, orders = tuple(table.stacks), tuple(table.battles), tuple(table.orders)
    face_up = tuple(table.face_up)
    return Trick(position, stacks, battles, taker, taken, redealt, orders, after, end, face_up)


def _ending(rules: Switches, played: list[Seat], left: list[Seat]) -> End | None:
    if rules.goal == "giveaway":
        out = [seat for seat in played if seat not in left]
        return End(out[0] if len(out) == 1 else None) if out else None
    return End(left[0] if left else None) if len(left) < 2 else None


def _next_leader(rules: Switches, leader: Seat, taker: Seat | None) -> Seat:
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

    def held(self, seat: Seat) -> int:
        return len(self.piles[seat]) + (len(self.sides[seat]) if self.sides else 0)

    def order_from(self, first: Seat) -> list[Seat]:
        """The seats that have cards, clockwise from `first`."""
        seats = len(self.piles)
        return [seat % seats for seat in range(first, first + seats) if self.held(seat % seats)]

    def lay(self, seats: list[Seat], count: int) -> None:
        """Each of these seats lays `count` cards, or as many as it has."""
        for seat in seats:
            for _ in range(min(count, self.held(seat))):
                if not self.piles[seat]:
                    self.turn_over_side(seat)
                self.stacks[seat] += self.piles[seat][:1]
                self.piles[seat] = self.piles[seat][1:]

    def turn_over_side(self, seat: Seat) -> None:
        side, self.sides[seat] = self.sides[seat], ()
        shuffled = self.rules.winnings == "side-shuffled"
        self.piles[seat] = self.settled(self.chance.shuffle(side)) if shuffled else side

    def battle(self, seats: list[Seat]) -> list[Seat]:
        """Compare the cards that these seats laid last, and give the seats with the best one."""
        battle = {seat: self.stacks[seat][-1] for seat in seats}
        self.battles.append(battle)
        for seat in seats:
            if (place := len(self.stacks[seat]) - 1) not in self.face_up[seat]:
                self.face_up[seat] += (place,)
        best = self.rules.best_card(cards := tuple(battle.values()))
        if best not in cards:
            raise InputError(f"best_card returned {quoted(best)}, which is not one of {cards}")
        return [seat for seat in seats if battle[seat] == best]

    def fight(self, seats: list[Seat]) -> Seat | None:
        """Play the battle and its disputes. Gives the taker, or None if nobody takes the table."""
        rules = self.rules
        self.lay(seats, 1)
        while len(tied := self.battle(seats)) > 1:
            if rules.dispute == "tied":
                seats = tied
            stake = rules.face_down + 1
            paying = [seat for seat in seats if self.held(seat) >= stake]
            if paying != seats:
                if rules.short == "draw":
                    self.drawn = True
                    return None
                if rules.short == "earlier":
                    return tied[0]
                if rules.short == "last-card" and not any(map(self.held, seats)):
                    return None
                if rules.short == "lose" and len(paying) < 2:
                    return self.richest_takes(seats)
                if rules.short in ("last-up", "shorten"):
                    seats = [seat for seat in seats if self.held(seat)]
                    if len(seats) < 2:
                        return seats[0] if seats else None
                if rules.short == "shorten":
                    stake = min(stake, *map(self.held, seats))
            self.lay(seats, stake)
            if rules.short == "lose":
                seats = paying
        return tied[0]

    def richest_takes(self, seats: list[Seat]) -> Seat | None:
        """End a dispute that at most one player can pay for."""
        most = max(map(self.held, seats))
        richest = [seat for seat in seats if self.held(seat) == most]
        taker = richest[0] if len(richest) == 1 else None
        self.lay([seat for seat in seats if seat != taker], most)
        return taker

    def gather(self, order: list[Seat], taker: Seat | None) -> Pile:
        """The table, in the order in which it goes to the taker."""
        rules, table = self.rules, Table(tuple(self.stacks), order, taker or 0)
        if taker is None:
            return table.cards
        if rules.winnings == "side-shuffled":  # the order is of no consequence
            return tuple(sorted(table.cards, reverse=True))
        cards = rules.gather(table, self.chance)
        if not is_ours(type(rules)):
            cards = _checked(cards, table.cards)
        return cards if pickups_of(rules)[taker].decided_by == "rule" else self.settled(cards)

    def give(self, taker: Seat, cards: Pile) -> None:
        if not self.sides:
            self.piles[taker] += cards
        elif self.rules.winnings == "side-shuffled":
            self.sides[taker] = tuple(sorted(self.sides[taker] + cards))
        else:
            self.sides[taker] += cards

    def redeal(self, seats: list[Seat]) -> None:
        cards = self.settled(self.chance.shuffle(sum(self.piles + self.sides, ())))
        dealt = cut(cards, card_machine(self.rules).pile_sizes(len(cards), len(seats)))
        for seat, pile in zip(seats, dealt, strict=True):
            self.piles[seat] = pile
        self.sides = [()] * len(self.sides)

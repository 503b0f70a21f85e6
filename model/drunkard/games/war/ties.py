"""What follows a tie for the best card. It depends only on how many cards each seat holds."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from drunkard.core.steps import Seat
from drunkard.games.war.switches import Switches

Seats: TypeAlias = tuple[Seat, ...]
"""In the order of play."""


class Round(NamedTuple):
    """Some seats lay cards. Then there is a battle, or else the trick is over."""

    laying: Seats = ()
    cards: int = 0
    """Each of those seats lays so many, or as many as it has."""
    fighting: Seats = ()
    """The seats whose last cards are then compared."""
    takers: Seats = ()
    """With no battle: one of these, drawn evenly, takes the table. If none, nobody does."""
    drawn: bool = False
    """Whether the game is called off."""


def calls_off(rules: Switches) -> bool:
    """Whether a trick that nobody takes is the end of the game, whatever cards are left."""
    return rules.tie == "dispute" and rules.short == "draw"


def after_tie(rules: Switches, fought: Seats, tied: Seats, held: Sequence[int]) -> Round:
    """The round that follows a battle of the seats `fought`, given the cards left at each seat."""
    if rules.tie != "dispute":
        return Round(takers=tied if rules.tie == "coin" else ())
    seats, stake = tied if rules.dispute == "tied" else fought, rules.face_down + 1
    paying = tuple(seat for seat in seats if held[seat] >= stake)
    if paying == seats:
        return Round(seats, stake, fighting=seats)

    if rules.short == "draw":
        return Round(drawn=True)
    if rules.short == "earlier":
        return Round(takers=tied[:1])
    if rules.short == "lose":
        return Round(seats, stake, fighting=paying) if len(paying) > 1 else _richest(seats, held)
    holding = tuple(seat for seat in seats if held[seat])
    if rules.short == "last-card":
        return Round(seats, stake, fighting=seats) if holding else Round()
    if len(holding) < 2:
        return Round(takers=holding)
    if rules.short == "shorten":
        stake = min(stake, *(held[seat] for seat in holding))
    return Round(holding, stake, fighting=holding)


def _richest(seats: Seats, held: Sequence[int]) -> Round:
    """The one with the most cards takes the table, and the others lay what they have."""
    most = max(held[seat] for seat in seats)
    richest = tuple(seat for seat in seats if held[seat] == most)
    takers = richest if len(richest) == 1 else ()
    return Round(tuple(seat for seat in seats if seat not in takers), most, takers=takers)

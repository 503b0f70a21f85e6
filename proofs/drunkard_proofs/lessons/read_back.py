"""For the proof on random pickup: orders of picking up from which a trick can be undone."""

from typing import NamedTuple

from drunkard import Rules, Trick
from drunkard.core.steps import Seat
from drunkard.games.deck import Card, Pile

Piles = tuple[Pile, ...]


class ReadCard(NamedTuple):
    card: Card
    place: int
    """Its owner's place in the list of players."""
    battle: int
    face_up: bool


class Reading(NamedTuple):
    piles: Piles
    """Before the trick."""
    first: Seat
    cards: list[ReadCard]
    """From the bottom of the taker's pile upwards."""


def is_quiet(played: Trick) -> bool:
    """Whether the game goes on with the same players and the same cards."""
    before, after = played.before.piles, played.after.piles
    same_players = list(map(bool, before)) == list(map(bool, after))
    return same_players and played.taker is not None and not played.end


def written_down(rules: Rules, played: Trick, first: Seat) -> Piles:
    """The piles after a quiet trick whose taker lists the players from the seat `first`."""
    unwritten, table, stake = list(played.stacks), list[Card](), 1
    for battle in played.battles:
        listed = sorted(battle, key=lambda seat: (seat < first, seat))
        table += (card for seat in listed for card in unwritten[seat][:stake][-1:])
        for seat in listed:
            table += unwritten[seat][:stake][:-1]
            unwritten[seat] = unwritten[seat][stake:]
        stake = rules.face_down + 1
    return tuple(
        pile[len(played.stacks[seat]) :] + (tuple(reversed(table)) if seat == played.taker else ())
        for seat, pile in enumerate(played.before.piles)
    )


def read_back(rules: Rules, piles: Piles, taker: Seat) -> Reading:
    """Undo `written_down`, knowing only the piles and who took the trick."""
    seats = [seat for seat, pile in enumerate(piles) if pile]
    unread, cards = list(piles[taker]), list[ReadCard]()
    places, battle, face_down = list(range(len(seats))), 0, 0
    while True:
        face_up = {place: unread.pop() for place in places}
        best = rules.best_card(tuple(face_up.values()))
        tied = [place for place in places if face_up[place] == best]
        cards += (ReadCard(face_up[place], place, battle, True) for place in places)

        hidden = dict.fromkeys(places, face_down)
        if (missing := sum(hidden.values()) - len(unread)) > 0:
            fewer = places if rules.short == "shorten" else tied
            hidden |= dict.fromkeys(fewer, face_down - missing // len(fewer))
        for place in places:
            cards += (ReadCard(unread.pop(), place, battle, False) for _ in range(hidden[place]))
        if len(tied) == 1:
            break
        places = tied if rules.dispute == "tied" else places
        battle, face_down = battle + 1, rules.face_down

    start = seats.index(taker) - tied[0]
    listed = seats[start:] + seats[:start]
    as_laid = sorted(cards, key=lambda read: (read.battle, read.face_up))
    before = [tuple(unread) if seat == taker else pile for seat, pile in enumerate(piles)]
    for read in reversed(as_laid):
        before[listed[read.place]] = (read.card, *before[listed[read.place]])
    return Reading(tuple(before), listed[0], cards)


def can_be_undone(rules: Rules, played: Trick) -> bool:
    """Whether this quiet trick is read back rightly, whichever player is listed first."""
    before, taker = played.before.piles, played.taker or 0
    return all(
        read_back(rules, written_down(rules, played, first), taker)[:2] == (before, first)
        for first in played.battles[0]
    )

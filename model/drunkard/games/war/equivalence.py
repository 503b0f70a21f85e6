"""Which switches have no effect, and when different switches are the same game."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any

from drunkard.games.war.pickup import PICKUPS


def idle_switches(switches: Mapping[str, Any]) -> dict[str, str]:
    """The switches that the others leave with nothing to decide, each with the reason."""
    deck, players = switches["deck"], switches["players"]
    redeals = switches["after_out"] == "redeal" and players > 2
    idle = {}
    if deck.size % players == 0 and not redeals:
        idle["extra"] = "the deck divides evenly"
    if not switches["wrap"]:
        idle["three_way"] = "the lowest rank does not beat the highest"
    if switches["goal"] == "giveaway":
        idle["after_out"] = "the game ends when a player drops out"
    if players == 2:
        idle |= dict.fromkeys(["three_way", "dispute", "after_out"], "there are only two players")
    if switches["tie"] != "dispute":
        idle |= dict.fromkeys(["face_down", "dispute", "short"], "a tie starts no dispute")
    if deck.distinct:
        idle |= dict.fromkeys(["tie", "face_down", "dispute", "short"], "no two cards can tie")
    if switches["pickup"] != "random":
        idle["bias"] = "the pickup is not random"
    if switches["winnings"] == "side-shuffled":
        idle |= dict.fromkeys(["pickup", "bias"], "cards won are shuffled anyway")
    if switches["winnings"] == "mixed":
        idle |= dict.fromkeys(["pickup", "bias"], "the piles have no order")
    return idle


def essence(switches: Mapping[str, Any]) -> Hashable:
    """Rules with the same essence give every deal the same outcome, tricks and battles.

    Under chance, each is as likely. A loop's period may differ, since the leader is part of it.
    """
    kept = {**switches, **dict.fromkeys(idle_switches(switches))}
    if kept["winnings"] == "side":
        kept["winnings"] = "under"
    if kept["face_down"] == 0 and kept["short"] in ("last-up", "shorten"):
        kept["short"] = "lose"  # with a stake of one card, whoever is short has none
    players, disputes = kept["players"], kept["tie"] == "dispute"
    follows_lead = kept["short"] == "earlier" or (players > 2 and kept["bias"] is not None)
    if kept["pickup"] is not None:
        plain = not (kept["wrap"] or kept["upsets"])
        kept["pickup"], by_lead = _orders(kept["pickup"], players, disputes, plain, kept["lead"])
        follows_lead |= by_lead
    if not follows_lead:
        kept["lead"] = "fixed"
    return frozenset(kept.items())


@lru_cache(maxsize=4096)
def _orders(
    pickup: str, players: int, disputes: bool, plain: bool, lead: str
) -> tuple[Hashable, bool]:
    """What each seat's order comes to, and whether any of them goes by who leads."""
    names, follows_lead = pickup.split("+"), False
    orders: list[Hashable] = []
    for seat in range(players):
        name = names[seat % len(names)]
        if players == 2 and plain and not disputes:  # the winner's card is never the lower one
            name = {"sorted": "winner", "sorted-up": "loser"}.get(name, name)
        if (layout := PICKUPS[name].layout) is None:
            orders.append(name)
            continue
        first, by_seat = layout.first, layout.first in ("seat", "reverse")
        follows_lead |= by_seat or players > 2
        if by_seat and players == 2 and lead == "fixed":
            first = "winner" if (first == "seat") == (seat == 0) else "loser"
        orders.append((layout.layers and disputes, layout.back and disputes, first))
    return tuple(orders), follows_lead

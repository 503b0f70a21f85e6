"""The situations in which programs go wrong, and which of them a game has."""

from collections.abc import Iterator

from drunkard.games.cards import Trick
from drunkard.games.war.counting import was_counted_out
from drunkard.games.war.rules import Rules
from drunkard.questions.play import Game

PLAIN = "the higher card takes the trick"
AGAIN = "cards that were won come up again"
WRAP = "the lowest rank meets the highest"
NO_WRAP = "the lowest rank meets a middle one"
UPSET = "an upset"
TIE = "a tie"
DOUBLE_TIE = "a double tie"
JUST_ENOUGH = "a tie with just enough cards"
SHORT = "running short in a tie"
LAST_CARD = "a tie on a player's last card"
ALL_SHORT = "all run equally short in a tie"
ALL_LAST = "a tie of last cards"
SHORT_LATER = "running short in a double tie"
LOW_TIE = "a tie below the best card"
SOME_TIE = "a tie that leaves a player out"
THREE_WAY = "the lowest rank, the highest and a third"
DROP_OUT = "a player drops out, and the rest play on"
DRAWN = "a drawn game"
LOOP = "a loop"
COUNTED = "the cards are counted"
COUNTED_LEVEL = "the cards are counted, and nobody is ahead"


def won_by(seat: int) -> str:
    return f"seat {seat} wins"


def corners_of(rules: Rules) -> list[str]:
    """All but those that the deck or the switches plainly rule out."""
    ranks, ties, crowd = len(rules.deck.ranks), not rules.deck.distinct, rules.players > 2
    disputes = ties and rules.tie == "dispute"
    groups = [
        (ranks > 1, [PLAIN, AGAIN]),
        (True, [won_by(seat + 1) for seat in range(rules.players)]),
        (ranks > 2, [WRAP, NO_WRAP]),
        (bool(rules.upsets), [UPSET]),
        (ties, [TIE]),
        (disputes, [DOUBLE_TIE, JUST_ENOUGH]),
        (disputes and rules.face_down > 0, [SHORT]),
        (ties, [LAST_CARD]),
        (disputes, [ALL_SHORT, SHORT_LATER, DRAWN]),
        (ties and rules.tie == "discard", [ALL_LAST, DRAWN]),
        (crowd and ties, [LOW_TIE, SOME_TIE]),
        (crowd and ranks > 2, [THREE_WAY]),
        (crowd and rules.goal == "collect", [DROP_OUT]),
        (True, [COUNTED, COUNTED_LEVEL] if rules.count_after else [LOOP]),
    ]
    return [corner for applies, corners in groups if applies for corner in corners]


def corners_in(game: Game, apart: bool) -> set[str]:
    """With `apart`, the basic ones count only in a game with no other, so that one fault shows.

    A game that does not end is good for nothing but its loop: it would hang a program.
    """
    if game.outcome in ("endless", "unknown"):
        return {LOOP} if game.outcome == "endless" else set()
    found = {won_by(game.winner) if game.winner else DRAWN}
    if (game.tricks or 0) > max(map(len, game.start.piles)):
        found.add(AGAIN)
    in_tie = _in_dispute if game.rules.tie == "dispute" else _in_plain_tie
    for trick in game.trace():
        found.update(_in_first_battle(game.rules, trick), in_tie(game.rules, trick))
        if not trick.end and sum(map(bool, trick.after.piles)) < len(trick.battles[0]):
            found.add(DROP_OUT)
        if was_counted_out(trick):
            found.discard(DRAWN)
            found.add(COUNTED if game.winner else COUNTED_LEVEL)
    basic = {PLAIN, AGAIN, NO_WRAP, DROP_OUT, won_by(game.winner or 0)}
    special = found - basic
    return special if apart and special else found


def _in_first_battle(rules: Rules, trick: Trick) -> Iterator[str]:
    cards = tuple(trick.battles[0].values())
    ranks, best, top = set(cards), rules.best_card(cards), len(rules.deck.ranks) - 1
    if cards.count(best) > 1:
        if len(ranks) > 1:
            yield SOME_TIE
    elif len(ranks) < len(cards):
        yield LOW_TIE
    elif {0, top} <= ranks and top > 1:
        yield WRAP if len(ranks) == 2 else THREE_WAY
    elif best != max(cards):
        yield UPSET
    else:
        yield NO_WRAP if 0 in ranks and top > 1 else PLAIN
    if ranks == {0, top} and top > 1 and len(cards) > 2 and cards.count(best) == 1:
        yield WRAP


def _in_plain_tie(rules: Rules, trick: Trick) -> Iterator[str]:
    """A tie that is discarded or taken back."""
    [battle] = trick.battles
    best = rules.best_card(tuple(battle.values()))
    held = [len(trick.before.piles[seat]) for seat, card in battle.items() if card == best]
    if len(held) == 1:
        return
    if min(held) > 1:
        yield TIE
    else:
        yield LAST_CARD if max(held) > 1 else ALL_LAST


def _in_dispute(rules: Rules, trick: Trick) -> Iterator[str]:
    stake, was_just_enough = rules.face_down + 1, False
    for number, battle in enumerate(trick.battles):
        best = rules.best_card(tuple(battle.values()))
        tied = [seat for seat, card in battle.items() if card == best]
        if len(tied) == 1:
            if number > 0:
                yield TIE if number == 1 else DOUBLE_TIE
            if number == 1 and was_just_enough:
                yield JUST_ENOUGH
            return
        seats = battle if rules.dispute == "all" else tied
        left = [len(trick.before.piles[seat]) - 1 - number * stake for seat in seats]
        if min(left) < stake:
            if min(left) == max(left):
                yield ALL_SHORT
            elif number:
                yield SHORT_LATER
            else:
                yield SHORT if min(left) else LAST_CARD
            return
        was_just_enough = min(left) == stake < max(left)

"""A lemma: where ties are taken back, some positions can be seen never to end.

Let no card in play beat a certain rank. Whoever lays that rank takes the table, or ties and takes
the card back. So its holders keep it, and stay in the game, until the cards are dealt again. If two
seats hold it, neither can win. Where a player who drops out ends the game or brings a re-deal, that
is not enough. Then nobody drops out if every seat holds the rank, or if two seats hold nothing
else, as these tie in every trick.

With mixed piles, and two players or no wrap, every game ends or comes to such a deadlock, with
probability 1. Under other rules a game may also fail to end for other reasons.
"""

from typing import TypeGuard

from drunkard.core.model import Model
from drunkard.games.cards import Position
from drunkard.games.deck import Card
from drunkard.games.war.rules import Rules
from drunkard.games.war.trick import beats


def can_deadlock(game: Model) -> TypeGuard[Rules]:
    if type(game) is not Rules or game.count_after:
        return False
    return game.tie == "return" and not game.deck.distinct


def stops_at_a_dropout(rules: Rules) -> bool:
    """Whether play does not simply go on when one of several players runs out."""
    return rules.goal == "giveaway" or rules.after_out == "redeal"


def deadlocking_card(rules: Rules, position: Position) -> Card | None:
    """The card by which the lemma shows that this game never ends, if there is one."""
    sides = position.sides or [()] * len(position.piles)
    hands = [
        {*pile, *side} for pile, side in zip(position.piles, sides, strict=True) if pile + side
    ]
    in_play, needed = set[Card]().union(*hands), len(hands) if stops_at_a_dropout(rules) else 2
    for card in in_play:
        if not any(beats(rules, other, card) for other in in_play):
            holders = sum(card in hand for hand in hands)
            return card if holders >= needed or hands.count({card}) > 1 else None
    return None

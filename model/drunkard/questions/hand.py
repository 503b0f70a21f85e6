"""One hand against the rest of the deck: its worth in the model, and its chances in real play."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeAlias

from drunkard.base import limits
from drunkard.base.display import Displayable
from drunkard.base.errors import InputError, LimitError, Question
from drunkard.base.numbers import Bounds, Interval
from drunkard.core.starts import Starts
from drunkard.games.abilities import is_duel_of_hands
from drunkard.games.deck import Pile
from drunkard.games.war.rules import Rules
from drunkard.jobs.running import Execution
from drunkard.notation.cards import NotationName
from drunkard.notation.reading import PartDeal, read_pile
from drunkard.questions.census import CensusPlan
from drunkard.questions.fair_game import is_fair_game
from drunkard.questions.odds import Asked
from drunkard.questions.odds_result import Odds
from drunkard.questions.simulate import Simulation, simulate
from drunkard.questions.starting import starts_of

AnyHand: TypeAlias = str | Sequence[str | int]
"""Text, or a list of cards as they would be typed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class HandValue(Displayable):
    """What a hand is worth. It is seat 1's, and is shuffled; the other seats share the rest.

    Attributes:
        rules: The rules that this holds for.
        hand: The hand as it was read.
        cards: Its number of cards.
        worth: The sum of its cards' values, which is exact for the one-battle model alone.
        play: The `Odds` or the `Simulation` of real play.
        battles: The number of battles that was asked for, or None.
        worth_after_battles: The cards that it expects to hold after so many battles, or None.
        rivals: The number of cards that a card meets in a battle of the model.
    """

    rules: Rules
    hand: str
    cards: int
    worth: Fraction
    play: Odds | Simulation = field(repr=False)
    battles: int | None = None
    worth_after_battles: Fraction | None = None
    rivals: int = 1

    @property
    def share(self) -> Fraction:
        """Its part of the worth of the whole deck."""
        return self.worth / self.rules.deck.size

    @property
    def chance(self) -> Fraction | Bounds | Interval:
        """Its chance to win in real play: a `Fraction`, `Bounds` or an `Interval`."""
        play = self.play
        return play.interval(play.wins[0]) if isinstance(play, Simulation) else play.wins[0]


def read_hand(rules: Rules, hand: AnyHand, cards: NotationName | None) -> Pile:
    if not isinstance(hand, str):
        hand = json.dumps(list(map(str, hand)), ensure_ascii=False)
    try:
        pile = read_pile(rules, hand, cards)
    except InputError:
        if "/" not in hand:
            raise
        raise InputError(
            'a hand is one pile, as in "A A K"; a whole deal goes to ',
            *(Question("odds"), " or ", Question("simulate")),
        ) from None
    most = rules.deck.size - rules.players + 1
    if not 1 <= len(pile) <= most:
        raise InputError(
            f"the hand has {len(pile)} cards; give 1 to {most}, so that every player has one"
        )
    return pile


def hand_against_the_rest(rules: Rules, hand: Pile) -> PartDeal:
    """The deal `HAND / ... / ...`."""
    others = rules.players - 1
    return PartDeal((hand,) + ((),) * others, (False,) + (True,) * others)


def theorem_gives_hands(rules: Rules) -> bool:
    """Whether any hand's chance against the rest is just its share of the model's worth."""
    any_hand = hand_against_the_rest(rules, rules.deck.cards[:1])
    return is_fair_game(starts_of(rules, any_hand))


def against_the_rest(
    rules: Rules, hand: Pile, games: int | None, seed: int, **running: Any
) -> Odds | Simulation:
    deal = hand_against_the_rest(rules, hand)
    starts = starts_of(rules, deal, any_order=True)
    if games is None and _in_reach(starts):
        with suppress(LimitError):
            return Asked(starts, execution=Execution(**running), lengths=False).odds()
    return simulate(rules, deal, any_order=True, games=games, seed=seed, **running)


def _in_reach(starts: Starts) -> bool:
    """Whether the odds are worth the wait. Players who choose are sampled, choosing at random."""
    rules = starts.model
    if is_duel_of_hands(rules):
        return True  # a deck that is too large is refused at once
    if rules.deterministic:
        return CensusPlan(starts, histograms=True).seconds <= limits.QUICK_CENSUS_SECONDS
    return not rules.has_choices and (starts.most_states or 0) <= limits.EXACT_POSITIONS

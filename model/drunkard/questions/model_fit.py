"""How far the one-battle model is from the true chances, where those are known for every hand."""

from dataclasses import dataclass
from fractions import Fraction
from math import fsum, sqrt

import numpy as np

from drunkard.backends.hand_solver import HandSolver, total
from drunkard.backends.solved_hands import Array
from drunkard.base.numbers import Bounds
from drunkard.core.solving.enclosing import outwards
from drunkard.games.dealing import Dealing, deal_sizes
from drunkard.games.deck import Pile
from drunkard.games.naming import write_pile
from drunkard.games.war.rules import Rules
from drunkard.questions.one_battle import card_values

_ROUNDING = 1e-12  # far more than a few operations on floats below 1 can lose


@dataclass(frozen=True, slots=True, kw_only=True)
class JudgedHand:
    """Seat 1's hand in a fair deal.

    Attributes:
        hand: Its cards, highest first.
        model: Its chance to win by the one-battle model, which is its share of the deck's worth.
            Under `giveaway` that is the chance to lose, and this is the rest.
        chance: Its true chance to win.
    """

    hand: str
    model: Fraction
    chance: Fraction | Bounds


@dataclass(frozen=True, slots=True, kw_only=True)
class ModelFit:
    """How well the one-battle model tells seat 1's chance to win, over all fair deals.

    Attributes:
        error: The root mean square of the model's chance less the true one. A root is seldom a
            fraction, so it has bounds unless it is 0.
        most_misjudged: The hand for which they differ most, or None if none is seen to differ.
        best: The hand that is most likely to win. Of hands that the bounds cannot tell apart,
            this and the field above give one.
    """

    error: Fraction | Bounds
    most_misjudged: JudgedHand | None
    best: JudgedHand


def perfect_fit(rules: Rules) -> ModelFit:
    """Where the theorem makes the model exact."""
    by_value = sorted(rules.deck.cards, key=card_values(rules).__getitem__)
    hand = tuple(sorted(by_value[-deal_sizes(rules)[0] :]))
    best = _judged(rules, hand, _model_chance(rules, hand))
    return ModelFit(error=Fraction(0), most_misjudged=None, best=best)


def model_fit(solver: HandSolver) -> ModelFit | None:
    """None if a card is set aside, since a hand's chance then depends on which."""
    rules = solver.rules
    if sum(deal_sizes(rules)) < rules.deck.size:
        return None
    [(solved, numbers, ways, counts, _)] = solver.deals(Dealing(rules))
    sign = -1 if rules.goal == "giveaway" else 1
    lead, drawn = (each.whole(numbers) / each.denominator for each in (solved.lead, solved.drawn))
    chances = np.array(solved.can_end[numbers] - drawn + sign * lead, float) / 2
    shares = counts @ np.array(card_values(rules), float) / rules.deck.size
    gaps = 0.5 + sign * (shares - 0.5) - chances
    slack = float(solved.lead.error + solved.drawn.error) / 2 + _ROUNDING

    def judged(number: int) -> JudgedHand:
        hand = np.array([number])
        terms = [(solved.lead, hand, np.array([sign])), (solved.drawn, hand, np.array([-1]))]
        low, high = ((int(solved.can_end[number]) + end) / 2 for end in total(terms).range)
        chance = low if solver.exact else outwards((low, high))
        return _judged(rules, solved.hands.hand(number), chance)

    def highest(scores: Array) -> JudgedHand:
        """The last of those that may be highest, so that rounding does not pick among equals."""
        return judged(int(numbers[scores >= scores.max() - 2 * slack].max()))

    if solver.exact and all(hand.model == hand.chance for hand in map(judged, numbers.tolist())):
        return ModelFit(error=Fraction(0), most_misjudged=None, best=highest(chances))
    root = sqrt(fsum(ways / ways.sum() * gaps**2))
    return ModelFit(
        error=outwards((Fraction(root - slack), Fraction(root + slack))),
        most_misjudged=highest(np.abs(gaps)) if np.abs(gaps).max() > slack else None,
        best=highest(chances),
    )


def _model_chance(rules: Rules, hand: Pile) -> Fraction:
    values = card_values(rules)
    share = Fraction(sum(values[card] for card in hand), rules.deck.size)
    return 1 - share if rules.goal == "giveaway" else share


def _judged(rules: Rules, hand: Pile, chance: Fraction | Bounds) -> JudgedHand:
    written = write_pile(rules.deck, reversed(hand))
    return JudgedHand(hand=written, model=_model_chance(rules, hand), chance=chance)

"""What the cards are worth with mixed piles, by the theorem or from every hand solved."""

from collections.abc import Mapping
from fractions import Fraction
from math import inf
from typing import NamedTuple

import numpy as np

from drunkard.backends.hand_solver import Estimate, HandSolver, total
from drunkard.backends.solved_hands import Array
from drunkard.base.numbers import Bounds
from drunkard.core.solving.enclosing import outwards
from drunkard.core.solving.linear import solve_whole
from drunkard.games.dealing import Dealing
from drunkard.games.war.rules import Rules
from drunkard.questions.model_fit import ModelFit, model_fit, perfect_fit
from drunkard.questions.one_battle import card_values
from drunkard.questions.one_more import ranks_of_seat_two


class SolvedValues(NamedTuple):
    """The last two are about fair deals, and so are None for a partly known one."""

    one_more: Mapping[str, Fraction | Bounds]
    endless_share: Fraction
    real_values: Mapping[str, Fraction | Bounds] | None = None
    model_fit: ModelFit | None = None


def values_by_theorem(rules: Rules, starts: Dealing) -> SolvedValues:
    """The score is the model's worth of the hand, so both kinds of value are the model's."""
    values = dict(zip(rules.deck.ranks, card_values(rules), strict=True))
    held = {name: values[name] for name in ranks_of_seat_two(starts)}
    if not starts.whole:
        return SolvedValues(held, Fraction(0))
    return SolvedValues(held, Fraction(0), values, perfect_fit(rules))


def solved_values(solver: HandSolver, starts: Dealing) -> SolvedValues:
    endless, _ = solver.figures(starts).outcomes[-1]
    if not starts.whole:
        return SolvedValues(_one_more(solver, starts), endless)
    return SolvedValues(_one_more(solver, starts), endless, _fitted(solver), model_fit(solver))


def _figure(solver: HandSolver, estimate: Estimate) -> Fraction | Bounds:
    return estimate.value if solver.exact else outwards(estimate.range, inf, lowest=-inf)


def _score_for_lead(rules: Rules) -> Fraction:
    """Seat 1 scores half the deck, and this much more for each unit of its lead."""
    return Fraction(rules.deck.size, -2 if rules.goal == "giveaway" else 2)


def _one_more(solver: HandSolver, starts: Dealing) -> dict[str, Fraction | Bounds]:
    """The card handed over has a rank as often as seat 2 holds it."""
    deals, worth = solver.deals(starts), {}
    for rank, name in enumerate(solver.rules.deck.ranks):
        changes, ways = [], 0
        for each in deals:
            if (holds := each.second[:, rank] > 0).any():
                numbers, weights = each.numbers[holds], (each.ways * each.second[:, rank])[holds]
                after = numbers + each.solved.hands.number((rank,))
                changes += [
                    (each.solved.lead, after, weights),
                    (each.solved.lead, numbers, -weights),
                ]
                ways += weights.sum()
        if ways:
            rise, scale = total(changes), _score_for_lead(solver.rules) / ways
            worth[name] = _figure(solver, Estimate(rise.value * scale, rise.error * abs(scale)))
    return worth


def _fitted(solver: HandSolver) -> dict[str, Fraction | Bounds]:
    """Least squares. Only the right side has errors, which the inverse carries."""
    rules = solver.rules
    deals, ranks = solver.deals(Dealing(rules)), range(len(rules.deck.ranks))
    hands = [(each.ways, held) for each in deals for held in (each.first, each.second)]
    squares: Array = np.sum([_squares(ways, held) for ways, held in hands], axis=0)
    even: Array = np.sum([ways @ held for ways, held in hands], axis=0) * Fraction(
        rules.deck.size, 2
    )
    leads = [
        total((d.solved.lead, d.numbers, d.ways * (d.first - d.second)[:, rank]) for d in deals)
        for rank in ranks
    ]
    scale = _score_for_lead(rules)
    scores = even + np.array([lead.value * scale for lead in leads])
    errors = [lead.error * abs(scale) for lead in leads]
    identity = np.eye(len(ranks), dtype=int).tolist()
    inverse, whole = solve_whole([dict(enumerate(row)) for row in squares], identity)
    return {
        name: _figure(solver, Estimate(row @ scores / whole, np.abs(row) @ errors / whole))
        for name, row in zip(rules.deck.ranks, np.array(inverse, object), strict=True)
    }


def _squares(ways: Array, held: Array) -> Array:
    """The weights are long integers, but few are different, so machine integers do most of it."""
    alike = {weight: held[ways == weight] for weight in set(ways)}
    parts = (weight * (rows.T @ rows).astype(object) for weight, rows in alike.items())
    return np.asarray(sum(parts))

"""With mixed piles and a coin for ties, a hand's chance is its share of the model's worth.

One trick leaves the expected worth of a hand as it is, and the game ends with probability 1. The
lesson `simple-model` has the proof.
"""

from fractions import Fraction
from typing import TypeGuard

from drunkard.core.starts import Starts
from drunkard.games.abilities import is_duel_of_hands
from drunkard.games.dealing import Dealing
from drunkard.questions.certificate_envelope import envelope, start_of

THEOREM = "fair-game"


def is_fair_game(starts: Starts) -> TypeGuard[Dealing]:
    """Whether the hypotheses of the theorem hold, for the rules and for the deal."""
    rules = starts.model
    if not (is_duel_of_hands(rules) and isinstance(starts, Dealing)):
        return False
    all_dealt = sum(starts.sizes) == rules.deck.size
    return all_dealt and rules.goal == "collect" and (rules.tie == "coin" or rules.deck.distinct)


def fair_chance(starts: Dealing) -> Fraction:
    """That seat 1 wins. Each unknown card is worth the mean of those that were not typed."""
    values = _values(starts)
    worth = sum(values[card] for card in starts.piles[0] if card is not None)
    if unknown := starts.piles[0].count(None):
        worth += sum(values[card] for card in starts.pool) * Fraction(unknown, len(starts.pool))
    return Fraction(worth) / starts.model.deck.size


def _values(starts: Dealing) -> list[Fraction]:
    from drunkard.questions.one_battle import card_values  # sympy is slow to load

    assert is_duel_of_hands(starts.model)
    return card_values(starts.model)


def fair_certificate(starts: Dealing) -> dict[str, object]:
    rules = starts.model
    evidence = {
        "type": THEOREM,
        "values": dict(zip(rules.deck.ranks, map(str, _values(starts)), strict=True)),
        "chance": str(fair_chance(starts)),
    }
    return envelope(rules, "chance") | start_of(starts) | {"evidence": evidence}

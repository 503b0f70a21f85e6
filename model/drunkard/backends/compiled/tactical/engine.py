"""The chances of shuffled hands, from samples."""

from collections import Counter

import numpy as np

from drunkard.backends.compiled.shared.dealer import game_seeds, shuffled_rows
from drunkard.backends.compiled.shared.jit import Array
from drunkard.games.deck import Pile
from drunkard.games.war.rules import Rules

_CARDS_IN_A_BATCH = 2**20


def serves(rules: Rules) -> bool:
    return True


def tricks_taken(rules: Rules, cards: Array) -> Array:
    """From cards by seat, game and trick: the tricks that each seat takes in each game."""
    if rules.wrap:
        highest = len(rules.deck.ranks) - 1
        wraps = (cards == 0).any(axis=0) & (cards == highest).any(axis=0)
        if rules.three_way == "lowest":
            cards = np.where(wraps & (cards == 0), highest + 1, cards)
        else:
            cards = np.where(wraps & (cards == highest), -1, cards)
    best = cards == cards.max(axis=0)
    return np.asarray((best & (best.sum(axis=0) == 1)).sum(axis=2))


def sampled_banks(
    rules: Rules, hands: tuple[Pile, ...], games: int, seed: int
) -> Counter[tuple[int, ...]]:
    """How many of the games end with each set of banks."""
    players, step = len(hands), _CARDS_IN_A_BATCH // sum(map(len, hands))
    sample = Counter[tuple[int, ...]]()
    for first in range(0, games, step):
        count = min(step, games - first)
        seeds = game_seeds(seed, first * players, count * players).reshape(count, players)
        orders = [shuffled_rows(hand, seeds[:, seat].copy()) for seat, hand in enumerate(hands)]
        banks = players * tricks_taken(rules, np.array(orders))
        sample.update(zip(*banks.tolist(), strict=True))
    return sample

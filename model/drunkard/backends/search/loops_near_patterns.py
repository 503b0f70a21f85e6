"""Loops close to a pattern that the deck does not quite fit.

The cards are laid out in about the order that the pattern asks for, and played. A few battles then
tie or go the other way, and now and then the game comes round all the same.
"""

import numpy as np

from drunkard.backends.compiled.general.engine import play_rows
from drunkard.backends.compiled.search.move_tables import BEATS, UPSETS
from drunkard.backends.compiled.search.pattern_search import Pattern
from drunkard.backends.compiled.shared.jit import Array
from drunkard.backends.compiled.shared.results import OUTCOME, PERIOD, TRICKS
from drunkard.core.runs import ENDLESS
from drunkard.games.war.rules import Rules

_GAMES, _MOST_TRICKS = 300, 20_000


def loop_near(rules: Rules, pattern: Pattern, seed: int) -> tuple[Array | None, int]:
    """The cards for the pattern's places, if their game is endless; and the tricks played."""
    random, places = np.random.default_rng(seed), len(pattern.needs)
    # For two places: 1 if the first needs a higher rank than the second.
    higher = ((pattern.needs >> BEATS) | (pattern.needs.T >> UPSETS)) & 1
    level = np.zeros(places)  # the longest chain of lower places under each
    for _ in range(min(places, len(rules.deck.ranks))):
        level = (higher * (level + 1)).max(axis=1)
    order = (level + random.random((_GAMES, places))).argsort(axis=1).argsort(axis=1)
    deck = np.array(rules.deck.cards, np.int16)
    rows = np.sort(random.permutation(deck)[:places])[order]
    results = play_rows(rules, rows, pattern.sizes, _MOST_TRICKS)
    endless = np.flatnonzero(results[:, OUTCOME] == ENDLESS)
    tricks = int(results[:, [TRICKS, PERIOD]].sum())
    if not len(endless):
        return None, tricks
    shortest_loop = endless[results[endless, PERIOD].argmin()]
    return rows[shortest_loop], tricks

"""The ways in which a trick for two can end, whatever its cards, as the reference game has them.

Until a trick ends, each battle is a tie, so its course depends only on the sizes of the piles.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import factorial, perm
from typing import NamedTuple

import numpy as np

from drunkard.backends.compiled.shared.jit import Array
from drunkard.games.war.hands import Hands
from drunkard.games.war.rules import Rules
from drunkard.games.war.ties import Round, after_tie

ME, RIVAL = 0, 1


class Ending(NamedTuple):
    """After some pairs of equal cards have been turned up, I take the table or nobody does."""

    taken: bool
    turned_up: tuple[bool, bool]
    """Whether I and my rival turn up a card in a battle that I win. Neither: there is none."""
    repeats: tuple[int, int] = (0, 0)
    """How often each has tied with the last card of the other, who had no more to lay."""

    @property
    def needs_last_rank(self) -> bool:
        """Whether it matters which pair was turned up last."""
        return any(self.repeats) or self.turned_up[ME] != self.turned_up[RIVAL]


class Course(NamedTuple):
    """One kind of ending, by the size of my hand and by the number of pairs."""

    chance: Array
    """That certain face-up cards are drawn, in any order that ends so. 0 if none does."""
    face_down: Array
    """How many cards my rival has laid face down."""


def courses(rules: Rules, hands: Hands, i_lead: bool) -> dict[Ending, Course]:
    size, most_pairs = len(hands.cards), sum(count // 2 for count in hands.copies)
    shape = (size + 1, most_pairs + 1)
    found: dict[Ending, Course] = defaultdict(
        lambda: Course(np.zeros(shape), np.zeros(shape, np.int64))
    )
    for mine in range(1, size):
        for ending, pairs, chance, face_down in _endings(rules, (mine, size - mine), i_lead):
            if pairs <= most_pairs and max(ending.repeats) <= max(0, max(hands.copies) - 2):
                found[ending].chance[mine, pairs] = chance
                found[ending].face_down[mine, pairs] = face_down
    return dict(found)


def _endings(
    rules: Rules, sizes: tuple[int, int], i_lead: bool
) -> Iterator[tuple[Ending, int, Fraction, int]]:
    """Follow a trick in which every battle is a tie, and tell where it could end instead."""
    seats = (ME, RIVAL) if i_lead else (RIVAL, ME)
    held, face_up, now = list(sizes), [0, 0], Round(seats, 1, fighting=seats)
    while True:
        pairs = min(face_up)
        repeats = (face_up[ME] - pairs, face_up[RIVAL] - pairs)
        turned_up = (bool(now.fighting and held[ME]), bool(now.fighting and held[RIVAL]))
        for seat in now.laying:
            held[seat] = max(0, held[seat] - now.cards)
            face_up[seat] += turned_up[seat]
        draws = perm(sizes[ME], face_up[ME]) * perm(sizes[RIVAL], face_up[RIVAL])
        ending = Ending(True, turned_up, repeats)
        chance = Fraction(factorial(pairs - 1 if ending.needs_last_rank else pairs), draws)
        face_down = sizes[RIVAL] - held[RIVAL] - face_up[RIVAL]
        if not now.fighting:
            break
        yield ending, pairs, chance, face_down
        now = after_tie(rules, seats, seats, held)
    if ME in now.takers:
        yield ending, pairs, chance / len(now.takers), face_down
    elif not now.takers:
        yield ending._replace(taken=False), pairs, chance, 0

"""Whether a trick can depend on luck, where no trial game has shown any."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, pairwise

from drunkard.base.errors import LimitError
from drunkard.core.chance import Chance, SeededChance, branches
from drunkard.games.cards import Position
from drunkard.games.deck import Deck
from drunkard.games.table.references import references
from drunkard.games.table.trick_table import TrickTable

_MOST_TRIES = 20_000
_UNSEEN = -1


def may_have_luck(trick: Callable[[TrickTable], object], deck: Deck, players: int) -> bool:
    """False if it asks for none, or none counts in any position. In doubt it is True.

    That errs on the safe side: every answer for a game with luck also holds for one without.
    """
    used = references(trick)
    if not used.mention("shuffle", "roll"):
        return False
    if used.mention("counter"):
        return True
    tries = 0
    for sizes in _pile_sizes(deck.size, players):
        try:
            for _, had_luck, _ in branches(partial(_has_luck, trick, deck, sizes)):
                tries += 1
                if had_luck or tries > _MOST_TRIES:
                    return True
        except LimitError:
            return True
    return False


def _pile_sizes(cards: int, players: int) -> Iterator[list[int]]:
    yield [cards // players] * players  # even piles allow the longest wars, so they come first
    for cuts in combinations(range(cards + players), players):  # cards past the last cut are out
        sizes = [high - low - 1 for low, high in pairwise((-1, *cuts))]
        if sum(map(bool, sizes)) > 1:
            yield sizes


def _has_luck(
    trick: Callable[[TrickTable], object], deck: Deck, sizes: list[int], dealer: Chance
) -> bool:
    chance = SeededChance(0)
    with suppress(Exception):  # a fault is told when a real game meets it
        trick(_UnseenTable(deck, sizes, dealer, chance))
    return chance.draws > 0


class _UnseenTable(TrickTable):
    """A card gets its rank only when it is laid, so one trick stands for many positions."""

    def __init__(self, deck: Deck, sizes: list[int], dealer: Chance, chance: Chance) -> None:
        super().__init__(Position(tuple((_UNSEEN,) * n for n in sizes)), len(deck.ranks), chance)
        self._dealer, self._unseen = dealer, list(deck.cards)

    def lay(self, seat: int) -> int:
        pile = self._piles[self._seat(seat)]
        if pile and pile[0] == _UNSEEN:
            pile[0] = self._dealer.pick(self._unseen)
            self._unseen.remove(pile[0])
        return super().lay(seat)

"""A census of distinct cards that searches backwards from the ends.

A position has at most two predecessors: either seat may have taken the last trick. A search from
every final position therefore meets each position that ends exactly once, with no table and no
test for loops, and the deals that it does not meet are the endless ones.

A position is one word, four bits a card. From the low end: the winner's pile from top to bottom,
then the loser's from bottom to top. Positions with the same pile sizes share a row, and a whole
row is stepped at once in vector registers.
"""

from collections import Counter
from math import factorial, perm
from typing import NamedTuple

import numpy as np

from drunkard.backends.compiled.shared.intrinsics import keep_nonzero, shift_down
from drunkard.backends.compiled.shared.jit import Array, Word, inlined, kernel, routine
from drunkard.backends.compiled.shared.tables import own_card_first, upsets
from drunkard.backends.tally import Tally, TallyJob
from drunkard.games.dealing import deal_sizes
from drunkard.games.deck import Pile
from drunkard.games.war.rules import Rules

_COHORT = 8192  # positions that set out together: enough for long rows, few enough for the cache
_FIRST_CAPACITY = 4 * _COHORT
_BLOCK = 512
_FEWEST_CHUNKS = 32
_MOST_ENDS_IN_A_CHUNK = 2**25
_COUNT, _LONGEST, _EXAMPLE = range(3)
_ALL_CARDS = -0x0123456789ABCDF0  # the cards 0 to 15 from the low end, as a signed word


class _Switches(NamedTuple):
    cards: int
    free: int  # the top cards of a final pile, whose orders are all tried together
    free_orders: int
    upset: tuple[int, int]  # its two cards as a byte, in either order
    winner_own_first: bool
    loser_own_first: bool


def serves(rules: Rules) -> bool:
    size = rules.deck.size
    return (
        rules.deck.distinct
        and 6 <= size <= 16
        and own_card_first(rules) is not None
        and len(upsets(rules)) <= 1
        and sum(deal_sizes(rules)) == size
    )


class Census(TallyJob):
    """A chunk is a range of choices for the bottom cards of the final pile."""

    method = "backward"

    @property
    def _free(self) -> int:
        return min(7, self.model.deck.size - 4)

    @property
    def _bottoms(self) -> int:
        return perm(self.model.deck.size, self.model.deck.size - self._free)

    @property
    def _step(self) -> int:
        most = _MOST_ENDS_IN_A_CHUNK // factorial(self._free)
        return min(most, -(-self._bottoms // _FEWEST_CHUNKS))

    @property
    def chunks(self) -> int:
        return -(-self._bottoms // self._step)

    def run(self, chunk: int) -> Tally:
        rules = self.model
        bottoms = range(chunk * self._step, min((chunk + 1) * self._step, self._bottoms))
        own_first = own_card_first(rules)
        assert own_first
        outcomes: Counter[int] = Counter()
        longest = {}
        searches: dict[bool, Array] = {}
        for seat, held in enumerate(deal_sizes(rules)):
            # Where both seats pick up alike, one search serves both: the games are mirror images.
            if own_first[seat] not in searches:
                searches[own_first[seat]] = self._search(
                    bottoms, own_first[seat], own_first[1 - seat]
                )
            count, tricks, example = searches[own_first[seat]][held].tolist()
            if count:
                winner = 1 - seat if rules.goal == "giveaway" else seat
                outcomes[winner] = count
                longest[winner] = (tricks, _order(example, rules.deck.size, held, seat))
        return Tally(outcomes, longest, covered=len(bottoms) * factorial(self._free))

    def _search(self, bottoms: range, winner_own_first: bool, loser_own_first: bool) -> Array:
        """For each size of the winner's pile: the positions met, and the deepest of them."""
        cards = self.model.deck.size
        pairs = upsets(self.model).tolist()
        low, high = pairs[0] if pairs else (0, 0)  # no two cards are the same, so that is no upset
        upset, orders = ((low << 4) | high, (high << 4) | low), factorial(self._free)
        switches = _Switches(cards, self._free, orders, upset, winner_own_first, loser_own_first)
        capacity = _FIRST_CAPACITY
        while True:
            rows = np.empty((2, cards + 1, capacity + 72), np.int64)
            sizes, found = np.zeros((2, cards + 1), np.int64), np.zeros((cards + 1, 3), np.int64)
            block = np.empty(_BLOCK, np.int64)
            if _search(switches, bottoms.start, bottoms.stop, rows, sizes, block, found):
                return found
            capacity *= 2


def _order(word: int, cards: int, held: int, seat: int) -> Pile:
    places = tuple((word >> (4 * place)) & 15 for place in range(cards))
    winners, losers = places[:held], places[held:][::-1]
    return losers + winners if seat else winners + losers


@inlined
def _low(word: Word, cards: Word) -> Word:
    """So many cards from the low end of the word."""
    return word & ((1 << (4 * cards)) - 1)


@inlined
def _undone(rules: _Switches, word: Word, pair: int, own: int, by_loser: bool) -> Word:
    """The position before the cards at `pair` and `pair + 1` were taken, or 0 if there is none.

    The taker's card is the one at `pair + own`.
    """
    takers = shift_down(word, 4 * (pair + own)) & 15
    others = shift_down(word, 4 * (pair + 1 - own)) & 15
    # The two cards go back to the two ends of the word, and the rest close up between them.
    top = 4 * (rules.cards - 1)
    below = _low(word, pair) << 4  # the cards before the pair, one place up
    above = shift_down(word, 4) & ((1 << top) - (1 << (4 * (pair + 1))))  # after it, one down
    ends = (others | (takers << top)) if by_loser else (takers | (others << top))
    before = below | above | ends
    both = shift_down(word, 4 * pair) & 255  # the pair as a byte
    is_upset = (both == rules.upset[0]) | (both == rules.upset[1])
    return before if (takers > others) ^ is_upset else 0


@inlined
def _undo_row(
    rules: _Switches, row: Array, pair: int, own: int, by_loser: bool, block: Array, into: Array
) -> int:
    kept = 0
    for start in range(0, len(row), _BLOCK):
        words = row[start : start + _BLOCK]
        for index in range(len(words)):
            block[index] = _undone(rules, words[index], pair, own, by_loser)
        for index in range(len(words), (len(words) + 3) & -4):  # up to a whole group of four
            block[index] = 0
        for group in range((len(words) + 3) >> 2):
            kept += keep_nonzero(block, 4 * group, into, kept)
    return kept


@routine
def _climb(rules: _Switches, rows: Array, sizes: Array, block: Array, found: Array) -> bool:
    """Follow a cohort that is two tricks from the end to all its ancestors. False on overflow."""
    cards, depth, alive = rules.cards, 2, True
    winners_own, losers_own = int(not rules.winner_own_first), int(rules.loser_own_first)
    while alive:
        now, then, alive = depth & 1, (depth + 1) & 1, False
        # Each trick changes a pile's size by one, so only every other size can occur.
        for held in range(2 - ((cards + depth) & 1), cards, 2):
            size = sizes[now, held]
            if not size:
                continue
            sizes[now, held], alive = 0, True
            row = rows[now, held, :size]
            found[held, _COUNT] += size
            if depth > found[held, _LONGEST]:
                found[held, _LONGEST], found[held, _EXAMPLE] = depth, row[0]
            if size + sizes[then, held - 1] + 4 > rows.shape[2]:
                return False
            if held >= 2:
                into = rows[then, held - 1, sizes[then, held - 1] :]
                sizes[then, held - 1] += _undo_row(
                    rules, row, held - 2, winners_own, False, block, into
                )
            if cards - held >= 2:
                into = rows[then, held + 1]
                sizes[then, held + 1] = _undo_row(rules, row, held, losers_own, True, block, into)
        depth += 1
    return True


@routine
def _fill_orders(rules: _Switches, fixed: Word, free_cards: Word, orders: Array) -> int:
    """Write `fixed` with each order of the free cards, which lie under the winner's top two."""
    orders[0], count = 0, 1
    for placed in range(rules.free):
        card = (free_cards >> (4 * placed)) & 15
        for place in range(placed, -1, -1):
            target = orders[place * count :]
            for index in range(count):
                below = _low(orders[index], place)
                target[index] = below | (card << (4 * place)) | ((orders[index] ^ below) << 4)
        count *= placed + 1
    for index in range(count):
        orders[index] = fixed | (orders[index] << 8)
    return count


@kernel
def _search(
    rules: _Switches, first: int, stop: int, rows: Array, sizes: Array, block: Array, found: Array
) -> bool:
    cards, own = rules.cards, int(not rules.winner_own_first)
    for bottom in range(first, stop):
        # The digits of `bottom`, in a falling base, pick each card out of those still unused.
        unused, word, digits = _ALL_CARDS, 0, bottom
        for place in range(cards - 1, rules.free - 1, -1):
            pick, digits = digits % (place + 1), digits // (place + 1)
            word |= ((unused >> (4 * pick)) & 15) << (4 * place)
            unused = _low(unused, pick) | ((unused >> 4 >> (4 * pick)) << (4 * pick))
        # The last two tricks were the winner's, and the free cards play no part in them.
        word = _undone(rules, word, cards - 2, own, False)
        word = _undone(rules, word, cards - 3, own, False)
        if word:
            waiting = rows[0, cards - 2, sizes[0, cards - 2] :]
            if len(waiting) < rules.free_orders:
                return False
            sizes[0, cards - 2] += _fill_orders(rules, word, unused, waiting)
        sets_out = sizes[0, cards - 2] >= _COHORT or bottom == stop - 1
        if sets_out and not _climb(rules, rows, sizes, block, found):
            return False
    return True

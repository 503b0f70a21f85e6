"""Searches for patterns: words of moves that could repeat for ever, with the size of each pile.

A word moves the cards from place to place in a fixed way, so each card stays in one orbit of
places. If a card of one orbit beats a card of another, the first orbit has the higher mean rank.
Nearly every word contradicts itself that way. Those that do not, on the deck or on fewer cards,
become the parents of further words. Places count through the piles, from the first seat's top.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from drunkard.backends.compiled.search.move_tables import (
    BEATS,
    END,
    TIES,
    TOP,
    UPSETS,
    Moves,
    below,
    card_at,
    empty_piles,
    play,
)
from drunkard.backends.compiled.shared.jit import Array, Word, inlined, kernel

_LONGEST_WORD = 96
_MOST_RELATIONS = 1024
_PARENTS_OF_A_SIZE, _DRAWN_WORDS_KEPT = 61, 1021
_EFFORT_OF_A_WORD = 80
_LENGTH, _FOLDS, _KEY = range(-3, 0)  # kept at the end of a word's row


class Pattern(NamedTuple):
    word: list[int]
    sizes: tuple[int, ...]
    needs: Array
    """For two places: a bit for each relation in which the first must stand to the second."""


class Supply(NamedTuple):
    """What the deck has to offer."""

    ranks: int
    most_copies: int
    upsetting_cards: int
    upset_cards: int
    circling: bool = False
    """Whether a win may be an upset in some repetitions only."""


class _Bench(NamedTuple):
    """The word that is being tried, and room to work."""

    word: Array
    least: Array
    sizes: Array
    piles: Array
    relations: Array
    source: Array
    """For each place: where its card lay one repetition earlier."""
    orbit: Array
    level: Array
    group: Array
    members: Array


def patterns(
    moves: Moves,
    leaders: int,
    supply: Supply,
    totals: Sequence[int],
    length: int,
    effort: int,
    seed: int,
) -> Iterator[Pattern]:
    """Try words on each total of cards, and yield what passes on the first total.

    With a `length`, words are not bred but drawn evenly. The effort counts the places and the
    relations that are looked at.
    """
    seats, cards, counts = moves.laid.shape[1], totals[0], np.array(totals)
    bench = _Bench(
        np.zeros(_LONGEST_WORD + 3, np.int64),
        np.zeros(seats, np.int64),
        np.zeros(seats, np.int64),
        empty_piles(seats),
        np.zeros((_MOST_RELATIONS, 3), np.int64),
        *np.zeros((5, cards), np.int64),
    )
    kept = _DRAWN_WORDS_KEPT if length else _PARENTS_OF_A_SIZE
    parents = np.zeros((len(totals), kept, len(bench.word)), np.int64)
    while effort > 0:
        luck = (seed + effort) % 2**32
        effort, count = _breed(moves, leaders, supply, counts, length, parents, bench, effort, luck)
        if count:
            needs = np.zeros((cards, cards), np.uint8)
            _follow_relations(bench, count, needs)
            word = bench.word[: bench.word[_LENGTH]].tolist()
            yield Pattern(word, tuple(bench.sizes.tolist()), needs)


@inlined
def _passed_on(letter: Word, seats: Word) -> Word:
    """The same move, one seat further round the table."""
    return letter + 1 - seats if letter % seats == seats - 1 else letter + 1


@inlined
def _draw(word: Array, letters: Word, length: Word) -> None:
    word[_LENGTH], word[_FOLDS] = length, 1
    for at in range(length):
        word[at] = below(letters)


@inlined
def _invent(word: Array, letters: Word, seats: Word) -> Word:
    """A short motif, repeated with flaws."""
    length = 1 + below(14 if below(2) else 32)
    motif, flaws = 1 + below(4), 1 + below(6)
    passes_on = below(2)
    for at in range(length):
        if at < motif or not below(flaws):
            word[at] = below(letters)
        else:
            word[at] = _passed_on(word[at - motif], seats) if passes_on else word[at - motif]
    return length


@inlined
def _vary(word: Array, letters: Word, parent: Array, span: Word) -> Word:
    """Copy a stretch of the parent, with a few parts repeated, left out or changed."""
    at = below(parent[_LENGTH])
    stop, length, edits = at + span, 0, 1 + below(3)
    while at < stop and length < _LONGEST_WORD:
        edit = below(4) if below(span + 2) < edits else -1
        if edit < 0:
            word[length] = parent[at % parent[_LENGTH]]
            length += 1
            at += 1
        elif edit == 0:  # a new letter, before the parent's or in its place
            word[length] = below(letters)
            length += 1
            at += below(2)
        else:  # a jump forwards or back
            at += (1 + below(4 if below(2) else 12)) * (1 if edit == 1 else -1)
    return length


@inlined
def _next_word(word: Array, letters: Word, seats: Word, parents: Array) -> None:
    """Most words are folded: each seat in turn plays the same part, so that nobody gains."""
    family = parents[below(len(parents))]
    slot = below(len(family))
    while slot >= 0 and not family[slot, _KEY]:
        slot -= 1
    if slot < 0 or below(2):
        length = _invent(word, letters, seats)
        folds = seats if below(4) else 1
    else:
        folds = family[slot, _FOLDS] if below(4) else 1
        length = _vary(word, letters, family[slot], family[slot, _LENGTH] // folds)
    word[_LENGTH] = length * folds if length * folds <= _LONGEST_WORD else 0
    word[_FOLDS] = folds
    for at in range(length, word[_LENGTH]):
        word[at] = _passed_on(word[at - length], seats)


@inlined
def _is_balanced(moves: Moves, leaders: Word, bench: _Bench) -> bool:
    """Whether all seats end as they began. Notes the fewest cards with which each can begin."""
    lost, leader, relations = bench.sizes, 0, 0
    for seat in range(len(lost)):
        lost[seat] = bench.least[seat] = 0
    for at in range(bench.word[_LENGTH]):
        move = bench.word[at] * leaders + leader
        for seat in range(len(lost)):
            lost[seat] += moves.laid[move, seat]
            bench.least[seat] = max(bench.least[seat], lost[seat] + (seat != moves.taker[move]))
        lost[moves.taker[move]] -= moves.cards[move]
        leader, relations = moves.next_leader[move], relations + moves.relation_count[move]
    for seat in range(len(lost)):
        if lost[seat]:
            return False
    return bool(not leader and 0 < relations <= _MOST_RELATIONS)


@inlined
def _play_word(moves: Moves, leaders: Word, bench: _Bench) -> Word:
    """Play the word once on the places. Gives the number of relations that it asks for."""
    piles, place, leader, count = bench.piles, 0, 0, 0
    for seat in range(len(piles)):
        piles[seat, TOP], piles[seat, END] = 0, bench.sizes[seat]
        for depth in range(bench.sizes[seat]):
            piles[seat, depth] = place + depth
        place += bench.sizes[seat]
    for at in range(bench.word[_LENGTH]):
        move = bench.word[at] * leaders + leader
        taker, leader = moves.taker[move], moves.next_leader[move]
        table = piles[taker, END]
        play(moves, move, piles)
        for index in range(moves.relation_count[move]):
            bench.relations[count, 0] = moves.relations[move, index, 0]
            for side in (1, 2):
                where = table + moves.relations[move, index, side]
                bench.relations[count, side] = card_at(piles, taker, where)
            count += 1
    place = 0
    for seat in range(len(piles)):
        for depth in range(bench.sizes[seat]):
            bench.source[place + depth] = card_at(piles, seat, piles[seat, TOP] + depth)
        place += bench.sizes[seat]
    return count


@inlined
def _orbits_can_be_ordered(supply: Supply, bench: _Bench, cards: Word, count: Word) -> bool:
    orbit, level, length = bench.orbit, bench.level, bench.members
    for place in range(cards):
        orbit[place], level[place], length[place] = -1, 0, 0
    for first in range(cards):
        place = first
        while orbit[place] < 0:
            orbit[place], place = first, bench.source[place]
            length[first] += 1
    settled = False
    while not settled:
        settled = True
        for index in range(count):
            kind = bench.relations[index, 0]
            high, low = orbit[bench.relations[index, 1]], orbit[bench.relations[index, 2]]
            if supply.circling and kind == BEATS:
                # Either card of an upset meets these many others, which must be upsets too.
                shared = math.gcd(length[high], length[low])
                beaten, beating = length[low] // shared, length[high] // shared
                if beaten <= supply.upset_cards and beating <= supply.upsetting_cards:
                    continue
            if kind == UPSETS or (kind == TIES and level[high] > level[low]):
                high, low = low, high
            least = level[low] + ((kind == BEATS) | (kind == UPSETS))
            if level[high] < least:
                if high == low or least >= supply.ranks:
                    return False
                level[high], settled = least, False
    return True


@inlined
def _ties_are_few(supply: Supply, bench: _Bench, cards: Word, count: Word) -> bool:
    """Whether no rank needs more copies than there are."""
    group, members = bench.group, bench.members
    for place in range(cards):
        group[place], members[place] = place, 1
    for index in range(count):
        kind = bench.relations[index, 0]
        one, other = bench.relations[index, 1], bench.relations[index, 2]
        while kind == TIES:
            kept, joined = one, other
            while group[kept] != kept:
                kept = group[kept]
            while group[joined] != joined:
                joined = group[joined]
            if kept != joined:
                group[joined], members[kept] = kept, members[kept] + members[joined]
                if members[kept] > supply.most_copies:
                    return False
            one, other = bench.source[one], bench.source[other]
            if one == bench.relations[index, 1] and other == bench.relations[index, 2]:
                break
    return True


@inlined
def _upsets_are_few(supply: Supply, bench: _Bench, cards: Word, count: Word) -> bool:
    marked = bench.group
    for side, available in ((1, supply.upsetting_cards), (2, supply.upset_cards)):
        for place in range(cards):
            marked[place] = 0
        for index in range(count):
            marked[bench.orbit[bench.relations[index, side]]] |= bench.relations[index, 0] == UPSETS
        for place in range(cards):
            available -= marked[bench.orbit[place]]
        if available < 0:
            return False
    return True


@inlined
def _fingerprint(bench: _Bench, cards: Word) -> Word:
    """A number that does not depend on where the word begins, or on how often it is repeated."""
    lengths, key = bench.members, 0
    for place in range(cards):
        lengths[place] = 0
    for place in range(cards):
        lengths[bench.orbit[place]] += 1
    for place in range(cards):
        key += (lengths[place] * 1009 + bench.level[place] + 7) ** 3 % 1_000_003
    for seat in range(len(bench.sizes)):
        key += (bench.sizes[seat] - bench.least[seat] + 11) ** 3
    return key


@kernel
def _breed(
    moves: Moves,
    leaders: int,
    supply: Supply,
    totals: Array,
    length: int,
    parents: Array,
    bench: _Bench,
    effort: int,
    seed: int,
) -> tuple[int, int]:
    """Stop at a pattern not yet known. Gives the effort left, and its number of relations."""
    np.random.seed(seed)
    seats, word, letters = len(bench.sizes), bench.word, len(moves.taker) // leaders
    while effort > 0:
        effort -= _EFFORT_OF_A_WORD
        if length:
            _draw(word, letters, length)
        else:
            _next_word(word, letters, seats, parents)
        if not _is_balanced(moves, leaders, bench):
            continue
        evenly = word[_FOLDS] > 1 and below(8) > 0
        for family in range(len(totals) - 1, -1, -1):
            spare = cards = totals[family]
            for seat in range(seats):
                spare -= bench.least[seat]
            for first in range(spare + 1):
                if evenly and first != spare // seats:
                    continue
                _share_out(bench, first, spare - first, evenly)
                count = _play_word(moves, leaders, bench)
                effort -= cards + 2 * count
                if not (
                    _orbits_can_be_ordered(supply, bench, cards, count)
                    and _ties_are_few(supply, bench, cards, count)
                    and _upsets_are_few(supply, bench, cards, count)
                ):
                    continue
                word[_KEY] = _fingerprint(bench, cards)
                if _is_kept(word, parents[family]) and not family:
                    return effort, count
    return 0, 0


@inlined
def _share_out(bench: _Bench, first: Word, rest: Word, evenly: bool) -> None:
    """Give the first seat this many spare cards, and the other seats the rest."""
    seats = len(bench.sizes)
    bench.sizes[0] = bench.least[0] + first
    for seat in range(1, seats):
        share = rest // (seats - seat) if evenly or seat == seats - 1 else below(rest + 1)
        bench.sizes[seat], rest = bench.least[seat] + share, rest - share


@inlined
def _is_kept(word: Array, family: Array) -> bool:
    slot = word[_KEY] % len(family)
    if family[slot, _KEY] == word[_KEY]:
        return False
    for at in range(len(word)):
        family[slot, at] = word[at]
    return True


@kernel
def _follow_relations(bench: _Bench, count: int, needs: Array) -> None:
    """Each relation of the word must hold in every repetition."""
    for index in range(count):
        bit = 1 << bench.relations[index, 0]
        one, other = bench.relations[index, 1], bench.relations[index, 2]
        while not (needs[one, other] & bit):
            needs[one, other] |= bit
            one, other = bench.source[one], bench.source[other]

"""A game of Drunkard in the general kernel's memory, and what is done to its piles.

Each seat has a long stretch of `cards`, along which its pile moves. All other arrays go by place:
the seats that still have cards, counted from 0. A mixed pile is sorted between tricks.
"""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from drunkard.backends.compiled.shared import tables
from drunkard.backends.compiled.shared.dealer import GOLDEN, mixed
from drunkard.backends.compiled.shared.intrinsics import copy_eight, fill_eight, shuffle_sixteen
from drunkard.backends.compiled.shared.jit import Array, Word, compact, inlined, routine, signed
from drunkard.backends.rule_tables import heads_below
from drunkard.base.limits import CARDS, PLAYERS
from drunkard.core.chance import RANDOM_BITS
from drunkard.games.cards import CardGame
from drunkard.games.war.deadlock import stops_at_a_dropout
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import pickups_of, shuffles_winnings

MOST_UPSETS = 1024
_DRAWS_AT_ONCE = 64
REWIND_AT = 2 * CARDS
STRETCH = REWIND_AT + 3 * CARDS + 32  # so that the piles fall into different sets of the cache
SPARE = PLAYERS * STRETCH
_GAME = [
    ("players", np.uint32),
    ("leader", np.uint32),
    ("tricks", np.int64),
    ("battles", np.int64),
    ("random", np.uint64),  # the generator's state before the first draw in `luck`
    ("used", np.uint32),  # of those draws
    ("ready", np.uint32),
    ("draws", np.int64),  # how often chance has had more than one outcome
    ("seat", np.uint32, PLAYERS),
    ("top", np.uint32, PLAYERS),
    ("next", np.uint32, PLAYERS),  # the cards from `top` to here lie on the table
    ("side", np.uint32, PLAYERS),  # those from here to `end` are a shuffled side pile
    ("end", np.uint32, PLAYERS),
    ("fighters", np.uint32, PLAYERS),
    ("copies", np.uint32, CARDS),  # of each rank, while sorting
    ("luck", np.int64, CARDS),
    ("hands", np.int64, PLAYERS),  # this and the next are the sets of cards of hands.py
    ("of_rank", np.int64, CARDS),
]
_NARROW, _WIDE = (
    np.dtype([*_GAME, ("cards", card, SPARE + STRETCH)], align=True)
    for card in (np.uint8, np.uint16)
)
_SHORT = ("lose", "draw", "last-card", "earlier", "last-up", "shorten")
LOSE, SHORT_DRAW, LAST_CARD, EARLIER, LAST_UP, SHORTEN = range(len(_SHORT))
_TIE = ("dispute", "coin", "discard", "return")
DISPUTE, COIN, DISCARD, RETURN = range(len(_TIE))
Game: TypeAlias = Any
Switches: TypeAlias = Any
Pickup: TypeAlias = Any


def workspace(rules: CardGame, rows: Array) -> tuple[Array, Game, Game]:
    """These rows as the kernel reads them, and two empty games.

    For cards that do not fit in a byte, the kernel is compiled a second time.
    """
    game, twin = np.zeros(2, _NARROW if len(rules.deck.ranks) <= 256 else _WIDE)
    cards = np.empty(rows.size + 8, game["cards"].dtype)  # the last pile too is read in eights
    cards[: rows.size] = rows.ravel()
    return cards[: rows.size].reshape(rows.shape), game, twin


@lru_cache(maxsize=64)
def switches(rules: Rules) -> tuple[Switches, Array]:
    """The rules as a record, and each seat's pickup."""
    upsets = tables.upsets(rules)
    values = {
        "ranks": len(rules.deck.ranks),
        "stake": min(rules.face_down, CARDS) + 1,
        # A bit for each of the first cards of a stack that lies face up.
        "face_up": sum(1 << card for card in range(0, tables.HIGHEST_STACK, rules.face_down + 1)),
        "heads_below": heads_below(rules),
        "count_after": rules.count_after or 0,
        "upset_count": len(upsets),
        "coin_decides": rules.bias not in (0, 1),
        "own_pickups": len(set(pickups_of(rules))) > 1,
        "three_way_next": rules.three_way == "next",
        "tie": np.uint8(_TIE.index(rules.tie)),
        "all_dispute": rules.tie == "dispute" and rules.dispute == "all",
        "short": np.uint8(_SHORT.index(rules.short)),
        "rotate": rules.lead == "rotate",
        "taker_leads": rules.lead == "winner",
        "side_shuffled": rules.winnings == "side-shuffled",
        "mixed": rules.winnings == "mixed",
        "giveaway": rules.goal == "giveaway",
        "redeal": rules.after_out == "redeal",
        "stops_at_a_dropout": stops_at_a_dropout(rules),
        "extra_aside": rules.extra == "aside",
    }
    fields = [(name, type(value)) for name, value in values.items()]
    kind = np.dtype([*fields, ("upsets", np.int16, (MOST_UPSETS, 2))], align=True)
    record = np.array([(*values.values(), 0)], kind)[0]
    record["upsets"][0] = 1, 0  # which is no pair of a lower and a higher
    record["upsets"][: len(upsets)] = upsets
    if shuffles_winnings(rules):  # they are sorted first, so any plain order will do
        rules = rules.replace(pickup="seat")
    return record, tables.pickups(rules)


@routine
def _draw_ahead(game: Game, count: int) -> None:
    random = game.random = game.random + np.uint64(game.used) * GOLDEN
    game.used = 0
    game.ready = -(-count // _DRAWS_AT_ONCE) * _DRAWS_AT_ONCE  # rounded up
    for index in range(game.ready):
        random += GOLDEN
        game.luck[index] = mixed(random) >> np.uint64(64 - RANDOM_BITS)


@inlined
def draw(game: Game, count: Word, ahead: Word) -> Word:
    """Use `count` draws, and give their place in `luck`, where `ahead` draws are ready."""
    if game.used + ahead > game.ready:
        _draw_ahead(game, ahead)
    first = game.used
    game.used = first + count
    return first


@compact
def pick(game: Game, options: Word) -> Word:
    """One of so many options, counted from 0. The caller counts the draw."""
    return (game.luck[draw(game, 1, 1)] * options) >> RANDOM_BITS


@inlined
def is_upset(rules: Switches, low: Word, high: Word) -> bool:
    if rules.upset_count > 1:
        return _is_any_upset(rules, low, high)
    return bool((rules.upsets[0, 0] == low) & (rules.upsets[0, 1] == high))


@compact
def _is_any_upset(rules: Switches, low: Word, high: Word) -> bool:
    found = False
    for index in range(rules.upset_count):
        found |= (rules.upsets[index, 0] == low) & (rules.upsets[index, 1] == high)
    return found


@inlined
def flip(rules: Switches, game: Game, pickup: Pickup) -> int:
    if not pickup.flips:
        return 0
    game.draws += rules.coin_decides
    return int(game.luck[draw(game, 1, 1)] < rules.heads_below)


@inlined
def shuffle(game: Game, start: Word, end: Word) -> None:
    """The caller counts the draw."""
    count = min(end - start, 16)
    shuffle_sixteen(game.cards, start, count, game.luck, draw(game, count - 1, count), RANDOM_BITS)
    if end - start > 16:
        _shuffle_rest(game, start, end)


@compact
def _shuffle_rest(game: Game, start: Word, end: Word) -> None:
    luck = draw(game, end - start - 16, end - start)
    for last in range(16, end - start):
        other = (game.luck[np.uint64(luck + last - 16)] * (last + 1)) >> RANDOM_BITS
        here, there = np.uint64(start + last), np.uint64(start + other)
        game.cards[here], game.cards[there] = game.cards[there], game.cards[here]


@inlined
def differ(game: Game, start: Word, end: Word) -> bool:
    """Whether a shuffle of these cards has more than one outcome."""
    first = game.cards[np.uint64(start)]
    while start < end and game.cards[np.uint64(end - 1)] == first:
        end -= 1
    return bool(start < end)


@compact
def sort(rules: Switches, game: Game, start: int, end: int, direction: int) -> None:
    """Sort by counting, and spoil up to eight places after the cards."""
    for index in range(start, end):
        game.copies[np.uint16(game.cards[np.uint64(index)])] += 1
    rank = 0 if direction > 0 else rules.ranks - 1
    for _ in range(rules.ranks):
        stop = start + game.copies[np.uint64(rank)]
        game.copies[np.uint64(rank)] = 0
        while True:
            fill_eight(game.cards, start, rank)
            if (start := start + 8) >= stop:
                break
        start, rank = stop, rank + direction


@inlined
def sort_mixed_piles(rules: Switches, game: Game) -> None:
    if rules.mixed:
        for place in range(game.players):
            sort(rules, game, signed(game.top[place]), signed(game.end[place]), signed(1))


@inlined
def arrange(rules: Switches, game: Game, pickup: Pickup, start: int, end: int) -> None:
    """Finish picking up a table that has been gathered."""
    if pickup.shuffles:
        shuffle(game, start, end)
    elif pickup.sorts:
        sort(rules, game, start, end, signed(pickup.sorts))


@compact
def turn_over(rules: Switches, game: Game, place: int) -> None:
    """Shuffle the side pile, and put it under the pile."""
    side, end = signed(game.side[place]), signed(game.end[place])
    if side == end:
        return
    sort(rules, game, side, end, signed(1))
    game.draws += differ(game, side, end)
    shuffle(game, side, end)
    game.side[place] = end


@inlined
def copy_cards(source: Array, start: Word, target: Array, to: Word, count: Word) -> None:
    """Copy from the first card on, and spoil up to eight places after the last."""
    copy_eight(source, start, target, to)
    done = 8
    while done < count:
        copy_eight(source, start + done, target, to + done)
        done += 8


@compact
def move_pile(game: Game, place: int, target: Game) -> None:
    """Copy a pile to the beginning of its stretch, in this game or another."""
    top, to = signed(game.top[place]), game.seat[place] * STRETCH
    copy_cards(game.cards, top, target.cards, to, game.end[place] - top)
    target.side[place], target.end[place] = game.side[place] - top + to, game.end[place] - top + to
    target.seat[place], target.top[place] = game.seat[place], to

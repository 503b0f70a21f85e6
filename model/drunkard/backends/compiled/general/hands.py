"""The general kernel's short cut for mixed piles, where at most 64 cards are in the game.

Those cards are sorted and numbered, and any set of them is the bits of one word. So the n-th bit
of a hand is the n-th card of its sorted pile. A card stays in its hand until the trick is over.
`game.draws` is not kept up, so this is not for use while a loop is looked for.
"""

import numpy as np

from drunkard.backends.compiled.general import piles
from drunkard.backends.compiled.general.piles import SPARE, Game, Switches
from drunkard.backends.compiled.shared.dealer import GOLDEN, mixed
from drunkard.backends.compiled.shared.intrinsics import (
    choose,
    count_ones,
    highest_bit,
    lowest_bit,
    nth_one,
)
from drunkard.backends.compiled.shared.jit import Word, inlined, routine, signed
from drunkard.core.chance import RANDOM_BITS

_MOST_CARDS, _EVERY_CARD = 64, -1


@routine
def play_hands(rules: Switches, game: Game, stop: Word) -> None:
    """Play up to the trick `stop`. Stop at an empty hand, or before a dispute with a short one."""
    if not _piles_to_hands(rules, game):
        return
    game.random += np.uint64(game.used) * GOLDEN  # this draws straight from the generator
    game.used = game.ready = 0
    if game.players == 2:  # a constant lets the compiler unroll the loops
        _play(rules, game, signed(2), stop)
    else:
        _play(rules, game, signed(game.players), stop)
    _hands_to_piles(game)


@inlined
def _piles_to_hands(rules: Switches, game: Game) -> bool:
    """False if there are too many cards."""
    size = 0
    for place in range(game.players):
        top, count = signed(game.top[place]), signed(game.end[place]) - game.top[place]
        if size + count > _MOST_CARDS:
            return False
        piles.copy_cards(game.cards, top, game.cards, SPARE + size, count)
        size += count
    piles.sort(rules, game, signed(SPARE), SPARE + size, signed(1))
    alike = 0
    for number in range(size):
        alike = choose(_rank(game, number) == _rank(game, number - 1), alike, 0) | (1 << number)
        game.of_rank[_rank(game, number)] = alike
    free = _EVERY_CARD
    for place in range(game.players):
        before = free
        for index in range(game.top[place], game.end[place]):
            free ^= 1 << lowest_bit(game.of_rank[game.cards[index]] & free)
        game.hands[place] = before ^ free
    return True


@inlined
def _hands_to_piles(game: Game) -> None:
    for place in range(game.players):
        hand, end = game.hands[place], signed(game.top[place])
        while hand:
            game.cards[np.uint64(end)] = _rank(game, lowest_bit(hand))
            hand, end = hand ^ (1 << lowest_bit(hand)), end + 1
        game.end[place] = end


@inlined
def _rank(game: Game, number: Word) -> Word:
    return game.cards[np.uint64(SPARE + number)]


@inlined
def _play(rules: Switches, game: Game, players: Word, stop: Word) -> None:
    while True:
        if players == 2 and rules.upset_count <= 1 and not rules.taker_leads:
            _plain_tricks_of_two(rules, game, stop)
        anyone_out = False
        for place in range(players):
            anyone_out |= game.hands[place] == 0
        if anyone_out or game.tricks == stop or not _trick(rules, game, players):
            return


@inlined
def _plain_tricks_of_two(rules: Switches, game: Game, stop: Word) -> None:
    """Play until a tie or an upset. Both hands stay in registers."""
    upset_low, upset_high = rules.upsets[0, 0], rules.upsets[0, 1]
    first, second, leader = game.hands[0], game.hands[1], signed(game.leader)
    random, tricks = game.random, game.tricks
    while first and second and tricks < stop:
        earlier, later = _bits(random + GOLDEN), _bits(random + GOLDEN + GOLDEN)
        one = _any_card(first, later if leader else earlier)
        other = _any_card(second, earlier if leader else later)
        table = one | other
        low, high = _rank(game, lowest_bit(table)), _rank(game, highest_bit(table))
        if (low == high) | ((low == upset_low) & (high == upset_high)):
            break
        lost = signed(min(np.uint64(one), np.uint64(other)))
        first, second, leader = first ^ lost, second ^ lost, leader ^ rules.rotate
        random, tricks = random + GOLDEN + GOLDEN, tricks + 1
    game.hands[0], game.hands[1], game.leader = first, second, leader
    game.battles += tricks - game.tricks
    game.random, game.tricks = random, tricks


@inlined
def _trick(rules: Switches, game: Game, players: Word) -> bool:
    """False, with the game left as it was, if a dispute finds someone short."""
    table, up, random = _lay(game, players, signed(_EVERY_CARD), signed(1), signed(0), game.random)
    best, battles = _best(rules, game, up), 1
    while count_ones(best) > 1 and rules.tie == piles.DISPUTE:
        fighting = up if rules.all_dispute else best
        if _anyone_short(rules, game, players, fighting, table):
            return False
        table, up, random = _lay(game, players, fighting, rules.stake, table, random)
        best, battles = _best(rules, game, up), battles + 1
    if count_ones(best) > 1 and rules.tie == piles.COIN:
        random += GOLDEN
        best = _toss(game, players, best, random)
    elif count_ones(best) > 1:  # nobody takes the table, and a card that is returned never left
        best, table = 0, (table if rules.tie == piles.DISCARD else 0)

    taker = signed(game.leader)
    for place in range(players):
        hand = game.hands[place]
        taker = choose(hand & best, place, taker)
        game.hands[place] = choose(hand & best, hand | table, hand & ~table)
    if rules.taker_leads | rules.rotate:
        game.leader = taker if rules.taker_leads else _place(game, players, signed(1))
    game.random = random
    game.tricks += 1
    game.battles += battles
    return True


@inlined
def _place(game: Game, players: Word, turn: Word) -> Word:
    place = game.leader + turn
    return (place if place < players else place - players) & 7


@inlined
def _bits(random: Word) -> Word:
    """What the generator draws in this state."""
    return signed(mixed(random) >> np.uint64(64 - RANDOM_BITS))


@inlined
def _any_card(hand: Word, bits: Word) -> Word:
    return nth_one(hand, (bits * count_ones(hand)) >> RANDOM_BITS)


@inlined
def _lay(
    game: Game, players: Word, fighting: Word, count: Word, table: Word, random: Word
) -> tuple[Word, Word, Word]:
    """The owners of the `fighting` cards lay so many.

    Gives the table, its new face-up cards, and the generator's state.
    """
    laid = up = card = 0
    for turn in range(players):
        hand = game.hands[_place(game, players, turn)]
        if not hand & fighting:
            continue
        hand &= ~table
        for _ in range(count):
            random += GOLDEN
            card = _any_card(hand, _bits(random))
            hand, laid = hand ^ card, laid | card
        up |= card
    return table | laid, up, random


@inlined
def _best(rules: Switches, game: Game, up: Word) -> Word:
    """Those of the face-up cards that have the winning rank."""
    lowest, best = _rank(game, lowest_bit(up)), _rank(game, highest_bit(up))
    if piles.is_upset(rules, lowest, best):
        next_best = _rank(game, highest_bit(up & ~game.of_rank[best]))
        best = next_best if rules.three_way_next else lowest
    return up & game.of_rank[best]


@inlined
def _anyone_short(rules: Switches, game: Game, players: Word, fighting: Word, table: Word) -> bool:
    short = False
    for place in range(players):
        hand = game.hands[place]
        short |= ((hand & fighting) != 0) & (count_ones(hand & ~table) < rules.stake)
    return short


@inlined
def _toss(game: Game, players: Word, tied: Word, random: Word) -> Word:
    """One of the tied cards, which are counted in the order of play."""
    index, drawn = (_bits(random) * count_ones(tied)) >> RANDOM_BITS, 0
    for turn in range(players):
        card = game.hands[_place(game, players, turn)] & tied
        drawn |= choose(index, 0, card)
        index -= card != 0
    return drawn

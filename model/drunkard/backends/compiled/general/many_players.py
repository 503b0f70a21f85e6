"""The general kernel's short cut for three or more players: tricks that one battle decides."""

import numpy as np

from drunkard.backends.compiled.general.piles import Game, Switches, flip, is_upset, shuffled, sort
from drunkard.backends.compiled.shared.intrinsics import store_word
from drunkard.backends.compiled.shared.jit import Array, Word, inlined, routine, signed


@routine
def play_many_players(rules: Switches, pickups: Array, game: Game, most: Word) -> None:
    """Play up to so many tricks. Stop at a tie, an upset, an empty pile or a side pile."""
    if game.players == 3:  # a constant lets the compiler unroll the loops
        _play(rules, pickups, game, signed(3), most)
    elif game.players == 4:
        _play(rules, pickups, game, signed(4), most)
    elif game.cards.itemsize == 1:  # the table must fit in a word
        _play(rules, pickups, game, signed(game.players & 15), most)


@inlined
def _play(rules: Switches, pickups: Array, game: Game, players: Word, most: Word) -> None:
    played, leader = signed(0), signed(game.leader)
    ends = game.side if rules.side_shuffled else game.end
    bits = 8 * game.cards.itemsize  # of one card
    room = 0  # the tricks for which every pile is known to have a card
    while played < most:
        if played == room:
            room = most
            for place in range(players):
                room = min(room, signed(ends[place]) - game.top[place])
            if played == room:
                break
        table, taker, is_plain = _battle(rules, game, players, played, bits)
        if not is_plain:
            break
        pickup = pickups[game.seat[taker]] if rules.own_pickups else pickups[0]
        end, pot = signed(game.end[taker]), table
        # A shuffle begins with the leader's card, so from place 0 the table is in order already.
        if leader | (not pickup.shuffles):
            turns = pickup.turns[flip(rules, game, pickup), players, leader & 7, taker]
            pot = _in_turn(table, turns, players, bits)
        if pickup.shuffles:
            pot = shuffled(game, pot, players, bits)
            game.draws += 1
        store_word(game.cards, end, pot)
        if pickup.sorts:
            sort(rules, game, end, end + players, signed(pickup.sorts))
        game.end[taker] = end + players
        played += 1
        if rules.taker_leads | rules.rotate:
            leader = taker if rules.taker_leads else (leader + 1) * (leader + 1 < players)
    for place in range(players):
        game.top[place] += played
    game.tricks += played
    game.battles += played
    game.leader = leader


@inlined
def _battle(
    rules: Switches, game: Game, players: Word, depth: Word, bits: Word
) -> tuple[Word, Word, Word]:
    """Turn up each pile's card at this depth.

    Gives them in one word, the place of the highest, and whether there is neither tie nor upset.
    """
    best, second, lowest, table = signed(0), signed(0), rules.ranks, 0
    for place in range(players):
        card = signed(game.cards[np.uint64(game.top[place] + depth)])
        lowest = min(lowest, card)
        table |= card << (bits * place)
        # The rank above three bits for the place, so that one `max` finds both.
        ranked = (card << 3) | place
        second = max(second, min(best, ranked))
        best = max(best, ranked)
    tied = (best ^ second) < 8  # they differ only in their places
    return table, best & 7, not (tied | is_upset(rules, lowest, best >> 3))


@inlined
def _in_turn(table: Word, turns: Word, players: Word, bits: Word) -> Word:
    """The table's cards in the order of these places, which have four bits each."""
    pot, one_card = 0, (1 << bits) - 1
    for turn in range(players):
        place = (turns >> (4 * turn)) & 7
        card = (table >> (bits * place)) & one_card
        pot |= card << (bits * turn)
    return pot

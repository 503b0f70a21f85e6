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
    played, leader, ends = 0, signed(game.leader), game.side if rules.side_shuffled else game.end
    bits, room = 8 * game.cards.itemsize, 0
    while played < most:
        if played == room:
            room = most
            for place in range(players):
                room = min(room, signed(ends[place]) - game.top[place])
            if played == room:
                break
        best, second, lowest, table = signed(0), signed(0), rules.ranks, 0
        for place in range(players):
            card = signed(game.cards[np.uint64(game.top[place] + played)])
            ranked, lowest, table = (
                card << 3 | place,
                min(lowest, card),
                table | card << bits * place,
            )
            best, second = max(best, ranked), max(second, min(best, ranked))
        if (best ^ second < 8) | is_upset(rules, lowest, best >> 3):
            break
        taker = best & 7
        pickup = pickups[game.seat[taker]] if rules.own_pickups else pickups[0]
        end, pot = signed(game.end[taker]), table
        if leader | (not pickup.shuffles):
            turns, pot = pickup.turns[flip(rules, game, pickup), players, leader & 7, taker], 0
            for turn in range(players):
                pot |= (table >> bits * (turns >> 4 * turn & 7) & (1 << bits) - 1) << bits * turn
        if pickup.shuffles:
            pot, game.draws = shuffled(game, pot, players, bits), game.draws + 1
        store_word(game.cards, end, pot)
        if pickup.sorts:
            sort(rules, game, end, end + players, signed(pickup.sorts))
        game.end[taker], played = end + players, played + 1
        if rules.taker_leads | rules.rotate:
            leader = taker if rules.taker_leads else (leader + 1) * (leader + 1 < players)
    for place in range(players):
        game.top[place] += played
    game.tricks, game.battles, game.leader = game.tricks + played, game.battles + played, leader

"""The general kernel's short cut for three or more players: tricks of one battle or two."""

import numpy as np

from drunkard.backends.compiled.general.piles import (
    DISPUTE,
    Game,
    Switches,
    arrange,
    flip,
    is_upset,
)
from drunkard.backends.compiled.shared.intrinsics import copy_eight, store_as_sixteen
from drunkard.backends.compiled.shared.jit import Array, Word, inlined, routine, signed
from drunkard.backends.compiled.shared.tables import HIGHEST_STACK

_EVERYONE = -1


@routine
def play_many_players(rules: Switches, pickups: Array, game: Game, most: Word) -> None:
    """Play up to so many tricks. Stop at an unusual one, an empty pile or a side pile."""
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
    room = 0  # the tricks for which every pile is known to have a card
    while played < most:
        if played == room:
            room = most
            for place in range(players):
                room = min(room, signed(ends[place]) - game.top[place])
            if played == room:
                break
        table, taker, tied, upset = _battle(rules, game, players, played, signed(_EVERYONE))
        if not (tied | upset):
            _pick_up(rules, pickups, game, players, leader, taker, table)
        else:
            taker = -1 if upset else _dispute(rules, pickups, game, players, leader, taker, played)
            if taker < 0:
                break
            # It counts for as many tricks as it has layers, and the piles are measured anew.
            most, room = most - rules.stake, played + 1
        played += 1
        if rules.taker_leads | rules.rotate:
            leader = taker if rules.taker_leads else (leader + 1) * (leader + 1 < players)
    for place in range(players):
        game.top[place] += played
    game.tricks += played
    game.battles += played
    game.leader = leader


@inlined
def _card(game: Game, place: Word, depth: Word) -> Word:
    return signed(game.cards[np.uint64(game.top[place] + depth)])


@inlined
def _battle(
    rules: Switches, game: Game, players: Word, depth: Word, fighting: Word
) -> tuple[Word, Word, Word, Word]:
    """Turn up the card at this depth of each pile whose bit `fighting` has.

    Gives them in one word, the place of the highest, whether it ties, and whether it is upset.
    """
    best, second, lowest, table = signed(0), signed(0), rules.ranks, 0
    for place in range(players):
        card, fights = _card(game, place, depth), (fighting >> place) & 1
        lowest = min(lowest, card + (1 - fights) * rules.ranks)
        table |= card << (8 * game.cards.itemsize * place)
        # The rank above three bits for the place, so that one `max` finds both.
        ranked = ((card << 3) | place) * fights
        second = max(second, min(best, ranked))
        best = max(best, ranked)
    tied = (best ^ second) < 8  # they differ only in their places
    return table, best & 7, tied, is_upset(rules, lowest, best >> 3)


@inlined
def _pick_up(
    rules: Switches,
    pickups: Array,
    game: Game,
    players: Word,
    leader: Word,
    taker: Word,
    table: Word,
) -> None:
    pickup = pickups[game.seat[taker]] if rules.own_pickups else pickups[0]
    end = signed(game.end[taker])
    game.end[taker] = end + players
    # A shuffle begins with the leader's card, so from place 0 the table is in order already.
    if leader | (not pickup.shuffles):
        turns = pickup.turns[flip(rules, game, pickup), players, leader & 7, taker]
        table = _in_turn(table, turns, players, 8 * game.cards.itemsize)
    game.draws += pickup.shuffles
    store_as_sixteen(game.cards, end, table)
    arrange(rules, game, pickup, end, end + players)


@inlined
def _dispute(
    rules: Switches, pickups: Array, game: Game, players: Word, leader: Word, best: Word, at: Word
) -> Word:
    """Play the trick at this depth, in which the card of the place `best` ties. Give its taker.

    It gives -1, with the game left as it was, unless one round decides, nobody is short, and the
    table is picked up stack by stack. The piles' tops move on only by the cards of that round.
    """
    stake, fighting, short = rules.stake, 0, False
    if rules.tie != DISPUTE or stake >= HIGHEST_STACK:
        return -1
    ends = game.side if rules.side_shuffled else game.end
    for place in range(players):
        fights = (_card(game, place, at) == _card(game, best, at)) | rules.all_dispute
        fighting |= fights << place
        short |= fights & (game.top[place] + at + stake >= ends[place])
    _, taker, tied, upset = _battle(rules, game, players, at + stake, fighting)
    pickup = pickups[game.seat[taker]]
    if short | tied | upset | pickup.layers | pickup.back:
        return -1
    turns = pickup.turns[flip(rules, game, pickup), players, leader & 7, taker]
    start = end = signed(game.end[taker])
    for turn in range(players):
        place = (turns >> (4 * turn)) & 7
        copy_eight(game.cards, game.top[place] + at, game.cards, end)
        more = stake * ((fighting >> place) & 1)
        game.top[place] += more
        end += 1 + more
    game.end[taker] = end
    game.battles += 1
    game.draws += pickup.shuffles
    arrange(rules, game, pickup, start, end)
    return taker


@inlined
def _in_turn(table: Word, turns: Word, players: Word, bits: Word) -> Word:
    """The table's cards in the order of these places, which have four bits each."""
    pot, one_card = 0, (1 << bits) - 1
    for turn in range(players):
        place = (turns >> (4 * turn)) & 7
        card = (table >> (bits * place)) & one_card
        pot |= card << (bits * turn)
    return pot

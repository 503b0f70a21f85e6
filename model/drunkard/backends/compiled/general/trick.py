"""One trick of the general kernel, under any rules. The reference trick is its slow twin.

`& 7` shows the compiler that a place is not negative, which would count from the array's end.
"""

import numpy as np

from drunkard.backends.compiled.general import piles
from drunkard.backends.compiled.general.piles import Game, Pickup, Switches
from drunkard.backends.compiled.shared.jit import Array, Word, compact, inlined, signed

_NOBODY, _DRAWN = -1, -2


@inlined
def _in_hand(game: Game, place: Word) -> Word:
    return signed(game.end[place]) - signed(game.next[place])


@inlined
def _face_up(game: Game, place: Word) -> Word:
    return signed(game.cards[np.uint64(game.next[place] - 1)])


@inlined
def _best_card(rules: Switches, game: Game, fighters: int) -> Word:
    best, lowest = -1, rules.ranks
    for turn in range(fighters):
        card = _face_up(game, game.fighters[turn & 7])
        best, lowest = max(best, card), min(lowest, card)
    if not piles.is_upset(rules, lowest, best):
        return best
    for turn in range(fighters * rules.three_way_next):
        card = _face_up(game, game.fighters[turn & 7])
        lowest = max(lowest, card if card < best else lowest)
    return lowest


@inlined
def _fight(rules: Switches, game: Game) -> Word:
    """The taker's place, or _NOBODY, or _DRAWN. Each player has laid one card."""
    fighters = signed(game.players)
    while True:
        game.battles += 1
        best, tied, first_tied, staying = _best_card(rules, game, fighters), 0, 0, 0
        for turn in range(fighters):
            place = game.fighters[turn & 7]
            is_best = _face_up(game, place) == best
            first_tied += place * (is_best & (tied == 0))
            tied += is_best
            game.fighters[staying & 7] = place
            staying += is_best | rules.all_dispute
        if tied == 1:
            return first_tied

        # To stay in the dispute a player needs so many cards.
        needed = rules.stake if rules.short == piles.LOSE else int(rules.short >= piles.LAST_UP)
        fighters, stake, able, short, most, richest = staying, rules.stake, 0, False, -1, _NOBODY
        for turn in range(fighters):
            held = _in_hand(game, game.fighters[turn & 7])
            able, short = able + (held >= needed), short | (held < rules.stake)
            if held >= most:
                most, richest = held, signed(game.fighters[turn & 7]) if held > most else _NOBODY
            if rules.short == piles.SHORTEN and held:
                stake = min(stake, held)
        if short and rules.short in (piles.SHORT_DRAW, piles.EARLIER):
            return _DRAWN if rules.short == piles.SHORT_DRAW else first_tied
        if rules.short == piles.LAST_CARD and not most:
            return _NOBODY
        staying = 0
        for turn in range(fighters):
            place = game.fighters[turn & 7]
            game.fighters[staying & 7] = place
            staying += _in_hand(game, place) >= needed
            if able >= 2 or place != richest:
                game.next[place] += min(stake, _in_hand(game, place))
                if rules.side_shuffled and game.next[place] > game.side[place]:
                    piles.turn_over(rules, game, signed(place))
        if able < 2:
            return richest
        fighters = staying


@inlined
def _gather(game: Game, pickup: Pickup, turns: Word, end: Word) -> Word:
    """Copy the table to this place, and give the place after it."""
    deepest = 0
    for turn in range(game.players):
        place = turns >> 4 * turn & 7
        top, laid = signed(game.top[place]), signed(game.next[place]) - game.top[place]
        deepest = max(deepest, laid)
        if not pickup.layers:
            piles.copy_cards(game.cards, top, game.cards, end, laid)
            for depth in range(laid * pickup.back):
                game.cards[end + depth] = game.cards[top + laid - 1 - depth]
            end += laid
    for layer in range(deepest * pickup.layers):
        for turn in range(game.players):
            place = turns >> 4 * turn & 7
            card = game.top[place] + (deepest - 1 - layer if pickup.back else layer)
            game.cards[np.uint64(end)] = game.cards[np.uint64(card)]
            end += card < game.next[place]
    return end


@inlined
def _pick_up(rules: Switches, pickups: Array, game: Game, taker: Word) -> None:
    pickup, start = pickups[game.seat[taker]], signed(game.end[taker])
    turns = pickup.turns[piles.flip(rules, game, pickup), game.players, game.leader, taker]
    game.end[taker] = end = _gather(game, pickup, turns, start)
    game.draws += pickup.shuffles and piles.differ(game, start, end)
    piles.arrange(rules, game, pickup, start, end)


@compact
def trick(rules: Switches, pickups: Array, game: Game) -> bool:
    """Play one trick, with no pile at its side pile. False if it calls the game off."""
    players, place = signed(game.players), signed(game.leader)
    for turn in range(players):
        game.fighters[turn & 7] = place
        game.next[turn] = game.top[turn] + 1
        place = 0 if place + 1 == players else place + 1
    game.tricks += 1
    taker = _fight(rules, game)
    if taker >= 0:
        _pick_up(rules, pickups, game, np.uint32(taker))
    for place in range(players):
        game.top[place] = game.next[place]
    if rules.rotate:
        game.leader = 0 if game.leader + 1 == players else game.leader + 1
    elif rules.taker_leads and taker >= 0:
        game.leader = taker
    return bool(taker != _DRAWN)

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


@compact
def _draw_laid_cards(game: Game, place: Word, first: Word) -> None:
    """Draw the cards from `first` to `next` out of a mixed pile. The rest of it stays sorted."""
    end = signed(game.end[place])
    for laid in range(first, game.next[place]):
        game.draws += game.cards[np.uint64(laid)] != game.cards[np.uint64(end - 1)]
        drawn = laid + piles.pick(game, end - laid)
        card = game.cards[np.uint64(drawn)]
        for index in range(drawn, laid, -1):
            game.cards[np.uint64(index)] = game.cards[np.uint64(index - 1)]
        game.cards[np.uint64(laid)] = card


@inlined
def _best_card(rules: Switches, game: Game, fighters: int) -> Word:
    best, lowest = -1, rules.ranks
    for turn in range(fighters):
        card = _face_up(game, game.fighters[turn & 7])
        best, lowest = max(best, card), min(lowest, card)
    if not piles.is_upset(rules, lowest, best):
        return best
    taking = lowest
    if rules.three_way_next:  # the upset only puts the best card out, and the next best takes
        for turn in range(fighters):
            card = _face_up(game, game.fighters[turn & 7])
            if card < best:
                taking = max(taking, card)
    return taking


@inlined
def _battle(rules: Switches, game: Game, fighters: Word) -> tuple[Word, Word, Word]:
    """How many show the best card, the place of the first of them, and how many would fight on.

    Those are moved to the front of `game.fighters`.
    """
    best = _best_card(rules, game, fighters)
    tied = first_tied = staying = 0
    for turn in range(fighters):
        place = game.fighters[turn & 7]
        is_best = _face_up(game, place) == best
        first_tied += place * (is_best & (tied == 0))
        tied += is_best
        game.fighters[staying & 7] = place
        staying += is_best | rules.all_dispute
    return tied, first_tied, staying


@inlined
def _toss(game: Game, tied: Word) -> Word:
    game.draws += 1
    return signed(game.fighters[piles.pick(game, tied) & 7])


@inlined
def _cards_to_stay(rules: Switches) -> Word:
    """How many cards a player needs to stay in a dispute."""
    if rules.short == piles.LOSE:
        return rules.stake
    return 1 if rules.short in (piles.LAST_UP, piles.SHORTEN) else 0


@inlined
def _fight(rules: Switches, game: Game) -> Word:
    """The taker's place, or _NOBODY, or _DRAWN. Each player has laid one card."""
    fighters = signed(game.players)
    while True:
        game.battles += 1
        tied, first_tied, fighters = _battle(rules, game, fighters)
        if tied == 1:
            return first_tied
        if rules.tie != piles.DISPUTE:
            return _toss(game, tied) if rules.tie == piles.COIN else _NOBODY

        needed, stake = _cards_to_stay(rules), rules.stake
        able, anyone_short = 0, False
        most, richest = -1, _NOBODY  # the most cards in a hand, and who alone has so many
        for turn in range(fighters):
            place = game.fighters[turn & 7]
            held = _in_hand(game, place)
            able += held >= needed
            anyone_short |= held < rules.stake
            if held >= most:
                richest = signed(place) if held > most else _NOBODY
                most = held
            if rules.short == piles.SHORTEN and held:
                stake = min(stake, held)
        if anyone_short and rules.short == piles.SHORT_DRAW:
            return _DRAWN
        if anyone_short and rules.short == piles.EARLIER:
            return first_tied
        if rules.short == piles.LAST_CARD and not most:
            return _NOBODY

        staying = 0
        for turn in range(fighters):
            place = game.fighters[turn & 7]
            game.fighters[staying & 7] = place
            staying += _in_hand(game, place) >= needed
            if able >= 2 or place != richest:
                first = signed(game.next[place])
                game.next[place] += min(stake, _in_hand(game, place))
                if rules.mixed:
                    _draw_laid_cards(game, place, first)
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
        place = (turns >> (4 * turn)) & 7
        top, laid = signed(game.top[place]), signed(game.next[place]) - game.top[place]
        deepest = max(deepest, laid)
        if not pickup.layers:
            piles.copy_cards(game.cards, top, game.cards, end, laid)
            if pickup.back:
                for depth in range(laid):
                    game.cards[end + depth] = game.cards[top + laid - 1 - depth]
            end += laid
    if not pickup.layers:
        return end
    for layer in range(deepest):
        for turn in range(game.players):
            place = (turns >> (4 * turn)) & 7
            card = game.top[place] + (deepest - 1 - layer if pickup.back else layer)
            game.cards[np.uint64(end)] = game.cards[np.uint64(card)]
            end += card < game.next[place]  # a card that was not laid is written over
    return end


@inlined
def _pick_up(rules: Switches, pickups: Array, game: Game, taker: Word) -> None:
    pickup, start = pickups[game.seat[taker]], signed(game.end[taker])
    turns = pickup.turns[piles.flip(rules, game, pickup), game.players, game.leader, taker]
    game.end[taker] = end = _gather(game, pickup, turns, start)
    if pickup.shuffles:
        game.draws += piles.differ(game, start, end)
    piles.arrange(rules, game, pickup, start, end)


@compact
def trick(rules: Switches, pickups: Array, game: Game) -> bool:
    """Play one trick, with no pile at its side pile. False if it calls the game off."""
    players, place = signed(game.players), signed(game.leader)
    for turn in range(players):
        game.fighters[turn & 7] = place
        game.next[turn] = game.top[turn] + 1
        place = 0 if place + 1 == players else place + 1
    if rules.mixed:
        for turn in range(players):
            _draw_laid_cards(game, game.fighters[turn], signed(game.top[game.fighters[turn]]))
    game.tricks += 1
    taker = _fight(rules, game)
    if taker >= 0:
        _pick_up(rules, pickups, game, np.uint32(taker))
    elif rules.tie == piles.RETURN:
        for place in range(players):
            game.cards[game.end[place]] = game.cards[game.top[place]]
            game.end[place] += 1
    for place in range(players):
        game.top[place] = game.next[place]
    piles.sort_mixed_piles(rules, game)
    if rules.rotate:
        game.leader = 0 if game.leader + 1 == players else game.leader + 1
    elif rules.taker_leads and taker >= 0:
        game.leader = taker
    return bool(taker != _DRAWN)

"""The general kernel's short cut for two players: up to eight tricks at once.

Their battles are compared together, and each player's pots are picked out by one shuffle of a
vector, so the processor need not guess who takes a trick. A set of tricks is a mask of eight bits.
The luck is that of the reference game, whose generator can be read ahead.
"""

import numpy as np

from drunkard.backends.compiled.general.piles import (
    Game,
    Pickup,
    Switches,
    arrange,
    copy_cards,
    draw,
    flip,
    is_upset,
)
from drunkard.backends.compiled.shared.intrinsics import (
    below_bits,
    choose,
    compare_eight,
    count_ones,
    lowest_bit,
    pair_bits,
    share_out,
)
from drunkard.backends.compiled.shared.jit import Array, Word, compact, inlined, signed

_ALL, _EVERY_OTHER = 0b11111111, 0b010101010


@inlined
def _for_each(tossing: Word, heads: Word) -> Word:
    """Give these coins to these tricks."""
    spread = 0
    for trick in range(8):
        tosses = tossing >> trick & 1
        spread, heads = spread | (heads & tosses) << trick, heads >> tosses
    return spread


@compact
def play_two_players(rules: Switches, pickups: Array, game: Game, layers: Word) -> None:
    """Begin tricks within so many cards of each pile. Stop where a pile runs short."""
    first, second = pickups[game.seat[0]], pickups[game.seat[1]]
    rare = rules.rotate | rules.taker_leads | (rules.upset_count > 1)
    # The compiler makes a copy for each of these calls, without the parts that it does not need.
    if rare | first.if_lower | second.if_lower | (first.if_heads ^ second.if_heads):
        _play(rules, pickups, game, layers, signed(1), first.if_heads | second.if_heads)
    elif first.if_heads:
        _play(rules, pickups, game, layers, signed(0), signed(1))
    else:
        _play(rules, pickups, game, layers, signed(0), signed(0))


@inlined
def _play(
    rules: Switches, pickups: Array, game: Game, layers: Word, rare: Word, coins: Word
) -> None:
    cards, first, second = game.cards, pickups[game.seat[0]], pickups[game.seat[1]]
    top, apart = signed(game.top[0]), signed(game.top[1]) - signed(game.top[0])
    first_end, second_end = signed(game.end[0]), signed(game.end[1]) - apart
    start, leader = top, signed(game.leader) if rare else 0
    side = min(signed(game.side[0]), game.side[1] - apart) if rules.side_shuffled else 1 << 32
    stop, low, high = min(top + layers, side), rules.upsets[0, 0], rules.upsets[0, 1]
    # In which tricks the second seat's card goes under first, if the first takes and if it does.
    turned = first.always & _ALL, ~(second.always ^ second.if_following) & _ALL
    while top < min(first_end, second_end, stop):
        ties, second_takes = compare_eight(cards, top, top + apart)
        lower = pair_bits(cards, top, top + apart, low, high)
        for index in range(1, rules.upset_count * rare):
            upset = rules.upsets[index]
            lower |= pair_bits(cards, top, top + apart, upset[0], upset[1])
        beyond = 1 << min(min(first_end, second_end, stop) - top, 8)
        tricks = lowest_bit(ties | beyond)
        run = (1 << tricks) - 1
        second_takes = (second_takes ^ lower) & run
        first_takes, (first_turns, second_turns) = run ^ second_takes, turned
        if coins:
            tossing = first_takes & first.if_heads | second_takes & second.if_heads if rare else run
            luck = draw(game, count_ones(tossing), signed(8))
            heads = below_bits(game.luck, luck, rules.heads_below)
            heads = _for_each(tossing, heads) if tossing != run else heads
            game.draws += count_ones(tossing) * rules.coin_decides
            first_turns ^= heads & first.if_heads if rare else heads
            second_turns ^= heads & second.if_heads if rare else heads
        if rare:
            leads = _EVERY_OTHER * rules.rotate ^ -leader
            leads = second_takes << 1 | leader if rules.taker_leads else leads
            first_turns ^= (leads & first.if_following ^ lower & first.if_lower) & _ALL
            second_turns ^= (leads & second.if_following ^ lower & second.if_lower) & _ALL
            leader = leads >> tricks & 1
        firsts = first_end, first_takes, first_turns
        share_out(cards, top, top + apart, firsts, (second_end + apart, second_takes, second_turns))
        top, first_end = top + tricks, first_end + 2 * count_ones(first_takes)
        second_end += 2 * count_ones(second_takes)
        if not ties & (beyond - 1):
            continue

        laid, rounds, room = 1 + rules.stake, 1, min(first_end, second_end, side) - top
        while laid <= room and _card(game, top + laid - 1) == _card(game, top + apart + laid - 1):
            laid, rounds = laid + rules.stake, rounds + 1
        if laid > room:
            break
        one, other = _card(game, top + laid - 1), _card(game, top + apart + laid - 1)
        taker = signed((other > one) ^ is_upset(rules, min(one, other), max(one, other)))
        pickup = pickups[game.seat[taker]] if rules.own_pickups else first
        earlier = pickup.turns[flip(rules, game, pickup) if coins else 0, 2, leader & 1, taker] & 1
        end = choose(taker != 0, second_end + apart, first_end)
        _gather(game, pickup, top + (apart & -earlier), top + (apart & earlier - 1), laid, end)
        if rare | coins:
            game.draws += pickup.shuffles
            arrange(rules, game, pickup, end, end + 2 * laid)
            leader = (taker if rules.taker_leads else leader ^ rules.rotate) * rare
        first_end, second_end = first_end + (2 * laid & taker - 1), second_end + (2 * laid & -taker)
        top, start, game.battles = top + laid, start + laid - 1, game.battles + rounds
    game.tricks, game.battles = game.tricks + top - start, game.battles + top - start
    game.top[0], game.top[1], game.leader = top, top + apart, leader
    game.end[0], game.end[1] = first_end, second_end + apart


@inlined
def _card(game: Game, index: Word) -> Word:
    return signed(game.cards[np.uint64(index)])


@inlined
def _gather(game: Game, pickup: Pickup, earlier: Word, later: Word, laid: Word, to: Word) -> None:
    if not pickup.layers | pickup.back:
        copy_cards(game.cards, earlier, game.cards, to, laid)
        copy_cards(game.cards, later, game.cards, to + laid, laid)
        return
    step, gap = (2, 1) if pickup.layers else (1, laid)
    depth, way = (laid - 1, -1) if pickup.back else (0, 1)
    while 0 <= depth < laid:
        game.cards[np.uint64(to)] = _card(game, earlier + depth)
        game.cards[np.uint64(to + gap)] = _card(game, later + depth)
        to, depth = to + step, depth + way

"""The general kernel's short cut for two players: up to eight tricks at once.

Their battles are compared together, and each player's pots are picked out by one shuffle of a
vector, so the processor need not guess who takes a trick. A set of tricks is a mask of eight bits,
with the next trick as its lowest. The luck is that of the reference game, whose generator can be
read ahead.

The second pile lies `apart` places after the first. Its ends are kept less that distance, so that
one `top` serves both piles.
"""

from drunkard.backends.compiled.general.piles import (
    COIN,
    DISCARD,
    DISPUTE,
    RETURN,
    Game,
    Pickup,
    Switches,
    arrange,
    draw,
    flip,
    pick,
)
from drunkard.backends.compiled.shared.intrinsics import (
    below_bits,
    choose,
    compare_eight,
    count_ones,
    lowest_bit,
    merge_eights,
    pair_bits,
    share_out,
)
from drunkard.backends.compiled.shared.jit import Array, Word, compact, inlined, signed
from drunkard.backends.compiled.shared.tables import HIGHEST_STACK

_ALL = 0b11111111
_EVERY_OTHER = 0b010101010  # of nine tricks, for the leader after the eighth is needed too
_NO_SIDE_PILE = 1 << 32  # beyond every place


@compact
def play_two_players(rules: Switches, pickups: Array, game: Game, layers: Word) -> None:
    """Begin tricks within so many cards of each pile. Stop at a short pile or a long dispute."""
    first, second = pickups[game.seat[0]], pickups[game.seat[1]]
    lead_moves = rules.rotate | rules.taker_leads
    order_goes_by_rank = first.if_lower | second.if_lower
    only_one_tosses = first.if_heads ^ second.if_heads
    unusual_battles = (rules.upset_count > 1) | (rules.tie != DISPUTE)
    # The compiler makes a copy for each of these calls, without the parts that it does not need.
    yes, no = signed(1), signed(0)
    if lead_moves | unusual_battles | order_goes_by_rank | only_one_tosses:
        _play(rules, pickups, game, layers, yes, first.if_heads | second.if_heads)
    elif first.if_heads:
        _play(rules, pickups, game, layers, no, yes)
    else:
        _play(rules, pickups, game, layers, no, no)


@inlined
def _play(
    rules: Switches, pickups: Array, game: Game, layers: Word, rare: Word, coins: Word
) -> None:
    """`rare` turns on the parts that few rules need, and `coins` those that toss a coin."""
    cards, first, second = game.cards, pickups[game.seat[0]], pickups[game.seat[1]]
    top = signed(game.top[0])
    apart = signed(game.top[1]) - top
    first_end, second_end = signed(game.end[0]), signed(game.end[1]) - apart
    side = _NO_SIDE_PILE
    if rules.side_shuffled:
        side = min(signed(game.side[0]), game.side[1] - apart)
    stop = min(top + layers, side)
    leader = signed(game.leader) if rare else signed(0)
    start = top  # it moves on with each dispute, so that `top - start` counts the tricks
    usual_upset = rules.upsets[0, 0], rules.upsets[0, 1]
    # A seat's swaps: the tricks in which, should it take them, the second seat's card goes first.
    first_usual_swaps = first.always & _ALL
    second_usual_swaps = ~(second.always ^ second.if_following) & _ALL

    while True:
        room = min(first_end, second_end, stop) - top
        if room <= 0:
            break
        # The tricks whose two cards are equal, and those in which the second seat's is higher.
        ties, second_higher = compare_eight(cards, top, top + apart)
        # The tricks that the lower card takes.
        upsets = _upsets(rules, cards, top, apart, usual_upset, rare)
        # One bit, for the first trick that must not be begun.
        beyond = 1 << min(room, 8)
        tricks = lowest_bit(ties | beyond)
        # The tricks that are played now: all before that one, and before the first tie.
        played = (1 << tricks) - 1
        # Which of all eight each seat would take. Those not played land beyond its pile's end.
        second_takes = (second_higher ^ upsets) & _ALL
        first_takes = second_takes ^ _ALL

        first_swaps, second_swaps = first_usual_swaps, second_usual_swaps
        if coins:
            # The tricks whose taker tosses a coin. Under usual rules both seats do.
            tossing = played
            if rare:
                tossing &= (first_takes & first.if_heads) | (second_takes & second.if_heads)
            # Those of them whose coin shows heads.
            heads = _toss(rules, game, tossing, played)
            first_swaps ^= (heads & first.if_heads) if rare else heads
            second_swaps ^= (heads & second.if_heads) if rare else heads
        if rare:
            # The tricks that the second seat leads, up to the one after the last.
            second_leads = _second_leads(rules, leader, second_takes)
            first_swaps ^= _further_swaps(first, second_leads, upsets)
            second_swaps ^= _further_swaps(second, second_leads, upsets)
            leader = (second_leads >> tricks) & 1

        first_share = first_end, first_takes, first_swaps
        second_share = second_end + apart, second_takes, second_swaps
        share_out(cards, top, top + apart, first_share, second_share)
        second_tricks = count_ones(second_takes & played)
        top += tricks
        first_end += 2 * (tricks - second_tricks)
        second_end += 2 * second_tricks
        stopped_at_a_tie = ties & (beyond - 1)
        if not stopped_at_a_tie:
            continue

        if rare and rules.tie in (DISCARD, RETURN):
            if rules.tie == RETURN:
                cards[first_end] = cards[second_end + apart] = cards[top]
                first_end, second_end = first_end + 1, second_end + 1
            top, leader = top + 1, leader ^ rules.rotate
            continue
        if rare and rules.tie == COIN:
            laid, rounds, taker = 1, 0, leader ^ pick(game, signed(2))
            game.draws += 1
        else:
            laid, rounds, taker = _dispute(rules, cards, top, apart, usual_upset, rare)
            if laid > min(min(first_end, second_end, side) - top, HIGHEST_STACK):
                break
        pickup = pickups[game.seat[taker]] if rules.own_pickups else first
        coin = flip(rules, game, pickup) if coins else 0
        # 1 if the second seat's stack goes under first.
        swapped = pickup.turns[coin, 2, leader & 1, taker] & 1
        earlier, later = choose(swapped, top + apart, top), choose(swapped, top, top + apart)
        end = choose(taker, second_end + apart, first_end)
        merge_eights(cards, earlier, later, end, pickup.two_stacks[laid & 15])
        if rare | coins:
            game.draws += pickup.shuffles
            arrange(rules, game, pickup, end, end + 2 * laid)
        if rare:
            leader = taker if rules.taker_leads else leader ^ rules.rotate
        first_end += 2 * laid * (1 - taker)
        second_end += 2 * laid * taker
        top += laid
        start += laid - 1
        game.battles += rounds

    game.tricks += top - start
    game.battles += top - start
    game.leader = leader
    game.top[0], game.top[1] = top, top + apart
    game.end[0], game.end[1] = first_end, second_end + apart


@inlined
def _upsets(
    rules: Switches, cards: Array, top: Word, apart: Word, usual: tuple[Word, Word], rare: Word
) -> Word:
    """The tricks in which the two cards of an upset meet. Usual rules have one upset at most."""
    upsets = pair_bits(cards, top, top + apart, usual[0], usual[1])
    if rare:
        for index in range(1, rules.upset_count):
            low, high = rules.upsets[index, 0], rules.upsets[index, 1]
            upsets |= pair_bits(cards, top, top + apart, low, high)
    return upsets


@inlined
def _toss(rules: Switches, game: Game, tossing: Word, played: Word) -> Word:
    """Toss a coin for each of these tricks, and give those that get heads."""
    luck = draw(game, count_ones(tossing), signed(8))
    game.draws += count_ones(tossing) * rules.coin_decides
    # A bit for each of the next eight coins that shows heads.
    coins = below_bits(game.luck, luck, rules.heads_below)
    if tossing == played:
        return coins
    heads = 0
    for trick in range(8):
        tosses = (tossing >> trick) & 1
        heads |= (coins & tosses) << trick
        coins >>= tosses
    return heads


@inlined
def _second_leads(rules: Switches, leader: Word, second_takes: Word) -> Word:
    """The tricks that the second seat leads, if this leader begins."""
    if rules.taker_leads:
        return (second_takes << 1) | leader
    # The tricks that the other seat leads; and all tricks if the second seat begins, or else none.
    passed_on, second_begins = _EVERY_OTHER * rules.rotate, -leader
    return passed_on ^ second_begins


@inlined
def _further_swaps(pickup: Pickup, second_leads: Word, upsets: Word) -> Word:
    """The tricks that a seat picks up against its usual order, for the lead or for an upset."""
    return ((second_leads & pickup.if_following) ^ (upsets & pickup.if_lower)) & _ALL


@inlined
def _dispute(
    rules: Switches, cards: Array, top: Word, apart: Word, usual: tuple[Word, Word], rare: Word
) -> tuple[Word, Word, Word]:
    """After a tie at `top`: the cards that each seat lays, the further battles, and the taker.

    If `HIGHEST_STACK` cards do not decide it, the first is one more, and the rest mean nothing.
    """
    ties, second_higher = compare_eight(cards, top, top + apart)
    second_takes = second_higher ^ _upsets(rules, cards, top, apart, usual, rare)
    last = lowest_bit((rules.face_up & ~ties) | (1 << HIGHEST_STACK))
    return last + 1, count_ones(rules.face_up & ((1 << last) - 1)), (second_takes >> last) & 1

"""Best play in a chain with decisions, for players who see the whole state."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple, TypeAlias

from drunkard.base.errors import InputError, Question
from drunkard.core.chain import Chain
from drunkard.core.machine import CERTAIN
from drunkard.core.solving.absorbing import absorbing, chances_by_state, lumped
from drunkard.core.solving.exact import exact_figures
from drunkard.core.solving.figures import Figures, of_known_games
from drunkard.core.solving.linear import solve
from drunkard.core.steps import Seat

Policy: TypeAlias = dict[int, int]
"""For some states, the state to which the player there moves."""

Decide: TypeAlias = Callable[[Seat, Collection[int]], int]
"""Which of these states a seat moves to."""

Liking: TypeAlias = Mapping[int, tuple[int, ...]]
"""For each state and each end, something that is greater the more a player wants to be there."""


def best_figures(chain: Chain, opener: Seat | None, within: int | None) -> Figures[Fraction]:
    """The odds of two opponents in a game without luck, or of one decider against luck.

    The `opener` chooses among the starts. With None, they are dealt.
    """
    if chain.model.players == 2 and not chain.model.has_chance:
        return _led_to(_played(chain, opener, _in_a_duel(chain)), within)
    deciders = {seat for seat in (opener, *chain.choosers) if seat is not None}
    if len(deciders) > 1:
        raise InputError(
            "best play is defined for two players without luck, or where only one player decides; "
            "otherwise use ",
            *(Question("check"), ", ", Question("export"), " or ", Question("simulate")),
        )
    if deciders:
        chain = _played(chain, opener, _against_luck(chain, deciders.pop()))
    [merged], _ = lumped([absorbing(chain)])
    return exact_figures(merged, within)


def duel(chain: Chain) -> list[int]:
    """A best move for each state, where two play and nothing is left to luck."""
    decide = _in_a_duel(chain)
    return [
        decide(seat or 0, moves) for seat, moves in zip(chain.choosers, chain.moves, strict=True)
    ]


def best_chance(chain: Chain, seat: Seat) -> Fraction:
    """This seat's chance to win with its best moves, if all others are random."""
    chances, whole = chances_by_state(_following(chain, _most_often_winning(chain, seat)), [seat])
    won = sum(share * chances[state][0] for state, share in chain.starts.items())
    return Fraction(won) / whole


def _in_a_duel(chain: Chain) -> Decide:
    """A winner hurries, a loser delays, and the rest seek a draw."""

    def forced_by(seat: Seat) -> dict[int, int]:
        return chain.attractor([chain.end_state(seat)], lambda state: chain.choosers[state] == seat)

    forced = [forced_by(0), forced_by(1)]
    undecided = [
        {to: share for to, share in moves.items() if to not in forced[0] and to not in forced[1]}
        for moves in chain.moves
    ]
    to_a_draw = replace(chain, moves=undecided).distances([chain.end_state(None)])

    def liking(seat: Seat, state: int) -> tuple[int, int]:
        if state in forced[seat]:
            return 2, -forced[seat][state]
        if state in forced[1 - seat]:
            return 0, forced[1 - seat][state]
        return 1, -to_a_draw.get(state, len(chain.moves) + 1)

    return lambda seat, options: max(options, key=partial(liking, seat))


def _against_luck(chain: Chain, seat: Seat) -> Decide:
    # The chance to win is much cheaper to solve for than the lengths, so it is settled first.
    winning = _most_often_winning(chain, seat)
    _, liking = _improved(chain, winning, lambda played: _prospects(played, seat))

    def decide(_: Seat, options: Collection[int]) -> int:
        most = max(liking[state] for state in options)
        equals = [state for state in options if liking[state] == most]
        if len(equals) == 1 or equals[0] < 0:  # an end ties only with another end
            return max(equals)
        # They may still differ in the chance to end in time, so the order of listing must not tell.
        return min(equals, key=lambda state: chain.model.show(chain.positions[state]))

    return decide


def _most_often_winning(chain: Chain, seat: Seat) -> Policy:
    def chances_to_win(played: Chain) -> Liking:
        chances, _ = chances_by_state(played, [seat])
        return {state: tuple(won) for state, won in chances.items()}

    distances = chain.distances([chain.end_state(seat)])
    towards_a_win = {
        state: min(moves, key=lambda target: distances.get(target, len(chain.moves) + 1))
        for state, moves in enumerate(chain.moves)
        if chain.choosers[state] == seat
    }
    policy, _ = _improved(chain, towards_a_win, chances_to_win)
    return policy


def _improved(
    chain: Chain, policy: Policy, judge: Callable[[Chain], Liking]
) -> tuple[Policy, Liking]:
    """Policy iteration, exact throughout. A move changes only for a strictly better one."""
    while True:
        liking = judge(_following(chain, policy))
        best = {state: max(chain.moves[state], key=liking.__getitem__) for state in policy}
        better = {state: to for state, to in best.items() if liking[to] > liking[policy[state]]}
        if not better:
            return policy, liking
        policy = policy | better


class _Prospect(NamedTuple):
    """What a decider wants of a state, the weightiest first. More is better.

    The tricks of an outcome are the mean length, counting games with another outcome as 0. Each
    field has one denominator for all states, which is left out.
    """

    win: int
    minus_loss: int
    draw: int
    minus_tricks_of_wins: int
    tricks_of_losses: int
    minus_tricks_of_draws: int


def _prospects(played: Chain, seat: Seat) -> dict[int, _Prospect]:
    """Going round in a circle keeps the chances but adds tricks, so it never ties with an end."""
    won, drawn = played.end_state(seat), played.end_state(None)
    outcomes = [{won}, set(played.ends) - {won, drawn}, {drawn}]
    [merged], classes = lumped([absorbing(played)])
    at_once = [
        [sum(moves.get(end, 0) for end in ends) for ends in outcomes] for moves in merged.rows
    ]
    chances, whole = solve(merged.rows, at_once)
    # A trick counts with the chance that the game in which it is played has that outcome.
    tricks, _ = solve(merged.rows, chances)

    prospects = dict.fromkeys(played.states, _Prospect(0, 0, 0, 0, 0, 0))
    for end in played.ends:
        win, loss, draw = (whole if end in ends else 0 for ends in outcomes)
        prospects[end] = _Prospect(win, -loss, draw, 0, 0, 0)
    can_end = sorted(state for state in played.distances() if state >= 0)
    for state, name in zip(can_end, classes, strict=True):
        win, loss, draw = chances[name]
        to_win, to_lose, to_draw = tricks[name]
        prospects[state] = _Prospect(win, -loss, draw, -to_win, to_lose, -to_draw)
    return prospects


def _played(chain: Chain, opener: Seat | None, decide: Decide) -> Chain:
    """The chain in which every decision is made, that of the start too."""
    policy = {
        state: decide(seat, chain.moves[state])
        for state, seat in enumerate(chain.choosers)
        if seat is not None
    }
    starts = chain.starts if opener is None else {decide(opener, chain.starts): CERTAIN}
    return replace(_following(chain, policy), starts=starts)


def _following(chain: Chain, policy: Policy) -> Chain:
    rows = enumerate(chain.moves)
    return replace(
        chain, moves=[{policy[at]: CERTAIN} if at in policy else row for at, row in rows]
    )


def _led_to(chain: Chain, within: int | None) -> Figures[Fraction]:
    """With one move from each state, each start simply leads somewhere."""
    shares, lengths = [], []
    for end in reversed(chain.ends):
        tricks = chain.distances([end])
        games = [(tricks[state], share) for state, share in chain.starts.items() if state in tricks]
        shares.append(sum(share for _, share in games))
        lengths += games
    return of_known_games([*shares, 1 - sum(shares)], lengths, within)

"""Best play in a chain with decisions, for players who see the whole state."""

from dataclasses import replace
from fractions import Fraction
from functools import reduce
from operator import add

from drunkard.base.errors import InputError, Question
from drunkard.core.chain import Chain
from drunkard.core.model import CERTAIN
from drunkard.core.solving.absorbing import absorbing, chances_by_state, lumped
from drunkard.core.solving.exact import exact_figures
from drunkard.core.solving.figures import Figures, of_known_games
from drunkard.core.steps import Seat


def best_figures(chain: Chain, within: int | None) -> Figures[Fraction]:
    """The odds of two opponents in a game without luck, or of one decider against luck."""
    deciders = {seat for seat in chain.choosers if seat is not None}
    if chain.model.players == 2 and not chain.model.has_chance:
        return _led_to(_following(chain, dict(enumerate(duel(chain)))), within)
    if len(deciders) > 1:
        raise InputError(
            "best play is defined for two players without luck, or where only one player decides; "
            "otherwise use ",
            *(Question("check"), ", ", Question("export"), " or ", Question("simulate")),
        )
    played = _following(chain, best_policy(chain, deciders.pop())[0] if deciders else {})
    return exact_figures(lumped([absorbing(played)])[0][0], within)


def duel(chain: Chain) -> list[int]:
    """A best move for each state. A winner hurries, a loser delays, and the rest seek a draw."""

    def forced_by(seat: Seat) -> dict[int, int]:
        return chain.attractor([chain.end_state(seat)], lambda state: chain.choosers[state] == seat)

    forced = [forced_by(0), forced_by(1)]
    undecided = [
        {to: share for to, share in moves.items() if to not in forced[0] and to not in forced[1]}
        for moves in chain.moves
    ]
    to_a_draw = replace(chain, moves=undecided).distances([chain.end_state(None)])

    def liking(seat: Seat, target: int) -> tuple[int, float]:
        if target in forced[seat]:
            return 2, -forced[seat][target]
        if target in forced[1 - seat]:
            return 0, forced[1 - seat][target]
        return 1, -to_a_draw.get(target, len(chain.moves) + 1)

    return [
        max(moves, key=lambda target: liking(chooser or 0, target))
        for moves, chooser in zip(chain.moves, chain.choosers, strict=True)
    ]


def best_policy(chain: Chain, seat: Seat) -> tuple[dict[int, int], Fraction]:
    """This seat's best moves if all others are random, and its chance to win with them.

    This is policy iteration, exact throughout. A move changes only for a strictly better one.
    """
    distances = chain.distances([chain.end_state(seat)])
    policy = {
        state: min(moves, key=lambda target: distances.get(target, len(chain.moves) + 1))
        for state, moves in enumerate(chain.moves)
        if chain.choosers[state] == seat
    }
    while True:
        found, whole = chances_by_state(_following(chain, policy), [seat])
        chances = {state: won for state, [won] in found.items()}
        better = {state: max(chain.moves[state], key=chances.__getitem__) for state in policy}
        better = {state: to for state, to in better.items() if chances[to] > chances[policy[state]]}
        if not better:
            won = sum(share * chances[state] for state, share in chain.starts.items())
            return policy, Fraction(won) / whole
        policy |= better


def _following(chain: Chain, policy: dict[int, int]) -> Chain:
    rows = enumerate(chain.moves)
    return replace(
        chain, moves=[{policy[at]: CERTAIN} if at in policy else row for at, row in rows]
    )


def _led_to(chain: Chain, within: int | None) -> Figures[Fraction]:
    """With one move from each state, each start simply leads somewhere."""
    fates = [chain.distances([end]) for end in reversed(chain.ends)]
    ending = [
        [(fate[state], share) for state, share in chain.starts.items() if state in fate]
        for fate in fates
    ]
    shares = [sum(share for _, share in games) for games in ending]
    return of_known_games([*shares, 1 - sum(shares)], reduce(add, ending), within)

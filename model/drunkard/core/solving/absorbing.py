"""A chain reduced to what the odds depend on."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from drunkard.core.chain import Chain
from drunkard.core.solving.linear import solve
from drunkard.core.solving.lumping import lump
from drunkard.core.steps import Seat


@dataclass(frozen=True, slots=True)
class Absorbing:
    """States that lead, with probability 1, to a win, to a draw, or to where no end is in reach.

    Those outcomes are the negative states ~0, ~1, ...: each seat, then the draw, then endless.
    """

    players: int
    starts: dict[int, Fraction]
    rows: list[dict[int, Fraction]]
    can_be_endless: bool

    @property
    def outcomes(self) -> list[int]:
        return [~outcome for outcome in range(self.players + 2)]

    def gains(self) -> list[list[Fraction | int]]:
        """For each state: the chance of each outcome in the next trick, and then that 1 trick."""
        outcomes = self.outcomes
        return [[*(moves.get(outcome, 0) for outcome in outcomes), 1] for moves in self.rows]


def _renamed(moves: dict[int, Fraction], names: dict[int, int]) -> dict[int, Fraction]:
    merged: dict[int, Fraction] = {}
    for state, share in moves.items():
        name = names.get(state, state)
        merged[name] = merged[name] + share if name in merged else share
    return merged


def absorbing(chain: Chain) -> Absorbing:
    """Graph analysis first: all the positions that cannot end become one outcome."""
    can_end, players = chain.distances(), chain.model.players
    living = [state for state in range(len(chain.moves)) if state in can_end]
    if len(living) == len(chain.moves):
        return Absorbing(players, chain.starts, chain.moves, can_be_endless=False)
    names = dict.fromkeys(range(len(chain.moves)), ~(players + 1))
    names |= {state: index for index, state in enumerate(living)}
    rows = [_renamed(chain.moves[state], names) for state in living]
    return Absorbing(players, _renamed(chain.starts, names), rows, can_be_endless=True)


def lumped(chains: Sequence[Absorbing]) -> tuple[list[Absorbing], list[int]]:
    """The chains, which share their states, with equal states merged; and each state's class."""
    classes = lump(*(chain.rows for chain in chains))
    names = dict(enumerate(classes))
    members = {name: state for state, name in names.items()}
    merged = [
        Absorbing(
            chain.players,
            _renamed(chain.starts, names),
            [_renamed(chain.rows[members[name]], names) for name in range(len(members))],
            chain.can_be_endless,
        )
        for chain in chains
    ]
    return merged, classes


def chances_by_state(chain: Chain, seats: Sequence[Seat]) -> tuple[dict[int, list[int]], int]:
    """These seats' chances to win from each state, ends too: numerators, and their denominator."""
    can_end = chain.distances()
    living = [state for state in range(len(chain.moves)) if state in can_end]
    [merged], classes = lumped([absorbing(chain)])
    solution = solve(
        merged.rows, [[moves.get(~seat, 0) for seat in seats] for moves in merged.rows]
    )
    chances = {
        state: [solution.denominator if state == chain.end_state(seat) else 0 for seat in seats]
        for state in chain.states
    }
    chances |= {
        state: solution.numerators[name] for state, name in zip(living, classes, strict=True)
    }
    return chances, solution.denominator

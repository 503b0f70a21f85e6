"""The chance that a game for one player ends at all, or in time: as a fraction, or else bounded."""

from fractions import Fraction

from drunkard.base import limits
from drunkard.base.errors import LimitError
from drunkard.base.numbers import Bounds
from drunkard.base.optional import installed
from drunkard.core.chain import Chain
from drunkard.core.solving.absorbing import absorbing, lumped
from drunkard.core.solving.enclosing import outwards
from drunkard.core.solving.exact import over_within
from drunkard.core.solving.linear import solve

_WIDTH = 1e-9


def chance_to_end(chain: Chain, within: int | None) -> Fraction | Bounds:
    """The end is seat 1's win. A chance of 0 is always exact."""
    soonest = {
        state: steps
        for state, steps in chain.distances().items()
        if within is None or steps <= within
    }
    possible = sum((share for at, share in chain.starts.items() if at in soonest), Fraction())
    if not possible or chain.model.deterministic:
        return possible
    reduced = absorbing(chain)
    if within is None and not reduced.can_be_endless:
        return possible
    try:
        if within is not None:
            return over_within(reduced, within)
        if len(reduced.rows) > limits.EXACT_POSITIONS:
            raise LimitError(f"the limit for fractions is {limits.EXACT_POSITIONS:,} positions")
        [merged], _ = lumped([reduced])
        solution = solve(merged.rows, [[moves.get(~0, 0)] for moves in merged.rows])
        return solution.weighted({at: share for at, share in merged.starts.items() if at >= 0}, 0)
    except LimitError:
        if not installed("scipy"):
            raise
    from drunkard.core.solving.sparse import sparse_chance_to_end

    return outwards(sparse_chance_to_end(reduced, within, _WIDTH))

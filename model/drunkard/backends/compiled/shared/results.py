"""How a kernel reports its games: a row of numbers for each, in the order of a `Run`."""

import numpy as np

from drunkard.backends.compiled.shared.jit import Array

OUTCOME, TRICKS, BATTLES, PERIOD = range(4)
"""The columns. A loop's TRICKS is its lead-in."""
PILES = 4
"""Where final piles are wanted, a row goes on with the size of each and then with their cards."""
MOST_TRICKS = 2**52  # the battles of more tricks could overflow


def empty_results(rows: Array, sizes: Array, final_piles: bool) -> Array:
    more = sizes.shape[1] + rows.shape[1] if final_piles else 0
    return np.zeros((len(rows), PILES + more), np.int64)

"""How a kernel reports its games: a row of numbers for each, in the order of a `Run`."""

OUTCOME, TRICKS, BATTLES, PERIOD = range(4)
"""The columns. A loop's TRICKS is its lead-in."""
MOST_TRICKS = 2**61  # a higher limit is never reached either, and would overflow

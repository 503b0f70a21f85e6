"""Time the solver of every hand, as whole processes, in one run.

    python benchmarks/hands.py [--rounds N]

The question is the chances and the length for the four highest cards against the rest, with mixed
piles and the default disputes. 24 cards run beside Storm, and the answers must agree. No peer
solves 36 cards, so they are timed in units of a census by the C baseline.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from engine import built_baseline
from measure import Run, run_process
from odds import STORM_TOLERANCE, show

CENSUS = ["census", "5", "3", "1", "1", "seat"]


def ours(ranks: int, *flags: str) -> Run:
    rules = ["--deck", f"{ranks}x4", "--winnings", "mixed", "--json", *flags]
    deal = f"{ranks} {ranks} {ranks} {ranks} / ..."
    return run_process([sys.executable, "-m", "drunkard_reports", "odds", *rules, deal])


def storms(ranks: int) -> Run:
    return run_process(
        [sys.executable, str(Path(__file__).with_name("storm_hands.py")), str(ranks)]
    )


def best_of(rounds: int, *sides: Callable[[], Run]) -> list[Run]:
    runs = [[side() for side in sides] for _ in range(rounds)]
    return [min(side, key=lambda run: run.seconds) for side in zip(*runs, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the solver of every hand.")
    parser.add_argument("--rounds", type=int, default=2)
    rounds = parser.parse_args().rounds
    ours(6)  # compiles the kernels
    own, peer = best_of(rounds, lambda: ours(6), lambda: storms(6))
    answer = json.loads(own.output)
    lows = answer["wins"][0][0], answer["expected_tricks"][0]
    for low, theirs in zip(lows, json.loads(peer.output), strict=True):
        if abs(low / float(theirs) - 1) > STORM_TOLERANCE:
            sys.exit(f"the answers differ: {low} and {theirs}")
    show("Storm, 24 cards, float", peer)
    show("drunkard, 24 cards, bounded", own, peer)

    with tempfile.TemporaryDirectory() as folder:
        if (baseline := built_baseline(Path(folder))) is None:
            show("drunkard, 36 cards", ours(9))
            return
        census, one, every = best_of(
            rounds,
            lambda: run_process([str(baseline), *CENSUS]),
            lambda: ours(9, "--threads", "1"),
            lambda: ours(9),
        )
    show(f"C, {' '.join(CENSUS)}", census)
    for name, run in (("one thread", one), ("all cores", every)):
        show(f"drunkard, 36 cards, {name}", run)
        print(f"{'':40}{run.seconds / census.seconds:7.2f} times as long as that census")


if __name__ == "__main__":
    main()

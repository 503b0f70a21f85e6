"""Time `drunkard odds` beside Storm, as whole processes, in one run.

    python benchmarks/odds.py [--rounds N] [--quick]

Each question is one deal of distinct cards with wrap and random pickup: the first seat's chance
and the mean length. The best time of each side counts, and the answers must agree.
"""

import argparse
import json
import sys
from pathlib import Path

from measure import Run, run_process

DEALS = {
    6: "1 4 5 / 2 3 6",
    7: "1 4 5 7 / 2 3 6",
    9: "1 4 5 8 9 / 2 3 6 7",
    10: "1 4 5 8 9 / 2 3 6 7 10",
}
STORM_TOLERANCE = 1e-3  # Storm's floating-point answers carry no guarantee


def ours(cards: int, *flags: str) -> Run:
    rules = ["--deck", f"{cards}x1", "--pickup", "random", "--json", *flags]
    return run_process([sys.executable, "-m", "drunkard_reports", "odds", *rules, DEALS[cards]])


def storms(cards: int, mode: str) -> Run:
    return run_process(
        [sys.executable, str(Path(__file__).with_name("storm_side.py")), mode, DEALS[cards]]
    )


def show(name: str, run: Run, peer: Run | None = None) -> None:
    times = f"{run.seconds:7.2f} s ({run.processor_seconds:6.2f} s of processor)"
    line = f"{name:40}{times}{run.peak_megabytes:6.0f} MB"
    if peer:
        memory = run.peak_megabytes / peer.peak_megabytes
        line += f"  {peer.seconds / run.seconds:5.2f} times as fast, {memory:.2f} of the memory"
    print(line, flush=True)


def side_by_side(cards: int, mode: str, rounds: int) -> Run:
    flags = ["--numeric"] if mode == "float" else []
    pairs = [(ours(cards, *flags), storms(cards, mode)) for _ in range(rounds)]
    own = min((run for run, _ in pairs), key=lambda run: run.seconds)
    peer = min((run for _, run in pairs), key=lambda run: run.seconds)
    answer = json.loads(own.output)
    for figure, theirs in zip(
        [answer["wins"][0], answer["expected_tricks"]], json.loads(peer.output), strict=True
    ):
        near = mode == "float" and abs(figure[0] / float(theirs) - 1) < STORM_TOLERANCE
        if figure != theirs and not near:
            sys.exit(f"the answers differ: {figure} and {theirs}")
    show(f"Storm, {cards} cards, {mode}", peer)
    show(f"drunkard, {cards} cards, {answer['basis']}", own, peer)
    return peer


def main() -> None:
    parser = argparse.ArgumentParser(description="Time drunkard odds beside Storm.")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--quick", action="store_true", help="leave out 7 and 10 cards")
    options = parser.parse_args()
    ours(6, "--numeric")  # compiles the kernel
    side_by_side(6, "exact", options.rounds)
    storm_on_nine = side_by_side(9, "float", options.rounds)
    show(
        "drunkard, 9 cards, bounded, one thread",
        ours(9, "--numeric", "--threads", "1"),
        storm_on_nine,
    )
    if not options.quick:
        show("drunkard, 10 cards, bounded (Storm: 9)", ours(10, "--numeric"), storm_on_nine)
        show("drunkard, 7 cards, exact", ours(7))


if __name__ == "__main__":
    main()

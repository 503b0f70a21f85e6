"""Time the census and the simulation beside a C program, in one run.

    python benchmarks/engine.py [BASELINE.c or its executable] [--rounds N] [--memory]

Each round runs both sides, and the best processor time of each counts. Compiling and importing
are left out. The counts of both sides must agree, or the benchmark fails.
"""

import argparse
import json
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import drunkard
from measure import run_process

TARGET_CENSUSES = [
    ("11x1", False, "winner"),
    ("11x1", False, "loser"),
    ("11x1", True, "seat"),
    ("4x4", True, "winner"),
]
OTHER_CENSUSES = [("10x1", False, "seat"), ("6x2", True, "seat"), ("3x5", False, "loser")]
GAMES = 1_000_000
MEMORY_RUNS = [
    "census --deck 11x1 --pickup winner",
    "census --deck 12x1 --pickup winner",
    "census --deck 4x4 --pickup winner",
    "census --deck 7x2 --pickup winner",
    f"simulate --deck 52 --no-wrap --pickup winner --games {GAMES}",
    f"simulate --deck 52 --no-wrap --pickup winner --games {10 * GAMES}",
]


def timed(work: Callable[[], Any], clock: Callable[[], float]) -> tuple[float, Any]:
    started = clock()
    result = work()
    return clock() - started, result


def agrees(ours: Any, theirs: dict[str, Any]) -> bool:
    if "games" in theirs:  # other random deals, so only the means can be compared
        low, high = ours.intervals["mean_tricks"]
        return bool(abs(theirs["mean_tricks"] - ours.mean_tricks) < 2 * (high - low))
    return all(json.dumps(getattr(ours, key)) == json.dumps(theirs[key]) for key in theirs)


def compare(
    command: str, deck: str, wrap: bool, pickup: str, baseline: Path | None, rounds: int
) -> float | None:
    rules = drunkard.rules(deck=deck, wrap=wrap, pickup=pickup)
    arguments = [command, *deck.split("x"), str(int(wrap)), "1", pickup]
    work: Callable[[], Any] = partial(drunkard.census, rules, threads=1)
    if command == "simulate":
        work = partial(drunkard.simulate, rules, games=GAMES, threads=1)
        arguments.append(str(GAMES))
    result, ours, theirs = work(), [], []
    for _ in range(rounds):
        ours.append(timed(work, time.process_time)[0])
        if baseline:
            run = run_process([str(baseline), *arguments])
            theirs.append(run.processor_seconds)
            if not agrees(result, json.loads(run.output)):
                sys.exit(f"the answers differ: {result} and {run.output}")
    name = f"{command} {deck}, {pickup}, {'wrap' if wrap else 'no wrap'}"
    ratio = min(theirs) / min(ours) if theirs else None
    beside = f"  baseline {min(theirs):6.2f} s  ratio {ratio:5.1f}" if ratio else ""
    print(f"{name:34}  drunkard {min(ours):6.3f} s{beside}", flush=True)
    return ratio


def two_threads(rounds: int) -> None:
    war = drunkard.rules(deck=52, wrap=False, pickup="winner")
    jobs: dict[str, Callable[..., Any]] = {
        "census 12x1": partial(drunkard.census, drunkard.rules(deck="12x1", pickup="winner")),
        "census 4x4": partial(drunkard.census, drunkard.rules(deck="4x4", pickup="winner")),
        "simulate 52": partial(drunkard.simulate, war, games=3 * GAMES),
    }
    for name, work in jobs.items():
        times = [
            [timed(partial(work, threads=threads), time.perf_counter)[0] for threads in (1, 2)]
            for _ in range(rounds)
        ]
        one, two = map(min, zip(*times, strict=True))
        print(f"{name}, two threads against one, by the clock: {one / two:.2f}", flush=True)


def peak_memory() -> None:
    for words in MEMORY_RUNS:
        run = run_process([sys.executable, "-m", "drunkard_reports", *words.split()])
        print(f"{words:68} peak {run.peak_megabytes:.0f} MB", flush=True)


def built(source: Path | None, folder: str) -> Path | None:
    if source is None or source.suffix != ".c":
        return source and source.absolute()
    program = Path(folder, "baseline")
    subprocess.run(["cc", "-O3", "-march=native", "-o", program, source], check=True)
    return program


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the engine beside a C program.")
    parser.add_argument("baseline", nargs="?", type=Path, help="C source, or its executable")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--memory", action="store_true", help="measure peak memory instead")
    options = parser.parse_args()
    if options.baseline and not options.baseline.is_file():
        parser.error(f"there is no file {options.baseline}")
    print(platform.platform(), "Python", platform.python_version())
    if options.memory:
        peak_memory()
        return
    with tempfile.TemporaryDirectory() as folder:
        run = partial(compare, baseline=built(options.baseline, folder), rounds=options.rounds)
        if ratios := [ratio for work in TARGET_CENSUSES if (ratio := run("census", *work))]:
            print(f"geometric mean of these four ratios: {geometric_mean(ratios):.1f}")
        for work in OTHER_CENSUSES:
            run("census", *work)
        run("simulate", "13x4", False, "winner")
    two_threads(options.rounds)


if __name__ == "__main__":
    main()

"""Time drunkard beside baseline.c in one run, and alone where that cannot do the work.

    python benchmarks/engine.py [--rounds N] [--only TEXT] [--memory]

Each round runs both sides, and the best time of each counts. The answers must agree, or the
benchmark fails. docs/internals/speed.md has the method and the latest figures.
"""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from measure import Run, run_process

ROOT = Path(__file__).resolve().parent.parent
BASELINE = ROOT / "benchmarks" / "baseline.c"
GAMES = 300_000
MEANS_AGREE_WITHIN = 0.015  # of two samples of that size: about six standard errors
GAMES_OF_A_STEP = 3000  # a user's `step` plays so many, and its time is scaled up to GAMES
STARTS = 40  # runs of a command that is so short that one of them says little
MEMORY_RUNS = [
    "census --deck 11x1 --pickup winner",
    "census --deck 12x1 --pickup winner",
    "census --deck 4x4 --pickup winner",
    "census --deck 7x2 --pickup winner",
    "simulate --deck 52 --no-wrap --pickup winner --games 1000000",
    "simulate --deck 52 --no-wrap --pickup winner --games 10000000",
]

Side: TypeAlias = Callable[[], dict[str, Any]]
"""Does the work once, and gives its `seconds` and its answer."""


class Row(NamedTuple):
    command: str
    switches: dict[str, Any]
    preset: str = "drunkard"
    ours_alone: tuple[tuple[str, str], ...] = ()
    """Switches that C lacks. It then plays without them, for another answer."""
    beside_c: bool = True


class Comparison(NamedTuple):
    name: str
    own: Side
    other: Side | None = None
    same_answer: bool = True
    peer: str = "C"


def census(deck: str, wrap: bool, pickup: str, face_down: int = 1, **ours_alone: str) -> Row:
    switches = {"deck": deck, "wrap": wrap, "face_down": face_down, "pickup": pickup}
    return Row("census", switches, ours_alone=tuple(ours_alone.items()))


def war(beside_c: bool = True, **switches: Any) -> Row:
    usual = {"deck": "13x4", "wrap": False, "face_down": 1, "pickup": "random"}
    return Row("simulate", usual | switches, beside_c=beside_c)


ROWS = [
    war(),
    war(face_down=3),
    war(face_down=3)._replace(ours_alone=(("short", "last-up"),)),
    war(pickup="winner"),
    Row("simulate", {}, "beggar"),
    war(beside_c=False, players=3),
    war(beside_c=False, players=3, face_down=3),
    war(beside_c=False, players=4),
    war(beside_c=False, winnings="side-shuffled"),
    war(beside_c=False, pickup="last-pair", face_down=0),
    census("5x3", True, "seat"),
    census("6x2", True, "seat"),
    census("6x2", True, "seat", 3),
    census("6x2", True, "seat", short="last-up"),
    census("6x2", True, "seat")._replace(ours_alone=(("pickup", "layers-back:reverse"),)),
    census("3x5", False, "loser"),
    census("4x4", True, "winner"),
    census("11x1", False, "winner"),
    census("11x1", False, "loser"),
    census("11x1", True, "seat"),
    census("10x1", False, "seat"),
]


def python(cache: Path, *arguments: object) -> Run:
    """Run Python on this tree's source, with its compiled code in this folder."""
    roots = os.pathsep.join(str(ROOT / root) for root in ("model", "proofs", "reports"))
    variables = os.environ | {"PYTHONPATH": roots, "NUMBA_CACHE_DIR": str(cache)}
    return run_process([sys.executable, *map(str, arguments)], variables)


def in_drunkard(cache: Path, row: Row, games: int = GAMES) -> dict[str, Any]:
    games = games if row.command == "simulate" else 0
    asked = {"preset": row.preset, "switches": row.switches | dict(row.ours_alone), "games": games}
    return dict(
        json.loads(python(cache, ROOT / "benchmarks/one_call.py", json.dumps(asked)).output)
    )


def users_game(name: str) -> Row:
    return Row("simulate", {"deck": "13x4"}, f"{ROOT / 'benchmarks/tricks.py'}:{name}")


def as_a_step(cache: Path) -> dict[str, Any]:
    run = in_drunkard(cache, users_game("Step"), GAMES_OF_A_STEP)
    return run | {"seconds": run["seconds"] * GAMES / GAMES_OF_A_STEP}


def in_c(baseline: Path, row: Row) -> dict[str, Any]:
    words = ["beggar"]
    if row.switches:
        deck, wrap, face_down, pickup = row.switches.values()
        words = [row.command, *deck.split("x"), str(int(wrap)), str(face_down), pickup]
    if row.command == "simulate":
        words.append(str(GAMES))
    run = run_process([str(baseline), *words])
    return {**json.loads(run.output), "seconds": run.processor_seconds}


def by_the_clock(cache: Path, *words: object) -> dict[str, Any]:
    whole = python(cache, "-m", "drunkard_reports", *words)
    return {"seconds": whole.seconds, "processor": whole.processor_seconds}


def comparisons(baseline: Path | None, folder: Path) -> Iterator[Comparison]:
    cache = folder / "kernels"
    for row in ROWS:
        shown = row.switches | dict(row.ours_alone) or {"rules": row.preset}
        name = " ".join([row.command, *(f"{key}={value}" for key, value in shown.items())])
        other = partial(in_c, baseline, row) if baseline and row.beside_c else None
        own = partial(in_drunkard, cache, row)
        yield Comparison(name, own, other, same_answer=not row.ours_alone)

    for kind, name in (("Trick", "a TableGame"), ("TrickWithLists", "a TableGame with lists")):
        own = partial(in_drunkard, cache, users_game(kind))
        other = partial(in_c, baseline, war()) if baseline else None
        yield Comparison(f"simulate {name}", own, other)
        # The step's sample is too small for the means to be compared.
        yield Comparison(f"simulate {name}", own, partial(as_a_step, cache), False, "CardGame.step")

    report = ["report", "-o", folder / "report.html"]

    def first_report() -> dict[str, Any]:
        return by_the_clock(Path(tempfile.mkdtemp(dir=folder)), *report)

    def later_report() -> dict[str, Any]:
        by_the_clock(cache, *report)
        return by_the_clock(cache, *report)

    def play() -> dict[str, Any]:
        runs = [by_the_clock(cache, "play", "6 A / 7 K") for _ in range(STARTS)]
        return min(runs, key=lambda run: run["seconds"])

    yield Comparison("the first report, by the clock", first_report)
    yield Comparison("a later report, by the clock", later_report)
    yield Comparison("play of one deal, by the clock", play)


def agree(ours: dict[str, Any], theirs: dict[str, Any]) -> bool:
    if "mean_tricks" in ours:
        return bool(abs(theirs["mean_tricks"] / ours["mean_tricks"] - 1) < MEANS_AGREE_WITHIN)
    return all(ours[key] == theirs[key] for key in ours.keys() - {"seconds"})


def compare(comparison: Comparison, rounds: int) -> None:
    name, own, other, same_answer, peer = comparison
    runs = [[side() for side in (own, other) if side] for _ in range(rounds)]
    if other and same_answer and not agree(*runs[0]):
        sys.exit(f"{name}: the answers differ: {runs[0]}")
    for clock, label in (("seconds", name), ("processor", "    the same, in processor time")):
        if clock in runs[0][0]:
            best = [min(run[clock] for run in side) for side in zip(*runs, strict=True)]
            line = f"{label:82} {best[0]:7.3f} s"
            if other:
                line += f"  {peer} {best[1]:6.2f} s  ratio {best[1] / best[0]:5.1f}"
            print(line, flush=True)


def built_baseline(folder: Path) -> Path | None:
    if not shutil.which("cc"):
        print("There is no C compiler named cc, so the times of C are left out.")
        return None
    subprocess.run(["cc", "-O3", "-march=native", "-o", folder / "baseline", BASELINE], check=True)
    return folder / "baseline"


def peak_memory() -> None:
    for words in MEMORY_RUNS:
        run = run_process([sys.executable, "-m", "drunkard_reports", *words.split()])
        print(f"{words:68} peak {run.peak_megabytes:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time drunkard beside C.")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--only", default="", help="only the rows with this text in their name")
    parser.add_argument("--memory", action="store_true", help="measure peak memory instead")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    print(platform.platform(), "Python", platform.python_version())
    if options.memory:
        peak_memory()
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for work in comparisons(built_baseline(folder), folder):
            if options.only in work.name:
                compare(work, options.rounds)


if __name__ == "__main__":
    main()

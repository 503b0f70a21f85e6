"""Time drunkard beside baseline.c, and beside an earlier commit, in one run.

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
EARLIER = "5d8bcbc"
GAMES = 300_000
MEANS_AGREE_WITHIN = 0.015  # of two samples of that size: about six standard errors
ODDS = ["odds", "--deck", "10x1", "--pickup", "random", "--numeric", "1 4 5 8 9 / 2 3 6 7 10"]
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
    beside: str
    switches: dict[str, Any]
    preset: str = "drunkard"
    ours_alone: tuple[tuple[str, str], ...] = ()
    """Switches that the other side lacks. It then plays without them, for another answer."""


class Comparison(NamedTuple):
    name: str
    beside: str
    own: Side
    other: Side | None
    same_answer: bool = True


def census(deck: str, wrap: bool, pickup: str, face_down: int = 1, **ours_alone: str) -> Row:
    switches = {"deck": deck, "wrap": wrap, "face_down": face_down, "pickup": pickup}
    return Row("census", "C", switches, ours_alone=tuple(ours_alone.items()))


def war(beside: str, **switches: Any) -> Row:
    usual = {"deck": "13x4", "wrap": False, "face_down": 1, "pickup": "random"}
    return Row("simulate", beside, usual | switches)


ROWS = [
    war("C"),
    war("C", face_down=3),
    war("C", face_down=3)._replace(ours_alone=(("short", "last-up"),)),
    war("C", pickup="winner"),
    Row("simulate", "C", {}, "beggar"),
    war(EARLIER, players=3),
    war(EARLIER, players=3, face_down=3),
    war(EARLIER, players=4),
    war(EARLIER, winnings="side-shuffled"),
    war(EARLIER, pickup="last-pair", face_down=0),
    war(EARLIER, pickup="winner"),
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


def python(tree: Path, cache: Path, *arguments: object) -> Run:
    """Run Python on this tree's source, with its compiled code in this folder."""
    roots = os.pathsep.join(str(tree / root) for root in ("model", "proofs", "reports"))
    variables = os.environ | {"PYTHONPATH": roots, "NUMBA_CACHE_DIR": str(cache)}
    return run_process([sys.executable, *map(str, arguments)], variables)


def call(run: Callable[..., Run], row: Row, **changes: str) -> dict[str, Any]:
    games = GAMES if row.command == "simulate" else 0
    asked = {"preset": row.preset, "switches": row.switches | changes, "games": games}
    return dict(json.loads(run(ROOT / "benchmarks/one_call.py", json.dumps(asked)).output))


def in_c(baseline: Path, row: Row) -> dict[str, Any]:
    words = ["beggar"]
    if row.switches:
        deck, wrap, face_down, pickup = row.switches.values()
        words = [row.command, *deck.split("x"), str(int(wrap)), str(face_down), pickup]
    if row.command == "simulate":
        words.append(str(GAMES))
    run = run_process([str(baseline), *words])
    return {**json.loads(run.output), "seconds": run.processor_seconds}


def by_the_clock(run: Callable[..., Run], *words: object) -> dict[str, Any]:
    whole = run("-m", "drunkard_reports", *words)
    return {"seconds": whole.seconds, "processor": whole.processor_seconds}


def first_report(tree: Path, folder: Path) -> dict[str, Any]:
    cold = partial(python, tree, Path(tempfile.mkdtemp(dir=folder)))
    return by_the_clock(cold, "report", "-o", folder / "report.html")


def later(run: Callable[..., Run], warm_up: list[Any], *words: object) -> dict[str, Any]:
    by_the_clock(run, *warm_up)
    return by_the_clock(run, *words)


def comparisons(baseline: Path | None, earlier: Path | None, folder: Path) -> Iterator[Comparison]:
    ours = partial(python, ROOT, folder / "our code")
    theirs = partial(python, earlier, folder / "their code") if earlier else None
    for row in ROWS:
        shown = row.switches | dict(row.ours_alone) or {"rules": row.preset}
        name = " ".join([row.command, *(f"{key}={value}" for key, value in shown.items())])
        other = partial(call, theirs, row) if theirs else None
        if row.beside == "C":
            other = partial(in_c, baseline, row) if baseline else None
        own = partial(call, ours, row, **dict(row.ours_alone))
        yield Comparison(name, row.beside, own, other, same_answer=not row.ours_alone)

    def both(name: str, work: Any, own: Any, other: Any) -> Comparison:
        peer = partial(work, other) if other else None
        return Comparison(f"{name}, by the clock", EARLIER, partial(work, own), peer)

    small = ["odds", "--deck", "7x1", "--pickup", "random", "--numeric"]
    report = ["report", "-o", folder / "report.html"]
    yield both("odds --numeric, 10 cards", lambda run: later(run, small, *ODDS), ours, theirs)
    yield both("the first report", partial(first_report, folder=folder), ROOT, earlier)
    yield both("a later report", lambda run: later(run, report, *report), ours, theirs)


def agree(ours: dict[str, Any], theirs: dict[str, Any]) -> bool:
    if "mean_tricks" in ours:
        return bool(abs(theirs["mean_tricks"] / ours["mean_tricks"] - 1) < MEANS_AGREE_WITHIN)
    return all(ours[key] == theirs[key] for key in ours.keys() - {"seconds", "processor"})


def compare(comparison: Comparison, rounds: int) -> None:
    name, beside, own, other, same_answer = comparison
    runs = [[side() for side in (own, other) if side] for _ in range(rounds)]
    if other and same_answer and not agree(*runs[0]):
        sys.exit(f"{name}: the answers differ: {runs[0]}")
    for clock, label in (("seconds", name), ("processor", "    the same, in processor time")):
        if clock in runs[0][0]:
            best = [min(run[clock] for run in side) for side in zip(*runs, strict=True)]
            line = f"{label:82} {best[0]:7.3f} s"
            if other:
                line += f"  {beside:7} {best[1]:6.2f} s  ratio {best[1] / best[0]:5.1f}"
            print(line, flush=True)


def built_baseline(folder: Path) -> Path | None:
    if not shutil.which("cc"):
        print("There is no C compiler named cc, so the times of C are left out.")
        return None
    subprocess.run(["cc", "-O3", "-march=native", "-o", folder / "baseline", BASELINE], check=True)
    return folder / "baseline"


def checked_out(folder: Path) -> Path | None:
    archive = subprocess.run(["git", "-C", ROOT, "archive", EARLIER], capture_output=True)
    if archive.returncode:
        print(f"This clone lacks commit {EARLIER}, so its times are left out.")
        return None
    (folder / EARLIER).mkdir()
    subprocess.run(["tar", "-x", "-C", folder / EARLIER], input=archive.stdout, check=True)
    return folder / EARLIER


def peak_memory() -> None:
    for words in MEMORY_RUNS:
        run = run_process([sys.executable, "-m", "drunkard_reports", *words.split()])
        print(f"{words:68} peak {run.peak_megabytes:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time drunkard beside C and an earlier commit.")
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
        for work in comparisons(built_baseline(folder), checked_out(folder), folder):
            if options.only in work.name:
                compare(work, options.rounds)


if __name__ == "__main__":
    main()

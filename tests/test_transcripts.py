"""The whole output of every command, so that a change of wording or of a number shows as a diff.

To renew the files in tests/transcripts, run `make transcripts`, which is
`pytest tests/test_transcripts.py --renew-transcripts`. Then read the diff before you commit it.

A command belongs here only if it says the same on every machine: it samples with a fixed seed,
and its answer hangs on no time budget and no floating-point solver.
"""

import json
import pkgutil
import re
from pathlib import Path

import pytest

from drunkard.base.version import VERSION
from drunkard_proofs.lessons import TOPICS
from drunkard_reports.cli import commands
from support import ROOT

FOLDER = ROOT / "tests" / "transcripts"

# Each of these is recorded as text, and again with --json.
QUESTIONS = {
    "ask": [
        'ask --deck 4x1 --pickup random --reach "cards(1) <= 1" --reach "wins(1)"',
        'ask --rules school --deck 6x1 --reach "wins(2)" --within 10',
        'ask --rules home --reach "cards(1) <= 1" --reach "wins(1)" --games 20 --seed 1',
        'ask --deck 3x2 --winnings mixed --reach "cards(1) <= 1" --reach "wins(1)"',
        'ask --winnings mixed --reach "top(1) == A"',
    ],
    "blackjack": ["blackjack"],
    "cases": ["cases --deck 4x1", "cases --deck 3x2 --tie return --engine python"],
    "census": [
        "census --deck 6x1",
        "census --rules war --deck 3x2 --histograms",
        "census --rules giveaway --deck 6x1 --players 3",
        "census --rules beggar --deck=-:6,J:2",
        "census --deck 3..6x1 --no-wrap --pickup winner",
    ],
    "check": [
        "check",
        "check --rules home",
        "check --deck 6x1",
        "check --deck 5x1 --no-wrap --pickup winner",
        "check --deck 4x1 --pickup free",
        "check --deck 4x1 --vary wrap pickup=seat,random",
    ],
    "compare": [
        "compare --deck 6x1 --vary wrap --vary pickup=seat,winner",
        "compare --deck 3x2 --vary tie --games 50",
        'compare --deck 4x1 "1 4 / 2 3" --games 50',
    ],
    "export": ['export --deck 3x1 --pickup random -o game.drn "1 3 / 2"'],
    "fit": ["fit games.csv --deck 6x1 --vary wrap pickup"],
    "graph": [
        "graph --deck 3x1 -o graph.dot",
        "graph --deck 3x2 --tie discard",
        "graph --deck 5x1 --no-wrap --pickup winner",
    ],
    "odds": [
        'odds --deck 4x1 --pickup random "1 4 / 2 3"',
        "odds --rules home --deck 3x2 --within 5",
        "odds --rules war --deck 3x2",
        "odds --deck 3x1 --bias p",
        'odds --deck 4x1 --pickup free "1 4 / 2 3"',
    ],
    "play": [
        'play "6 A / 7 K" --trace',
        'play --rules war "A 2 3 4 5 9 / A 6 7 8 K 2" --trace',
        'play --rules home "A 9 / K 7" --seed 1',
        'play --rules giveaway --players 3 "A 9 / K 7 / 8 10"',
        "play --rules beggar --trace -- --J-/-Q--",
        'play --deck 4x1 --pickup free --best "1 4 / 2 3"',
        'play --tie discard "6 A 9 / 6 K 7 / 6 8" --trace',
        'play --tie return "6 10 / 6 A" --trace',
        'play --tie coin "6 10 / 6 A" --trace',
        'play --winnings mixed "A 9 9 / 9 K 9" --trace --seed 1',
        "play --deck 6x1 --deals games.csv",
    ],
    "rules": ["rules", "rules war", "rules beggar"],
    "simulate": [
        "simulate --rules home --games 20 --seed 1 --minutes 15",
        "simulate --rules war --games 20 --seed 1",
        "simulate --rules school --no-wrap --games 100 --seed 1",
    ],
    "tactical": [
        'tactical "7 9 J / 8 10 Q"',
        'tactical "7 9 J / 8 10 Q" --known',
        'tactical "7 9 J / 8 10 Q" --likes "3: Q 10 8" --likes "1: 8 10 Q"',
        'tactical "7 9 J / 8 10 Q / 6 A K" --play',
    ],
    "values": [
        "values",
        "values --rules war",
        "values --deck 4x1 --battles 2",
        'values "1 4" --deck 4x1 --pickup random',
        "values --real --deck 4x1 --pickup random",
    ],
    "verify": [
        "check --deck 5x1 --no-wrap --pickup winner --certificate loop.json",
        "verify loop.json",
    ],
}


def also_as_json(lines):
    for line in lines:
        command, _, arguments = line.partition(" ")
        yield line
        yield f"{command} --json {arguments}".strip()


TRANSCRIPTS = {
    **{name: list(also_as_json(lines)) for name, lines in QUESTIONS.items()},
    "report": ["report --deck 6x1 -o report.txt", "report --deck 6x1 -o report.txt --json"],
    "explain": ["explain", "explain loop --json", "explain limit --worksheet"],
    **{f"lesson-{topic}": [f"explain {topic}"] for topic in TOPICS},
}
PROGRESS = re.compile(r"\w+: [\d.]+% done, .*")  # shown only on a slow machine
GAMES = "seat 1,seat 2,winner,tricks\n1 3 5,2 4 6,2,3\n6 5 4,3 2 1,1,9\n"


def readable(output):
    """JSON gets a line for each key, and for each row of a table, so that a diff is narrow."""
    if not output.startswith("{"):
        return output
    lines = []
    for line in output.splitlines():
        # The last digits of an interval vary with the version of scipy.
        answer = json.loads(line, parse_float=lambda number: float(f"{float(number):.9g}"))
        for key, value in answer.items():
            is_table = isinstance(value, list) and any(isinstance(row, dict) for row in value)
            for part in value if is_table else [value]:
                lines.append(f"{key}: {json.dumps(part, ensure_ascii=False)}\n")
    return "".join(lines)


def record(cli, line, seen):
    """What a command prints, its status, and each file that it is the first to write."""
    answer = cli(line)
    parts = [f"$ drunkard {line}\n", readable(answer.out)]
    for message in answer.err.splitlines():
        if not PROGRESS.fullmatch(message):
            parts.append(f"[stderr] {message}\n")
    if answer.status:
        parts.append(f"[status {answer.status}]\n")
    for path in sorted(set(Path().iterdir()) - seen):
        seen.add(path)
        parts.append(f"[file {path}]\n{path.read_text(encoding='utf-8')}")
    return "".join(parts).replace(VERSION, "VERSION").replace(str(Path.cwd()), "FOLDER")


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_the_output_is_as_recorded(name, cli, tmp_path, monkeypatch, pytestconfig):
    monkeypatch.chdir(tmp_path)
    games = Path("games.csv")
    games.write_text(GAMES)
    seen = {games}
    transcript = "\n".join(record(cli, line, seen) for line in TRANSCRIPTS[name])
    recorded = FOLDER / f"{name}.txt"
    if pytestconfig.getoption("--renew-transcripts"):
        recorded.write_text(transcript, encoding="utf-8", newline="\n")
    assert transcript == recorded.read_text(encoding="utf-8")


def test_every_command_has_a_transcript_and_no_file_is_stale():
    names = {module.name for module in pkgutil.iter_modules(commands.__path__)}
    assert names - set(TRANSCRIPTS) == {"completion"}  # that script is click's
    assert {path.stem for path in FOLDER.iterdir()} == set(TRANSCRIPTS)

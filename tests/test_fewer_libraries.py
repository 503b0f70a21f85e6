"""Small questions have the same answers where libraries are missing, as they are in a browser."""

import json
import subprocess
import sys

import pytest

from drunkard_proofs.lessons import TOPICS
from support import ENVIRONMENT

ACCELERATORS = ["numba", "llvmlite", "flint"]
ALL_COMPILED = [*ACCELERATORS, "numpy", "scipy", "matplotlib", "psutil", "python_calamine"]
ANSWER_WITHOUT = """
import contextlib, io, json, shlex, sys, threading

missing, threads, commands = json.load(sys.stdin)
sys.modules.update(dict.fromkeys(missing))

def refuse(thread):
    raise RuntimeError("can't start new thread")

if not threads:
    threading.Thread.start = refuse
from drunkard_reports.cli.main import run

answers = []
for command in commands:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert run([*shlex.split(command), "--json"]) == 0, command
    answers.append(json.loads(printed.getvalue()))
json.dump(answers, sys.stdout)
"""


def answers_without(missing, commands, folder, threads=True):
    done = subprocess.run(
        [sys.executable, "-c", ANSWER_WITHOUT],
        input=json.dumps([missing, threads, commands]),
        env=ENVIRONMENT,
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def comparable(answer):
    """Without the engine's name, and without the last digits, in which libraries differ."""
    if isinstance(answer, dict):
        return {key: comparable(part) for key, part in answer.items() if key != "engine"}
    if isinstance(answer, list):
        return list(map(comparable, answer))
    return pytest.approx(answer, rel=1e-8) if isinstance(answer, float) else answer


@pytest.fixture
def same_without(cli, tmp_path, monkeypatch):
    def compare(missing, commands, **settings):
        for name in ("bare", "usual"):
            (tmp_path / name).mkdir()
        bare = answers_without(missing, commands, tmp_path / "bare", **settings)
        monkeypatch.chdir(tmp_path / "usual")
        for command, answer in zip(commands, bare, strict=True):
            usual = cli(f"{command} --json").json
            assert answer | {"engine": None} == comparable(usual) | {"engine": None}, command
        return [
            {page.name: page.read_text(encoding="utf-8") for page in (tmp_path / name).iterdir()}
            for name in ("bare", "usual")
        ]

    return compare


def test_with_no_compiled_library_and_no_threads(same_without):
    unsampled = [topic for topic in TOPICS if topic != "six-beats-ace"]
    commands = [
        "play '6 A / 7 K' -o game.html",
        "play --rules home --seed 3 '... / ...'",
        "values --rules war",
        "graph --deck 4x1 -o graph.svg",
        "census --deck 3x2",
        "check --deck 4x1",
        "check --deck 6x1",
        "check --deck 5x1 --pickup random",
        "check --deck 3x2 --pickup free",
        "check --rules home",
        "simulate --games 100 --seed 5",
        "simulate --deck 4x3 --players 3 --pickup random --games 1000",
        *(f"explain {topic} -o {topic}.html" for topic in unsampled),
    ]
    bare, usual = same_without(ALL_COMPILED, commands, threads=False)
    assert len(bare) == 2 + len(unsampled)
    assert bare == usual


def test_a_lesson_samples_fewer_games_with_no_fast_engine(cli, tmp_path):
    [bare] = answers_without(ALL_COMPILED, ["explain six-beats-ace"], tmp_path, threads=False)
    usual = cli("explain six-beats-ace --json").json
    assert "Each row is 200 shuffled deals. [sampled]" in bare["text"]
    assert bare["verified"] == usual["verified"]
    keys = [page["text"].split("Answer 1")[1].split("Answer 6")[0] for page in (bare, usual)]
    assert keys[0] == keys[1]


def test_without_the_accelerators(same_without):
    commands = [
        "odds --deck 5x1 --pickup random",
        "odds --deck 3x2 --winnings side-shuffled",
        "census --deck 7x1 --pickup winner",
        "check --deck 6x1 --no-wrap --pickup loser",
        "tactical '6 7 9 9 J A / 6 8 9 Q K A'",
        "tactical --known '7 9 J / 8 10 Q'",
        "blackjack --decks inf",
        "explain gamblers-ruin --rules war",
    ]
    same_without(ACCELERATORS, commands)


def test_a_report_without_the_accelerators(cli, tmp_path):
    answers_without(ACCELERATORS, ["report --deck 3x1 -o bare.txt"], tmp_path)
    assert cli("report --deck 3x1 -o", tmp_path / "usual.txt").status == 0
    bare, usual = (
        [line for line in (tmp_path / name).read_text().split("\n\n") if "Engine:" not in line]
        for name in ("bare.txt", "usual.txt")
    )
    assert bare == usual

"""An answer reaches the user whatever happens to a file, and a lost output is no crash."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import drunkard
from drunkard.base import limits
from support import COMMAND, ENVIRONMENT

LONG_GAME = ["play", "--rules", "school", "0 2 3 5 6 / 4 1 9 7 8"]


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("census --deck 4x1 -o a.csv", "Endless"),
        ("census --deck 3..4x1 --json -o a.txt", '"endless": 8'),
        ("compare --deck 4x1 --vary wrap -o a.md", "endless"),
        ("graph --deck 4x1 -o a.svg", "Endless: 8 deals"),
        ("values -o a.png", "21/5"),
        ("values --certificate a.json", "21/5"),
        ("check --deck 4x1 --certificate a.json", "never end"),
        ("simulate --deck 4x1 --games 10 -o a.json", "10 games"),
        ("play '6 A / 7 K' -o a.html", "every 8 tricks"),
        ("play '6 A / 7 K' -o a.csv", "every 8 tricks"),
        ("explain side-pile -o a.html", "The argument"),
        ("report --deck 3x1 -o a.md", "Rules: deck=3x1"),
        ("rules war -o a.toml", "face_down = 3"),
    ],
)
def test_the_answer_survives_a_full_disk(cli, tmp_path, monkeypatch, words, answer):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", full_disk)
    done = cli(words)
    assert (done.status, list(tmp_path.iterdir())) == (2, [])
    assert answer in done.out
    assert "No space left" in done.err
    assert not any(boast in done.out + done.err for boast in ("Wrote", "wrote", "report is in"))


def in_shell(redirection, *words):
    script = f'"$@" {redirection}; exit ${{PIPESTATUS[0]}}'
    command = ["bash", "-c", script, "bash", *COMMAND, *words]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, timeout=60)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")
@pytest.mark.parametrize("words", [["--help"], LONG_GAME, [*LONG_GAME, "--full", "--json"]])
@pytest.mark.parametrize(("redirection", "told"), [(">/dev/full", "No space"), (">&-", "Bad file")])
def test_a_lost_output_is_one_line(words, redirection, told):
    done = in_shell(redirection, *words)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert f"cannot write to standard output: {told}" in done.stderr


def test_a_closed_standard_error_loses_no_answer():
    done = in_shell("2>&-", *LONG_GAME, "--players", "3")
    assert (done.returncode, "417 tricks" in done.stdout) == (0, True)


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_reader_that_leaves_is_no_rejection(flags):
    cards = [str(rank) for rank in range(1, 201)]
    deal = f"{' '.join(cards[::2])} / {' '.join(cards[:0:-2])}"
    words = ["play", "--deck", "200x1", "--pickup", "random", "--max-tricks", "3000", deal]
    done = in_shell("| head -c 100", *words, "--full", *flags)
    assert (done.returncode, done.stderr, len(done.stdout)) == (141, "", 100)


@pytest.mark.parametrize("flags", ["", "--json"])
def test_tricks_are_printed_while_they_are_played(cli, monkeypatch, capsys, flags):
    from drunkard_reports.formats import text

    monkeypatch.setattr(text, "_ROWS_ALIGNED_AT_ONCE", 50)
    trace, printed = drunkard.Game.trace, []

    def watched(game):
        for number, trick in enumerate(trace(game)):
            if number == 400:
                printed.append(capsys.readouterr().out)
            yield trick

    monkeypatch.setattr(drunkard.Game, "trace", watched)
    rest = cli(f"{flags} ".join(["play ", "--full"]), *LONG_GAME[1:]).out
    assert len(printed[0]) > 4 * len(rest)
    if flags:
        assert [row["trick"] for row in json.loads(printed[0] + rest)["trace"]] == [*range(1, 418)]


def test_a_file_of_too_many_tricks_is_refused_after_the_answer(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "TRICKS_IN_A_FILE", 400)
    done = cli("", *LONG_GAME, "--full", "-o", tmp_path / "game.html")
    assert (done.status, "417 tricks" in done.out, "at most 400" in done.err) == (2, True, True)


def test_a_worker_that_joins_late_is_checked_too():
    distributed = pytest.importorskip("distributed")
    from drunkard.jobs.cluster import cluster_pool

    def become_another_version():
        __import__("drunkard").__version__ = "0.0.1"

    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 60}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=1, **settings) as cluster,
        distributed.Client(cluster) as client,
        cluster_pool(cluster.scheduler_address) as pool,
    ):
        assert pool.submit(abs, -3)(None) == 3
        client.restart()
        client.run(become_another_version)
        with pytest.raises(drunkard.InputError, match=r"has drunkard 0\.0\.1"):
            pool.submit(sys.exit, 1)(None)

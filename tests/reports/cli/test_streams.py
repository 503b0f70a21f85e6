"""A long output is printed as it comes, and a lost one is no crash."""

import json
import subprocess
from pathlib import Path

import pytest

import drunkard
from drunkard.base import limits
from support import COMMAND, ENVIRONMENT

LONG_GAME = ["play", "--rules", "school", "0 2 3 5 6 / 4 1 9 7 8"]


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

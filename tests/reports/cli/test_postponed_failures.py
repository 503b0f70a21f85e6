"""An answer reaches the user whatever happens to a file."""

import os

import pytest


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

"""What all commands share: errors, statuses, files and start-up."""

import os
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import networkx as nx
import pytest

from drunkard.games.war.switches import SWITCHES
from drunkard_reports.cli import commands
from support import COMMAND, ENVIRONMENT


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("values --pickup winer", 'did you mean "winner"'),
        ("values --deck 37", "36, 32, 52, 54"),
        ("values --deck 2x4", "--no-wrap"),
        ("values --deck 0x4", "at least 2 cards"),
        ("values --deck 999999999999x999999999999", "1,024"),
        ("values --deck a:1,a:2,b:1", "more than once"),
        ("values --players 9", "from 2 to 8"),
        ("values --deck 3x1 --players 4", "too few"),
        ("values --face-down -1", "from 0"),
        ("values --bias 3/2", "from 0 to 1"),
        ("values --bias 1/2 --pickup seat", "bias needs"),
        ("values --rules wor", '"war"'),
        ("values --wrapp", "--wrap"),
        ("census --deck 4x1 --threads 0", "from 1"),
        ("sensus", '"census"'),
        ("play", "give a deal"),
        ("report -o report.docx", ".html"),
        ("report -o no/such/folder/report.html", "no folder"),
        ("graph --deck 3x1 -o .", "is a folder"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, words, told):
    answer = cli(words)
    assert (answer.status, answer.out) == (2, "")
    assert told in answer.err
    assert answer.err.count("\n") == 1


@pytest.mark.parametrize(("words", "instead"), [("census", "simulate"), ("graph", "census")])
def test_a_job_too_large_gets_status_3(cli, words, instead):
    answer = cli(words)
    assert answer.status == 3
    assert instead in answer.err


def test_json_has_a_format_and_every_switch(cli):
    answer = cli("play --json --rules war --face-down 2", "A 6 / K 7").json
    assert answer["format"] == 1
    not_set = {"bias", "upsets", "tie", "count_after"}
    assert set(answer["rules"]) == set(SWITCHES) - not_set
    assert (answer["rules"]["deck"], answer["rules"]["face_down"]) == ("52", 2)


@pytest.mark.parametrize("arguments", [["--help"], ["play", "A 6 / K 7"]])
def test_help_and_play_load_no_slow_library(arguments):
    script = (
        "import sys; from drunkard_reports.cli.main import run; status = run(sys.argv[1:]);"
        "slow = {'numba', 'numpy', 'sympy', 'networkx', 'matplotlib', 'scipy', 'jinja2', 'rich'};"
        "slow |= {'drunkard.jobs.running', 'drunkard.notation.table', 'drunkard_reports.figures'};"
        "slow |= {'difflib', 'tomllib'};"
        "sys.exit(status or sorted(slow & set(sys.modules)) or 0)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], env=ENVIRONMENT, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_failed_write_leaves_the_old_file(cli, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "graph.dot"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    answer = cli("graph --deck 3x1 -o", path)
    assert (answer.status, path.read_text(), list(tmp_path.iterdir())) == (2, "old", [path])
    assert "No space left" in answer.err


def test_graph_files(cli, tmp_path):
    words = "graph --deck 5x1 --no-wrap --pickup winner --json -o"
    answer = cli(words, tmp_path / "g.graphml").json
    read = nx.read_graphml(tmp_path / "g.graphml")
    assert len(read) == answer["positions"]
    assert sorted(map(len, nx.simple_cycles(read))) == [c["period"] for c in answer["cycles"]]
    assert sum(cycle["deals"] for cycle in answer["cycles"]) == 30

    cli(words, tmp_path / "g.dot")
    assert (tmp_path / "g.dot").read_text().count("->") == read.number_of_edges()
    cli(words, tmp_path / "g.svg")
    assert all(re.fullmatch(r"n\d+", node) for node in read)  # the schema allows no space or slash
    names = {label for _, label in read.nodes(data="label")}
    assert names <= set(ElementTree.parse(tmp_path / "g.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("flags", "sentence"),
    [
        ("", "the Six (3/5) lies between the Jack and the Queen"),
        ("", "Only the King and the Ace are worth more"),
        ("--deck 54", "the Joker (27/37) lies between the Jack and the Queen"),
        ("--no-wrap", "Only the Ace is worth more"),
        ("--deck 3x4", "No rank is worth more"),
    ],
)
def test_conclusions_follow_the_deck(cli, flags, sentence):
    assert sentence in cli(f"values {flags}").out


def test_help_lists_every_command_once_by_purpose(cli):
    text = cli("--help").out.split("Start here:")[1]
    listed = re.findall(r"^  (\w+)  ", text, re.MULTILINE)
    assert sorted(listed) == [module.name for module in pkgutil.iter_modules(commands.__path__)]
    assert listed[0] == "report"
    assert listed[listed.index("blackjack") + 1 :] == ["completion"]


@pytest.mark.skipif(not shutil.which("bash"), reason="no bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ce", "census"),
        ("play --no-w", "--no-wrap"),
        ("play --pickup win", "winner"),
        ("values --rules bat", "bataille"),
        ("explain six", "six-beats-ace"),
        ("nonsense --vers", "--version"),
    ],
)
def test_a_shell_completes(tmp_path, typed, offered):
    program = tmp_path / "drunkard"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    program.chmod(0o755)
    script = (
        f'eval "$(drunkard completion bash)"; COMP_WORDS=(drunkard {typed}); '
        f'COMP_CWORD={len(typed.split())}; _drunkard_completion drunkard; echo "${{COMPREPLY[0]}}"'
    )
    environment = ENVIRONMENT | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", script], env=environment, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{offered}\n", "")

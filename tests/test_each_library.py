"""One use of each library that the transcripts do not reach.

`make test-lowest` runs both files with the oldest releases that pyproject.toml admits.
"""

import sys
from fractions import Fraction

import pytest
import xlsxwriter

import drunkard
from drunkard_reports.cli.progress import showing_stages


@pytest.mark.parametrize(("deck", "engine"), [("7x1", "backward"), ("4x2", "lockstep")])
def test_numba_compiles_a_census(deck, engine):
    rules = drunkard.rules(deck=deck)
    compiled, plain = (drunkard.census(rules, engine=name) for name in (engine, "python"))
    assert (compiled.wins, compiled.endless) == (plain.wins, plain.endless)


@pytest.mark.parametrize("preset", ["home", "beggar"])
def test_numba_compiles_a_sample(preset):
    rules = drunkard.rules(preset)
    compiled = drunkard.simulate(rules, games=10, engine="compiled")
    assert compiled == drunkard.simulate(rules, games=10, engine="python")


@pytest.mark.parametrize("engine", ["python", "implicit"])
def test_scipy_and_flint_solve_a_chain(engine):
    rules, deal = drunkard.rules(deck="6x1", pickup="random"), "1 4 5 / 2 3 6"
    exact = drunkard.odds(rules, deal).wins[0]
    low, high = drunkard.odds(rules, deal, numeric=True, engine=engine).wins[0]
    assert Fraction(low) <= exact <= Fraction(high)


def test_numba_and_scipy_solve_every_hand():
    rules = drunkard.rules(deck="3x2", winnings="mixed")
    low, high = drunkard.odds(rules, numeric=True, engine="mixed").draw
    assert Fraction(low) <= drunkard.odds(rules).draw <= Fraction(high)


@pytest.mark.parametrize(
    ("command", "name", "mark"),
    [
        ("values", "chart.png", b"PNG"),
        ("values", "chart.pdf", b"%PDF"),
        ("values", "table.xlsx", b"xl/workbook.xml"),
        ("graph --deck 4x1", "graph.graphml", b"<node "),
        ("explain closed-form", "lesson.html", b"<mfrac>"),
        ("explain closed-form", "lesson.pdf", b"%PDF"),
    ],
)
def test_a_file_is_written(cli, tmp_path, command, name, mark):
    answer = cli(f"{command} -o", tmp_path / name)
    assert answer.status == 0, answer.err
    assert mark in (tmp_path / name).read_bytes()


def test_calamine_reads_a_workbook(cli, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "deal.xlsx") as book:
        book.add_worksheet().write_row(0, 0, ["6 A", "7 K"])
    assert cli("play --json --deals", tmp_path / "deal.xlsx").json["deal"] == "6 A / 7 K"


def test_rich_shows_progress_in_a_terminal(cli, capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "100%" in cli("census --deck 6x1").err
    with showing_stages() as stage:
        stage("Counting")
    assert "Counting" in capsys.readouterr().err


def test_click_writes_a_completion_script(cli):
    assert "_DRUNKARD_COMPLETE" in cli("completion zsh").out


def test_dask_shares_out_a_census():
    distributed = pytest.importorskip("distributed")
    rules = drunkard.rules(deck="6x1")
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        assert drunkard.census(rules, scheduler=cluster.scheduler_address) == drunkard.census(rules)

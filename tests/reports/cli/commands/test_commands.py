"""What single commands add to the model."""

import csv
import io
import json
import subprocess

import pytest

import drunkard
from support import COMMAND, ENVIRONMENT, SAMPLES


def test_a_deal_on_standard_input():
    done = subprocess.run(
        [*COMMAND, "play"],
        input="Я: 6 Т\nТы: 7 К".encode("cp1251"),
        env=ENVIRONMENT,
        capture_output=True,
    )
    assert b"6 A / 7 K" in done.stdout


def test_many_deals_with_a_bad_row(cli, tmp_path):
    deals = ["6 A / 7 K", "A / K / Q", "6 7 8 / 9 10 J"] * 100
    (tmp_path / "deals.txt").write_text("\n".join([*deals, "6 Z / 7"]))
    answer = cli("play --json --pickup random --deals", tmp_path / "deals.txt")
    assert answer.status == 2
    assert "line 301" in answer.err
    for deal, row in zip(deals, map(json.loads, answer.out.splitlines()), strict=True):
        assert (
            row["tricks"]
            == drunkard.play(drunkard.rules(pickup="random"), deal, seed=row["seed"]).tricks
        )


def test_a_trace_is_short_and_marks_the_repeat(cli):
    assert "this position repeats" in cli("play --trace", "6 A / 7 K").out
    long_game = cli("play --trace --rules school", "0 2 3 5 6 / 4 1 9 7 8").out
    assert "387 tricks not shown" in long_game
    assert "one possible game" in cli("play --pickup random --seed 3", "6 A / 7 K").out
    assert cli("play --max-tricks 2", "6 A / 7 K").status == 3


def test_compare_marks_exact_and_sampled_rows(cli):
    rows = cli("compare --json --deck 6x1 --games 500 --vary wrap pickup=seat,random").json["rows"]
    assert [(row["basis"], row["endless"]) for row in rows] == [
        ("exact", 0),
        ("sampled", 0),
        ("exact", 381),
        ("sampled", 0),
    ]


def test_ending_this_deal_is_not_ending_every_deal(cli):
    rows = cli("compare --json --deck 4x1", "1 4 / 2 3").json["rows"]
    found = {str(*row["changes"].values()): row for row in rows if row["ends_this_deal"]}
    assert found["False"]["every_deal"]["verdict"] == "endless"
    assert found["loser"]["every_deal"]["verdict"] == "ends"


def test_a_range_of_decks_in_each_format(cli, tmp_path):
    words = "census --deck 4..7x1 --no-wrap --pickup winner"
    assert cli(words, "--format", "b-file").out.splitlines()[1:] == ["4 0", "5 30", "6 0", "7 2304"]
    rows = list(csv.DictReader(io.StringIO(cli(words, "--format", "csv").out)))
    assert (rows[3]["deck"], rows[3]["endless"]) == ("7x1", "2304")
    for name, piece in (("t.md", "| 2,304 |"), ("t.tex", "& 2,304 &")):
        cli(words, "-o", tmp_path / name)
        assert piece in (tmp_path / name).read_text()
    assert cli("census --estimate --json --deck 14x1").json["deals"] == 87178291200
    assert "years" in cli("census --estimate --deck 256x4").out


def test_check_statuses(cli, tmp_path):
    assert cli("check --deck 6x1 --expect ends").status == 0
    assert cli("check --deck 4x1 --expect ends").status == 1
    assert cli("check --pickup random --short last-card --budget 0").status == 3
    assert cli("check --pickup random --budget 0 --expect ends").status == 1
    answer = cli("check --json --rules school --certificate", tmp_path / "c.json").json
    assert (answer["verdict"], answer["certified"], list(tmp_path.iterdir())) == ("ends", False, [])


def test_verify_holds_a_certificate_to_the_rules_asked_for(cli):
    path = SAMPLES / "certificate-format-1-loop.json"
    assert cli("verify --json", path).json["claim"] == "endless"
    assert cli("verify --wrap", path).status == 1


@pytest.mark.parametrize(
    ("flags", "rows"),
    [
        ("--pickup winner+loser", "6 A / 7 K\n6 / 7 / 8\nA / K\n"),
        ("--rules beggar", "-J-Q/--K-A\nJ/-/-\nQ-/K-\n"),
    ],
)
def test_a_row_with_players_that_the_rules_refuse_stops_nothing(cli, tmp_path, flags, rows):
    (path := tmp_path / "deals.txt").write_text(rows)
    answer = cli(f"play --json {flags} --deals", path)
    assert [json.loads(line)["line"] for line in answer.out.splitlines()] == [1, 3]
    assert (answer.status, "line 2: " in answer.err) == (2, True)


def test_a_rules_file_is_not_written_under_the_name_of_a_workbook(cli, tmp_path):
    answer = cli("rules war -o", tmp_path / "house.xlsx")
    assert (answer.status, list(tmp_path.iterdir())) == (2, [])
    assert "house.toml" in answer.err

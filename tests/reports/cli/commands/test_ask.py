"""`ask` as a person meets it."""

import csv
import shlex

import pytest

COMEBACK = "--reach 'cards(1) <= 1' --reach 'wins(1)'"


@pytest.mark.parametrize("flags", ["--deck 4x1 --pickup random", "--rules war-home --games 5000"])
def test_the_printed_command_replays_the_example(cli, flags):
    example = cli(f"ask --json {flags} {COMEBACK}").json["example"]
    replay = cli(f"ask {flags} {COMEBACK}").out.split("To see that game: drunkard ")[1]
    game = cli("", *shlex.split(replay.splitlines()[0]), "--json").json
    assert (game["winner"], game["tricks"]) == (1, example["met_after"][1])


@pytest.mark.parametrize(
    ("flags", "told"),
    [("--deck 4x1", "There is no such game. [exact]"), ("--games 9", "No such game was seen")],
)
def test_only_an_exact_answer_rules_a_game_out(cli, flags, told):
    assert told in cli(f"ask {flags} --reach 'cards(1) > 36'").out
    assert cli(f"ask --json {flags} --reach 'cards(1) > 36'").json["example"] is None


def test_the_table(cli, tmp_path):
    cli(f"ask --deck 4x1 --pickup random {COMEBACK} -o", tmp_path / "a.csv")
    [row] = csv.DictReader((tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["chance_exact"], row["reach"]) == ("1/6", "cards(1) <= 1; wins(1)")


def test_the_deal_sets_the_seats(cli):
    assert cli("ask --json --reach 'wins(3)'", "6 / 7 / 8").json["chance"] == "1"
    refused = cli("ask --reach 'wins(3)'", "6 / 7")
    assert refused.status == 2
    assert "no seat" in refused.err

"""A table that leaves its answer keeps its caveats, its text and its numbers."""

import csv
import io
import os
import subprocess
import zipfile

import pytest
from python_calamine import CalamineWorkbook

import drunkard
from drunkard_reports.formats.workbook import as_workbook
from support import COMMAND


def sheets(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


@pytest.mark.parametrize(
    ("words", "caveat"),
    [
        ("values --players 3", "model is for two players"),
        ("values --players 3 --table matrix", "model is for two players"),
        ("values --rules giveaway", "the aim is to lose them"),
        ("values --deck 6x1 --players 3 6", "model is for two players"),
        ("values --real --deck 4x2", "never end, and are scored as even"),
        ("values --real --deck 4x1 --goal giveaway", "real play counts wins"),
        ("simulate --deck 4x1 --pickup free --games 20", "choose at random"),
        ("simulate --deck 4x1 --pickup free --games 20 --table histogram", "choose at random"),
        ("simulate --rules home --deck 8x1 --games 50 --max-tricks 9", "left out of the lengths"),
        ("odds --deck 3x1 --pickup free", "chooses what is best"),
        ("compare --deck 4x1 --vary pickup=seat,free --games 20", "choose at random"),
        ("check --deck 4x1 --vary wrap '1 4 / 2 3'", "only about games from the deal 1 4 / 2 3"),
        ("check --deck 2x2 --no-wrap --vary wrap", "Left out"),
        ("play --pickup random '6 A / 7 K'", "one possible game"),
    ],
)
def test_a_caveat_travels_with_its_table(cli, tmp_path, words, caveat):
    latex = cli(f"{words} --format latex").out
    assert latex.count(caveat) >= latex.count(r"\caption") > 0
    markdown = cli(f"{words} --format markdown").out
    assert markdown.count(caveat) >= markdown.count("\n|:--") + markdown.count("\n|--:") > 0
    assert caveat in cli(f"{words} --format csv").err
    answer = cli(f"{words} --json -o", tmp_path / "table.xlsx").json
    assert any(caveat in said for said in answer["caveats"])
    assert sheets((tmp_path / "table.xlsx").read_bytes())["Notes"] == [
        [said] for said in answer["caveats"]
    ]


def test_a_chart_has_the_caveats_too(cli, tmp_path):
    cli("values --players 3 -o", tmp_path / "values.svg")
    assert "for two players" in (tmp_path / "values.svg").read_text(encoding="utf-8")


def test_the_rules_of_blackjack_travel_too(cli):
    assert "the dealer stands on every 17" in cli("blackjack --format latex --table table").out


def test_hands_travel_as_a_deal_does(cli):
    assert "Deal: 7 9 / 8 10" in cli("tactical '7 9 / 8 10' --format markdown").out


@pytest.mark.parametrize(
    "words",
    [
        "values --deck Дама:2,Туз:1,07:1",
        "values --table matrix",
        "census --deck 3..5x1 --histograms",
        "compare --deck 4x1 --vary pickup=seat,random --games 30",
        "cases --deck 4x1",
        "play '6 A / 7 K'",
        "odds --deck 4x2",
        "graph --deck 4x1 --no-wrap",
    ],
)
def test_a_workbook_holds_what_the_csv_file_does(cli, tmp_path, words):
    assert cli(f"{words} -o", tmp_path / "table.xlsx").status == 0
    table = sheets((tmp_path / "table.xlsx").read_bytes())["Table"]
    lines = csv.reader(io.StringIO(cli(f"{words} --format csv").out))
    for row, line in zip(table, lines, strict=True):
        for cell, text in zip(row, line, strict=True):
            assert cell == (text if isinstance(cell, str) else float(text))


def test_counts_are_numbers_and_ranks_are_text(cli, tmp_path):
    cli("census --deck 4x1 -o", tmp_path / "census.xlsx")
    cli("values -o", tmp_path / "values.xlsx")
    header, row = sheets((tmp_path / "census.xlsx").read_bytes())["Table"]
    assert row[header.index("deals")] == 24
    assert sheets((tmp_path / "values.xlsx").read_bytes())["Table"][1][:3] == ["6", 0.6, "3/5"]


def test_a_workbook_of_cases_is_read_back(cli, tmp_path):
    cli("cases --deck 4x1 -o", tmp_path / "cases.xlsx")
    played = cli(
        "play --deck 4x1 --expect --deals", tmp_path / "cases.xlsx", "-o", tmp_path / "a.xlsx"
    )
    assert played.status == 0
    header, *rows = sheets((tmp_path / "a.xlsx").read_bytes())["Table"]
    assert {row[header.index("agrees")] for row in rows} == {True}


def test_no_cell_is_turned_into_something_else():
    texts = ["=1+1", "{=A1}", "3/5", "007", "1e5", "-x", "https://a.example", "<r>В</r>", "_x0041_"]
    numbers = [10**15 - 1, 0.1 + 0.2, 5e-324]
    cells = [*texts, *numbers, 10**15 + 1, float("inf")]
    content = as_workbook([{"cell": cell} for cell in cells], [])
    [_, *rows] = sheets(content)["Table"]
    assert [cell for [cell] in rows] == [*texts, *numbers, "1000000000000001", "inf"]
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize("record", [{"a": "7" * 32_768}, dict.fromkeys(map(str, range(16_385)), 1)])
def test_what_a_sheet_cannot_hold_is_refused_and_not_cut(record):
    with pytest.raises(drunkard.InputError, match=r"write it as \.csv"):
        as_workbook([record], [])


@pytest.mark.parametrize("kind", ["csv", "markdown"])
def test_a_table_on_standard_output_is_utf_8_in_any_locale(kind):
    words = ["odds", "--deck", "В:1,Д:1,Т:1", "В / Д Т", "--format", kind]
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.run([*COMMAND, *words], env=western, capture_output=True, check=True)
    assert "В / Д Т" in printed.stdout.decode("utf-8")

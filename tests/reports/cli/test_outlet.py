"""Tables and charts as files of their own."""

import csv
import io
import json
import re
import shutil
import subprocess
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

TABLE_COMMANDS = {
    "values --deck 4x1": ("value_exact", "4/5"),
    "values --deck 4x1 --real": ("real_value_exact", "0"),
    "census --deck 4x1": ("endless", "8"),
    "compare --deck 4x1 --vary wrap": ("endless", "8"),
    "graph --deck 4x1": ("period", "8"),
    "graph --deck 3x1": ("endless", "0"),
    "check --deck 4x1": ("verdict", "endless"),
    "odds --deck 4x1 --pickup random '1 4 / 2 3'": ("wins_1_exact", "7/10"),
    "simulate --deck 4x1 --games 50": ("games", "50"),
    "tactical --deck 4x1 '1 4 / 2 3'": ("draw_exact", "1"),
    "play '6 A / 7 K'": ("after", "A / K 6 7"),
}


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("words", TABLE_COMMANDS)
def test_every_table_goes_to_every_format(cli, tmp_path, words):
    def written(ending):
        answer = cli(f"{words} -o", tmp_path / f"table{ending}")
        assert (answer.status, "Wrote" in answer.out) == (0, True), answer.err
        return (tmp_path / f"table{ending}").read_text(encoding="utf-8")

    column, value = TABLE_COMMANDS[words]
    first = rows_of(written(".csv"))[0]
    assert (first[column], "=" in first["rules"]) == (value, True)
    assert cli(f"{words} --format csv").out == written(".csv")
    flags = "--json --full" if "play" in words else "--json"
    assert json.loads(written(".json")) == cli(f"{words} {flags}").json
    assert "<table>" in MarkdownIt().enable("table").render(written(".md"))
    assert r"\bottomrule" in written(".tex")


def test_the_table_of_blackjack_is_its_strategy(cli):
    moves = {row["hand"]: row for row in rows_of(cli("blackjack --format csv").out)}
    assert (moves["hard 16"]["against_6"], moves["hard 16"]["against_7"]) == ("stop", "draw")


def test_a_file_of_deals_gives_a_row_for_each(cli, tmp_path):
    (tmp_path / "deals.txt").write_text("6 A / 7 K\nA / K\n")
    printed = cli("play --json --deals", tmp_path / "deals.txt", "-o", tmp_path / "games.csv").out
    assert [json.loads(line)["outcome"] for line in printed.splitlines()] == ["endless", "win"]
    rows = rows_of((tmp_path / "games.csv").read_text())
    assert [(row["line"], row["period"], row["winner"]) for row in rows] == [
        ("1", "8", ""),
        ("2", "", "1"),
    ]


def test_no_table_is_dropped_in_silence(cli):
    rows = rows_of(cli("census --deck 3..4x1 --histograms --format csv").out)
    counts = [(row["deck"], row["tricks"], row["period"], row["count"]) for row in rows]
    assert counts[4:] == [("4x1", "2", "", "12"), ("4x1", "4", "", "4"), ("4x1", "", "8", "8")]
    for shown in ("--format markdown", "--format latex", ""):
        assert (
            "periods of the endless games" in cli(f"census --deck 3..4x1 --histograms {shown}").out
        )
    assert cli("census --deck 3..4x1 --histograms --format b-file").status == 2

    assert "power" in cli("values --battles 2 --format csv").err
    assert rows_of(cli("values --format csv --table matrix").out)[0]["becomes_A_exact"] == "4/35"
    wrong = cli("values --format csv --table matrx")
    assert (wrong.status, "3/35" in wrong.out, '"matrix"' in wrong.err) == (2, True, True)


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("values", "4.200"),
        ("values --battles 9", "Battles"),
        ("values --deck 4x1 --real", "One more card"),
        ("simulate --deck 6x1 --games 50", "50 of 50 games"),
        ("census --deck 4x1", "16 of 24 deals"),
        ("graph --deck 3x1", "An arrow is one trick"),
    ],
)
def test_each_chart_can_be_had_alone(cli, tmp_path, words, shown):
    for ending in ("svg", "png", "pdf"):
        assert cli(f"{words} -o", tmp_path / f"chart.{ending}").status == 0
    text = " ".join(labels(tmp_path / "chart.svg"))
    assert all(part in text for part in (shown, "Rules: deck="))
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "chart.pdf").read_bytes().startswith(b"%PDF")


def labels(path):
    return [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]


@pytest.mark.parametrize(
    ("switches", "deal", "last_word"),
    [
        ({"deck": "6x1"}, [], "wins"),
        ({"deck": "7x1", "pickup": "winner"}, [], "loop of"),
        ({"deck": "36", "pickup": "loser"}, [], "loop of"),
        ({}, ["6 A / 7 K"], "loop of 8 tricks"),
    ],
)
def test_a_large_graph_is_drawn_as_the_true_way_of_one_deal(
    cli, tmp_path, switches, deal, last_word
):
    flags = " ".join(f"--{key} {value}" for key, value in switches.items())
    assert cli(f"graph {flags} -o", tmp_path / "g.svg", *deal).status == 0
    texts = labels(tmp_path / "g.svg")
    drawn = {
        int(text.split()[1].replace(",", "")) if text.startswith("after ") else 0: box
        for text, box in pairwise(texts)
        if text == "the deal" or text.startswith("after ")
    }
    played = cli(f"play --json --full {flags}", drawn[0]).json
    true = dict(enumerate([drawn[0], *(trick["after"] for trick in played["trace"])]))
    assert len(drawn) > 7
    assert drawn.items() <= true.items()
    assert max(drawn) == len(played["trace"]) - (played["outcome"] == "endless")
    assert any(last_word in text for text in texts)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex")
def test_a_latex_table_needs_only_what_it_names(cli, tmp_path):
    table = cli("values --format latex --deck", 'Шесть:1,Дама:1,a"b:1').out
    package = table.splitlines()[0].split("need ")[1].split(" in the")[0]
    table += cli("cases --deck 9x4 --short earlier --engine python --format latex").out
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs}}{package}"
        f"\\begin{{document}}\n{table}\\end{{document}}\n",
        encoding="utf-8",
    )
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "paper.tex"], cwd=tmp_path, capture_output=True, input=b""
    )
    assert done.returncode == 0, done.stdout[-1500:]
    assert all(float(over) < 36 for over in re.findall(rb"([\d.]+)pt too wide", done.stdout))


@pytest.mark.parametrize(
    "words",
    ["census --histograms", "compare --vary wrap", "simulate --games 50 --table histogram", "odds"],
)
def test_a_table_names_the_deal_that_it_is_about(cli, words):
    asked = f"{words} --deck 4x1 '4 ... / ...' --format"
    assert {row["deal"] for row in rows_of(cli(f"{asked} csv").out)} == {"4 ... / ..."}
    captions = [part for part in cli(f"{asked} markdown").out.split("\n\n") if "Rules:" in part]
    assert {caption.count("4 ... / ...") for caption in captions} == {1}
    assert "with that fit" not in "".join(captions)


def test_a_chart_names_its_deal_and_a_table_its_hand(cli, tmp_path):
    cli("census --deck 4x1 '4 ... / ...' -o", tmp_path / "lengths.svg")
    assert "Deal: 4 ... / ..." in (tmp_path / "lengths.svg").read_text()
    assert "the hand 4 1," in cli("values --deck 4x1 '4 1' --format markdown").out


def test_the_csv_of_a_ranking_has_the_rules_as_given(cli):
    rows = {row["change"]: row for row in rows_of(cli("compare --deck 4x1 --format csv").out)}
    assert (rows["(as given)"]["endless"], rows["(as given)"]["mean_tricks_exact"]) == ("8", "5/2")

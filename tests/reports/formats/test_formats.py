"""Each format, with users' text that looks like markup."""

import csv
import io
import shutil
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import drunkard
from drunkard_proofs.prose import Paragraph
from drunkard_reports import explain, report
from drunkard_reports.document import Document, Space
from drunkard_reports.formats import write_document
from drunkard_reports.formats.table_files import as_csv
from support import ENVIRONMENT

NAMES = ("</script><img src=x>", r"\input{x} $a_ & #1%", "=1+1 | *b* `c`", "Туз")
ODD_RULES = drunkard.rules(deck=dict.fromkeys(NAMES, 1))


@pytest.fixture(scope="module")
def odd_report():
    return report(ODD_RULES)


def test_html_and_markdown_keep_text_as_text(odd_report, tmp_path):
    write_document(odd_report, tmp_path / "r.html")
    write_document(odd_report, tmp_path / "r.md")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    rendered = MarkdownIt().enable("table").render((tmp_path / "r.md").read_text(encoding="utf-8"))
    for text in (page, rendered):
        assert "<img src=x" not in text
        assert "=1+1 | *b* `c`</td>" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex")
def test_latex_compiles(odd_report, tmp_path):
    for document in (
        odd_report,
        explain(drunkard.Rules(), "closed-form"),
        explain(drunkard.Rules(), "limit"),
    ):
        write_document(document, tmp_path / "d.tex")
        done = subprocess.run(
            ["pdflatex", "-halt-on-error", "d.tex"], cwd=tmp_path, capture_output=True, input=b""
        )
        assert done.returncode == 0, done.stdout[-1500:]


def test_pdf_is_the_same_on_every_run(odd_report, tmp_path):
    pytest.importorskip("typst")
    for name in "ab":
        write_document(odd_report, tmp_path / f"{name}.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    explain(drunkard.Rules(), "closed-form", output=tmp_path / "c.pdf")
    assert (tmp_path / "c.pdf").read_bytes().startswith(b"%PDF")


def test_csv_cells_do_not_become_formulas():
    text = as_csv([{"a": "=1+1", "b": -3, "rules": "@rules"}])
    assert list(csv.reader(io.StringIO(text)))[1] == ["'=1+1", "-3", "'@rules"]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="no pdftotext")
def test_long_rank_names_stay_on_the_sheet_and_apart(cli, tmp_path):
    pytest.importorskip("typst")
    names = ["W" * 60, "Шестёрка_бубновая_и_очень_длинная", "the-seven-of-long-names", "Queen" * 4]
    deck = ",".join(f"{name}:6" for name in names)
    deal = f"{' '.join(names * 3)} / {' '.join(names[::-1] * 3)}"
    assert cli("play --max-tricks 9 --deck", deck, deal, "-o", tmp_path / "g.pdf").err == ""
    subprocess.run(["pdftotext", "-bbox", "g.pdf"], cwd=tmp_path, check=True)
    sheets = ElementTree.parse(tmp_path / "g.html").findall(".//{*}page")
    assert len(sheets) > 2
    for sheet in sheets:
        boxes = [
            [float(word.get(key)) for key in ("xMin", "yMin", "xMax", "yMax")] for word in sheet
        ]
        assert min(box[0] for box in boxes) > 55
        assert max(box[2] for box in boxes) < float(sheet.get("width")) - 55
        for one, other in combinations(boxes, 2):
            shared = [min(one[n + 2], other[n + 2]) - max(one[n], other[n]) for n in (0, 1)]
            assert min(shared) < 4, (one, other)


def test_pages_need_no_numerical_library(tmp_path):
    script = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "scipy", "matplotlib", "numba", "flint"]))
import drunkard
from drunkard_reports.document import Document
from drunkard_reports.formats import html
from drunkard_reports.views import graph, trace, values

rules = drunkard.rules(deck="4x1")
figures = [values.values_chart(drunkard.values(rules)), graph.graph_chart(drunkard.graph(rules))]
game = trace.game_document(drunkard.play(rules, "1 4 / 2 3"), every_trick=False)
print(html.render(Document("Page", [*figures, *game.blocks], "drunkard")))
"""
    done = subprocess.run([sys.executable, "-c", script], env=ENVIRONMENT, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert (done.stdout.count(b"<svg"), b"<drunkard-replay" in done.stdout) == (2, True)


def test_results_display_in_a_notebook():
    small, hands = drunkard.rules(deck="4x1"), "1 4 / 2 3"
    results = [
        *(
            answer(small)
            for answer in (drunkard.census, drunkard.odds, drunkard.check, drunkard.real_values)
        ),
        *(answer(small, hands) for answer in (drunkard.play, drunkard.simulate, drunkard.compare)),
        *(
            answer(small, hands)
            for answer in (drunkard.tactical, drunkard.tactical_play, drunkard.tactical_reply)
        ),
        drunkard.best_play(small.replace(pickup="free"), hands),
        drunkard.blackjack(),
    ]
    assert all("Rules: " in result._repr_html_() for result in results)
    assert "<mtable" in drunkard.values(small)._repr_html_()


@pytest.mark.parametrize("ending", [".html", ".md", ".tex", ".txt", ".pdf"])
def test_every_format_leaves_room_to_write(ending, tmp_path):
    if ending == ".pdf":
        pytest.importorskip("typst")

    def written(lines):
        blocks = [Paragraph("Why?"), Space(lines), Paragraph("And then?")]
        write_document(Document("Sheet", blocks, "drunkard"), tmp_path / f"sheet{ending}")
        return (tmp_path / f"sheet{ending}").read_bytes()

    assert written(2) != written(6)

"""Formulas, tables and the replay's keys in a Chromium that has no font for maths."""

import html
import os
import re
import shutil
from importlib.resources import files
from itertools import pairwise
from pathlib import Path

import matplotlib
import pytest
from fontTools.ttLib import TTFont

import drunkard
from drunkard_proofs.lessons import TOPICS
from drunkard_proofs.prose import Equation, Math, Paragraph
from drunkard_reports import explain
from drunkard_reports.document import Document, Section, Space
from drunkard_reports.formats.html import fragment, render
from drunkard_reports.views.simulation import outcome_table
from drunkard_reports.views.trace import replay
from drunkard_reports.views.values import one_battle_table

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="no chromium")

FONT = TTFont(files("drunkard_reports.formats") / "assets" / "maths.woff")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Its one font is as wide as any that a reader has, and knows nothing of formulas."""
    folder = tmp_path_factory.mktemp("fonts")
    font = TTFont(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
    del font["MATH"]
    font.save(folder / "plain.ttf")
    settings = folder / "fonts.conf"
    settings.write_text(
        f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>"
    )
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=shutil.which("chromium"),
            env={**os.environ, "FONTCONFIG_FILE": str(settings)},
        )


@pytest.fixture
def show(browser):
    page = browser.new_page(viewport={"width": 390, "height": 800})

    def shown(*blocks):
        page.set_content(render(Document("Page", blocks, "drunkard")))
        page.evaluate("document.body.offsetHeight, document.fonts.ready")
        return page

    yield shown
    page.close()


def boxes(page, selector):
    return [part.bounding_box() for part in page.locator(selector).all()]


def test_roots_sums_and_brackets_grow_around_what_they_hold(show):
    matrix = r"\left[\begin{matrix}1 & 0 \\ 0 & 1 \\ 1 & 1\end{matrix}\right]"
    page = show(Paragraph(Math(r"\sqrt{R}", "")), Equation(Math(rf"{matrix} \quad \sum_i x_i", "")))
    [root], [under_it] = boxes(page, "msqrt"), boxes(page, "msqrt mi")
    assert root["width"] > 1.5 * under_it["width"] > 0
    [table], [bracket] = boxes(page, "mtable"), boxes(page, "mo:text-is('[')")
    assert bracket["height"] > 0.9 * table["height"]
    assert boxes(page, "mo:text-is('∑')")[0]["height"] > 1.5 * under_it["height"]


@pytest.mark.parametrize("topic", TOPICS)
def test_the_font_has_every_sign_of_a_lesson(topic):
    page = render(explain(drunkard.Rules(), topic))
    formulas = re.findall(r"<math.*?</math>", page, re.DOTALL)
    signs = set(html.unescape(re.sub("<.*?>", "", "".join(formulas))))
    assert signs - set(map(chr, FONT.getBestCmap())) == set()
    assert page.count("@font-face") == page.count("Bitstream, Inc. All Rights") == bool(formulas)


def test_a_part_of_a_page_brings_the_font_only_if_it_needs_it():
    assert "@font-face" in fragment([Paragraph(Math("x", "x"))])
    assert fragment([Paragraph("<math>")]) == "<p>&lt;math&gt;</p>"


def test_a_full_stop_stays_on_the_line_of_its_formula(show):
    page = show(Paragraph((Math("a + b", ""), ".")), Paragraph(Math("a + b", "")))
    page.add_style_tag(content="p { width: 1px; }")
    with_stop, alone = boxes(page, "main p")
    assert with_stop["height"] == alone["height"]


def test_the_orders_that_head_the_tactical_table_stand_apart(show):
    page = show(*explain(drunkard.Rules(), "tactical").blocks)
    heads = boxes(page.locator("table:has(th code)").first, "th code")
    assert len(heads) == 6
    assert min(b["x"] - a["x"] - a["width"] for a, b in pairwise(heads)) > 8
    assert heads[-1]["x"] + heads[-1]["width"] < 390
    assert all(head["height"] > head["width"] for head in heads)  # a card to a line


def test_a_matrix_that_is_scrolled_keeps_the_names_of_its_rows(show):
    page = show(one_battle_table(drunkard.values(drunkard.Rules(deck=52))))
    assert page.eval_on_selector(".scroll", "box => (box.scrollLeft = 999, box.scrollLeft)") > 100
    on_top = """cells => cells.map(cell => { const {x, y} = cell.getBoundingClientRect();
        return document.elementFromPoint(x + 4, y + 4)?.textContent; })"""
    names = page.eval_on_selector_all(".scroll:visible td:first-child", on_top)
    assert names == list(drunkard.Rules(deck=52).deck.ranks)


def test_who_won_fits_a_narrow_column_of_a_wide_page(show):
    page = show(outcome_table(drunkard.simulate(drunkard.Rules(deck="4x2"), games=2000)))
    page.set_viewport_size({"width": 1280, "height": 800})
    page.add_style_tag(content="main { width: 340px; }")
    assert page.eval_on_selector(".scroll", "box => box.scrollWidth") == 340


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_sheet_for_a_class_prints_on_four_pages(show, paper, tmp_path):
    sheet, key = tmp_path / "sheet.html", tmp_path / "key.html"
    explain(drunkard.Rules(), "six-beats-ace", output=sheet, answers=key)
    page = show()
    page.goto(sheet.as_uri())
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 4


def test_a_deal_entered_far_above_its_replay_brings_it_on_screen_for_the_keys(show):
    page = show(Section("Watch", [Space(40), replay(drunkard.play(drunkard.Rules(), "6 A / 7 K"))]))
    form = '<form onsubmit="return false"><input id="deal"></form>'
    page.eval_on_selector(
        "section", "(at, form) => at.insertAdjacentHTML('afterbegin', form)", form
    )
    page.press("#deal", "Enter")
    playwright.expect(page.locator(".player")).to_be_focused()
    page.keyboard.press("ArrowRight")
    assert page.inner_text(".says").startswith("Trick 1 of")


def test_space_moves_through_a_long_page_until_the_reader_turns_to_the_replay(show):
    page = show(Space(8), replay(drunkard.play(drunkard.Rules(), seed=1), frames=50), Space(400))
    play = page.locator('[data-do="play"]')

    def scrolls_on(key):
        page.evaluate("scrollTo(0, 0)")
        page.keyboard.press(key)
        page.wait_for_function("scrollY > 500")
        page.evaluate("new Promise(done => setTimeout(done, 300))")  # the scrolling is smooth
        page.evaluate("scrollTo(0, 0)")
        return play.inner_text() == "Play"

    assert scrolls_on("Space")
    page.keyboard.press("ArrowRight")
    assert page.inner_text(".says").startswith("Trick 1 of")
    page.keyboard.press("Space")
    assert play.inner_text() == "Pause"
    page.keyboard.press("Space")
    page.keyboard.press("Escape")
    assert scrolls_on("End")

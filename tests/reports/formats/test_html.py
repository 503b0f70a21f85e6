"""Each kind of page in a real Chromium, wide and on a phone, against the command line's answers."""

import re
import shutil
from collections import Counter
from fractions import Fraction

import pytest

import drunkard
from drunkard_proofs.lessons import TOPICS
from drunkard_reports import explain, report
from drunkard_reports.document import Document, Space
from drunkard_reports.figures.drawing import ON_WHITE
from drunkard_reports.formats import write_document
from drunkard_reports.views.trace import replay
from drunkard_reports.views.values import values_blocks

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="no chromium")

PHONE, DESK, PAPER = 390, 1100, 658  # an A4 sheet within its margins
LONG_GAME = "0 2 3 5 6 / 4 1 9 7 8"
SEATS = """player => [...player.querySelectorAll(".seat")].map(seat => Object.fromEntries(
    [".laid .card", ".pile .card", ".side .card", ".won"].map(kind =>
        [kind.match(/[a-z]+/)[0], [...seat.querySelectorAll(kind)].map(c => c.textContent)])))"""
HIDDEN_PARTS = """() => [...document.querySelectorAll(".scroll")]
    .filter(box => box.scrollWidth > box.clientWidth + 1)
    .map(box => ({kind: box.firstElementChild.className || box.firstElementChild.localName,
                  text: box.textContent,
                  cue: getComputedStyle(box, "::before").visibility}))"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens a file. No page may raise an error or ask for anything but itself."""
    pages, faults = [], []

    def opened(path, width=PHONE, **settings):
        page = browser.new_page(viewport={"width": width, "height": 800}, **settings)
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: asked.url == path.as_uri() or faults.append(asked.url))
        page.goto(path.as_uri())
        page.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        pages.append(page)
        return page

    yield opened
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def watch(cli, visit, tmp_path):
    def game_page(flags, deal, width=PHONE):
        assert cli(f"play {flags} -o", tmp_path / "game.html", deal).status == 0
        return visit(tmp_path / "game.html", width)

    return game_page


@pytest.fixture(scope="module")
def report_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("pages") / "report.html"
    report(drunkard.Rules(), path)
    return path


def says(page):
    return page.inner_text(".says")


def go_to(page, frame):
    page.locator(".slider input").fill(str(frame))


def cards_held(seat):
    pile = " ".join(seat["pile"]) or "-"
    return f"{pile} + ({' '.join(seat['side'])})" if seat["side"] else pile


@pytest.mark.parametrize("width", [PHONE, DESK])
@pytest.mark.parametrize(
    ("flags", "deal"),
    [
        ("", "6 A / 7 K"),
        ("--winnings side-shuffled", "6 A 9 J / 7 K 10 8"),
        ("--winnings side-shuffled --short last-card --seed 2", "6 7 7 J 8 / 6 7 9 J"),
        ("--after-out redeal --pickup random", "6 J 9 / A J 10 / K 7 8"),
    ],
)
def test_the_replay_shows_the_cards_of_the_trace(cli, watch, flags, deal, width):
    page = watch(flags, deal, width)
    before = page.eval_on_selector(".player", SEATS)
    assert " / ".join(" ".join(seat["pile"]) for seat in before) == deal
    for trick in cli(f"play {flags} --json --full", deal).json["trace"]:
        page.keyboard.press("ArrowRight")
        seats = page.eval_on_selector(".player", SEATS)
        assert [seat["laid"] for seat in seats] == trick["laid"]
        assert trick["after"] == " / ".join(map(cards_held, seats))
        table = Counter(card for stack in trick["laid"] for card in stack)
        for number, (seat, earlier) in enumerate(zip(seats, before, strict=True), 1):
            keeps = number == trick["taker"] and "dealt again" not in says(page)
            assert Counter(seat["won"]) == (table if keeps else Counter())
            assert seat["laid"][: len(earlier["pile"])] == earlier["pile"][: len(seat["laid"])]
            if len(seat["laid"]) > len(earlier["pile"]):
                assert f"Seat {number} runs out of the pile and shuffles" in says(page)
        before = seats
    assert cli(f"play {flags}", deal).out.split("\n\n")[1].split(" [")[0] in says(page)


@pytest.mark.parametrize(
    ("flags", "deal", "told"),
    [
        (
            "",
            "<b>Me: 6\nKid: A",
            "so the Six beats the Ace. <b>Me takes the table. Kid has",
        ),
        ("--three-way next", "6 / A / K", "the Six knocks out the Ace, so the King wins"),
        (
            "--goal giveaway",
            "7 / 8",
            "Seat 1 has no cards left. The aim of this game is",
        ),
        ("", "7 / 7 8 9", "The player with more cards left wins the dispute"),
    ],
)
def test_the_replay_says_why(watch, flags, deal, told):
    page = watch(flags, deal)
    page.click('[data-do="next"]')
    assert told in says(page)
    assert not page.locator("b").count()


def test_the_loop_is_marked_on_the_slider(cli, watch):
    game = cli("play --json --deck 4x1", "1 2 / 4 3").json
    page = watch("--deck 4x1", "1 2 / 4 3")
    mark, track = (page.locator(part).bounding_box() for part in (".slider .loop", ".slider input"))
    share = game["period"] / (game["lead_in"] + game["period"])
    assert mark["width"] / track["width"] == pytest.approx(share, abs=0.08)
    page.click('[data-do="loop"]')
    assert says(page).startswith(f"Trick {game['lead_in']} of")
    start = page.locator(".pile").all_inner_texts()
    page.keyboard.press("End")
    assert page.locator(".repeats .pile").all_inner_texts() == start


def test_a_replay_that_skips_tricks_says_so(cli, visit, tmp_path):
    game = drunkard.play(drunkard.rules("school"), LONG_GAME)
    trace = cli("play --rules school --json --full", LONG_GAME).json["trace"]
    write_document(Document("Game", [replay(game, frames=320)], "drunkard"), tmp_path / "g.html")
    page = visit(tmp_path / "g.html")
    assert "the first 300 and the last 20" in page.inner_text(".note")
    for frame, number, told in [(300, 300, "Trick 300 of 417"), (301, 397, "skips 97 tricks")]:
        go_to(page, frame)
        piles = [" ".join(seat["pile"]) for seat in page.eval_on_selector(".player", SEATS)]
        assert (" / ".join(piles), told in says(page)) == (trace[number - 1]["after"], True)


def test_the_keys_do_what_the_page_says(visit, tmp_path):
    shown = replay(drunkard.play(drunkard.rules("school"), LONG_GAME))
    write_document(Document("Games", [shown, Space(60), shown], "drunkard"), tmp_path / "g.html")
    page = visit(tmp_path / "g.html")
    page.clock.install()
    sliders, play = page.locator(".slider input"), page.locator('[data-do="play"]').first

    def frames():
        return [int(slider.input_value()) for slider in sliders.all()]

    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Space")
    assert (play.inner_text(), page.evaluate("scrollY")) == ("Pause", 0)
    page.clock.run_for(2500)
    page.locator('[data-do="back"]').first.click()
    paused_at = frames()[0]
    page.keyboard.press("Space")
    assert (play.inner_text(), paused_at >= 2, frames()[0] >= paused_at) == ("Pause", True, True)
    page.keyboard.press("Home")
    page.locator(".player").last.scroll_into_view_if_needed()
    page.keyboard.press("ArrowRight")
    assert frames() == [0, 1]


@pytest.mark.parametrize("width", [PHONE, DESK])
def test_the_report_shows_the_values_and_hides_nothing_unannounced(cli, visit, report_file, width):
    page = visit(report_file, width)
    labels = page.locator("svg").first.locator("text").all()
    placed = [(label.text_content(), label.bounding_box()) for label in labels]
    assert all(box["x"] + box["width"] <= width and box["height"] >= 9 for _, box in placed)
    for rank, value in cli("values --json").json["values"].items():
        row = next(box["y"] for text, box in placed if text == rank)
        _, number = (text for text, box in placed if abs(box["y"] - row) < 4)
        assert float(number) == pytest.approx(Fraction(value), abs=0.005)
    hidden = page.evaluate(HIDDEN_PARTS)
    assert all(part["cue"] == "visible" for part in hidden)
    assert not [part for part in hidden if "ndless" in part["text"]]
    assert width == PHONE or not hidden


@pytest.mark.parametrize(
    ("topic", "worksheet"), [*((topic, False) for topic in TOPICS), ("one-battle", True)]
)
def test_lessons_and_worksheets_fit_a_phone(visit, tmp_path, topic, worksheet):
    path = tmp_path / "lesson.html"
    document = explain(drunkard.Rules(), topic, worksheet=worksheet, output=path)
    hidden = visit(path).evaluate(HIDDEN_PARTS)
    assert all(part["cue"] == "visible" and part["kind"] != "equation" for part in hidden)
    titles = visit(path, DESK).locator("h1, h2").all_inner_texts()
    assert len(titles) > 3
    assert all(title in str(document) for title in titles)


def brightness(page, selector, attribute):
    colour = page.eval_on_selector(selector, f"part => getComputedStyle(part).{attribute}")
    return sum(map(int, re.findall(r"\d+", colour)[:3])) / 765


def test_the_dark_theme_reaches_the_charts_and_not_the_paper(visit, report_file):
    page = visit(report_file, color_scheme="dark")
    assert brightness(page, "body", "backgroundColor") < 0.2
    assert min(brightness(page, "p", "color"), brightness(page, "svg text", "fill")) > 0.6
    page.emulate_media(media="print")
    assert max(brightness(page, "p", "color"), brightness(page, "svg text", "fill")) < 0.45
    on_paper = "name => getComputedStyle(document.body).getPropertyValue(`--${name}`)"
    assert {name: page.evaluate(on_paper, name) for name in ON_WHITE} == ON_WHITE


def test_print_has_no_navigation_no_tiny_type_and_nothing_off_the_sheet(visit, report_file):
    wide = report_file.with_name("wide.html")
    matrices = values_blocks(drunkard.values(drunkard.rules(deck="54"), battles=3))
    write_document(Document("Values", matrices, "drunkard"), wide)
    for path, kept in [(report_file, "td code"), (wide, "th:text-is('A')")]:
        page = visit(path, PAPER)
        page.emulate_media(media="print")
        assert not page.locator("nav:visible, .player:visible").count()
        assert page.locator(f"{kept}:visible").count()
        sizes = "cells => cells.map(cell => parseFloat(getComputedStyle(cell).fontSize))"
        assert min(page.eval_on_selector_all("td, td code", sizes)) >= 8.4 * 4 / 3
        assert page.evaluate("document.documentElement.scrollWidth") <= PAPER

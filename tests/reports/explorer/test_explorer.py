"""The explorer in a real Chromium, wide and on a phone, against the command line's answers.

Python takes seconds to start in a browser, so the tests share one site and one page.
"""

import re
import shlex
import shutil
import threading
import zipfile
from fractions import Fraction
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest

import drunkard
from drunkard_proofs.lessons import TOPICS
from drunkard_reports.explorer.build import build
from support import ROOT

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
pytestmark = [
    pytest.mark.skipif(
        not all(map(shutil.which, ["chromium", "npm"])), reason="no chromium or npm"
    ),
    pytest.mark.xdist_group("explorer"),
]

PHONE, DESK = 390, 1280
both_widths = pytest.mark.parametrize("width", [PHONE, DESK])
PATIENCE = 300_000  # milliseconds, for a busy machine
MARKUP = "<img src=x onerror=alert(1)></script>"
SENTENCES_AND_CELLS = """(shown, page) =>
    [new DOMParser().parseFromString(page, "text/html"), shown]
    .map(root => [...root.querySelectorAll("section")])
    .map(sections => sections.flatMap(section => [...section.querySelectorAll("p, li, td")]))
    .map(found => found.filter(one => !one.matches(".says")).map(one => one.textContent))"""


class PlainHost(SimpleHTTPRequestHandler):
    """Knows only the oldest file types."""

    def guess_type(self, path):
        known = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
        return known.get(path.rpartition(".")[2], "application/octet-stream")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "some" / "path"
    build(folder, ROOT / ".explorer_cache", prepared=[drunkard.rules("school")])
    return folder


@pytest.fixture(scope="module")
def address(site):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(PlainHost, directory=site.parents[1])
    ) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/some/path/"
        host.shutdown()


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


class Visitor:
    def __init__(self, browser, address):
        self.address, self.asked, self.faults = address, [], []
        context = browser.new_context(viewport={"width": DESK, "height": 800})
        context.on("request", lambda request: self.asked.append(request.url))
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", self.faults.append)
        self.page.on("dialog", self.faults.append)
        self.page.on("console", lambda said: "Policy" in said.text and self.faults.append(said))

    def go(self, **fields):
        """As by the address bar."""
        self.page.evaluate(
            """hash => location.hash.slice(1) === hash || new Promise(done => {
                addEventListener("hashchange", () => done(), {once: true});
                location.hash = hash; })""",
            urlencode(fields),
        )

    def resize(self, width):
        self.page.set_viewport_size({"width": width, "height": 800})

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def answer(self, question, words):
        if not self.page.locator("#rule-deck").is_visible():
            self.page.get_by_text("Set your house rules").click()
        self.page.get_by_label(question, exact=True).select_option(label=words)

    def part(self, name):
        """Once it is worked out."""
        part = self.page.locator(f'[data-part="{name}"][aria-busy="false"]')
        part.wait_for(state="attached")
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert "Something went wrong" not in part.text_content()
        return part

    def text(self, name):
        return self.part(name).text_content()

    def command(self, name):
        return self.part(name).locator(".command code").text_content().removeprefix("drunkard ")

    def check_conduct(self):
        own = (self.address, "data:", f"blob:{self.address.removesuffix('some/path/')}")
        assert [url for url in self.asked if not url.startswith(own)] == []
        assert not self.faults


@pytest.fixture(scope="module")
def loaded(browser, address):
    visitor = Visitor(browser, address)
    visitor.page.goto(address)
    return visitor


@pytest.fixture
def visitor(loaded):
    loaded.go()
    yield loaded
    loaded.check_conduct()


def rows(part, heading):
    table = part.locator("table", has_text=heading).first
    return table.evaluate(
        "t => [...t.tBodies[0].rows].map(r => [...r.cells].map(c => c.textContent))"
    )


def assert_answers_as_the_command_line(visitor, cli, flags):
    worth = cli(f"values {flags} --json").json["values"]
    shown = {rank: value for rank, value, _ in rows(visitor.part("worth"), "Decimal")}
    assert shown == worth
    best = round(max(map(Fraction, worth.values())), 2)
    assert f": {float(best):g} cards" in visitor.text("worth")

    sample = cli(f"{visitor.command('length')} --json").json
    assert sample["rules"] == cli(f"values {flags} --json").json["rules"]
    counts = [int(row[1].replace(",", "")) for row in rows(visitor.part("length"), "Outcome")]
    assert counts == [*sample["wins"], sample["draws"], sample["endless"], sample["undecided"]]
    assert f"About {sample['percentiles']['50']:,} tricks" in visitor.text("length")
    expect(visitor.part("length").locator(".basis").first).to_have_text("sampled")

    verdict = cli(f"check {flags} --json").json["verdict"]
    headline = visitor.part("ending").locator(".headline")
    expect(headline).to_have_text("Yes" if verdict == "endless" else "No")
    told, _ = cli(f"check {flags}").out.split(" Verdict: ")
    assert told in visitor.text("ending")


def test_the_site_is_small_and_whole(site):
    assert sum(path.stat().st_size for path in site.iterdir()) <= 30 * 10**6
    shipped = zipfile.ZipFile(site / "drunkard.zip").namelist()
    for path in (ROOT / "model").rglob("*.*"):
        if (
            path.is_file()
            and path.suffix not in (".py", ".typed")
            and "__pycache__" not in path.parts
        ):
            assert path.relative_to(ROOT / "model").as_posix() in shipped
    licences = (site / "licences.txt").read_text(encoding="utf-8").lower()
    libraries = {
        re.split(r"[./]", name)[0] for name in zipfile.ZipFile(site / "libraries.zip").namelist()
    }
    assert all(f"=== {name} " in licences for name in {"pyodide", *libraries})
    for holder in ("ronie martinez", "günter milde", "thomson licensing"):
        assert re.search(rf"copyright.*{holder}", licences)
    assert "latex project public license" in licences


def test_a_build_leaves_a_folder_of_other_things_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(drunkard.InputError, match="something other than an explorer"):
        build(tmp_path, ROOT / ".explorer_cache")
    assert (tmp_path / "index.html").read_text() == "mine"


@both_widths
def test_the_prepared_answers_need_no_python(browser, address, cli, width):
    visitor = Visitor(browser, address)
    visitor.resize(width)
    visitor.page.context.route("**/worker.js*", lambda route: route.abort())
    visitor.page.goto(address)
    expect(visitor.part("ending").locator(".headline")).to_be_in_viewport()
    assert_answers_as_the_command_line(visitor, cli, "")
    expect(visitor.page.locator("#doing")).to_contain_text("could not be loaded", timeout=PATIENCE)
    visitor.page.select_option("#preset", label="Ten cards, as set in school")
    assert_answers_as_the_command_line(visitor, cli, "--rules school")
    # They must not pass for the answers to other rules.
    visitor.go(pickup="loser")
    expect(visitor.page.locator('[data-part="ending"] .headline')).to_have_css("opacity", "0")
    visitor.check_conduct()
    visitor.page.context.close()


@pytest.mark.parametrize(
    ("width", "pickup", "flags"),
    [(PHONE, "My own cards last", "loser"), (DESK, "Any old way, at random", "random")],
)
def test_house_rules_from_plain_questions(visitor, cli, width, pickup, flags):
    visitor.resize(width)
    visitor.answer("Which cards do you play with?", "Something else…")
    visitor.page.keyboard.type("5x1\n")
    visitor.answer("Does the lowest card beat the highest?", "No, the higher card always wins")
    visitor.answer("How do you pick up the cards that you win?", pickup)
    if width == PHONE:
        visitor.press("Done")
        expect(visitor.part("ending").locator(".headline")).to_be_in_viewport()
    assert visitor.page.url == f"{visitor.address}#deck=5x1&pickup={flags}&wrap=false"
    assert_answers_as_the_command_line(visitor, cli, f"--deck 5x1 --no-wrap --pickup {flags}")
    assert "Without the rule" in visitor.text("wrap")
    assert any(url.startswith(f"{visitor.address}libraries.zip") for url in visitor.asked)
    visitor.page.go_back()
    expect(visitor.page.locator("#rule-pickup")).to_have_value("seat")


def test_a_stored_endless_deal_is_found_and_watched(visitor, cli):
    visitor.go(pickup="loser")
    assert cli("check --pickup loser --json").json["witness"]["deal"] in visitor.text("ending")
    assert "stored with the program" in visitor.text("ending")
    visitor.press("Watch it go round")
    game = cli(f"{visitor.command('watch')} --json").json
    assert game["outcome"] == "endless"
    assert f"comes back every {game['period']:,} tricks" in visitor.text("watch")


@both_widths
def test_a_typed_deal_and_a_shuffled_one(visitor, cli, width):
    def piles():
        seats = visitor.part("watch").locator(".seat").all()
        return " / ".join(
            " ".join(s.locator(".pile .card").all_inner_texts()) or "-" for s in seats
        )

    visitor.resize(width)
    visitor.press("Watch")
    visitor.page.fill("#deal", "6 A 9 / 7 K 9")
    visitor.press("Play this deal")
    for trick in cli("play --json --full", "6 A 9 / 7 K 9").json["trace"][:4]:
        visitor.part("watch")
        visitor.press("Next")
        assert piles() == trick["after"]
    visitor.page.evaluate("Math.random = () => 0.5")
    visitor.press("Shuffle and deal")
    game = cli("play --json --seed 500000", "... / ...").json
    assert piles() == game["deal"]
    assert f"after {game.get('tricks') or game['lead_in']:,} tricks" in visitor.text("watch")


@both_widths
def test_a_walk_on_the_map(visitor, cli, width):
    def here():
        return visitor.part("map").locator("figcaption code").text_content()

    visitor.resize(width)
    visitor.press("Map")
    for rule, flag in [("On", "--wrap"), ("Off", "--no-wrap")]:
        visitor.page.get_by_label(rule, exact=True).check()
        flags = f"--deck 6:1,Q:1,K:1,A:1 {flag} --json"
        states = cli(f"graph {flags}").json
        assert f"{states['endless']} of the 24 deals never end" in visitor.text("map")
        boxes = visitor.part("map").locator('[data-name*="/"]')
        assert boxes.count() == states["positions"]
        visitor.page.click('[data-name="K 6 / Q A"]')
        for trick in cli(f"play {flags} --full", "K 6 / Q A").json["trace"][:2]:
            here()
            visitor.press("Next trick")
            assert here() == trick["after"]
        visitor.part("map").locator(".choices").scroll_into_view_if_needed()
        expect(visitor.page.locator('[data-name="here"]')).to_be_in_viewport()


def test_every_lesson(visitor, cli, tmp_path):
    visitor.resize(PHONE)
    visitor.go(view="lessons", pickup="loser")
    for topic, title in TOPICS.items():
        visitor.page.select_option("#topic", label=title)
        assert cli(f"explain {topic} --pickup loser -o", tmp_path / "lesson.html").status == 0
        page = (tmp_path / "lesson.html").read_text(encoding="utf-8")
        written, shown = visitor.part("lesson").evaluate(SENTENCES_AND_CELLS, page)
        assert written and shown == written, topic
    visitor.page.get_by_label("As a worksheet").check()
    assert "Exercises" in visitor.text("lesson")


@both_widths
def test_a_preset_is_taken_away(visitor, cli, width):
    visitor.resize(width)
    visitor.press("Map")
    visitor.press("Share")
    visitor.page.select_option("#preset", label="War")
    war = cli("values --rules war --json").json["rules"]
    flags = shlex.split(visitor.part("files").locator("code").first.text_content())[2:]
    assert cli("values --json", *flags).json["rules"] == war
    with visitor.page.expect_download() as download:
        visitor.page.get_by_text("Download house.toml").click()
    assert cli("values --json --rules", download.value.path()).json["rules"] == war
    shared = visitor.page.input_value("#address")
    visitor.go()
    visitor.page.goto(shared)
    expect(visitor.page.locator("#preset option:checked")).to_have_text("War")
    expect(visitor.part("map")).to_be_visible()


@pytest.mark.parametrize(
    ("fields", "part"),
    [
        ({"view": "watch", "deal": "<img>: 6 A / Bob: 7 K"}, "watch"),
        ({"view": "watch", "deck": f"{MARKUP}:2,b:2,c:2"}, "watch"),
        ({"view": "map", "cards": "3", "deck": f"{MARKUP}:1,b:1,c:1", "at": MARKUP}, "map"),
        ({"view": "lessons", "topic": MARKUP}, "lesson"),
        ({"view": "share", "deck": f"'{MARKUP}:1,b:1,c:1"}, "files"),
        ({"deck": f"{MARKUP}:1,b:1,c:1,d:1"}, "wrap"),
        ({"view": MARKUP, "pickup": MARKUP}, "rules"),
        ({MARKUP: "1"}, "rules"),
    ],
)
def test_text_from_the_address_stays_text(visitor, fields, part):
    visitor.resize(PHONE)
    visitor.go(**fields)
    assert "<img" in visitor.text(part)
    assert visitor.page.locator("img, [onerror]").count() == 0


def test_text_from_a_field_stays_text(visitor):
    visitor.press("Watch")
    visitor.page.fill("#deal", "<b>Ann<b>: 6 A / Bob: 7 K")
    visitor.press("Play this deal")
    assert "<b>" in visitor.part("watch").inner_text()
    assert visitor.page.locator("b").count() == 0


def test_stop(visitor):
    def stop_at_first_progress():
        page.wait_for_function(
            """() => document.querySelector("#status:not([hidden]) progress:not([hidden])[value]")
                && document.querySelector("#doing").textContent.startsWith("Playing 200 games")
                && !document.querySelector("#stop").click()"""
        )
        expect(page.locator("#doing")).to_have_text("Stopped.")

    page = visitor.page
    visitor.resize(PHONE)
    visitor.go(deck="52", pickup="random")
    stop_at_first_progress()
    # Had Python gone on, it would have the sample by the time it has answered something else.
    visitor.press("Share")
    visitor.part("files")
    expect(page.locator('[data-part="length"]')).to_have_attribute("aria-busy", "true")
    visitor.go(deck="52", pickup="random")
    stop_at_first_progress()
    visitor.press("Carry on")
    assert "In 200 sampled games" in visitor.text("length")


def test_stop_ends_a_python_that_does_not_listen(visitor):
    visitor.go(view="watch", deal="7 8 / 9 6")
    visitor.part("watch")
    [worker] = visitor.page.workers
    worker.evaluate("onmessage = () => { for (;;); }; 0")
    visitor.go(view="watch", deal="9 8 / 7 6")
    with worker.expect_event("close", timeout=PATIENCE):
        visitor.press("Stop")
    visitor.press("Carry on")
    assert "Seat 1 wins after 2 tricks" in visitor.text("watch")


def test_what_is_too_large_gives_the_command(visitor):
    visitor.go(deck="200x1")
    for part, command in [("worth", "values"), ("length", "simulate"), ("ending", "check")]:
        assert "too much for a browser" in visitor.text(part)
        assert visitor.command(part) == f"{command} --deck 200x1"
        expect(visitor.part(part).locator(".command")).to_be_visible()


def test_dark_and_printed(visitor):
    page, colours = visitor.page, set()
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        colours.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(colours) == 2
    page.emulate_media(media="print")
    assert not any(page.is_visible(control) for control in ("aside", ".tabs", "#status"))
    expect(visitor.part("rules")).to_be_visible()
    page.emulate_media(media="screen")

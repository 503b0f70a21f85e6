"""The explorer in a real Chromium, wide and on a phone, against the command line's answers.

Python takes seconds to start in a browser, so the tests share one site and one page.
"""

import re
import shlex
import shutil
import zipfile
from fractions import Fraction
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
        return self.commands(name)[0]

    def commands(self, name):
        lines = self.part(name).locator(".command code").all_text_contents()
        return [line.removeprefix("drunkard ") for line in lines]

    def headline(self, name):
        return self.part(name).locator(".headline")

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

    sample = assert_first_screen_as_its_commands(visitor, cli)
    assert sample["rules"] == cli(f"values {flags} --json").json["rules"]
    ends = cli(f"check {flags} --json").json["verdict"] != "endless"
    assert visitor.headline("ending").text_content().startswith("It always ends") == ends


def minutes(sample):
    whole = round(sample["percentiles"]["50"] * 4 / 60)
    return f"About {whole} minute" if whole else "Under a minute"


def assert_first_screen_as_its_commands(visitor, cli):
    sample = cli(f"{visitor.command('length')} --json").json
    counts = [int(row[1].replace(",", "")) for row in rows(visitor.part("length"), "Outcome")]
    assert counts == [*sample["wins"], sample["draws"], sample["endless"], sample["undecided"]]
    expect(visitor.headline("length")).to_contain_text(minutes(sample))
    expect(visitor.part("length").locator(".basis").first).to_have_text("sampled")
    told = visitor.text("ending")
    if witness := cli(f"{visitor.command('ending')} --json").json.get("witness"):
        assert f"{witness['deal']}. After {witness['lead_in']:,} trick" in told
        assert f"comes back every {witness['period']:,} tricks" in told
    return sample


def test_the_site_is_whole(site):
    shipped = zipfile.ZipFile(site / "drunkard.zip").namelist()
    for path in (ROOT / "model").rglob("*.*"):
        if (
            path.is_file()
            and path.suffix not in (".py", ".typed", ".mjs")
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
    expect(visitor.headline("ending")).to_have_text("About 1 game in 6 never ends")
    expect(visitor.headline("length")).to_have_text("About 16 minutes, if it ends")
    expect(visitor.headline("length")).to_be_in_viewport()
    assert_answers_as_the_command_line(visitor, cli, "")
    expect(visitor.page.locator("#doing")).to_contain_text("could not be loaded", timeout=PATIENCE)
    visitor.page.select_option("#preset", label="Ten cards, as set in school")
    assert_answers_as_the_command_line(visitor, cli, "--rules school")
    visitor.go()
    visitor.press("Watch it go round")
    assert "The game is endless" in visitor.text("watch")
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


@pytest.mark.parametrize(
    "fields", [{"players": 4}, {"face_down": 2}, {"pickup": "sorted"}], ids=urlencode
)
def test_the_first_screen_is_that_of_its_commands(visitor, cli, fields):
    visitor.go(**fields)
    assert assert_first_screen_as_its_commands(visitor, cli)["games"] >= 10_000


def test_war_says_how_rare_an_endless_game_must_be(visitor):
    visitor.page.select_option("#preset", label="War")
    expect(visitor.headline("ending")).to_have_text("It almost always ends, and perhaps always")
    assert "fewer than 1 game in 5,400 goes on for ever. It is unknown" in visitor.text("ending")


def test_a_parent_makes_the_game_shorter_on_a_phone(visitor, cli):
    visitor.resize(PHONE)
    visitor.go(deck=32, pickup="random")
    offers = visitor.part("shorter").locator(".offers li")
    before, *after = (cli(f"{line} --json").json for line in visitor.commands("shorter"))
    expect(offers).to_contain_text(list(map(minutes, after)))
    assert all(sample["mean_tricks"] < before["mean_tricks"] for sample in after)
    offers.last.get_by_role("button", name="Use this rule").click()
    assert cli(f"{visitor.command('length')} --json").json == after[-1]
    expect(visitor.headline("length")).to_contain_text(minutes(after[-1]))
    expect(visitor.headline("length")).to_be_in_viewport()


def test_the_new_switches_are_plain_questions(visitor):
    visitor.resize(DESK)
    visitor.page.evaluate("document.querySelectorAll('aside details').forEach(d => d.open = true)")
    visitor.answer("Which cards do you play with?", "52 cards and two high Jokers")
    visitor.answer("Do you stop early and count the cards?", "Yes, after 50 tricks")
    visitor.answer("What happens after a tie?", "A coin decides who takes them")
    visitor.answer("Where do you put the cards that you win?", "Into a mixed heap; I draw blind")
    assert visitor.page.url.endswith("#count_after=50&deck=54-high&tie=coin&winnings=mixed")
    expect(visitor.headline("ending")).to_have_text("It always ends")
    expect(visitor.headline("length")).to_have_text("About 3 minutes")


def test_the_rule_is_named_for_the_deck(visitor):
    for deck, words in [("52", "two beats ace"), ("9:4,10:4,A:4", "nine beats ace")]:
        visitor.go(view="share", deck=deck)
        visitor.part("rules")
        expect(visitor.page.locator("#rule-wrap option:checked")).to_have_text(f"Yes, {words}")


def test_a_good_hand(visitor):
    visitor.page.fill("#hand", "A A A A")
    visitor.press("Weigh it")
    assert "wins 46.7% of games" in visitor.text("hand")
    assert "exact for the game in which two players" in visitor.text("hand")


@pytest.mark.parametrize(
    ("fields", "part", "field", "said"),
    [
        ({"deck": "forty"}, "rules", "deck", '"forty" is not an answer'),
        ({"upsets": "2:K"}, "rules", "upsets", 'names the rank "2"'),
        ({"view": "watch", "deal": "6 A"}, "watch", "deal", "only one pile"),
    ],
)
def test_an_error_is_beside_its_field_until_it_is_mended(visitor, fields, part, field, said):
    visitor.resize(PHONE)
    visitor.page.evaluate("document.querySelector('#questions').open = false; scrollTo(0, 0)")
    if field == "deck":
        visitor.page.locator("footer").scroll_into_view_if_needed()
    visitor.go(**fields)
    visitor.part(part)
    note = visitor.page.locator(f'.question:has([name="{field}"]) .problem')
    expect(note).to_contain_text(said)
    expect(note).to_be_in_viewport()
    expect(visitor.page.locator(f'[name="{field}"]')).to_be_in_viewport()
    visitor.go()
    expect(note).to_have_count(0)


def test_an_unknown_view_is_an_error(visitor):
    visitor.go(view="bogus")
    expect(visitor.page.get_by_role("alert")).to_contain_text("a part called “bogus”")
    visitor.press("Answers")
    expect(visitor.page.get_by_role("alert")).to_have_count(0)


def test_watching_a_loop_keeps_the_rule_that_the_players_choose(visitor):
    visitor.go(pickup="free")
    visitor.part("ending")
    visitor.press("Watch it go round")
    assert re.search("choose to keep to one order.*is endless", visitor.text("watch"), re.S)
    expect(visitor.page.locator("#rule-pickup")).to_have_value("free")


def test_an_empty_deal_is_called_shuffled_and_a_typed_one_outlives_a_change_of_rule(visitor):
    visitor.press("Watch")
    assert "the whole deck was shuffled" in visitor.text("watch")
    assert "/" not in visitor.page.get_attribute("#deal", "placeholder")
    visitor.page.fill("#deal", "6 A / 7 K")
    visitor.answer("Does the lowest card beat the highest?", "No, the higher card always wins")
    expect(visitor.page.locator("#deal")).to_have_value("6 A / 7 K")
    assert visitor.command("watch") == "play --no-wrap '6 A / 7 K'"


def test_copied_is_said_only_of_the_address_that_was_copied(visitor):
    visitor.press("Share")
    visitor.press("Copy the address")
    expect(visitor.page.locator("#copied")).not_to_be_empty()
    visitor.page.select_option("#preset", label="War")
    expect(visitor.page.locator("#copied")).to_be_empty()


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


def test_every_lesson(visitor, cli, tmp_path):
    visitor.resize(PHONE)
    visitor.go(view="lessons", pickup="loser")
    for topic, title in TOPICS.items():
        visitor.page.select_option("#topic", label=title)
        assert cli(f"explain {topic} --pickup loser -o", tmp_path / "lesson.html").status == 0
        page = (tmp_path / "lesson.html").read_text(encoding="utf-8")
        written, shown = visitor.part("lesson").evaluate(SENTENCES_AND_CELLS, page)
        assert written and shown == written, topic


def test_a_worksheet_prints_without_its_answers_and_has_other_deals(visitor):
    def printed():
        visitor.part("lesson")
        visitor.page.emulate_media(media="print")
        text = visitor.page.inner_text("body")
        visitor.page.emulate_media(media="screen")
        return text

    visitor.go(view="lessons", topic="loop")
    visitor.page.get_by_label("As a worksheet").check()
    sheet = printed()
    assert "Exercise 1" in sheet and "Answers" not in sheet
    visitor.page.evaluate("Math.random = () => 0.5")
    visitor.press("Another deal")
    assert re.findall(".* / .*", printed()) != re.findall(".* / .*", sheet)
    visitor.page.get_by_label("Its answers").check()
    assert printed().startswith("Answers")
    assert visitor.command("lesson").endswith("--seed 500000")


def test_a_link_opens_the_other_lesson_with_the_same_rules(visitor):
    visitor.go(view="lessons", topic="limit", deck="32")
    link = visitor.part("lesson").locator("a[data-topic]").first
    topic = link.get_attribute("data-topic")
    link.click()
    assert visitor.command("lesson") == f"explain {topic} --deck 32"
    expect(visitor.headline("lesson")).to_be_in_viewport()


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
                && /^Trying \\d+ changes/.test(document.querySelector("#doing").textContent)
                && !document.querySelector("#stop").click()"""
        )
        expect(page.locator("#doing")).to_have_text("Stopped.")

    page = visitor.page
    visitor.resize(PHONE)
    visitor.go(deck="32", pickup="laid", face_down=3)
    stop_at_first_progress()
    expect(page.locator('[data-part="shorter"]')).to_have_attribute("aria-busy", "true")
    visitor.go()
    expect(page.locator("#status")).to_be_hidden()  # these answers are all there
    visitor.go(deck="32", pickup="laid", face_down=3)
    stop_at_first_progress()
    visitor.press("Carry on")
    assert "single changes of rule" in visitor.text("shorter")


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


def test_a_fault_shows_its_whole_message_and_logs_its_traceback(visitor):
    visitor.go(view="watch", deal="7 9 / 8 6")
    visitor.part("watch")
    [worker] = visitor.page.workers
    worker.evaluate(
        """const post = postMessage;
        self.postMessage = () => { self.postMessage = post; throw new Error("one\\ntwo"); }; 0"""
    )
    with visitor.page.expect_console_message(lambda said: "Traceback" in said.text):
        visitor.go(view="watch", deal="9 7 / 8 6")
    fault = visitor.page.locator('[data-part="watch"] .problem')
    expect(fault).to_have_text(re.compile(r"no answer here: \w+: Error: one\s+two$"))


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

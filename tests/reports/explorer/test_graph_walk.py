"""The Map, and the explorer's pictures and keys in Chromium."""

import re

import pytest

import drunkard
from drunkard import Rules
from drunkard.games.dealing import all_deals
from drunkard_proofs.prose import plain
from drunkard_reports.explorer.graph_walk import FIELDS, walk
from drunkard_reports.explorer.reply import Request

in_a_browser = pytest.mark.xdist_group("explorer")
BOXES_IN_SIGHT = """frame => { const edge = frame.getBoundingClientRect();
    return [...frame.querySelectorAll("[data-set]")].filter(box => {
        const {left, right, top, bottom} = box.getBoundingClientRect();
        return left >= edge.left && right <= edge.right && top >= edge.top && bottom <= edge.bottom;
    }).map(box => box.dataset.name); }"""


def shown(fields, **switches):
    return walk(Request(Rules(**switches), FIELDS | fields, lambda *_: None))


def told(reply):
    about, effect, *_ = reply.blocks
    return " ".join(map(plain, [about.text, *effect.items]))


def endless_deals(rules):
    games = (drunkard.play(rules, deal) for deal in all_deals(rules))
    return {game.deal for game in games if game.outcome == "endless"}


@pytest.mark.parametrize(
    "switches",
    [
        {},
        {"pickup": "winner", "deck": 52},
        {"pickup": "loser"},
        {"pickup": "random", "players": 3},
        {"lead": "rotate", "pickup": "laid"},
        {"short": "draw"},
        {"short": "last-card"},
        {"tie": "return"},
        {"tie": "discard"},
        {"count_after": 500},
        {"goal": "giveaway", "deck": "2x1", "wrap": False},
    ],
    ids=str,
)
def test_it_opens_where_the_rule_shows_and_every_box_can_be_visited(cli, switches):
    reply = shown({}, **switches)
    command = reply.command.removeprefix("drunkard ").replace("-o graph.svg", "--json")
    off, on = (cli(f"{command} {flag}").json["endless"] for flag in ("--no-wrap", "--wrap"))
    assert off > on == 0
    assert f"breaks a loop for {off} deals" in told(reply)
    assert "makes no loop" in told(reply)
    for box in reply.choices[0].draw().shapes:
        if getattr(box, "sets", ""):
            assert box.name in plain(
                shown({"at": box.name, "from": "-"}, **switches).blocks[2].caption
            )


def test_the_usual_rules_need_no_change_to_show_it():
    assert "differ" not in told(shown({}))


@pytest.mark.parametrize(
    ("cards", "deck", "pickup"), [("4", "6QKA", "seat"), ("5", "6JQKA", "loser")]
)
def test_it_says_what_the_rule_breaks_and_what_it_makes(cards, deck, pickup):
    small = Rules(deck=dict.fromkeys(deck, 1), pickup=pickup)
    off, on = (endless_deals(small.replace(wrap=wrap)) for wrap in (False, True))
    text = told(shown({"cards": cards}, pickup=pickup))
    for verb, changed in [("breaks", off - on), ("makes", on - off)]:
        count, example = re.search(rf"{verb} a loop for (\d+) deals, such as (.*?),", text).groups()
        assert (int(count), example in changed) == (len(changed), True)
    assert (f"{len(off & on)} deals loop either way" in text) == bool(off & on)


@pytest.mark.parametrize("cards", ["", "4"])
def test_a_trick_before_retraces_the_way_round_a_loop_and_back_to_the_deal(cards):
    way = [shown({"cards": cards}).buttons["Next trick"]]
    for _ in range(12):
        way.append(shown(way[-1]).buttons["Next trick"])
    assert len({step["at"] for step in way}) < len(way)
    fields = way.pop()
    while way:
        fields = shown(fields).buttons["A trick before"]
        assert fields == way.pop()
    deal = shown(fields).buttons["A trick before"]
    assert (deal["at"], shown(deal).buttons["A trick before"]) == (deal["from"], None)


def test_an_address_of_the_first_release_still_opens_four_different_cards():
    assert shown({"at": "K 6 / Q A"}).buttons["Next trick"] == {
        "cards": "4",
        "from": "K 6 / Q A",
        "steps": "1",
        "at": "6 K Q / A",
    }


@pytest.mark.parametrize("steps", ["-1", "x", "9" * 9])
def test_a_wrong_number_of_steps_is_refused(steps):
    with pytest.raises(drunkard.InputError, match="number of tricks walked"):
        shown({"steps": steps})


@pytest.fixture(scope="module")
def page(browser, address):
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.set_default_timeout(300_000)
    page.goto(address)
    return page


def part(page, name):
    ready = page.locator(f'[data-part="{name}"][aria-busy="false"]')
    ready.wait_for(state="attached")
    return ready


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


@in_a_browser
def test_on_a_phone_the_way_ahead_is_in_sight_and_clicks_are_retraced(page):
    def here():
        return part(page, "map").locator("figcaption code").text_content()

    press(page, "Map")
    way = [here()]
    for trick in list(drunkard.play(Rules(wrap=False), way[0]).trace())[:3]:
        ahead = Rules().show(trick.after)
        in_sight = page.eval_on_selector(".choices .scroll", BOXES_IN_SIGHT)
        assert {way[-1], ahead} <= set(in_sight)
        assert len(in_sight) >= 10
        page.click(f'[data-name="{ahead}"]')
        way.append(here())
    for earlier in reversed(way[:-1]):
        press(page, "A trick before")
        assert here() == earlier


@in_a_browser
def test_the_keys_work_once_a_deal_is_entered_but_a_wrong_one_keeps_the_cursor(page):
    press(page, "Watch")
    for _ in range(2):  # the second time, no new replay arrives
        page.fill("#deal", "9 6 K / 9 7 8")
        page.keyboard.press("Enter")
        part(page, "watch").locator(".player:focus").wait_for()
        page.keyboard.press("Home")
        page.keyboard.press("ArrowRight")
        assert "tie with the Nine" in page.inner_text('[data-part="watch"] .says')
    page.fill("#deal", "9 6 Z / 9")
    page.keyboard.press("Enter")
    assert not part(page, "watch").locator(".player").count()
    assert page.evaluate("document.activeElement.id") == "deal"


@in_a_browser
def test_no_table_of_the_answers_is_cut_off_on_a_wide_screen(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    press(page, "Answers")
    page.eval_on_selector_all("details.more", "all => all.forEach(one => { one.open = true; })")
    hidden = "all => all.map(box => box.scrollWidth - box.clientWidth)"
    assert set(page.eval_on_selector_all(".table .scroll:visible", hidden)) == {0}


@in_a_browser
def test_a_lesson_may_load_its_font(page):
    press(page, "Lessons")
    page.select_option("#topic", "closed-form")
    part(page, "lesson")
    assert page.evaluate("document.fonts.load('1em \"Drunkard Maths\"').then(f => f.length)")

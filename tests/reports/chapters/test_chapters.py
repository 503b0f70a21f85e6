import re

import pytest

import drunkard
from drunkard_reports import report


def test_the_default_report(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answer = cli("report")
    page = (tmp_path / "drunkard-report.html").read_text(encoding="utf-8")
    assert "drunkard-report.html" in answer.out
    for finding in ("The Ace is worth 4.2", "for ever? Yes", "rarer, but does not stop them"):
        assert finding in answer.out
        assert finding in page
    for evidence in ("21/5", "7/35", "neither necessary nor sufficient", "6 takes A"):
        assert evidence in page
    first_screen = re.sub(
        r"<svg.*?</svg>|<[^>]*>", " ", page.split("<main>")[1].split("<section")[0], flags=re.DOTALL
    )
    assert not re.search(r"wrap|pickup|\dx\d|\d/\d", first_screen)
    assert "With piles kept in order, it fails: the Queen is above one card" in page
    assert page.count("<svg") >= 4
    assert not re.search(r'(src|href)="(?!#|data:)|url\((?!#|"?data:)', page)
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    cli("report -o again.html")
    assert (tmp_path / "again.html").read_text(encoding="utf-8") == page


@pytest.mark.parametrize(
    "flags", ["--deck 2x2 --no-wrap", "--deck 3x3 --players 4 --after-out redeal --pickup free"]
)
def test_other_rules(cli, tmp_path, flags):
    assert cli(f"report {flags} -o", tmp_path / "report.txt").status == 0
    assert "drunkard report --deck" in (tmp_path / "report.txt").read_text(encoding="utf-8")


def text_of(**switches):
    return " ".join(str(report(drunkard.rules(**switches))).split())


def test_the_exact_odds_keep_the_bias():
    text = text_of(deck="6x1", bias="1/3")
    assert "9.080527" in text
    assert "rules differ" not in text.split("Exact odds for a small deck")[1]


@pytest.mark.parametrize(
    ("switches", "said", "unsaid"),
    [
        ({"deck": 54}, "Why joker beats ace", "(?i)six beats"),
        (
            {"deck": 52, "wrap": False, "pickup": "random"},
            "What if two beats ace",
            "(?i)six beats|the lowest wins",
        ),
        ({"deck": "6x1"}, "the rule is what makes every game end", "(?i)six beats"),
        ({"deck": "6x1"}, "a game of just a few cards", "(Each player in a dispute.*){2}"),
        ({"deck": "3x2", "pickup": "winner"}, "the rule causes the endless games", "(?i)six beats"),
        ({"pickup": "random"}, "does not need the rule", "depend on the order of picking up"),
        (
            {"deck": "5x1", "wrap": False, "upsets": "1:5"},
            "rank 1 beats rank 5 by an upset",
            "does not (have that|need the) rule|What if",
        ),
        ({"deck": "5-1"}, "for 2 players. The deck has 5 cards", "this deck of"),
        ({"deck": "4x1", "pickup": "free+seat"}, "every choice made at random", "up at random"),
        ({"goal": "giveaway"}, "a high value is a burden", "Ace (is|are) worth"),
    ],
)
def test_the_words_fit_the_rules(monkeypatch, switches, said, unsaid):
    monkeypatch.setattr("drunkard.questions.study._MOST_GAMES", 1000)
    text = text_of(**switches)
    assert said in text
    assert not re.search(unsaid, text)


def test_a_report_gives_one_share_of_endless_games(monkeypatch):
    monkeypatch.setattr("drunkard.questions.study._MOST_GAMES", 2000)
    text = text_of()
    share = re.search(r"for ever \((\S+%) of 2,000 sampled games", text)[1]
    assert re.search(rf"seat +{share} ", text)
    assert re.search(rf"Proven endless +\d+ +{share} ", text)
    assert not re.search(r"\d+ of [\d,]+ random games", text)


def test_a_small_deck_has_one_share_of_endless_games_and_it_is_the_count():
    text = text_of(deck="6x1", wrap=False)
    assert "for ever (exactly 381 of all 720 deals)" in text
    assert "52.92% (exact)" in text
    assert "sampled games were endless" not in text

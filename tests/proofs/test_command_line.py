"""Every command that a page or an answer offers runs, and is about that page's game."""

import html
import re
import shlex
from pathlib import Path
from urllib.parse import urlencode

import pytest

import drunkard
import drunkard_reports
from drunkard.core.machine import machine
from drunkard.core.model import switches_of
from drunkard.games.war.equivalence import essence
from drunkard.games.war.switches import SWITCHES
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons import TOPICS
from drunkard_reports.cli.help_layout import PURPOSES
from drunkard_reports.explorer import form
from drunkard_reports.explorer.parts import PARTS, respond
from drunkard_reports.formats import html as html_format
from drunkard_reports.views.rules_file import rules_toml

COMMAND = rf"drunkard (?:{'|'.join(name for names in PURPOSES.values() for name in names)})\b"
SMALL_GAMES = [
    {"deck": "6x1", "players": 3},
    {"deck": "3x2", "wrap": False, "bias": "1/3"},
    {"deck": "4x1", "pickup": "free", "goal": "giveaway", "lead": "rotate"},
    {"deck": '"Дама, пик":1,-x:2,Туз:2', "winnings": "side", "pickup": "sorted"},
]


@pytest.fixture(autouse=True)
def in_a_folder_with_small_samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("drunkard.questions.study._MOST_GAMES", 300)


def on_page(page):
    """A page must mark each command as code, or it could not be told from its sentence."""
    found = re.findall(rf"<code>({COMMAND}.*?)</code>", page)
    assert len(found) == len(re.findall(COMMAND, page))
    return list(map(html.unescape, found))


def in_answer(answer):
    """A command ends its line, so that it can be copied."""
    assert answer.status == 0, answer.err
    return re.findall(rf"{COMMAND}.*", answer.out)


def run(cli, command):
    _, name, *words = shlex.split(command)
    answer = cli(f"{name} --json", *words).json
    return answer["rows"][0] if "--vary" in words else answer


def assert_about(cli, command, rules, but=()):
    kept = [key for key in SWITCHES if key not in but]
    given, ran = machine(rules).to_json(), run(cli, command)["rules"]
    assert [ran.get(key) for key in kept] == [given.get(key) for key in kept], command


@pytest.mark.parametrize("switches", SMALL_GAMES, ids=str)
def test_a_report(cli, switches):
    rules = drunkard.rules(**switches)
    commands = on_page(html_format.render(drunkard_reports.report(rules)))
    changed = {
        "report": [],
        "check": ["pickup", "bias"],
        "explain": ["pickup", "bias", "tie", "winnings", "goal"],
    }
    assert {"check", "report"} <= {command.split()[1] for command in commands}
    for command in commands:
        name = command.split()[1]
        is_own_game = name == "check" and "--vary" not in command
        assert_about(cli, command, rules, [] if is_own_game else changed[name])


@pytest.mark.parametrize("switches", [*SMALL_GAMES, {"deck": "9x1", "wrap": False}], ids=str)
def test_the_lessons(cli, switches):
    """A lesson may be about the nearest game without chance. Its footer has a test of its own."""
    rules = drunkard.rules(**switches)
    pages = [html_format.render(drunkard_reports.explain(rules, topic)) for topic in TOPICS]
    commands = [command for page in pages for command in on_page(page)[:-1]]
    assert {"values", "report"} <= {command.split()[1] for command in commands}
    # A lesson that is mentioned is asked for with the same rules, and may then bring its own.
    for command in set(commands) - {command_line(f"explain {topic}", rules) for topic in TOPICS}:
        assert_about(cli, command, rules, [] if rules.deterministic else ["pickup", "bias"])


@pytest.mark.parametrize(
    "words",
    [
        "'Ann: 6 A / Bob: 7 K'",
        "--deck 4x2 --players 3 --pickup random --seed 5 '... / ... / ...'",
        "--deck 4x1 --pickup free --best '1 4 / 2 3'",
        "--rules beggar --deck=-:8,J:2,Q:2 -- --J-Q-/-Q--J-",
    ],
)
def test_a_replay_that_skips_tricks(cli, tmp_path, monkeypatch, words):
    monkeypatch.setattr("drunkard_reports.views.trace.MOST_FRAMES", 1)
    game = cli(f"play --json -o game.html {words}").json
    commands = on_page((tmp_path / "game.html").read_text(encoding="utf-8"))
    assert sum("--full" in command for command in commands) == 1
    for command in commands:
        again = run(cli, command)
        assert (again["rules"], again["deal"]) == (game["rules"], game["deal"])
        if command.startswith("drunkard play"):
            assert {key: again[key] for key in game if key != "trace"}.items() <= game.items()


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("play --pickup random --no-wrap '6 A / 7 K / 8'", "odds"),
        ("play --deck 12x1 --pickup random --seed 2 '... / ...'", "simulate"),
        ("play --pickup free '6 A / 7 K'", "simulate"),
        ("ask --deck 4x1 --bias 1/3 --reach 'wins(2)'", "play"),
        ("ask --rules beggar --deck=-:6,J:2 --reach 'wins(2)' --engine python", "play"),
        ("values --deck 20x1 --no-wrap --battles 2", "values"),
    ],
)
def test_an_answer(cli, words, offered):
    asked = cli(f"{words} --json").json
    commands = [command.removesuffix(" [exact]") for command in in_answer(cli(words))]
    assert {command.split()[1] for command in commands} == {offered}
    for command in commands:
        again = run(cli, command)
        assert again["rules"] == asked["rules"]
        assert not asked.get("deal") or again["deal"] == asked["deal"]


@pytest.mark.parametrize(("tricks", "offered"), [(3, "play"), (1, "cases")])
def test_fitted_rules(cli, tmp_path, tricks, offered):
    played = drunkard.play(drunkard.rules(deck="6x1", wrap=False), "1 2 3 / 4 5 6")
    (tmp_path / "games.csv").write_text(f"deal,winner,tricks\n{played.deal},2,{tricks}\n")
    [command] = in_answer(cli("fit games.csv --deck 6x1 --no-wrap --vary pickup"))
    assert command.split()[1] == offered
    assert_about(cli, command, played.rules, but=["pickup"])


def test_an_unknown_among_the_changes_of_rule(cli, monkeypatch):
    """Nothing is offered where every change has its verdict."""
    words = "compare --deck 4x1 --games 20 '1 4 / 2 3'"
    assert in_answer(cli(words)) == []
    monkeypatch.setattr(
        "drunkard.questions.compare.quick_check",
        lambda rules, **_: drunkard.Verdict(
            rules=rules, verdict="unknown", method="none", reason="no search"
        ),
    )
    [command] = in_answer(cli(words))
    rows = cli(f"{words} --json").json["rows"]
    assert run(cli, command)["rules"] == next(row["rules"] for row in rows if "every_deal" in row)


def test_the_list_of_presets(cli):
    [command] = in_answer(cli("rules"))
    assert run(cli, command)["rules"] == machine(drunkard.rules("war")).to_json()
    assert drunkard.rules("house.toml") == drunkard.rules("war")


@pytest.mark.parametrize("switches", SMALL_GAMES, ids=str)
def test_the_explorer(cli, switches):
    rules = drunkard.rules(**switches)
    Path("house.toml").write_text(rules_toml(rules), encoding="utf-8")
    query = urlencode(form.answers_for(rules))
    about_other_rules = {"rules", "lesson", "shorter", "hand"}
    # Rules that are proved to be one game share a sample, as the page says.
    lead_is_idle = essence(switches_of(rules)) == essence(switches_of(rules.replace(lead="fixed")))
    for part in PARTS.keys() - about_other_rules:
        commands = on_page(re.sub(r'href="[^"]*"', "", respond(part, query, lambda *_: None)))
        assert commands
        for command in commands:
            # The map is of a game for two with a few cards and no chance, as it says.
            changed = {"wrap": ["wrap"], "map": ["deck", "players", "wrap", "pickup", "bias"]}
            shared = ["lead"] if lead_is_idle and " simulate " in command else []
            assert_about(cli, command, rules, [*changed.get(part, []), *shared])

"""The manual is true: its examples run, its references lead somewhere, its API page is fresh."""

import ast
import doctest
import importlib
import inspect
import re
import runpy
import shlex
from types import SimpleNamespace

import pytest

import drunkard
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# The files that stand for a user's own in examples and messages, or for any engine.
MADE_UP = {
    *("coin_race.py", "games.py", "low_wins.py", "mygame.py", "odd_first.py", "race.py"),
    *("three_ties.py", "YOUR_GAME.py", "backends/compiled/NAME/engine.py"),
}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for source in blocks(page, "python"):  # each begins with the name of its file
        (tmp_path / source.split()[1]).write_text(source, encoding="utf-8")
    for name, text in re.findall(r"`(\S+)`:\n\n```text\n(.*?)```", page.read_text("utf-8"), re.S):
        (tmp_path / name).write_text(text, encoding="utf-8")
    for example in "".join(blocks(page, "console")).split("$ drunkard ")[1:]:
        command, *expected = example.splitlines()
        answer = cli("", *shlex.split(command))
        assert answer.status == 0, (command, answer.err)
        assert expected, f"{command} shows nothing that could be checked"
        shown = squeezed(answer.out + answer.err)
        assert [line for line in expected if squeezed(line) not in shown] == [], shown
    session = doctest.DocTestParser().get_doctest(
        "".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert not doctest.DocTestRunner().run(session).failed


def anchors(page):
    """The addresses of a page's headings, as GitHub makes them."""
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme, *manual = PAGES
    listed = readme.read_text(encoding="utf-8").partition("## Manual")[2]
    assert [page for page in manual if page.relative_to(ROOT).as_posix() not in listed] == []


def test_the_readme_shows_what_the_report_prints(cli, tmp_path):
    [shown] = blocks(ROOT / "README.md", "text")
    assert squeezed(cli("report -o", tmp_path / "report.html").out).startswith(squeezed(shown))


def test_the_example_notebook(capsys):
    runpy.run_path(str(ROOT / "examples" / "tour.py"))
    assert "The 36-card game: endless" in capsys.readouterr().out


def project_files(*folders):
    files = (path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file())
    return [path for path in files if "__pycache__" not in path.parts]


def test_every_file_that_is_named_exists():
    folders = ["benchmarks", "docs", "examples", "model", "proofs", "reports", "tools"]
    naming = project_files(".ci", ".github", *folders)
    naming += [ROOT / name for name in ("Makefile", "README.md", "pyproject.toml")]
    paths = [path.as_posix() for path in [*naming, *project_files("tests")]]
    module_or_page = r"[\w/]+\.py\b|docs/[\w/-]+\.md\b"
    dead = [
        (source.name, name)
        for source in naming
        if source.suffix not in (".png", ".woff")
        for name in set(re.findall(module_or_page, source.read_text(encoding="utf-8"))) - MADE_UP
        if not any(path.endswith("/" + name.lstrip("/")) for path in paths)
    ]
    assert dead == []


@pytest.fixture(scope="module")
def api_tool():
    return SimpleNamespace(**runpy.run_path(str(ROOT / "tools" / "api_page.py")))


def test_the_api_page_is_what_the_docstrings_give(api_tool):
    assert api_tool.PAGE.read_text(encoding="utf-8") == api_tool.page(), "run `make api`"


@pytest.mark.parametrize(
    ("thing", "old", "new", "complaint"),
    [
        (drunkard.simulate, "pace:", "", "simulate does not describe pace"),
        (drunkard.simulate, "Args:", "Args:\n    speed: Gone.", "simulate describes speed"),
        (drunkard.simulate, "Returns:", "", "simulate does not say what it returns"),
        (drunkard.Rules, "wrap:", "", "Rules does not describe wrap"),
        (drunkard.Position, "sides:", "", "Position does not describe sides"),
        (drunkard.Chance.flip, "probability:", "", "flip does not describe probability"),
        (drunkard.Deck.size, "The number of cards.", "", "Deck.size has no docstring"),
    ],
)
def test_the_api_page_needs_every_description(api_tool, monkeypatch, thing, old, new, complaint):
    docstring = inspect.getdoc(thing)
    monkeypatch.setattr(thing, "__doc__", docstring.replace(old, new))
    with pytest.raises(ValueError, match=complaint):
        api_tool.page()


def test_a_type_checker_sees_the_names_that_a_program_gets():
    tree = ast.parse(inspect.getsource(drunkard))
    [for_checkers] = [node.body for node in tree.body if isinstance(node, ast.If)]
    declared = {name.name: node.module for node in for_checkers for name in node.names}
    assert sorted(declared) == drunkard.__all__
    for name, module in declared.items():
        assert getattr(importlib.import_module(module), name) is getattr(drunkard, name)

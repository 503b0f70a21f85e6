"""The examples in the manual run, and print what it says."""

import ast
import doctest
import importlib
import inspect
import re
import runpy
import shlex

import pytest

import drunkard
import drunkard_proofs
import drunkard_reports
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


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


@pytest.mark.parametrize("package", [drunkard, drunkard_proofs, drunkard_reports])
def test_every_public_name_argument_and_field_is_documented(package):
    _, shared, *sections = (
        (ROOT / "docs/reference/api.md").read_text(encoding="utf-8").split("\n## ")
    )
    for name in package.__all__:
        thing = getattr(package, name)
        parts = [] if name.endswith("Error") else list(inspect.signature(thing).parameters)
        if inspect.isfunction(thing):
            calls = re.findall(rf"[`.]{name}\(([^)]*)\)", "".join(sections))
            assert [re.findall(r"\w+", call) for call in calls] == [parts], name
        else:
            told = shared + "".join(section for section in sections if f"`{name}`" in section)
            assert [
                part for part in [name, *parts] if part[0] != "_" and f"`{part}`" not in told
            ] == []


def test_a_type_checker_sees_the_names_that_a_program_gets():
    tree = ast.parse(inspect.getsource(drunkard))
    [for_checkers] = [node.body for node in tree.body if isinstance(node, ast.If)]
    declared = {name.name: node.module for node in for_checkers for name in node.names}
    assert sorted(declared) == drunkard.__all__
    for name, module in declared.items():
        assert getattr(importlib.import_module(module), name) is getattr(drunkard, name)

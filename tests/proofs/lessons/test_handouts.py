"""What every lesson and worksheet must do for a reader who has not seen the program."""

import re
import shlex
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

import drunkard
import drunkard_reports
from drunkard.games.war.switches import SWITCHES
from drunkard_proofs.lessons import TITLES, TOPICS, build_lesson
from drunkard_proofs.lessons.glossary import TERMS
from drunkard_proofs.lessons.limit import _EXERCISE_COPIES, _exercises
from drunkard_proofs.prose import Link, plain
from drunkard_reports.document import Section
from drunkard_reports.formats import html, text, write_document
from drunkard_reports.views.lesson import _spans, lesson_document, worksheet_documents

RULES = {
    "default": drunkard.Rules(),
    "war": drunkard.rules("war"),
    "table": drunkard.rules("drunkard-table", deck="54-high", count_after=50),
    "odd": drunkard.rules(deck="4x2", players=3, pickup="random", short="earlier"),
}
every_topic = pytest.mark.parametrize("topic", TOPICS)
several_rules = pytest.mark.parametrize("name", RULES)


@cache
def documents(topic, name="default", seed=0):
    """The lesson, its sheet and its key."""
    lesson = build_lesson(topic, RULES[name], seed=seed)
    given = topic, lesson, RULES[name], None
    return [lesson_document(*given), *worksheet_documents(*given, Path("key.html"))]


def words_of(blocks):
    """Without commands, deals and the titles of other lessons."""
    return " ".join(plain(span) for span in _spans(blocks) if not isinstance(span, Link))


def section(document, title):
    return next(each for each in document.blocks if getattr(each, "title", None) == title)


@every_topic
@several_rules
def test_rules_are_told_in_words(topic, name):
    for document in documents(topic, name):
        told = re.sub(r"drunkard .*", "", text.render_blocks(document.blocks))
        assert not re.search(rf"\b({'|'.join(SWITCHES)})(=| \")", told)
        assert not re.search(r"\b\d+x\d+\b|\bwrap\b|\bupsets\b|face_down|[Hh]ypothes", told)


@every_topic
@several_rules
def test_a_term_is_explained_before_it_is_used(topic, name):
    for document in documents(topic, name):
        blocks = [block for block in document.blocks if isinstance(block, Section)]
        told = words_of(blocks)
        for term in TERMS:
            if first := re.search(term.pattern, told, re.IGNORECASE):
                entry = told.find(f"{term.word}.  {term.meaning}")
                assert 0 <= entry <= first.start(), term.word
        for word, meaning in [("trick", "rounds called tricks"), ("seat", "are called seat 1")]:
            if first := re.search(rf"\b{word}", told):
                assert 0 <= told.find(meaning) <= first.start(), word


@every_topic
def test_a_lesson_that_is_mentioned_is_linked(topic):
    lesson, *handouts = documents(topic)
    assert not re.search(r"(?i)\blessons? (on|about|called)\b", words_of(lesson.blocks))
    page = html.render(lesson)
    linked = re.findall(r'<a href="#lesson-([\w-]+)" data-topic="\1">“([^<]*)”</a>', page)
    assert len(linked) == sum(page.count(f"“{title}”") for title in TOPICS.values())
    for other, title in linked:
        assert title == TOPICS[other]
        assert f'id="lesson-{other}"' in page
        assert f"run drunkard explain {other}." in text.render(lesson)
    assert not any(isinstance(s, Link) for each in handouts for s in _spans(each.blocks))


@pytest.mark.parametrize(
    ("ending", "link", "target"),
    [
        (".md", "”](#lesson-limit)", '<a id="lesson-limit">'),
        (".tex", r"\hyperlink{lesson-limit}", r"\hypertarget{lesson-limit}"),
        (".pdf", "/Link", "/Dest"),
    ],
)
def test_a_link_has_its_target_in_each_format(tmp_path, ending, link, target):
    path = tmp_path / f"lesson{ending}"
    drunkard_reports.explain(RULES["default"], "closed-form", output=path)
    assert link.encode() in path.read_bytes()
    assert target.encode() in path.read_bytes()


@every_topic
@several_rules
def test_an_exercise_is_whole_and_changes_no_rule_in_brackets(topic, name):
    _, sheet, key = documents(topic, name)
    exercises = [each for each in sheet.blocks[2:] if each.title.startswith("Exercise")]
    assert len(exercises) == len(section(key, "Answers").blocks[1:][: len(exercises)]) > 2
    assert all(each.unbroken for each in exercises)
    assert not re.search(r"\([^)]*\b(rules?|deck|beats)\b", words_of(exercises))
    assert "the rules change" not in words_of([section(key, "Answers")])


@every_topic
def test_a_seed_gives_another_sheet_and_its_own_key(topic):
    (_, usual, usual_key), (_, sheet, key) = documents(topic), documents(topic, seed=1)
    assert text.render_blocks(sheet.blocks[2:]) != text.render_blocks(usual.blocks[2:])
    assert text.render_blocks(key.blocks[1].blocks[1:]) != text.render_blocks(
        usual_key.blocks[1].blocks[1:]
    )
    assert "Sheet number 1." in text.render(sheet)
    assert "sheet number 1." in text.render(key)
    assert "Answer" not in text.render(sheet)
    assert TITLES[topic].worksheet in key.title


def test_the_footer_makes_the_same_sheet_again(cli):
    printed = cli("explain loop --worksheet --seed 7").out
    footer = re.search(r"Made by drunkard \S+ with\s+(drunkard .*)", printed)[1]
    assert cli(shlex.join(shlex.split(footer)[1:])).out == printed
    in_python = drunkard_reports.explain(drunkard.Rules(), "loop", worksheet=True, seed=7)
    assert str(in_python).split() == printed.split()


def test_a_bad_seed_is_refused(cli):
    assert cli("explain loop --seed -1").status == 2
    with pytest.raises(drunkard.InputError, match="seed"):
        drunkard_reports.explain(drunkard.Rules(), "loop", seed=-1)


@pytest.mark.parametrize("topic", ["loop", "always-ends", "side-pile"])
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_key_has_every_trick(topic, seed):
    _, sheet, key = documents(topic, seed=seed)
    task = build_lesson(topic, RULES["default"], seed=seed).exercises[0].task
    [game] = task.grounds
    assert f"Deal {game.deal}," in text.render(sheet)
    answer = text.render(key).split("Answer 2")[0]
    tricks = 4 if topic == "side-pile" else game.tricks or game.lead_in + game.period
    for number, trick in zip(range(1, tricks + 1), game.trace(), strict=False):
        assert re.search(rf"(?m)^ +{number}  .*{game.rules.show(trick.after)}", answer)


@pytest.mark.parametrize("topic", ["simple-model", "random-pickup"])
@pytest.mark.parametrize("flags", ["--deck 52", "--no-wrap"])
def test_a_switch_that_was_not_set_fails_no_hypothesis(cli, topic, flags):
    answer = cli(f"explain {topic} --json {flags}").json
    assert answer["unmet_hypotheses"] == []
    assert "does not cover" not in answer["text"]
    told = re.search(r"The rules\. (.*)\n\n.* special to this lesson: “(.*)”", answer["text"])
    assert told[1].startswith("The deck has")
    assert all(rule in told[1] for rule in told[2].split(". "))


def test_the_lesson_on_the_limit_has_a_sheet_for_each_pupil_and_its_equations_hold():
    tasks = set()
    for seed in range(32):
        given = RULES["default"].replace(wrap=seed % 3 > 0)
        first, _, solve, _ = _exercises(given, _EXERCISE_COPIES[seed])
        tasks.add(plain(solve.task))
        [model] = first.task.grounds
        worth = list(model.values.values())
        both = f"{plain(solve.task)} {plain(solve.answer)}"
        equations = re.findall(r"((?:\d |v_\d |\+ )+)= ((?:v_\d|\d| \+ | (?=v))+)", both)
        assert len(equations) == len(worth) + 1
        for sides in equations:
            left, right = (
                sum(int(n or 1) * (worth[int(i) - 1] if i else 1) for n, i in terms if n or i)
                for terms in (re.findall(r"(\d*) ?(?:v_(\d))?", side) for side in sides)
            )
            assert left == right
    assert len(tasks) == 32


def test_the_simple_model_works_its_values_out_and_names_its_meetings():
    lesson, _, key = map(text.render, documents("simple-model"))
    for page in lesson, key:
        assert "2x + x + 3x + 4x = 10x. That must be 4, so x = 2/5" in page
    assert "2 against 1 gains +4/5, 2 against 4 gains −2/5, 3 against 1 gains +4/5" in key


def test_the_lesson_on_the_limit_says_what_the_lowest_card_does_to_the_values():
    lesson = text.render(documents("limit")[0])
    assert "the highest of the 36-card deck has the value 9 and the others have 0" in lesson


@every_topic
def test_latex_has_a_sign_for_every_character(topic, tmp_path):
    for document in documents(topic):
        write_document(document, tmp_path / "page.tex")
        assert "U+" not in (tmp_path / "page.tex").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
@pytest.mark.parametrize("topic", ["six-beats-ace", "loop", "side-pile"])
def test_no_page_of_a_printed_sheet_starts_inside_an_exercise(topic, tmp_path):
    write_document(documents(topic)[1], tmp_path / "sheet.pdf")
    printed = subprocess.check_output(["pdftotext", "-layout", tmp_path / "sheet.pdf", "-"])
    _, *pages = filter(str.strip, printed.decode().split("\f"))
    assert pages
    assert all(re.match(r"\s*(Exercise \d|Numbers are marked|Made by)", page) for page in pages)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_no_game_of_the_class_is_divided_between_two_pages_of_the_key(tmp_path):
    write_document(documents("six-beats-ace")[2], tmp_path / "key.pdf")
    printed = subprocess.check_output(["pdftotext", "-layout", tmp_path / "key.pdf", "-"]).decode()
    assert re.findall(r"Deal (\d), no rule", printed) == list("12345678")

"""A lesson as a document, or as a worksheet with its answers."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from drunkard import Deal, Game, Rules
from drunkard.base.wording import switches_phrase
from drunkard.games.naming import write_deal
from drunkard.questions.play import tricks_played
from drunkard_proofs.claim import Claim, Ground, Said, rules_of
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons import TITLES
from drunkard_proofs.lessons.lesson import Lesson, Part, Picture
from drunkard_proofs.prose import Code, Items, Link, Paragraph, Span, Strong, plain, spans
from drunkard_reports.document import Block, Document, Figure, Section, Space
from drunkard_reports.figures.state_graph import draw_state_graph
from drunkard_reports.views.page import Page
from drunkard_reports.views.rules import meaning, rules_in_words, rules_table
from drunkard_reports.views.trace import replay

_HANDWRITTEN_CHARACTERS = 35
_FEWEST_LINES, _MOST_LINES = 4, 14


def lesson_document(topic: str, lesson: Lesson, given: Rules, deal: Deal | None) -> Document:
    page = Page(lesson.rules, lesson.setting.switches)

    def blocks(parts: Iterable[Part]) -> list[Block]:
        return list(_blocks(page, parts))

    checked = Paragraph("Every number in this lesson is exact. These checks ran as it was built:")
    about = Paragraph(lesson.setting.told(page.rules))
    rules: list[Block] = [about, rules_table(page.rules, page.switches)]
    sections = [
        Section("The question", [Paragraph(lesson.question)]),
        Section("A small case", blocks(lesson.case)),
        Section("The claim", blocks(lesson.claim)),
        Section(
            "The argument",
            [
                Items(list(map(page.text, lesson.argument)), numbered=True),
                *blocks(lesson.after_argument),
            ],
        ),
        Section(
            "What the machine verified", [checked, Items(list(map(page.text, lesson.verified)))]
        ),
        Section("Where the claim stops being true", blocks(lesson.limits)),
        Section("The rules", rules),
    ]
    whole = [*_notice(lesson, given), *sections]
    command = _command(topic, lesson, given, deal)
    return Document(TITLES[topic].lesson, [*whole, *_mentioned(whole, given)], command)


def verified_lines(lesson: Lesson) -> list[str]:
    page = Page(lesson.rules, lesson.setting.switches)
    return [plain(page.text(check)) for check in lesson.verified]


def worksheet_documents(
    topic: str, lesson: Lesson, given: Rules, deal: Deal | None, answers_file: Path | None
) -> list[Document]:
    """The sheet with its answers on a new page; or, for an `answers_file`, the two apart.

    That file is not written here. It is only named in the command that makes both again.
    """
    claims = (task for task, _ in lesson.exercises if isinstance(task, Claim))
    rules = next((rules_of(task.grounds[0]) for task in claims), lesson.rules)
    page = Page(rules, lesson.setting.switches, names_switches=False)
    in_words = Items(rules_in_words(rules, page.switches))
    how = Section("The rules", [Paragraph(lesson.setting.told(rules)), in_words])
    exercises: list[Block] = []
    for number, (task, answer) in enumerate(lesson.exercises, 1):
        blocks: list[Block] = [Paragraph(page.text(task)), _room(task, answer)]
        exercises.append(Section(f"Exercise {number}", blocks, unbroken=True))
    solutions = [
        Items([page.text(answer) for _, answer in lesson.exercises], numbered=True),
        Paragraph("All these numbers are exact."),
        *_failed_hypotheses(lesson),
    ]
    title, sheet = TITLES[topic].worksheet, [how, Section("Exercises", exercises)]
    if answers_file is None:
        sheet.append(Section("Answers", solutions, new_page=True))
        return [
            Document(
                f"Worksheet: {title}", sheet, _command(topic, lesson, given, deal, "--worksheet")
            )
        ]
    command = _command(topic, lesson, given, deal, "--worksheet", "--answers", answers_file.name)
    return [
        Document(f"Worksheet: {title}", sheet, command),
        Document(f"Answers: {title}", [*solutions, how], command),
    ]


def _command(topic: str, lesson: Lesson, given: Rules, deal: Deal | None, *flags: str) -> str:
    typed = write_deal(given.deck, deal.piles) if deal else None
    seed = ["--seed", str(lesson.seed)] if lesson.seed else []
    return command_line(f"explain {topic}", given, *flags, *seed, deal=typed)


def _spans(blocks: Iterable[Block]) -> Iterator[Span]:
    for block in blocks:
        if isinstance(block, Section):
            yield from _spans(block.blocks)
        elif isinstance(block, Paragraph):
            yield from spans(block.text)
        elif isinstance(block, Items):
            yield from chain.from_iterable(map(spans, block.items))


def _mentioned(blocks: Iterable[Block], given: Rules) -> list[Block]:
    """Where the links lead in a file, which must stand alone. The explorer opens the lesson."""
    entries: list[Block] = []
    for topic in dict.fromkeys(span.topic for span in _spans(blocks) if isinstance(span, Link)):
        command = Code(command_line(f"explain {topic}", given))
        told = Paragraph((TITLES[topic].summary, " To read it, run ", command, "."))
        entries.append(Section(TITLES[topic].lesson, [told], anchor=topic))
    return [Section("Lessons that this one mentions", entries)] if entries else []


def _blocks(page: Page, parts: Iterable[Part]) -> Iterator[Block]:
    """A picture or a game names its rules, unless the claim just above it did."""
    stated: list[Rules] = []

    def introduced(what: str, ground: Ground) -> list[Block]:
        known = rules_of(ground) in stated if stated else not page.changes(rules_of(ground))
        return [] if known else [page.paragraph(what, ground)]

    for part in parts:
        if isinstance(part, Claim):
            stated = list(map(rules_of, part.grounds))
            yield Paragraph(page.text(part))
        elif isinstance(part, Picture):
            yield from introduced("Here is its graph.", part.states)
            draw = partial(draw_state_graph, part.states, "", part.distances)
            yield Figure(draw, part.caption, "exact")
        elif isinstance(part, Game):
            yield from introduced("Here is the game.", part)
            yield replay(part)
        else:
            yield part


def _room(task: Said, answer: Said) -> Space:
    """Lines for the answer, and one for each trick or deal that must be played."""
    grounds = task.grounds if isinstance(task, Claim) else ()
    tricks = sum(tricks_played(game) for game in grounds if isinstance(game, Game))
    deals = sum(getattr(census, "deals", 0) for census in grounds)
    written = plain(answer.text if isinstance(answer, Claim) else answer)
    lines = _FEWEST_LINES + tricks + deals + len(written) // _HANDWRITTEN_CHARACTERS
    return Space(min(lines, _MOST_LINES))


def _failed_hypotheses(lesson: Lesson) -> list[Block]:
    failed = Strong("A hypothesis of this lesson fails for what was given:")
    return [Paragraph((failed, f" {'; '.join(lesson.unmet)}."))] if lesson.unmet else []


def _notice(lesson: Lesson, given: Rules) -> list[Block]:
    """How the lesson's rules differ from those that were asked for."""
    changes = Page(given, lesson.setting.switches).changes(lesson.rules)
    if not changes:
        return _failed_hypotheses(lesson)
    meanings = " ".join(meaning(lesson.rules, key) for key in changes)
    used = ("This lesson is about the game with ", Code(switches_phrase(changes)), f". {meanings}")
    return [*_failed_hypotheses(lesson), Paragraph(used)]

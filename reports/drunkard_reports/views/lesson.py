"""A lesson as a document, or as a worksheet with its answers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from drunkard import Deal, Game, Rules
from drunkard.games.naming import write_deal
from drunkard.games.war.tabulated import tabulated
from drunkard.questions.play import tricks_played
from drunkard_proofs.claim import Claim, Ground, Said, rules_of
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons import TITLES
from drunkard_proofs.lessons.glossary import terms_in
from drunkard_proofs.lessons.lesson import Exercise, Lesson, Part, Picture
from drunkard_proofs.prose import Code, Items, Link, Paragraph, Span, Strong, Table, plain, spans
from drunkard_reports.document import Block, Document, Figure, Section, Space
from drunkard_reports.figures.state_graph import draw_state_graph
from drunkard_reports.replay import Replay
from drunkard_reports.views.page import Page
from drunkard_reports.views.rules import as_plain_rules, rules_in_words
from drunkard_reports.views.trace import replay, trace_table

_HANDWRITTEN_CHARACTERS = 100
_FEWEST_LINES, _MOST_LINES, _LINES_UNDER_A_FORM = 3, 18, 2


def lesson_document(topic: str, lesson: Lesson, given: Rules, deal: Deal | None) -> Document:
    page = Page(lesson.rules, lesson.setting.switches, names_switches=False)

    def blocks(parts: Iterable[Part]) -> list[Block]:
        return list(_blocks(page, parts))

    question = Section("The question", [Paragraph(lesson.question)])
    steps = Items(list(map(page.text, lesson.argument)), numbered=True)
    checked = Paragraph(
        "Every number in this lesson is exact, unless it is marked otherwise. These checks ran as "
        "it was built:"
    )
    body: list[Block] = [
        *([Section("For the teacher", blocks(lesson.plan))] if lesson.plan else []),
        Section("A small case", blocks(lesson.case)),
        Section("The claim", blocks(lesson.claim)),
        Section("The argument", [steps, *blocks(lesson.after_argument)]),
        Section(
            "What the machine verified", [checked, Items(list(map(page.text, lesson.verified)))]
        ),
        Section("Where the claim stops being true", blocks(lesson.limits)),
    ]
    body += _mentioned(body, given)
    changed = Page(tabulated(given), page.switches).changes(page.rules)
    game = _the_game(lesson, page.rules, [question, *body], changed)
    if lesson.plan:
        how, exercises, answers = _worksheet(lesson)
        sheet = [_name_line(lesson), how, *exercises]
        body.append(Section(f"Worksheet: {TITLES[topic].worksheet}", sheet, new_page=True))
        body.append(Section("Answers", answers, new_page=True))
    whole = [*as_plain_rules(given), *_not_covered(lesson), question, game, *body]
    return Document(TITLES[topic].lesson, whole, _command(topic, lesson, given, deal))


def verified_lines(lesson: Lesson) -> list[str]:
    page = Page(lesson.rules, lesson.setting.switches, names_switches=False)
    return [plain(page.text(check)) for check in lesson.verified]


def worksheet_documents(
    topic: str, lesson: Lesson, given: Rules, deal: Deal | None, answers_file: Path | None
) -> list[Document]:
    """The sheet with its answers on a new page; or, for an `answers_file`, the two apart.

    That file is not written here. It is only named in the command that makes both again.
    """
    how, exercises, answers = _worksheet(lesson)
    answers += _not_covered(lesson)
    title, sheet = TITLES[topic].worksheet, [_name_line(lesson), how, *exercises]
    command = partial(_command, topic, lesson, given, deal, "--worksheet")
    if answers_file is None:
        sheet.append(Section("Answers", answers, new_page=True))
        return [Document(f"Worksheet: {title}", sheet, command())]
    both = command("--answers", answers_file.name)
    return [
        Document(f"Worksheet: {title}", sheet, both),
        Document(f"Answers: {title}", [how, Section("Answers", answers)], both),
    ]


def _worksheet(lesson: Lesson) -> tuple[Section, list[Block], list[Block]]:
    """Its rules, its exercises and its answers."""
    claims = (each.task for each in lesson.exercises if isinstance(each.task, Claim))
    rules = next((rules_of(task.grounds[0]) for task in claims), lesson.rules)
    page = Page(rules, lesson.setting.switches, names_switches=False, is_worksheet=True)
    about = (
        f"These answers are for sheet number {lesson.seed}. Every number is exact, unless it is "
        "marked otherwise."
    )
    exercises: list[Block] = []
    answers: list[Block] = [Paragraph(about)]
    for number, each in enumerate(lesson.exercises, 1):
        task: list[Block] = [_paragraph(page, each.task), *each.below, *_room(each)]
        exercises.append(Section(f"Exercise {number}", task, unbroken=True))
        # A key is read on paper, so it has a table with every trick, and no replay.
        working = [
            trace_table(part, None) if isinstance(part, Game) else part for part in each.working
        ]
        answer: list[Block] = [_paragraph(page, each.answer), *working]
        answers.append(Section(f"Answer {number}", answer, unbroken=_rows(each) <= _MOST_LINES))
    return _the_game(lesson, rules, [*exercises, *answers]), exercises, answers


def _name_line(lesson: Lesson) -> Block:
    return Paragraph(f"Sheet number {lesson.seed}. Name: {'_' * 20}")


def _the_game(
    lesson: Lesson, rules: Rules, rest: Sequence[Block], changed: Iterable[str] = ()
) -> Section:
    """All that a reader must know first: the game, the words that the rest uses, and the rules."""
    switches = lesson.setting.switches
    told = [Paragraph((Strong("The rules."), " ", " ".join(rules_in_words(rules, switches))))]
    if own := rules_in_words(rules, list(changed)):
        opening = "One of these rules is" if len(own) == 1 else "Some of these rules are"
        told.append(Paragraph(f"{opening} special to this lesson: “{' '.join(own)}”"))
    terms = terms_in(" ".join(map(plain, _spans([*told, *rest]))))
    meanings = Items([(Strong(f"{term.word}."), f" {term.meaning}") for term in terms])
    glossary: list[Block] = [Paragraph("These words are used below:"), meanings] if terms else []
    return Section("The game", [Paragraph(lesson.setting.told(rules)), *glossary, *told])


def _command(topic: str, lesson: Lesson, given: Rules, deal: Deal | None, *flags: str) -> str:
    typed = write_deal(given.deck, deal.piles) if deal else None
    seed = ["--seed", str(lesson.seed)] if lesson.seed else []
    return command_line(f"explain {topic}", given, *flags, *seed, deal=typed)


def _spans(blocks: Iterable[Block]) -> Iterator[Span]:
    """All the words of these blocks, but for commands and deals."""
    for block in blocks:
        match block:
            case Section():
                yield block.title
                yield from _spans(block.blocks)
            case Replay():
                yield from _spans([block.table])
            case Table():
                cells = [block.caption, block.basis or "", *block.header, *chain(*block.rows)]
                yield from _spans([Items(cells)])
            case Figure():
                yield from _spans([Paragraph(block.caption)])
            case Paragraph():
                yield from _spans([Items([block.text, block.basis or ""])])
            case Items():
                every = chain.from_iterable(map(spans, block.items))
                yield from (span for span in every if not isinstance(span, Code))


def _mentioned(blocks: Iterable[Block], given: Rules) -> list[Block]:
    """Where the links lead in a file, which must stand alone. The explorer opens the lesson."""
    entries: list[Block] = []
    for topic in dict.fromkeys(span.topic for span in _spans(blocks) if isinstance(span, Link)):
        command = Code(command_line(f"explain {topic}", given))
        told = Paragraph((TITLES[topic].summary, " To read it, run ", command, "."))
        entries.append(Section(TITLES[topic].lesson, [told], anchor=topic))
    return [Section("Lessons that this one mentions", entries)] if entries else []


def _paragraph(page: Page, said: Said) -> Paragraph:
    return Paragraph(page.text(said), said.basis if isinstance(said, Claim) else None)


def _blocks(page: Page, parts: Iterable[Part]) -> Iterator[Block]:
    """A picture or a game names its rules, unless the claim just above it did."""
    stated: list[Rules] = []

    def introduced(what: str, ground: Ground) -> list[Block]:
        known = rules_of(ground) in stated if stated else not page.changes(rules_of(ground))
        return [] if known else [page.paragraph(what, ground)]

    for part in parts:
        if isinstance(part, Claim):
            stated = list(map(rules_of, part.grounds))
            yield _paragraph(page, part)
        elif isinstance(part, Picture):
            yield from introduced("Here is its graph.", part.states)
            draw = partial(draw_state_graph, part.states, "", part.distances)
            yield Figure(draw, part.caption, "exact")
        elif isinstance(part, Game):
            yield from introduced("Here is the game.", part)
            yield replay(part)
        else:
            yield part


def _rows(exercise: Exercise) -> int:
    return sum(
        tricks_played(part) if isinstance(part, Game) else len(part.rows)
        for part in exercise.working
    )


def _room(exercise: Exercise) -> list[Block]:
    """Lines for the answer, and one for each row of its working, unless a form has those."""
    task, answer = (
        plain(said.text if isinstance(said, Claim) else said)
        for said in (exercise.task, exercise.answer)
    )
    if exercise.below:
        return [Space(_LINES_UNDER_A_FORM)] if "?" in task else []
    lines = _FEWEST_LINES + _rows(exercise) + len(answer) // _HANDWRITTEN_CHARACTERS
    return [Space(min(lines, _MOST_LINES))]


def _not_covered(lesson: Lesson) -> list[Block]:
    failed = Strong("This lesson does not cover all that you chose.")
    why = f" With your choice, {'; '.join(lesson.unmet)}."
    return [Paragraph((failed, why))] if lesson.unmet else []

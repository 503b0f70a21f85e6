"""The report: the answers in plain words, then the evidence, then the rules."""

from collections.abc import Callable

from drunkard import Model, Rules
from drunkard.base.wording import counted
from drunkard.games.abilities import is_drunkard, only_drunkard
from drunkard.games.deck import STANDARD_DECKS
from drunkard.games.naming import deck_phrase
from drunkard.games.war.switches import pickups_of, shuffles_winnings
from drunkard.games.war.tabulated import tabulated
from drunkard.jobs.running import Progress
from drunkard.questions.any_study import any_study
from drunkard.questions.study import Study, study
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons.lesson import REAL_PLAY
from drunkard_proofs.prose import Paragraph, Text
from drunkard_reports.chapters.any_game import any_document, any_findings
from drunkard_reports.chapters.card_values import values_answer, values_figure, values_section
from drunkard_reports.chapters.endings import ending_answer, verdict_section
from drunkard_reports.chapters.lengths import length_answer, length_section, odds_section
from drunkard_reports.chapters.model_steps import model_answer, model_section
from drunkard_reports.chapters.wrap import wrap_answer, wrap_section
from drunkard_reports.document import Block, Document, Section
from drunkard_reports.views.page import Page
from drunkard_reports.views.rules import as_plain_rules, rules_in_words, rules_table


def findings(study: Study) -> list[Text]:
    """Each holds under the report's own rules, or says how its rules differ."""
    return [
        ending_answer(study.verdict, study.sample, study.census),
        length_answer(study.sample),
        values_answer(study.values),
        wrap_answer(study),
        model_answer(study),
    ]


def _rules_in_short(rules: Rules) -> str:
    told = ["wrap", "upsets", "pickup", "bias", "count_after"]
    if rules.tie != "dispute":
        told.append("tie")
    if rules.winnings != "under":
        told.append("winnings")
    if rules.goal != "collect":
        told.append("goal")
    if rules.deck not in STANDARD_DECKS.values():
        told.append("deck")
    layouts = (pickup.layout for pickup in pickups_of(rules))
    by_seat = any(layout and layout.first in ("seat", "reverse") for layout in layouts)
    if by_seat and not shuffles_winnings(rules):
        told.append("lead")
    words = " ".join(rules_in_words(rules, told))
    players = counted(rules.players, "player")
    return f"These answers are for {players}. {words} The rest of the rules are at the end."


def report_document(study: Study, game: Model | None = None) -> Document:
    """The `game` is a user's, if the study is of the plain rules that it comes to."""
    rules, page = study.rules, Page(study.rules)
    *answers, why, how_good = map(Paragraph, findings(study))
    figure = values_figure(study.values)
    first: list[Block] = [*answers, figure, how_good, why, Paragraph(_rules_in_short(rules))]
    sections = [
        wrap_section(study, page),
        verdict_section(study, page),
        length_section(study.sample),
        values_section(study.values),
        model_section(study, page),
        odds_section(study, page),
        Section("The rules", [Paragraph(REAL_PLAY.told(rules)), rules_table(rules)]),
    ]
    title = f"Drunkard with {deck_phrase(rules.deck)}"
    blocks = [*as_plain_rules(game or rules), *first, *sections]
    flags = ["--solve"] if study.solve else []
    return Document(title, blocks, command_line("report", game or rules, *flags))


def any_report(
    game: Model,
    stage: Callable[[str], None] = lambda name: None,
    *,
    solve: bool = False,
    progress: Progress | None = None,
) -> tuple[Document, list[Text]]:
    """The report on any game, and its findings."""
    if solve or is_drunkard(tabulated(game)):
        plain = only_drunkard(game, "solving every hand")
        facts = study(plain, stage, solve=solve, progress=progress)
        return report_document(facts, game), findings(facts)
    stage("Checking and sampling the game")
    basics = any_study(game)
    return any_document(basics), any_findings(basics)

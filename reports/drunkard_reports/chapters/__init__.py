"""The report: the answers in plain words, then the evidence, then the rules."""

from drunkard import Rules
from drunkard.base.wording import counted
from drunkard.games.deck import STANDARD_DECKS
from drunkard.games.naming import deck_phrase
from drunkard.games.war.switches import pickups_of, shuffles_winnings
from drunkard.questions.study import Study
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons.lesson import REAL_PLAY
from drunkard_proofs.prose import Paragraph, Text
from drunkard_reports.chapters.card_values import values_answer, values_figure, values_section
from drunkard_reports.chapters.endings import ending_answer, verdict_section
from drunkard_reports.chapters.lengths import length_answer, length_section, odds_section
from drunkard_reports.chapters.model_steps import model_answer, model_section
from drunkard_reports.chapters.wrap import wrap_answer, wrap_section
from drunkard_reports.document import Block, Document, Section
from drunkard_reports.views.page import Page
from drunkard_reports.views.rules import rules_in_words, rules_table


def findings(study: Study) -> list[Text]:
    """Each holds under the report's own rules, or says how its rules differ."""
    answers = (ending_answer, length_answer, values_answer, wrap_answer, model_answer)
    return [answer(study) for answer in answers]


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


def report_document(study: Study) -> Document:
    rules, page = study.rules, Page(study.rules)
    *answers, why, how_good = map(Paragraph, findings(study))
    figure = values_figure(study.values)
    first: list[Block] = [*answers, figure, how_good, why, Paragraph(_rules_in_short(rules))]
    sections = [
        wrap_section(study, page),
        verdict_section(study, page),
        length_section(study),
        values_section(study),
        model_section(study, page),
        odds_section(study, page),
        Section("The rules", [Paragraph(REAL_PLAY.told(rules)), rules_table(rules)]),
    ]
    title = f"Drunkard with {deck_phrase(rules.deck)}"
    flags = ["--solve"] if study.solve else []
    return Document(title, [*first, *sections], command_line("report", rules, *flags))

"""The report: findings first, then the rules, then the evidence."""

from drunkard._prose import Code, Items, Paragraph, Text
from drunkard._study import Study
from drunkard._wording import deck_phrase
from drunkard_reports._document import Document, Section
from drunkard_reports._report.card_values import value_findings, values_section
from drunkard_reports._report.wrap import wrap_findings, wrap_section
from drunkard_reports._views.play import game_sentence
from drunkard_reports._views.rules import command_line, rules_table
from drunkard_reports._views.trace import replay


def findings(study: Study) -> list[Text]:
    return [*value_findings(study), *wrap_findings(study)]


def report_document(study: Study) -> Document:
    sections = [
        Section("Findings", [Items(findings(study))]),
        Section("The rules", [rules_table(study.rules)]),
        values_section(study),
        wrap_section(study),
    ]
    if game := study.witness:
        about = Paragraph((Code(game.deal), f" {game_sentence(game)}"), "exact")
        sections.append(Section("An endless deal of the full deck", [about, replay(game)]))
    title = f"Drunkard with {deck_phrase(study.rules.deck)}"
    return Document(title, sections, command_line("report", study.rules))

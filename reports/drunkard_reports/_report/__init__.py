"""The report: findings first, then the rules, then the evidence."""

from drunkard._prose import Items, Text
from drunkard._study import Study
from drunkard._wording import deck_phrase
from drunkard_reports._document import Document, Section
from drunkard_reports._report.card_values import value_findings, values_section
from drunkard_reports._report.endings import (
    ending_findings,
    length_section,
    odds_section,
    verdict_section,
)
from drunkard_reports._report.wrap import wrap_findings, wrap_section
from drunkard_reports._views.rules import command_line, rules_table


def findings(study: Study) -> list[Text]:
    return [*value_findings(study), *wrap_findings(study), *ending_findings(study)]


def report_document(study: Study) -> Document:
    sections = [
        Section("Findings", [Items(findings(study))]),
        Section("The rules", [rules_table(study.rules)]),
        values_section(study),
        wrap_section(study),
        verdict_section(study),
        length_section(study),
        odds_section(study),
    ]
    title = f"Drunkard with {deck_phrase(study.rules.deck)}"
    return Document(title, sections, command_line("report", study.rules))

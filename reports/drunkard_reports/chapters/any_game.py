"""The report on a game that is not Drunkard as its switches define it: the chapters that apply."""

from drunkard import CardGame
from drunkard.core.machine import machine
from drunkard.games.naming import deck_phrase
from drunkard.questions.any_study import AnyStudy
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Paragraph, Strong, Text
from drunkard_reports.chapters.card_values import values_answer, values_section
from drunkard_reports.chapters.endings import ending_answer
from drunkard_reports.chapters.lengths import length_answer, length_section
from drunkard_reports.document import Block, Document, Section
from drunkard_reports.views.odds import odds_blocks
from drunkard_reports.views.play import game_sentence
from drunkard_reports.views.rules import game_title, rules_line
from drunkard_reports.views.trace import replay, trace_table
from drunkard_reports.views.verdict import headline, verdict_blocks

_NO_SAMPLE = (
    Strong("How long does a game take?"),
    " Unknown. The first games that were tried neither ended nor repeated.",
)


def any_findings(study: AnyStudy) -> list[Text]:
    found: list[Text]
    if study.sample is None:
        found = [Strong(headline(study.verdict)), _NO_SAMPLE]
    else:
        found = [ending_answer(study.verdict, study.sample, study.census)]
        found.append(length_answer(study.sample))
    if study.values:
        found.append(values_answer(study.values))
    return found


def any_document(study: AnyStudy) -> Document:
    game, ending = study.rules, verdict_blocks(study.verdict, named=False)
    if witness := study.witness:
        # A step of the user's own need not tell which cards were laid.
        shown = replay(witness, 600, rows=10) if machine(game).counted else trace_table(witness, 20)
        ending += [Paragraph(f"Here is that game. {game_sentence(witness)}"), shown]
    blocks: list[Block] = [*map(Paragraph, any_findings(study))]
    blocks.append(Section("Does every game end?", ending))
    if study.sample:
        blocks.append(length_section(study.sample))
    if study.odds:
        blocks.append(Section("The odds", odds_blocks(study.odds)))
    if study.values:
        blocks.append(values_section(study.values))
    blocks.append(Section("The rules", [rules_line(game)]))
    title = game_title(game)
    if isinstance(game, CardGame):
        title = f"{title} with {deck_phrase(game.deck)}"
    return Document(title, blocks, command_line("report", game))

"""The parts of the report on how long a game lasts, sampled and exact."""

from functools import partial

from drunkard import Simulation
from drunkard.base.wording import counted
from drunkard.games.naming import deck_phrase
from drunkard.questions.pace import DEFAULT_PACE
from drunkard.questions.study import Study
from drunkard_proofs.prose import Paragraph, Strong, Text
from drunkard_reports.document import Block, Figure, Section
from drunkard_reports.figures.charts import length_histogram
from drunkard_reports.views.lengths import percentile
from drunkard_reports.views.odds import odds_table
from drunkard_reports.views.page import Page
from drunkard_reports.views.simulation import (
    length_sentence,
    outcome_table,
    percentile_table,
    sample_caveats,
)


def length_in_words(sample: Simulation) -> str:
    games = counted(sample.games, "sampled game")
    if sample.rules.has_choices:
        games += " with every choice made at random"
    if sample.mean_tricks is None:
        return f"Of {games}, none ended."
    half, most = percentile(sample, 50), percentile(sample, 90)
    which = "half of those that ended" if sample.endless or sample.undecided else "half"
    minutes = round(half * DEFAULT_PACE / 60)
    clock = f" ({minutes:,} minutes at {DEFAULT_PACE} seconds a trick)" if minutes > 1 else ""
    return (
        f"In {games}, {which} were over within about {counted(half, 'trick')}{clock}, "
        f"and nine in ten within {most:,}."
    )


def length_answer(sample: Simulation) -> Text:
    return Strong("How long does a game take?"), f" {length_in_words(sample)}"


def length_figure(sample: Simulation) -> Figure:
    draw = partial(length_histogram, sample.histogram)
    return Figure(draw, "The lengths of the games that ended.", "sampled")


def length_section(sample: Simulation) -> Section:
    blocks: list[Block] = [outcome_table(sample), Paragraph(length_sentence(sample), "sampled")]
    blocks += sample_caveats(sample)
    if sample.lengths:
        blocks += [length_figure(sample), percentile_table(sample)]
    return Section("How long a game lasts", blocks)


def odds_section(study: Study, page: Page) -> Section:
    overall, single = study.small_odds
    about = (
        "Where chance decides the order of picking up, and the deck is small, the odds can be "
        f"solved for in fractions. Here they are for {deck_phrase(overall.rules.deck)}: over all "
        "deals, and for one."
    )
    return Section(
        "Exact odds for a small deck",
        [page.paragraph(about, overall, single), odds_table(overall), odds_table(single)],
    )

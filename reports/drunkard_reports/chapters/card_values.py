"""The part of the report on what each card is worth."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from drunkard import Values
from drunkard.base.wording import decimal
from drunkard.games.naming import rank_title
from drunkard.questions.study import Study
from drunkard_proofs.lessons.lesson import say
from drunkard_proofs.prose import Paragraph, Strong, Text
from drunkard_reports.document import Block, Figure, Section
from drunkard_reports.figures.charts import convergence, value_bars
from drunkard_reports.views.page import Page
from drunkard_reports.views.rules import capitalised
from drunkard_reports.views.values import (
    conclusions,
    limit_table,
    model_caveats,
    one_battle_table,
    values_table,
)

if TYPE_CHECKING:
    from drunkard import RealValues

THE_MODEL = (
    "Let one card meet a card drawn evenly from the rest of the deck. If it wins, its owner "
    "holds both; if it loses, neither; a tie is a fair coin. Let every card that the owner "
    "then holds do the same, again and again. This is the one-battle model. The number of "
    "cards that the owner expects to hold settles down, and that number is the card's value."
)


def _short(value: Fraction) -> str:
    return decimal(value, 2).rstrip("0").rstrip(".")


def best_card(model: Values) -> tuple[str, str]:
    """Its name and its value, to open a sentence."""
    best = max(reversed(model.ranks), key=model.values.__getitem__)
    return capitalised(rank_title(model.rules.deck, best)), _short(model.values[best])


def values_in_words(model: Values) -> str:
    best, value = best_card(model)
    worth = "brings in" if model.rules.goal == "giveaway" else "is worth"
    told = [f"{best} {worth} {value} average cards.", *conclusions(model, _short)]
    if not model.above_one:
        told = ["No card is better than another."]
    which = "a simple model" if model.rules.players == 2 else "a simple model of two players"
    return f"{' '.join(told)} That is exact for {which}; real games can differ widely."


def values_answer(study: Study) -> Text:
    return Strong("What is each card worth?"), f" {values_in_words(study.values)}"


def values_figure(model: Values) -> Figure:
    labels = [decimal(value, 2) for value in model.values.values()]
    caption = "How many cards one card brings its owner in the long run, in that model."
    return Figure(partial(value_bars, model.values, labels), caption, "exact")


def values_section(study: Study, page: Page) -> Section:
    model = study.values
    matrix: list[Block] = [
        say(
            "A row of the matrix $M$ says how many cards of each rank one card becomes in one "
            "battle, and its power $M^k$ stands for $k$ battles. The powers settle down, as the "
            "lesson on the limit proves. Their limit was solved for, from $Mv = v$, in exact "
            "arithmetic."
        ),
        one_battle_table(model),
        limit_table(model),
        Figure(
            partial(convergence, model.ranks, study.worth_by_battles),
            "What one card of each rank is expected to become, battle by battle.",
            "exact",
        ),
    ]
    blocks: list[Block] = [
        Paragraph(THE_MODEL),
        *model_caveats(study.rules),
        values_table(model),
        Section("The matrix and its limit", matrix),
        Section("The model against real play", _real_play(study, page)),
    ]
    return Section("What each card is worth", blocks)


def _middles(real: "RealValues") -> Mapping[str, float]:
    return {
        rank: float(value) if isinstance(value, Fraction) else (value.low + value.high) / 2
        for rank, value in (real.real_values or {}).items()
    }


def _highest(real: "RealValues") -> str:
    middles = _middles(real)
    best = max(middles, key=middles.__getitem__)
    return (
        f"the highest value is about {middles[best]:.1f}, for {rank_title(real.rules.deck, best)}"
    )


def _real_play(study: Study, page: Page) -> list[Block]:
    real, shuffled, model = study.real_values, study.shuffled_real_values, study.values
    if isinstance(real, str):
        return [Paragraph(f"The values in real play are unknown here: {real}.")]
    from drunkard_reports.views.real_values import (
        real_values_caveats,
        real_values_chart,
        real_values_table,
    )

    about = (
        "A card's value in real play is on the same scale: how much one more such card in the "
        "hand dealt adds to the best linear prediction of a player's score."
    )
    blocks = [
        Paragraph(about),
        real_values_chart(real, model),
        real_values_table(real, model),
        *real_values_caveats(real),
    ]
    if shuffled is None:
        return blocks
    compared = (
        f"With this page's order of picking up, {_highest(real)}. If each table is shuffled "
        f"instead, {_highest(shuffled)}, as in the next chart."
    )
    return [*blocks, page.paragraph(compared, shuffled), real_values_chart(shuffled, model)]

"""The part of the report on what each card is worth."""

from fractions import Fraction
from functools import partial

from drunkard import Values
from drunkard.base.wording import decimal
from drunkard.games.naming import rank_title
from drunkard.questions.values import worth_by_battles
from drunkard_proofs.lessons.lesson import say
from drunkard_proofs.prose import Paragraph, Strong, Text
from drunkard_reports.document import Block, Figure, Section
from drunkard_reports.figures.charts import value_bars
from drunkard_reports.views.rules import capitalised
from drunkard_reports.views.values import (
    by_battles_figure,
    conclusions,
    limit_table,
    model_caveats,
    one_battle_table,
    values_table,
)

THE_MODEL = (
    "Let one card meet a card drawn evenly from the rest of the deck. If it wins, its owner "
    "holds both; if it loses, neither; a tie is a fair coin. Let every card that the owner "
    "then holds do the same, again and again. This is the one-battle model. The number of "
    "cards that the owner expects to hold settles down, and that number is the card's value."
)
_WITH_RIVALS = (
    "Let one card meet {rivals} cards drawn evenly from the rest of the deck, one for each other "
    "player. The owner of the best card holds them all; a tie for the best is settled by lot. Let "
    "every card that the owner then holds do the same, again and again. This is the one-battle "
    "model with {rivals} rivals. The number of cards that the owner expects to hold settles down, "
    "and that number is the card's value."
)


def short_decimal(value: Fraction) -> str:
    return decimal(value, 2).rstrip("0").rstrip(".")


def best_card(model: Values) -> tuple[str, str]:
    """Its name and its value, to open a sentence."""
    best = max(reversed(model.ranks), key=model.values.__getitem__)
    return capitalised(rank_title(model.rules.deck, best)), short_decimal(model.values[best])


def values_in_words(model: Values) -> str:
    best, value = best_card(model)
    worth = "brings in" if model.rules.goal == "giveaway" else "is worth"
    told = [f"{best} {worth} {value} average cards.", *conclusions(model, short_decimal)]
    if not model.above_one:
        told = ["No card is better than another."]
    which = "a simple model"
    if model.rules.players > 2:
        which = f"a simple model of {model.rivals + 1} players"
    return f"{' '.join(told)} That is exact for {which}; real games can differ widely."


def values_answer(model: Values) -> Text:
    return Strong("What is each card worth?"), f" {values_in_words(model)}"


def values_figure(model: Values) -> Figure:
    labels = [decimal(value, 2) for value in model.values.values()]
    caption = "How many cards one card brings its owner in the long run, in that model."
    return Figure(partial(value_bars, model.values, labels), caption, "exact")


def values_section(model: Values) -> Section:
    matrix: list[Block] = [
        say(
            "A row of the matrix $M$ says how many cards of each rank one card becomes in one "
            "battle, and its power $M^k$ stands for $k$ battles. The powers settle down, as the "
            "lesson on the limit proves. Their limit was solved for, from $Mv = v$, in exact "
            "arithmetic."
        ),
        one_battle_table(model),
        limit_table(model),
        by_battles_figure(model, worth_by_battles(model)),
    ]
    blocks: list[Block] = [
        Paragraph(THE_MODEL if model.rivals == 1 else _WITH_RIVALS.format(rivals=model.rivals)),
        *model_caveats(model.rules, model.rivals),
        values_table(model),
        Section("The matrix and its limit", matrix),
    ]
    return Section("What each card is worth", blocks)

"""How well the one-battle model tells a hand's chance to win."""

from fractions import Fraction

from drunkard import Bounds, Interval, Rules
from drunkard.base.numbers import basis_of
from drunkard.base.wording import decimal, percent
from drunkard.questions.model_fit import JudgedHand, ModelFit
from drunkard_proofs.prose import Code, Paragraph
from drunkard_reports.document import Block
from drunkard_reports.views import attributes


def middle(value: Fraction | Bounds | Interval) -> Fraction:
    return value if isinstance(value, Fraction) else Fraction(value.low + value.high) / 2


def model_fit_json(fit: ModelFit) -> dict[str, object]:
    def judged(hand: JudgedHand | None) -> dict[str, object] | None:
        return attributes(hand, "hand model chance") if hand else None

    return {
        "error": fit.error,
        "most_misjudged": judged(fit.most_misjudged),
        "best": judged(fit.best),
    }


def model_fit_blocks(fit: ModelFit, rules: Rules) -> list[Block]:
    blocks: list[Block] = []
    if fit.error:
        guess = "chance to lose" if rules.goal == "giveaway" else "chance to win"
        told = (
            f"The model takes a hand's share of the deck's worth as its {guess}. Over all fair "
            f"deals it is off by {decimal(100 * middle(fit.error), 2)} percentage points (root "
            "mean square)."
        )
        blocks.append(Paragraph(told, basis_of(fit.error)))
    else:
        blocks.append(Paragraph("The model gives the true chance of every fair deal.", "exact"))
    if worst := fit.most_misjudged:
        gap = decimal(100 * abs(worst.model - middle(worst.chance)), 2)
        opening = f"The model is off the most, by {gap} points, when seat 1 is dealt "
        blocks.append(_judged(opening, worst))
    return [*blocks, _judged("No hand that seat 1 can be dealt is better than ", fit.best)]


def _judged(opening: str, hand: JudgedHand) -> Paragraph:
    chances = (
        f". It wins {percent(middle(hand.chance))} of its games, and the model says "
        f"{percent(hand.model)}."
    )
    return Paragraph((opening, Code(hand.hand), chances), basis_of(hand.chance))

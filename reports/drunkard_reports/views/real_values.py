"""Values in real play, beside the model's."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from drunkard import Bounds, Interval, RealValues, Values, values
from drunkard.base.numbers import CONFIDENCE, basis_of
from drunkard.base.wording import counted, decimal, percent
from drunkard.games.war.switches import pickups_of, shuffles_winnings
from drunkard_proofs.prose import Basis, Caveat, Table, Text
from drunkard_reports.document import Block, Figure
from drunkard_reports.figures.charts import model_against_real
from drunkard_reports.views import attributes
from drunkard_reports.views.odds import number_cells
from drunkard_reports.views.registry import View, register
from drunkard_reports.views.values import rivals_caveats, short_fraction

Worths: TypeAlias = Mapping[str, Fraction | Bounds | Interval]


def _basis(worths: Worths) -> Basis:
    return basis_of(next(iter(worths.values())))


def real_values_json(real: RealValues) -> dict[str, object]:
    model = values(real.rules)
    answer = attributes(model, "ranks") | {"real_values": real.real_values, "values": model.values}
    answer["endless_share"] = real.endless_share
    if real.games:
        answer |= attributes(real, "games seed") | {"confidence": CONFIDENCE}
    return {"basis": _basis(real.real_values or real.one_more or {}), **answer}


def middle(value: Fraction | Bounds | Interval) -> Fraction:
    return value if isinstance(value, Fraction) else Fraction(value.low + value.high) / 2


def _cells(value: Fraction | Bounds | Interval) -> list[Text]:
    if isinstance(value, Fraction):
        return [decimal(value), short_fraction(value)]
    ends = number_cells(value) if isinstance(value, Bounds) else [f"{end:.3f}" for end in value]
    return [decimal(middle(value)), " to ".join(map(str, ends))]


def real_values_caveats(real: RealValues) -> list[Block]:
    """How the games were scored, and why the real values may be far from the model's."""
    rules = real.rules
    caveats = [
        f"A win scores {rules.deck.size:,}, the number of cards in the deck, and a loss scores 0. "
        f"In a draw or an endless game, every player scores an even share."
    ]
    if rules.goal == "giveaway":
        caveats.append(
            "Here a player wins by losing cards. The model counts the cards held and real play "
            "counts wins, so a card with a high value in the model tends to have a low one in play."
        )
    if any(middle(value) < 0 for value in (real.real_values or {}).values()):
        caveats.append(
            "A value below 0 is no error: the fit gives a hand a lower score for each such card "
            "in it. Such values occur even when the cards are picked up at random."
        )
    fixed_order = any(pickup.decided_by == "rule" for pickup in pickups_of(rules))
    if fixed_order and not shuffles_winnings(rules):
        caveats.append(
            "These values depend on the order of picking up, and not on the ranks alone. A fixed "
            "order decides which cards meet again, so it can put a lower rank above a higher one."
        )
    return [Caveat(caveat) for caveat in caveats]


def _endless_caveat(real: RealValues) -> list[Block]:
    if not real.endless_share:
        return []
    games = f"the {counted(real.games, 'sampled game')}" if real.games else "all games"
    share = percent(real.endless_share, 1)
    return [Caveat(f"Of {games}, {share} never end, and are scored as even.")]


def real_values_blocks(real: RealValues) -> list[Block]:
    return [
        real_values_table(real, values(real.rules)),
        *_endless_caveat(real),
        *real_values_caveats(real),
        *rivals_caveats(real.rules),
    ]


def real_values_table(real: RealValues, model: Values) -> Table:
    rows: list[list[Text]] = [
        [rank, decimal(model.values[rank]), *_cells(value)]
        for rank, value in (real.real_values or {}).items()
    ]
    source = f"{counted(real.games, 'game')}, seed {real.seed}" if real.games else "all deals"
    basis = _basis(real.real_values or {})
    precisely = {"exact": "Fraction", "bounded": "Bounds", "sampled": f"{CONFIDENCE:.0%} interval"}[
        basis
    ]
    header = ["Rank", "Model (exact)", "Real play", precisely]
    caption = f"Real values: a least-squares fit of the score to the hand dealt, over {source}."
    return Table(header, rows, caption, basis)


def real_values_chart(real: RealValues, model: Values | None = None) -> Figure:
    model = model or values(real.rules)
    ranges = [
        (float(value), float(value)) if isinstance(value, Fraction) else value
        for value in (real.real_values or {}).values()
    ]
    caption = "What each card is worth in the one-battle model and in real play."
    if real.games:
        sample = f"{counted(real.games, 'game')}, seed {real.seed}"
        caption += f" The thin lines are {CONFIDENCE:.0%} intervals from {sample}."
    basis = _basis(real.real_values or {})
    return Figure(partial(model_against_real, model.values, ranges), caption, basis)


register(RealValues, View(real_values_json, real_values_blocks, real_values_chart))

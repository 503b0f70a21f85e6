"""Values in real play, beside the model's."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import NamedTuple

from drunkard import Bounds, Interval, RealValues, Values, values
from drunkard.base.numbers import CONFIDENCE, basis_of
from drunkard.base.rounding import rounded, rounded_ends, rounded_share
from drunkard.base.wording import counted, decimal, full_stop, percent
from drunkard.games.war.switches import pickups_of, shuffles_winnings
from drunkard_proofs.prose import Basis, Caveat, Table, Text
from drunkard_reports.document import Block, Figure
from drunkard_reports.figures.charts import Bars, bars_side_by_side
from drunkard_reports.figures.drawing import Colour
from drunkard_reports.views import attributes, those_set
from drunkard_reports.views.model_fit import middle, model_fit_blocks, model_fit_json
from drunkard_reports.views.registry import View, register
from drunkard_reports.views.values import BY_THEOREM, rivals_caveats, rivals_json, short_fraction

_PRECISION: dict[Basis, str] = {
    "exact": "Fraction",
    "bounded": "Guaranteed bounds",
    "sampled": f"{CONFIDENCE:.0%} interval",
}
"""The heading of the column that says how well a value is known, from best to worst."""


class _Measure(NamedTuple):
    """One way to tell a card's worth in real play."""

    name: str
    colour: Colour
    by_rank: Mapping[str, Fraction | Bounds | Interval]

    @property
    def basis(self) -> Basis:
        return basis_of(next(iter(self.by_rank.values())))


def _measures(real: RealValues) -> list[_Measure]:
    measures = []
    if real.real_values:
        name = "Card dealt" if real.one_more else "Real play"
        measures.append(_Measure(name, "gold", real.real_values))
    if real.one_more:
        measures.append(_Measure("One more card", "red", real.one_more))
    return measures


def _weakest_basis(real: RealValues) -> Basis:
    return max((measure.basis for measure in _measures(real)), key=list(_PRECISION).index)


def real_values_json(real: RealValues, model: Values | None = None) -> dict[str, object]:
    """`basis` is that of `real_values`, if there are any."""
    model, measures = model or values(real.rules), _measures(real)
    answer = {"basis": measures[0].basis, "ranks": model.ranks, **rivals_json(model.rivals)}
    answer |= those_set(real, "deal real_values one_more")
    if real.one_more:
        answer["one_more_basis"] = measures[-1].basis
    answer |= {"values": model.values} | those_set(real, "endless_share theorem")
    if real.model_fit:
        answer["model_fit"] = model_fit_json(real.model_fit)
    if real.games:
        answer |= attributes(real, "games seed") | {"confidence": CONFIDENCE}
    return answer


def _cells(value: Fraction | Bounds | Interval | None) -> list[Text]:
    if value is None:
        return ["none", ""]
    if isinstance(value, Fraction):
        return [decimal(value), short_fraction(value)]
    if isinstance(value, Interval):
        return [
            rounded(middle(value), (value.high - value.low) / 2),
            " to ".join(rounded_ends(value)),
        ]
    low, high = (Fraction(end) * 10**6 for end in value)
    outwards = (decimal(Fraction(end, 10**6), 6) for end in (floor(low), ceil(high)))
    return [decimal(middle(value)), " to ".join(outwards)]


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
            "in it. Such values occur even when the cards are mixed, or picked up at random."
        )
    if any(_is_surely_below_zero(value) for value in (real.one_more or {}).values()):
        caveats.append("Where one more card is worth less than 0, it does harm to get that card.")
    if real.one_more and len(real.one_more) < len(rules.deck.ranks):
        caveats.append("A rank that seat 2 cannot hold cannot be handed over, so it has no figure.")
    fixed_order = any(pickup.decided_by == "rule" for pickup in pickups_of(rules))
    if fixed_order and not shuffles_winnings(rules):
        caveats.append(
            "These values depend on the order of picking up, and not on the ranks alone. A fixed "
            "order decides which cards meet again, so it can put a lower rank above a higher one."
        )
    return [Caveat(caveat) for caveat in caveats]


def _is_surely_below_zero(value: Fraction | Bounds | Interval) -> bool:
    return (value if isinstance(value, Fraction) else value.high) < 0


def _endless_caveat(real: RealValues) -> list[Block]:
    if not real.endless_share:
        return []
    games, share = "all games", percent(real.endless_share, 1)
    if real.games and _measures(real)[0].basis == "sampled":
        games = f"the {counted(real.games, 'sampled game')}"
        share = rounded_share(real.endless_share * real.games, real.games)
    return [Caveat(f"Of {games}, {share} never end, and are scored as even.")]


def real_values_blocks(real: RealValues, model: Values | None = None) -> list[Block]:
    model = model or values(real.rules)
    blocks: list[Block] = [real_values_table(real, model)]
    if real.theorem:
        blocks.append(BY_THEOREM)
    if real.model_fit:
        blocks += model_fit_blocks(real.model_fit, real.rules)
    return [
        *blocks,
        *_endless_caveat(real),
        *real_values_caveats(real),
        *rivals_caveats(real.rules, model.rivals),
    ]


def _meanings(real: RealValues) -> list[str]:
    if not real.one_more:
        return ["Real values: a least-squares fit of the score to the hand dealt."]
    one_more = (
        '"One more card" is the mean rise in the score of seat 1, when seat 2 hands it a card of '
        "that rank before play."
    )
    if deal := real.deal:
        opening = f"What a card is worth in real play, after the deal {deal}{full_stop(deal)}"
        return [opening, one_more]
    dealt = (
        '"Card dealt" is its part in the score of the hand that it is dealt to, by a least-squares '
        "fit."
    )
    return ["What a card is worth in real play.", dealt, one_more]


def real_values_table(real: RealValues, model: Values) -> Table:
    header = ["Rank", "Model (exact)"]
    rows: list[list[Text]] = [[rank, decimal(value)] for rank, value in model.values.items()]
    for measure in _measures(real):
        header += [measure.name, _PRECISION[measure.basis]]
        for rank, row in zip(model.ranks, rows, strict=True):
            row += _cells(measure.by_rank.get(rank))
    told = _meanings(real)
    if real.games:
        told.append(f"The intervals are from {counted(real.games, 'game')}, seed {real.seed}.")
    elif not real.theorem:
        told.append("Every deal is counted.")
    return Table(header, rows, " ".join(told), _weakest_basis(real))


def real_values_chart(real: RealValues, model: Values | None = None) -> Figure:
    model = model or values(real.rules)
    kinds = [
        Bars(name, colour, {rank: _ends(value) for rank, value in by_rank.items()})
        for name, colour, by_rank in [
            _Measure("One-battle model", "blue", model.values),
            *_measures(real),
        ]
    ]
    caption = "What each card is worth in the one-battle model and in real play."
    if real.one_more:
        caption = " ".join([caption, *_meanings(real)[1:]])
    if real.games:
        sample = f"{counted(real.games, 'game')}, seed {real.seed}"
        caption += f" The thin lines are {CONFIDENCE:.0%} intervals from {sample}."
    return Figure(partial(bars_side_by_side, model.ranks, kinds), caption, _weakest_basis(real))


def _ends(value: Fraction | Bounds | Interval) -> tuple[float, float]:
    return (float(value), float(value)) if isinstance(value, Fraction) else value


register(RealValues, View(real_values_json, real_values_blocks, real_values_chart))

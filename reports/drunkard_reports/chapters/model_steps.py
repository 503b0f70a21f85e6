"""The part of the report on how good the one-battle model is."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from drunkard import Rules, Values
from drunkard.base.numbers import CONFIDENCE, basis_of
from drunkard.base.rounding import rounded, rounded_share, with_margin
from drunkard.base.wording import counted, decimal, listed, percent
from drunkard.games.naming import rank_title
from drunkard.questions.model_steps import Step
from drunkard.questions.study import Study
from drunkard.questions.surviving import (
    ByRank,
    Fate,
    Known,
    known,
    largest_move,
    place_of_lowest,
    ranks_above_one,
)
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Basis, Code, Items, Paragraph, Strong, Table, Text
from drunkard_reports.chapters.card_values import short_decimal
from drunkard_reports.document import Block, Figure, Section
from drunkard_reports.figures.value_columns import value_columns
from drunkard_reports.views.page import Page
from drunkard_reports.views.values import conclusions

if TYPE_CHECKING:
    from drunkard import RealValues

_MOST_RANKS_NAMED = 4
_MIXED_PILES = (
    "Let each card that is laid be drawn at random from its owner's hand, which we call mixed "
    "piles, and let a coin settle any tie."
)
_TIES = {"dispute": "disputes", "discard": "discarded ties", "return": "ties taken back"}
_VERDICTS = {"holds": "survives", "fails": "fails", "open": "is too close to call"}
_BOTH_VERDICTS = {"holds": "survive", "fails": "fail", "open": "are too close to call"}


class _Game(NamedTuple):
    """A step whose values are known."""

    name: str
    """As it reads after `with`."""
    real: "RealValues"
    values: ByRank
    basis: Basis
    before: ByRank
    """The values that it is compared with."""


def _ordered_name(rules: Rules) -> str:
    return "shuffled side piles" if rules.winnings == "side-shuffled" else "piles kept in order"


def _games(study: Study) -> dict[Step, _Game]:
    steps, rules = study.model_steps, study.rules
    names = [
        (steps.coin, "mixed piles" if rules.deck.distinct else "mixed piles and a coin"),
        (steps.ties, f"mixed piles and {_TIES.get(rules.tie)}"),
        (steps.shuffled, "piles kept in order and each trick shuffled"),
        (steps.ordered, _ordered_name(rules)),
    ]
    games, before = {}, known(study.values.values)
    for step, name in names:
        if step and not isinstance(step.real, str) and (values := step.real.real_values):
            basis = basis_of(next(iter(values.values())))
            games[step] = _Game(name, step.real, known(values), basis, before)
            before = before if step is steps.shuffled else games[step].values
    return games


def _written(value: Known, basis: Basis) -> str:
    if basis == "sampled":
        return with_margin(value.middle, value.margin)
    return decimal(value.middle)


def _roughly(value: Known) -> str:
    return rounded(value.middle, max(float(value.margin), 0.01))


def _how_far(game: _Game) -> str:
    """What the values do, as it reads after `the values`."""
    if largest := largest_move(game.before, game.values):
        move = largest[1]
        return f"move by up to {_written(Known(abs(move.middle), move.margin), game.basis)} cards"
    if any(value.margin for value in [*game.before.values(), *game.values.values()]):
        return "show no move that the margins of error cannot explain"
    return "do not move"


def _fates(model: Values, game: _Game) -> tuple[Fate, Fate]:
    return place_of_lowest(model, game.values), ranks_above_one(model, game.values)


def _verdicts(model: Values, game: _Game) -> str:
    place, above_one = (fate.verdict for fate in _fates(model, game))
    if place == above_one:
        return f"There both of the model's conclusions {_BOTH_VERDICTS[place]}."
    lowest = rank_title(model.rules.deck, model.ranks[0])
    return (
        f"There the model's conclusion on {lowest} {_VERDICTS[place]}, and that on which cards "
        f"are worth more than one {_VERDICTS[above_one]}."
    )


def model_answer(study: Study) -> Text:
    steps, model = study.model_steps, study.values
    told = [
        "It is exact with mixed piles, where each card is drawn at random from its owner's hand, "
        "and a coin for any tie."
    ]
    if steps.coin:
        told = [
            "Under these rules no theorem makes it exact, even with mixed piles, where each card "
            "is drawn at random from its owner's hand."
        ]
    if study.rules.goal == "giveaway":
        told.insert(0, "This is about the game in which the aim is to collect the cards.")
    games = (game for step, game in _games(study).items() if step is not steps.shuffled)
    for place, game in enumerate(games):
        opening = "Next, with" if place else "With"
        told.append(f"{opening} {game.name}, the values {_how_far(game)} ({game.basis}).")
        if len(model.ranks) > 1:
            told.append(_verdicts(model, game))
    if steps.shuffled and (control := _games(study).get(steps.shuffled)):
        told.append(
            "That last step includes the fixed order of picking up. If each trick is shuffled "
            f"instead, the values {_how_far(control)} ({control.basis})."
        )
    if steps.ordered and isinstance(reason := steps.ordered.real, str):
        told.append(f"With {_ordered_name(study.rules)}, the values are unknown: {reason}.")
    return Strong("How good is the model of card values?"), f" {' '.join(told)}"


def _method(rules: Rules) -> list[Block]:
    method = Paragraph(
        f"To compare, score a real game as the cards that a player ends with: {rules.deck.size:,} "
        "for a win, 0 for a loss, and an even share if nobody wins. The real values are those "
        "that predict the score best when they are added up over the hand dealt (a least-squares "
        "fit). They are on the model's scale. The worth of one more card is another measure, "
        "which is shifted against this one, and is not used here."
    )
    if rules.goal != "giveaway":
        return [method]
    giveaway = Paragraph(
        "The model counts the cards held, so this part is about the game in which the aim is to "
        "collect them. For two players that is the same play, with winner and loser swapped."
    )
    return [method, giveaway]


def _theorem(rules: Rules, page: Page) -> Paragraph:
    told = (
        f"{_MIXED_PILES} Then the model is exact: a hand's chance to win is the sum of its values, "
        f"divided by {rules.deck.size:,}. The proof is in ",
        Code(command_line("explain simple-model", rules)),
        ".",
    )
    return page.paragraph(told, rules)


def _source(game: _Game) -> str:
    if game.real.games:
        return f"In {counted(game.real.games, 'sampled game')}"
    return "Over all deals" if game.basis == "exact" else "With every hand solved"


def _moves(game: _Game) -> list[Block]:
    told = [f"{_source(game)}, the values {_how_far(game)}."]
    if largest := largest_move(game.before, game.values):
        rank = largest[0]
        old, new = (_roughly(values[rank]) for values in (game.before, game.values))
        title = rank_title(game.real.rules.deck, rank)
        told.append(f"The largest move seen is that of {title}, from {old} to {new}.")
    if endless := game.real.endless_share:
        games = game.real.games
        share = rounded_share(endless * games, games) if games else percent(endless, 1)
        told.append(f"Of these games, {share} never end.")
    return [Paragraph(" ".join(told), game.basis), *_error_in_chances(game.real)]


def _error_in_chances(real: "RealValues") -> list[Block]:
    if not (real.model_fit and (worst := real.model_fit.most_misjudged)):
        return []
    error, chance = known({"error": real.model_fit.error, "chance": worst.chance}).values()
    told = (
        f"Over all deals, the model's chance to win is off by {decimal(100 * error.middle, 2)} "
        "percentage points (root mean square). It is furthest off for the hand ",
        Code(worst.hand),
        f", to which it gives {percent(worst.model)} in place of {percent(chance.middle)}.",
    )
    return [Paragraph(told, "bounded")]


def _stand_in(step: Step, asked: Rules) -> Paragraph:
    if step.unsolvable:
        return Paragraph(f"A sample stands in for the solved game, because {step.unsolvable}.")
    command = Code(command_line("report", asked, "--solve"))
    return Paragraph(("A sample stands in for the solved game, which takes longer: ", command))


def _step(about: str, step: Step, study: Study, page: Page) -> list[Block]:
    if isinstance(step.real, str):
        return [page.paragraph(f"{about} The values are unknown: {step.real}.", step.rules)]
    game = _games(study)[step]
    blocks = [page.paragraph(about, step.real), *_moves(game)]
    if game.basis == "sampled" and step.rules.winnings == "mixed":
        blocks.append(_stand_in(step, study.rules))
    return blocks


def _three_steps(study: Study, page: Page) -> list[Block]:
    steps, rules = study.model_steps, study.rules
    first: list[Block] = []
    if steps.coin:
        about = (
            f"{_MIXED_PILES} A theorem makes the model exact there if two players share all the "
            "cards and play to the end, but under these rules it does not apply."
        )
        first += _step(about, steps.coin, study, page)
    else:
        first.append(_theorem(steps.coin_rules, page))
    second: list[Block] = [Paragraph("No two cards can tie, so nothing changes.")]
    if steps.ties:
        about = f"Keep the piles mixed, but have {_TIES[rules.tie]} in place of the coin."
        second = _step(about, steps.ties, study, page)
    elif not rules.deck.distinct:
        second = [Paragraph("These rules settle ties by a coin too, so nothing changes.")]
    third: list[Block] = [Paragraph("These rules have mixed piles too, so nothing changes.")]
    if steps.ordered:
        about = f"Now have {_ordered_name(rules)}, and pick up as this page's rules say."
        third = _step(about, steps.ordered, study, page)
    if steps.shuffled:
        about = (
            "The order of picking up has its own effect. To leave that out, go from step 2 to "
            "piles that keep their order, but shuffle the cards of each trick."
        )
        third += _step(about, steps.shuffled, study, page)
    return [
        Section("Step 1: mixed piles and a coin", first),
        Section("Step 2: the rule for ties", second),
        Section("Step 3: the order of the piles", third),
    ]


def _side_by_side(study: Study) -> list[Block]:
    steps, games = study.model_steps, _games(study)
    exact = known(study.values.values)
    headings = {steps.coin: "Step 1", steps.ties: "Step 2", steps.ordered: "Step 3"}
    drawn = {"The model" if steps.coin else "Step 1: the model (exact)": exact} | {
        f"{headings[step]}: {game.name} ({game.basis})": game.values
        for step, game in games.items()
        if step in headings
    }
    bases = {game.basis for game in games.values()}
    basis: Basis = "sampled" if "sampled" in bases else "bounded" if "bounded" in bases else "exact"
    shown = "What each card is worth at each step. The dashed line is at one card."
    in_numbers = "The same in numbers, rounded."
    if basis == "sampled":
        shown += f" The thin upright lines are {CONFIDENCE:.0%} intervals."
        in_numbers += f" After ± is half the width of a {CONFIDENCE:.0%} interval."
    if any(value.middle < 0 for game in games.values() for value in game.values.values()):
        in_numbers += " A value below 0 is no error: the fit scores a hand lower for such a card."
    steps_shown = sorted(games, key=lambda step: step is steps.shuffled)
    header = [f"{headings.get(step, 'Shuffled')} ({games[step].basis})" for step in steps_shown]
    rows = [
        [rank, decimal(value.middle)]
        + [_written(games[step].values[rank], games[step].basis) for step in steps_shown]
        for rank, value in exact.items()
    ]
    return [
        Figure(partial(value_columns, drawn), shown, basis),
        Table(["Rank", "Model (exact)", *header], rows, in_numbers),
    ]


def _why(fate: Fate, rules: Rules, other: str) -> str:
    """The ranks that decide it, each compared with `other`."""
    relations = {(1,): "above", (-1,): "below", (0,): "level with", (-1, 0): "not above"}
    groups: dict[str, list[str]] = {}
    for rank, lead in fate.ranks.items():
        relation = (
            relations[tuple(sorted(lead.signs))]
            if fate.verdict == "fails"
            else "not told apart from"
        )
        groups.setdefault(relation, []).append(rank_title(rules.deck, rank))
    return listed(
        [
            f"{listed(titles) if len(titles) <= _MOST_RANKS_NAMED else f'{len(titles)} ranks'} "
            f"{'is' if len(titles) == 1 else 'are'} {relation} {other}"
            for relation, titles in groups.items()
        ]
    )


def _surviving(study: Study) -> list[Block]:
    model = study.values
    blocks: list[Block] = [
        Paragraph(
            "The article that proposed the model drew two conclusions from its values: where the "
            "lowest card stands, and which cards are worth more than one. Here they are for these "
            "rules. A verdict is given only where the bounds or the intervals leave no other."
        )
    ]
    others = rank_title(model.rules.deck, model.ranks[0]), "one card"
    for number, conclusion in enumerate(conclusions(model, short_decimal)):
        items = []
        for game in _games(study).values():
            fate = _fates(model, game)[number]
            why = f": {_why(fate, model.rules, others[number])}" if fate.ranks else ""
            items.append(f"With {game.name}, it {_VERDICTS[fate.verdict]}{why} ({game.basis}).")
        blocks += [Paragraph(Strong(conclusion)), Items(items)]
    return blocks


def model_section(study: Study, page: Page) -> Section:
    steps = study.model_steps
    if not (steps.coin or steps.ties or steps.ordered or study.rules.goal == "giveaway"):
        return Section("How good the model is", [_theorem(steps.coin_rules, page)])
    about = Paragraph("Three steps lead from the model to the real game. Each changes one thing.")
    blocks = [about, *_method(study.rules), *_three_steps(study, page)]
    if _games(study):
        blocks.append(Section("The steps side by side", _side_by_side(study)))
        if len(study.values.ranks) > 1:
            blocks.append(Section("Which conclusions survive", _surviving(study)))
    return Section("How good the model is", blocks)

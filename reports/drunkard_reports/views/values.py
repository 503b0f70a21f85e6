"""The one-battle model."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from sympy import ImmutableMatrix

from drunkard import Deck, Rules, Values
from drunkard.base.wording import decimal, listed
from drunkard.games.naming import rank_title
from drunkard.questions.hand import theorem_gives_hands
from drunkard.questions.one_battle import as_fraction
from drunkard.questions.values import fractions, worth_by_battles
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Caveat, Code, Paragraph, Table, Text
from drunkard_reports.document import Block, Figure
from drunkard_reports.figures.charts import value_bars
from drunkard_reports.figures.convergence import MOST_LINES, convergence
from drunkard_reports.views.registry import View, register

_MOST_BATTLES = 200
_LONGEST_FRACTION = 40
_LARGEST_DENOMINATOR_WITH_RIVALS = 10**4

BY_THEOREM = Paragraph(
    (
        "Under these rules the one-battle model is exactly right: a hand beats the rest of the "
        "deck with a chance that equals its share of the deck's worth. This theorem is proved in ",
        Code("drunkard explain simple-model"),
    ),
    "exact",
)


def model_caveats(rules: Rules, rivals: int = 1) -> list[Block]:
    not_real_play = Caveat(
        "These numbers are exact for the one-battle model, not for real play: the model draws "
        "every opponent afresh from the whole deck, and of the rules it uses only the deck and "
        "which rank beats which."
    )
    if rivals == 1 and theorem_gives_hands(rules):
        return [BY_THEOREM]
    caveats = [not_real_play, *rivals_caveats(rules, rivals)]
    if rules.goal == "giveaway":
        caveats.append(Caveat("The model counts the cards held, and here the aim is to lose them."))
    return caveats


def rivals_caveats(rules: Rules, rivals: int = 1) -> list[Block]:
    """How many cards a card meets in the model, unless it is one and the rules agree."""
    caveats: list[Block] = []
    if rivals > 1:
        caveats.append(
            Caveat(
                f"In this model each card meets {rivals} rivals at once, as among {rivals + 1} "
                "players of whom none drops out. The best card takes all, and a tie is settled "
                "by lot."
            )
        )
    if rivals != rules.players - 1:
        command = command_line("values", rules, "--rivals", str(rules.players - 1))
        players = "two" if rivals == 1 else rivals + 1
        told = (
            f"This one-battle model is for {players} players, though these rules have "
            f"{rules.players}. The model for {rules.players} players is given by "
        )
        caveats.append(Caveat((told, Code(command))))
    return caveats


def rivals_json(rivals: int) -> dict[str, object]:
    return {"rivals": rivals} if rivals > 1 else {}


def values_json(result: Values) -> dict[str, object]:
    answer: dict[str, object] = {
        "basis": "exact",
        "ranks": result.ranks,
        **rivals_json(result.rivals),
        "matrix": fractions(result.matrix),
        "limit": fractions(result.limit),
        "values": result.values,
        "conclusions": conclusions(result),
    }
    if result.power is not None:
        answer |= {"battles": result.battles, "power": fractions(result.power)}
        answer["by_battles"] = [
            {"battles": battles, "value": worth} for battles, worth in result.by_battles.items()
        ]
    return answer


def _group(deck: Deck, ranks: tuple[str, ...]) -> str:
    first, last = deck.ranks.index(ranks[0]), deck.ranks.index(ranks[-1])
    if len(ranks) > 3 and last - first + 1 == len(ranks):
        return f"the ranks {ranks[0]} to {ranks[-1]}"
    return listed([rank_title(deck, rank) for rank in ranks])


def conclusions(result: Values, write: Callable[[Fraction], str] = str) -> list[str]:
    """Where the lowest card stands, and which cards are worth more than one."""
    deck = result.rules.deck
    below, level, above = result.around_lowest
    lowest = rank_title(deck, deck.ranks[0])
    if level:
        place = f"is level with {_group(deck, level)}"
    elif below and above:
        place = f"lies between {rank_title(deck, below)} and {rank_title(deck, above)}"
    elif below:
        place = "is worth the most"
    elif above:
        place = "is worth the least"
    else:
        place = "stands alone"
    strong = result.above_one
    if not strong:
        above_one = "No rank is worth more than one card."
    elif result.rules.goal == "giveaway":
        verb = "brings" if len(strong) == 1 else "bring"
        above_one = (
            f"The aim is to lose cards, so a high value is a burden: only {_group(deck, strong)} "
            f"{verb} in more than one card."
        )
    else:
        verb = "is" if len(strong) == 1 else "are"
        above_one = f"Only {_group(deck, strong)} {verb} worth more than one card."
    return [f"In value, {lowest} ({write(result.values[deck.ranks[0]])}) {place}.", above_one]


def _ranks_shown(result: Values) -> tuple[list[int], list[str]]:
    """And a remark, if some are left out."""
    ranks = list(range(len(result.ranks)))
    if len(ranks) <= MOST_LINES:
        return ranks, []
    return [*ranks[:4], *ranks[-4:]], ["Only the four lowest and highest ranks are shown."]


def _matrix_table(
    result: Values, matrix: ImmutableMatrix, caption: str, write: Callable[[Fraction], str] = str
) -> Table:
    shown, remarks = _ranks_shown(result)
    entries = [[as_fraction(matrix[row, column]) for column in shown] for row in shown]
    longest = max((entry for row in entries for entry in row), key=lambda entry: entry.denominator)
    too_wide = result.rivals > 1 and longest.denominator > _LARGEST_DENOMINATOR_WITH_RIVALS
    if too_wide or not _is_short(longest):
        write = partial(decimal, places=6)
        remarks.append("The entries are rounded.")
    names = [result.ranks[rank] for rank in shown]
    rows = [[name, *map(write, row)] for name, row in zip(names, entries, strict=True)]
    told: Text = caption
    if remarks:
        flags = [] if result.battles is None else ["--battles", str(result.battles)]
        if result.rivals > 1:
            flags += ["--rivals", str(result.rivals)]
        command = command_line("values", result.rules, *flags, "--json")
        told = (" ".join([caption, *remarks, "For all of it: "]), Code(command))
    return Table(["", *names], rows, told, "exact")


def one_battle_table(result: Values) -> Table:
    """With one rival the fractions are not reduced, so that each reads as a count of cards."""
    others = result.rules.deck.size - 1
    caption = "One battle: what a card of each row's rank becomes."
    if result.rivals > 1:
        return _matrix_table(result, result.matrix, caption)
    return _matrix_table(
        result, result.matrix, caption, lambda entry: f"{entry * others}/{others}" if entry else "0"
    )


def limit_table(result: Values) -> Table:
    return _matrix_table(result, result.limit, "The limit of the powers.")


def short_fraction(value: Fraction) -> str:
    return str(value) if _is_short(value) else "see --json"


def _is_short(value: Fraction) -> bool:
    return bool(value.denominator <= 10 ** (_LONGEST_FRACTION // 2))


def values_table(result: Values) -> Table:
    rows: list[list[Text]] = [
        [rank, str(value), decimal(value)] for rank, value in result.values.items()
    ]
    return Table(
        ["Rank", "Value", "Decimal"], rows, "The values: the row sums of the limit.", "exact"
    )


def by_battles_table(result: Values) -> Table:
    shown, remarks = _ranks_shown(result)
    names = [result.ranks[rank] for rank in shown]
    rows: list[list[Text]] = [
        [f"{battles:,}", *(decimal(worth[name]) for name in names)]
        for battles, worth in result.by_battles.items()
        if battles <= 20 or battles % 10 == 0 or battles == result.battles
    ]
    caption = "How many cards the owner of one card of each rank expects, after so many battles."
    return Table(["Battles", *names], rows, " ".join([caption, *remarks]), "exact")


def values_blocks(result: Values) -> list[Block]:
    blocks: list[Block] = [one_battle_table(result)]
    if result.power is not None:
        blocks.append(_matrix_table(result, result.power, f"The power {result.battles:,}."))
        blocks.append(by_battles_table(result))
    return [
        *blocks,
        limit_table(result),
        values_table(result),
        Paragraph(" ".join(conclusions(result))),
        *model_caveats(result.rules, result.rivals),
    ]


def by_battles_figure(model: Values, history: Sequence[Sequence[Fraction]]) -> Figure:
    shown, remarks = _ranks_shown(model)
    lines = {model.ranks[rank]: [float(row[rank]) for row in history] for rank in shown}
    if len(history) <= min(model.battles or 0, _MOST_BATTLES):
        remarks.append("The lines stop once each is within 0.01 of its limit.")
    about = (
        "What one card of each rank is expected to become in the one-battle model, battle by "
        "battle. The lowest rank is red."
    )
    return Figure(partial(convergence, lines), " ".join([about, *remarks]), "exact")


def values_chart(model: Values) -> Figure:
    """The values, or their way there if a number of battles was asked about."""
    if model.battles:
        return by_battles_figure(model, worth_by_battles(model, min(model.battles, _MOST_BATTLES)))
    labels = [decimal(value) for value in model.values.values()]
    caption = "What each card is worth in the one-battle model, which is not real play."
    if model.rivals == 1 and theorem_gives_hands(model.rules):
        caption = "What each card is worth in the one-battle model, which is exact for this game."
    return Figure(partial(value_bars, model.values, labels), caption, "exact")


register(Values, View(values_json, values_blocks, values_chart))

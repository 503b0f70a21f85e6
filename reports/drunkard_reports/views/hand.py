"""What one hand is worth, in the model and in real play."""

from fractions import Fraction

from drunkard import HandValue, Simulation, values
from drunkard.base.numbers import CONFIDENCE, basis_of
from drunkard.base.rounding import rounded_share, share_range
from drunkard.base.wording import counted, decimal, percent
from drunkard.questions.hand import theorem_gives_hands
from drunkard_proofs.prose import Caveat, Code, Paragraph, Table, Text
from drunkard_reports.document import Block, Figure
from drunkard_reports.views import attributes, those_set
from drunkard_reports.views.odds import number_cells
from drunkard_reports.views.play import AT_RANDOM
from drunkard_reports.views.registry import View, register
from drunkard_reports.views.values import (
    BY_THEOREM,
    rivals_caveats,
    rivals_json,
    short_fraction,
    values_chart,
)

_LONGEST_FRACTION = 10**20


def hand_value_json(result: HandValue) -> dict[str, object]:
    """`basis` is that of real play: the worth is always exact."""
    answer = those_set(result, "hand cards worth share battles worth_after_battles chance")
    answer |= rivals_json(result.rivals)
    answer["basis"], play = basis_of(result.chance), result.play
    if not isinstance(play, Simulation):
        return answer | those_set(play, "wins draw endless theorem")
    shares = play.intervals
    answer |= {"wins": shares["wins"], "draw": shares["draws"], "endless": shares["endless"]}
    return answer | attributes(play, "games undecided seed") | {"confidence": CONFIDENCE}


def _amount(worth: Fraction) -> str:
    if worth.denominator == 1:
        return str(worth)
    if worth.denominator < _LONGEST_FRACTION:
        return f"{decimal(worth)} ({worth})"
    return decimal(worth)


def _model_sentences(result: HandValue) -> Paragraph:
    size = result.rules.deck.size
    told = (
        f" is worth {_amount(result.worth)} of the deck's {size} cards: "
        f"{percent(result.share)} of the worth, in {percent(Fraction(result.cards, size))} of the "
        "cards."
    )
    if result.worth_after_battles is not None:
        after = counted(result.battles or 0, "battle")
        told += f" After {after} it expects to hold {_amount(result.worth_after_battles)}."
    return Paragraph(("In the one-battle model, the hand ", Code(result.hand), told), "exact")


def _chance_cells(chance: object) -> list[Text]:
    if not isinstance(chance, Fraction):
        return number_cells(chance)
    return [percent(chance), short_fraction(chance)]


def _play_table(result: HandValue) -> Table:
    play, rules = result.play, result.rules
    others = ["The rest wins"]
    if rules.players > 2:
        others = [f"Seat {seat} wins" for seat in range(2, rules.players + 1)]
    names = ["The hand wins", *others, "Draw", "Never ends"]
    caption = (
        f"Real play: the hand {result.hand}, shuffled and in seat 1, against the rest of the deck"
    )
    caption += f", dealt to {len(others)} players." if rules.players > 2 else "."
    if isinstance(play, Simulation):
        header = ["Share", f"{CONFIDENCE:.0%} interval"]
        rows: list[list[Text]] = [
            [rounded_share(games, play.games), share_range(play.interval(games))]
            for games in (*play.wins, play.draws, play.endless)
        ]
        caption += f" {counted(play.games, 'game')}, seed {play.seed}."
        if play.undecided:
            caption += f" The intervals allow for {counted(play.undecided, 'undecided game')}."
    else:
        exact = isinstance(play.draw, Fraction)
        header = ["Chance", "Fraction"] if exact else ["At least", "At most"]
        rows = list(map(_chance_cells, (*play.wins, play.draw, play.endless)))
    named = [[name, *row] for name, row in zip(names, rows, strict=True)]
    return Table(["", *header], named, caption, basis_of(result.chance))


def _model_against_play(result: HandValue) -> Block:
    rules = result.rules
    if rules.goal == "giveaway":
        return Caveat(
            "The model counts the cards that a hand collects, and here the aim is to lose them."
        )
    if result.rivals == 1 and theorem_gives_hands(rules):
        return BY_THEOREM
    suggests = (
        "A winner ends with all the cards in play, so the model suggests a chance of "
        f"{percent(result.share)}."
    )
    if rules.winnings == "mixed":
        return Caveat(
            f"{suggests} That is proved right only for two players and one rival, where a coin "
            "settles ties or no cards can tie. The table has the chance under these rules."
        )
    return Caveat(
        f"{suggests} That is only a guide: the model draws each opponent afresh from the whole "
        "deck, and knows nothing of the order of the cards, of running out, or of games without "
        "a winner."
    )


def hand_value_blocks(result: HandValue) -> list[Block]:
    blocks: list[Block] = [
        _model_sentences(result),
        _play_table(result),
        _model_against_play(result),
    ]
    if result.rules.has_choices:
        blocks.append(AT_RANDOM)
    return [*blocks, *rivals_caveats(result.rules, result.rivals)]


def hand_value_chart(result: HandValue) -> Figure:
    return values_chart(values(result.rules, rivals=result.rivals))


register(HandValue, View(hand_value_json, hand_value_blocks, hand_value_chart))

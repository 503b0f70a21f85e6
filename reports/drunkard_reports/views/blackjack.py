"""Blackjack."""

from collections.abc import Sequence

from drunkard import Blackjack
from drunkard.base.wording import counted, decimal, percent
from drunkard.games.blackjack import CARDS
from drunkard_proofs.prose import Caveat, Paragraph, Table, Text
from drunkard_reports.document import Block
from drunkard_reports.views import attributes
from drunkard_reports.views.registry import View, register

_MARKS = {"stop": "S", "draw": "D", "depends": "?"}
_MOST_HANDS = 6


def blackjack_json(result: Blackjack) -> dict[str, object]:
    found = attributes(result, "dealer_bust dealer_totals table stops_with expected_gain")
    rules = {"game": "blackjack", "decks": result.decks or "inf", "natural": result.natural}
    return {"rules": rules, "basis": "exact", **found}


def _first_hands(hands: Sequence[str]) -> str:
    shown = "; ".join(hands[:_MOST_HANDS])
    return f"{shown}; ..." if len(hands) > _MOST_HANDS else shown


def blackjack_blocks(result: Blackjack) -> list[Block]:
    totals: list[list[Text]] = [
        [up, *map(percent, chances.values())] for up, chances in result.dealer_totals.items()
    ]
    moves: list[list[Text]] = [
        [hand, *(_MARKS[row[up]] if up in row else "" for up in CARDS.values())]
        for hand, row in result.table.items()
    ]
    shoe = counted(result.decks, "deck") if result.decks else "an endless shoe"
    blocks: list[Block] = [
        Table(
            ["Up card", *result.dealer_totals["A"]],
            totals,
            "The dealer's final total; --json has the fractions.",
            "exact",
        ),
        Table(["Hand", *CARDS.values()], moves, "Stop (S) or draw (D), by up card.", "exact"),
    ]
    if result.stops_with:
        rows = [[case, _first_hands(hands)] for case, hands in result.stops_with.items()]
        caption = "At a ? the cards decide; --json lists every hand."
        blocks.append(Table(["Case", "Stop with"], rows, caption, align="ll"))
    gain = result.expected_gain
    return [
        *blocks,
        Paragraph(
            f"With best play a unit stake gains {decimal(gain, 6)} on average: {gain}", "exact"
        ),
        Caveat(
            f"Rules: {shoe}; the dealer stands on every 17; equal totals push; a win pays 1, and "
            f"a win with ace and ten pays {result.natural}; no doubling or splitting."
        ),
    ]


register(Blackjack, View(blackjack_json, blackjack_blocks))

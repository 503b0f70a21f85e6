"""A census."""

from fractions import Fraction
from typing import Any

from drunkard import CardGame, Census
from drunkard.base.numbers import duration, roughly
from drunkard.base.wording import counted, full_stop, percent
from drunkard.core.model import name_of
from drunkard.games.naming import deck_phrase
from drunkard.questions.census import CensusEstimate
from drunkard_proofs.prose import Code, Paragraph, Table, Text
from drunkard_reports.document import Block, Figure
from drunkard_reports.views import attributes, those_set
from drunkard_reports.views.lengths import lengths_chart
from drunkard_reports.views.registry import View, register


def census_json(result: Census) -> dict[str, object]:
    answer = {"basis": "exact"} | attributes(result, "deals wins draws endless longest")
    answer |= attributes(result, "method engine deal")
    answer["examples"] = {
        "wins": result.win_examples,
        "draw": result.draw_example,
        "endless": result.endless_example,
        "longest": result.longest_example,
    }
    return answer | those_set(result, "lengths periods")


def _deck(result: Census[Any]) -> str:
    game = result.rules
    return deck_phrase(game.deck) if isinstance(game, CardGame) else name_of(game)


def census_blocks(result: Census) -> list[Block]:
    def row(name: str, deals: int, example: str | None) -> list[Text]:
        return [name, f"{deals:,}", percent(Fraction(deals, result.deals)), Code(example or "")]

    seats = enumerate(zip(result.wins, result.win_examples, strict=True), 1)
    rows = [row(f"Seat {seat} wins", *won) for seat, won in seats]
    rows.append(row("Draw", result.draws, result.draw_example))
    rows.append(row("Endless", result.endless, result.endless_example))
    source = f"that fit {result.deal}" if result.deal else f"of {_deck(result)}"
    caption = f"All {counted(result.deals, 'deal')} {source}"
    caption += f"{full_stop(caption)} Engine: {result.engine}."
    blocks: list[Block] = [
        Table(["Outcome", "Deals", "Share", "Example"], rows, caption, "exact", "lrrl")
    ]
    if result.longest_example:
        longest = f"The longest game that ends has {counted(result.longest, 'trick')}: "
        blocks.append(Paragraph((longest, Code(result.longest_example))))
    return [*blocks, *histogram_tables(result)]


def histogram_tables(result: Census) -> list[Table]:
    deck = _deck(result)
    if result.deal:
        deck += f" and the deals that fit {result.deal}"
    deck += full_stop(deck)
    histograms = [
        ("Tricks", result.lengths, f"The lengths of the games that end, with {deck}"),
        ("Period", result.periods, f"The periods of the endless games, with {deck}"),
    ]
    return [
        Table([name, "Deals"], [[f"{n:,}", f"{counts[n]:,}"] for n in counts], about, "exact", "rr")
        for name, counts, about in histograms
        if counts
    ]


def estimate_sentence(estimate: CensusEstimate) -> str:
    return (
        f"There are {roughly(estimate.deals)} deals. By the {estimate.method} method on "
        f"{counted(estimate.threads, 'thread')}, a census would take about "
        f"{duration(estimate.seconds)} here (sampled from a short trial)."
    )


def census_chart(result: Census) -> Figure:
    return lengths_chart(result.lengths or {}, result.deals, "deal", "exact")


register(Census, View(census_json, census_blocks, census_chart))

"""Tactical Drunkard."""

from fractions import Fraction

from drunkard import Interval, Reply, Tactical, TacticalGame
from drunkard.base.numbers import CONFIDENCE
from drunkard.base.rounding import rounded_ends
from drunkard.base.wording import counted, decimal, listed
from drunkard.games.naming import write_deal, write_pile
from drunkard_proofs.prose import Code, Paragraph, Table, Text
from drunkard_reports.document import Block
from drunkard_reports.views import attributes, seats_win
from drunkard_reports.views.registry import View, register


def tactical_json(result: Tactical) -> dict[str, object]:
    sample = {"games": result.games, "seed": result.seed, "confidence": CONFIDENCE}
    known = attributes(result, "hands wins draw expected_bank") | {"strategy": "shuffle"}
    return known | ({"basis": "sampled", **sample} if result.games else {"basis": "exact"})


def _cells(value: Fraction | Interval) -> list[Text]:
    if isinstance(value, Fraction):
        return [decimal(value, 6), str(value)]
    return [*rounded_ends(value)]


def tactical_blocks(result: Tactical) -> list[Block]:
    figures = seats_win(result.wins) | {"Draw": result.draw}
    for seat, bank in enumerate(result.expected_bank, 1):
        figures[f"Expected bank of seat {seat}"] = bank
    header, caption = ["", "Decimal", "Fraction"], "Every hand is shuffled."
    if result.games:
        header = ["", "From", "To"]
        caption += (
            f" {CONFIDENCE:.0%} intervals from {counted(result.games, 'game')}, seed {result.seed}."
        )
    advice = "Nobody gains by arranging a hand while the others shuffle."
    if result.rules.players == 2:
        advice = (
            "Optimal strategy, for both: shuffle evenly. The other's order then changes nothing."
        )
    rows = [[name, *_cells(value)] for name, value in figures.items()]
    return [
        Paragraph(("Hands: ", Code(result.hands))),
        Table(header, rows, caption, "sampled" if result.games else "exact", "lll"),
        Paragraph(advice),
    ]


def tactical_game_json(game: TacticalGame) -> dict[str, object]:
    hands, outcome = write_deal(game.rules.deck, game.orders), "win" if game.winner else "draw"
    known = attributes(game, "winner banks takers")
    return {"basis": "exact", "hands": hands, "outcome": outcome, **known}


def tactical_game_blocks(
    game: TacticalGame, caption: str = "The game, trick by trick."
) -> list[Block]:
    tricks = zip(zip(*game.orders, strict=True), game.takers, strict=True)
    rows: list[list[Text]] = [
        [
            str(number),
            *(write_pile(game.rules.deck, [card]) for card in cards),
            f"seat {taker}" if taker else "nobody: a tie",
        ]
        for number, (cards, taker) in enumerate(tricks, 1)
    ]
    seats = [f"Seat {seat + 1}" for seat in range(len(game.orders))]
    result = f"Seat {game.winner} wins." if game.winner else "The game is drawn."
    return [
        Table(["Trick", *seats, "Taker"], rows, caption, "exact", "r" * (len(seats) + 1) + "l"),
        Paragraph(f"The banks hold {listed(list(map(str, game.banks)))} cards. {result}", "exact"),
    ]


def reply_json(reply: Reply, known: bool = False) -> dict[str, object]:
    answer = attributes(reply, "order shuffled_lead gain")
    if not known:
        return answer | {"expected_lead": reply.lead, "reply_expected_bank": reply.expected_bank}
    banks = reply.games[0][1].banks
    return answer | {"bank": banks[0], "banks": banks, "lead": banks[0] - banks[1]}


def reply_blocks(reply: Reply) -> list[Block]:
    known = len(reply.games) == 1
    against = "the order known" if known else "the orders that seat 2 likes"
    caption = "Seat 1's best reply to the order known, trick by trick."
    return [
        Paragraph((f"Seat 1's best reply to {against}: ", Code(reply.order))),
        *(tactical_game_blocks(reply.games[0][1], caption) if known else []),
        Paragraph(
            f"Its {'' if known else 'expected '}lead in banked cards is {reply.lead}, where a "
            f"shuffle expects {reply.shuffled_lead}. The knowledge gains {reply.gain}.",
            "exact",
        ),
    ]


register(Reply, View(reply_json, reply_blocks))
register(Tactical, View(tactical_json, tactical_blocks))
register(TacticalGame, View(tactical_game_json, tactical_game_blocks))

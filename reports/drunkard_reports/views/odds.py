"""Odds, and best play."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from math import inf

from drunkard import BestPlay, Bounds, Odds, Rules
from drunkard.base.numbers import basis_of
from drunkard.base.wording import counted, decimal, full_stop
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Caveat, Code, Math, Paragraph, Span, Table, Text
from drunkard_reports.document import Block
from drunkard_reports.views import attributes, seats_win, those_set
from drunkard_reports.views.play import game_json, seat_name, start_is_chosen
from drunkard_reports.views.registry import View, register


def _is_symbolic(result: Odds) -> bool:
    return not isinstance(result.draw, Bounds | Fraction)


def odds_json(result: Odds) -> dict[str, object]:
    def plain(value: object) -> object:
        return value if value is None or isinstance(value, Bounds | Fraction) else str(value)

    figures = attributes(result, "draw endless expected_tricks expected_tricks_if_ends")
    answer = {"basis": basis_of(result.draw), **attributes(result, "deal engine")}
    answer |= {"wins": list(map(plain, result.wins))} | {k: plain(x) for k, x in figures.items()}
    if result.within is not None:
        answer |= {"within": result.within, "over_within": plain(result.over_within)}
    if result.theorem:
        tricks = result.expected_tricks
        answer["theorem"] = result.theorem
        answer["expected_tricks_basis"] = None if tricks is None else basis_of(tricks)
    return answer | ({"symbol": "p"} if _is_symbolic(result) else {}) | those_set(result, "note")


def number_cells(value: object) -> list[Text]:
    if isinstance(value, Bounds):
        ends = zip(value, (ROUND_FLOOR, ROUND_CEILING), strict=True)
        digits = 10 if value.high - value.low > 1e-8 else 15
        return [f"{Context(digits, way).normalize(Decimal(end)):f}" for end, way in ends]
    if isinstance(value, Fraction):
        return [decimal(value, 6), str(value)]
    if value == inf:
        return ["infinite", "infinite"]
    from sympy import latex

    return [Math(latex(value), str(value).replace("**", "^"))]


def _chances(result: Odds) -> dict[str, object]:
    return seats_win(result.wins) | {"Draw": result.draw, "Never ends": result.endless}


def _lengths(result: Odds) -> dict[str, object]:
    figures: dict[str, object] = {}
    if result.within is not None:
        figures[f"Over within {counted(result.within, 'trick')}"] = result.over_within
    figures["Expected tricks"] = result.expected_tricks
    if result.expected_tricks == inf and result.expected_tricks_if_ends is not None:
        figures["Expected tricks, if it ends"] = result.expected_tricks_if_ends
    return figures


def _table(result: Odds, figures: dict[str, object], remark: str) -> Table:
    """The figures have one basis, which is that of the first."""
    basis, about = basis_of(next(iter(figures.values()))), list[Span](["A random deal."])
    header = ["", "At least", "At most"] if basis == "bounded" else ["", "Decimal", "Fraction"]
    if result.deal:
        about = ["The deal ", Code(result.deal), full_stop(result.deal)]
    elif start_is_chosen(result.rules, result.deal):
        about = ["The start is chosen."]
    if _is_symbolic(result):
        header = ["", "For 0 < p < 1"]
        about.append(" The taker's stack goes under first with chance p, and otherwise last.")
    rows = [[name, *number_cells(value)][: len(header)] for name, value in figures.items()]
    return Table(header, rows, (*about, remark), basis, "l" * len(header))


def odds_table(result: Odds, remark: str = "") -> Table:
    """For odds whose figures all have one basis, as they do where no theorem gave some."""
    return _table(result, _chances(result) | _lengths(result), remark)


def _blocks_by_theorem(result: Odds) -> list[Block]:
    blocks: list[Block] = [_table(result, _chances(result), " The chances come from a theorem.")]
    if result.expected_tricks is not None:
        blocks.append(_table(result, _lengths(result), f" Engine: {result.engine}."))
    why = (
        "Under these rules, a hand's chance to win is exactly its share of the deck's worth in the "
        "one-battle model. For the proof, run "
    )
    return [*blocks, Paragraph((why, Code(command_line("explain simple-model", Rules())), "."))]


def odds_blocks(result: Odds) -> list[Block]:
    blocks: list[Block]
    if result.theorem:
        blocks = _blocks_by_theorem(result)
    else:
        blocks = [odds_table(result, f" Engine: {result.engine}.")]
    if result.rules.has_choices or start_is_chosen(result.rules, result.deal):
        blocks.append(
            Caveat("Whoever has a choice sees everything, and chooses what is best for them.")
        )
    if result.note:
        blocks.append(Caveat(f"The game is {result.note}."))
    return blocks


def best_play_json(result: BestPlay) -> dict[str, object]:
    solved = attributes(result, "winner pickups shortest_finish against_random")
    return solved | {"line": game_json(result.line)}


def best_play_blocks(result: BestPlay) -> list[Block]:
    line = result.line
    if result.winner:
        tricks = counted(line.tricks or 0, "trick")
        told = f"{seat_name(line, result.winner)} can force a win, within {tricks}."
    else:
        fate = "is drawn" if line.outcome == "draw" else "goes round for ever"
        told = f"Neither seat can force a win: with best play the game {fate}."
    finish = "No choices end this game."
    if result.shortest_finish:
        finish = f"Together they can finish in {counted(result.shortest_finish, 'trick')}."
    blocks: list[Block] = [
        Paragraph(f"{told} {finish}", "exact"),
        Paragraph(("The tables of the best line go under as: ", Code("; ".join(result.pickups)))),
    ]
    if result.against_random is None:
        return [*blocks, Paragraph("Against a random opponent: unknown, as the game is too large.")]
    rows = [
        [f"Seat {seat}", *number_cells(chance)]
        for seat, chance in enumerate(result.against_random, 1)
    ]
    caption = "The best chance to win against an opponent who picks up at random."
    return [*blocks, Table(["", "Decimal", "Fraction"], rows, caption, "exact", "lll")]


register(BestPlay, View(best_play_json, best_play_blocks))
register(Odds, View(odds_json, odds_blocks))

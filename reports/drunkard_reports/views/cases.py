"""Test deals for a program."""

from drunkard import Cases
from drunkard.base.wording import counted, listed, switches_phrase
from drunkard_proofs.prose import Caveat, Code, Table, Text
from drunkard_reports.document import Block
from drunkard_reports.views import attributes
from drunkard_reports.views.registry import View, register
from drunkard_reports.views.rules import switches_json


def cases_json(result: Cases) -> dict[str, object]:
    neighbours = [
        {
            "changes": switches_json(result.rules.replace(**changes), changes),
            "case": case,
            "same_game": same_game,
        }
        for changes, case, same_game in result.neighbours
    ]
    rows = [
        {"deal": game.deal, "winner": game.winner or game.outcome}
        | attributes(game, "tricks battles lead_in period")
        | {"purpose": purpose}
        for game, purpose in result.rows
    ]
    rest = attributes(result, "not_found others_not_told")
    return {"basis": "exact", "rows": rows, "neighbours": neighbours, **rest}


def cases_blocks(result: Cases) -> list[Block]:
    rows: list[list[Text]] = [
        [str(n), str(game.winner or game.outcome), str(game.tricks or ""), purpose, Code(game.deal)]
        for n, (game, purpose) in enumerate(result.rows, 1)
    ]
    caption = f"{counted(len(rows), 'test deal')}, each pile top card first."
    header = ["Case", "Winner", "Tricks", "What it is for", "Deal"]
    return [Table(header, rows, caption, "exact", "rrrll"), *map(Caveat, _remarks(result))]


def _remarks(result: Cases) -> list[str]:
    near = result.neighbours
    alike = [switches_phrase(one.changes) for one in near if one.same_game]
    untold = [switches_phrase(one.changes) for one in near if not (one.case or one.same_game)]
    remarks = [
        f"They tell these rules from {sum(bool(one.case) for one in near)} of the "
        f"{counted(len(near), 'rule set')} without chance that differ in one switch."
    ]
    if alike:
        remarks.append(f"Proved to be the same game, which no deal can tell: {listed(alike)}.")
    if result.others_not_told:
        untold.append(f"{counted(result.others_not_told, 'rule set')} with several changes")
    if untold:
        remarks.append(f"No deal was found that tells, though one may exist: {listed(untold)}.")
    if result.not_found:
        remarks.append(f"No deal was found for these corners: {'; '.join(result.not_found)}.")
    return remarks


register(Cases, View(cases_json, cases_blocks))

"""`play --deals`: every deal of a file, a line of output for each."""

import sys
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import click

from drunkard import CardGame, Game, InputError, Rules
from drunkard.base.wording import counted, listed
from drunkard.core.model import replaced
from drunkard.notation.observed import Observed
from drunkard.questions.play_many import agrees, play_many
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Paragraph
from drunkard_reports.cli.deal_options import DealFlags
from drunkard_reports.cli.error_messages import message_of
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet
from drunkard_reports.cli.output import Status, encoded, json_object, print_blocks, tell
from drunkard_reports.formats.text import visible
from drunkard_reports.views.play import (
    ONLY_OUTCOMES,
    game_json,
    game_sentence,
    observed_json,
    observed_phrase,
)

_LINES_NAMED = 20


def play_file(
    flags: RuleFlags, deal: DealFlags, path: Path, outlet: Outlet, expect: bool, **asked: Any
) -> Status:
    rules, found = deal.many(flags, path)
    for line, error in found.unclear.items():
        tell(f"{path}, line {line}: the result is left out: {message_of(error)}")
    if expect and not (found.observed or found.unclear or found.faults):
        raise InputError(f"--expect needs a column headed winner or tricks, and {path} has none")
    outcomes: Counter[str] = Counter()
    lines: dict[bool | None, list[int]] = {True: [], False: [], None: list(found.unclear)}
    rows, for_a_program = [], outlet.as_json or outlet.prints_table
    head = cache(lambda players: json_object(replaced(rules, players=players), {}))
    games = play_many(rules, list(found.deals.values()), **asked)
    for line, game in zip(found.deals, games, strict=True):
        outcomes[f"seat {game.winner} wins" if game.winner else game.outcome] += 1
        if observed := found.observed.get(line):
            lines[agrees(game, observed)].append(line)
        if outlet.kind or for_a_program:
            record = head(game.rules.players) | _answer(line, game, observed)
        if outlet.kind:
            rows.append(record)
        if not outlet.prints_table:
            shown = encoded(record) if outlet.as_json else _as_text(line, game, observed)
            sys.stdout.write(shown + "\n")
    if rows:
        outlet.export(rules, rows)
    comparison = [_comparison(lines, rules, path)] if any(lines.values()) else []
    has_tricks = any(seen.tricks is not None for seen in found.observed.values())
    if (lines[True] or lines[False]) and not has_tricks:
        comparison.append(ONLY_OUTCOMES)
    if for_a_program and (lines[False] or lines[None]):
        tell(f"{path}: {comparison[0]}")
    elif found.deals and not for_a_program:
        totals = ", ".join(f"{name}: {count:,}" for name, count in sorted(outcomes.items()))
        basis = "exact" if rules.deterministic else "sampled: one possible game each"
        summary = f"{counted(outcomes.total(), 'deal')} ({basis}); {totals}."
        click.echo()
        print_blocks(rules, map(Paragraph, [summary, *comparison]))
    for line, fault in sorted(found.faults.items()):
        tell(f"{path}, line {line}: {message_of(fault)}")
    if found.faults or (expect and found.unclear):
        return Status.BAD_INPUT
    if expect and (lines[False] or (lines[None] and not outcomes["unknown"])):
        return Status.REJECTED
    return Status.LIMIT if outcomes["unknown"] else Status.ANSWERED


def _comparison(lines: dict[bool | None, list[int]], rules: CardGame, path: Path) -> str:
    right, wrong, unsettled = lines[True], lines[False], lines[None]
    if not rules.deterministic:
        return "The file's results were not compared: under these rules a deal can go in many ways."
    compared = counted(len(right) + len(wrong), "row")
    sentences = [f"The file's result is the computed one in {len(right):,} of {compared}."]
    named = list(map(str, wrong[:_LINES_NAMED]))
    if len(wrong) > _LINES_NAMED:
        named.append(f"{len(wrong) - _LINES_NAMED:,} more")
    if len(wrong) == 1:
        sentences.append(f"It disagrees on line {wrong[0]}.")
    elif wrong:
        sentences.append(f"It disagrees on lines {listed(named)}.")
    if unsettled:
        sentences.append(f"{counted(len(unsettled), 'row')} could not be compared.")
    if wrong and isinstance(rules, Rules):
        # Any other switch that `fit` is given is kept, and not searched.
        command = command_line("fit", Rules().replace(deck=rules.deck), str(path))
        sentences.append(f"`{command}` looks for rules that give the file's results.")
    return " ".join(sentences)


def _answer(line: int, game: Game, observed: Observed | None) -> dict[str, object]:
    answer = {"line": line, **game_json(game)}
    if observed:
        answer |= {"observed": observed_json(observed), "agrees": agrees(game, observed)}
    return answer


def _as_text(line: int, game: Game, observed: Observed | None) -> str:
    text = f"line {line}: {game.deal}: {game_sentence(game)}"
    if game.seed is not None:
        text += f" (seed {game.seed})"
    if observed and agrees(game, observed) is False:
        text += f" The file disagrees: {observed_phrase(observed)}."
    return visible(text)

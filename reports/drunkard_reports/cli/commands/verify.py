from pathlib import Path
from typing import Any, cast

import click

from drunkard import CardGame, InputError, Model, Rules
from drunkard.core.model import replaced, switches_of
from drunkard.notation.game_file import is_game_file
from drunkard.notation.rules_file import from_json
from drunkard_proofs.prose import Caveat, Paragraph
from drunkard_proofs.verifying import read_certificate, verify
from drunkard_reports.cli import options
from drunkard_reports.cli.error_messages import fault_in_game_file
from drunkard_reports.cli.options import RuleFlags
from drunkard_reports.cli.outlet import Outlet
from drunkard_reports.cli.output import Status
from drunkard_reports.document import Block
from drunkard_reports.views import attributes


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@options.json
@options.rules
def command(flags: RuleFlags, file: Path, as_json: bool) -> Status:
    """Check a certificate, independently of the model.

    It carries its own rules. Any rules given here must agree with them. The certificate of a game
    of your own needs that game's file as --rules, and is checked with the code in it.
    """
    try:
        content = read_certificate(file)
        game = _asked_for(flags, content)
        result = verify(content, game)
    except ValueError as error:
        if isinstance(error, InputError) or fault_in_game_file(error):
            raise
        raise InputError(str(error)) from error
    told: list[Block] = [Paragraph(f"Valid: {result.claim}. {result.statement}", "exact")]
    if not result.valid:
        fails = f'The obligation "{result.obligation}" fails'
        told = [Paragraph(f"Rejected. {fails}: {result.statement}.")]
    answer = attributes(result, "valid claim statement obligation start")
    if "own_game" in content:
        answer["trusts"] = flags.source
        told.append(Caveat(f"This check trusts {flags.source}, whose code it ran as it is now."))
    elif not is_game_file(flags.source or ""):
        game = from_json(result.rules) if result.rules else None
    Outlet(as_json).give(game, answer, told)
    return Status.ANSWERED if result.valid else Status.REJECTED


def _asked_for(flags: RuleFlags, content: dict[str, Any]) -> Model | None:
    """The game that the command line names, if it names one."""
    stored = content["rules"] if isinstance(content.get("rules"), dict) else {}
    if flags.source is None:
        is_changed = flags.switches and "own_game" not in content
        return from_json(stored).replace(**flags.switches) if is_changed else None
    if not is_game_file(flags.source):
        return cast(Model, flags.game())
    game: Model = RuleFlags(flags.source, {}).game()
    taken = {key: stored[key] for key in _left_to_flags(game) & stored.keys()}
    if "own_game" not in content:  # there these two stand for the file's own table
        taken.pop("wrap", None)
        taken.pop("upsets", None)
    return replaced(game, **taken | flags.switches)


def _left_to_flags(game: Model) -> set[str]:
    """The switches that a user's file leaves open. Their flags need not be given again."""
    if not isinstance(game, CardGame):
        return set()
    usual = switches_of(Rules()) if isinstance(game, Rules) else {}
    return {"deck", "players"} | {key for key in usual if getattr(game, key) == usual[key]}

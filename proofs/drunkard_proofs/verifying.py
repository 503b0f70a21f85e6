"""Gives a certificate to the checker that can judge it."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from drunkard_proofs import checker
from drunkard_proofs.checker import Verification, _load

if TYPE_CHECKING:
    from drunkard import Model


def read_certificate(source: str | PathLike[str] | dict[str, Any]) -> dict[str, Any]:
    return source if isinstance(source, dict) else _load(Path(source))


def verify(
    source: str | PathLike[str] | dict[str, Any], rules: "Model | None" = None
) -> Verification:
    """Check a certificate, with no help from the engines that found its evidence.

    Args:
        source: The certificate as a dictionary, or the path of a file that holds one.
        rules: The game that it must hold for. The certificate of a game of your own needs it, and
            is checked with that game's own `step`.

    Returns:
        A `Verification`, which says whether the evidence proves the claim.

    Raises:
        ValueError: The file cannot be read or is no certificate, or it needs `rules`.
    """
    content = read_certificate(source)
    if rules is None:
        return checker.verify(content)
    # Imported only here, so that the checker of our own games never loads the model.
    from drunkard.base.wording import switches_phrase
    from drunkard.core.machine import machine
    from drunkard.core.model import name_of
    from drunkard.games.abilities import can_be_stored
    from drunkard.games.war.rules import differences
    from drunkard.games.war.tabulated import tabulated
    from drunkard.notation.rules_file import from_json
    from drunkard_proofs.own_games import verify_own

    if "own_game" in content:
        return verify_own(content, rules)
    wanted = tabulated(rules)
    if wanted is not rules:  # a user's table, which may have changed since
        return checker.verify(content | {"rules": machine(wanted).to_json()})
    result = checker.verify(content)
    if result.rules and (proved := from_json(result.rules)) != rules:
        other = f"it is for plain switches, and no switches describe {name_of(rules)}"
        if can_be_stored(rules):
            changes = switches_phrase(differences(proved, rules))
            other = f"it is for other rules than those asked for: {changes}"
        return result._replace(valid=False, obligation="rules", statement=other)
    return result

"""Writing a certificate, once the independent checker has passed it."""

import json
from collections.abc import Callable
from pathlib import Path

from drunkard import LimitError, Model
from drunkard.base.files import write_whole
from drunkard_proofs import verify
from drunkard_reports.cli.postponed_failures import failing_later


def certify(
    path: Path, make: Callable[[], dict[str, object]], game: Model | None = None
) -> tuple[bool, str]:
    """Whether a certificate was written, and a sentence that says so or why not."""
    with failing_later():
        try:
            text = json.dumps(make(), indent=1, ensure_ascii=False) + "\n"
        except LimitError as error:
            return False, f"Not certified: {error}. Nothing was written to {path}."
        content = json.loads(text)
        is_own = "own_game" in content
        checked = verify(content, game if is_own else None)
        excuses = {"size": checked.statement, "rules": "the checker does not know these rules"}
        if excuse := excuses.get(str(checked.obligation)):
            return False, f"Not certified: {excuse}. Nothing was written to {path}."
        if is_own and not checked.valid:
            why = f"played again, the game does not bear out the evidence: {checked.statement}"
            return False, f"Not certified: {why}. Nothing was written to {path}."
        if not checked.valid:
            raise RuntimeError(f"the checker rejects this result: {checked}")
        write_whole(path, text)
        if is_own:
            return True, f"Certified: the checker passed {path}, by running the game's own code."
        return True, f"Certified: the independent checker passed {path}."
    return False, f"Not certified: nothing was written to {path}."

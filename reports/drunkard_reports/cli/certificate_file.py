"""Writing a certificate, once the independent checker has passed it."""

import json
from collections.abc import Callable
from pathlib import Path

from drunkard import LimitError
from drunkard.base.files import write_whole
from drunkard_proofs.checker import verify
from drunkard_reports.cli.postponed_failures import failing_later


def certify(path: Path, make: Callable[[], dict[str, object]]) -> tuple[bool, str]:
    """Whether a certificate was written, and a sentence that says so or why not."""
    with failing_later():
        try:
            text = json.dumps(make(), indent=1, ensure_ascii=False) + "\n"
        except LimitError as error:
            return False, f"Not certified: {error}. Nothing was written to {path}."
        checked = verify(json.loads(text))
        excuses = {"size": checked.statement, "rules": "the checker does not know these rules"}
        if excuse := excuses.get(str(checked.obligation)):
            return False, f"Not certified: {excuse}. Nothing was written to {path}."
        if not checked.valid:
            raise RuntimeError(f"the checker rejects this result: {checked}")
        write_whole(path, text)
        return True, f"Certified: the independent checker passed {path}."
    return False, f"Not certified: nothing was written to {path}."

"""The state of a long job in a file. docs/guides/long-jobs.md specifies the format."""

import hashlib
import json
import time
import warnings
from pathlib import Path
from typing import Any

from drunkard.base import limits
from drunkard.base.errors import InputError, quoted
from drunkard.base.files import write_whole

FORMAT = 1
_KIND = "drunkard checkpoint"
_SECONDS_BETWEEN_SAVES = 2.0


class Checkpoint:
    """A file that holds how many chunks of one job are done, and their merged result."""

    def __init__(self, path: Path, job: dict[str, object]) -> None:
        self._path = path
        self._job = json.loads(json.dumps(job))
        self._saved_at = time.monotonic()
        self._failing = False

    def load(self) -> tuple[int, Any] | None:
        """The chunks done and their total, or None if there is no file yet."""
        stored = self._read()
        if stored and stored["job"] != self._job:
            raise self._refusal(f"belongs to another job: {_difference(stored['job'], self._job)}")
        return (stored["done"], stored["total"]) if stored else None

    def method(self) -> object:
        """The method of the job that is stored, whichever job that is."""
        stored = self._read()
        return stored["job"].get("method") if stored else None

    def _read(self) -> dict[str, Any] | None:
        try:
            with self._path.open("rb") as file:
                stored = json.loads(file.read(limits.CHECKPOINT_MEGABYTES * 2**20))
        except FileNotFoundError:
            return None
        except OSError as error:
            raise self._refusal(f"cannot be read: {error.strerror}") from error
        except (ValueError, RecursionError) as error:
            raise self._refusal("is damaged, or is not a checkpoint") from error
        if not isinstance(stored, dict) or stored.get("kind") != _KIND:
            raise self._refusal("is not a checkpoint")
        if stored.get("format") != FORMAT:
            version = quoted(stored.get("format"))
            raise self._refusal(f"has format {version}, and this version reads format {FORMAT}")
        if stored.pop("sha256", None) != _digest(stored):
            raise self._refusal("is damaged: its checksum does not match")
        return stored

    def is_due(self) -> bool:
        return time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES

    def save(self, done: int, total: object) -> None:
        self._saved_at = time.monotonic()
        content = {"kind": _KIND, "format": FORMAT, "job": self._job, "done": done, "total": total}
        content = json.loads(json.dumps(content))  # as it will be read, for the checksum
        write_whole(self._path, json.dumps(content | {"sha256": _digest(content)}) + "\n")

    def save_or_warn(self, done: int, total: object) -> None:
        """Save if the disk allows it: a full disk is no reason to throw a running job away."""
        try:
            self.save(done, total)
            self._failing = False
        except InputError as error:
            if not self._failing:
                warnings.warn(f"{error}; the last checkpoint stands", stacklevel=2)
            self._failing = True

    def _refusal(self, reason: str) -> InputError:
        return InputError(
            f"the checkpoint {self._path} {reason}. It is left as it is; name another file"
        )


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _difference(stored: dict[str, Any], wanted: dict[str, Any]) -> str:
    key = next(key for key in wanted | stored if stored.get(key, ...) != wanted.get(key, ...))
    theirs, ours = stored.get(key), wanted.get(key)
    if isinstance(theirs, dict) and isinstance(ours, dict):
        return _difference(theirs, ours)
    told, asked = ("the default" if value is None else quoted(value) for value in (theirs, ours))
    return f"its {key} is {told}, not {asked}"

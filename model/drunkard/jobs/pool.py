"""Somewhere to send chunks: local threads, or a cluster."""

from collections.abc import Callable
from threading import current_thread
from typing import Any, NamedTuple, TypeAlias

WORKER_NAME = "drunkard-worker"

Pending: TypeAlias = Callable[[float | None], Any]
"""Gives a chunk's result, or raises `TimeoutError` after so many seconds."""


class Pool(NamedTuple):
    submit: Callable[[Callable[[int], Any], int], Pending]
    workers: Callable[[], int]


class NotInAWorkerError(Exception):
    """The chunk must be run again by the thread that asked for it."""


def leave_to_the_caller() -> None:
    """Call this before work that may never end. Ctrl-C does not reach a worker's thread."""
    if current_thread().name.startswith(WORKER_NAME):
        raise NotInAWorkerError

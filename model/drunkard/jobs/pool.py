"""Somewhere to send chunks: local threads, or a cluster."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

WORKER_NAME = "drunkard-worker"


class Pending(Protocol):
    def result(self, timeout: float | None = None) -> Any: ...


class Pool(NamedTuple):
    submit: Callable[[Callable[[int], Any], int], Pending]
    workers: Callable[[], int]

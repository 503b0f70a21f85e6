"""Somewhere to send chunks: local threads, or a cluster."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

WORKER_NAME = "drunkard-worker"

Pending: TypeAlias = Callable[[float | None], Any]
"""Gives a chunk's result, or raises `TimeoutError` after so many seconds."""


class Pool(NamedTuple):
    submit: Callable[[Callable[[int], Any], int], Pending]
    workers: Callable[[], int]

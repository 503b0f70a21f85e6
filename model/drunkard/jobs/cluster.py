"""Chunks on a Dask cluster."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from importlib import import_module
from typing import Any

from drunkard.base import limits
from drunkard.base.errors import Argument, InputError, LimitError
from drunkard.base.version import VERSION
from drunkard.jobs.pool import Pending, Pool


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    """The workers of the scheduler at this address. Dask reruns the chunks of one that dies."""
    try:
        import distributed
        from distributed.protocol.pickle import dumps
    except ImportError as error:
        raise InputError(
            Argument("scheduler"), ' needs Dask; in a checkout, run: pip install ".[cluster]"'
        ) from error
    try:
        client = distributed.Client(address, timeout=limits.SCHEDULER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from error

    def installed_version() -> str | None:
        # This and the next are nested, so that they travel by value and need no package there.
        try:
            return str(import_module("drunkard").__version__)
        except ImportError:
            return None

    def run_if_same_version(pickled: bytes, chunk: int) -> tuple[str, str | None, Any]:
        # A worker may join at any time, so each chunk checks before it even unpacks the job.
        import pickle

        version = installed_version()
        part = pickle.loads(pickled)(chunk) if version == VERSION else None
        return distributed.get_worker().address, version, part

    def submit(run: Callable[[int], Any], chunk: int) -> Pending:
        return partial(_checked, client.submit(run_if_same_version, dumps(run), chunk, pure=False))

    @lru_cache(maxsize=1)
    def threads_at(_second: int) -> int:
        return max(1, sum(client.nthreads().values()))

    with client:
        try:
            client.wait_for_workers(1, timeout=limits.FIRST_WORKER_SECONDS)
        except TimeoutError as error:
            raise InputError(f"the scheduler has no workers; run: dask worker {address}") from error
        for worker, version in client.run(installed_version, on_error="ignore").items():
            _require_our_version(worker, version)
        try:
            yield Pool(submit, lambda: threads_at(int(time.monotonic())))
        except (distributed.CancelledError, distributed.KilledWorker, OSError) as error:
            raise LimitError(f"the cluster at {address} dropped the job: {error}") from error


def _checked(future: Any, timeout: float | None) -> Any:
    worker, version, part = future.result(timeout)
    _require_our_version(worker, version)
    return part


def _require_our_version(worker: str, version: str | None) -> None:
    if version != VERSION:
        has = f"drunkard {version}" if version else "no drunkard"
        raise InputError(f"the worker at {worker} has {has}; install version {VERSION} there")

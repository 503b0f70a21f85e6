"""Long jobs as numbered, independent chunks, on local threads or on a Dask cluster.

Results are merged in the order of their numbers. So the answer does not depend on who computed
what, and the state of a job is just a number and a total.
"""

import os
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import islice
from os import PathLike
from pathlib import Path
from threading import Thread
from typing import Any, Generic, TypeAlias, TypeVar, cast

from drunkard.base import limits
from drunkard.base.errors import InputError
from drunkard.jobs.checkpoint import Checkpoint
from drunkard.jobs.cluster import cluster_pool
from drunkard.jobs.pool import WORKER_NAME, NotInAWorkerError, Pending, Pool

_CHUNKS_AHEAD = 8  # for each worker, so that one slow chunk leaves nobody idle
_SECONDS_BETWEEN_LOOKS = 0.05

Total = TypeVar("Total")
Stop: TypeAlias = Callable[[], bool]
Progress: TypeAlias = Callable[[int, int], None]
"""Called with the chunks done and the chunks in all."""


class Job(ABC, Generic[Total]):
    """Work that can be pickled and split. `run` depends on nothing but the job and the number."""

    empty: Any
    """The total of no chunks. Totals have `+`, `to_json` and `from_json`."""

    @property
    @abstractmethod
    def chunks(self) -> int: ...

    @property
    @abstractmethod
    def identity(self) -> dict[str, object]:
        """All that the chunks depend on, as JSON: a checkpoint serves only the same job."""

    @abstractmethod
    def run(self, chunk: int) -> Total: ...


@dataclass(frozen=True, slots=True)
class Execution:
    """Where a job runs and who hears of it. None of this changes its answer."""

    threads: int | None = None
    scheduler: str | None = None
    checkpoint: str | PathLike[str] | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        if self.threads is not None and not 1 <= self.threads <= limits.THREADS:
            raise InputError(f"threads is {self.threads}; choose from 1 to {limits.THREADS:,}")

    @property
    def workers(self) -> int:
        """The number of local threads: by default, one for each core that may be used."""
        if self.threads is None and hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return self.threads or os.cpu_count() or 1


def run_job(
    job: Job[Total],
    execution: Execution,
    until: Callable[[Total], bool] = lambda _: False,
    out_of_time: Stop | None = None,
) -> Total:
    """The merged result of all chunks, or of the first ones after which `until` holds.

    Once `out_of_time` holds, the chunks that are still running are abandoned.
    """
    done, total, checkpoint = 0, job.empty, None
    if execution.checkpoint is not None:
        checkpoint = Checkpoint(Path(execution.checkpoint), job.identity)
        if stored := checkpoint.load():
            done, total = stored[0], total.from_json(stored[1])
        else:
            checkpoint.save(done, total.to_json())
    report = execution.progress or (lambda done, chunks: None)
    report(done, job.chunks)
    if done == job.chunks or until(total):
        return cast(Total, total)
    with _pool(execution, abandonable=bool(out_of_time)) as pool:
        try:
            for part in _in_order(pool, job.run, done, job.chunks, out_of_time):
                # One assignment, so that Ctrl-C cannot fall between the two.
                done, total = done + 1, total + part
                report(done, job.chunks)
                if checkpoint and checkpoint.is_due():
                    checkpoint.save_or_warn(done, total.to_json())
                if until(total):
                    break
        finally:
            if checkpoint:
                checkpoint.save_or_warn(done, total.to_json())
    return cast(Total, total)


def map_chunks(run: Callable[[int], Total], chunks: int, execution: Execution) -> Iterator[Total]:
    """Each chunk's result in turn, for work that is too short to need a checkpoint."""
    with _pool(execution) as pool:
        for done, part in enumerate(_in_order(pool, run, 0, chunks), 1):
            if execution.progress:
                execution.progress(done, chunks)
            yield part


def _in_order(
    pool: Pool, run: Callable[[int], Total], first: int, stop: int, out_of_time: Stop | None = None
) -> Iterator[Total]:
    pending: deque[tuple[int, Pending]] = deque()
    waiting = iter(range(first, stop))
    while not (out_of_time and out_of_time()):
        room = max(0, _CHUNKS_AHEAD * pool.workers() - len(pending))
        pending += ((chunk, pool.submit(run, chunk)) for chunk in islice(waiting, room))
        if not pending:
            return
        chunk, result = pending[0]
        try:
            part = result(_SECONDS_BETWEEN_LOOKS if out_of_time else None)
        except TimeoutError:
            continue
        except NotInAWorkerError:
            part = run(chunk)
        pending.popleft()
        yield part


def _run_when_asked_for(run: Callable[[int], Any], chunk: int) -> Pending:
    return lambda _timeout: run(chunk)


@cache
def _has_threads() -> bool:
    """A browser has none."""
    try:
        Thread().start()
    except RuntimeError:
        return False
    return True


@contextmanager
def _pool(execution: Execution, abandonable: bool = False) -> Iterator[Pool]:
    workers = execution.workers
    if execution.scheduler is not None:
        with cluster_pool(execution.scheduler) as pool:
            yield pool
    elif (workers == 1 and not abandonable) or not _has_threads():
        yield Pool(_run_when_asked_for, lambda: 1)
    else:
        executor = ThreadPoolExecutor(workers, WORKER_NAME)
        try:
            yield Pool(lambda run, chunk: executor.submit(run, chunk).result, lambda: workers)
        finally:
            executor.shutdown(wait=False, cancel_futures=True)

"""Sharing a long list of work among processes, with a progress bar on a terminal."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from threading import Thread
from typing import Any, TypeVar

from bench_core.errors import BenchError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Work is counted in tools to audit.
SERVER = 20  # what a usual server has
MANY = 800  # for less, processes and a progress bar cost more than they give
BATCH = 160  # sent to a worker at once

_work: tuple[Callable[[Any], Any], Sequence[Any]]  # in a worker: the function and all the items


def map_in_order(
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int, unit: str, work_each: int = SERVER
) -> Iterator[Result]:
    if jobs < 1:
        raise BenchError("jobs must be at least 1")
    if len(items) * work_each < MANY:
        yield from map(function, items)
        return
    batch = max(1, BATCH // work_each)
    results = map(function, items) if jobs == 1 else _in_processes(function, items, jobs, batch)
    if sys.stderr and sys.stderr.isatty():
        from tqdm import tqdm

        yield from tqdm(results, total=len(items), unit=unit, delay=1, leave=False)
    else:
        yield from results


def _in_processes(function: Callable[[Item], Result], items: Sequence[Item], jobs: int, batch: int) -> Iterator[Result]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    # Forked workers inherit the function and the items, so only indexes and results are sent.
    workers = min(jobs, len(items) // batch)
    pool = ProcessPoolExecutor(workers, get_context("fork"), _start_worker, (function, items))
    try:
        yield from pool.map(_do, range(len(items)), chunksize=batch)
    except BrokenExecutor:
        raise BenchError("a worker process was killed, perhaps for lack of memory; try --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(function: Callable[[Any], Any], items: Sequence[Any]) -> None:
    global _work
    _work = function, items
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)  # end without a traceback; the parent reports the interruption
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed outright cannot end its workers."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(index: int) -> Any:
    function, items = _work
    return function(items[index])

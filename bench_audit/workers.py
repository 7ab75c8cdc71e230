"""Sharing a long list of work among processes, with a progress bar on a terminal."""

import os
import signal
from collections.abc import Callable, Iterable, Sequence
from threading import Thread
from typing import Any, TypeVar

from bench_core.errors import BenchError

Item = TypeVar("Item")
Result = TypeVar("Result")

MANY = 40  # for fewer items, processes and a progress bar cost more than they give
BATCH = 8

_work: tuple[Callable[[Any], Any], Sequence[Any]]  # in a worker: the function and all the items


def map_in_order(
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int, unit: str, *, is_heavy: bool = False
) -> list[Result]:
    """Heavy items are worth a process each, however few they are."""
    if jobs < 1:
        raise BenchError("jobs must be at least 1")
    if len(items) < MANY and not is_heavy:
        return list(map(function, items))
    if jobs == 1:
        return _with_progress(map(function, items), len(items), unit)
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    # Forked workers inherit the function and the items, so only indexes and results are sent.
    batch = 1 if is_heavy else BATCH
    workers = min(jobs, len(items) // batch)
    pool = ProcessPoolExecutor(workers, get_context("fork"), _start_worker, (function, items))
    try:
        return _with_progress(pool.map(_do, range(len(items)), chunksize=batch), len(items), unit)
    except BrokenExecutor:
        raise BenchError("a worker process was killed, perhaps for lack of memory; try --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _with_progress(results: Iterable[Result], count: int, unit: str) -> list[Result]:
    from tqdm import tqdm

    return list(tqdm(results, total=count, unit=unit, delay=1, leave=False, disable=None))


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

"""Sharing a slow toolchain's work among workers, with a progress bar. Answers keep their order."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

from tqdm import tqdm

from bench_core.contract import Answer, Request, Toolchain
from bench_core.errors import BenchError
from bench_toolchains.adapters.command import CommandToolchain

_BATCHES_PER_JOB = 4  # more would even out the load further, but each starts a process


class FannedOut:
    """Without an executor it only adds the progress bar, and only on a terminal."""

    def __init__(self, toolchain: Toolchain, executor: Executor | None, jobs: int) -> None:
        self.toolchain, self.executor, self.jobs = toolchain, executor, jobs
        self.name, self.version, self.rules = toolchain.name, toolchain.version, toolchain.rules
        self.commits: dict[str, str] = getattr(toolchain, "commits", {})

    def answer(self, requests: Sequence[Request]) -> Generator[Answer, None, None]:
        source = self._gather(self.executor, requests) if self.executor else self.toolchain.answer(requests)
        with closing(source):
            yield from tqdm(source, "Asking", len(requests), leave=False, disable=False if self.executor else None)

    def _gather(self, executor: Executor, requests: Sequence[Request]) -> Generator[Answer, None, None]:
        size = 1 + len(requests) // (_BATCHES_PER_JOB * self.jobs)
        starts = range(0, len(requests), size)
        futures = [executor.submit(_answer_batch, self.toolchain, requests[at : at + size]) for at in starts]
        try:
            for future in futures:
                yield from future.result()
        except BaseException:
            for future in futures:
                future.cancel()
            if isinstance(self.toolchain, CommandToolchain):
                self.toolchain.cancelled = True
            raise


@contextmanager
def open_executor(jobs: int, scheduler: str) -> Iterator[tuple[Executor, int]]:
    """Threads, or a Dask cluster, and how many jobs it runs at once."""
    with ExitStack() as stack:
        if not scheduler:
            yield stack.enter_context(ThreadPoolExecutor(jobs)), jobs
            return
        try:
            from distributed import Client

            client = stack.enter_context(Client(scheduler, timeout=10))
            client.wait_for_workers(1, timeout=30)
        except ImportError:
            raise BenchError("--scheduler needs the dask extra: install effector-bench[dask]") from None
        except (OSError, ValueError) as error:
            raise BenchError(f"the Dask scheduler at {scheduler}: {error}") from None
        yield client.get_executor(pure=False), max(jobs, sum(client.nthreads().values()))


def _answer_batch(toolchain: Toolchain, requests: Sequence[Request]) -> list[Answer]:
    return list(toolchain.answer(requests))

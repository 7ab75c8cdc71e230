"""The one place that starts and ends child processes. None outlives the product, however the product ends."""

import os
import shlex
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from bench_core.errors import BenchError
from bench_toolchains.credentials import hide_credentials

# The watchdog's input ends when this process does, even by SIGKILL. It then kills the child's process group.
_WATCHDOG = 'read line; kill -s KILL -- "-$0"'

GRACE_SECONDS = 0.5  # between SIGTERM and SIGKILL


def split_command(line: str) -> list[str]:
    """Split as a shell would, with no shell to expand or run anything."""
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise BenchError(f"the command line {hide_credentials(line)!r}: {error}") from None
    if not words:
        raise BenchError("the command line is empty")
    return words


@contextmanager
def started(
    command: Sequence[str], *, environment: Mapping[str, str] | None = None, folder: Path | None = None
) -> Iterator["subprocess.Popen[bytes]"]:
    """A process with three unbuffered pipes. Leaving the `with` block ends it and all that it started.

    `environment` is the whole of its environment; by default it inherits ours.
    """
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(
            command, 0, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, cwd=folder, start_new_session=True
        )
    except (OSError, ValueError) as error:
        program = hide_credentials(command[0])
        raise BenchError(f"cannot start {program!r}: {getattr(error, 'strerror', error)}") from None
    with process:  # closes the pipes, and waits
        try:
            with _watchdog(process.pid):
                try:
                    yield process
                finally:
                    _ask_to_end(process)
        finally:
            end_family(process.pid)


def _ask_to_end(process: "subprocess.Popen[bytes]") -> None:
    """SIGTERM lets a server remove its lock file, and lets `docker run` stop its container."""
    if process.poll() is None:
        with ending_descendants(process.pid), suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(GRACE_SECONDS)


def end_family(pid: int) -> None:
    """Kill the leader of a process group, the group, and the descendants that have left it."""
    with ending_descendants(pid), suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)


@contextmanager
def ending_descendants(pid: int) -> Iterator[None]:
    """Kill on leaving the descendants that it has on entering. Once it has exited, they cannot be found."""
    descendants = []
    with suppress(psutil.Error):
        descendants = psutil.Process(pid).children(recursive=True)
    try:
        yield
    finally:
        for process in descendants:
            with suppress(psutil.Error):
                process.kill()


@contextmanager
def _watchdog(pid: int) -> Iterator[None]:
    command, nowhere = ["/bin/sh", "-c", _WATCHDOG, str(pid)], subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, env={}, start_new_session=True
    ) as watchdog:
        try:
            yield
        finally:
            watchdog.kill()

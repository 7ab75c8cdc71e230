"""Talking to a child process that cannot hang the benchmark or flood it."""

import os
import selectors
import shlex
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Self, cast

from bench_core.errors import BenchError
from bench_core.text import terminal_line
from bench_toolchains.credentials import credentials_among, hide, possible_credentials_in
from bench_toolchains.machine_paths import without_machine_paths
from bench_toolchains.processes import ending_descendants, started

SHOWN_STDERR_BYTES = 16 * 2**10


class ChildFault(Exception):
    """The child crashed, or said something that it should not."""


class ChildTimeout(ChildFault):
    pass


class Child:
    """Leaving the `with` block ends it and all that it started.

    Its standard error is relayed up to a limit, each line after `label`; an empty label relays nothing.
    """

    def __init__(
        self,
        command: list[str],
        max_output: int,
        is_cancelled: Callable[[], bool] = lambda: False,
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
        label: str = "toolchain",
    ) -> None:
        self._label = label
        self._credentials = possible_credentials_in(shlex.join(command)) | credentials_among(environment or os.environ)
        self._resources = ExitStack()
        self._process = self._resources.enter_context(started(command, environment=environment, folder=folder))
        pipes = cast(list[IO[bytes]], [self._process.stdin, self._process.stdout, self._process.stderr])
        self._stdin, self._stdout, self._stderr = pipes
        os.set_blocking(self._stdin.fileno(), False)
        self._selector = self._resources.enter_context(selectors.DefaultSelector())
        self._selector.register(self._stdout, selectors.EVENT_READ)
        self._selector.register(self._stderr, selectors.EVENT_READ)
        self._max_output, self._is_cancelled = max_output, is_cancelled
        self._unsent, self._output = memoryview(b""), bytearray()
        self.stderr = bytearray()  # the newest part
        self._unshown, self._shown = b"", 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()
        if self._unshown:
            self._show(b"\n")

    def exchange(self, line: bytes, timeout: float) -> bytes:
        """Send one line, and wait for the next line that is not blank."""
        self.send(line)
        return self.read_line(timeout)

    def send(self, line: bytes) -> None:
        """Queue one line. It goes out while `read_line` waits."""
        if not self._unsent:
            self._selector.register(self._stdin, selectors.EVENT_WRITE)
        self._unsent = memoryview(bytes(self._unsent) + line + b"\n")

    def read_line(self, timeout: float) -> bytes:
        """The next line that is not blank, once all that was queued has gone out."""
        deadline = time.monotonic() + timeout
        searched = 0  # so that a long line is not searched again as each piece of it arrives
        while True:
            end = self._output.find(b"\n", searched)
            if end >= 0 and not self._unsent:
                line = bytes(self._output[:end]).lstrip()
                del self._output[: end + 1]
                if line:
                    return line
                searched = 0
                continue
            searched = len(self._output) if end < 0 else end
            if not self._pump(deadline, timeout):
                raise ChildFault(f"it exited with status {self._process.returncode}{self.last_words()}")

    def finish(self, timeout: float) -> tuple[int, bytes]:
        """Close its input and wait for its end: the exit status, and what it printed."""
        deadline = time.monotonic() + timeout
        self._resources.enter_context(ending_descendants(self._process.pid))
        self._stdin.close()
        while self._pump(deadline, timeout):
            pass
        return self._process.returncode, bytes(self._output)

    def hidden(self, text: str) -> str:
        """What it said, fit to print and to save: without the credentials that it was given, or the user's folders."""
        return without_machine_paths(hide(text, self._credentials))

    def last_words(self) -> str:
        """The last line of its standard error, after a colon, to end a message with."""
        lines = self.stderr.decode(errors="replace").strip().splitlines()
        return f": {self.hidden(lines[-1])[:300]}" if lines else ""

    def _pump(self, deadline: float, timeout: float) -> bool:
        """Move what can be moved through the pipes. False once the child has exited and they are empty."""
        if self._is_cancelled():
            raise BenchError("cancelled")
        if time.monotonic() > deadline:
            raise ChildTimeout(f"no answer within {timeout:g} s")
        has_exited = self._process.poll() is not None
        patience = 0.05 if self._selector.get_map() else 0.002  # with no pipe left, only its exit is awaited
        events = self._selector.select(0 if has_exited else patience)
        for key, _ in events:
            if key.fileobj is self._stdin:
                self._write()
            elif not (data := os.read(key.fd, 2**20)):
                self._selector.unregister(key.fileobj)
            elif key.fileobj is self._stderr:
                self._show(data)
            else:
                self._output += data
                if len(self._output) > self._max_output:
                    raise ChildFault(f"its output passed the limit of {self._max_output // 2**20} MiB")
        return bool(events) or not has_exited

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._stdin.fileno(), self._unsent) :]
        except BrokenPipeError:
            self._unsent = memoryview(b"")
        if not self._unsent:
            self._selector.unregister(self._stdin)

    def _show(self, data: bytes) -> None:
        self.stderr += data
        del self.stderr[: -(2**20)]
        if self._label and self._shown < SHOWN_STDERR_BYTES:
            cut = b"\n(the rest is not shown)\n" if self._shown + len(data) >= SHOWN_STDERR_BYTES else b""
            *lines, self._unshown = (self._unshown + data[: SHOWN_STDERR_BYTES - self._shown] + cut).split(b"\n")
            self._shown += len(data)
            for line in lines:
                text = self.hidden(line.decode(errors="replace").rstrip())
                print(terminal_line(f"{self._label}: {text}"), file=sys.stderr)

"""A toolchain in any language, spoken to in JSON lines. docs/toolchains.md describes the protocol."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from bench_core.contract import OPERATIONS, Answer, Json, Request
from bench_core.errors import BenchError
from bench_core.files import convert, parse_json
from bench_core.text import shorten
from bench_toolchains.child import Child, ChildFault, ChildTimeout
from bench_toolchains.credentials import hide_credentials

PROTOCOL = 1
MAX_ANSWER_BYTES = 4 * 2**20
# This many in a row mean a broken toolchain, on which going on would only waste time.
MAX_TIMEOUTS, MAX_FAULTS = 3, 25


class _Hello(msgspec.Struct):
    name: str
    version: str
    ops: list[str]
    rules: tuple[str, ...] | None = None


class CommandToolchain:
    def __init__(self, spec: str, command: list[str], timeout: float) -> None:
        self.spec, self.command, self.timeout = hide_credentials(spec), command, timeout
        self.cancelled = False
        with self._start() as child:
            hello = self._greet(child)
        self.name, self.version, self.ops, self.rules = hello.name, hello.version, hello.ops, hello.rules

    def answer(self, requests: Sequence[Request]) -> Generator[Answer, None, None]:
        """After a fault, the request in hand is an error and the next goes to a new process."""
        position = 0
        faults: list[ChildFault] = []  # since the last sound answer
        while position < len(requests):
            with self._start() as child:
                self._greet(child)
                try:
                    while position < len(requests):
                        answer = self._ask(child, position, requests[position])
                        if not answer.unsupported:
                            faults.clear()
                        position += 1
                        yield answer
                    with suppress(ChildFault):
                        child.finish(timeout=1)
                    return
                except ChildFault as fault:
                    faults.append(fault)
            if len(faults) >= MAX_FAULTS or sum(isinstance(fault, ChildTimeout) for fault in faults) >= MAX_TIMEOUTS:
                raise BenchError(f"{self.spec}: gave up after {len(faults)} faults in a row; the last: {faults[-1]}")
            position += 1
            yield Answer(error=str(faults[-1]))

    def _start(self) -> Child:
        return Child(self.command, MAX_ANSWER_BYTES, lambda: self.cancelled)

    def _greet(self, child: Child) -> _Hello:
        try:
            reply = _exchange(child, {"op": "hello", "protocol": PROTOCOL}, 2 * self.timeout)
        except ChildFault as fault:
            raise BenchError(f"{self.spec}: the handshake failed: {fault}") from None
        hello = convert(reply, _Hello, f"{self.spec}: the handshake failed")
        if not hello.ops or not set(hello.ops) <= set(OPERATIONS):
            raise BenchError(f"{self.spec}: it offers the ops {hello.ops}; choose from {', '.join(OPERATIONS)}")
        return hello

    def _ask(self, child: Child, number: int, request: Request) -> Answer:
        if request.op not in self.ops:
            return Answer(unsupported=True)
        reply = _exchange(child, {"id": number + 1, "op": request.op} | request.inputs, self.timeout)
        if reply.get("id") != number + 1:
            raise ChildFault("it answered another id than it was asked")
        if reply.get("error") is not None:
            return Answer(error=shorten(child.hidden(str(reply["error"])), 2000))
        return Answer(unsupported=True) if reply.get("unsupported") else Answer(reply.get("result"))


def _exchange(child: Child, message: Json, timeout: float) -> Json:
    line = child.exchange(msgspec.json.encode(message), timeout).decode("utf-8-sig", errors="replace")
    reply: Any = None
    with suppress(BenchError):
        reply = parse_json(line, "")
    if not isinstance(reply, dict):
        raise ChildFault(f"it printed {shorten(child.hidden(line), 100)!r}, which is not a JSON object")
    return reply

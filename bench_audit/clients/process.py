"""A client in a process of its own, with a time limit, no network and none of the user's secrets."""

import json
import os
import shlex
import shutil
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self

from bench_audit.clients.libraries import FOLDER, Client, Library
from bench_audit.sources.listing import NEW_HANDSHAKE, Listing
from bench_audit.sources.providers import GEMINI_LIST_KEYS
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.files import MAX_FILE_BYTES
from bench_core.loose import list_of, table_at
from bench_core.text import shorten
from bench_toolchains.child import Child, ChildFault

START_TIMEOUT = 300.0  # a large library compiles thousands of modules on its first start
LIST_TIMEOUT = 60.0

KNOWN_GOOD = {
    "name": "find_room",
    "description": "Find a free meeting room.",
    "inputSchema": {
        "type": "object",
        "properties": {"building": {"type": "string", "description": "The building to search."}},
        "required": ["building"],
    },
}
_QUIET = {
    "DO_NOT_TRACK": "1",
    "OTEL_SDK_DISABLED": "true",
    "CREWAI_DISABLE_TELEMETRY": "true",
    "PYTHON_DOTENV_DISABLED": "1",  # some libraries would load a .env from any folder above them
    "PYTHONHASHSEED": "0",
}


class Answer(NamedTuple):
    declarations: list[Json]  # the tools as the model would receive them
    error: str = ""


class ClientProcess:
    def __init__(self, client: Client, interpreter: Path, modules: Path | None, is_cancelled: Callable[[], bool]):
        self.client = client
        self.version = ""
        self._interpreter, self._modules, self._is_cancelled = interpreter, modules, is_cancelled
        self._running = ExitStack()
        self._handshake: Json = {}
        self._connection = 0

    def __enter__(self) -> Self:
        with ExitStack() as on_failure:
            on_failure.push(self)
            self._start()
            on_failure.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def send(self, listing: Listing) -> Answer:
        """A crash or a hang is the library's answer, and it is started again."""
        try:
            answer = self._exchange(listing, LIST_TIMEOUT)
            if answer.error and len(listing.tools) == 1:  # a mishap of the machine's must not pass for a refusal
                answer = self._exchange(listing, LIST_TIMEOUT)
            return answer
        except ChildFault as fault:
            self._running.close()
            self._start()
            return Answer([], self._tidy(str(fault)))

    def check_health(self) -> None:
        """A broken install refuses everything, which must not pass for a verdict."""
        try:
            answer = self._exchange(Listing("", [KNOWN_GOOD]), START_TIMEOUT)
        except ChildFault as fault:
            raise self._broken(str(fault)) from None
        if answer.error or len(answer.declarations) != 1:
            raise self._broken(answer.error or f"it gave {len(answer.declarations)} tools for one")

    def _start(self) -> None:
        self._folder = Path(self._running.enter_context(TemporaryDirectory(prefix="replay-")))
        server = [sys.executable, "-I", "-S", str(FOLDER / "harness/server.py")]
        # A script keeps the server's command short and the same everywhere: CrewAI puts it into each tool's name.
        (self._folder / "server").write_text(f"exec {shlex.join(server)}\n", encoding="utf-8")
        adapter = self.client.adapter
        if self._modules:  # Node.js looks for packages beside the file that imports them
            adapter = Path(shutil.copy(adapter, self._folder))
            (self._folder / "node_modules").symlink_to(self._modules)
        runner = FOLDER / "harness" / ("run.mjs" if self.client.is_javascript else "run.py")
        variables = {"PATH": os.defpath, "HOME": str(self._folder), "TMPDIR": str(self._folder), **_QUIET}
        command = [str(self._interpreter), str(runner), str(adapter)]
        child = Child(command, MAX_FILE_BYTES, self._is_cancelled, self._folder, environment=variables, label="")
        self._child = self._running.enter_context(child)
        try:
            greeting = json.loads(self._child.exchange(b"", START_TIMEOUT))
        except ChildFault as fault:
            raise self._broken(str(fault)) from None
        self.version = self.client.pinned_version() if isinstance(self.client, Library) else greeting["version"]
        self.check_health()

    def _exchange(self, listing: Listing, timeout: float) -> Answer:
        handshake = _handshake(listing)
        if handshake != self._handshake:
            self._handshake = handshake
            self._connection += 1
        served = json.dumps(handshake | {"pages": _pages(listing)})
        (self._folder / "listing.json").write_text(served, encoding="utf-8")
        reply = json.loads(self._child.exchange(b"%d" % self._connection, timeout))
        if "error" in reply:
            return Answer([], self._tidy(reply["error"]))
        return Answer(_declarations(reply["request"]))

    def _tidy(self, error: str) -> str:
        """One short line, which is the same on every machine."""
        error = error.replace(str(self._folder), "…").partition("For further information")[0]
        return shorten(" ".join(error.split()), 240)

    def _broken(self, reason: str) -> BenchError:
        message = f"{self.client.name} fails on a tool that is known to be good, so it can give no verdict: {reason}"
        if isinstance(self.client, Library):
            environment = self._modules.parent if self._modules else self._interpreter.parent.parent
            message += f". To install it again, delete {environment}"
        return BenchError(message)


def _handshake(listing: Listing) -> Json:
    """A list from a file is served as most servers do it: under the old handshake, which every client speaks."""
    protocol = listing.protocol
    if protocol is None:
        return {"capabilities": {"tools": {}}, "newHandshake": False}
    return {"capabilities": protocol.capabilities, "newHandshake": protocol.handshakes == (NEW_HANDSHAKE,)}


def _pages(listing: Listing) -> list[Json]:
    end = {"nextCursor": None} if listing.has_null_cursor else {}
    if size := listing.first_page_size:
        return [{"tools": listing.tools[:size], "nextCursor": "1"}, {"tools": listing.tools[size:], **end}]
    return [{"tools": listing.tools, **end}]


def _declarations(request: Any) -> list[Json]:
    """The tools in a request to any provider, or in a bare list."""
    found = []
    for entry in map(table_at, list_of(request.get("tools") if isinstance(request, dict) else request)):
        nested = [table_at(each) for key in GEMINI_LIST_KEYS for each in list_of(entry.get(key))]
        found += nested or [entry]
    return found

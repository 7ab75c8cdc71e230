"""Asking a server for its lists, over any transport. No tool is ever called.

The SDK's session is not used: it refuses a whole answer for one fault, and faults are what the audit looks for.
"""

import time
import typing
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import msgspec

from bench_audit.sources.listing import NEW_HANDSHAKE, OLD_HANDSHAKE, Listing, Protocol, name_of
from bench_core import __version__
from bench_core.contract import Json
from bench_core.files import MAX_FILE_BYTES
from bench_core.loose import list_of, table_at, text_of

OLD_VERSION = "2025-11-25"
NEW_VERSION = "2026-07-28"
MAX_PAGES = 10_000
MAX_EXTRAS = 1_000  # prompts, resources or resource templates
EXTRAS_SECONDS = 5.0
PROBE_SECONDS = 1.0

_CLIENT = {"name": "effector-bench", "version": __version__}
_META = "io.modelcontextprotocol/"
_METHOD_NOT_FOUND = {"code": -32601, "message": "Method not found"}
# The two revisions of the protocol allow different things here, so one tool may rightly differ in them.
_REVISED_KEYS = ("outputSchema", "execution", "_meta")


class ServerFault(Exception):
    """Why a server could not be listed, in words that may still hold a secret."""

    clues = ""  # what it printed, fit to show


class Refusal(ServerFault):
    """The server answered with an error."""


class NoAnswer(ServerFault):
    """The time ran out."""


class Connection(typing.Protocol):
    transport: str
    banner: str

    def send(self, message: Json, headers: dict[str, str], seconds: float) -> None: ...

    def receive(self, seconds: float) -> Json | None:
        """None for output that is no message."""


Connect = Callable[[float], AbstractContextManager[Connection]]  # takes the seconds that are left


def list_server(connect: Connect, timeout: float) -> Listing:
    """A connection keeps to one handshake, so each gets its own, one after the other.

    The old one goes first, since an old server may ignore or crash on the new one.
    """
    start = time.monotonic()
    startup = None  # the seconds until it took the old handshake
    try:
        with connect(timeout) as connection:
            session = _Session(connection, start + timeout)
            session.shake_hands(OLD_HANDSHAKE)
            startup = time.monotonic() - start
            old = session.listing()
    except NoAnswer:
        raise
    except ServerFault:
        if startup is None and (only_new := _under_new_handshake(connect, start + timeout, patience=timeout)):
            return only_new
        raise
    new = _under_new_handshake(connect, time.monotonic() + timeout, patience=2 * startup + PROBE_SECONDS)
    return _joined(old, new) if new else old


def _under_new_handshake(connect: Connect, deadline: float, patience: float) -> Listing | None:
    """None if the server does not take it within `patience` seconds."""
    has_taken_it = False
    try:
        with connect(deadline - time.monotonic()) as connection:
            session = _Session(connection, min(deadline, time.monotonic() + patience))
            session.shake_hands(NEW_HANDSHAKE)
            has_taken_it, session.deadline = True, deadline
            return session.listing()
    except ServerFault as fault:
        if has_taken_it:
            fault.clues = f" (after the handshake {NEW_HANDSHAKE}){fault.clues}"
            raise
        return None


def _joined(old: Listing, new: Listing) -> Listing:
    """Every tool that some client sees. Where the lists disagree on one, the new handshake's form is taken."""
    old_by_name = {name_of(tool): tool for tool in old.tools}
    new_by_name = {name_of(tool): tool for tool in new.tools}
    names = old_by_name | new_by_name
    differing = [name for name in names if _core(old_by_name.get(name)) != _core(new_by_name.get(name))]
    from_new = new_by_name.keys() & differing
    old.tools = [tool for tool in old.tools if name_of(tool) not in from_new]
    old.tools += [tool for tool in new.tools if name_of(tool) in from_new]
    assert old.protocol
    old.protocol.handshakes = OLD_HANDSHAKE, NEW_HANDSHAKE
    old.protocol.differing_tools = tuple(differing)
    return old


def _core(tool: Any) -> Json:
    return {key: value for key, value in table_at(tool).items() if key not in _REVISED_KEYS}


class _Session:
    def __init__(self, connection: Connection, deadline: float) -> None:
        self.deadline = deadline
        self._handshake = ""  # the one that the server has taken
        self._connection = connection
        self._greeting: Json = {}
        self._version = ""
        self._last_id = 0
        self._unread: list[str] = []

    def shake_hands(self, handshake: str) -> None:
        if handshake == OLD_HANDSHAKE:
            hello = {"protocolVersion": OLD_VERSION, "capabilities": {}, "clientInfo": _CLIENT}
            self._greeting = self._ask(handshake, hello)
            version = text_of(self._greeting.get("protocolVersion"))
            if not (version and version.isascii() and version.isprintable()):
                raise ServerFault("its answer to initialize has no protocolVersion")
            self._version = version
            self._send({"method": "notifications/initialized"})
        else:
            self._version = NEW_VERSION
            self._greeting = self._ask(handshake, {})
            if NEW_VERSION not in list_of(self._greeting.get("supportedVersions")):
                raise Refusal(f"it does not support revision {NEW_VERSION}")
        self._handshake = handshake

    def listing(self) -> Listing:
        capabilities = self._greeting.get("capabilities")
        offered = table_at(capabilities)
        try:
            pages = self._all_pages("tools/list", "tools")
        except Refusal:
            if "tools" in offered:
                raise
            pages = []
        info = self._greeting.get("serverInfo", table_at(self._greeting, "_meta").get(f"{_META}serverInfo"))
        listing = Listing(name_of(info) or "server", [])
        for page in pages:
            listing.add_page(page["tools"], page)
        listing.instructions = text_of(self._greeting.get("instructions"))
        self.deadline = min(self.deadline, time.monotonic() + EXTRAS_SECONDS)
        if "prompts" in offered:
            listing.prompts = self._extras("prompts/list", "prompts")
        if "resources" in offered:
            listing.resources = self._extras("resources/list", "resources")
            listing.resources += self._extras("resources/templates/list", "resourceTemplates")
        listing.protocol = Protocol(
            self._connection.transport,
            (self._handshake,),
            capabilities,
            server_info=info,
            banner=self._connection.banner,
            unread=tuple(self._unread),
        )
        return listing

    def _extras(self, method: str, key: str) -> list[Any]:
        """The audit is of tools, so a fault in another list is noted and no more."""
        try:
            entries = [entry for page in self._all_pages(method, key, MAX_EXTRAS) for entry in page[key]]
        except ServerFault as fault:
            # Many servers with resources have no templates, and so leave out that method.
            if not (key == "resourceTemplates" and isinstance(fault, Refusal)):
                self._unread.append(method)
            return []
        if len(entries) > MAX_EXTRAS:
            self._unread.append(method)
        return entries[:MAX_EXTRAS]

    def _all_pages(self, method: str, key: str, enough: int | None = None) -> list[Json]:
        pages = []
        cursors: set[str] = set()
        parameters: Json = {}
        count = size = 0
        while len(cursors) < MAX_PAGES:
            page = self._ask(method, parameters)
            if not isinstance(page.get(key), list):
                raise ServerFault(f"its answer to {method} has no list of {key}")
            pages.append(page)
            count += len(page[key])
            size += len(msgspec.json.encode(page))
            if size > MAX_FILE_BYTES:
                raise ServerFault(f"its {key} are larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
            cursor = page.get("nextCursor")
            if cursor is None or (enough and count > enough):
                return pages
            if not isinstance(cursor, str):
                raise ServerFault("its nextCursor is not a string")
            if cursor in cursors:
                raise ServerFault("it repeats a cursor, so its list never ends")
            cursors.add(cursor)
            parameters = {"cursor": cursor}
        raise ServerFault(f"its list goes on past the limit of {MAX_PAGES:,} pages")

    def _ask(self, method: str, parameters: Json) -> Json:
        if self._version == NEW_VERSION:
            meta = {"protocolVersion": NEW_VERSION, "clientInfo": _CLIENT, "clientCapabilities": {}}
            parameters = parameters | {"_meta": {_META + key: value for key, value in meta.items()}}
        self._last_id += 1
        self._send({"id": self._last_id, "method": method, "params": parameters})
        while True:
            message = self._connection.receive(self._seconds_left()) or {}
            if "method" in message:
                self._answer(message)
            elif message.get("error") and message.get("id") in (self._last_id, None):
                raise Refusal(f"it refused {method}: {text_of(table_at(message, 'error').get('message'))}")
            elif message.get("id") == self._last_id:
                return table_at(message, "result")

    def _answer(self, request: Json) -> None:
        """A server may wait for the answer to its own request before it goes on."""
        if "id" in request:
            body = {"result": {}} if request["method"] == "ping" else {"error": _METHOD_NOT_FOUND}
            self._send({"id": request["id"], **body})

    def _send(self, message: Json) -> None:
        headers = {"mcp-protocol-version": self._version} if self._version else {}
        if self._version == NEW_VERSION and "method" in message:
            headers["mcp-method"] = message["method"]
        self._connection.send({"jsonrpc": "2.0", **message}, headers, self._seconds_left())

    def _seconds_left(self) -> float:
        if (seconds := self.deadline - time.monotonic()) <= 0:
            raise NoAnswer
        return seconds

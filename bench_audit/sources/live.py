"""Listing a running server's tools through the official SDK. No tool is ever called."""

import logging
import math
import os
import re
import shutil
import signal
from base64 import b64encode
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any, NoReturn
from urllib.parse import unquote, unquote_plus

import anyio
import httpx2
import msgspec
import psutil
from anyio.from_thread import start_blocking_portal
from mcp import ClientSession, MCPError, StdioServerParameters, stdio_client, types
from mcp.client import MCPMessage, SendNext
from mcp.client.streamable_http import streamable_http_client

from bench_audit.sources.listing import Listing
from bench_core import __version__
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.files import MAX_FILE_BYTES, parse_json
from bench_core.text import shorten
from bench_toolchains.child import split_command

MAX_PAGES = 10_000
MAX_MEMORY_GROWTH = 512 * 2**20
HIDDEN = "[hidden]"

Transport = Callable[[], AbstractAsyncContextManager[Any]]


class _Failure(Exception):
    """Why a listing failed, in words that may still hold a secret."""


class _RawPage(Exception):
    """Carries a page past the SDK's validation, which would refuse the whole of it for one faulty tool."""


def list_stdio(command: str, timeout: float) -> Listing:
    """The server inherits this process's environment. It and its descendants are ended, whatever happens."""
    words = split_command(command)
    label = f"the server {Path(words[0]).name}"
    if not shutil.which(words[0]):
        name, is_setting, _ = words[0].partition("=")
        cause = "set variables before effector-bench, not in --server" if is_setting else "no such program"
        raise BenchError(f"cannot start {name}: {cause}")
    read_end, write_end = os.pipe()
    last_output = bytearray()
    reader = Thread(target=_keep_tail, args=(read_end, last_output), daemon=True)
    reader.start()

    @asynccontextmanager
    async def transport() -> AsyncIterator[Any]:
        with TemporaryDirectory() as folder:
            # The SDK does not give the process id, and leaves the children of a server that exits by itself.
            pid_file = Path(folder, "pid")
            arguments = ["-c", 'echo $$ > "$0"; exec "$@"', str(pid_file), *words]
            parameters = StdioServerParameters(command="/bin/sh", args=arguments, env=dict(os.environ))
            family: list[psutil.Process] = []
            try:
                async with stdio_client(parameters, errors) as streams:
                    try:
                        yield streams
                    except BaseException:
                        _end(pid_file, _descendants(pid_file))  # at once, without the SDK's grace periods
                        raise
                    family = _descendants(pid_file)
            finally:
                _end(pid_file, family)

    try:
        with os.fdopen(write_end, "w") as errors:
            return _list(transport, timeout)
    except _Failure as failure:
        reader.join(0.5)
        lines = last_output.decode(errors="replace").strip().splitlines()
        # Node ends a crash report with a stack and its own version.
        lines = [line for line in lines if re.match(r"[\w.]*(Error|Exception)\b", line)] or lines
        last_words = f"; it said: {shorten(lines[-1], 300)}" if lines else ""
        raise BenchError(f"{label}: {shorten(str(failure), 300)}{last_words}") from None


def list_http(url: str, header_env: Mapping[str, str], timeout: float) -> Listing:
    """The SDK follows a redirect only within the URL's origin, so the headers go nowhere else."""
    try:
        address = httpx2.URL(url.strip())
    except (httpx2.InvalidURL, ValueError):
        address = httpx2.URL()
    if address.scheme not in ("http", "https") or not address.host:
        raise BenchError("--url is not an http:// or https:// address")
    headers = {name: _header_value(name, variable) for name, variable in header_env.items()}
    secrets = _secrets(address, headers.values())
    statuses: list[int] = []

    async def note_status(response: httpx2.Response) -> None:
        if response.request.method == "POST":
            statuses.append(response.status_code)

    @asynccontextmanager
    async def transport() -> AsyncIterator[Any]:
        async with (
            httpx2.AsyncClient(headers=headers, timeout=None, event_hooks={"response": [note_status]}) as client,
            streamable_http_client(str(address), http_client=client, max_sse_event_size=None) as streams,
        ):
            try:
                yield streams
            finally:
                client.timeout = httpx2.Timeout(0.5)  # for the closing request; the listing's limit ends the others

    try:
        listing = _list(transport, timeout)
    except _Failure as failure:
        cause = shorten(_hide(str(failure), secrets), 300)
        if statuses and statuses[-1] >= 400:
            advice = "; pass credentials with --header-env" if statuses[-1] in (401, 403) else ""
            cause = f"HTTP {statuses[-1]}: {cause}{advice}"
        # Some hosts put a key in the path, so that is left out too.
        raise BenchError(f"{address.scheme}://{address.netloc.decode()}: {cause}") from None
    # A server may repeat what it was sent. Hiding a plain word or a short number would only garble its tools.
    distinctive = [text for text in secrets if len(text) >= (12 if text.isalpha() else 6)]
    return Listing(_hide(listing.name, distinctive), _hide(listing.tools, distinctive))


def _list(transport: Transport, timeout: float) -> Listing:
    """On a thread of its own, since a notebook's event loop is already running."""
    if not 0 < timeout < math.inf:
        raise BenchError("the time limit must be a positive number of seconds")
    level = logging.root.manager.disable
    logging.disable()  # the libraries log addresses, and the server's own text
    try:
        with start_blocking_portal() as portal:
            name, tools = portal.call(_guarded, transport, timeout)
    except Exception as error:
        raise _Failure(_cause(error, timeout)) from None
    finally:
        logging.disable(level)
    data = msgspec.json.encode(tools)
    if len(data) > MAX_FILE_BYTES:
        raise _Failure(f"its tools are larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
    return Listing(name, parse_json(data.decode(), "the server's tools"))


async def _guarded(transport: Transport, timeout: float) -> tuple[str, list[Any]]:
    info = types.Implementation(name="effector-bench", version=__version__)
    async with transport() as (read, write), anyio.create_task_group() as tasks:
        tasks.start_soon(_watch_memory)
        with anyio.fail_after(timeout):
            async with ClientSession(read, write, client_info=info, middleware=[_raw_pages]) as session:
                await _shake_hands(session)
                name = session.server_info.name if session.server_info else ""
                tools = await _all_pages(session)
        tasks.cancel_scope.cancel()
    return name or "server", tools


async def _shake_hands(session: ClientSession) -> None:
    """The old handshake goes first: an old server may ignore or crash on `server/discover`, but a new one refuses."""
    try:
        await session.initialize()
    except MCPError as refusal:
        try:
            await session.discover()
        except MCPError:
            raise refusal from None


async def _raw_pages(message: MCPMessage, send: SendNext) -> Json:
    result = await send(message)
    if message.method == "tools/list":
        raise _RawPage(result)
    return result


async def _all_pages(session: ClientSession) -> list[Any]:
    tools: list[Any] = []
    cursors: set[str] = set()
    parameters = None
    while len(cursors) < MAX_PAGES:
        page: Json = {}
        try:
            await session.list_tools(params=parameters)
        except _RawPage as raw:
            page = raw.args[0]
        if not isinstance(page.get("tools"), list):
            raise _Failure("its answer to tools/list has no list of tools")
        tools += page["tools"]
        if (cursor := page.get("nextCursor")) is None:
            return tools
        if not isinstance(cursor, str):
            raise _Failure("its nextCursor is not a string")
        if cursor in cursors:
            raise _Failure("it repeats a cursor, so its list never ends")
        cursors.add(cursor)
        parameters = types.PaginatedRequestParams(cursor=cursor)
    raise _Failure(f"its list goes on past the limit of {MAX_PAGES:,} pages")


async def _watch_memory() -> NoReturn:
    """The SDK would hold a message of any size."""
    process = psutil.Process()
    limit = process.memory_info().rss + MAX_MEMORY_GROWTH
    while process.memory_info().rss < limit:
        await anyio.sleep(0.02)
    raise _Failure(f"its answers take more than the limit of {MAX_MEMORY_GROWTH // 2**20} MiB of memory")


def _cause(error: BaseException, timeout: float) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, TimeoutError):
        return f"no whole tool list within {timeout:g} s; --timeout allows more"
    if isinstance(error, _Failure | MCPError | RuntimeError):
        return str(error)
    if isinstance(error, httpx2.ConnectError):
        return f"cannot connect: {error}"
    return f"its answer cannot be read as MCP ({type(error).__name__})"


def _header_value(name: str, variable: str) -> str:
    """No message repeats the variable's name: a user may have given the value in its place."""
    if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
        raise BenchError("--header-env takes NAME=VARIABLE: a header's name, then an environment variable's")
    value = os.environ.get(variable, "").strip()
    if not value:
        raise BenchError(f"the environment variable for the header {name} is unset or empty")
    if not (value.isascii() and value.isprintable()):
        raise BenchError(f"the value for the header {name} has a line break or a character outside ASCII")
    return value


def _secrets(address: httpx2.URL, header_values: Iterable[str]) -> list[str]:
    """Each spelling in which a server might repeat them, longest first."""
    query, userinfo = address.query.decode(), address.userinfo.decode()
    in_url = [query, userinfo, *userinfo.split(":", 1), *(pair.split("=", 1)[-1] for pair in query.split("&"))]
    found = {*in_url, *map(unquote, in_url), *map(unquote_plus, in_url)}
    if userinfo:
        found.add(b64encode(f"{address.username}:{address.password}".encode()).decode())
    for value in header_values:
        found |= {value, value.split()[-1]}  # with and without "Bearer"
    return sorted(filter(None, found), key=len, reverse=True)


def _hide(value: Any, secrets: list[str]) -> Any:
    """A short secret is hidden only where it stands alone."""
    if not secrets:
        return value
    pattern = re.compile(
        "|".join(re.escape(text) if len(text) >= 16 else rf"(?<!\w){re.escape(text)}(?!\w)" for text in secrets)
    )

    def hidden(item: Any) -> Any:
        if isinstance(item, dict):
            return {hidden(key): hidden(inner) for key, inner in item.items()}
        if isinstance(item, list):
            return list(map(hidden, item))
        return pattern.sub(HIDDEN, item) if isinstance(item, str) else item

    return hidden(value)


def _keep_tail(descriptor: int, tail: bytearray) -> None:
    while data := os.read(descriptor, 2**16):
        tail[:] = (tail + data)[-4096:]
    os.close(descriptor)


def _descendants(pid_file: Path) -> list[psutil.Process]:
    with suppress(OSError, ValueError, psutil.Error):
        return psutil.Process(int(pid_file.read_text())).children(recursive=True)
    return []


def _end(pid_file: Path, descendants: list[psutil.Process]) -> None:
    """The server's process group, and the descendants that have left it."""
    with suppress(OSError, ValueError):
        os.killpg(int(pid_file.read_text()), signal.SIGKILL)
    for process in descendants:
        with suppress(psutil.Error):
            process.kill()

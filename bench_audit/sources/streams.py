"""Connections over the SDK's transports: Streamable HTTP, the older SSE, and a server object in this process."""

import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from typing import Any, NoReturn

import anyio
import httpx2
import msgspec
import psutil
from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import types
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import ClientMessageMetadata, SessionMessage

from bench_audit.sources.conversation import Connection, NoAnswer, ServerFault
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.files import parse_json

MAX_MEMORY_GROWTH = 512 * 2**20

# Opens the SDK's pair of streams: one to read, one to write.
Transport = Callable[[], AbstractAsyncContextManager[Any]]

# These log addresses, which may hold keys, and the server's own text. Each fault is reported as an error anyway.
for _library in ("httpx2", "mcp.client.sse", "mcp.client.streamable_http"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


@asynccontextmanager
async def http_transport(url: str, headers: dict[str, str], statuses: list[int]) -> AsyncIterator[Any]:
    """The SDK follows a redirect only within the URL's origin, so the headers go nowhere else."""

    async def note_status(response: httpx2.Response) -> None:
        if response.request.method == "POST":
            statuses.append(response.status_code)

    async with (
        httpx2.AsyncClient(headers=headers, timeout=None, event_hooks={"response": [note_status]}) as client,
        streamable_http_client(url, http_client=client, max_sse_event_size=None) as streams,
    ):
        try:
            yield streams
        finally:
            client.timeout = httpx2.Timeout(0.5)  # for the closing request; the listing's limit ends the others


def sse_transport(url: str, headers: dict[str, str], timeout: float) -> AbstractAsyncContextManager[Any]:
    return sse_client(url, headers, timeout=timeout, max_sse_event_size=None)


@asynccontextmanager
async def object_transport(server: Any) -> AsyncIterator[Any]:
    """Neither library has a public way to the bare streams, so this does what their own clients do."""
    from mcp.client._memory import InMemoryTransport

    is_fastmcp = hasattr(server, "_lifespan_manager")
    async with (
        server._lifespan_manager() if is_fastmcp else nullcontext(),
        InMemoryTransport(server._mcp_server if is_fastmcp else server) as streams,
    ):
        yield streams


@contextmanager
def connect(name: str, transport: Transport, is_cancelled: Callable[[], bool], seconds: float) -> Iterator[Connection]:
    """The transport runs on a thread of its own, since a notebook's event loop is already running."""
    try:
        with (
            start_blocking_portal() as portal,
            portal.wrap_async_context_manager(_guarded(transport, is_cancelled, seconds)) as (read, write),
        ):
            yield _Streams(name, portal, read, write)
    except Exception as error:
        raise _as_fault(error) from None


class _Streams:
    banner = ""

    def __init__(self, transport: str, portal: BlockingPortal, read: Any, write: Any) -> None:
        self.transport, self._portal, self._read, self._write = transport, portal, read, write

    def send(self, message: Json, headers: dict[str, str], seconds: float) -> None:
        parsed = types.jsonrpc_message_adapter.validate_python(message)
        self._wait(seconds, self._write.send, SessionMessage(parsed, ClientMessageMetadata(headers=headers)))

    def receive(self, seconds: float) -> Json:
        received = self._wait(seconds, self._read.receive)
        if isinstance(received, Exception):
            raise _as_fault(received)
        data = msgspec.json.encode(received.message.model_dump(mode="json", by_alias=True, exclude_unset=True))
        message: Json = parse_json(data.decode(), "its answer")
        return message

    def _wait(self, seconds: float, action: Any, *arguments: Any) -> Any:
        async def in_time() -> Any:
            with anyio.fail_after(seconds):
                return await action(*arguments)

        try:
            return self._portal.call(in_time)
        except (TimeoutError, anyio.EndOfStream, anyio.ClosedResourceError, anyio.BrokenResourceError) as error:
            raise _as_fault(error) from None


@asynccontextmanager
async def _guarded(transport: Transport, is_cancelled: Callable[[], bool], seconds: float) -> AsyncIterator[Any]:
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(_watch, is_cancelled)
        with anyio.fail_after(seconds) as opening:
            async with transport() as streams:
                opening.deadline += 1  # from here on, each message has its own limit; this one is for closing
                yield streams
        tasks.cancel_scope.cancel()


async def _watch(is_cancelled: Callable[[], bool]) -> NoReturn:
    """For an interrupt, and for memory: the SDK would hold a message of any size."""
    process = psutil.Process()
    limit = process.memory_info().rss + MAX_MEMORY_GROWTH
    while process.memory_info().rss < limit:
        if is_cancelled():
            raise ServerFault("cancelled")
        await anyio.sleep(0.02)
    raise ServerFault(f"its answers take more than the limit of {MAX_MEMORY_GROWTH // 2**20} MiB of memory")


def _as_fault(error: BaseException) -> ServerFault:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    match error:
        case ServerFault():
            return error
        case TimeoutError() | httpx2.TimeoutException():
            return NoAnswer()
        case anyio.EndOfStream() | anyio.ClosedResourceError() | anyio.BrokenResourceError():
            return ServerFault("it closed the connection")
        case httpx2.ConnectError():
            return ServerFault(f"cannot connect: {error}")
        case httpx2.HTTPStatusError():
            return ServerFault(f"HTTP {error.response.status_code}")
        case BenchError():
            return ServerFault(str(error))
    return ServerFault(f"{type(error).__name__}: {error}")

"""Listing running servers, and saying why one cannot be listed without giving away what it was given."""

import math
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Event
from urllib.parse import unquote, urlsplit

from bench_audit.sources import stdio
from bench_audit.sources.conversation import NoAnswer, ServerFault, list_server
from bench_audit.sources.listing import Failed, Listing, name_of
from bench_audit.sources.servers import Address, Program, Server, ServerObject
from bench_core.errors import BenchError
from bench_core.text import shorten
from bench_toolchains.credentials import hide
from bench_toolchains.machine_paths import without_machine_paths

SIDE_BY_SIDE = 4

_NOT_STREAMABLE = (400, 404, 405)  # on these, the specification has a client try the older transport

IsCancelled = Callable[[], bool]


def list_servers(servers: Sequence[Server], timeout: float) -> list[Listing | Failed]:
    if not 0 < timeout < math.inf:
        raise BenchError("the time limit must be a positive number of seconds")
    cancelled = Event()
    pool = ThreadPoolExecutor(SIDE_BY_SIDE)
    try:
        return list(pool.map(partial(_list, timeout=timeout, is_cancelled=cancelled.is_set), servers))
    finally:
        cancelled.set()  # after an interrupt, this ends the servers that still run
        pool.shutdown(cancel_futures=True)


def _list(server: Server, timeout: float, is_cancelled: IsCancelled) -> Listing | Failed:
    try:
        if isinstance(server, Program):
            listing = list_server(partial(stdio.connect, server, is_cancelled), timeout)
        elif isinstance(server, Address):
            listing = _list_address(server, timeout, is_cancelled)
        else:
            assert isinstance(server, ServerObject)
            listing = _list_object(server, timeout, is_cancelled)
    except ServerFault as fault:
        if isinstance(fault, NoAnswer):
            cause = f"no whole tool list within {timeout:g} s (--timeout allows more)"
        else:
            cause = shorten(without_machine_paths(hide(str(fault), server.private_values())), 400)
        return Failed(_label(server), cause + fault.clues)
    listing.name = server.name or listing.name
    listing.configuration = server.path
    listing.secrets = _worth_hiding(server, listing)
    return listing


def _list_address(address: Address, timeout: float, is_cancelled: IsCancelled) -> Listing:
    from bench_audit.sources import streams

    url, headers = address.url.strip(), {name: value.strip() for name, value in address.headers.items()}
    if not _origin(url):
        raise ServerFault("not an http:// or https:// address")
    for name, value in headers.items():
        if not (value.isascii() and value.isprintable()):
            raise ServerFault(f"the value for the header {name} has a line break or a character outside ASCII")
    statuses: list[int] = []
    over_http = partial(streams.connect, "http", partial(streams.http_transport, url, headers, statuses), is_cancelled)
    over_sse = partial(streams.connect, "sse", partial(streams.sse_transport, url, headers, timeout), is_cancelled)
    try:
        return list_server(over_sse if address.is_sse else over_http, timeout)
    except ServerFault as fault:
        refused = next((status for status in statuses if status >= 400), None)
        if refused is None:
            raise
        advice = "; pass credentials with --header-env" if refused in (401, 403) and not address.path else ""
        failure = ServerFault(f"HTTP {refused}: {fault}{advice}")
    if not all(status in _NOT_STREAMABLE for status in statuses):
        raise failure
    try:
        return list_server(over_sse, timeout)
    except ServerFault as fault:
        raise ServerFault(f"{failure}; over the older SSE transport: {str(fault) or 'no answer'}") from None


def _list_object(server: ServerObject, timeout: float, is_cancelled: IsCancelled) -> Listing:
    from bench_audit.sources import streams

    transport = partial(streams.object_transport, server.server)
    return list_server(partial(streams.connect, "in-process", transport, is_cancelled), timeout)


def _label(server: Server) -> str:
    if server.name:
        return server.name
    if isinstance(server, Program):
        return f"the server {Path(server.command[0].partition('=')[0]).name}"
    if isinstance(server, Address):
        return _origin(server.url) or "--url"  # some hosts put a key in the path
    return "the server object"


def _origin(url: str) -> str:
    """Empty unless the URL is a sound HTTP one."""
    try:
        parts = urlsplit(url.strip())
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        return ""
    return f"{parts.scheme}://{parts.hostname}{port}" if parts.scheme in ("http", "https") and parts.hostname else ""


def _worth_hiding(server: Server, listing: Listing) -> tuple[str, ...]:
    """Hiding a plain word or a short number would only garble the tools."""
    credentials = {text for text in server.credentials() if len(text) >= (12 if text.isalpha() else 6)}
    # In `?tools=get_s3bucket`, a tool's name may look as random as a key.
    choices = re.findall(r"(?i)tools?[= ]([\w.,-]+)", unquote(server.line()))
    names = {name_of(tool) for tool in listing.tools}
    return tuple(sorted(credentials - {choice for choice in choices if names.intersection(choice.split(","))}))

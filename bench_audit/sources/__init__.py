"""Where tool lists come from: files, folders, parsed data, running servers and clients' configurations."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from bench_audit.sources.files import Source, ToolFile, entries_of
from bench_audit.sources.listing import Failed, Listing, Protocol, Skipped
from bench_audit.sources.servers import (
    Program,
    Server,
    ServerObject,
    address_of,
    chosen_variables,
    is_server_object,
)
from bench_core.errors import BenchError

__all__ = [
    "Entry",
    "Failed",
    "Listing",
    "Protocol",
    "Skipped",
    "Source",
    "ToolFile",
    "gather",
    "one_listing",
    "read_entry",
    "read_listings",
]

DEFAULT_TIMEOUT = 30.0

Entry = Listing | Skipped | Failed | ToolFile
Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def gather(
    *sources: Source,
    server: str | Iterable[str] = (),
    url: str = "",
    header_env: Mapping[str, str] | None = None,
    env: Mapping[str, str] | Iterable[str] = (),
    mcp_config: Paths = (),
    timeout: float = DEFAULT_TIMEOUT,
) -> list[Entry]:
    """An entry for each server or file, in the order given. Servers are listed now; files wait for `read_entry`."""
    commands, configurations, variables = _several(server), _several(mcp_config), chosen_variables(env)
    if header_env and not url:
        raise BenchError("headers are sent to an HTTP server only; give its --url")
    if variables and not commands and not configurations:
        raise BenchError("--env is for a server that the audit starts; give --server or --mcp-config")
    found: list[Entry | Server] = []
    for source in sources:
        if isinstance(source, Entry):
            found.append(source)
        else:
            found += [ServerObject(source)] if is_server_object(source) else entries_of(source)
    if commands:
        from bench_toolchains.processes import split_command

        found += [Program(split_command(command), variables) for command in commands]
    if url:
        found.append(address_of(url, header_env or {}))
    for path in configurations:
        from bench_audit.sources.configuration import configured_servers

        found += configured_servers(Path(path).expanduser(), variables)
    return _with_servers_listed(found, timeout)


def read_entry(entry: Entry) -> Listing | Skipped | Failed:
    """Entries can be pickled, so any process may read one. A bad file that was named by itself raises."""
    return entry.read() if isinstance(entry, ToolFile) else entry


def read_listings(*sources: Source, **options: Any) -> Iterator[Listing]:
    """The servers in what `gather` takes, one at a time. A broken tool list is an error, even in a folder."""
    for found in map(read_entry, gather(*sources, **options)):
        if isinstance(found, Failed):
            raise BenchError(f"{found.source}: {found.reason}")
        if isinstance(found, Listing):
            yield found


def one_listing(*sources: Source, **options: Any) -> Listing:
    """The only server in what `gather` takes."""
    listings = list(read_listings(*sources, **options))
    if len(listings) != 1:
        place = f"{sources[0]}: holds" if sources and isinstance(sources[0], str | os.PathLike) else "found"
        raise BenchError(f"{place} {len(listings)} tool lists, where one is needed")
    return listings[0]


def _several(value: Any) -> list[Any]:
    return [each for each in ([value] if isinstance(value, str | os.PathLike) else value) if each]


def _with_servers_listed(found: list[Entry | Server], timeout: float) -> list[Entry]:
    servers = [each for each in found if isinstance(each, Server)]
    listed = []
    if servers:
        from bench_audit.sources.live import list_servers

        listed = list_servers(servers, timeout)
    return [listed.pop(0) if isinstance(each, Server) else each for each in found]

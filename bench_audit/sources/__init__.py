"""Where tool lists come from: files, folders, parsed data, running servers and clients' configurations."""

import os
from collections.abc import Iterable, Mapping

from bench_audit.sources.files import Source, ToolFile, entries_of
from bench_audit.sources.listing import Failed, Listing, Protocol, Skipped
from bench_core.errors import BenchError

__all__ = ["Entry", "Failed", "Listing", "Protocol", "Skipped", "Source", "gather", "read_entry"]

DEFAULT_TIMEOUT = 30.0

Entry = Listing | Skipped | Failed | ToolFile


def gather(
    *sources: Source,
    server: str | Iterable[str] = (),
    url: str = "",
    header_env: Mapping[str, str] | None = None,
    env: Mapping[str, str] | Iterable[str] = (),
    mcp_config: str | os.PathLike[str] = "",
    timeout: float = DEFAULT_TIMEOUT,
) -> list[Entry]:
    """An entry for each server or file, in the order given. Servers are listed now; files wait for `read_entry`."""
    if header_env and not url:
        raise BenchError("headers are sent to an HTTP server only; give its --url")
    entries: list[Entry] = [entry for source in sources for entry in entries_of(source)]
    commands = list(filter(None, [server] if isinstance(server, str) else server))
    if commands or url:
        from bench_audit.sources import live

        entries += [live.list_stdio(command, timeout) for command in commands]
        if url:
            entries.append(live.list_http(url, header_env or {}, timeout))
    return entries


def read_entry(entry: Entry) -> Listing | Skipped | Failed:
    """Entries can be pickled, so any process may read one. A bad file that was named by itself raises."""
    return entry.read() if isinstance(entry, ToolFile) else entry

"""Auditing MCP servers: scores, what clients refuse, and changes between versions."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Literal

import msgspec

from bench_audit.auditing import Auditor
from bench_audit.baseline import mark_known, read_baseline
from bench_audit.clients.libraries import choose
from bench_audit.gate import blockers
from bench_audit.model import Audit, Finding, ServerAudit, ToolAudit
from bench_audit.search import Requests, RequestsSource
from bench_audit.settings import chosen_settings
from bench_audit.sources import DEFAULT_TIMEOUT, Entry, Listing, Paths, Source, gather, read_entry
from bench_audit.sources.hiding import REPEATED, without_credentials
from bench_audit.tuning import tune
from bench_core.errors import BenchError

__all__ = ["Audit", "Finding", "ServerAudit", "ToolAudit", "audit"]


def audit(
    *sources: Source,
    server: str | Iterable[str] = (),
    url: str = "",
    header_env: Mapping[str, str] | None = None,
    env: Mapping[str, str] | Iterable[str] = (),
    mcp_config: Paths = (),
    timeout: float = DEFAULT_TIMEOUT,
    clients: str | Iterable[str] = (),
    disable: str | Iterable[str] = (),
    replay: bool = False,
    adapters: str | Path | Iterable[str | Path] = (),
    requests: RequestsSource | None = None,
    baseline: str | os.PathLike[str] | Literal[False] | None = None,
    fail_on: str | None = None,
    fail_under: float | None = None,
    max_tokens: int | None = None,
    found_at_least: float | None = None,
    settings: bool | str | os.PathLike[str] = True,
    jobs: int = 1,
    on_gathered: Callable[[list[Entry]], object] | None = None,
) -> Audit:
    """Audit files, folders, parsed tool lists, tool objects and server objects, and the servers that options name.

    Each option is the command's option of the same name. `header_env` maps a header's name to the environment variable
    that holds its value. `clients` and `disable` are names, in a list or separated by commas. `settings` is a file,
    True for the project's own, or False for none; `baseline=False` sets aside the one that they name.
    A gate that fails raises nothing: `blockers` says why it failed.
    `on_gathered` is shown the files and listings before they are judged, credentials and all.
    """
    chosen = chosen_settings(
        settings,
        clients=clients,
        disable=disable,
        requests=requests,
        baseline=baseline,
        fail_on=fail_on,
        fail_under=fail_under,
        max_tokens=max_tokens,
        found_at_least=found_at_least,
    )
    # Whatever can be refused is read before any server starts.
    earlier = read_baseline(chosen.baseline) if chosen.baseline else None
    asked = None if chosen.requests is None else Requests(chosen.requests)
    auditor = Auditor(chosen.clients, chosen.disable)
    adapters = [adapters] if isinstance(adapters, str | Path) else list(adapters)
    libraries = choose(auditor.reporter.named, adapters) if replay or adapters else []
    entries = gather(
        *sources, server=server, url=url, header_env=header_env, env=env, mcp_config=mcp_config, timeout=timeout
    )
    if on_gathered:
        on_gathered(entries)
    if libraries:
        entries = [read_entry(entry) for entry in entries]  # a replay needs the lists again
    result = auditor.audit(entries, jobs)
    _require_a_server(result)
    if libraries:
        from bench_audit.clients.audit_step import add_replays

        listings = [entry for entry in entries if isinstance(entry, Listing)]
        add_replays(result, listings, libraries, are_named=bool(auditor.reporter.named or adapters))
    if asked:
        from bench_audit.search.ranking import rank_requests

        rank_requests(result, asked)
    tune(result, chosen)
    if earlier:
        mark_known(result, earlier)
    result.blockers += blockers(result, chosen, earlier)
    return _fit_to_write(result, entries)


def _require_a_server(result: Audit) -> None:
    if result.servers:
        return
    if result.failed:
        causes = [f"{each.source}: {each.reason}" for each in result.failed]
    else:
        causes = ["no tool list to audit (a server's code is started with --server)"]
        causes += [f"skipped {each.source}: {each.reason}" for each in result.skipped]
    more = [f"and {len(causes) - 10:,} more"] if len(causes) > 10 else []
    raise BenchError("; ".join(causes[:10] + more))


def _fit_to_write(result: Audit, entries: list[Entry]) -> Audit:
    """The last step, so that every other one has seen what the servers sent."""
    credentials = {secret for entry in entries if isinstance(entry, Listing) for secret in entry.secrets}
    if not credentials:
        return result
    data = msgspec.json.decode(msgspec.json.encode(result))
    hidden = without_credentials(data, credentials)
    if hidden == data:
        return result
    result = msgspec.json.decode(msgspec.json.encode(hidden), type=Audit)
    result.notices.append(REPEATED)
    return result

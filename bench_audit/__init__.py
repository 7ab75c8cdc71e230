"""Auditing MCP servers: scores, what clients refuse, and changes between versions."""

from collections.abc import Iterable, Mapping

from bench_audit.auditing import Auditor
from bench_audit.model import Audit, Finding, ServerAudit, ToolAudit
from bench_audit.sources import DEFAULT_TIMEOUT, Source, gather

__all__ = ["Audit", "Finding", "ServerAudit", "ToolAudit", "audit"]


def audit(
    *sources: Source,
    server: str | Iterable[str] = (),
    url: str = "",
    header_env: Mapping[str, str] | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    clients: str | Iterable[str] = (),
    disable: str | Iterable[str] = (),
    jobs: int = 1,
) -> Audit:
    """Audit files, folders, parsed tool lists, the stdio server that `server` starts, and the HTTP one at `url`.

    `header_env` maps a header's name to the environment variable that holds its value.
    `clients` and `disable` are names, in a list or separated by commas; no clients means the default ones.
    """
    auditor = Auditor(clients, disable)
    return auditor.audit(gather(*sources, server=server, url=url, header_env=header_env, timeout=timeout), jobs)

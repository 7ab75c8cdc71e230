"""Which requests find their tool. It reads ranks only, so it serves saved audits too."""

from collections.abc import Iterable, Iterator

from bench_audit.model import Audit, RequestRank, ServerAudit
from bench_core.contract import Json

SHOWN = {"fastmcp": 5, "codex": 8}  # how many tools each search shows the model


def is_found(request: RequestRank, engine: str) -> bool:
    rank = request.ranks.get(engine)
    return rank is not None and rank <= SHOWN[engine]


def share_found(requests: Iterable[RequestRank]) -> dict[str, float]:
    """By engine, from 0 to 1. Empty if there are no requests."""
    asked = list(requests)
    if not asked:
        return {}
    return {engine: sum(is_found(request, engine) for request in asked) / len(asked) for engine in SHOWN}


def as_row(request: RequestRank) -> Json:
    """Flat, for a table: tool, request, fastmcp, codex, foundByFastmcp, foundByCodex and rival."""
    found = {f"foundBy{engine.title()}": is_found(request, engine) for engine in SHOWN}
    return {"tool": request.tool, "request": request.request, **request.ranks, **found, "rival": request.rival}


def no_longer_found(baseline: Audit, audit: Audit) -> Iterator[tuple[ServerAudit, RequestRank, list[str]]]:
    """Each request that found its tool in the baseline and does not now, with the engines that lost it.

    A server that the baseline has under another name, as when a saved list is renamed, is still compared.
    """
    for server in audit.servers:
        earlier_servers = [each for each in baseline.servers if each.name == server.name] or baseline.servers
        earlier = {(request.tool, request.request): request for each in earlier_servers for request in each.requests}
        for request in server.requests:
            before = earlier.get((request.tool, request.request), request)
            if engines := [engine for engine in SHOWN if is_found(before, engine) and not is_found(request, engine)]:
                yield server, request, engines

"""The audit's gates. Each reason to fail is one line."""

from collections import Counter
from collections.abc import Iterator
from heapq import nlargest

from bench_audit.model import SEVERITIES, Audit
from bench_audit.search import no_longer_found, share_found
from bench_audit.settings import Settings
from bench_core.text import counted, shorten

NAMED = 5  # of the tools or rules behind a failure


def blockers(audit: Audit, settings: Settings, baseline: Audit | None) -> Iterator[str]:
    limits = (settings.fail_under, settings.max_tokens, settings.found_at_least)
    if settings.fail_on in SEVERITIES or any(limit is not None for limit in limits):
        yield from _not_judged(audit)
    if settings.fail_on in SEVERITIES:
        yield from _grave_findings(audit, settings.fail_on, "new finding" if baseline else "finding")
        if baseline:
            yield from _lost_requests(audit, baseline)
    if settings.fail_under is not None:
        yield from _low_scores(audit, settings.fail_under)
    if settings.max_tokens is not None:
        yield from _too_many_tokens(audit, settings.max_tokens)
    if settings.found_at_least is not None:
        yield from _too_few_found(audit, settings.found_at_least)


def _not_judged(audit: Audit) -> Iterator[str]:
    """A gate passes nothing that it has not seen, whatever is disabled, ignored or in the baseline."""
    if audit.failed:
        yield f"{counted(len(audit.failed), 'source')} could not be read"
    if empty := [server.name for server in audit.servers if not server.tools]:
        yield f"nothing to judge in {_first(empty)}: the list has no tools"
    if partial := [server.name for server in audit.servers if server.is_partial]:
        yield f"only a part of {_first(partial)} was judged: the saved list has more pages"


def _grave_findings(audit: Audit, fail_on: str, noun: str) -> Iterator[str]:
    grave = SEVERITIES[: SEVERITIES.index(fail_on) + 1]
    rules = Counter(finding.rule for *_, finding in audit.findings() if finding.severity in grave and not finding.known)
    if rules:
        commonest = _first([rule for rule, _ in rules.most_common()])
        severity = "any severity" if grave == SEVERITIES else f"severity {' or '.join(grave)}"
        yield f"{counted(rules.total(), noun)} of {severity}: {commonest}"


def _low_scores(audit: Audit, least: float) -> Iterator[str]:
    if low := [server for server in audit.servers if server.score is not None and server.score < least]:
        lowest = min(low, key=lambda server: server.score or 0)
        yield f"{counted(len(low), 'server')} under {least:g}; {_first([lowest.name])} scores {lowest.score}"


def _too_many_tokens(audit: Audit, limit: int) -> Iterator[str]:
    """Servers that are audited together fill one context together."""
    total = sum(server.tokens for server in audit.servers)
    if total > limit:
        tools = (tool for server in audit.servers for tool in server.tools)
        heaviest = nlargest(NAMED, tools, key=lambda tool: tool.tokens)
        named = ", ".join(f"{shorten(tool.name, 80)} ({tool.tokens:,})" for tool in heaviest)
        yield f"the tools take about {total:,} tokens, over the limit of {limit:,}; the heaviest: {named}"


def _too_few_found(audit: Audit, least: float) -> Iterator[str]:
    shares = share_found(request for server in audit.servers for request in server.requests)
    for engine, share in shares.items():
        if share < least:
            yield f"{engine}'s search finds the tool for {share:.1%} of the requests, under {least:.1%}"


def _lost_requests(audit: Audit, baseline: Audit) -> Iterator[str]:
    lost = [f"{request.tool} for {request.request!r}" for _, request, _ in no_longer_found(baseline, audit)]
    if lost:
        yield f"tool search no longer finds the tool of {counted(len(lost), 'request')}: {_first(lost)}"


def _first(names: list[str]) -> str:
    more = f" and {len(names) - NAMED:,} more" if len(names) > NAMED else ""
    return ", ".join(shorten(name, 80) for name in names[:NAMED]) + more

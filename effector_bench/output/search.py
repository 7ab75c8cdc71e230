"""The part of an audit's report that is about tool search."""

from collections import defaultdict
from collections.abc import Collection

from bench_audit.model import Audit, RequestRank
from bench_audit.search import SHOWN, is_found, share_found
from bench_core.text import counted, shorten
from effector_bench.output.document import Document, Heading, Items, Paragraph, Table, first_items

MAX_LISTED = 10
_TITLES = {"fastmcp": "FastMCP", "codex": "Codex"}


def search_document(audit: Audit, tool: Collection[str] = (), verbose: bool = False) -> Document:
    """Empty if there are no requests, or none for the named tools. Naming tools, or `verbose`, shows every row."""
    by_tool: defaultdict[str, list[RequestRank]] = defaultdict(list)
    missing_words: dict[str, list[str]] = {}
    for server in audit.servers:
        prefix = f"{server.name}/" if len(audit.servers) > 1 else ""
        missing_words |= {prefix + each.name: each.missing_words or [] for each in server.tools}
        for request in server.requests:
            if not tool or request.tool in tool:
                by_tool[prefix + request.tool].append(request)
    if not by_tool:
        return []
    names = sorted(by_tool, key=lambda name: sum(share_found(by_tool[name]).values()))
    requests = [(name, request) for name in names for request in by_tool[name]]
    limit = len(requests) if tool or verbose else MAX_LISTED

    rows = [[shorten(name, 48), *_found_counts(by_tool[name]), ", ".join(missing_words[name])] for name in names]
    document: Document = [
        Heading("Tool search"),
        Paragraph(_headline([request for _, request in requests], sum(len(each.tools) for each in audit.servers))),
        Table(["Tool", *_TITLES.values(), "Missing words"], rows[:limit], text_columns=2 + len(_TITLES)),
    ]
    if len(rows) > limit:
        document.append(Paragraph(f"These are the least found of {len(rows):,} tools; --verbose lists all."))
    unfound = [_line(name, request) for name, request in requests if not _is_found_by_all(request)]
    rivalled = [_line(name, request) for name, request in requests if request.rival and _is_found_by_all(request)]
    for title, lines in (("Not found", unfound), ("Found, but with a rival", rivalled)):
        if lines:
            document += [Heading(f"{title} ({len(lines):,})", level=2), Items(first_items(lines, limit))]
    return document


def _headline(requests: list[RequestRank], tool_count: int) -> str:
    shares = share_found(requests)
    found = " and ".join(f"{shares[key]:.1%} in {title}'s top {SHOWN[key]}" for key, title in _TITLES.items())
    return (
        f"Of {counted(len(requests), 'request')}, among {counted(tool_count, 'tool')}, the tool is shown for {found}."
    )


def _found_counts(requests: list[RequestRank]) -> list[str]:
    return [f"{sum(is_found(request, engine) for request in requests)} of {len(requests)}" for engine in _TITLES]


def _is_found_by_all(request: RequestRank) -> bool:
    return all(is_found(request, engine) for engine in SHOWN)


def _line(name: str, request: RequestRank) -> str:
    ranks = []
    for engine, title in _TITLES.items():
        rank = request.ranks.get(engine)
        ranks.append(f"rank {rank:,} in {title}" if rank else f"no match in {title}")
    rival = f"; rival {shorten(request.rival, 48)}" if request.rival else ""
    text = " ".join(request.request.split())
    return f'{shorten(name, 48)}, "{shorten(text, 200)}": {", ".join(ranks)}{rival}'

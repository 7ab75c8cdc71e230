"""An audit for a terminal or a pull request: the verdict, then one ranked list of fixes."""

from collections.abc import Sequence

from bench_audit.idioms import example, framework_of
from bench_audit.model import ERROR, WARNING, Audit, ServerAudit
from bench_audit.rules import RULES
from bench_audit.summary import (
    BROKEN,
    MAX_MESSAGE,
    MISLEADING,
    UNPORTABLE,
    Fix,
    circumstances,
    ranked_fixes,
    ranking,
    severity_counts,
    verdict,
)
from bench_core.saved import GENERATOR
from bench_core.text import counted, shorten
from effector_bench.output.audit_tools import tool_documents, tool_table
from effector_bench.output.document import Document, Heading, Items, Paragraph, Preformatted, Table, first_items
from effector_bench.output.replay import replay_document
from effector_bench.output.search import search_document

# Without --verbose:
MAX_FIXES = 10  # beside those for what is broken or misleading, which are all shown
MAX_PLACES = 150  # of one fix
MAX_NAMES = 4  # of the tools that one client's fault affects
MAX_SECTIONS = 12  # servers; more of them share one list of fixes
MAX_RANKED = 30
MAX_SHARED_PLACES = 5


def audit_document(audit: Audit, tool: Sequence[str] = (), verbose: bool = False) -> Document:
    servers = audit.servers
    title = shorten(servers[0].name, 80) if len(servers) == 1 else counted(len(servers), "server")
    document: Document = [Heading(f"{GENERATOR} audit: {title}")]
    if tool:
        document += tool_documents(audit, tool)
    else:
        fixes = ranked_fixes(servers)
        document.append(_verdict(servers, fixes, len(audit.failed)))
        if len(servers) == 1:
            document += _server(servers[0], fixes, verbose)
        else:
            document += _several(servers, fixes, verbose)
        document += replay_document(audit, verbose)
    document += search_document(audit, tool, verbose)
    if about := circumstances(audit):
        document += [Heading("About this audit"), Items(about if verbose else first_items(about, MAX_PLACES))]
    return document


def _verdict(servers: Sequence[ServerAudit], fixes: list[Fix], unread: int = 0) -> Items:
    return Items([f"{label}: {sentence}" for label, sentence in verdict(servers, fixes, unread)])


def _several(servers: Sequence[ServerAudit], fixes: list[Fix], verbose: bool) -> Document:
    ranked = ranking(servers)
    shown, half = ranked, MAX_RANKED // 2
    if len(ranked) > MAX_RANKED and not verbose:
        shown = ranked[:half] + ranked[-half:]
    header = ["Server", "Score", "Tools", "Errors", "Warnings", "Tokens"]
    document: Document = [Heading("Ranking"), Table(header, [_ranking_row(*entry) for entry in shown])]
    if len(shown) < len(ranked):
        document.append(Paragraph(f"These are the best and the worst of {len(ranked):,}; --verbose lists all."))
    if len(servers) > MAX_SECTIONS and not verbose:
        return document + _fix_list(fixes, None, limit=MAX_SHARED_PLACES, verbose=False, name_servers=True)
    for rank, server in ranked:
        own = ranked_fixes([server])
        document += [Heading(f"{rank}. {shorten(server.name, 80)}"), _verdict([server], own)]
        document += _server(server, own, verbose)
    return document


def _ranking_row(rank: int, server: ServerAudit) -> list[object]:
    counts = severity_counts(server)
    name = f"{rank}. {shorten(server.name, 48)}"
    return [name, server.score, len(server.tools), counts[ERROR], counts[WARNING], server.tokens]


def _server(server: ServerAudit, fixes: list[Fix], verbose: bool) -> Document:
    limit = None if verbose else MAX_PLACES
    document = _fix_list(fixes, framework_of(server), limit=limit, verbose=verbose, name_servers=False)
    return document + (tool_table(server) if verbose else [])


def _fix_list(
    fixes: list[Fix], framework: str | None, *, limit: int | None, verbose: bool, name_servers: bool
) -> Document:
    """Without `verbose`, the faults of single clients get a line each, after the list."""
    listed = [fix for fix in fixes if verbose or fix.group != UNPORTABLE]
    optional = [fix for fix in listed if fix.group not in (BROKEN, MISLEADING)]
    left_out = [] if verbose else optional[MAX_FIXES:]
    document: Document = [Heading("Fixes, the most important first", 2)] if listed else []
    for number, fix in enumerate([fix for fix in listed if not any(fix is other for other in left_out)], 1):
        places = _place_lines(fix, limit, verbose, name_servers)
        document += [Heading(f"{number}. {_title(fix)}", 2), Items([*places, f"Fix: {fix.advice}"])]
        if code := example(fix, framework):
            document.append(Preformatted(code))
    if left_out:
        rules = ", ".join(dict.fromkeys(fix.rule for fix in left_out))
        document += [Heading(f"{len(left_out):,} smaller", 2), Paragraph(f"{rules}. --verbose shows them.")]
    if not verbose:
        document += _client_lines([fix for fix in fixes if fix.group == UNPORTABLE], name_servers)
    return document


def _title(fix: Fix) -> str:
    facts = [f"{fix.severity} {fix.rule}".strip()]
    if fix.points:
        facts.append(f"+{max(fix.points, 0.1):.1f} points")
    if fix.tokens:
        facts.append(f"saves {counted(fix.tokens, 'token')}")
    if fix.is_known():
        facts.append("in the baseline")
    return f"{shorten(fix.problem, MAX_MESSAGE).removesuffix('.')} ({', '.join(facts)})"


def _place_lines(fix: Fix, limit: int | None, verbose: bool, name_servers: bool) -> list[str]:
    lines = fix.lines(limit, name_servers, with_pointers=verbose)
    if limit is not None and len(fix.places) > limit:
        lines.append(f"and {len(fix.places) - limit:,} more; --verbose lists all")
    if clients := fix.clients():
        lines.append(f"Affects: {', '.join(clients)}{_reported(fix)}")
    return lines


def _client_lines(fixes: list[Fix], name_servers: bool) -> Document:
    lines = []
    for fix in fixes:
        names = [place.name(name_servers) for place in fix.places[:MAX_NAMES]]
        where = ", ".join(names) if len(fix.places) <= MAX_NAMES else counted(len(fix.places), "tool")
        known = ", in the baseline" if fix.is_known() else ""
        problem = shorten(fix.problem, MAX_MESSAGE)
        unnamed = [client for client in fix.clients() if f"{client} " not in fix.problem]
        opening = f"{', '.join(fix.clients())}: " if unnamed else ""
        lines.append(f"{opening}{problem} ({fix.severity} {fix.rule}{known}; {where})")
    if not lines:
        return []
    advice = "--verbose gives each place and fix, and --client NAME checks only the clients that you serve."
    return [Heading("Valid, but some clients refuse or change it", 2), Items(lines), Paragraph(advice)]


def _reported(fix: Fix) -> str:
    rule = RULES.get(fix.rule)
    return f" (reported {rule.reported}, not measured)" if rule and rule.reported else ""

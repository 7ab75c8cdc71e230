"""The parts of an audit's report that go tool by tool: scores, and all about one tool."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches

from bench_audit.findings import gravest_first, tool_index
from bench_audit.model import ERROR, Audit, Finding, ServerAudit, ToolAudit
from bench_audit.summary import gain
from bench_core.errors import BenchError
from bench_core.text import counted, shorten
from bench_core.tools.dimensions import DIMENSIONS, LABELS
from effector_bench.output.document import Document, Heading, Item, Items, Paragraph, Table
from effector_bench.output.replay import tool_replay_document


def tool_table(server: ServerAudit) -> Document:
    """The lowest scores first."""
    rows = [
        [shorten(tool.name, 60), *(tool.scores[key] for key in ("overall", *DIMENSIONS)), tool.tokens]
        for tool in sorted(server.tools, key=lambda tool: tool.scores["overall"] or 0)
    ]
    if not rows:
        return []
    header = ["Tool", "Score", *(LABELS[key].split()[0] for key in DIMENSIONS), "Tokens"]
    legend = f"{', '.join(LABELS[key] for key in DIMENSIONS)}; each from 0 to 100."
    return [Heading("Scores", 2), Table(header, rows), Paragraph(legend)]


def tool_documents(audit: Audit, names: Sequence[str]) -> Document:
    document: Document = []
    for server, tool in named_tools(audit, names):
        document.append(Heading(tool.name if len(audit.servers) == 1 else f"{server.name}/{tool.name}", 2))
        index = next(place for place, each in enumerate(server.tools) if each is tool)
        about_it = [each for each in server.findings if tool_index(each) == index]
        document += _tool(tool, gravest_first(tool.findings + about_it))
    return document


def named_tools(audit: Audit, names: Sequence[str]) -> list[tuple[ServerAudit, ToolAudit]]:
    """A name may be a tool's, or `server/tool`."""
    by_name = defaultdict(list)
    for server in audit.servers:
        for tool in server.tools:
            by_name[tool.name].append((server, tool))
            by_name[f"{server.name}/{tool.name}"].append((server, tool))
    for name in names:
        if name not in by_name:
            guess = "".join(f"; did you mean {each}?" for each in get_close_matches(name, by_name, n=1))
            raise BenchError(f"--tool: no tool is called {name!r}{guess}")
    return [pair for name in dict.fromkeys(names) for pair in by_name[name]]


def _tool(tool: ToolAudit, findings: list[Finding]) -> Document:
    scores = [[LABELS[key], tool.scores[key]] for key in (*DIMENSIONS, "overall")]
    errors = sum(finding.severity == ERROR for finding in findings)
    found = f"{counted(errors, 'error')} and {counted(len(findings) - errors, 'other finding')}"
    document: Document = [Paragraph(f"{found}, in about {counted(tool.tokens, 'token')}.")]
    document.append(Items([_finding(finding) for finding in findings]))
    if tool.losses:
        losses = [
            Item(f"+{gain(tool, loss):.1f} {loss.rule} ({LABELS[loss.dimension]}): {loss.reason}", [f"Fix: {loss.fix}"])
            for loss in sorted(tool.losses, key=lambda loss: -loss.points)
        ]
        document += [Heading("Points that each fix adds to this tool's score", 2), Items(losses)]
    document += tool_replay_document(tool)
    return [*document, Table(["Dimension", "Score"], scores)]


def _finding(finding: Finding) -> Item:
    details = [f"At: {' '.join(finding.pointers)}"] if any(finding.pointers) else []
    if finding.clients:
        details.append(f"Affects: {', '.join(finding.clients)}")
    details.append(f"Fix: {finding.fix}")
    if finding.source:
        details.append(f"Source: {finding.source}")
    known = " (in the baseline)" if finding.known else ""
    return Item(f"{finding.severity} {finding.rule}{known}: {finding.message}", details)

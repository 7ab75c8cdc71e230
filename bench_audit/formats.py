"""An audit as text or Markdown: the worst first, and a count of whatever is left out."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Container
from heapq import nlargest, nsmallest

from bench_audit.engine import Rule
from bench_audit.model import ERROR, INVALID, KINDS, SEVERITIES, WARNING, Audit, Finding, ServerAudit, ToolAudit
from bench_audit.quantiles import real_servers
from bench_audit.rules import RULES
from bench_core.text import markdown_table, markdown_text, printable, text_table
from bench_core.tools.blind import Loss
from bench_core.tools.dimensions import DIMENSIONS, LABELS

TITLE = "effector-bench audit"
MAX_SERVERS, MAX_TOOLS, MAX_ADVISED, MAX_PAIRS, MAX_SHARED = 30, 10, 5, 5, 5
MAX_PLACES = {ERROR: 25, WARNING: 3}


class Writer:
    """Collects escaped blocks, for a terminal or for Markdown."""

    def __init__(self, markdown: bool) -> None:
        self.markdown = markdown
        self.lines: list[str] = []

    def __str__(self) -> str:
        return "\n".join(self.lines).strip().replace("\n\n\n", "\n\n") + "\n"

    def heading(self, title: str) -> None:
        underline = "-" * min(100, len(title))
        self.lines += ["", f"### {markdown_text(title)}", ""] if self.markdown else ["", printable(title), underline]

    def paragraph(self, text: str) -> None:
        self.lines += [markdown_text(text), ""] if self.markdown else _wrapped(text, "", "")

    def item(self, text: str, level: int = 0) -> None:
        indent = "  " * level
        self.lines += (
            [f"{indent}- {markdown_text(text)}"] if self.markdown else _wrapped(text, f"{indent}- ", f"{indent}  ")
        )

    def table(self, header: list[str], rows: list[list[object]]) -> None:
        rows = [
            ["n/a" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell for cell in row] for row in rows
        ]
        self.lines += [markdown_table(header, rows), ""] if self.markdown else [text_table(header, rows), ""]

    def left_out(self, count: int, what: str, level: int = 0) -> None:
        if count > 0:
            self.item(f"and {counted(count, 'more ' + what)}; --format json lists all", level)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def clipped(text: str, limit: int = 70) -> str:
    """Cut in the middle, since names and pointers differ at both ends."""
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[1 - limit // 2 :]}"


def meaning(rule: Rule) -> str:
    text = KINDS[rule.kind]
    return text if rule.severity == ERROR else text.replace("refuses", "may refuse")


def verdict(findings: list[Finding], client: str) -> str:
    """What a client makes of a tool."""
    severities = {finding.severity for finding in findings if client in finding.clients}
    return "refuses" if ERROR in severities else "may refuse" if WARNING in severities else "accepts"


def gains(tool: ToolAudit) -> list[tuple[Loss, float]]:
    """What mending each loss adds to the overall score, the most first. A tool that writes is not told to stop."""
    dimensions = sum(tool.scores[key] is not None for key in DIMENSIONS)
    mendable = [loss for loss in tool.losses if not loss.fix.startswith("Nothing")]
    return [(loss, loss.points / dimensions) for loss in sorted(mendable, key=lambda loss: -loss.points)]


def audit_report(audit: Audit, *, markdown: bool = False) -> str:
    out = Writer(markdown)
    servers = audit.servers
    tools = [(server, tool) for server in servers for tool in server.tools]
    counts = Counter(finding.severity for *_, finding in audit.findings())
    out.heading(f"{TITLE}: {clipped(servers[0].name) if len(servers) == 1 else counted(len(servers), 'server')}")
    if len(servers) == 1 and tools:
        rank = f"higher than about {servers[0].percentile}% of {real_servers().servers} real servers"
        out.paragraph(f"Score {servers[0].score} of 100, {rank}.")
    tokens = sum(server.tokens for server in servers)
    found = ", ".join(counted(counts[severity], severity) for severity in SEVERITIES)
    out.paragraph(f"{counted(len(tools), 'tool')}, an estimated {tokens:,} tokens. {found}.")
    if audit.disabled:
        out.paragraph(f"Rules turned off: {', '.join(audit.disabled)}.")
    report = _Report(out, audit, tools)
    if len(servers) > 1:
        report.ranking()
    if tools:
        report.worst_tools()
        report.clients()
    report.findings()
    report.confusable_pairs()
    return str(out)


class _Report:
    def __init__(self, out: Writer, audit: Audit, tools: list[tuple[ServerAudit, ToolAudit]]) -> None:
        self.out, self.audit, self.tools = out, audit, tools

    def ranking(self) -> None:
        servers = sorted(self.audit.servers, key=lambda server: -(server.score or 0))
        errors = Counter(server.name for server, _, finding in self.audit.findings() if finding.severity == ERROR)
        self.out.heading(f"Ranking, with each server's percentile among {real_servers().servers} real servers")
        ranked, half = list(enumerate(servers, 1)), MAX_SERVERS // 2
        rows: list[list[object]] = []
        for place, each in ranked[:half] + ranked[half:][-half:]:
            counts = len(each.tools), errors[each.name], each.tokens
            rows.append([f"{place}. {clipped(each.name, 48)}", each.score, each.percentile, *counts])
        self.out.table(["Server", "Score", "Percentile", "Tools", "Errors", "Tokens (est.)"], rows)
        if len(rows) < len(servers):
            self.out.paragraph(f"These are the best and the worst of {len(servers):,}; --format json lists all.")

    def worst_tools(self) -> None:
        worst = nsmallest(MAX_TOOLS, self.tools, key=lambda pair: (not _errors(pair[1]), pair[1].scores["overall"]))
        self.out.heading("Worst tools: those with errors, then the lowest scores")
        rows: list[list[object]] = [
            [self._name(server, tool, 34), _errors(tool), *(tool.scores[key] for key in ("overall", *DIMENSIONS))]
            for server, tool in worst
        ]
        self.out.table(["Tool", "Errors", "Overall", *(LABELS[key].split()[0] for key in DIMENSIONS)], rows)
        self.out.paragraph(f"{', '.join(LABELS[key] for key in DIMENSIONS)}; each from 0 to 100.")
        if len(worst) < len(self.tools):
            self.out.paragraph(f"These are {len(worst)} of {len(self.tools):,} tools; --format json lists all.")
        self.out.heading("What to change, and the points that it adds to the score")
        if shared := shared_losses([tool for _, tool in self.tools]):
            self.out.item("Most tools")
        for (reason, fix), (count, points) in shared.items():
            self.out.item(f"{clipped(reason, 200)} {fix} ({counted(count, 'tool')}, +{points:.0f})", 1)
        for server, tool in worst[:MAX_ADVISED]:
            if changes := advice(tool, shared):
                self.out.item(self._name(server, tool))
            for change in changes:
                self.out.item(change, 1)

    def clients(self) -> None:
        rows: list[list[object]] = []
        flagged = [tool for _, tool in self.tools if tool.findings]
        for client in self.audit.clients:
            verdicts = Counter(verdict(tool.findings, client) for tool in flagged)
            refused, doubtful = verdicts["refuses"], verdicts["may refuse"]
            rows.append([client, refused, doubtful, len(self.tools) - refused - doubtful])
        self.out.heading("Tools per client")
        self.out.table(["Client", "Refuses", "May refuse", "No known problem"], rows)

    def findings(self) -> None:
        by_rule = defaultdict(list)
        for server, tool, finding in self.audit.findings():
            by_rule[finding.rule].append((server, tool, finding))
        if by_rule:
            self.out.heading("Findings")
        for rule in sorted(
            map(RULES.__getitem__, by_rule),
            key=lambda each: (SEVERITIES.index(each.severity), each.kind != INVALID, each.id),
        ):
            places = by_rule[rule.id]
            named = {client for *_, finding in places for client in finding.clients}
            clients = ", ".join(client for client in self.audit.clients if client in named)
            self.out.item(f"{rule.severity} {rule.id}: {meaning(rule)}{f' ({clients})' if clients else ''}")
            limit = MAX_PLACES.get(rule.severity, 1)
            for server, tool, finding in places[:limit]:
                where = f"{self._name(server, tool)} {clipped(finding.pointer, 120)}".rstrip()
                self.out.item(f"{where}: {finding.message}", 1)
            self.out.left_out(len(places) - limit, "place", 1)
            self.out.item(f"Fix: {rule.fix}", 1)

    def confusable_pairs(self) -> None:
        pairs: dict[tuple[str, ...], tuple[ServerAudit, ToolAudit]] = {}
        for server, tool in nlargest(2 * MAX_PAIRS, self.tools, key=lambda pair: pair[1].confusion_risk):
            if tool.confusable_with:
                pairs.setdefault((server.name, *sorted((tool.name, tool.confusable_with))), (server, tool))
        if pairs:
            self.out.heading("Most confusable pairs, with the predicted share of calls that go astray")
        for server, tool in list(pairs.values())[:MAX_PAIRS]:
            self.out.item(
                f"{self._name(server, tool)} with {clipped(tool.confusable_with or '')}: {tool.confusion_risk:.0%}"
            )

    def _name(self, server: ServerAudit, tool: ToolAudit | None, limit: int = 70) -> str:
        names = [server.name] * (tool is None or len(self.audit.servers) > 1) + ([tool.name] if tool else [])
        return "/".join(clipped(name, limit) for name in names)


def shared_losses(tools: list[ToolAudit]) -> dict[tuple[str, str], tuple[int, float]]:
    """The costliest reasons and fixes that most tools have in common: their count, and the gain in the mean score."""
    counts: Counter[tuple[str, str]] = Counter()
    points: defaultdict[tuple[str, str], float] = defaultdict(float)
    for tool in tools:
        for loss, gain in gains(tool):
            counts[loss.reason, loss.fix] += 1
            points[loss.reason, loss.fix] += gain / len(tools)
    common = [key for key, count in counts.items() if count > max(1, len(tools) / 2)]
    return {key: (counts[key], points[key]) for key in nlargest(MAX_SHARED, common, key=points.__getitem__)}


def advice(tool: ToolAudit, said_already: Container[tuple[str, str]]) -> list[str]:
    """The first things to change in a tool: its errors, then the losses that cost it most."""
    lines = list(dict.fromkeys(f"Error: {each.message} {each.fix}" for each in tool.findings if each.severity == ERROR))
    for loss, gain in gains(tool):
        if (loss.reason, loss.fix) not in said_already and gain >= 1:
            lines.append(f"{clipped(loss.reason, 200)} {loss.fix} (+{gain:.0f})")
    return lines[:3]


def _errors(tool: ToolAudit) -> int:
    return sum(finding.severity == ERROR for finding in tool.findings)


def _wrapped(text: str, first: str, rest: str) -> list[str]:
    return textwrap.TextWrapper(110, first, rest, break_long_words=False, break_on_hyphens=False).wrap(printable(text))

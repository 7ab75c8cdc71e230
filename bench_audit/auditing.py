"""From tool lists to scores, risks and findings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from bench_audit.client_names import CLIENTS
from bench_audit.engine import Faults, Walk
from bench_audit.findings import Reporter, gravest_first
from bench_audit.memory import SharedTexts, collector_paused
from bench_audit.model import Audit, Finding, ServerAudit, ToolAudit
from bench_audit.quantiles import percentile
from bench_audit.risks import Risk, predict_risks
from bench_audit.rules import RULES
from bench_audit.scoring import SCORED_RULES, overall_score, score_tool
from bench_audit.sources import Entry, Failed, Listing, Skipped, read_entry
from bench_audit.subjects import Server, Tool
from bench_audit.tokens import tool_tokens
from bench_audit.workers import map_in_order
from bench_core.errors import BenchError, require_choice
from bench_core.tools.blind import ToolScore

MANY_SERVERS = 500  # for fewer, saving memory is not worth its time


class Auditor:
    def __init__(self, clients: str | Iterable[str] = (), disable: str | Iterable[str] = ()) -> None:
        self.disabled = chosen_names("rule", disable, RULES)
        self.reporter = Reporter(chosen_names("client", clients, CLIENTS))
        wanted = [rule for rule in RULES.values() if rule.id not in self.disabled and self.reporter.can_report(rule)]
        # Disabling a rule hides its findings, but leaves the score alone, so that scores can be compared.
        self.walk = Walk(wanted + [rule for rule in SCORED_RULES if rule.id in self.disabled])

    def audit(self, entries: Sequence[Entry], jobs: int = 1) -> Audit:
        """Each of the `jobs` processes holds one listing at a time."""
        if not entries:
            raise BenchError("nothing to audit: give a file, a folder, - for standard input, --server or --url")
        texts, results = SharedTexts(), []
        for result in map_in_order(self._entry, entries, jobs, unit="server"):
            if isinstance(result, ServerAudit) and len(entries) >= MANY_SERVERS:
                texts.share(result)
            results.append(result)
        servers = [result for result in results if isinstance(result, ServerAudit)]
        _number_namesakes(servers)
        if len(servers) > 1:
            self._add_shared_findings(servers)
        return Audit(
            self.reporter.clients,
            self.disabled,
            servers,
            skipped=[result for result in results if isinstance(result, Skipped)],
            failed=[result for result in results if isinstance(result, Failed)],
        )

    @collector_paused()
    def server(self, listing: Listing) -> ServerAudit:
        """One server by itself."""
        server = Server(listing, self.reporter.clients)
        own_faults, faults = self.walk.whole(server)
        scores = list(map(score_tool, server.tools, faults))
        risks = predict_risks([tool.facts for tool in server.tools])
        tools = [self._tool(*each) for each in zip(server.tools, faults, scores, risks, strict=True)]
        mean = overall_score([tool.scores["overall"] for tool in tools], own_faults)
        return ServerAudit(
            name=listing.name,
            score=mean,
            percentile=None if mean is None else percentile(mean),
            tokens=sum(tool.tokens for tool in tools),
            findings=self._findings(own_faults, "", server.document),
            tools=tools,
            is_partial=listing.has_more_pages,
            instructions=listing.instructions,
        )

    def _tool(self, tool: Tool, faults: Faults, score: ToolScore, risk: Risk) -> ToolAudit:
        return ToolAudit(
            name=tool.name or f"(unnamed tool at index {tool.index})",
            tokens=tool_tokens(tool.entry),
            scores=score.scores,
            confusion_risk=risk.confusion_risk,
            confusable_with=risk.confusable_with,
            argument_risk=risk.argument_risk,
            findings=self._findings(faults, tool.name, tool.entry),
            losses=score.losses,
            definition=msgspec.Raw(msgspec.json.encode(tool.entry)),
        )

    def _findings(self, faults: Faults, tool_name: str, document: Any) -> list[Finding]:
        shown = [(rule, fault) for rule, fault in faults if rule.id not in self.disabled]
        return self.reporter.findings(shown, tool_name, document)

    def _entry(self, entry: Entry) -> ServerAudit | Skipped | Failed:
        read = read_entry(entry)
        return self.server(read) if isinstance(read, Listing) else read

    def _add_shared_findings(self, servers: list[ServerAudit]) -> None:
        faults = defaultdict(list)
        for rule, fault in self.walk.together(servers):
            faults[fault.server].append((rule, fault))
        for index, own in faults.items():
            server = servers[index]
            names = {"tools": [{"name": tool.name} for tool in server.tools]}
            server.findings = gravest_first(server.findings + self.reporter.findings(own, "", names))


def chosen_names(what: str, names: str | Iterable[str], choices: Iterable[str]) -> tuple[str, ...]:
    """Names given in a list or with commas between, in the order of the choices."""
    joined = names if isinstance(names, str) else ",".join(names)
    given = [name for part in joined.split(",") if (name := part.strip().lower())]
    for name in given:
        require_choice(what, name, tuple(choices))
    return tuple(choice for choice in choices if choice in given)


def _number_namesakes(servers: list[ServerAudit]) -> None:
    seen: Counter[str] = Counter()
    for server in servers:
        seen[server.name] += 1
        if seen[server.name] > 1:
            server.name += f" ({seen[server.name]})"

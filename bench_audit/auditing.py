"""From tool lists to scores, risks and findings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import msgspec

from bench_audit.checks import list_faults, tool_faults
from bench_audit.model import Audit, Finding, Listing, ServerAudit, ToolAudit
from bench_audit.quantiles import percentile
from bench_audit.risks import risks_of_facts
from bench_audit.rules import CLIENTS, DEFAULT_CLIENTS, OPENAI, PORTABILITY, RULES, SEVERITIES, STRICT, Fault
from bench_audit.sources.files import Source, read_listings
from bench_core.errors import BenchError, require_choice
from bench_core.loose import table_at
from bench_core.stats import half_up, rounded_mean
from bench_core.tools.blind import read_facts, score_facts

DEFAULT_TIMEOUT = 30.0


def audit(
    *sources: Source,
    server: str = "",
    url: str = "",
    header_env: Mapping[str, str] | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    clients: str | Iterable[str] = (),
    disable: str | Iterable[str] = (),
) -> Audit:
    """Audit files, folders, parsed tool lists, the stdio server that `server` starts, and the HTTP one at `url`.

    `header_env` maps a header's name to the environment variable that holds its value.
    `clients` and `disable` are names, in a list or separated by commas; no clients means the default ones.
    """
    listings = listings_of(sources, [server] if server else [], url, header_env or {}, timeout)
    return Auditor(clients, disable).audit(listings)


def listings_of(
    sources: Iterable[Source], servers: list[str], url: str, header_env: Mapping[str, str], timeout: float
) -> Iterator[Listing]:
    if header_env and not url:
        raise BenchError("headers are sent to an HTTP server only; give its --url")
    yield from chain.from_iterable(map(read_listings, sources))
    if servers or url:
        from bench_audit.sources import live

        yield from (live.list_stdio(command, timeout) for command in servers)
        if url:
            yield live.list_http(url, header_env, timeout)


class Auditor:
    def __init__(self, clients: str | Iterable[str] = (), disable: str | Iterable[str] = ()) -> None:
        self.clients = _chosen("client", clients, CLIENTS) or DEFAULT_CLIENTS
        self.disabled = _chosen("rule", disable, RULES)

    def audit(self, listings: Iterable[Listing]) -> Audit:
        """Only one listing is held at a time."""
        servers = [self._server(listing) for listing in listings]
        if not servers:
            raise BenchError("nothing to audit: give a file, a folder, - for standard input, --server or --url")
        seen: Counter[str] = Counter()
        for server in servers:
            seen[server.name] += 1
            if seen[server.name] > 1:
                server.name += f" ({seen[server.name]})"
        return Audit(self.clients, self.disabled, servers)

    def _server(self, listing: Listing) -> ServerAudit:
        siblings = [read_facts(tool) for tool in listing.tools]
        rows = zip(listing.tools, siblings, score_facts(siblings), risks_of_facts(siblings), strict=True)
        names: dict[str, int] = {}
        tools = []
        for index, (tool, facts, score, risk) in enumerate(rows):
            findings = self._findings(tool_faults(tool, names, STRICT in self.clients))
            names.setdefault(facts.name, index)
            name = facts.name or f"(unnamed tool at index {index})"
            risks = risk.confusion_risk, risk.confusable_with, risk.argument_risk
            tools.append(ToolAudit(name, estimate_tokens(tool), score.scores, *risks, findings, score.losses))
        mean = rounded_mean(tool.scores["overall"] for tool in tools)
        rank = None if mean is None else percentile(mean)
        tokens = sum(tool.tokens for tool in tools)
        return ServerAudit(listing.name, mean, rank, tokens, self._findings(list_faults(listing)), tools)

    def _findings(self, faults: Iterable[Fault]) -> list[Finding]:
        """The gravest first. A valid form that none of the chosen clients refuses is no finding."""
        findings = []
        for rule_id, pointer, message, named in faults:
            rule = RULES[rule_id]
            named = rule.clients if named is None else named
            clients = tuple(each for each in self.clients if each in named or (each == STRICT and OPENAI in named))
            if rule_id not in self.disabled and (clients or rule.kind != PORTABILITY):
                findings.append(
                    Finding(rule_id, rule.severity, rule.kind, pointer, clients, message, rule.fix, rule.source)
                )
        findings.sort(key=lambda each: (SEVERITIES.index(each.severity), each.pointer, each.rule))
        return findings


def estimate_tokens(tool: Any) -> int:
    """Of what a model receives, as compact JSON. docs/audit.md gives the error against a real tokenizer."""
    fields = table_at(tool)
    data = msgspec.json.encode({key: fields[key] for key in ("name", "description", "inputSchema") if key in fields})
    plain = len(data) if data.isascii() else len(data.decode("ascii", "ignore"))
    others = 0 if plain == len(data) else len(data.decode()) - plain
    return half_up(plain / 4.5 + others * 0.8)


def _chosen(what: str, names: str | Iterable[str], choices: Iterable[str]) -> tuple[str, ...]:
    joined = names if isinstance(names, str) else ",".join(names)
    given = [name for part in joined.split(",") if (name := part.strip().lower())]
    for name in given:
        require_choice(what, name, tuple(choices))
    return tuple(choice for choice in choices if choice in given)

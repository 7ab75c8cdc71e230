"""The part of an audit that a comparison needs: scores, sizes and errors."""

from collections.abc import Collection

from msgspec import Struct

from bench_audit.engine import Walk
from bench_audit.findings import Reporter
from bench_audit.model import ERROR, Finding
from bench_audit.rules import RULES
from bench_audit.scoring import SCORED_RULES, Faults, faults_of, overall_score, score_server
from bench_audit.sources import Listing
from bench_audit.subjects import Server
from bench_audit.tokens import tool_tokens


class Assessment(Struct):
    """`scores`, `tokens` and `errors` have an entry per tool."""

    score: int | None
    server_errors: list[Finding]
    scores: list[int | None]
    tokens: list[int]
    errors: list[list[Finding]]


def assess(listing: Listing, changed: Collection[int]) -> Assessment:
    """Every tool is scored, as in an audit. The rules that only find errors meet only the tools that changed."""
    server = Server(listing)
    own_faults, faults = faults_of(server, Walk(SCORED_RULES))
    scores = score_server(server, faults)
    score = overall_score(scores, own_faults)

    reporter = Reporter(())
    rules = [rule for rule in RULES.values() if rule.severity == ERROR and reporter.can_report(rule)]
    walk = Walk(rule for rule in rules if rule not in SCORED_RULES)
    for rule, fault in walk.server(server):
        (own_faults if fault.tool is None else faults[fault.tool]).append((rule, fault))
    for index in changed:
        faults[index] += walk.tool(server.tools[index])

    def errors(faults: Faults, tool_name: str, document: object) -> list[Finding]:
        grave = [(rule, fault) for rule, fault in faults if (fault.severity or rule.severity) == ERROR]
        return reporter.findings(grave, tool_name, document) if grave else []

    whole = {"tools": listing.tools, "prompts": listing.prompts, "resources": listing.resources}
    return Assessment(
        score=score,
        server_errors=errors(own_faults, "", whole),
        scores=[each.scores["overall"] for each in scores],
        tokens=[tool_tokens(entry) for entry in listing.tools],
        errors=[errors(faults[tool.index], tool.name, tool.entry) for tool in server.tools],
    )

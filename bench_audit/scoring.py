"""The blind rubric together with the rules on meaning: a tool loses the points that a finding disproves."""

from collections.abc import Iterable, Sequence
from typing import Any

from bench_audit.engine import Fault, Rule, Walk
from bench_audit.meaning.parameters import missing_limits
from bench_audit.model import NOTE
from bench_audit.rules import RULES
from bench_audit.sources.listing import Listing
from bench_audit.subjects import Server
from bench_core.tools.blind import ToolScore, score_facts, server_score
from bench_core.tools.losses import Disproves, Doubt

DISPROVES = {
    "conflicting-hints": Disproves.HINT,
    "contradicted-hint": Disproves.HINT,
    "unknown-tool": Disproves.STATEMENT,
    "unknown-parameter": Disproves.STATEMENT,
    "twin-tools": Disproves.STATEMENT,
    "self-praise": Disproves.STATEMENT,
    "default-against-prose": Disproves.LIMITS,
    "bound-against-prose": Disproves.LIMITS,
    "values-against-prose": Disproves.LIMITS,
    "required-against-prose": Disproves.LIMITS,
    "required-with-default": Disproves.LIMITS,
    "borrowed-description": Disproves.TEXT,
    "placeholder": Disproves.TEXT,
    "invisible-character": Disproves.TEXT,
    "steers-other-tools": Disproves.TEXT,
    "framework-parameter": Disproves.PARAMETER,
    "hidden-instruction": Disproves.TRUST,
}
SCORED_RULES = [RULES[rule] for rule in DISPROVES]

Faults = list[tuple[Rule, Fault]]


def score_tools(tools: Sequence[Any]) -> list[ToolScore]:
    """Score the tools of one list, as the audit does. A tool may be malformed in any way."""
    server = Server(Listing("", list(tools)))
    return score_server(server, faults_of(server, Walk(SCORED_RULES))[1])


def review(tools: Sequence[Any]) -> list[list[Doubt]]:
    """The doubts about each tool of one list, for the Tier B experiment."""
    server = Server(Listing("", list(tools)))
    return _doubts(server, faults_of(server, Walk(SCORED_RULES))[1])


def faults_of(server: Server, walk: Walk) -> tuple[Faults, list[Faults]]:
    """The faults of the server itself, and those of each tool."""
    own: Faults = []
    by_tool = [walk.tool(tool) for tool in server.tools]
    for rule, fault in walk.server(server):
        (own if fault.tool is None else by_tool[fault.tool]).append((rule, fault))
    return own, by_tool


def score_server(server: Server, faults: list[Faults]) -> list[ToolScore]:
    return score_facts([tool.facts for tool in server.tools], _doubts(server, faults))


def overall_score(scores: Iterable[ToolScore], own_faults: Faults) -> int | None:
    """A server's score. It is 100 only if each tool's is, and its instructions, prompts and resources are honest."""
    mean = server_score(each.scores["overall"] for each in scores)
    return 99 if mean == 100 and _disproving(own_faults) else mean


def _disproving(faults: Iterable[tuple[Rule, Fault]]) -> Faults:
    """The faults that cost points. A note is too often wrong for that."""
    return [
        (rule, fault) for rule, fault in faults if rule.id in DISPROVES and (fault.severity or rule.severity) != NOTE
    ]


def _doubts(server: Server, faults: list[Faults]) -> list[list[Doubt]]:
    return [
        [_doubt(rule, fault) for rule, fault in _disproving(own)] + missing_limits(tool)
        for tool, own in zip(server.tools, faults, strict=True)
    ]


def _doubt(rule: Rule, fault: Fault) -> Doubt:
    return Doubt(rule.id, DISPROVES[rule.id], fault.pointers or (fault.pointer,), fault.message, fault.fix or rule.fix)

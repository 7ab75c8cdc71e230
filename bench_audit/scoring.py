"""The blind rubric together with the rules on meaning: a tool loses the points that a finding disproves."""

from collections.abc import Iterable, Sequence
from typing import Any

from bench_audit.engine import Fault, Faults, Rule, Walk
from bench_audit.meaning.parameters import missing_limits
from bench_audit.model import NOTE
from bench_audit.rules import RULES
from bench_audit.sources.listing import Listing
from bench_audit.subjects import Server, Tool
from bench_core.tools.blind import ToolScore, score_one, server_score
from bench_core.tools.facts import Facts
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


def score_tools(tools: Sequence[Any]) -> list[ToolScore]:
    """Score the tools of one list, as the audit does. A tool may be malformed in any way."""
    return [score_tool(tool, faults) for tool, faults in _with_faults(Server(Listing("", list(tools))))]


def review(tools: Sequence[Facts]) -> list[list[Doubt]]:
    """The doubts about each tool of one list, for the Tier B experiment."""
    server = Server(Listing("", [facts.tool for facts in tools]), known=dict(enumerate(tools)))
    return [_doubts(tool, faults) for tool, faults in _with_faults(server)]


def score_tool(tool: Tool, faults: Faults) -> ToolScore:
    return score_one(tool.facts, tool.server.names, _doubts(tool, faults))


def overall_score(tool_scores: Iterable[int | None], own_faults: Faults) -> int | None:
    """A server's score. It is 100 only if each tool's is, and its instructions, prompts and resources are honest."""
    mean = server_score(tool_scores)
    return 99 if mean == 100 and _disproving(own_faults) else mean


def _with_faults(server: Server) -> list[tuple[Tool, Faults]]:
    _, faults = Walk(SCORED_RULES).whole(server)
    return list(zip(server.tools, faults, strict=True))


def _disproving(faults: Iterable[tuple[Rule, Fault]]) -> Faults:
    """The faults that cost points. A note is too often wrong for that."""
    return [
        (rule, fault) for rule, fault in faults if rule.id in DISPROVES and (fault.severity or rule.severity) != NOTE
    ]


def _doubts(tool: Tool, faults: Faults) -> list[Doubt]:
    return [_doubt(rule, fault) for rule, fault in _disproving(faults)] + missing_limits(tool)


def _doubt(rule: Rule, fault: Fault) -> Doubt:
    return Doubt(rule.id, DISPROVES[rule.id], fault.pointers or (fault.pointer,), fault.message, fault.fix or rule.fix)

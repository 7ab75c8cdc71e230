"""The part of an audit that a comparison needs: scores, sizes and errors. Both lists share the work that they can."""

from collections.abc import Mapping
from itertools import chain

from msgspec import Struct

from bench_audit.engine import Faults, Walk
from bench_audit.findings import Reporter
from bench_audit.memory import collector_paused
from bench_audit.model import ERROR, Finding
from bench_audit.rules import RULES
from bench_audit.scoring import SCORED_RULES, overall_score, score_tool
from bench_audit.sources import Listing
from bench_audit.subjects import Server, Tool
from bench_audit.tokens import tool_tokens
from bench_audit.workers import BATCH, map_in_order

_REPORTER = Reporter(())
_ERROR_RULES = [rule for rule in RULES.values() if rule.severity == ERROR and _REPORTER.can_report(rule)]
_SCORES = Walk(SCORED_RULES)
_SCORES_AND_ERRORS = Walk(dict.fromkeys(SCORED_RULES + _ERROR_RULES))


class ToolAssessment(Struct, gc=False):
    score: int | None
    tokens: int
    errors: list[Finding]


class Assessment(Struct):
    score: int | None
    tokens: int
    errors: list[Finding]  # the server's own
    tools: list[ToolAssessment]


@collector_paused()
def assess(old: Listing, new: Listing, unchanged: Mapping[int, int], jobs: int) -> tuple[Assessment, Assessment]:
    """`unchanged` leads from a tool's index in the new list to that in the old one, if it is the same in both."""
    before = Server(old)
    after = Server(new, known={index: before.tools[earlier].facts for index, earlier in unchanged.items()})
    servers, all_tools = [before, after], before.tools + after.tools
    old_tool = {after.tools[index]: before.tools[earlier] for index, earlier in unchanged.items()}

    own_faults: dict[Server, Faults] = {}
    from_server: dict[Tool, Faults] = {}
    seen = map_in_order(_SCORES_AND_ERRORS.server, servers, jobs, "list", work_each=len(all_tools) // 2)
    for server, (own, by_tool) in zip(servers, seen, strict=True):
        own_faults[server] = own
        from_server.update(zip(server.tools, by_tool, strict=True))

    # Beside itself, a tool's score depends on its siblings' names and on what the server's rules saw.
    repeated = set()
    if _names(before) == _names(after):
        repeated = {tool for tool, twin in old_tool.items() if from_server[tool] == from_server[twin]}
    in_both = {*old_tool, *old_tool.values()}
    same = [tool for tool in all_tools if tool in in_both and tool not in repeated]
    changed = [tool for tool in all_tools if tool not in in_both]

    # An unchanged tool has no new error of its own.
    assessed = _assess_tools(same, _SCORES, from_server, jobs)
    assessed |= _assess_tools(changed, _SCORES_AND_ERRORS, from_server, jobs)
    assessed |= {tool: assessed[old_tool[tool]] for tool in repeated}
    return _whole(before, own_faults[before], assessed), _whole(after, own_faults[after], assessed)


def _assess_tools(
    tools: list[Tool], walk: Walk, from_server: Mapping[Tool, Faults], jobs: int
) -> dict[Tool, ToolAssessment]:
    def assess_part(part: list[Tool]) -> list[ToolAssessment]:
        return [_assess_tool(tool, own + from_server[tool]) for tool, own in zip(part, walk.tools(part), strict=True)]

    parts = [tools[start : start + BATCH] for start in range(0, len(tools), BATCH)]
    results = map_in_order(assess_part, parts, jobs, "part", work_each=BATCH)
    return dict(zip(tools, chain.from_iterable(results), strict=True))


def _assess_tool(tool: Tool, faults: Faults) -> ToolAssessment:
    score = score_tool(tool, faults).scores["overall"]
    return ToolAssessment(score, tool_tokens(tool.entry), _errors(faults, tool.name, tool.entry))


def _whole(server: Server, own_faults: Faults, assessed: Mapping[Tool, ToolAssessment]) -> Assessment:
    tools = [assessed[tool] for tool in server.tools]
    score = overall_score([tool.score for tool in tools], own_faults)
    return Assessment(score, sum(tool.tokens for tool in tools), _errors(own_faults, "", server.document), tools)


def _names(server: Server) -> list[str]:
    return sorted(tool.name for tool in server.tools)


def _errors(faults: Faults, tool_name: str, document: object) -> list[Finding]:
    grave = [(rule, fault) for rule, fault in faults if (fault.severity or rule.severity) == ERROR]
    return _REPORTER.findings(grave, tool_name, document) if grave else []

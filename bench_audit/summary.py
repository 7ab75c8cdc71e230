"""An audit's verdict and its ranked list of fixes, computed once for text, Markdown and notebooks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from bench_audit.findings import findings_by_tool
from bench_audit.model import (
    ADVICE,
    CONTRADICTION,
    ERROR,
    INVALID,
    MEANING,
    NOTE,
    PORTABILITY,
    SEVERITIES,
    WARNING,
    WASTE,
    Audit,
    Finding,
    ServerAudit,
    ToolAudit,
)
from bench_audit.rules import RULES
from bench_core.schema import unescaped
from bench_core.text import counted, shorten
from bench_core.tools.dimensions import DIMENSIONS
from bench_core.tools.losses import LOSS_RULES, Loss

MAX_MESSAGE = 400

# What a fix is about, the most urgent first.
GROUPS = BROKEN, MISLEADING, WASTED, WEAK, UNPORTABLE = "broken", "misleading", "wasted", "weak", "unportable"
_GROUP_OF_KIND = {
    INVALID: WEAK,  # below an error, it goes against a recommendation only
    CONTRADICTION: MISLEADING,
    MEANING: MISLEADING,
    WASTE: WASTED,
    ADVICE: WEAK,
    PORTABILITY: UNPORTABLE,
}


class Place(Struct, gc=False):
    """One tool that needs a fix or, with no tool, the server itself."""

    server: ServerAudit
    tool: ToolAudit | None
    findings: list[Finding]
    losses: list[Loss]

    def parameters(self) -> list[str]:
        """The parameters, hints or words concerned."""
        if names := [name for loss in self.losses for name in loss.names]:
            return list(dict.fromkeys(names))
        paths = (parameter_path(pointer) for each in self.findings for pointer in each.pointers or [each.pointer])
        return list(dict.fromkeys(filter(None, paths)))

    def name(self, with_server: bool) -> str:
        server = shorten(self.server.name, 80)
        if self.tool is None:
            return server
        tool = shorten(self.tool.name, 130)
        return f"{server}/{tool}" if with_server else tool

    def is_known(self) -> bool:
        return bool(self.findings) and all(finding.known for finding in self.findings)


class Fix(Struct, gc=False):
    """One cause, and every place that has it."""

    rule: str
    group: str
    severity: str  # empty where it only costs points
    problem: str
    advice: str
    places: list[Place]
    points: float = 0.0  # that it adds to the mean score of all the tools
    tokens: int = 0  # that it saves

    def clients(self) -> list[str]:
        named = (client for place in self.places for finding in place.findings for client in finding.clients)
        return list(dict.fromkeys(named))

    def is_known(self) -> bool:
        return all(place.is_known() for place in self.places)

    def lines(self, limit: int | None = None, with_servers: bool = False, with_pointers: bool = False) -> list[str]:
        """Each tool, with what to change in it; tools that need the same share a line. New places come first."""
        is_all_known = self.is_known()
        names_by_detail = defaultdict(list)
        for place in sorted(self.places, key=Place.is_known)[:limit]:
            for detail in self._details(place, with_pointers):
                known = " (in the baseline)" if place.is_known() and not is_all_known else ""
                names_by_detail[detail + known].append(place.name(with_servers))
        return [f"{', '.join(names)}: {detail}".removesuffix(": ") for detail, names in names_by_detail.items()]

    def _details(self, place: Place, with_pointers: bool) -> list[str]:
        if not place.findings or (self.rule in LOSS_RULES and self.severity == NOTE and place.losses):
            return [", ".join(place.parameters())]
        details = []
        for finding in place.findings:
            pointers = finding.pointers or [finding.pointer]
            where = pointers if with_pointers else dict.fromkeys(map(parameter_path, pointers))
            is_in_the_message = self.group == WASTED and not with_pointers
            words = [f"({', '.join(filter(None, where))})"] if any(where) and not is_in_the_message else []
            for text, said_already in ((finding.message, self.problem), (finding.fix, self.advice)):
                if text != said_already:
                    words.append(shorten(text, MAX_MESSAGE))
            details.append(" ".join(words))
        return list(dict.fromkeys(details))


def ranked_fixes(servers: Sequence[ServerAudit]) -> list[Fix]:
    """A finding and the points that it costs are one fix. A client's fault is one fix per cause."""
    fixes: dict[tuple[str, ...], Fix] = {}
    tool_count = sum(len(server.tools) for server in servers)
    for server in servers:
        general, by_tool = findings_by_tool(server)
        _add_findings(fixes, server, None, general)
        for tool, findings in zip(server.tools, by_tool, strict=True):
            places = _add_findings(fixes, server, tool, findings)
            for loss in tool.losses:
                if loss.rule not in places:
                    fix = fixes.get((loss.rule,)) or fixes.setdefault((loss.rule,), _fix_for_loss(loss))
                    fix.places.append(Place(server, tool, [], []))
                    places[loss.rule] = fix
                fix = places[loss.rule]
                fix.places[-1].losses.append(loss)
                fix.points += gain(tool, loss) / tool_count
    return sorted(fixes.values(), key=_urgency)


def gain(tool: ToolAudit, loss: Loss) -> float:
    """What mending the loss adds to the tool's overall score."""
    return loss.points / sum([tool.scores[key] is not None for key in DIMENSIONS])


def _add_findings(
    fixes: dict[tuple[str, ...], Fix], server: ServerAudit, tool: ToolAudit | None, findings: list[Finding]
) -> dict[str, Fix]:
    """Returns the fixes that now end with this place, by rule."""
    by_cause = defaultdict(list)
    for finding in findings:
        by_cause[_cause(finding)].append(finding)
    added = {}
    for cause, alike in by_cause.items():
        fix = fixes.get(cause)
        if fix is None or _rank(alike[0].severity) < _rank(fix.severity):
            fix = fixes[cause] = _fix_for_finding(alike[0], fix)
        fix.places.append(Place(server, tool, alike, []))
        fix.tokens += sum([finding.tokens for finding in alike])
        added[fix.rule] = fix
    return added


def _cause(finding: Finding) -> tuple[str, ...]:
    if finding.kind == PORTABILITY:
        return finding.rule, finding.subject, finding.severity
    return (finding.rule,)


def _fix_for_finding(finding: Finding, milder: Fix | None) -> Fix:
    """It takes over what a milder fix of the same cause has gathered."""
    rule = RULES.get(finding.rule)  # a saved audit may have a rule that this release lacks
    has_own_cause = rule is None or (finding.kind == PORTABILITY and finding.subject)
    problem, advice = (finding.message, finding.fix) if has_own_cause or not rule else (rule.summary, rule.fix)
    group = BROKEN if finding.severity == ERROR else _GROUP_OF_KIND[finding.kind]
    fix = Fix(finding.rule, group, finding.severity, problem, advice, [])
    if milder:
        fix.places, fix.points, fix.tokens = milder.places, milder.points, milder.tokens
    return fix


def _fix_for_loss(loss: Loss) -> Fix:
    if loss.rule in RULES:
        return Fix(loss.rule, WEAK, "", RULES[loss.rule].summary, RULES[loss.rule].fix, [])
    if loss.rule in LOSS_RULES:
        return Fix(loss.rule, WEAK, "", f"{LOSS_RULES[loss.rule].summary}.", loss.fix, [])
    return Fix("", WEAK, "", "Points were lost under an earlier rubric.", "Audit the server again.", [])


def _rank(severity: str) -> int:
    return SEVERITIES.index(severity) if severity else len(SEVERITIES)


def _urgency(fix: Fix) -> tuple[object, ...]:
    is_mild = fix.severity not in (ERROR, WARNING)
    return fix.is_known(), GROUPS.index(fix.group), is_mild, -fix.points, -fix.tokens, -len(fix.places), fix.rule


def parameter_path(pointer: str) -> str:
    """`/inputSchema/properties/filter/items/properties/tag/enum` gives `filter.tag`."""
    names, steps = [], iter(pointer.split("/"))
    for step in steps:
        if step in ("properties", "$defs", "definitions"):
            names.append(unescaped(next(steps, "")))
    return ".".join(filter(None, names))


def verdict(servers: Sequence[ServerAudit], fixes: list[Fix], unread: int = 0) -> list[tuple[str, str]]:
    """What is broken, what misleads, what is wasted and the score, each as a label and a sentence.

    `unread` counts the sources that failed.
    """
    tools = [tool for server in servers for tool in server.tools]
    if not tools:
        return [("Not judged", "There are no tools.")]
    tokens = sum(server.tokens for server in servers)
    saved = min(tokens, sum(fix.tokens for fix in fixes))
    waste = f"About {saved:,} of {tokens:,} tokens ({saved / tokens:.0%})." if saved else ""
    lines = [
        ("Broken", _extent(fixes, BROKEN, len(tools))),
        ("Misleading", _extent(fixes, MISLEADING, len(tools))),
        ("Wasted", waste or f"None found, in about {tokens:,} tokens."),
    ]
    if any(fix.group == UNPORTABLE for fix in fixes):
        lines.append(("In some clients", _extent(fixes, UNPORTABLE, len(tools))))
    mean = sum(tool.scores["overall"] or 0 for tool in tools) / len(tools)
    lines.append(("Score", f"{servers[0].score} of 100." if len(servers) == 1 else f"{mean:.0f} of 100 per tool."))
    if any(server.is_partial for server in servers):
        lines.insert(0, ("Incomplete", "The list has more pages, whose tools were not audited."))
    elif unread:
        lines.insert(0, ("Incomplete", f"{counted(unread, 'source')} could not be read."))
    return lines


def _extent(fixes: list[Fix], group: str, tool_count: int) -> str:
    own = [fix for fix in fixes if fix.group == group]
    if not own:
        return "None found."
    affected = {id(place.tool) for fix in own for place in fix.places if place.tool}
    where = f"in {len(affected):,} of {counted(tool_count, 'tool')}" if affected else "in the list as a whole"
    return f"{counted(len(own), 'problem')}, {where}."


def circumstances(audit: Audit) -> list[str]:
    """Why a gate failed, and what was left out or turned off, so that silence is not taken for a clean result."""
    lines = [f"The gate failed: {blocker}." for blocker in audit.blockers]
    lines += [f"Not audited: {each.source}: {each.reason}" for each in audit.failed]
    if audit.disabled:
        lines.append(f"Rules turned off: {', '.join(audit.disabled)}.")
    return lines + audit.notices + [f"Skipped {each.source}: {each.reason}" for each in audit.skipped]


def ranking(servers: Iterable[ServerAudit]) -> list[tuple[int, ServerAudit]]:
    """The highest score first. Equal scores share a rank."""
    ordered = sorted(servers, key=lambda server: -(server.score or 0))
    first_with: dict[int | None, int] = {}
    return [(first_with.setdefault(server.score, place), server) for place, server in enumerate(ordered, 1)]


def severity_counts(server: ServerAudit) -> Counter[str]:
    return Counter(finding.severity for _, holder in server.holders() for finding in holder.findings)


def client_verdicts(findings: Sequence[Finding], clients: Iterable[str]) -> list[str]:
    """What the findings foresee of one tool, in each client."""
    verdicts: dict[str, str] = {}
    for severity, words in ((WARNING, "may refuse"), (ERROR, "refuses")):
        verdicts |= {client: words for each in findings if each.severity == severity for client in each.clients}
    return [verdicts.get(client, "accepts") for client in clients]

"""Applying a project's own severities and ignores to an audit's findings."""

from collections import Counter

from msgspec import structs

from bench_audit.findings import gravest_first, tool_index
from bench_audit.model import Audit, Finding, Ignored, ServerAudit
from bench_audit.settings import Ignore, Settings
from bench_core.text import counted


def tune(audit: Audit, settings: Settings) -> None:
    """An ignored finding moves to `audit.ignored`, with its reason. Scores stay as they are."""
    if not settings.severities and not settings.ignores:
        return
    matches: Counter[Ignore] = Counter()
    for server in audit.servers:
        for own_name, holder in server.holders():
            kept = []
            for finding in holder.findings:
                finding = _with_severity(finding, settings.severities)
                tool_name = own_name or _tool_concerned(server, finding)
                ignores = [each for each in settings.ignores if each.matches(server.name, tool_name, finding.rule)]
                matches.update(ignores)
                if ignores:
                    audit.ignored.append(Ignored(server.name, tool_name or None, finding, ignores[0].reason))
                else:
                    kept.append(finding)
            holder.findings = gravest_first(kept)
    audit.notices += [_notice(ignore, matches[ignore]) for ignore in settings.ignores]


def _tool_concerned(server: ServerAudit, finding: Finding) -> str:
    """The name of the one tool that a finding on the server is about, if there is such a one."""
    index = tool_index(finding)
    return "" if index is None else server.tools[index].name


def _with_severity(finding: Finding, severities: dict[str, str]) -> Finding:
    return structs.replace(finding, severity=severities[finding.rule]) if finding.rule in severities else finding


def _notice(ignore: Ignore, count: int) -> str:
    subject = "every rule" if ignore.rule == "*" else ignore.rule
    if ignore.tool != "*":
        subject += f" on {ignore.tool}"
    if ignore.server != "*":
        subject += f" in {ignore.server}"
    if not count:
        return f"The ignore of {subject} matches nothing; correct or remove it."
    return f"The ignore of {subject} leaves out {counted(count, 'finding')}: {ignore.reason}"

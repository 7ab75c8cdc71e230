"""The step of an audit that replays its lists. What a library really did overrules what the table foresaw."""

from collections.abc import Sequence

from msgspec.structs import replace

from bench_audit.clients.comparison import FINE, LOSES, REFUSES
from bench_audit.clients.libraries import Client
from bench_audit.clients.replay import run_clients
from bench_audit.findings import gravest_first
from bench_audit.model import ERROR, PORTABILITY, WARNING, Audit, Finding, Replay, ToolAudit
from bench_audit.sources.listing import Listing
from bench_core.fingerprint import fingerprint
from bench_core.text import counted

_RULES = {REFUSES: "library-refuses", LOSES: "library-loses"}


def add_replays(audit: Audit, listings: Sequence[Listing], clients: Sequence[Client], are_named: bool) -> None:
    """`listings` are those of the audit's servers, in order. A fault in a client that the user named is an error."""
    runs = run_clients(listings, clients)
    for number, server in enumerate(audit.servers):
        for index, tool in enumerate(server.tools):
            tool.replay = []
            for run in runs:
                outcome = run.outcomes[number][index]
                tool.replay.append(
                    Replay(run.client, run.version, outcome.verdict, outcome.sentences(), outcome.received)
                )
            unforeseen = [each for each in _unforeseen(tool, are_named) if each.rule not in audit.disabled]
            tool.findings = gravest_first(_not_disproved(tool) + unforeseen)


def _not_disproved(tool: ToolAudit) -> list[Finding]:
    fine = {replay.client for replay in tool.replay if replay.verdict == FINE}
    findings = []
    for finding in tool.findings:
        if finding.rule not in _RULES.values():
            findings.append(finding)
        elif clients := tuple(client for client in finding.clients if client not in fine):
            findings.append(replace(finding, clients=clients))
    return findings


def _unforeseen(tool: ToolAudit, are_named: bool) -> list[Finding]:
    reported = [each for each in tool.findings if each.rule in _RULES.values() or each.severity == ERROR]
    foreseen = {client for finding in reported for client in finding.clients}
    return [
        Finding(
            rule=_RULES[replay.verdict],
            severity=ERROR if are_named else WARNING,
            kind=PORTABILITY,
            pointer="",
            clients=(replay.client,),
            message=f"In the replay, {f'{replay.client} {replay.version}'.strip()} {_what_happened(replay)}",
            fix="Compare the tool with what came out, and avoid the form that the library changes.",
            source="",
            pointers=("",),
            fingerprint=fingerprint(_RULES[replay.verdict], tool.name, replay.client),
            subject=f"replay through {replay.client}",
        )
        for replay in tool.replay
        if replay.verdict != FINE and replay.client not in foreseen
    ]


def _what_happened(replay: Replay) -> str:
    if replay.verdict == REFUSES:
        return f"raises an error: {replay.changes[0]}"
    first, *others = replay.changes
    return f"{first}, with {counted(len(others), 'more change')}." if others else f"{first}."

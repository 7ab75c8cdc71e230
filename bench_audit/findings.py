"""From the faults that rules saw to findings: for the chosen clients, in order, and each with a fingerprint."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec

from bench_audit.client_names import CLIENTS, DEFAULT_CLIENTS, INHERITS
from bench_audit.engine import Fault, Rule
from bench_audit.model import ERROR, PORTABILITY, SEVERITIES, Finding, ServerAudit, into_tool
from bench_core.fingerprint import fingerprint
from bench_core.schema import unescaped

# In these lists, an entry's position is its meaning.
_TUPLES = ("prefixItems", "items")
# What tells an entry of any other list from its neighbours, and stays when its details are edited.
_IDENTIFYING_KEYS = ("name", "uri", "src", "$ref", "type", "const")


class Reporter:
    def __init__(self, named_clients: tuple[str, ...]) -> None:
        self.named = named_clients
        self.clients = named_clients or DEFAULT_CLIENTS
        self._affected: dict[tuple[str, ...], tuple[str, ...]] = {}

    def can_report(self, rule: Rule) -> bool:
        """False for a rule about other clients than the chosen ones, which need not run."""
        return rule.kind != PORTABILITY or bool(self._chosen_among(rule.clients or tuple(CLIENTS)))

    def findings(self, faults: Iterable[tuple[Rule, Fault]], tool_name: str, document: Any) -> list[Finding]:
        """`document` is where the pointers start. A valid form that no chosen client refuses is no finding."""
        findings = []
        seen: Counter[tuple[str, ...]] = Counter()
        for rule, fault in sorted(faults, key=lambda pair: pair[1].message):  # so that twins are numbered alike
            clients = self._chosen_among(rule.clients if fault.clients is None else fault.clients)
            if rule.kind == PORTABILITY and not clients:
                continue
            place = "" if fault.pointers else _lasting_pointer(document, fault.pointer)
            identity = (rule.id, tool_name, place, fault.subject)
            seen[identity] += 1
            finding = Finding(
                rule=rule.id,
                severity=ERROR if rule.error_when_named and self.named else fault.severity or rule.severity,
                kind=rule.kind,
                pointer=fault.pointer,
                clients=clients,
                message=fault.message,
                fix=fault.fix or rule.fix,
                source=fault.source or rule.source,
                pointers=fault.pointers or (fault.pointer,),
                fingerprint=fingerprint(*identity, str(seen[identity])),
                subject=fault.subject,
                tokens=fault.tokens,
            )
            findings.append(finding)
        return gravest_first(findings)

    def _chosen_among(self, clients: tuple[str, ...]) -> tuple[str, ...]:
        if clients not in self._affected:
            chosen = [name for name in self.clients if name in clients or INHERITS.get(name) in clients]
            self._affected[clients] = tuple(chosen)
        return self._affected[clients]


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda each: (SEVERITIES.index(each.severity), each.pointer, each.rule))


def _lasting_pointer(document: Any, pointer: str) -> str:
    """The pointer with each position in a list replaced by what stands there, so that reordering changes nothing."""
    steps = pointer.split("/")
    if not any(map(str.isdecimal, steps)):
        return pointer
    value = document
    for number, step in enumerate(steps[1:], 1):
        if isinstance(value, dict):
            value = value.get(unescaped(step))
        elif isinstance(value, list):
            value = value[int(step)]
            if steps[number - 1] not in _TUPLES:
                steps[number] = _entry_identity(value)
    return "/".join(steps)


def _entry_identity(entry: Any) -> str:
    if isinstance(entry, dict):
        entry = {key: entry[key] for key in _IDENTIFYING_KEYS if key in entry}
        if isinstance(entry.get("type"), list):
            entry["type"] = sorted(map(str, entry["type"]))
    return msgspec.json.encode(entry, order="sorted").decode()


def findings_by_tool(server: ServerAudit) -> tuple[list[Finding], list[list[Finding]]]:
    """The server's findings about no one tool; and for each tool, its own and the server's that point into it."""
    general: list[Finding] = []
    by_tool = [list(tool.findings) for tool in server.tools]
    for finding in server.findings:
        index = tool_index(finding)
        (general if index is None else by_tool[index]).append(finding)
    return general, by_tool


def tool_index(finding: Finding) -> int | None:
    """For a finding on a server: the one tool that all its pointers lead into, if there is one."""
    indexes = {into_tool(pointer)[0] for pointer in (finding.pointer, *finding.pointers)}
    return indexes.pop() if len(indexes) == 1 else None

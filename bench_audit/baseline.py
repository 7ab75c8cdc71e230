"""An earlier audit, which tells the findings that were already there from the new ones."""

import os
import re
from collections import Counter, defaultdict

from msgspec import structs

from bench_audit.model import Audit, Finding, ServerAudit
from bench_audit.saved import load_audit
from bench_core.errors import BenchError
from bench_core.text import counted


def read_baseline(path: str | os.PathLike[str]) -> Audit:
    try:
        return load_audit(path)
    except BenchError as error:
        raise BenchError(f"{error}; `audit --save-baseline` writes a baseline") from None


def mark_known(audit: Audit, baseline: Audit) -> None:
    pairs = _paired_servers(baseline, audit)
    if not pairs and not audit.failed:
        raise BenchError("the baseline shares no server with this audit; servers are paired by name")
    gone = sum(_mark_known(earlier, server) for earlier, server in pairs)
    known = Counter(finding.known for *_, finding in audit.findings())
    notice = f"Against the baseline: {counted(known[False], 'new finding')}, {known[True]:,} known."
    if gone:
        notice += f" Gone since: {gone:,}; renew the baseline, so that they cannot come back."
    audit.notices.append(notice)
    if any(earlier.requests for earlier, _ in pairs) and not any(server.requests for server in audit.servers):
        audit.notices.append("The baseline has requests, but this audit has none: tool search was not compared.")


def _paired_servers(baseline: Audit, audit: Audit) -> list[tuple[ServerAudit, ServerAudit]]:
    """By name. Two single servers are paired whatever their names, since a snapshot goes by its file's."""
    if len(baseline.servers) == len(audit.servers) == 1:
        return [(baseline.servers[0], audit.servers[0])]
    earlier = {server.name: server for server in baseline.servers}
    return [(earlier[server.name], server) for server in audit.servers if server.name in earlier]


def _mark_known(earlier: ServerAudit, server: ServerAudit) -> int:
    """Each earlier finding excuses one of today's, unless it has spread. Returns how many are left over."""
    unused: defaultdict[str, list[Finding]] = defaultdict(list)
    for name, holder in earlier.holders():
        for finding in holder.findings:
            unused[finding.fingerprint or _by_place(name, finding)].append(finding)

    def marked(name: str, finding: Finding) -> Finding:
        twins = unused[finding.fingerprint] or unused[_by_place(name, finding)]
        if twins and _places(finding) <= _places(twins.pop()):
            return structs.replace(finding, known=True)
        return finding

    for name, holder in server.holders():
        holder.findings = [marked(name, finding) for finding in holder.findings]
    return sum(map(len, unused.values()))


def _by_place(tool_name: str, finding: Finding) -> str:
    """What stands for a fingerprint in the first release's files, which have none."""
    return f"{finding.rule} {tool_name} {finding.pointer}"


def _places(finding: Finding) -> Counter[str]:
    """Without positions in lists, which change when a list is reordered."""
    return Counter(re.sub(r"/\d+(?=/|$)", "/", pointer) for pointer in finding.pointers or (finding.pointer,))

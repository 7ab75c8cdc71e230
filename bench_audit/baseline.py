"""An earlier audit, which tells the findings that were already there from the new ones."""

import os
from collections import Counter
from pathlib import Path

from msgspec import Struct, structs

from bench_audit.formats import counted
from bench_audit.model import Audit, Finding, RequestRank, ServerAudit
from bench_core.errors import BenchError
from bench_core.saved import Kind, SavedFile


class _Finding(Struct, gc=False):
    rule: str
    pointer: str
    fingerprint: str = ""  # the first release wrote none


class _Tool(Struct, gc=False):
    name: str
    findings: list[_Finding]


class SavedServer(Struct):
    """The little that a baseline needs of a saved audit's server."""

    name: str
    findings: list[_Finding]
    tools: list[_Tool]
    requests: list[RequestRank] = []


class _SavedAudit(Struct):
    servers: list[SavedServer]


class Baseline:
    """`path` is a saved audit's JSON, or the folder that holds it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        file = Path(path).expanduser()
        self._file = file / "audit.json" if file.is_dir() else file
        try:
            servers = SavedFile(self._file, Kind.AUDIT).decode(_SavedAudit).servers
        except BenchError as error:
            raise BenchError(f"{error}; a baseline is the output of `audit --format json`") from None
        self._servers = {server.name: server for server in servers}

    def pairs(self, audit: Audit) -> list[tuple[SavedServer, ServerAudit]]:
        """Servers are paired by name. Two single servers are paired anyway: a snapshot goes by its file's name."""
        if len(self._servers) == len(audit.servers) == 1:
            return list(zip(self._servers.values(), audit.servers, strict=True))
        return [(self._servers[server.name], server) for server in audit.servers if server.name in self._servers]

    def mark_known(self, audit: Audit) -> None:
        pairs = self.pairs(audit)
        if not pairs and not audit.failed:
            raise BenchError(f"{self._file}: the baseline shares no server with this audit")
        gone = sum(_mark_known(earlier, server) for earlier, server in pairs)
        known = Counter(finding.known for *_, finding in audit.findings())
        notice = f"Against the baseline: {counted(known[False], 'new finding')}, {known[True]:,} known."
        if gone:
            notice += f" Gone since: {gone:,}; renew the baseline, so that they cannot come back."
        audit.notices.append(notice)


def _mark_known(earlier: SavedServer, server: ServerAudit) -> int:
    """Each earlier finding excuses one of today's. Returns how many are left over."""
    saved = [("", finding) for finding in earlier.findings]
    saved += [(tool.name, finding) for tool in earlier.tools for finding in tool.findings]
    left = Counter(finding.fingerprint or (name, finding.rule, finding.pointer) for name, finding in saved)

    def marked(name: str, finding: Finding) -> Finding:
        places = [(name, finding.rule, pointer) for pointer in finding.pointers]
        identities = [finding.fingerprint] if left[finding.fingerprint] else places
        if not all(left[identity] for identity in identities):
            return finding
        left.subtract(identities)
        return structs.replace(finding, known=True)

    for name, holder in server.holders():
        holder.findings = [marked(name, finding) for finding in holder.findings]
    return left.total()

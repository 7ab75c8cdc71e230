"""An audit as tidy DataFrames, whose columns docs/audit.md lists. A name such as `007` stays text."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from msgspec.structs import asdict, astuple

from bench_audit.findings import findings_by_tool
from bench_audit.idioms import example, framework_of
from bench_audit.model import ERROR, NOTE, WARNING, Audit, Finding, Replay, ServerAudit, ToolAudit
from bench_audit.saved import load_audit
from bench_audit.summary import circumstances, client_verdicts, gain, ranked_fixes, ranking, severity_counts, verdict
from bench_core.tools.dimensions import DIMENSIONS
from bench_core.tools.losses import Loss
from effector_bench.results.saved import save_json

_SCORES = ("overall", *DIMENSIONS)
_RISKS = ("confusion_risk", "confusable_with", "argument_risk")
_TOOL = ("id", "server", "tool")


class AuditFrames:
    """Each frame is built on first use. A tool's `id` is its row in `tools`, since two tools may have one name."""

    def __init__(self, audit: Audit) -> None:
        self.audit = audit

    @cached_property
    def summary(self) -> "pd.Series[str]":
        """The verdict on all the servers together."""
        servers = self.audit.servers
        return pd.Series(dict(verdict(servers, ranked_fixes(servers), len(self.audit.failed))), name="verdict")

    @cached_property
    def circumstances(self) -> list[str]:
        return circumstances(self.audit)

    @cached_property
    def servers(self) -> pd.DataFrame:
        ranks = {server.name: rank for rank, server in ranking(self.audit.servers)}
        rows = []
        for server in self.audit.servers:
            counts = severity_counts(server)
            sizes = len(server.tools), server.tokens, counts[ERROR], counts[WARNING], counts[NOTE]
            rows.append((server.name, server.score, server.percentile, *sizes, ranks[server.name]))
        return _frame(rows, "server", "score", "percentile", "tools", "tokens", "errors", "warnings", "notes", "rank")

    @cached_property
    def tools(self) -> pd.DataFrame:
        rows = []
        for _, server, tool in self._each_tool():
            severities = [finding.severity for finding in tool.findings]
            scores = [tool.scores[key] for key in _SCORES]
            counts = severities.count(ERROR), severities.count(WARNING), tool.tokens
            risks = tool.confusion_risk, tool.confusable_with, tool.argument_risk
            rows.append((server.name, tool.name, *scores, *counts, *risks, tool.missing_words or []))
        columns = "server", "tool", *_SCORES, "errors", "warnings", "tokens", *_RISKS, "missing_words"
        numbers = dict.fromkeys((*_SCORES, "confusion_risk", "argument_risk"), float)
        return _frame(rows, *columns).astype(numbers).rename_axis("id")

    @cached_property
    def definitions(self) -> "pd.Series[Any]":
        """Apart from `tools`, since they take many times its memory."""
        listed = [tool.listed() for *_, tool in self._each_tool()]
        return pd.Series(listed, dtype=object, name="definition").rename_axis("id")

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        clients = self.audit.clients
        rows = (client_verdicts(tool.findings, clients) for *_, tool in self._each_tool())
        return _frame(rows, *clients).rename_axis("id")

    @cached_property
    def findings(self) -> pd.DataFrame:
        return _frame(self._finding_rows(), *_TOOL, *Finding.__struct_fields__).astype({"id": "Int64"})

    @cached_property
    def losses(self) -> pd.DataFrame:
        rows = (
            (key, server.name, tool.name, *astuple(loss), gain(tool, loss))
            for key, server, tool in self._each_tool()
            for loss in tool.losses
        )
        return _frame(rows, *_TOOL, *Loss.__struct_fields__, "gain")

    @cached_property
    def fixes(self) -> pd.DataFrame:
        rows = []
        for server in self.audit.servers:
            framework = framework_of(server)
            for rank, fix in enumerate(ranked_fixes([server]), 1):
                what = fix.rule, fix.group, fix.severity, fix.problem, fix.advice, example(fix, framework)
                gains = fix.points, fix.tokens, len(fix.places)
                rows.append((server.name, rank, *what, *gains, fix.lines(), fix.clients(), fix.is_known()))
        what_columns = "rule", "group", "severity", "problem", "fix", "example"
        return _frame(rows, "server", "rank", *what_columns, "points", "tokens", "tools", "where", "clients", "known")

    @cached_property
    def replays(self) -> pd.DataFrame:
        rows = (
            (key, server.name, tool.name, *astuple(replay))
            for key, server, tool in self._each_tool()
            for replay in tool.replay
        )
        return _frame(rows, *_TOOL, *Replay.__struct_fields__)

    def _finding_rows(self) -> Iterator[tuple[object, ...]]:
        first_id = 0
        for server in self.audit.servers:
            general, by_tool = findings_by_tool(server)
            yield from ((None, server.name, None, *astuple(finding)) for finding in general)
            for key, (tool, findings) in enumerate(zip(server.tools, by_tool, strict=True), first_id):
                yield from ((key, server.name, tool.name, *astuple(finding)) for finding in findings)
            first_id += len(server.tools)

    def _each_tool(self) -> Iterator[tuple[int, ServerAudit, ToolAudit]]:
        pairs = ((server, tool) for server in self.audit.servers for tool in server.tools)
        return ((key, server, tool) for key, (server, tool) in enumerate(pairs))


def audit_frames(audit: Audit | str | Path) -> AuditFrames:
    """Frames of what `bench_audit.audit` returned, or of a saved `audit.json`."""
    return AuditFrames(audit if isinstance(audit, Audit) else load_audit(audit))


frames_of_audit = audit_frames  # its name in `effector_bench`, where `audit_frames` is this module


def save_audit(audit: Audit, folder: str | Path) -> None:
    """As `audit.json`, the file that `audit --format json --out` writes."""
    save_json(Path(folder, "audit.json"), asdict(audit))


def _frame(rows: Iterable[Iterable[object]], *names: str) -> pd.DataFrame:
    """Built by column, which takes half the memory."""
    columns: dict[str, Any] = {name: [] for name in names}
    for row in rows:
        for column, value in zip(columns.values(), row, strict=True):
            column.append(value)
    for name in names:
        columns[name] = pd.Series(columns[name])
    return pd.DataFrame(columns, copy=False)

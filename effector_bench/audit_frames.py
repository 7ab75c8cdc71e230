"""An audit as tidy DataFrames. They are built from typed rows, so a name such as `007` stays text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd
from msgspec.structs import astuple

from bench_audit.formats import gains, verdict
from bench_audit.model import ERROR, WARNING, Audit, Finding, ServerAudit
from bench_core.tools.dimensions import DIMENSIONS
from effector_bench.results.saved import decode_rows, load_rows

_SCORES = ("overall", *DIMENSIONS)


class _SavedAudit(msgspec.Struct):
    clients: tuple[str, ...]
    disabled: tuple[str, ...]
    servers: list[msgspec.Raw]


@dataclass(frozen=True)
class AuditFrames:
    """A tool's `id` is its row in `tools`, and joins the frames: two tools may have one name."""

    servers: pd.DataFrame  # a row per server
    tools: pd.DataFrame  # per tool, with a column per dimension; NaN where that does not apply
    verdicts: pd.DataFrame  # per tool, with a column per client: accepts, may refuse or refuses
    findings: pd.DataFrame  # per finding; one about a whole list has no id and no tool
    losses: pd.DataFrame  # per loss that can be mended, with its `gain` in the tool's overall score


def audit_frames(audit: Audit | str | Path) -> AuditFrames:
    """Frames of what `bench_audit.audit` returned, or of a saved `audit.json`."""
    if not isinstance(audit, Audit):
        audit = load_audit(audit)
    servers, verdicts, losses = [], [], []
    tools: list[tuple[object, ...]] = []
    findings: list[tuple[object, ...]] = []
    for server in audit.servers:
        servers.append((server.name, server.score, server.percentile, len(server.tools), server.tokens))
        findings += [(None, server.name, None, *_finding(each)) for each in server.findings]
        for tool in server.tools:
            key = len(tools), server.name, tool.name
            severities = [each.severity for each in tool.findings]
            counts = severities.count(ERROR), severities.count(WARNING), tool.tokens
            scores = (tool.scores[name] for name in _SCORES)
            tools.append((*key[1:], *scores, *counts, tool.confusion_risk, tool.confusable_with, tool.argument_risk))
            verdicts.append([verdict(tool.findings, client) for client in audit.clients])
            findings += [(*key, *_finding(each)) for each in tool.findings]
            losses += [(*key, loss.dimension, loss.points, loss.reason, loss.fix, gain) for loss, gain in gains(tool)]
    risks = ["confusion_risk", "confusable_with", "argument_risk"]
    return AuditFrames(
        pd.DataFrame(servers, columns=["server", "score", "percentile", "tools", "tokens"]),
        pd.DataFrame(tools, columns=["server", "tool", *_SCORES, "errors", "warnings", "tokens", *risks])
        .astype(dict.fromkeys((*_SCORES, "confusion_risk", "argument_risk"), float))
        .rename_axis("id"),
        pd.DataFrame(verdicts, columns=list(audit.clients)).rename_axis("id"),
        pd.DataFrame(findings, columns=["id", "server", "tool", *Finding.__struct_fields__]).astype({"id": "Int64"}),
        pd.DataFrame(losses, columns=["id", "server", "tool", "dimension", "points", "reason", "fix", "gain"]),
    )


def load_audit(path: str | Path) -> Audit:
    """A saved `audit.json`. It is read a server at a time, and equal losses and findings are kept once."""
    saved = load_rows(path, _SavedAudit)
    once: dict[Any, Any] = {}
    servers = [_share(decode_rows(raw, ServerAudit, path), once) for raw in saved.servers]
    return Audit(saved.clients, saved.disabled, servers)


def _share(server: ServerAudit, once: dict[Any, Any]) -> ServerAudit:
    for tool in server.tools:
        tool.losses = [once.setdefault(loss, loss) for loss in tool.losses]
        tool.findings = [once.setdefault(finding, finding) for finding in tool.findings]
    return server


def _finding(finding: Finding) -> tuple[object, ...]:
    return tuple(list(value) if isinstance(value, tuple) else value for value in astuple(finding))

"""Opening a saved audit, which may be hundreds of megabytes."""

import os
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from bench_audit.model import Audit, Finding, ServerAudit
from bench_core.saved import Kind, SavedFile
from bench_core.tools.losses import Loss

Row = TypeVar("Row", Finding, Loss)


class _Undecoded(Struct):
    servers: list[Raw]


def audit_file(path: str | os.PathLike[str]) -> Path:
    """`path` is a saved audit's JSON, or the folder that holds it."""
    file = Path(path).expanduser()
    return file / "audit.json" if file.is_dir() else file


def load_audit(path: str | os.PathLike[str]) -> Audit:
    """A saved `audit.json`, or the folder that holds one."""
    saved = SavedFile(audit_file(path), Kind.AUDIT)
    audit = saved.decode(Audit, Raw(msgspec.json.encode(saved.outline | {"servers": []})))
    # Findings and losses repeat the same few texts. Keeping each once takes a third of the memory.
    kept: dict[Any, Any] = {}
    for part in saved.decode(_Undecoded).servers:
        server = saved.decode(ServerAudit, part)
        server.findings = [_sharing(finding, kept) for finding in server.findings]
        for tool in server.tools:
            tool.findings = [_sharing(finding, kept) for finding in tool.findings]
            tool.losses = [_sharing(loss, kept) for loss in tool.losses]
            tool.definition = tool.definition.copy()  # or it would hold on to the whole file
        audit.servers.append(server)
    return audit


def _sharing(row: Row, kept: dict[Any, Any]) -> Row:
    """An equal row, made of the texts and tuples that are kept already."""
    values = msgspec.structs.astuple(row)
    return type(row)(*[kept.setdefault(value, value) if isinstance(value, str | tuple) else value for value in values])

"""Opening a saved audit, which may be hundreds of megabytes."""

import os
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from bench_audit.memory import SharedTexts
from bench_audit.model import Audit, ServerAudit
from bench_core.saved import Kind, SavedFile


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
    texts = SharedTexts()
    for part in saved.decode(_Undecoded).servers:
        server = saved.decode(ServerAudit, part)
        texts.share(server)
        for tool in server.tools:
            tool.definition = tool.definition.copy()  # or it would hold on to the whole file
        audit.servers.append(server)
    return audit

"""Keeping a large audit small, and the garbage collector out of its way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec import structs

from bench_audit.model import Finding, ServerAudit
from bench_core.tools.losses import Loss

Row = TypeVar("Row", Finding, Loss)


class SharedTexts:
    """Findings and losses repeat the same texts, of which a worker or a saved file gives a copy each time."""

    def __init__(self) -> None:
        self._kept: dict[Any, Any] = {}

    def share(self, server: ServerAudit) -> None:
        """The server stays equal to what it was, but its texts are those of the servers before it."""
        for _, holder in server.holders():
            holder.findings = [self._shared(finding) for finding in holder.findings]
        for tool in server.tools:
            tool.losses = [self._shared(loss) for loss in tool.losses]

    def _shared(self, row: Row) -> Row:
        keep = self._kept.setdefault
        return type(row)(
            *[keep(each, each) if isinstance(each, str | tuple) else each for each in structs.astuple(row)]
        )


@contextmanager
def collector_paused() -> Iterator[None]:
    """What is read of a server lives until its audit ends, so garbage is looked for once, at that end."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.collect(generation=0)
        gc.enable()

"""The part of an audit's report that shows what real libraries made of the tools."""

from collections import Counter, defaultdict
from difflib import unified_diff
from typing import Any

import msgspec

from bench_audit.clients.comparison import FINE, LOSES, VERDICTS, as_tool
from bench_audit.model import Audit, Replay, ToolAudit
from bench_core.loose import table_at
from bench_core.text import shorten
from effector_bench.output.document import Document, Heading, Items, Paragraph, Preformatted, Table, first_items

# For each library, without --verbose:
MAX_CHANGES = 8
MAX_DIFFERENCE_LINES = 40


def replay_document(audit: Audit, verbose: bool) -> Document:
    """Empty unless the tools were replayed. Without `verbose`, each library shows one tool's difference."""
    by_library: defaultdict[str, list[tuple[str, ToolAudit, Replay]]] = defaultdict(list)
    for server in audit.servers:
        for tool in server.tools:
            name = shorten(tool.name if len(audit.servers) == 1 else f"{server.name}/{tool.name}", 80)
            for replay in tool.replay:
                by_library[_library(replay)].append((name, tool, replay))
    if not by_library:
        return []
    counts = {library: Counter(replay.verdict for _, _, replay in rows) for library, rows in by_library.items()}
    rows = [[library, *(count[verdict] for verdict in VERDICTS)] for library, count in counts.items()]
    document: Document = [
        Heading("Tools sent through the real libraries"),
        Table(["Library", "Fine", "Lose meaning", "Refused"], rows),
    ]
    for library, replays in by_library.items():
        if counts[library][FINE] < len(replays):
            document += [Heading(library, 2), *_faults(replays, verbose)]
    if not verbose:
        document.append(Paragraph("--tool NAME shows what the model would receive of any one tool."))
    return document


def tool_replay_document(tool: ToolAudit) -> Document:
    """All that each library made of one tool."""
    document: Document = []
    for replay in tool.replay:
        document += [Heading(f"Through {_library(replay)}: {replay.verdict}", 2), Items(replay.changes)]
        if replay.received is not None:
            lines = _difference(tool, replay, context=1000)
            document.append(Preformatted("\n".join(lines)) if lines else Paragraph("It arrives unchanged."))
    return document


def _faults(replays: list[tuple[str, ToolAudit, Replay]], verbose: bool) -> Document:
    lines = [f"{name}: {'; '.join(replay.changes)}" for name, _, replay in replays if replay.changes]
    document: Document = [Items(lines if verbose else first_items([shorten(line, 300) for line in lines], MAX_CHANGES))]
    changed = [(tool, replay) for _, tool, replay in replays if replay.verdict == LOSES and replay.received]
    for tool, replay in changed if verbose else sorted(changed, key=lambda pair: pair[0].tokens)[:1]:
        difference = _difference(tool, replay, context=3)
        if len(difference) > MAX_DIFFERENCE_LINES and not verbose:
            difference[MAX_DIFFERENCE_LINES:] = ["…"]
        document.append(Preformatted("\n".join(difference)))
    return document


def _difference(tool: ToolAudit, replay: Replay, context: int) -> list[str]:
    """The listed tool against what the model receives, both under MCP's keys."""
    before, after = _lines(tool.listed()), _lines(as_tool(replay.received))
    titles = (f"{shorten(tool.name, 80)}, as listed", "as the model receives it")
    return [line for line in unified_diff(before, after, *titles, n=context, lineterm="") if not line.startswith("@@")]


def _lines(tool: Any) -> list[str]:
    return msgspec.json.format(msgspec.json.encode(table_at(tool), order="sorted")).decode().split("\n")


def _library(replay: Replay) -> str:
    return f"{replay.client} {replay.version}".strip()

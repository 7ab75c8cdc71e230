"""The tool searches of real clients: what each reads of a tool, and how many tools it shows the model."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from bench_audit.search import words
from bench_audit.search.bm25 import Index
from bench_core.loose import table_at, text_of


class Entry(NamedTuple):
    """What a search can read of one tool."""

    name: str
    title: str
    description: str
    parameters: dict[str, str]  # the top-level ones, each with its description
    server: str
    instructions: str  # the server's


def entry_of(tool: Any, server: str = "", instructions: str = "") -> Entry:
    fields = table_at(tool)
    properties = table_at(table_at(fields, "inputSchema"), "properties")
    return Entry(
        name=text_of(fields.get("name")),
        title=text_of(fields.get("title")),
        description=text_of(fields.get("description")),
        parameters={name: text_of(table_at(schema).get("description")) for name, schema in properties.items()},
        server=server,
        instructions=instructions,
    )


def own_text(entry: Entry) -> str:
    return " ".join([entry.name, entry.description, *entry.parameters, *entry.parameters.values()])


def codex_text(entry: Entry) -> str:
    """Codex has three spellings of a tool's name: with the server's prefix, made safe to call, and as listed."""
    safe_server, safe_name = (re.sub(r"[^A-Za-z0-9_]", "_", name) for name in (entry.server, entry.name))
    names = [f"mcp__{safe_server}__{safe_name}", safe_name, entry.name, entry.server]
    return " ".join([*names, entry.title, entry.description, entry.instructions, *entry.parameters])


class FastMcpSearch:
    """`BM25SearchTransform` of FastMCP 4.2."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._index = Index((words.fastmcp_tool_words(own_text(entry)) for entry in entries), saturation=1.5)

    def rank(self, request: str, tool: int) -> int | None:
        """Tools with equal scores stay in the order of the list."""
        scores = self._index.scores(words.fastmcp_request_words(request))
        own = scores[tool]
        ahead = np.count_nonzero(scores[:tool] >= own) + np.count_nonzero(scores[tool:] > own)
        return int(ahead) + 1 if own else None


class CodexSearch:
    """Codex's `tool_search`, which is built on the bm25 crate."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._index = Index((words.codex_words(codex_text(entry)) for entry in entries), saturation=1.2)

    def rank(self, request: str, tool: int) -> int | None:
        """Codex returns tools with equal scores in any order, so this is the last place that the tool may get."""
        scores = self._index.scores(words.codex_words(request))
        return int(np.count_nonzero(scores >= scores[tool])) if scores[tool] else None


SEARCHES: dict[str, Callable[[Sequence[Entry]], FastMcpSearch | CodexSearch]] = {
    "fastmcp": FastMcpSearch,
    "codex": CodexSearch,
}


class Rivals:
    """Which tool a request could be taken for. Like a model, and unlike either client, it reads names as words."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._index = Index((words.stemmed_words(own_text(entry)) for entry in entries), saturation=1.5)

    def rival(self, request: str, tool: int) -> int | None:
        """The best match among the other tools, if it matches at all, and as well as this one or better."""
        scores = self._index.scores(words.stemmed_words(request))
        own = scores[tool]
        scores[tool] = 0
        best = int(scores.argmax())
        return best if scores[best] and scores[best] >= own else None

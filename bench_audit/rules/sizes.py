"""Texts, schemas and numbers that are too large for some client. The limits are in client_limits.py."""

from collections.abc import Iterator
from typing import Any

import msgspec

from bench_audit.citations import GITHUB
from bench_audit.client_limits import (
    DESCRIPTION,
    KEPT_TEXT,
    REPETITION,
    SCHEMA_BYTES,
    clients_limiting,
    lowest_limit,
    past_limits,
)
from bench_audit.client_names import CLAUDE
from bench_audit.engine import Fault, node_rule, server_rule, tool_rule
from bench_audit.model import ADVICE, ERROR, NOTE, PORTABILITY, WARNING
from bench_audit.subjects import Node, Server, Tool
from bench_audit.values import shown
from bench_core.loose import list_of, table_at, text_of
from bench_core.schema import DEFINITIONS

MAX_DEPTH = 10

_COUNTS = ("minLength", "maxLength", "minItems", "maxItems")
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", *_COUNTS)
_HOLD_NUMBERS = (*_BOUNDS, "default", "const", "enum")
_DROPPED_BY_CODEX = frozenset((*_BOUNDS, "title", "default", "examples", "format", "pattern", "$schema"))
_PAST_64_BITS = 2**63 - 512  # the least integer that JavaScript rounds to one that needs more
_WRITTEN_WITH_EXPONENT = 1e21  # JavaScript writes smaller whole numbers as integers


@tool_rule(
    PORTABILITY,
    NOTE,
    clients=clients_limiting(DESCRIPTION),
    source=GITHUB + "getsentry/sentry-mcp/issues/106",
    reported="2025-04",
)
def long_description(tool: Tool) -> Iterator[Fault]:
    """The description is over 1,024 characters, which some OpenAI models refused in 2025, mostly through Azure.

    Fix: Move details into the parameters' descriptions.
    """
    return _past_description_limits(DESCRIPTION, tool)


@tool_rule(
    PORTABILITY,
    WARNING,
    clients=clients_limiting(KEPT_TEXT),
    source=GITHUB + "anthropics/claude-code/issues/87650",
    reported="2026-08",
)
def description_cut(tool: Tool) -> Iterator[Fault]:
    """The description is over 2,048 characters, so Claude Code cuts it without a word.

    The model never reads the rest, where warnings and examples often stand.

    Fix: Put what matters first, and move details into the parameters' descriptions.
    """
    return _past_description_limits(KEPT_TEXT, tool)


def _past_description_limits(what: str, tool: Tool) -> Iterator[Fault]:
    description = text_of(tool.fields.get("description"))
    if description.strip():
        yield from past_limits(what, len(description), "/description", "The description has {} characters")


@server_rule(
    PORTABILITY,
    WARNING,
    clients=clients_limiting(KEPT_TEXT),
    source=GITHUB + "nexu-io/open-design/issues/7098",
    reported="2026-08",
)
def instructions_cut(server: Server) -> Iterator[Fault]:
    """The server's instructions are over 2,048 characters, so Claude Code cuts them without a word.

    Fix: Put what matters first, and move the rest into the tools' descriptions.
    """
    length = len(server.listing.instructions or "")
    return past_limits(KEPT_TEXT, length, "/instructions", "The instructions have {} characters")


@tool_rule(
    PORTABILITY,
    WARNING,
    clients=clients_limiting(SCHEMA_BYTES),
    source=GITHUB + "openai/codex/issues/43902",
    reported="2026-09",
)
def large_schema(tool: Tool) -> Iterator[Fault]:
    """The inputSchema is over 5,000 bytes, so Codex shrinks it.

    It drops every description in the schema first, then the definitions, deep objects and unions. The size is an
    estimate, without spaces, unused definitions, and the keywords that Codex never sends, such as titles and bounds.

    Fix: Shorten the parameters' descriptions, or split the tool.
    """
    if not tool.input or (size := _bytes(tool.input.root)) <= lowest_limit(SCHEMA_BYTES):
        return
    schema_map = tool.input.map
    size -= sum(_bytes(schema_map.nodes[pointer]) for pointer in schema_map.unused())
    for node in map(table_at, schema_map.used_nodes().values()):
        size -= sum(_bytes({key: node[key]}) - 1 for key in _DROPPED_BY_CODEX.intersection(node))
    yield from past_limits(SCHEMA_BYTES, size, "/inputSchema", "The schema has about {} bytes")


def _bytes(value: Any) -> int:
    return len(msgspec.json.encode(value))


@tool_rule(ADVICE, WARNING, source=GITHUB + "anomalyco/opencode/issues/50297", reported="2026-09")
def deep_schema(tool: Tool) -> Iterator[Fault]:
    """The inputSchema nests more than 10 subschemas deep, as it is written.

    Meta's API then refuses the whole request. Gemini refuses deep schemas too, at a depth that it does not state.

    Fix: Flatten the schema, or split the tool.
    """
    if not tool.input or len(tool.input.map.nodes) <= MAX_DEPTH:
        return
    depths = {"": 1}
    for pointer in filter(None, tool.input.map.nodes):
        parent, holder = tool.input.map.parent(pointer)
        depths[pointer] = 1 if holder in DEFINITIONS else depths.get(parent, 0) + 1
    if too_deep := sorted(f"/inputSchema{pointer}" for pointer, depth in depths.items() if depth == MAX_DEPTH + 1):
        yield Fault(
            "/inputSchema", f"The schema is {max(depths.values()):,} deep.", pointers=("/inputSchema", *too_deep)
        )


@node_rule(
    PORTABILITY,
    ERROR,
    clients=CLAUDE,
    source=GITHUB + "RevenueCat/ai-toolkit/issues/26",
    reported="2026-06",
    keywords=_HOLD_NUMBERS,
    inputs_only=True,
)
def huge_integer(node: Node) -> Iterator[Fault]:
    """A bound or value is at or past the end of the 64-bit integers.

    The whole request is refused. Even the largest such integer fails, as JavaScript hosts round it up. Example:
    `"maximum": 9223372036854775807`.

    Fix: Remove the bound, or keep it within 9007199254740991.
    """
    for key, value in node.keywords.items():
        if key in _HOLD_NUMBERS and any(map(_is_huge, list_of(value) or [value])):
            yield Fault(f"/{key}", f"{key} is {shown(value)}.")


def _is_huge(value: Any) -> bool:
    if isinstance(value, float):
        return _PAST_64_BITS <= abs(value) < _WRITTEN_WITH_EXPONENT
    return isinstance(value, int) and abs(value) >= _PAST_64_BITS


@node_rule(
    PORTABILITY,
    WARNING,
    clients=clients_limiting(REPETITION),
    source=GITHUB + "firecrawl/firecrawl/issues/4512",
    reported="2026-09",
    keywords=_COUNTS,
    inputs_only=True,
)
def large_repetition(node: Node) -> Iterator[Fault]:
    """A limit on a length or a count is 2,000 or more.

    llama.cpp turns it into a grammar that is too large, and refuses the whole request. A string that is itself a
    parameter often passes, so there it is a note.

    Fix: State the limit in the description, and check it in the server.
    """
    severity = NOTE if node.is_parameter and "string" in node.types else WARNING
    for key in _COUNTS:
        if isinstance(count := node.keywords.get(key), int):
            for fault in past_limits(REPETITION, count, f"/{key}", f"{key} is {{}}"):
                yield fault._replace(severity=severity)

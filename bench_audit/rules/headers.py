"""`x-mcp-header`, which asks a client to copy an argument into an HTTP header."""

import re
from collections.abc import Iterator

from bench_audit.citations import MCP_TOOLS
from bench_audit.client_names import PYTHON, TYPESCRIPT
from bench_audit.engine import Fault, node_rule, tool_rule
from bench_audit.model import ERROR, INVALID
from bench_audit.subjects import Node, Tool
from bench_audit.values import shown

_KEYWORD = "x-mcp-header"
_HEADER_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
_THROUGH_PROPERTIES = re.compile(r"(/properties/[^/]*)+")


@node_rule(INVALID, ERROR, clients=(TYPESCRIPT, PYTHON), source=MCP_TOOLS, keywords=(_KEYWORD,), inputs_only=True)
def invalid_header(node: Node) -> Iterator[Fault]:
    """An x-mcp-header is no header name, or stands where MCP does not allow one.

    A client that connects over HTTP must then drop the tool, as version 2 of both SDKs does.

    Fix: Use letters, digits and hyphens, on a string, integer or boolean that is reached through properties alone.
    """
    name = node.keywords[_KEYWORD]
    if not isinstance(name, str) or not _HEADER_NAME.fullmatch(name):
        problem = "is not a header name"
    elif not _THROUGH_PROPERTIES.fullmatch(node.pointer):
        problem = "is not on a property that is reached through properties alone"
    elif node.keywords.get("type") not in ("string", "integer", "boolean"):
        problem = "is on a value whose type is not string, integer or boolean"
    else:
        return
    yield Fault(f"/{_KEYWORD}", f"{shown(name)} {problem}.")


@tool_rule(INVALID, ERROR, clients=(TYPESCRIPT, PYTHON), source=MCP_TOOLS)
def repeated_header(tool: Tool) -> Iterator[Fault]:
    """Two properties have the same x-mcp-header, whatever its case.

    A client that connects over HTTP must then drop the tool.

    Fix: Give each a name of its own.
    """
    if tool.input:
        for pointer, name in tool.input.repeats(_KEYWORD, str.lower):
            yield Fault(pointer, f"{shown(name)} is also the header of an earlier property.")

"""What clients demand of any tool. The judge of compiled tools and the audit both read these."""

from typing import Any

NAME_CHARACTERS = "A-Za-z0-9_-"  # as in a regular expression's [...]
MAX_NAME_LENGTH = 64
MCP_TOOL_KEYS = ("name", "title", "description", "icons", "inputSchema", "outputSchema", "annotations", "_meta")
RESERVED_META_PREFIX = r"[^./]+\.(?:mcp|modelcontextprotocol)(?:\.[^/]*)?/"  # of a key in `_meta`
OPENAI_TOOL_KEYS = ("type", "function", "name", "description", "parameters", "strict")


def is_array_without_items(schema: dict[str, Any]) -> bool:
    """`type` may be a list, as in `["array", "null"]`."""
    stated = schema.get("type")
    return "items" not in schema and "array" in (stated if isinstance(stated, list) else [stated])

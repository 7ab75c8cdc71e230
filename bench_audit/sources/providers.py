"""Tools saved in a provider's form, given MCP's keys."""

import re
from typing import Any

from bench_core.contract import Json
from bench_core.loose import table_at, text_of

SCHEMA_KEYS = ("inputSchema", "input_schema", "parameters", "parametersJsonSchema", "parameters_json_schema")
GEMINI_LIST_KEYS = ("functionDeclarations", "function_declarations")

_GEMINI_COUNTS = {f"{end}{what}" for end in ("min", "max") for what in ("Items", "Length", "Properties")}


def form_of(tool: Any) -> str:
    """Whose form a tool has by itself. Gemini's is also known by the list around it."""
    if not isinstance(tool, dict) or "inputSchema" in tool:
        return "mcp"
    if tool.get("type") == "function":
        return "openai"
    if "input_schema" in tool:
        return "anthropic"
    has_json_schema = "parametersJsonSchema" in tool or "parameters_json_schema" in tool
    if has_json_schema or table_at(tool, "parameters").get("type") == "OBJECT":
        return "gemini"
    return "openai" if "parameters" in tool or "function" in tool else "mcp"


def as_mcp(tool: Any, form: str) -> Any:
    if form == "mcp" or not isinstance(tool, dict) or "inputSchema" in tool:
        return tool
    may_lack_parameters = form == "gemini" or tool.get("type") == "function"
    tool = _from_gemini(tool) if form == "gemini" else dict(table_at(tool, "function") or tool)
    if tool.get("type") == "function":
        del tool["type"]
    tool.pop("strict", None)  # a choice of the request, not a part of the tool
    if key := next((key for key in SCHEMA_KEYS if key in tool), None):
        tool["inputSchema"] = tool.pop(key)
    if may_lack_parameters and tool.get("inputSchema") is None:
        tool["inputSchema"] = {"type": "object", "properties": {}}
    if "output_schema" in tool:
        tool.setdefault("outputSchema", tool.pop("output_schema"))
    return tool


def _from_gemini(declaration: Json) -> Json:
    tool = {key: value for key, value in declaration.items() if value is not None}
    if "parameters" in tool:
        tool["parameters"] = _json_schema(tool["parameters"])
    return tool


def _json_schema(gemini_schema: Any) -> Any:
    """Gemini writes types in capitals and counts as text. Its Python library adds nulls, and snake-case keys."""
    if not isinstance(gemini_schema, dict):
        return gemini_schema
    schema: Json = {}
    for key, value in gemini_schema.items():
        key = re.sub(r"(?<=[a-z])_([a-z])", lambda match: match[1].upper(), key)
        if value is None:
            continue
        if key == "type" and text_of(value).isupper():
            value = value.lower()
        elif key in _GEMINI_COUNTS and re.fullmatch(r"[0-9]{1,19}", text_of(value)):
            value = int(value)
        elif key in ("items", "additionalProperties"):
            value = _json_schema(value)
        elif key == "anyOf" and isinstance(value, list):
            value = [_json_schema(each) for each in value]
        elif key in ("properties", "defs") and isinstance(value, dict):
            value = {name: _json_schema(each) for name, each in value.items()}
        schema[key] = value
    return schema

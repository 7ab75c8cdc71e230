"""JSON values against a schema's types, enums and bounds."""

from typing import Any

import msgspec

from bench_core.contract import Json
from bench_core.loose import strings_of

TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
# Per type: the keywords that bound a value, or its size, from below and from above.
BOUNDS = {
    "number": ("minimum", "maximum"),
    "integer": ("minimum", "maximum"),
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
    "object": ("minProperties", "maxProperties"),
}
_EXCLUSIVE = {"minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum"}
_TYPE_NAMES = {str: "string", int: "integer", float: "number", bool: "boolean", list: "array", dict: "object"}

Bound = tuple[float, bool]  # a limit, and whether it is exclusive; the greater bound is the tighter


def type_of(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return "integer"
    return _TYPE_NAMES.get(type(value), "null")


def declared_types(node: Json) -> list[str]:
    """Empty if the node names no type that exists."""
    kind: Any = node.get("type")
    types = [kind] if kind in TYPES else [name for name in strings_of(kind) if name in TYPES]
    return [*types, "null"] if types and node.get("nullable") is True else types


def is_among(kind: str, types: list[str]) -> bool:
    return not types or kind in types or (kind == "integer" and "number" in types)


def listed_values(node: Json) -> list[Any] | None:
    if "const" in node:
        return [node["const"]]
    return node["enum"] if isinstance(node.get("enum"), list) else None


def identity(value: Any) -> bytes:
    """Equal for equal JSON values: 1 is 1.0 but not true, and key order does not count."""
    return msgspec.json.encode(int(value) if type_of(value) == "integer" else value, order="sorted")


def bound(node: Json, keyword: str) -> Bound | None:
    """The node's limit of one kind, in either draft's spelling. An upper limit is negated."""
    sign = -1 if keyword.startswith("max") else 1
    inclusive, exclusive = node.get(keyword), node.get(_EXCLUSIVE.get(keyword, ""))
    limits = ((inclusive, exclusive is True), (exclusive, True))
    return max(((sign * limit, is_open) for limit, is_open in limits if type(limit) in (int, float)), default=None)  # type: ignore[operator]


def is_within(value: Any, node: Json) -> bool:
    if (kind := type_of(value)) not in BOUNDS:
        return True
    size = len(value) if isinstance(value, str | list | dict) else value
    low, high = (bound(node, keyword) for keyword in BOUNDS[kind])
    return not (low and low > (size, False)) and not (high and high > (-size, False))


def shown(value: Any) -> str:
    """A value as JSON, short enough for a message."""
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= 80 else f"{text[:79]}…"


def some(values: list[Any]) -> str:
    return ", ".join(map(shown, values[:5])) + (f" and {len(values) - 5:,} more" if len(values) > 5 else "")

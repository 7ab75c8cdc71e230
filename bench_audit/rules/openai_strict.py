"""The further limits of OpenAI's strict mode."""

from collections.abc import Iterator

from bench_audit.client_names import STRICT
from bench_audit.engine import Fault, Options, node_rule, tool_rule
from bench_audit.model import ERROR, PORTABILITY
from bench_audit.subjects import Node, Tool
from bench_audit.values import shown
from bench_core.loose import list_of, strings_of, table_at, text_of
from bench_core.schema import step

MAX_LEVELS, MAX_PROPERTIES, MAX_ENUM_VALUES = 10, 5_000, 1_000
STRICT_FORMATS = frozenset(("date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"))

_NOT_IN_STRICT = (
    "oneOf",
    "allOf",
    "not",
    "if",
    "dependentRequired",
    "dependentSchemas",
    "propertyNames",
    "uniqueItems",
)
_STRICT_INPUTS: Options = {
    "clients": (STRICT,),
    "source": "https://developers.openai.com/api/docs/guides/structured-outputs",
    "inputs_only": True,
}
_STRICT_OBJECTS: Options = {**_STRICT_INPUTS, "keywords": ("properties",), "types": ("object",)}


@node_rule(PORTABILITY, ERROR, **_STRICT_OBJECTS | {"fix_brings": ("described-nullable",)})
def strict_optional(node: Node) -> Iterator[Fault]:
    """A property is not required.

    Fix: Require it, and let it be null.
    """
    for name in node.properties.keys() - strings_of(node.keywords.get("required")):
        yield Fault(f"/properties{step(name)}", f"{shown(name)} is not required.")


@node_rule(PORTABILITY, ERROR, **_STRICT_OBJECTS | {"fix_brings": ("boolean-additional-properties",)})
def strict_open_object(node: Node) -> Iterator[Fault]:
    """An object does not set additionalProperties to false.

    Fix: Set "additionalProperties": false.
    """
    if node.keywords.get("additionalProperties") is not False:
        yield Fault("", "additionalProperties is not false.")


@node_rule(PORTABILITY, ERROR, **_STRICT_INPUTS | {"keywords": (*_NOT_IN_STRICT, "format", "$ref")})
def strict_keyword(node: Node) -> Iterator[Fault]:
    """A schema has a keyword or a format that strict mode lacks, or a keyword beside a $ref.

    Example: `oneOf`, or `"format": "uri"`.

    Fix: Remove it, and check the value in the server.
    """
    for key in node.keywords.keys() & _NOT_IN_STRICT:
        yield Fault(f"/{key}", f"The schema uses {key}.")
    if "string" in node.types and (name := text_of(node.keywords.get("format"))) and name not in STRICT_FORMATS:
        yield Fault("/format", f"The format is {shown(name)}.")
    if node.pointer and "$ref" in node.keywords and len(node.keywords) > 1:
        yield Fault("/$ref", "Other keywords stand beside the $ref.")


@tool_rule(PORTABILITY, ERROR, **_STRICT_INPUTS)
def strict_size(tool: Tool) -> Iterator[Fault]:
    """A schema has over 10 levels of objects, 5,000 properties or 1,000 enum values.

    Fix: Flatten the schema, or split the tool.
    """
    if not tool.input:
        return
    nodes = [node for node in tool.input.map.nodes.values() if isinstance(node, dict)]
    for what, count, limit in (
        ("levels of objects", tool.input.map.levels(), MAX_LEVELS),
        ("properties", sum(len(table_at(node, "properties")) for node in nodes), MAX_PROPERTIES),
        ("enum values", sum(len(list_of(node.get("enum"))) for node in nodes), MAX_ENUM_VALUES),
    ):
        if count > limit:
            yield Fault("/inputSchema", f"The schema has {count:,} {what}; the limit is {limit:,}.", subject=what)

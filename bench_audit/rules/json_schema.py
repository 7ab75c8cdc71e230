"""Whether a schema is valid JSON Schema, with valid patterns and references."""

import re
from collections.abc import Iterator

from bench_audit.citations import CLAUDE_CODE, JSON_SCHEMA, MCP_BASICS
from bench_audit.client_names import ANTHROPIC, GEMINI, OPENAI, TYPESCRIPT
from bench_audit.engine import Fault, node_rule, tool_rule
from bench_audit.metaschema import (
    CURRENT,
    assumed_dialect,
    dialect_of,
    is_lenient_pattern,
    is_strict_pattern,
    metaschema_errors,
)
from bench_audit.model import ADVICE, ERROR, INVALID, PORTABILITY, WARNING
from bench_audit.subjects import Node, Tool
from bench_core.loose import table_at
from bench_core.schema import step
from bench_core.schema.values import shown

_PATTERN_KEYWORDS = ("pattern", "patternProperties")
# The places that the TypeScript SDK checks in every schema, and those that also stop it compiling an output schema.
_SDK_CHECKS = re.compile(r"/properties(/[^/]*)?|/required(/\d+)?")
_SDK_COMPILES = re.compile(
    r".*/(type|required|enum|properties|items|pattern|anyOf|oneOf|allOf|(exclusiveM|m)(in|ax)imum)"
)


@tool_rule(INVALID, ERROR, clients=(OPENAI, ANTHROPIC, TYPESCRIPT), source=JSON_SCHEMA)
def invalid_schema(tool: Tool) -> Iterator[Fault]:
    """A schema breaks the metaschema of its own dialect.

    Example: `{"type": "text"}`, or `"required": true` on a property.

    Fix: Give the keyword a value that JSON Schema allows.
    """
    for schema in tool.schemas:
        dialect = assumed_dialect(schema.root)
        for pointer, problem in metaschema_errors(schema.root, dialect).items():
            clients = [OPENAI, ANTHROPIC] if schema.is_input else []
            if _sdk_refuses(pointer, problem, schema.is_input):
                clients.append(TYPESCRIPT)
            yield Fault(schema.pointer + pointer, f"Not valid JSON Schema {dialect}: {problem}.", tuple(clients))


def _sdk_refuses(pointer: str, problem: str, is_input: bool) -> bool:
    if "non-unique" in problem:
        return False
    return bool(_SDK_CHECKS.fullmatch(pointer) or (not is_input and _SDK_COMPILES.fullmatch(pointer)))


@tool_rule(PORTABILITY, WARNING, clients=(ANTHROPIC,), source=CLAUDE_CODE, reported="2027-01")
def not_2020_12(tool: Tool) -> Iterator[Fault]:
    """A schema is valid in the older dialect that it declares, but not as JSON Schema 2020-12.

    Example: a tuple written as `"items": [{"type": "number"}, {"type": "string"}]`.

    Fix: Use prefixItems for a tuple, and a number for an exclusive bound.
    """
    if not tool.input or (dialect := assumed_dialect(tool.input.root)) == CURRENT:
        return
    if errors := metaschema_errors(tool.input.root, CURRENT):
        invalid_anyway = metaschema_errors(tool.input.root, dialect)
        for pointer, problem in errors.items():
            if not any(f"{place}/".startswith(f"{pointer}/") for place in invalid_anyway):
                yield Fault(f"/inputSchema{pointer}", f"Valid as {dialect}, but not as {CURRENT}: {problem}.")


@tool_rule(ADVICE, WARNING, source=MCP_BASICS)
def unknown_dialect(tool: Tool) -> Iterator[Fault]:
    """$schema names no published draft, so a client may refuse the tool.

    Fix: Remove $schema, or name 2020-12 or draft-07.
    """
    for schema in tool.schemas:
        if dialect_of(schema.root) is None:
            yield Fault(f"{schema.pointer}/$schema", f"The dialect {shown(schema.root['$schema'])} is not known.")


@node_rule(INVALID, ERROR, clients=(TYPESCRIPT,), source=JSON_SCHEMA, keywords=_PATTERN_KEYWORDS)
def invalid_pattern(node: Node) -> Iterator[Fault]:
    """A pattern is not a regular expression.

    The TypeScript SDK compiles an output's patterns strictly, so there it also refuses one that only Python takes.

    Fix: Correct the expression.
    """
    clients = () if node.schema.is_input else (TYPESCRIPT,)
    for pointer, pattern in _unportable_patterns(node):
        if not is_lenient_pattern(pattern):
            yield Fault(pointer, f"{shown(pattern)} is not a regular expression.", clients)
        elif not node.schema.is_input:
            yield Fault(pointer, f"{shown(pattern)} is not strict ECMAScript.", clients)


@node_rule(ADVICE, WARNING, source=JSON_SCHEMA, keywords=_PATTERN_KEYWORDS, inputs_only=True)
def pattern_dialect(node: Node) -> Iterator[Fault]:
    """A pattern is valid in Python or lenient ECMAScript, but not in strict ECMAScript.

    Example: `(?P<year>[0-9]{4})`.

    Fix: Write it for ECMAScript's Unicode mode, which JSON Schema uses.
    """
    for pointer, pattern in _unportable_patterns(node):
        if is_lenient_pattern(pattern):
            yield Fault(pointer, f"{shown(pattern)} is not strict ECMAScript.")


def _unportable_patterns(node: Node) -> list[tuple[str, str]]:
    patterns = {f"/patternProperties{step(each)}": each for each in table_at(node.keywords, "patternProperties")}
    if isinstance(pattern := node.keywords.get("pattern"), str):
        patterns["/pattern"] = pattern
    return [(pointer, each) for pointer, each in patterns.items() if not is_strict_pattern(each)]


@node_rule(INVALID, ERROR, clients=(GEMINI, TYPESCRIPT), source=JSON_SCHEMA, keywords=("$ref",))
def dangling_ref(node: Node) -> Iterator[Fault]:
    """A local $ref leads to no schema.

    Example: `{"$ref": "#/$defs/Room"}` in a schema with no `$defs`.

    Fix: Add the definition, correct the path, or write the schema in place.
    """
    schema_map = node.schema.map
    is_local = node.pointer in schema_map.targets and node.pointer not in schema_map.remote
    if is_local and schema_map.targets[node.pointer] is None:
        clients = (GEMINI,) if node.schema.is_input else (TYPESCRIPT,)
        yield Fault("/$ref", f"{shown(node.keywords['$ref'])} leads to no schema.", clients)


@node_rule(PORTABILITY, ERROR, clients=(OPENAI, ANTHROPIC, GEMINI, TYPESCRIPT), source=MCP_BASICS, keywords=("$ref",))
def remote_ref(node: Node) -> Iterator[Fault]:
    """A $ref leads to another document, which no client may fetch.

    Fix: Copy that schema into this one.
    """
    if node.pointer in node.schema.map.remote:
        clients = (OPENAI, ANTHROPIC, GEMINI) if node.schema.is_input else (TYPESCRIPT,)
        yield Fault("/$ref", f"{shown(node.keywords['$ref'])} is in another document.", clients)

"""References that lead nowhere, and valid ones that clients cannot follow."""

from collections.abc import Iterator

from bench_audit.citations import GITHUB, JSON_SCHEMA, MCP_BASICS
from bench_audit.client_names import (
    ANTHROPIC,
    COPILOT_CLI,
    GEMINI,
    GEMINI_CLI,
    MOONSHOT,
    ON_TYPESCRIPT_SDK,
    OPENAI,
    STRICT,
    TYPESCRIPT,
)
from bench_audit.engine import Fault, node_rule, tool_rule
from bench_audit.model import ERROR, INVALID, PORTABILITY, WARNING
from bench_audit.subjects import Node, Tool
from bench_audit.values import shown, some
from bench_core.loose import table_at


@node_rule(INVALID, ERROR, clients=(GEMINI, MOONSHOT, *ON_TYPESCRIPT_SDK), source=JSON_SCHEMA, keywords=("$ref",))
def dangling_ref(node: Node) -> Iterator[Fault]:
    """A local $ref leads to no schema.

    In an output's definition that nothing uses, no client minds, so it is a warning. Example:
    `{"$ref": "#/$defs/Room"}` in a schema with no `$defs`.

    Fix: Add the definition, correct the path, or write the schema in place.
    """
    schema_map = node.schema.map
    is_local = node.pointer in schema_map.targets and node.pointer not in schema_map.remote
    if not is_local or schema_map.targets[node.pointer] is not None:
        return
    message = f"{shown(node.keywords['$ref'])} leads to no schema."
    if node.schema.is_input:
        yield Fault("/$ref", message, (GEMINI, MOONSHOT))
    elif node.schema.is_compiled(node.pointer):
        yield Fault("/$ref", message, ON_TYPESCRIPT_SDK)
    else:
        yield Fault("/$ref", message, (), severity=WARNING)


@node_rule(PORTABILITY, ERROR, clients=(OPENAI, ANTHROPIC, GEMINI, TYPESCRIPT), source=MCP_BASICS, keywords=("$ref",))
def remote_ref(node: Node) -> Iterator[Fault]:
    """A $ref leads to another document, which no client may fetch.

    Fix: Copy that schema into this one.
    """
    if node.pointer in node.schema.map.remote:
        message = f"{shown(node.keywords['$ref'])} is in another document."
        if node.schema.is_input:
            yield Fault("/$ref", message, (OPENAI, ANTHROPIC, GEMINI))
        elif node.schema.is_compiled(node.pointer):
            yield Fault("/$ref", message, (TYPESCRIPT,))


@tool_rule(INVALID, ERROR, clients=(TYPESCRIPT,), source=JSON_SCHEMA)
def repeated_id(tool: Tool) -> Iterator[Fault]:
    """Two subschemas have the same $id, as when a definition is written in place twice.

    In an output schema, the TypeScript SDK then refuses the whole list. In an input schema it is a warning.

    Fix: Remove $id from the subschemas.
    """
    for schema in tool.schemas:
        for pointer, name in schema.repeats("$id"):
            fault = Fault(pointer, f"An earlier subschema has the $id {shown(name)}.")
            yield fault._replace(clients=(), severity=WARNING) if schema.is_input else fault


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(GEMINI, COPILOT_CLI, GEMINI_CLI),
    source=GITHUB + "github/copilot-cli/issues/1876",
    reported="2026-03",
    fix_brings=("nested-object",),
    keywords=("$ref",),
    inputs_only=True,
)
def local_ref(node: Node) -> Iterator[Fault]:
    """A schema uses a valid local $ref.

    The reports about Gemini CLI date from November 2025.

    Fix: Write the definition in place.
    """
    if _target(node) is not None and node.pointer not in node.schema.map.cyclic:
        yield Fault("/$ref", f"The schema refers to {shown(node.keywords['$ref'])}.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(GEMINI, GEMINI_CLI),
    source=GITHUB + "google-gemini/gemini-cli/issues/14945",
    reported="2025-12",
    fix_brings=("nested-object",),
    keywords=("$ref",),
    inputs_only=True,
)
def recursive_ref(node: Node) -> Iterator[Fault]:
    """A $ref is part of a cycle, on which some agent frameworks have crashed too.

    Fix: Unroll it to a fixed depth, or take a flat list with parent ids.
    """
    if node.pointer in node.schema.map.cyclic:
        yield Fault("/$ref", f"{shown(node.keywords['$ref'])} leads back here, so it cannot be written in place.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(MOONSHOT, STRICT),
    source=GITHUB + "Softeria/ms-365-mcp-server/pull/576",
    reported="2026-07",
    fix_brings=("nested-object",),
    keywords=("$ref",),
    inputs_only=True,
)
def ref_outside_defs(node: Node) -> Iterator[Fault]:
    """A $ref leads to another property, or anywhere else outside $defs.

    zod-to-json-schema writes `#/properties/...` for a schema that is used twice. OpenAI's strict mode also takes the
    older `definitions`.

    Fix: Write the schema in place.
    """
    target = _target(node)
    if target and not target.startswith("/$defs/"):
        clients = (MOONSHOT,) if target.startswith("/definitions/") else None
        yield Fault("/$ref", f"{shown(node.keywords['$ref'])} is not under #/$defs/.", clients)


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(MOONSHOT,),
    source=GITHUB + "MoonshotAI/kimi-cli/issues/2061",
    reported="2026-04",
    fix_brings=("nested-object",),
    keywords=("$ref",),
    inputs_only=True,
)
def ref_overrides_keyword(node: Node) -> Iterator[Fault]:
    """A keyword beside a $ref, such as a description, is also in the definition.

    Fix: Write the definition in place, with one of the two.
    """
    if (target := _target(node)) is not None:
        definition = table_at(node.schema.map.nodes[target])
        if shared := sorted(key for key in node.keywords if key in definition and key != "$ref"):
            yield Fault("/$ref", f"Both the $ref's holder and its definition have {some(shared)}.")


def _target(node: Node) -> str | None:
    return node.schema.map.targets.get(node.pointer)

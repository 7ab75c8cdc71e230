"""Valid schemas that model providers are reported to refuse."""

from collections.abc import Iterator

from bench_audit.citations import GITHUB
from bench_audit.client_names import ANTHROPIC, GEMINI, OPENAI, TYPESCRIPT
from bench_audit.engine import Fault, node_rule, tool_rule
from bench_audit.model import ERROR, NOTE, PORTABILITY, WARNING
from bench_audit.subjects import Node, Tool
from bench_core.contract import Json
from bench_core.limits import is_array_without_items
from bench_core.loose import list_of, table_at, text_of
from bench_core.schema import UNIONS, step
from bench_core.schema.values import shown, some

MAX_DESCRIPTION = 1024

_LINKS = frozenset(("$ref", "$dynamicRef", *UNIONS))
# Clients strip `$schema` and `additionalProperties` for Gemini, so those are not here.
_NOT_IN_GEMINI = frozenset(
    (
        *("oneOf", "allOf", "const", "not", "if", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
        *("uniqueItems", "contains", "prefixItems", "propertyNames", "patternProperties"),
        *("dependencies", "dependentRequired", "dependentSchemas", "unevaluatedItems", "unevaluatedProperties"),
    )
)


@node_rule(
    PORTABILITY,
    ERROR,
    clients=(
        OPENAI,
        GEMINI,
    ),
    source=GITHUB + "ruvnet/ruflo/issues/1294",
    reported="2027-01",
    types=("array",),
    inputs_only=True,
)
def array_without_items(node: Node) -> Iterator[Fault]:
    """An array has no items.

    OpenAI refuses the whole request. Example: `{"type": "array"}`.

    Fix: Add items, with the type of the elements.
    """
    schema_map = node.schema.map
    if not is_array_without_items(node.keywords) or schema_map.is_test(node.pointer):
        return
    # The items may stand above, or in a fellow `allOf` branch. Other unions' branches describe other arrays.
    above = [table_at(schema_map.nodes[pointer]) for pointer in schema_map.lineage(node.pointer)]
    fellows = _reached(node, schema_map.lineage(node.pointer, ("allOf",)))
    if not any("items" in part for part in above + fellows):
        yield Fault("", "The array has no items.")


@tool_rule(
    PORTABILITY,
    ERROR,
    clients=(
        OPENAI,
        ANTHROPIC,
    ),
    source=GITHUB + "nspady/google-calendar-mcp/issues/39",
    reported="2027-01",
)
def root_combinator(tool: Tool) -> Iterator[Fault]:
    """The root of the inputSchema has anyOf, oneOf or allOf; or, for OpenAI, enum or not.

    Fix: List all properties at the root and check their combination in the server, or split the tool.
    """
    for key in (*UNIONS, "enum", "not"):
        if tool.input and key in tool.input.root:
            yield Fault(f"/inputSchema/{key}", f"The root has {key}.", None if key in UNIONS else (OPENAI,))


@node_rule(
    PORTABILITY,
    ERROR,
    clients=(
        GEMINI,
        TYPESCRIPT,
    ),
    source=GITHUB + "anthropics/claude-code/issues/92900",
    reported="2027-01",
    keywords=("properties",),
)
def boolean_schema(node: Node) -> Iterator[Fault]:
    """A property's schema is true or false.

    The TypeScript SDK refuses this at the top level only. Example: `"properties": {"value": true}`.

    Fix: Write an object schema with a type, or remove the property.
    """
    for name, child in node.properties.items():
        if isinstance(child, bool):
            clients = [GEMINI] if node.schema.is_input else []
            if not node.pointer:
                clients.append(TYPESCRIPT)
            yield Fault(f"/properties{step(name)}", f"The schema is the bare value {shown(child)}.", tuple(clients))


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(GEMINI,),
    source=GITHUB + "google-gemini/gemini-cli/issues/13326",
    reported="2027-01",
    keywords=("$ref",),
    inputs_only=True,
    fix_brings=("nested-object",),
)
def local_ref(node: Node) -> Iterator[Fault]:
    """A schema uses a valid local $ref.

    Fix: Write the definition in place.
    """
    if node.schema.map.targets.get(node.pointer) is not None and node.pointer not in node.schema.cyclic_refs:
        yield Fault("/$ref", f"The schema refers to {shown(node.keywords['$ref'])}.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(GEMINI,),
    source=GITHUB + "mastra-ai/mastra/issues/15341",
    reported="2027-01",
    keywords=("$ref",),
    inputs_only=True,
)
def recursive_ref(node: Node) -> Iterator[Fault]:
    """A $ref is part of a cycle, on which some agent frameworks have crashed too.

    Fix: Unroll it to a fixed depth, or take a flat list with parent ids.
    """
    if node.pointer in node.schema.cyclic_refs:
        yield Fault("/$ref", f"{shown(node.keywords['$ref'])} leads back here, so it cannot be written in place.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(GEMINI,),
    source=GITHUB + "nanbingxyz/5ire/issues/218",
    reported="2027-01",
    keywords=("type",),
    inputs_only=True,
    fix_brings=("described-nullable",),
)
def type_list(node: Node) -> Iterator[Fault]:
    """A type is a list.

    Example: `{"type": ["string", "null"]}`.

    Fix: Use one type and make the property optional, or use anyOf.
    """
    if isinstance(node.keywords["type"], list):
        yield Fault("/type", f"The type is the list {shown(node.keywords['type'])}.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(GEMINI,),
    source=GITHUB + "router-for-me/CLIProxyAPI/issues/1075",
    reported="2027-01",
    keywords=("enum",),
    inputs_only=True,
)
def non_string_enum(node: Node) -> Iterator[Fault]:
    """An enum has a value that is not a string.

    Fix: Use strings, or a minimum and a maximum.
    """
    if others := [value for value in list_of(node.keywords["enum"]) if not isinstance(value, str)]:
        yield Fault("/enum", f"The enum holds {some(others)}.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(GEMINI,),
    source=GITHUB + "pizza-bot-app/pizza-bot/issues/62",
    reported="2027-01",
    inputs_only=True,
)
def outside_openapi_subset(node: Node) -> Iterator[Fault]:
    """A schema uses oneOf, allOf, const or another form that Gemini's subset of OpenAPI lacks.

    Fix: Use anyOf for oneOf, enum for const and inclusive bounds; merge allOf; check the rest in the server.
    """
    for key in _NOT_IN_GEMINI.intersection(node.keywords):
        yield Fault(f"/{key}", f"The schema uses {key}.")
    if isinstance(node.value, bool):
        _, holder = node.schema.map.parent(node.pointer)
        if holder in ("items", "prefixItems", "$defs", "definitions", *UNIONS):
            yield Fault("", f"The schema is the bare value {shown(node.value)}.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(GEMINI,),
    source=GITHUB + "Kilo-Org/kilocode/pull/11955",
    reported="2027-01",
    keywords=("required",),
    inputs_only=True,
)
def required_undeclared(node: Node) -> Iterator[Fault]:
    """A required name is not among the properties.

    Fix: Declare the property, or take it out of required.
    """
    if (names := node.required_but_undeclared()) and not node.forbids_undeclared():
        parts = _reached(node, node.schema.map.lineage(node.pointer))
        for index, name in names:
            if not any(name in table_at(part, "properties") for part in parts):
                yield Fault(f"/required/{index}", f"{shown(name)} is required, but is not declared.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(
        OPENAI,
        GEMINI,
    ),
    source=GITHUB + "langchain-ai/langchain-mcp-adapters/issues/137",
    reported="2027-01",
    types=("object",),
    inputs_only=True,
    fix_brings=("nested-object",),
)
def object_without_properties(node: Node) -> Iterator[Fault]:
    """An object has no properties key: at the root for OpenAI, below it for Gemini.

    Fix: List its properties; for a tool with no parameters, add "properties": {}.
    """
    if "properties" in node.keywords:
        return
    if not node.pointer:
        yield Fault("", "The root has no properties key.", (OPENAI,))
    elif not table_at(node.keywords, "additionalProperties") and _LINKS.isdisjoint(node.keywords):
        yield Fault("", "The object has no properties key.", (GEMINI,))


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(GEMINI,),
    source=GITHUB + "QuantumNous/new-api/pull/5350",
    reported="2027-01",
    inputs_only=True,
)
def missing_type(node: Node) -> Iterator[Fault]:
    """A property or an array's items have no type.

    Fix: Add a type.
    """
    if "type" in node.keywords or isinstance(node.value, bool) or not _LINKS.isdisjoint(node.keywords):
        return
    parent, holder = node.schema.map.parent(node.pointer)
    is_in_a_branch = len(node.schema.map.lineage(parent)) > 1  # which only adds to a declaration above
    if holder in ("properties", "items") and not is_in_a_branch:
        yield Fault("", "The value has no type.")


@tool_rule(PORTABILITY, NOTE, clients=(OPENAI,), source=GITHUB + "probelabs/probe/issues/9", reported="2027-01")
def long_description(tool: Tool) -> Iterator[Fault]:
    """The description is over 1,024 characters, which some OpenAI models refused in 2025.

    Fix: Move details into the parameters' descriptions.
    """
    description = text_of(tool.fields.get("description"))
    if len(description) > MAX_DESCRIPTION and description.strip():
        yield Fault("/description", f"The description has {len(description):,} characters.")


def _reached(node: Node, pointers: list[str]) -> list[Json]:
    """These subschemas, and those that they reach through `$ref` and unions."""
    return [part for pointer in pointers for part in node.schema.map.parts(pointer)]

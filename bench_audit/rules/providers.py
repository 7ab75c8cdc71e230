"""Valid shapes of schema that several providers and hosts are reported to refuse."""

from collections import Counter
from collections.abc import Iterator

from bench_audit.citations import GITHUB
from bench_audit.client_names import (
    CLAUDE,
    CLAUDE_CODE,
    CODEX,
    COPILOT_CLI,
    CURSOR,
    FIREWORKS,
    GEMINI,
    LLAMA_CPP,
    MOONSHOT,
    ON_TYPESCRIPT_SDK,
    OPENAI,
    VSCODE,
)
from bench_audit.engine import Fault, node_rule, tool_rule
from bench_audit.model import ERROR, NOTE, PORTABILITY, WARNING
from bench_audit.subjects import Node, Tool
from bench_audit.values import identity, shown, some
from bench_core.limits import is_array_without_items
from bench_core.loose import list_of, table_at
from bench_core.schema import DEFINITIONS, UNIONS, step

_LINKS = frozenset(("$ref", "$dynamicRef", *UNIONS))
_REFUSED_AT_THE_ROOT = {
    "anyOf": (OPENAI, *CLAUDE, MOONSHOT),
    "oneOf": (OPENAI, *CLAUDE, MOONSHOT),
    "allOf": (OPENAI, *CLAUDE),
    "enum": (OPENAI,),
    "not": (OPENAI,),
}
_NEED_A_TYPE = (GEMINI, FIREWORKS, LLAMA_CPP, MOONSHOT)
_NEED_ROOT_PROPERTIES = (OPENAI, LLAMA_CPP, COPILOT_CLI)
_MISREAD_UNIONS = (CLAUDE_CODE, CODEX, CURSOR)


@node_rule(
    PORTABILITY,
    ERROR,
    clients=(OPENAI, GEMINI, VSCODE),
    source=GITHUB + "ruvnet/ruflo/issues/1294",
    reported="2026-03",
    types=("array",),
    inputs_only=True,
)
def array_without_items(node: Node) -> Iterator[Fault]:
    """An array has no items.

    The whole request is refused, also for a tuple that has only `prefixItems`. Example: `{"type": "array"}`.

    Fix: Add items, with the type of the elements.
    """
    schema_map = node.schema.map
    if not is_array_without_items(node.keywords) or schema_map.is_test(node.pointer):
        return
    # The items may stand above, or in a fellow `allOf` branch. Other unions' branches describe other arrays.
    above = [table_at(schema_map.nodes[pointer]) for pointer in schema_map.lineage(node.pointer)]
    fellows = [part for at in schema_map.lineage(node.pointer, ("allOf",)) for part in schema_map.parts(at)]
    if not any("items" in part for part in above + fellows):
        yield Fault("", "The array has no items.")


@tool_rule(
    PORTABILITY,
    ERROR,
    clients=_REFUSED_AT_THE_ROOT["anyOf"],
    source=GITHUB + "redhat-et/ripwire/issues/48",
    reported="2026-09",
)
def root_combinator(tool: Tool) -> Iterator[Fault]:
    """The root of the inputSchema has anyOf, oneOf or allOf; or, for OpenAI, enum or not.

    Fix: List all properties at the root and check their combination in the server, or split the tool.
    """
    for key, clients in _REFUSED_AT_THE_ROOT.items():
        if tool.input and key in tool.input.root:
            yield Fault(f"/inputSchema/{key}", f"The root has {key}.", clients)


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(GEMINI, MOONSHOT),
    source=GITHUB + "anomalyco/opencode/issues/15795",
    reported="2026-03",
    keywords=("anyOf",),
    inputs_only=True,
    fix_brings=("union-of-objects",),
)
def type_beside_union(node: Node) -> Iterator[Fault]:
    """A schema has a type of its own beside anyOf.

    Example: `{"type": "object", "anyOf": [{"required": ["a"]}, {"required": ["b"]}]}`.

    Fix: Check the choice in the server, or move the type into each branch.
    """
    if node.pointer and "type" in node.keywords:
        yield Fault("/anyOf", f"The type {shown(node.keywords['type'])} stands beside anyOf.")


@node_rule(
    PORTABILITY,
    NOTE,
    clients=(GEMINI, *_MISREAD_UNIONS),
    source=GITHUB + "openai/codex/issues/13768",
    reported="2026-03",
    keywords=("anyOf", "oneOf"),
    fix_brings=("optional", "optional-without-default"),
    inputs_only=True,
)
def union_without_type(node: Node) -> Iterator[Fault]:
    """A value has a union in place of a type, which older versions of some clients misread.

    Python's `int | None` gives this form. Codex turned such a parameter into a string, Cursor refused its valid values
    in 2025, and Claude Code sent objects as text until mid-2026. Vertex AI refuses any keyword beside `anyOf`, even a
    description, unless the client removes it.

    Fix: If the union only adds null, give the one type, and leave the property out of required.
    """
    if "type" in node.keywords or not node.pointer:
        return
    clients = list(_MISREAD_UNIONS) if node.is_parameter else []
    if "anyOf" in node.keywords and len(node.keywords) > 1:
        clients.append(GEMINI)
    key = "anyOf" if "anyOf" in node.keywords else "oneOf"
    yield Fault(f"/{key}", f"The value is described by {key}.", tuple(clients))


@node_rule(
    PORTABILITY,
    ERROR,
    clients=(GEMINI, *ON_TYPESCRIPT_SDK),
    source=GITHUB + "anthropics/claude-code/issues/92900",
    reported="2026-09",
    keywords=("properties",),
)
def boolean_schema(node: Node) -> Iterator[Fault]:
    """A property's schema is true or false.

    The TypeScript SDK and the hosts refuse this at the top level only. Example: `"properties": {"value": true}`.

    Fix: Write an object schema with a type, or remove the property.
    """
    for name, child in node.properties.items():
        if isinstance(child, bool):
            clients = [GEMINI] if node.schema.is_input else []
            if not node.pointer:
                clients += ON_TYPESCRIPT_SDK
            yield Fault(f"/properties{step(name)}", f"The schema is the bare value {shown(child)}.", tuple(clients))


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(*_NEED_ROOT_PROPERTIES, GEMINI),
    source=GITHUB + "github/copilot-cli/issues/2223",
    reported="2026-03",
    types=("object",),
    inputs_only=True,
    fix_brings=("nested-object",),
)
def object_without_properties(node: Node) -> Iterator[Fault]:
    """An object declares no properties.

    Gemini minds this below the root, and the others at the root. An empty map below the root is a note: Gemini's
    refusals of it date from early 2025.

    Fix: List its properties; for a tool with no parameters, add "properties": {}.
    """
    if not node.pointer:
        if "properties" not in node.keywords:
            yield Fault("", "The root has no properties key.", _NEED_ROOT_PROPERTIES)
    elif not table_at(node.keywords, "additionalProperties") and _LINKS.isdisjoint(node.keywords):
        if "properties" not in node.keywords:
            yield Fault("", "The object has no properties key.", (GEMINI,))
        elif node.keywords["properties"] == {}:
            yield Fault("/properties", "The object's properties are empty.", (GEMINI,), severity=NOTE)


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(*_NEED_A_TYPE, CLAUDE_CODE),
    source=GITHUB + "anthropics/claude-code/issues/82652",
    reported="2026-08",
    inputs_only=True,
)
def missing_type(node: Node) -> Iterator[Fault]:
    """A property, an array's items, a definition or a union's branch has no type.

    The providers refuse the request. Claude Code sends such a parameter's value as a string.

    Fix: Add one type. For a value of any type, take JSON in a string.
    """
    if "type" in node.keywords or isinstance(node.value, bool) or not _LINKS.isdisjoint(node.keywords):
        return
    schema_map = node.schema.map
    parent, holder = schema_map.parent(node.pointer)
    above = schema_map.lineage(parent)
    if holder in ("anyOf", "oneOf"):
        is_declared_above = any("type" in part for at in above for part in schema_map.reach([at], ("allOf",)).values())
    elif holder in ("properties", "items", *DEFINITIONS):
        # A property in a branch of a typed schema only adds to a declaration there.
        is_declared_above = any("type" in table_at(schema_map.nodes[at]) for at in above[1:])
    else:
        return
    if not is_declared_above and not schema_map.is_test(node.pointer):
        yield Fault("", "The value has no type.", None if node.is_parameter else _NEED_A_TYPE)


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(VSCODE,),
    source=GITHUB + "microsoft/vscode/issues/258652",
    reported="2025-07",
    keywords=("enum",),
    inputs_only=True,
)
def repeated_enum_value(node: Node) -> Iterator[Fault]:
    """An enum lists a value twice.

    VS Code then fails every request, since it checks schemas against a form of draft 7 that forbids this.

    Fix: List each value once.
    """
    values = list_of(node.keywords["enum"])
    by_identity = dict(zip(map(identity, values), values, strict=True))
    if len(by_identity) < len(values):
        repeated = [by_identity[key] for key, count in Counter(map(identity, values)).items() if count > 1]
        yield Fault("/enum", f"The enum repeats {some(repeated)}.")

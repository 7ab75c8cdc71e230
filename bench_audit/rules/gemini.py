"""Gemini's subset of OpenAPI. It applies where a client sends `parameters`, and not to `parametersJsonSchema`."""

from collections.abc import Iterator

from bench_audit.citations import GITHUB
from bench_audit.client_names import COPILOT_CLI, CURSOR, GEMINI
from bench_audit.engine import Fault, node_rule
from bench_audit.model import NOTE, PORTABILITY, WARNING
from bench_audit.subjects import Node
from bench_audit.values import shown, some
from bench_core.loose import list_of, table_at
from bench_core.schema import DEFINITIONS, UNIONS, step

# The fields of `google.genai.types.Schema`.
_IN_GEMINI = frozenset(
    (
        *("type", "format", "title", "description", "nullable", "default", "example", "enum", "anyOf", "pattern"),
        *("items", "minItems", "maxItems", "minimum", "maximum", "minLength", "maxLength"),
        *("properties", "required", "additionalProperties", "minProperties", "maxProperties", "propertyOrdering"),
    )
)
_VALIDATING = frozenset(
    (
        *("oneOf", "allOf", "const", "not", "if", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
        *("uniqueItems", "contains", "prefixItems", "propertyNames", "patternProperties", "$dynamicRef"),
        *("dependencies", "dependentRequired", "dependentSchemas", "unevaluatedItems", "unevaluatedProperties"),
    )
)
# Other rules speak of these, or of the keyword that they go with.
_NOT_ANNOTATIONS = _IN_GEMINI.union(
    _VALIDATING, DEFINITIONS, ("$ref", "$schema", "then", "else", "additionalItems", "minContains", "maxContains")
)
_USEFUL_ANNOTATIONS = ("examples", "x-mcp-header")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(GEMINI, COPILOT_CLI, CURSOR),
    source=GITHUB + "github/copilot-cli/issues/4623",
    reported="2026-09",
    keywords=("type",),
    fix_brings=("optional", "optional-without-default"),
    inputs_only=True,
)
def type_list(node: Node) -> Iterator[Fault]:
    """A type is a list.

    Copilot's command line fails on it with Gemini's models. Cursor refused valid values of such a parameter in late
    2025. Writing `anyOf` instead only moves the trouble. Example: `{"type": ["string", "null"]}`.

    Fix: Use one type. In place of null, leave the property out of required.
    """
    if isinstance(node.keywords["type"], list):
        clients = None if node.is_parameter else (GEMINI, COPILOT_CLI)
        yield Fault("/type", f"The type is the list {shown(node.keywords['type'])}.", clients)


@node_rule(
    PORTABILITY,
    WARNING,
    source=GITHUB + "kensho-technologies/kfinance/pull/128",
    reported="2026-05",
    keywords=("enum",),
    clients=(GEMINI,),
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
    source=GITHUB + "sbroenne/mcp-server-excel/issues/607",
    reported="2026-04",
    keywords=("enum", "const"),
    fix_brings=("optional", "optional-without-default"),
    clients=(GEMINI,),
    inputs_only=True,
)
def empty_enum_value(node: Node) -> Iterator[Fault]:
    """An enum holds the empty string.

    The whole request is refused. Clients turn a `const` into an enum, so an empty one counts too.

    Fix: Remove it and make the property optional, or use a word such as "all".
    """
    if "" in list_of(node.keywords.get("enum")):
        yield Fault("/enum", 'The enum holds "".')
    if node.keywords.get("const") == "":
        yield Fault("/const", 'The const is "".')


@node_rule(
    PORTABILITY,
    WARNING,
    source=GITHUB + "pizza-bot-app/pizza-bot/issues/62",
    reported="2026-09",
    fix_brings=("union-of-objects",),
    clients=(GEMINI,),
    inputs_only=True,
)
def outside_openapi_subset(node: Node) -> Iterator[Fault]:
    """A schema uses oneOf, allOf, const or another form that Gemini's subset of OpenAPI lacks.

    Fix: Use inclusive bounds and enums of strings, merge allOf, and check the rest in the server. For oneOf, use anyOf
    with no keyword beside it, or separate properties.
    """
    for key in _VALIDATING.intersection(node.keywords):
        yield Fault(f"/{key}", f"The schema uses {key}.")
    if isinstance(node.keywords.get("items"), list):
        yield Fault("/items", "items is a list.")
    if isinstance(node.value, bool):
        _, holder = node.schema.map.parent(node.pointer)
        if holder in ("items", "prefixItems", *DEFINITIONS, *UNIONS):
            yield Fault("", f"The schema is the bare value {shown(node.value)}.")


@node_rule(
    PORTABILITY,
    WARNING,
    source=GITHUB + "tashfeenahmed/freellmapi/issues/417",
    reported="2026-06",
    clients=(GEMINI,),
    inputs_only=True,
)
def extra_keyword(node: Node) -> Iterator[Fault]:
    """A schema has a keyword that limits nothing and that Gemini does not know, such as $comment or x-order.

    Gemini refuses the whole request over any unknown keyword, and many clients remove only the ones on their own
    list. For `examples` and `x-mcp-header`, which other clients use, it is a note.

    Fix: Remove it, and put what the model should know in the description.
    """
    for key in node.keywords.keys() - _NOT_ANNOTATIONS:
        yield Fault(step(key), f"The schema has {shown(key)}.", severity=NOTE if key in _USEFUL_ANNOTATIONS else "")


@node_rule(
    PORTABILITY,
    WARNING,
    source=GITHUB + "Kilo-Org/kilocode/pull/11955",
    reported="2026-07",
    keywords=("required",),
    clients=(GEMINI,),
    inputs_only=True,
)
def required_undeclared(node: Node) -> Iterator[Fault]:
    """A required name is not among the properties.

    Fix: Declare the property, or take it out of required.
    """
    if (names := node.required_but_undeclared()) and not node.forbids_undeclared():
        schema_map = node.schema.map
        parts = [part for pointer in schema_map.lineage(node.pointer) for part in schema_map.parts(pointer)]
        for index, name in names:
            if not any(name in table_at(part, "properties") for part in parts):
                yield Fault(f"/required/{index}", f"{shown(name)} is required, but is not declared.")


@node_rule(
    PORTABILITY,
    WARNING,
    source=GITHUB + "anomalyco/opencode/issues/11889",
    reported="2026-02",
    keywords=("enum", "required"),
    clients=(GEMINI,),
    inputs_only=True,
)
def keyword_on_other_type(node: Node) -> Iterator[Fault]:
    """An array or object has an enum, or a value that is no object has a list of required names.

    Example: `{"type": "array", "enum": ["a", "b"], "items": {"type": "string"}}`.

    Fix: Move the keyword into items, or remove it.
    """
    misplaced = []
    if "enum" in node.keywords and set(node.types) - {"null"} in ({"array"}, {"object"}):
        misplaced.append("enum")
    if list_of(node.keywords.get("required")) and node.types and "object" not in node.types:
        misplaced.append("required")
    for key in misplaced:
        yield Fault(f"/{key}", f"{key} stands where the type is {shown(node.keywords['type'])}.")

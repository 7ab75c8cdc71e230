"""Whether a schema is valid JSON Schema, in a dialect and with formats that clients know."""

import re
from collections.abc import Iterator

from bench_audit.citations import GITHUB, JSON_SCHEMA, MCP_BASICS
from bench_audit.client_names import (
    CLAUDE,
    CLAUDE_CODE,
    CLAUDE_DESKTOP,
    GEMINI,
    GEMINI_CLI,
    ON_TYPESCRIPT_SDK,
    OPENAI,
    OPENCODE,
    VSCODE,
    XAI,
)
from bench_audit.engine import Fault, node_rule, tool_rule
from bench_audit.metaschema import CURRENT, assumed_dialect, dialect_of, metaschema_errors
from bench_audit.model import ADVICE, ERROR, INVALID, NOTE, PORTABILITY, WARNING
from bench_audit.rules.openai_strict import STRICT_FORMATS
from bench_audit.subjects import Node, Schema, Tool
from bench_audit.values import shown
from bench_core.schema import resolve

_CHECK_2020_12 = (OPENAI, *CLAUDE, XAI)
# The keywords whose values must have the right type before a schema can be compiled or converted.
_STRUCTURE = re.compile(
    r".*/(type|required|enum|properties|items|additionalProperties|pattern|format|anyOf|oneOf|allOf"
    r"|(exclusiveM|m)(in|ax)imum|m(in|ax)(Length|Items))"
)
# The formats of JSON Schema, and those that the ajv-formats package adds.
_KNOWN_FORMATS = STRICT_FORMATS.union(
    ("uri", "uri-reference", "uri-template", "iri", "iri-reference", "idn-email", "idn-hostname", "regex"),
    ("json-pointer", "relative-json-pointer", "json-pointer-uri-fragment", "iso-time", "iso-date-time", "url"),
    ("byte", "int32", "int64", "float", "double", "password", "binary"),
)


@tool_rule(INVALID, ERROR, clients=(*_CHECK_2020_12, GEMINI, VSCODE, *ON_TYPESCRIPT_SDK), source=JSON_SCHEMA)
def invalid_schema(tool: Tool) -> Iterator[Fault]:
    """A schema breaks the metaschema of its own dialect.

    Example: `{"type": "text"}`, or `"required": true` on a property.

    Fix: Give the keyword a value that JSON Schema allows.
    """
    for schema in tool.schemas:
        dialect = assumed_dialect(schema.root)
        errors = metaschema_errors(schema.root, dialect)
        in_draft_7 = metaschema_errors(schema.root, "draft-07") if errors else {}
        for pointer, problem in errors.items():
            clients = list(_CHECK_2020_12) if schema.is_input else []
            if schema.is_input and pointer in in_draft_7:
                clients.append(VSCODE)
            if "non-unique" not in problem:
                if schema.is_input and _STRUCTURE.fullmatch(pointer):
                    clients.append(GEMINI)
                if _sdk_refuses(schema, pointer):
                    clients += ON_TYPESCRIPT_SDK
            yield Fault(schema.pointer + pointer, f"Not valid JSON Schema {dialect}: {problem}.", tuple(clients))


def _sdk_refuses(schema: Schema, pointer: str) -> bool:
    """The TypeScript SDK checks the top of every schema, and compiles an output's. It takes a list for a schema."""
    is_a_list = isinstance(resolve(schema.root, pointer), list)
    if re.fullmatch(r"/properties|/required(/\d+)?", pointer):
        return True
    if re.fullmatch(r"/properties/[^/]*", pointer):
        return not is_a_list
    if not _STRUCTURE.fullmatch(pointer) or (is_a_list and pointer.endswith("/items")):
        return False
    holder, _ = schema.map.parent(pointer)
    return schema.is_compiled(holder)


@tool_rule(
    PORTABILITY,
    WARNING,
    clients=_CHECK_2020_12,
    source=GITHUB + "oomkapwn/enquire-mcp/issues/360",
    reported="2026-07",
)
def not_2020_12(tool: Tool) -> Iterator[Fault]:
    """A schema is valid in the older dialect that it declares, but not as JSON Schema 2020-12.

    The newer form of a tuple, `prefixItems`, is no cure, since other clients refuse that. Example:
    `"items": [{"type": "number"}, {"type": "string"}]`.

    Fix: For a tuple, use one items schema with minItems and maxItems, or separate properties. Use inclusive bounds.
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

    Fix: Remove $schema.
    """
    for schema in tool.schemas:
        if dialect_of(schema.root) is None:
            yield Fault(f"{schema.pointer}/$schema", f"The dialect {shown(schema.root['$schema'])} is not known.")


@tool_rule(
    PORTABILITY,
    WARNING,
    clients=(CLAUDE_CODE, CLAUDE_DESKTOP),
    source=GITHUB + "shashankswe2020-ux/whoop-mcp/issues/251",
    reported="2026-09",
)
def old_output_dialect(tool: Tool) -> Iterator[Fault]:
    """The outputSchema declares a dialect other than 2020-12.

    MCP allows that, but hosts whose validator knows only 2020-12 refuse every call. Version 1 of the TypeScript SDK
    writes draft-07. The validator was fixed in July 2026, and hosts still shipped the old one in September.

    Fix: Remove $schema from the outputSchema, or declare 2020-12 there.
    """
    if tool.output and dialect_of(tool.output.root) != CURRENT:
        yield Fault("/outputSchema/$schema", f"The dialect is {shown(tool.output.root['$schema'])}.")


@tool_rule(
    PORTABILITY,
    NOTE,
    clients=(GEMINI, GEMINI_CLI, VSCODE),
    source=GITHUB + "google-gemini/gemini-cli/issues/17235",
    reported="2026-01",
)
def declared_dialect(tool: Tool) -> Iterator[Fault]:
    """The inputSchema has $schema, which some clients do not expect.

    Gemini's `parameters` has no such field, though most clients remove it. Gemini CLI failed on 2020-12, and VS Code
    left such tools out in 2025.

    Fix: Remove $schema; MCP assumes 2020-12.
    """
    if tool.input and "$schema" in tool.input.root:
        is_recent = dialect_of(tool.input.root) in (CURRENT, "2019-09")
        message = f"The schema declares {shown(tool.input.root['$schema'])}."
        yield Fault("/inputSchema/$schema", message, None if is_recent else (GEMINI,))


@node_rule(
    PORTABILITY,
    NOTE,
    clients=(OPENCODE,),
    source=GITHUB + "anomalyco/opencode/pull/48331",
    reported="2026-09",
    keywords=("format",),
)
def unknown_format(node: Node) -> Iterator[Fault]:
    """A format is not one that validators know, such as uint32.

    Hosts that check schemas with Ajv print a warning for each, and Ajv's strict mode refuses the schema. Rust's
    schemars writes such formats for unsigned numbers.

    Fix: Remove the format. For an unsigned number, give a minimum of 0.
    """
    name = node.keywords["format"]
    if isinstance(name, str) and name not in _KNOWN_FORMATS:
        yield Fault("/format", f"The format {shown(name)} is not known.")


@node_rule(
    PORTABILITY,
    NOTE,
    clients=(OPENAI, GEMINI),
    source=GITHUB + "can1357/oh-my-pi/issues/206",
    reported="2026-02",
    keywords=("format",),
    inputs_only=True,
)
def string_format(node: Node) -> Iterator[Fault]:
    """A string has a format that a provider has refused, such as uri.

    OpenAI refuses all but nine formats in strict mode, which some clients turn on by themselves. In 2025, Gemini took
    only `date-time`; its SDK now lists more.

    Fix: Name the format in the description instead.
    """
    name = node.keywords["format"]
    if "string" in node.types and isinstance(name, str) and name not in ("date-time", "enum"):
        yield Fault("/format", f"The format is {shown(name)}.", (GEMINI,) if name in STRICT_FORMATS else None)

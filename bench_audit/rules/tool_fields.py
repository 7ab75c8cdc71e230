"""A tool's own fields, against what MCP demands of them."""

import re
from collections.abc import Iterator

from bench_audit.citations import BEDROCK_SDK, GITHUB, MCP_BASICS, MCP_SCHEMA
from bench_audit.client_names import ANTHROPIC, BEDROCK, CLAUDE, GEMINI, ON_TYPESCRIPT_SDK, OPENAI, VSCODE
from bench_audit.engine import Fault, tool_rule
from bench_audit.model import ADVICE, CONTRADICTION, ERROR, HINT_DEFAULTS, INVALID, PORTABILITY, WARNING
from bench_audit.subjects import Tool
from bench_audit.values import shown, type_of
from bench_core.contract import Json
from bench_core.limits import RESERVED_META_PREFIX
from bench_core.loose import list_of, table_at
from bench_core.schema import step

_PROVIDERS = (OPENAI, *CLAUDE, GEMINI)
_EVERYONE = (*_PROVIDERS, *ON_TYPESCRIPT_SDK)

_TOOL_FIELDS = {
    "title": "string",
    "description": "string",
    "icons": "array",
    "outputSchema": "object",
    "annotations": "object",
    "execution": "object",
    "_meta": "object",
}
_ANNOTATION_FIELDS = {"title": "string"} | dict.fromkeys(HINT_DEFAULTS, "boolean")
_ICON_FIELDS = {"src": "string", "mimeType": "string", "sizes": "array"}
_USUAL_FIELDS = frozenset(("name", "inputSchema", *_TOOL_FIELDS))
_HINT_SPELLINGS = {hint.lower().removesuffix("hint"): hint for hint in HINT_DEFAULTS}

_META_LABEL = r"[A-Za-z](?:[A-Za-z0-9-]*[A-Za-z0-9])?"
_META_KEY = re.compile(rf"(?:{_META_LABEL}(?:\.{_META_LABEL})*/)?(?:[A-Za-z0-9](?:[A-Za-z0-9_.-]*[A-Za-z0-9])?)?")
_RESERVED_META = re.compile(r"(?!io\.modelcontextprotocol/)" + RESERVED_META_PREFIX)


@tool_rule(INVALID, ERROR, clients=_EVERYONE, source=MCP_SCHEMA)
def not_a_tool(tool: Tool) -> Iterator[Fault]:
    """An entry of the list is not an object.

    Fix: Make it an object with a name and an inputSchema, or remove it.
    """
    if not isinstance(tool.entry, dict):
        yield Fault("", f"The entry is {shown(tool.entry)}, not a tool.")


@tool_rule(INVALID, ERROR, clients=_EVERYONE, source=MCP_SCHEMA)
def missing_name(tool: Tool) -> Iterator[Fault]:
    """The name is absent, empty or not a string.

    A model calls a tool by its name. The TypeScript SDK takes an empty one, but providers do not.

    Fix: Give the tool a name.
    """
    if isinstance(tool.entry, dict) and not tool.name:
        clients = _PROVIDERS if tool.fields.get("name") == "" else _EVERYONE
        yield _absent_or_wrong(tool.fields, "", "name", "The tool")._replace(clients=clients)


@tool_rule(INVALID, ERROR, clients=(OPENAI, ANTHROPIC, BEDROCK, VSCODE, *ON_TYPESCRIPT_SDK), source=MCP_SCHEMA)
def missing_input_schema(tool: Tool) -> Iterator[Fault]:
    """The inputSchema is absent or not an object.

    MCP demands one even of a tool that takes no parameters.

    Fix: Add one; for no parameters, {"type": "object", "properties": {}}.
    """
    if isinstance(tool.entry, dict) and not tool.input:
        yield _absent_or_wrong(tool.fields, "", "inputSchema", "The tool")


@tool_rule(INVALID, ERROR, clients=_EVERYONE, source=MCP_SCHEMA)
def input_not_object(tool: Tool) -> Iterator[Fault]:
    """The root of the inputSchema does not have type object.

    A call's arguments are always an object of named values. Example: `"inputSchema": {"type": "string"}`.

    Fix: Set "type": "object" at the root, and put each value in a property.
    """
    if tool.input and tool.input.root.get("type") != "object":
        yield _absent_or_wrong(tool.input.root, "/inputSchema", "type", "The input schema")


@tool_rule(PORTABILITY, ERROR, clients=ON_TYPESCRIPT_SDK, source=GITHUB + "anthropics/claude-code/issues/10031")
def output_not_object(tool: Tool) -> Iterator[Fault]:
    """The root of the outputSchema does not have type object, which MCP demanded up to 2025-11-25.

    The Python SDK refuses it too, after the older handshake. Example: `"outputSchema": {"type": "array"}`.

    Fix: Set "type": "object" at the root, and put the result in a property.
    """
    if tool.output and tool.output.root.get("type") != "object":
        yield _absent_or_wrong(tool.output.root, "/outputSchema", "type", "The output schema")


@tool_rule(INVALID, ERROR, clients=ON_TYPESCRIPT_SDK, source=MCP_SCHEMA)
def field_type(tool: Tool) -> Iterator[Fault]:
    """An optional field, such as the description, a hint or an icon, is null or has the wrong type.

    Example: `"description": null`, or `"readOnlyHint": "true"`.

    Fix: Give it the type that MCP defines, or leave it out.
    """
    yield from _wrong_types(tool.fields, "", _TOOL_FIELDS)
    if "annotations" in tool.fields:
        yield from _wrong_types(table_at(tool.fields, "annotations"), "/annotations", _ANNOTATION_FIELDS)
    for index, icon in enumerate(list_of(tool.fields.get("icons"))):
        if isinstance(icon, dict) and "src" in icon:
            yield from _wrong_types(icon, f"/icons/{index}", _ICON_FIELDS)
        else:
            yield Fault(f"/icons/{index}", "An icon must be an object with a src.")


@tool_rule(INVALID, WARNING, source=MCP_BASICS)
def meta_key(tool: Tool) -> Iterator[Fault]:
    """A key in _meta is malformed, or has a prefix that MCP reserves.

    Example: `"_meta": {"dev.mcp/cost": 1}`.

    Fix: Use your own reverse-DNS prefix, as in com.example/key.
    """
    for key in table_at(tool.fields.get("_meta")):
        if _RESERVED_META.match(key):
            yield Fault(f"/_meta{step(key)}", f"The prefix of {shown(key)} is reserved for MCP.")
        elif not _META_KEY.fullmatch(key):
            yield Fault(f"/_meta{step(key)}", f"{shown(key)} is not a valid key.")


@tool_rule(ADVICE, WARNING, source=GITHUB + "PrefectHQ/fastmcp/issues/594")
def missing_description(tool: Tool) -> Iterator[Fault]:
    """The description is absent or blank.

    A model then has only the name to choose the tool by.

    Fix: Say in a sentence what the tool does.
    """
    description = tool.fields.get("description", "")
    if isinstance(tool.entry, dict) and isinstance(description, str) and not description.strip():
        yield _absent_or_wrong(tool.fields, "", "description", "The tool")


@tool_rule(PORTABILITY, WARNING, clients=(BEDROCK,), source=BEDROCK_SDK, error_when_named=True)
def empty_description(tool: Tool) -> Iterator[Fault]:
    """The description is the empty string.

    Bedrock's SDK refuses the whole request, unless the client leaves the description out. It is an error when
    `bedrock` is named with `--client`.

    Fix: Say in a sentence what the tool does.
    """
    if tool.fields.get("description") == "":
        yield Fault("/description", 'The description is "".')


@tool_rule(INVALID, WARNING, source=MCP_BASICS)
def icon_scheme(tool: Tool) -> Iterator[Fault]:
    """An icon's src is not an https: or data: URI, so clients must refuse the icon.

    Example: `file:///icons/room.png`.

    Fix: Serve the icon over HTTPS, or write it in place as a data: URI.
    """
    for index, icon in enumerate(list_of(tool.fields.get("icons"))):
        source = table_at(icon).get("src")
        if isinstance(source, str) and not source.lower().startswith(("https:", "data:")):
            yield Fault(f"/icons/{index}/src", f"The icon is at {shown(source)}.")


@tool_rule(CONTRADICTION, WARNING, source=MCP_SCHEMA)
def conflicting_hints(tool: Tool) -> Iterator[Fault]:
    """The annotations say both read-only and destructive.

    Fix: Set the wrong one of readOnlyHint and destructiveHint to false.
    """
    hints = table_at(tool.fields.get("annotations"))
    if hints.get("readOnlyHint") is True and hints.get("destructiveHint") is True:
        yield Fault("/annotations/destructiveHint", "The tool is both read-only and destructive.")


@tool_rule(ADVICE, WARNING, source=MCP_SCHEMA)
def misspelt_hint(tool: Tool) -> Iterator[Fault]:
    """A hint is misspelt or outside annotations, so clients ignore it.

    Example: `"annotations": {"read_only": true}`.

    Fix: Put it in annotations, spelt as MCP spells it.
    """
    hints = table_at(tool.fields.get("annotations"))
    strays = [("/annotations", key) for key in hints if key not in _ANNOTATION_FIELDS]
    strays += [("", key) for key in tool.fields if key not in _USUAL_FIELDS]
    for holder, key in strays:
        meant = _HINT_SPELLINGS.get(key.lower().replace("_", "").replace("-", "").removesuffix("hint"))
        if meant and meant not in hints:
            yield Fault(holder + step(key), f"{shown(key)} is not read as annotations.{meant}.")


def _wrong_types(holder: Json, pointer: str, types: dict[str, str]) -> Iterator[Fault]:
    for key, value in holder.items():
        if key in types and type_of(value) != types[key]:
            yield Fault(f"{pointer}/{key}", f"{key} is {shown(value)}, but its type is {types[key]}.")


def _absent_or_wrong(holder: Json, pointer: str, key: str, subject: str) -> Fault:
    """A pointer always leads to something that is there, so an absent key is reported on its holder."""
    if key in holder:
        return Fault(f"{pointer}/{key}", f"{subject}'s {key} is {shown(holder[key])}.")
    return Fault(pointer, f"{subject} has no {key}.")

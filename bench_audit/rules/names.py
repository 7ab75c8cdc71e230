"""The names of tools and of their parameters."""

import keyword
import re
from collections.abc import Iterator

from bench_audit.citations import CLAUDE_CODE, GITHUB, MCP_TOOLS
from bench_audit.client_names import ANTHROPIC, GEMINI, OPENAI
from bench_audit.engine import Fault, node_rule, tool_rule
from bench_audit.model import ADVICE, CONTRADICTION, ERROR, INVALID, PORTABILITY, WARNING
from bench_audit.subjects import Node, Tool
from bench_core.limits import MAX_NAME_LENGTH, NAME_CHARACTERS
from bench_core.loose import table_at
from bench_core.schema import step
from bench_core.schema.values import shown, some
from bench_core.tools.credentials import is_secret_name

MAX_NAME = {OPENAI: MAX_NAME_LENGTH, ANTHROPIC: 128, GEMINI: 128}

_OPENAI_NAME = GITHUB + "openai/openai-python/blob/main/src/openai/types/shared_params/function_definition.py"
_MCP_NAME = re.compile(r"[A-Za-z0-9_.-]{1,128}")
_ODD_CHARACTER = re.compile(f"[^{NAME_CHARACTERS}]")
_GEMINI_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.:-]*")
_PROPERTY_NAME = re.compile(r"[A-Za-z0-9_.-]{1,64}")


@tool_rule(INVALID, WARNING, source=MCP_TOOLS)
def name_outside_mcp(tool: Tool) -> Iterator[Fault]:
    """The name is not 1 to 128 letters, digits, underscores, dots and hyphens, as MCP recommends.

    Fix: Rename the tool.
    """
    if tool.name and not _MCP_NAME.fullmatch(tool.name):
        yield Fault("/name", "The name is not 1 to 128 ASCII letters, digits, _, . and -.")


@tool_rule(PORTABILITY, ERROR, clients=(OPENAI, ANTHROPIC, GEMINI), source=_OPENAI_NAME)
def name_characters(tool: Tool) -> Iterator[Fault]:
    """The name has a character outside ASCII letters, digits, underscore and hyphen.

    Gemini also takes dots and colons, but needs a letter or underscore first. Example: `rooms.book`.

    Fix: Start with a letter, and use only ASCII letters, digits, _ and -.
    """
    by_gemini = (GEMINI,) if tool.name and not _GEMINI_NAME.fullmatch(tool.name) else ()
    if odd := _ODD_CHARACTER.findall(tool.name):
        yield Fault("/name", f"The name holds {some(list(dict.fromkeys(odd)))}.", (OPENAI, ANTHROPIC, *by_gemini))
    elif by_gemini:
        yield Fault("/name", f"The name starts with {shown(tool.name[0])}.", by_gemini)


@tool_rule(PORTABILITY, ERROR, clients=tuple(MAX_NAME), source=_OPENAI_NAME)
def name_too_long(tool: Tool) -> Iterator[Fault]:
    """The name is over 64 characters (OpenAI) or 128 (Anthropic, Gemini).

    Fix: Shorten it to well under 64 characters: clients add the server's name.
    """
    if passed := {client: limit for client, limit in MAX_NAME.items() if len(tool.name) > limit}:
        limits = ", ".join(f"{client} takes {limit}" for client, limit in passed.items())
        yield Fault("/name", f"The name has {len(tool.name):,} characters; {limits}.", tuple(passed))


@tool_rule(
    CONTRADICTION, ERROR, clients=(ANTHROPIC,), source=GITHUB + "baguskto/threads-mcp/issues/2", reported="2027-01"
)
def duplicate_name(tool: Tool) -> Iterator[Fault]:
    """An earlier tool has the same name.

    Only one of the two can ever be called.

    Fix: Rename or remove one of them.
    """
    first = tool.server.by_name[tool.name]
    if tool.name and first is not tool:
        yield Fault("/name", f"The tool at index {first.index} has the same name.")


@tool_rule(PORTABILITY, ERROR, clients=(ANTHROPIC,), source=CLAUDE_CODE, reported="2027-01")
def property_name(tool: Tool) -> Iterator[Fault]:
    """A parameter's name is not 1 to 64 ASCII letters, digits, underscores, dots and hyphens.

    Example: `ids[]`, or `$filter`.

    Fix: Rename it, and map it back in the server.
    """
    yield from _odd_property_names(table_at(tool.fields, "inputSchema", "properties"), "/inputSchema")


@node_rule(ADVICE, WARNING, source=CLAUDE_CODE, reported="2027-01", keywords=("properties",), inputs_only=True)
def nested_property_name(node: Node) -> Iterator[Fault]:
    """A nested property's name is one that Anthropic refuses at the top level.

    Fix: Use 1 to 64 ASCII letters, digits, _, . and -.
    """
    if node.pointer:
        yield from _odd_property_names(node.properties, "")


@node_rule(
    ADVICE, WARNING, source=GITHUB + "NVIDIA/NeMo-Agent-Toolkit/issues/1893", keywords=("properties",), inputs_only=True
)
def python_keyword(node: Node) -> Iterator[Fault]:
    """A property's name is a Python keyword, which breaks generated code.

    Fix: Rename it, as in from_date for from.
    """
    for name in filter(keyword.iskeyword, node.properties):
        yield Fault(f"/properties{step(name)}", f"{shown(name)} is a Python keyword.")


@node_rule(
    ADVICE, WARNING, source=GITHUB + "anthropics/claude-code/issues/41442", keywords=("properties",), inputs_only=True
)
def secret_parameter(node: Node) -> Iterator[Fault]:
    """A credential is an argument, so it reaches the model and its logs.

    Example: a parameter `api_key`.

    Fix: Read it from the server's environment.
    """
    for name in filter(is_secret_name, node.properties):
        if table_at(node.properties, name).get("type") != "boolean":
            yield Fault(f"/properties{step(name)}", f"{shown(name)} asks the model for a credential.")


def _odd_property_names(properties: dict[str, object], holder: str) -> Iterator[Fault]:
    for name in properties:
        if not _PROPERTY_NAME.fullmatch(name):
            message = f"{shown(name)} is not 1 to 64 ASCII letters, digits, _, . and -."
            yield Fault(f"{holder}/properties{step(name)}", message)

"""The names of parameters, and of the properties inside them."""

import keyword
import re
from collections.abc import Iterator

from bench_audit.citations import GEMINI_SDK, GITHUB
from bench_audit.client_names import CLAUDE, GEMINI
from bench_audit.engine import Fault, node_rule, tool_rule
from bench_audit.model import ADVICE, ERROR, NOTE, PORTABILITY, WARNING
from bench_audit.subjects import Node, Tool
from bench_audit.values import shown
from bench_core.loose import table_at
from bench_core.schema import step
from bench_core.tools.credentials import is_secret_name

_PROPERTY_NAME = re.compile(r"[A-Za-z0-9_.-]{1,64}")
_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}")
_MISREAD_AS_KEYWORDS = ("properties", "required", "definitions")
_ANTHROPIC_REPORT = GITHUB + "anthropics/claude-code/issues/79418"


@tool_rule(PORTABILITY, ERROR, clients=CLAUDE, source=_ANTHROPIC_REPORT, reported="2026-08")
def property_name(tool: Tool) -> Iterator[Fault]:
    """A parameter's name is not 1 to 64 ASCII letters, digits, underscores, dots and hyphens.

    Example: `ids[]`, or `$filter`.

    Fix: Use letters, digits and _, and map the name back in the server.
    """
    yield from _odd_property_names(table_at(tool.fields, "inputSchema", "properties"), "/inputSchema")


@node_rule(ADVICE, WARNING, source=_ANTHROPIC_REPORT, reported="2026-08", keywords=("properties",), inputs_only=True)
def nested_property_name(node: Node) -> Iterator[Fault]:
    """A nested property's name is one that Anthropic refuses at the top level.

    Fix: Use 1 to 64 ASCII letters, digits and _.
    """
    if node.pointer:
        yield from _odd_property_names(node.properties, "")


@node_rule(PORTABILITY, WARNING, clients=(GEMINI,), source=GEMINI_SDK, keywords=("properties",), inputs_only=True)
def parameter_not_identifier(node: Node) -> Iterator[Fault]:
    """A parameter's name is not a letter or underscore, then up to 63 letters, digits and underscores.

    Google's SDK states this limit, and such names also break generated code. For a nested property it is a note.
    Example: `start-date`.

    Fix: Use letters, digits and _, and map the name back in the server.
    """
    for name in node.properties:
        if not _IDENTIFIER.fullmatch(name):
            yield _on_property(name, "is not an identifier")._replace(severity=NOTE if node.pointer else WARNING)


@node_rule(
    ADVICE, WARNING, source=GITHUB + "NVIDIA/NeMo-Agent-Toolkit/issues/1893", keywords=("properties",), inputs_only=True
)
def python_keyword(node: Node) -> Iterator[Fault]:
    """A property's name is a Python keyword, which breaks generated code.

    Fix: Rename it, as in from_date for from.
    """
    for name in filter(keyword.iskeyword, node.properties):
        yield _on_property(name, "is a Python keyword")


@node_rule(
    ADVICE,
    WARNING,
    source=GITHUB + "open-webui/mcpo/issues/188",
    reported="2025-07",
    keywords=("properties",),
    inputs_only=True,
)
def underscore_parameter(node: Node) -> Iterator[Fault]:
    """A property's name starts with an underscore, which breaks code that builds a Pydantic model from the schema.

    Fix: Rename it, as in record_id for _id, and map it back in the server.
    """
    for name in node.properties:
        if name.startswith("_"):
            yield _on_property(name, "cannot be a field of a Pydantic model")


@node_rule(
    ADVICE,
    NOTE,
    source=GITHUB + "NousResearch/hermes-agent/issues/110530",
    reported="2026-09",
    keywords=("properties",),
    inputs_only=True,
)
def parameter_named_like_keyword(node: Node) -> Iterator[Fault]:
    """A property is named properties, required or definitions.

    That is valid, but hosts and gateways that rewrite schemas have taken such a name for the keyword, and then sent
    an invalid schema. The cited one was fixed.

    Fix: If users report it, rename the property, as in page_properties.
    """
    for name in _MISREAD_AS_KEYWORDS:
        if name in node.properties:
            yield _on_property(name, "is also a keyword of JSON Schema")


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
            yield _on_property(name, "asks the model for a credential")


def _odd_property_names(properties: dict[str, object], holder: str) -> Iterator[Fault]:
    for name in properties:
        if not _PROPERTY_NAME.fullmatch(name):
            yield _on_property(name, "is not 1 to 64 ASCII letters, digits, _, . and -", holder)


def _on_property(name: str, problem: str, holder: str = "") -> Fault:
    return Fault(f"{holder}/properties{step(name)}", f"{shown(name)} {problem}.")

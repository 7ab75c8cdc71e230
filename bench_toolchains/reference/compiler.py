"""Compiling a manifest to an MCP tool, an OpenAI function, a LangChain class or its JSON form."""

import msgspec

from bench_core.contract import Json, Manifest, Refusal
from bench_core.errors import BenchError, require_choice
from bench_core.limits import MAX_NAME_LENGTH
from bench_core.loose import strings_of, table_at, text_of
from bench_toolchains.reference.declared import Declared, declared, json_form
from bench_toolchains.reference.langchain import python_source
from bench_toolchains.reference.schemas import interface_schema
from bench_toolchains.shared import TARGETS, tool_name

META_PREFIX = "io.github.effectorhq/"


def compile(manifest: Manifest, target: str) -> str | Refusal:
    try:
        require_choice("target", target, TARGETS)
        form = json_form(manifest)
        if target == "langchain":
            return python_source(*_essentials(form, form.get("name")), _variables(form), _skill(form))
        document = form if target == "json" else mcp_tool(form) if target == "mcp" else _openai_tool(form)
        return msgspec.json.format(msgspec.json.encode(document)).decode()
    except BenchError as error:
        return {"refused": str(error)}


def mcp_tool(form: Json) -> Json:
    given_name = table_at(form, "runtime", "mcp", "tool").get("name") or form.get("name")
    name, description, parameters = _essentials(form, given_name)
    facts = declared(form)
    interface = {"input": facts.input, "output": facts.output, "context": facts.contexts}
    extras = {"interface": _filled(interface), "permissions": form.get("permissions"), "skillContent": _skill(form)}
    tool = {
        "name": name,
        "description": description,
        "inputSchema": parameters,
        "outputSchema": interface_schema(form, "output"),
        "annotations": _proved_hints(facts),
        "_meta": {META_PREFIX + key: value for key, value in _filled(extras).items()},
    }
    return _filled(tool)


def _openai_tool(form: Json) -> Json:
    name, description, parameters = _essentials(form, form.get("name"))
    # The format has no place for extras, and the schema's description is one that the model reads.
    if skill := _skill(form):
        parameters["description"] = "\n\n".join(filter(None, [text_of(parameters.get("description")), skill]))
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def _essentials(form: Json, given_name: object) -> tuple[str, str, Json]:
    """The tool's name, its description and its parameters."""
    name = tool_name(text_of(given_name))
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise BenchError(f"the name {given_name!r} gives {len(name)} characters, not 1 to {MAX_NAME_LENGTH}")
    parameters = interface_schema(form, "input") or {"type": "object", "properties": {}}
    if parameters["type"] != "object":
        raise BenchError("the input schema must have the type object, as every client demands")
    return name, text_of(form.get("description")) or f"The {name} tool.", parameters


def _proved_hints(facts: Declared) -> Json:
    if facts.network or facts.subprocess or facts.system:
        return {}
    return ({} if facts.writes_files or facts.env_write else {"readOnlyHint": True}) | {"openWorldHint": False}


def _variables(form: Json) -> list[str]:
    names = declared(form).env_read
    for table in (form, table_at(form, "runtime", "openclaw")):
        names += strings_of(table_at(table, "requires").get("env"))
    return [name for name in dict.fromkeys(names) if "*" not in name]


def _skill(form: Json) -> str:
    return text_of(form.get("skillContent"))


def _filled(table: Json) -> Json:
    return {key: value for key, value in table.items() if value}

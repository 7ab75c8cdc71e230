"""Whether a compiler's output gives its consumers what they need."""

import re
from collections.abc import Iterator
from typing import Any

from bench_core import limits
from bench_core.cases.compiled import CompiledTool, plain_name, read_json_tool, secret_names, strings_in
from bench_core.cases.compiled_python import read_python_tool
from bench_core.cases.model import CompilationCase, ExpectedOutput
from bench_core.contract import Fault, Refusal
from bench_core.errors import BenchError
from bench_core.loose import strings_of, table_at
from bench_core.schema import walk
from bench_core.schema.pointers import unescaped

_CLIENT_NAME = rf"[{limits.NAME_CHARACTERS}]{{1,{limits.MAX_NAME_LENGTH}}}"
_PREFIXED_KEY = r"([A-Za-z][\w-]*\.)*[A-Za-z][\w-]*/[\w.-]*"
_MISSING = object()


def output_faults(case: CompilationCase, output: str | Refusal) -> Iterator[Fault]:
    expected = case.expected
    if not isinstance(output, str):
        if not expected.refused:
            yield Fault("refused", f"refused: {output['refused']}")
        return
    if expected.refused:
        yield Fault("refused", "compiled, where a refusal is due")
        return
    try:
        faults = list(_parsed_faults(case, output)) if expected.parseable else []
    except BenchError as error:
        yield Fault("parseable", str(error))
        return
    except RecursionError:
        yield Fault("parseable", "the output is nested too deeply to read")
        return
    for text in expected.contains_strings:
        if text not in output:
            yield Fault(f"containsStrings:{text}", f"lacks the text {text!r}")
    yield from faults


def _parsed_faults(case: CompilationCase, output: str) -> Iterator[Fault]:
    expected = case.expected
    if case.target == "langchain":
        tool = read_python_tool(output, in_full=expected != ExpectedOutput(contains_strings=expected.contains_strings))
    else:
        tool = read_json_tool(output)
    yield from _content_faults(expected, tool)
    yield from _parameter_faults(case, tool)
    yield from _sample_faults("parameter schema", tool.schema, accepts=expected.accepts, rejects=expected.rejects)
    output_schema = table_at(tool.document).get("outputSchema")
    yield from _sample_faults("output schema", output_schema, expected.output_accepts, expected.output_rejects)
    if expected.consumable:
        yield from _consumer_faults(tool)
    if expected.protocol_keys_only:
        allowed = limits.MCP_TOOL_KEYS if case.target == "mcp" else limits.OPENAI_TOOL_KEYS
        for key in _keys(tool):
            if key not in allowed:
                yield Fault(f"protocolKeysOnly:{key}", f"the protocol has no key {key}")


def _keys(tool: CompiledTool) -> list[str]:
    return [*table_at(tool.document), *table_at(tool.document, "function")]


def _content_faults(expected: ExpectedOutput, tool: CompiledTool) -> Iterator[Fault]:
    for key in expected.has_fields:
        if key not in _keys(tool):
            yield Fault(f"hasFields:{key}", f"lacks the key {key}")
    for check, what, wanted, found in (
        ("nameNormalized", "name", expected.name_normalized, tool.name),
        ("description", "description", expected.description, tool.description),
        ("className", "class", expected.class_name, tool.class_name),
    ):
        if wanted is not None and wanted != found:
            yield Fault(check, f"the {what} is {found!r}, not {wanted!r}")
    for number, text in enumerate(expected.keeps_text):
        if not any(text in string for string in strings_in(tool.document)):
            yield Fault(f"keepsText:{number}", f"no string holds all of {text[:60]!r}")
    for pointer, wanted in (expected.values or {}).items():
        found = _follow(tool.document, pointer)
        if not _same_json(found, wanted):
            shown = "absent" if found is _MISSING else repr(found)
            yield Fault(f"values:{pointer}", f"{pointer} is {shown}, not {wanted!r}")
    for pointer in expected.absent:
        if _follow(tool.document, pointer) is not _MISSING:
            yield Fault(f"absent:{pointer}", f"{pointer} is present")
    if expected.reads_environment is not None and set(expected.reads_environment) != tool.environment:
        why = f"reads {sorted(tool.environment)} from the environment, not {sorted(expected.reads_environment)}"
        yield from _name_faults("readsEnvironment", set(expected.reads_environment) ^ tool.environment, why)


def _parameter_faults(case: CompilationCase, tool: CompiledTool) -> Iterator[Fault]:
    expected = case.expected
    offered = list(table_at(tool.schema, "properties"))
    required = strings_of(table_at(tool.schema).get("required"))
    for check, verb, wanted, found in (
        ("parameters", "offers", expected.parameters, offered),
        ("required", "requires", expected.required, required),
    ):
        if wanted is not None and sorted(wanted) != sorted(found):
            differing = {name for name in (*wanted, *found) if wanted.count(name) != found.count(name)}
            yield from _name_faults(check, differing, f"{verb} {found}, not {list(wanted)}")
    if expected.no_secrets:
        secrets = secret_names(case.manifest)
        for name in offered:
            if plain_name(name) in secrets:
                yield Fault(f"noSecrets:{name}", f"asks the model for {name}")


def _name_faults(check: str, names: set[str], why: str) -> Iterator[Fault]:
    """A check per wrong name, so that one wrong name does not hide the next."""
    return (Fault(f"{check}:{name}", why) for name in sorted(names))


def _sample_faults(what: str, schema: Any, accepts: tuple[Any, ...], rejects: tuple[Any, ...]) -> Iterator[Fault]:
    if not accepts and not rejects:
        return
    accept, reject = ("accepts", "rejects") if what == "parameter schema" else ("outputAccepts", "outputRejects")
    validator, defect = _validator(what, schema)
    for number, sample in enumerate(accepts):
        if defect or not validator.is_valid(sample):
            yield Fault(f"{accept}:{number}", defect or f"the {what} refuses {sample}")
    for number, sample in enumerate(rejects):
        if defect or validator.is_valid(sample):
            yield Fault(f"{reject}:{number}", defect or f"the {what} accepts {sample}")


def _consumer_faults(tool: CompiledTool) -> Iterator[Fault]:
    if not (isinstance(tool.name, str) and re.fullmatch(_CLIENT_NAME, tool.name)):
        yield Fault("consumable:name", f"clients refuse the name {tool.name!r}")
    schemas = {"parameter schema": tool.schema}
    if "outputSchema" in table_at(tool.document):
        schemas["output schema"] = tool.document["outputSchema"]
    for what, schema in schemas.items():
        _, defect = _validator(what, schema)
        if defect:
            yield Fault(f"consumable:{what}", defect)
        if table_at(schema).get("type") != "object":
            yield Fault(f"consumable:{what} root", defect or f"the {what} is not an object at its root")
        if any(isinstance(node, dict) and limits.is_array_without_items(node) for _, node in walk(schema)):
            yield Fault(f"consumable:{what} items", f"an array in the {what} has no items")
    for key in table_at(tool.document, "_meta"):
        if not re.fullmatch(_PREFIXED_KEY, key) or re.match(limits.RESERVED_META_PREFIX, key):
            yield Fault(f"consumable:_meta {key}", f"the _meta key {key} has no prefix, or a reserved one")
    for defect in tool.defects:
        yield Fault(f"consumable:{defect}", defect)


def _validator(what: str, schema: Any) -> tuple[Any, str]:
    """A validator, or why there can be none."""
    import jsonschema_rs

    if not isinstance(schema, dict):
        return None, f"there is no {what}"
    try:
        return jsonschema_rs.validator_for(schema, retriever=_fetch_nothing), ""
    except (ValueError, jsonschema_rs.ReferencingError) as error:
        return None, f"the {what} is not valid JSON Schema: {str(error).splitlines()[0]}"


def _fetch_nothing(uri: str) -> Any:
    raise ValueError(f"{uri} lies outside the schema")


def _follow(value: Any, pointer: str) -> Any:
    for token in pointer.split("/")[1:]:
        members = {str(index): item for index, item in enumerate(value)} if isinstance(value, list) else table_at(value)
        value = members.get(unescaped(token), _MISSING)
    return value


def _same_json(left: Any, right: Any) -> bool:
    """Equality in which true is not 1."""
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(_same_json(left[key], right[key]) for key in left)
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(_same_json, left, right))
    return bool(left == right) and isinstance(left, bool) == isinstance(right, bool)

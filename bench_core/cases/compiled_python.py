"""A LangChain tool, read from its syntax tree as pydantic would load it."""

import ast
import builtins
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from bench_core.cases.compiled import CompiledTool
from bench_core.cases.taken_names import MODEL_NAMES, TOOL_NAMES, TOOL_SETTINGS
from bench_core.contract import Json
from bench_core.errors import BenchError

_JSON_TYPES = {"str": "string", "int": "integer", "float": "number", "bool": "boolean", "none": "null"}
_JSON_TYPES |= {"list": "array", "dict": "object"}
_DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef, ast.ExceptHandler)


def read_python_tool(source: str, *, in_full: bool) -> CompiledTool:
    """Without `in_full`, only the syntax is checked."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise BenchError(f"the output is not valid Python: {error}") from None
    if not in_full:
        return CompiledTool(None, None, None, None)
    classes = {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}
    tool = next((node for node in classes.values() if "BaseTool" in map(_last_name, node.bases)), None)
    if tool is None:
        raise BenchError("no class derives from BaseTool")
    nodes = _nodes_by_kind(module)
    values = {name: value for name, _, value in _fields(tool)}
    model = classes.get(_last_name(values.get("args_schema")))
    return CompiledTool(
        name=_literal(values.get("name")),
        description=_literal(values.get("description")),
        schema=_model_schema(model) if model else _literal(values.get("args_schema")) or _run_schema(tool),
        document=[node.value for node in nodes[ast.Constant]],
        class_name=tool.name,
        environment={
            name for name in map(_variable_read, nodes[ast.Call] + nodes[ast.Subscript]) if isinstance(name, str)
        },
        defects=[defect for node in classes.values() for defect in _defects(node, is_tool=node is tool)]
        + [f"the name {name} is not defined" for name in _undefined(nodes)],
    )


def _fields(node: ast.ClassDef) -> list[tuple[str, ast.expr | None, ast.expr | None]]:
    """Name, annotation and value of each assignment in a class."""
    return [
        (_last_name(line.target), line.annotation, line.value)
        if isinstance(line, ast.AnnAssign)
        else (_last_name(line.targets[0]), None, line.value)
        for line in node.body
        if isinstance(line, ast.AnnAssign | ast.Assign)
    ]


def _defects(node: ast.ClassDef, *, is_tool: bool) -> Iterator[str]:
    declared: set[str] = set()
    assigned: set[str] = set()
    for name, annotation, value in _fields(node):
        if annotation is None:
            continue
        # A tool may set one of LangChain's own settings to a constant, as in `return_direct: bool = True`.
        is_setting = name in TOOL_SETTINGS and isinstance(value, ast.Constant)
        if name.startswith("_") or name in MODEL_NAMES or (is_tool and name in TOOL_NAMES and not is_setting):
            yield f"pydantic cannot use the field name {name}"
        if name in declared:
            yield f"the field {name} is declared twice"
        declared.add(name)
        if value:
            assigned.add(name)
        for used in [annotation] if isinstance(annotation, ast.Name) else ast.walk(annotation):
            if isinstance(used, ast.Name) and used.id in assigned:
                yield f"the field {used.id} hides the type of that name"


def _undefined(nodes: dict[type, list[Any]]) -> list[str]:
    """Names that are read, and bound nowhere in the module."""
    bound = {node.id for node in nodes[ast.Name] if not isinstance(node.ctx, ast.Load)}
    bound |= {node.asname or node.name.partition(".")[0] for node in nodes[ast.alias]}
    bound |= {node.arg for node in nodes[ast.arg]} | {node.name for kind in _DEFINITIONS for node in nodes[kind]}
    return [] if "*" in bound else sorted({node.id for node in nodes[ast.Name]} - bound - vars(builtins).keys())


def _nodes_by_kind(module: ast.Module) -> dict[type, list[Any]]:
    """The nodes that `ast.walk` gives, by their class. It is several times as fast."""
    kinds = defaultdict(list)
    found: list[Any] = [module]
    for node in found:
        if isinstance(node, list):
            found += node
        elif isinstance(node, ast.AST):
            kinds[type(node)].append(node)
            if not isinstance(node, ast.Name | ast.Constant):
                found += [getattr(node, field) for field in node._fields]
    return kinds


def _model_schema(model: ast.ClassDef) -> Json:
    properties, required = {}, []
    for field, annotation, value in _fields(model):
        if annotation is None or field.startswith("_"):
            continue
        options: dict[str | None, ast.expr | None] = {"default": value}
        if isinstance(value, ast.Call) and _last_name(value.func) == "Field":
            options = {"default": next(iter(value.args), None)} | {item.arg: item.value for item in value.keywords}
        name = str(_literal(options.get("alias")) or field)
        properties[name] = _annotation_schema(annotation)
        if "default_factory" not in options and (options["default"] is None or _literal(options["default"]) is ...):
            required.append(name)
    return {"type": "object", "properties": properties, "required": required}


def _run_schema(tool: ast.ClassDef) -> Json:
    """With no `args_schema`, LangChain offers the arguments of `_run`, `**kwargs` included."""
    signatures = [node.args for node in tool.body if isinstance(node, ast.FunctionDef) and node.name == "_run"]
    offered = [item for found in signatures for item in (*found.args[1:], *found.kwonlyargs, found.kwarg) if item]
    return {"type": "object", "properties": {item.arg: {} for item in offered if item.arg != "run_manager"}}


def _annotation_schema(node: ast.expr) -> Json:
    if isinstance(node, ast.BinOp):
        return {"anyOf": [_annotation_schema(node.left), _annotation_schema(node.right)]}
    inner: list[ast.expr] = []
    if isinstance(node, ast.Subscript):
        inner = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        node = node.value
    word = "none" if isinstance(node, ast.Constant) and node.value is None else _last_name(node).lower()
    if word == "literal":
        return {"enum": [_literal(item) for item in inner]}
    if word in ("optional", "union"):
        return {"anyOf": [*map(_annotation_schema, inner), *([{"type": "null"}] if word == "optional" else [])]}
    if word == "list":
        return {"type": "array", "items": _annotation_schema(inner[0]) if inner else {}}
    return {"type": _JSON_TYPES[word]} if word in _JSON_TYPES else {}


def _variable_read(node: ast.AST) -> Any:
    match node:
        case ast.Subscript(value=source, slice=name) | ast.Call(ast.Attribute(source, "get"), [name, *_]):
            return _literal(name) if _last_name(source) == "environ" else None
        case ast.Call(func=function, args=[name, *_]) if _last_name(function) == "getenv":
            return _literal(name)
    return None


def _last_name(node: ast.expr | None) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _literal(node: ast.expr | None) -> Any:
    try:
        return node and ast.literal_eval(node)
    except (ValueError, TypeError):
        return None

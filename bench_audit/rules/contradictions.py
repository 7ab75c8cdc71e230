"""Schemas that are valid, but whose keywords are at odds with each other."""

from collections.abc import Iterator
from typing import Any

from bench_audit.citations import JSON_SCHEMA
from bench_audit.client_names import TYPESCRIPT
from bench_audit.engine import Fault, node_rule
from bench_audit.metaschema import dialect_of
from bench_audit.model import CONTRADICTION, ERROR, WARNING
from bench_audit.subjects import Node, Schema
from bench_audit.values import (
    BOUNDS,
    bound,
    declared_types,
    is_among,
    is_within,
    listed_values,
    shown,
    some,
    type_of,
)
from bench_core.contract import Json
from bench_core.loose import list_of
from bench_core.schema import MAX_PARTS, UNIONS

_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_ALL_BOUNDS = frozenset((*_UPPER_BOUNDS, "minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"))


@node_rule(CONTRADICTION, ERROR, source=JSON_SCHEMA, keywords=("enum", "const", "required", *_UPPER_BOUNDS))
def impossible_value(node: Node) -> Iterator[Fault]:
    """No value can pass: the enum or const has none of the type, the bounds cross, or a required property is forbidden.

    Example: `{"type": "integer", "enum": ["1", "2"]}`.

    Fix: Correct one of the two keywords.
    """
    if _is_only_a_ref(node.keywords, node.schema):
        return
    values = listed_values(node.keywords)
    if values == []:
        yield Fault("/enum", "The enum is empty.", () if node.schema.is_input else (TYPESCRIPT,))
    elif values and len(_values_of_another_type(node)) == len(values):
        yield _wrongly_typed_values(node)
    if not _ALL_BOUNDS.isdisjoint(node.keywords):
        yield from _crossed_bounds(node)
    if node.forbids_undeclared():
        for index, name in node.required_but_undeclared():
            message = f"{shown(name)} is required, but is not declared and additionalProperties is false."
            yield Fault(f"/required/{index}", message)


def _crossed_bounds(node: Node) -> Iterator[Fault]:
    for low_key, high_key in dict.fromkeys(BOUNDS[kind] for kind in node.types or BOUNDS if kind in BOUNDS):
        low, high = bound(node.keywords, low_key), bound(node.keywords, high_key)
        if not low or not high:
            continue
        least, most = low[0], -high[0]
        either_is_exclusive = low[1] or high[1]
        if least > most or (least == most and either_is_exclusive):
            pointer = f"/{low_key}" if low_key in node.keywords else ""
            yield Fault(pointer, f"Nothing lies between the {low_key} {least} and the {high_key} {most}.")


@node_rule(CONTRADICTION, WARNING, source=JSON_SCHEMA, keywords=("enum",))
def enum_against_type(node: Node) -> Iterator[Fault]:
    """Some values of an enum do not have the declared type.

    A call that uses one of them is refused. Example: `{"type": "string", "enum": ["a", null]}`.

    Fix: Widen the type, or remove those values.
    """
    wrong = _values_of_another_type(node)
    if 0 < len(wrong) < len(listed_values(node.keywords) or ()) and not _is_only_a_ref(node.keywords, node.schema):
        yield _wrongly_typed_values(node)


def _values_of_another_type(node: Node) -> list[Any]:
    return [value for value in listed_values(node.keywords) or () if not is_among(type_of(value), node.types)]


def _wrongly_typed_values(node: Node) -> Fault:
    key = "const" if "const" in node.keywords else "enum"
    wrong = some(_values_of_another_type(node))
    return Fault(f"/{key}", f"The type is {shown(node.keywords['type'])}, but the {key} holds {wrong}.")


@node_rule(CONTRADICTION, WARNING, source=JSON_SCHEMA, keywords=("properties", "items"))
def keyword_against_type(node: Node) -> Iterator[Fault]:
    """A schema has properties but is no object, or items but is no array.

    Example: `{"type": "string", "items": {"type": "string"}}`.

    Fix: Correct the type, or remove the keyword.
    """
    if not node.pointer or not node.types or _is_only_a_ref(node.keywords, node.schema):
        return
    for key, kind in (("properties", "object"), ("items", "array")):
        if node.keywords.get(key) and kind not in node.types:
            yield Fault(f"/{key}", f"{key} has no effect where the type is {shown(node.keywords['type'])}.")


@node_rule(CONTRADICTION, WARNING, source=JSON_SCHEMA, keywords=("default",))
def default_against_schema(node: Node) -> Iterator[Fault]:
    """A default breaks its own type, enum or bounds.

    A model that copies the default has its call refused. Example: `{"type": "integer", "default": "10"}`.

    Fix: Correct the default, or remove it.
    """
    default = node.keywords["default"]
    if broken := _broken_keyword(default, node.schema, node.pointer, set()):
        yield Fault("/default", f"The default {shown(default)} breaks the schema's {broken}.")


def _broken_keyword(value: Any, schema: Schema, pointer: str, seen: set[str]) -> str | None:
    """Which of a subschema's type, enum and bounds a value breaks. In a cycle or a huge union, none."""
    keywords = schema.map.nodes.get(pointer)
    if not isinstance(keywords, dict) or pointer in seen or len(seen) > MAX_PARTS:
        return None
    seen.add(pointer)
    target = schema.map.targets.get(pointer)
    if target is not None and (broken := _broken_keyword(value, schema, target, seen)):
        return broken
    if _is_only_a_ref(keywords, schema) or (value is None and keywords.get("nullable") is True):
        return None
    if not is_among(type_of(value), declared_types(keywords)):
        return "type"
    if (values := listed_values(keywords)) is not None and not _is_listed(value, values):
        return "const" if "const" in keywords else "enum"
    if not _ALL_BOUNDS.isdisjoint(keywords) and not is_within(value, keywords):
        return "bounds"
    for union in UNIONS:
        if union in keywords and (count := len(list_of(keywords[union]))):
            breaks = (_broken_keyword(value, schema, f"{pointer}/{union}/{index}", seen) for index in range(count))
            if any(breaks) if union == "allOf" else all(breaks):
                return union
    return None


def _is_listed(value: Any, values: list[Any]) -> bool:
    """In JSON, true is not 1."""
    if isinstance(value, str):
        return value in values
    return any(each == value and type_of(each) == type_of(value) for each in values)


def _is_only_a_ref(keywords: Json, schema: Schema) -> bool:
    """Up to draft-07, the keywords beside a `$ref` are ignored."""
    return "$ref" in keywords and (dialect_of(schema.root) or "").startswith("draft")

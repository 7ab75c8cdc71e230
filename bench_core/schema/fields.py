"""The named values of a schema at every depth, as if each `$ref` were written out."""

from functools import reduce
from operator import or_

from msgspec import Struct

from bench_core.contract import Json
from bench_core.loose import strings_of
from bench_core.schema.map import SchemaMap
from bench_core.schema.pointers import ELEMENTS, UNIONS, step

MAX_LEVELS = 6  # of nested fields
MAX_NESTED = 1_000  # fields on one nested level

_UNIONS_AND_ELEMENTS = (*UNIONS, *ELEMENTS)
_LEADS_ON = frozenset(("$ref", *_UNIONS_AND_ELEMENTS))
# A value's traits, as bits. TYPED: it has a type or a list of values. SHAPED: and, if an array or object, says what it
# holds. LISTED: it has an enum or const. FORMATTED: it has a format or pattern.
TYPED, SHAPED, LISTED, FORMATTED, HAS_FIELDS, TEXT, NUMBER, BOOLEAN, ARRAY = (1 << bit for bit in range(9))
_TYPE_TRAITS = {
    "string": TYPED | SHAPED | TEXT,
    "number": TYPED | SHAPED | NUMBER,
    "integer": TYPED | SHAPED | NUMBER,
    "boolean": TYPED | SHAPED | BOOLEAN,
    "array": TYPED | ARRAY,
    "object": TYPED,
}
_KEYWORD_TRAITS = {
    "enum": TYPED | SHAPED | LISTED,
    "const": TYPED | SHAPED | LISTED,
    "format": FORMATTED,
    "pattern": FORMATTED,
    "properties": SHAPED | HAS_FIELDS,
}
_KEYWORDS = frozenset(_KEYWORD_TRAITS)
_CONTAINERS: dict[str, type] = {"enum": list, "properties": dict}  # these say nothing when empty


class Field(Struct, gc=False):
    """One named value of a schema, at any depth."""

    name: str
    path: tuple[str, ...]  # the names that lead to it, its own last
    pointers: list[str]  # where it is declared: in one place, or in several branches of a union
    depth: int  # 0 for a top-level parameter
    weight: float  # 1 at the top; the fields inside a value share half of its weight
    parts: dict[str, Json]  # by pointer, the subschemas that describe the value, its list items and its map values
    traits: int
    texts: list[str]  # the parts' descriptions


def as_field(schema: SchemaMap, pointers: list[str], path: tuple[str, ...] = (), weight: float = 1.0) -> Field:
    """The value that the subschemas at these pointers describe together."""
    node = schema.nodes[pointers[0]]
    if len(pointers) == 1 and isinstance(node, dict) and _LEADS_ON.isdisjoint(node):  # most fields, made quickly
        parts = {pointers[0]: node}
        traits = own_traits = _traits(node)
    else:
        parts = schema.reach(pointers, _UNIONS_AND_ELEMENTS)
        traits = reduce(or_, map(_traits, parts.values()), 0)
        own_traits = reduce(or_, map(_traits, schema.reach(pointers).values()), 0)
    if not own_traits & TYPED:  # typed items do not make up for an array without a type
        traits &= ~(TYPED | SHAPED)
    texts = [text for part in parts.values() if isinstance(text := part.get("description"), str)]
    return Field(path[-1] if path else "", path, pointers, len(path) - 1, weight, parts, traits, texts)


def fields_of(schema: SchemaMap) -> list[Field]:
    """The fields of a schema, level by level.

    A level is kept or dropped whole, so the limits that end cycles and fan-out do not depend on key order.
    """
    fields: list[Field] = []
    parents = [as_field(schema, [""])]
    for depth in range(MAX_LEVELS):
        level: list[Field] = []
        for parent in parents:
            members = _members(parent.parts)
            if depth and len(level) + len(members) > MAX_NESTED:
                return fields
            weight = parent.weight / 2 / len(members) if depth else 1.0
            level += [as_field(schema, pointers, (*parent.path, name), weight) for name, pointers in members.items()]
        fields += level
        parents = [field for field in level if field.traits & HAS_FIELDS]
        if not parents:
            break
    return fields


def _members(parts: dict[str, Json]) -> dict[str, list[str]]:
    """The pointers of the properties that the parts declare, by name."""
    members: dict[str, list[str]] = {}
    for at, part in parts.items():
        if isinstance(properties := part.get("properties"), dict):
            for name in properties:
                members.setdefault(str(name), []).append(f"{at}/properties{step(name)}")
    return members


def _traits(node: Json) -> int:
    kind = node.get("type")
    if isinstance(kind, str):
        traits = _TYPE_TRAITS.get(kind, 0)
    else:
        traits = reduce(or_, [_TYPE_TRAITS.get(each, 0) for each in strings_of(kind)], 0)
    if _KEYWORDS.isdisjoint(node):
        return traits
    for key in _KEYWORDS.intersection(node):
        value, container = node[key], _CONTAINERS.get(key)
        if (value and isinstance(value, container)) if container else value is not None:
            traits |= _KEYWORD_TRAITS[key]
    return traits

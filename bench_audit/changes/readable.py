"""One version of a schema, made ready for jsonschema-rs: without its wording, and without what nothing can read."""

from functools import lru_cache
from typing import Any

import jsonschema_rs
import msgspec

from bench_audit.metaschema import CURRENT, assumed_dialect, metaschema_errors
from bench_audit.values import declared_types, identity
from bench_core.contract import Json
from bench_core.loose import list_of, table_at
from bench_core.schema import SchemaMap, resolve, step, unescaped

WORDING = ("description", "title", "examples", "$comment")
REMARKS = ("default", "deprecated", "readOnly", "writeOnly")  # they tell a caller something, and limit no value

_NOTES = frozenset((*WORDING, *REMARKS))
_NO_LIMITS = _NOTES | {"$ref", "$schema", "$id", "$defs", "definitions"}
_DRAFTS = {
    CURRENT: jsonschema_rs.Draft202012,
    "2019-09": jsonschema_rs.Draft201909,
    "draft-07": jsonschema_rs.Draft7,
    "draft-06": jsonschema_rs.Draft6,
    "draft-04": jsonschema_rs.Draft4,
}


class Readable:
    """`map` is of a copy, in which every subschema keeps its pointer."""

    def __init__(self, schema: Json, *, is_input: bool) -> None:
        self.written = schema
        self.is_input = is_input
        self.map = SchemaMap(copied(schema))
        self.notes: dict[str, Json] = {}  # by pointer, the wording and remarks that were taken out
        referred_to = _notes_referred_to(self.map)
        for pointer, node in self.objects():
            if keys := _NOTES.intersection(node) - referred_to:
                self.notes[pointer] = {key: node.pop(key) for key in keys}
        self.limits = identity(self.map.root)  # equal for schemas that differ in their notes only
        self.unreadable: dict[str, Any] = {}  # by pointer, what was invalid or led to no schema, and was taken out
        dialect = self._dialect()
        self.draft = _DRAFTS[dialect]
        self._take_out(self._unreadable_pointers(dialect))

    def objects(self) -> list[tuple[str, Json]]:
        """The subschemas that are not a bare true or false."""
        return [(pointer, node) for pointer, node in self.map.nodes.items() if isinstance(node, dict)]

    def uses(self, keyword: str) -> bool:
        """It may also say yes for a property of that name."""
        return f'"{keyword}":'.encode() in self.limits

    def has_dynamic_refs(self) -> bool:
        """Where one leads is known only while a value is validated."""
        return self.uses("$dynamicRef") or self.uses("$recursiveRef")

    def ids(self) -> dict[str, Any]:
        """By pointer, each `$id`, on which the meaning of a relative `$ref` depends."""
        return {pointer: node["$id"] for pointer, node in self.objects() if "$id" in node}

    def spell_out_nullable(self) -> None:
        """OpenAPI's `nullable` is no JSON Schema keyword, so a validator needs it as a type."""
        for _, node in self.objects():
            if node.get("nullable") is True and (types := declared_types(node)):
                node["type"] = list(dict.fromkeys(types))

    def _dialect(self) -> str:
        """A schema that declares none, and is valid in draft 7 only, was written for that."""
        root = self.map.root
        dialect = assumed_dialect(root)
        if "$schema" not in root and metaschema_errors(root, dialect) and not metaschema_errors(root, "draft-07"):
            return "draft-07"
        root.pop("$schema", None)
        return dialect

    def _unreadable_pointers(self, dialect: str) -> list[str]:
        pointers = list(metaschema_errors(self.map.root, dialect))
        pointers += [f"{holder}/$ref" for holder, target in self.map.targets.items() if target is None]
        for pointer, node in self.objects():
            if isinstance(node.get("pattern"), str) and not _compiles(node["pattern"]):
                pointers.append(f"{pointer}/pattern")
            if "patternProperties" in node and not all(map(_compiles, table_at(node, "patternProperties"))):
                pointers.append(f"{pointer}/patternProperties")
        return pointers

    def _take_out(self, pointers: list[str]) -> None:
        if not pointers:
            return
        used = self.map.used_nodes()
        for pointer in filter(None, pointers):
            holder, keyword = self.map.parent(pointer)
            is_subschema = pointer in self.map.nodes
            place = pointer if is_subschema else holder + step(keyword)
            value = resolve(self.map.root, place)
            if holder in used and value is not None:  # some languages write null for a keyword that is not set
                self.unreadable[place] = value
            if is_subschema:
                _put(self.map.root, pointer, {})
            else:
                table_at(self.map.nodes[holder]).pop(keyword, None)
        self.map = SchemaMap(self.map.root)


def copied(schema: Json) -> Json:
    return msgspec.json.decode(msgspec.json.encode(schema), type=Json)


def with_keywords_beside_refs_applied(schema: Json) -> Json:
    """Each `$ref` that has a limit beside it moves into an `allOf`, where every draft applies both."""
    if "$schema" in schema and assumed_dialect(schema) in (CURRENT, "2019-09"):
        return schema
    copy = SchemaMap(copied(schema))
    for pointer in copy.targets:
        node = copy.nodes[pointer]
        if node.keys() - _NO_LIMITS:
            node["allOf"] = [*list_of(node.get("allOf")), {"$ref": node.pop("$ref")}]
    return copy.root


def _notes_referred_to(schema: SchemaMap) -> set[str]:
    """A `$ref` may lead anywhere, even into `examples`. Such a keyword has to stay."""
    targets = {target for target in schema.targets.values() if target}
    return {schema.parent(target)[1] for target in targets}


def _put(root: Json, pointer: str, value: Any) -> None:
    above, _, key = pointer.rpartition("/")
    container = resolve(root, above)
    if isinstance(container, list):
        container[int(key)] = value
    elif isinstance(container, dict):
        container[unescaped(key)] = value


@lru_cache(maxsize=1024)
def _compiles(pattern: str) -> bool:
    try:
        jsonschema_rs.canonicalize({"pattern": pattern})
    except ValueError:
        return False
    return True

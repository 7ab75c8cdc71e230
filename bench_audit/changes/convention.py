"""The one convention of a comparison: where an object lists its properties, calls and results use only those.

Without it, a new optional parameter would break the calls that already sent that name with another type.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from bench_audit.changes.readable import copied
from bench_audit.changes.variants import Place, TooComplexError, Variant, Variants, describes_unlisted
from bench_core.contract import Json
from bench_core.loose import strings_of, table_at
from bench_core.schema import SchemaMap, resolve, step, walk

MAX_PLACES = 100_000

_CONDITIONS = ("not", "if", "then", "else")
_DEPENDENCIES = ("dependentSchemas", "dependencies", "dependentRequired")
# Closing an object below these could change which values the rest of the schema accepts.
_LEFT_OPEN = (*_CONDITIONS, *_DEPENDENCIES, "contains", "unevaluatedItems", "unevaluatedProperties")


def with_records_closed(variants: Variants) -> Json:
    """The schema, with other properties forbidden wherever it lists some. In doubt, an object stays open."""
    schema = variants.schema
    if schema.has_dynamic_refs():
        return schema.map.root
    try:
        names_by_record = _Records(variants).names_by_pointer()
    except TooComplexError:
        return schema.map.root
    root = copied(schema.map.root)
    for pointer, names in names_by_record.items():
        node = resolve(root, pointer)
        if node.get("additionalProperties") is not False:
            properties = node.setdefault("properties", {})
            properties |= {name: {} for name in sorted(names) if name not in properties}
            node["additionalProperties"] = False
    return root


class _Records:
    """Finds the subschemas that can be closed. One that serves in several places keeps the names of them all."""

    def __init__(self, variants: Variants) -> None:
        self._variants = variants
        self._map = variants.schema.map
        self._names: defaultdict[str, set[str]] = defaultdict(set)
        self._maps: set[str] = set()  # subschemas that somewhere describe an object that is no record
        self._open_below = [
            pointer + step(key) for pointer, node in variants.schema.objects() for key in _LEFT_OPEN if key in node
        ]

    def names_by_pointer(self) -> dict[str, set[str]]:
        pending: list[Place] = [("",)]
        seen = set(pending)
        while pending:
            variants = self._variants.at(pending.pop())
            below = {*self._read_objects(variants), *self._read_arrays(variants)} - seen
            seen |= below
            pending += below
            if len(seen) > MAX_PLACES:
                raise TooComplexError
        left_open = self._maps | all_below(self._map, self._open_below)
        return {pointer: names for pointer, names in self._names.items() if pointer not in left_open}

    def _read_objects(self, variants: list[Variant]) -> Iterator[Place]:
        """Where no tag tells a union's branches apart, an object may mix the names of them all."""
        objects = [variant for variant in variants if variant.kind == "object"]
        shared: set[str] = set()
        if not self._variants.is_tagged(objects):
            shared = shared.union(*(variant.names | variant.required for variant in objects))
        for variant in objects:
            conditions = self._conditions(variant)
            conditional = set[str]().union(*map(_names_in, conditions), *map(_dependent_names, variant.parts.values()))
            if variant.is_record and not any(map(describes_unlisted, conditions)):
                listing = [at for at, part in variant.parts.items() if "properties" in part] or variant.parts
                for pointer in listing:
                    self._names[pointer] |= variant.names | variant.required | conditional | shared
            else:
                self._maps.update(variant.parts)
            for name in variant.names:
                if name in conditional or variant.stated("patternProperties"):
                    self._open_below += variant.member(name)
                else:
                    yield variant.member(name)
            self._open_below += variant.below("patternProperties")
            yield variant.below("additionalProperties")

    def _read_arrays(self, variants: list[Variant]) -> Iterator[Place]:
        for variant in variants:
            if variant.kind != "array":
                continue
            for index in range(variant.tuple_length() + 1):
                if any(map(variant.stated, _LEFT_OPEN)):
                    self._open_below += variant.element(index)
                else:
                    yield variant.element(index)

    def _conditions(self, variant: Variant) -> list[Json]:
        """The subschemas that speak of the same object, but only under a condition."""
        found: dict[str, Json] = {}
        pending = list(variant.parts.items())
        while pending:
            pointer, node = pending.pop()
            starts = [pointer + step(keyword) for keyword in _CONDITIONS if keyword in node]
            starts += [f"{pointer}/{key}{step(name)}" for key in _DEPENDENCIES for name in table_at(node, key)]
            reached = {at: each for at, each in self._map.reach(starts).items() if at not in found}
            found |= reached
            pending += reached.items()
        return list(found.values())


def _names_in(node: Json) -> set[str]:
    names = {*table_at(node, "properties"), *strings_of(node.get("required"))}
    return names | _dependent_names(node)


def _dependent_names(node: Json) -> set[str]:
    dependencies = [item for keyword in _DEPENDENCIES for item in table_at(node, keyword).items()]
    return {each for name, needs in dependencies for each in (name, *strings_of(needs))}


def all_below(schema: SchemaMap, starts: Iterable[str]) -> set[str]:
    """Every subschema at or below these pointers, with `$ref`s followed."""
    found: set[str] = set()
    pending = list(starts)
    while pending:
        start = pending.pop()
        if start in found:
            continue
        holder, _, keyword = start.rpartition("/")
        inside = walk(schema.nodes[start], start) if start in schema.nodes else _under(schema, holder, keyword)
        for pointer, _ in inside:
            found.add(pointer)
            if (target := schema.targets.get(pointer)) is not None:
                pending.append(target)
    return found


def _under(schema: SchemaMap, holder: str, keyword: str) -> list[tuple[str, object]]:
    """The subschemas under a keyword that holds several."""
    return walk({keyword: schema.nodes[holder][keyword]}, holder)[1:]

"""Where a subschema stands. Libraries treat one form differently as a parameter, in an array or in a union."""

from functools import cache
from typing import Any

from bench_audit.values import declared_types
from bench_core.contract import Json
from bench_core.files import MAX_DEPTH
from bench_core.loose import list_of, table_at, text_of
from bench_core.schema import UNIONS, SchemaMap, step, unescaped

ROOT, PARAMETER, FIELD, ENTRY, UNUSED = "root", "parameter", "field", "parameter/entry", "unused"
# A place is a property, then the steps down from it. These are the ones that are probed.
PLACES = {
    ROOT: "the root of the input schema",
    PARAMETER: "a parameter",
    FIELD: "a field of a nested object",
    "parameter/item": "an array's items",
    "parameter/item/item": "the items of an array of arrays",
    "parameter/item/ref": "a definition of an array's items",
    "parameter/item/nullable": "a union of items with null",
    ENTRY: "a map's values",
    "parameter/ref": "a definition",
    "parameter/nullable": "a parameter's union with null",
    "parameter/nullable/item": "the items of an array in a union with null",
    "parameter/nullable/ref": "a definition in a parameter's union with null",
    "parameter/branch": "a branch of a parameter's union",
    "parameter/branch/item": "the items of an array in a union",
    "parameter/item/branch": "a branch of a union of items",
    "field/nullable": "a field's union with null",
    "field/nullable/ref": "a definition in a field's union with null",
    "field/branch": "a branch of a field's union",
    UNUSED: "a definition that nothing refers to",
}
_HOLDERS = frozenset(("properties", "items", "additionalProperties", "$ref", *UNIONS))


class Spot:
    """A subschema in its place, as a detector sees it."""

    __slots__ = ("depth", "keyword", "node", "outer", "place", "pointer", "schema", "types", "value")

    def __init__(
        self, schema: SchemaMap, pointer: str, place: str, outer: "Spot | None" = None, keyword: str = ""
    ) -> None:
        self.schema = schema
        self.pointer = pointer
        self.place = place
        self.outer = outer  # the subschema that holds it or refers to it
        self.keyword = keyword  # under which it does so
        self.depth: int = outer.depth + 1 if outer else 0
        self.value: Any = schema.nodes.get(pointer)
        self.node: Json = self.value if isinstance(self.value, dict) else {}
        self.types = declared_types(self.node)

    @property
    def is_plain(self) -> bool:
        """Whether its type alone says what it holds, with no list of values, union or reference."""
        return not any(key in self.node for key in ("enum", "const", "$ref", *UNIONS))

    @property
    def is_optional(self) -> bool:
        """Whether it is a property that its object does not require."""
        if self.outer is None or self.keyword != "properties":
            return False
        name = unescaped(self.pointer.rpartition("/")[2])
        return name not in list_of(self.outer.node.get("required"))

    @property
    def has_the_only_description(self) -> bool:
        """Whether the value has no description further out or in. A union's other branches may have one."""
        first = self
        while first.outer and first.keyword in ("$ref", *UNIONS):
            first = first.outer
        parts = self.schema.reach([first.pointer]).items()
        described = [at for at, node in parts if text_of(node.get("description")).strip()]
        parent = self.pointer.rpartition("/")[0]
        return self.pointer in described and all(at.rpartition("/")[0] == parent for at in described)


def spots(schema: SchemaMap) -> list[Spot]:
    """Each subschema in each place that it has once references are followed, outer ones first."""
    unused = [at for at in schema.unused() if at.startswith("/$defs/")] if "$defs" in schema.root else []
    found = [Spot(schema, "", ROOT), *[Spot(schema, at, UNUSED) for at in unused]]
    seen = {(spot.pointer, spot.place) for spot in found}
    for spot in found:  # it grows as it is read
        if spot.depth == MAX_DEPTH:  # only a chain of references goes deeper than a file may
            continue
        for keyword in spot.node:
            for inner in _inside(spot, keyword) if keyword in _HOLDERS else ():
                if inner not in seen:
                    seen.add(inner)
                    found.append(Spot(schema, *inner, spot, keyword))
    return found


def is_null(schema: Any) -> bool:
    return table_at(schema).get("type") == "null"


def is_nullable_pair(branches: Any) -> bool:
    """Whether a union is one schema or null, as Pydantic writes an optional value."""
    return len(list_of(branches)) == 2 and any(map(is_null, branches))


def _inside(spot: Spot, keyword: str) -> list[tuple[str, str]]:
    """The pointers and places of the subschemas that a keyword holds or refers to."""
    at, place, value = f"{spot.pointer}/{keyword}", spot.place, spot.node[keyword]
    if keyword == "properties":
        return [(at + step(name), _below(place, "property")) for name in table_at(value)]
    if place == UNUSED:
        return []
    if keyword == "items":
        return [(at, _below(place, "item"))] if isinstance(value, dict | bool) else []
    if keyword == "additionalProperties":
        return [(at, _below(place, "entry"))] if table_at(value) else []
    if keyword == "$ref":
        target = spot.schema.targets.get(spot.pointer)
        if target is None:
            return []
        return [(target, _below(place, "ref" if target.startswith("/$defs/") else ""))]
    union_step = "nullable" if is_nullable_pair(value) else "branch"
    below = _below(place, "" if keyword == "allOf" else union_step)
    return [(f"{at}/{index}", below) for index, branch in enumerate(list_of(value)) if not is_null(branch)]


@cache
def _below(place: str, last_step: str) -> str:
    """The probed place that is most like one step below this one. A library that takes the empty step inlines it."""
    if place in (ENTRY, UNUSED):  # nothing in them is compared, so only an error counts
        return place
    if last_step == "property":
        return PARAMETER if place == ROOT else FIELD
    if place == ROOT or last_step == "entry":
        return ENTRY
    if not last_step:
        return place
    owner, *steps = [*place.split("/"), last_step]
    if last_step == "ref" and steps[-2:-1] == ["branch"]:
        steps[-2] = "nullable"
    while True:
        for candidate in ("/".join([owner, *steps]), "/".join([PARAMETER, *steps])):
            if candidate in PLACES:
                return candidate
        owner, steps = FIELD, steps[1:]  # what lies this deep is past the libraries that read parameters only

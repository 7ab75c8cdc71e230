"""Features of unions and references."""

from bench_audit.clients.comparison import Value
from bench_audit.clients.features.places import ROOT, Spot, is_null, is_nullable_pair
from bench_audit.clients.features.registry import value_feature
from bench_audit.values import declared_types, listed_values
from bench_core.loose import list_of, table_at, text_of
from bench_core.schema import step


def _branches(spot: Spot, keyword: str = "anyOf") -> list[object]:
    """Those other than null."""
    return [branch for branch in list_of(spot.node.get(keyword)) if not is_null(branch)]


def _only_requires(branch: object) -> bool:
    return table_at(branch).keys() == {"required"}


def _has_several_types(spot: Spot) -> bool:
    return len({kind for part in spot.schema.parts(spot.pointer) for kind in declared_types(part)} - {"null"}) > 1


def _joins_several(spot: Spot) -> bool:
    return len(list_of(spot.node["allOf"])) > 1 and not spot.types


def _reference(spot: Spot) -> str:
    """A `$ref` that leads somewhere, or nothing."""
    return text_of(spot.node["$ref"]) if spot.schema.targets.get(spot.pointer) is not None else ""


@value_feature("anyOf", brings=("nullable-string-list",))
def described_nullable(spot: Spot) -> bool:
    """A union of one schema and null has its description outside the branches.

    Fix: Use the one schema alone, and make the property optional; or use a list of types with null.
    """
    return is_nullable_pair(spot.node["anyOf"]) and spot.has_the_only_description


@value_feature("anyOf")
def nullable(spot: Spot) -> bool:
    """A value is one schema or null, by anyOf.

    Fix: Use the one schema alone, and make the property optional.
    """
    return is_nullable_pair(spot.node["anyOf"])


@value_feature("anyOf")
def union(spot: Spot) -> bool:
    """A value has one of several types, by anyOf.

    Fix: Use one type, or a property for each.
    """
    return len(_branches(spot)) > 1 and _has_several_types(spot)


@value_feature("anyOf")
def union_of_objects(spot: Spot) -> bool:
    """A value is one of several objects, by anyOf.

    Fix: Use one object with all their fields, or a property for each.
    """
    objects = [part for part in spot.schema.parts(spot.pointer) if part.get("properties")]
    return not spot.types and len(_branches(spot)) > 1 and len(objects) > 1


@value_feature("anyOf", brings=("string-enum",))
def union_of_values(spot: Spot) -> bool:
    """Several branches of an anyOf each list values.

    Fix: Use one enum.
    """
    lists = [part for part in spot.schema.parts(spot.pointer) if listed_values(part)]
    return len(_branches(spot)) > 1 and len(lists) > 1


@value_feature("anyOf")
def nullable_union(spot: Spot) -> bool:
    """An anyOf has null among several other branches.

    Fix: Take out the null branch, and make the property optional.
    """
    has_choices = _has_several_types(spot) or union_of_objects.detect(spot) or union_of_values.detect(spot)
    return 1 < len(_branches(spot)) < len(spot.node["anyOf"]) and has_choices


@value_feature("oneOf", brings=("union",))
def one_of(spot: Spot) -> bool:
    """A value is described by oneOf.

    Fix: Use anyOf, or a property for each branch.
    """
    return not spot.types and bool(_branches(spot, "oneOf"))


@value_feature("oneOf")
def one_of_beside_type(spot: Spot) -> bool:
    """A oneOf adds fields to an object that has a type of its own.

    Fix: List all the fields in one object, and check their combination in the server.
    """
    return bool(spot.types) and any(table_at(branch, "properties") for branch in _branches(spot, "oneOf"))


@value_feature("anyOf")
def any_of_beside_type(spot: Spot) -> bool:
    """An anyOf adds fields to an object that has a type of its own.

    Fix: List all the fields in one object, and check their combination in the server.
    """
    return bool(spot.types) and any(table_at(branch, "properties") for branch in _branches(spot))


@value_feature("anyOf", "oneOf")
def either_required(spot: Spot) -> bool:
    """A union says that one of several properties is required.

    Fix: Say so in the description, and check it in the server.
    """
    return any(map(_only_requires, _branches(spot) + _branches(spot, "oneOf")))


@value_feature("allOf")
def all_of_one(spot: Spot) -> bool:
    """An allOf wraps one schema.

    Fix: Write that schema without the wrapper.
    """
    return len(list_of(spot.node["allOf"])) == 1 and not spot.types


@value_feature("allOf")
def all_of_objects(spot: Spot) -> bool:
    """An allOf joins several objects.

    Fix: Merge them into one.
    """
    return _joins_several(spot) and "object" in Value(spot.schema, [spot.pointer]).types


@value_feature("allOf")
def all_of_scalars(spot: Spot) -> bool:
    """An allOf joins several limits on a string or a number.

    Fix: Merge them into one schema.
    """
    return _joins_several(spot) and "object" not in Value(spot.schema, [spot.pointer]).types


@value_feature("$ref", brings=("nested-object",))
def ref_to_defs(spot: Spot) -> bool:
    """A $ref leads into $defs.

    Fix: Write the definition in place.
    """
    return _reference(spot).startswith("#/$defs/")


@value_feature("$ref")
def described_ref(spot: Spot) -> bool:
    """A value's only description stands beside a $ref.

    Fix: Put the description in the definition too.
    """
    return bool(_reference(spot)) and spot.has_the_only_description


@value_feature("$ref")
def ref_to_definitions(spot: Spot) -> bool:
    """A $ref leads into definitions, components or an anchor.

    Fix: Keep the definitions under $defs, and refer to them by path.
    """
    return bool(_reference(spot)) and not _reference(spot).startswith(("#/$defs/", "#/properties/"))


@value_feature("$ref")
def ref_to_property(spot: Spot) -> bool:
    """A $ref leads to another property, as zod-to-json-schema writes a repeated schema.

    Fix: Write the schema out again; in zod-to-json-schema, set $refStrategy to "none".
    """
    return _reference(spot).startswith("#/properties/")


@value_feature("object")
def recursion(spot: Spot) -> bool:
    """A $ref leads back to a schema that holds it.

    Fix: Unroll it to a fixed depth, or take a flat list with parent ids.
    """
    schema = spot.schema
    return spot.place == ROOT and bool(schema.targets) and not schema.cyclic.isdisjoint(schema.used_nodes())


@value_feature("$defs")
def ref_to_later_definition(spot: Spot) -> bool:
    """A definition refers to one that stands after it in $defs.

    Fix: Put each definition before those that refer to it.
    """
    order = {f"/$defs{step(name)}": number for number, name in enumerate(table_at(spot.node, "$defs"))}
    holders = ((order.get("/".join(at.split("/")[:3])), target) for at, target in spot.schema.targets.items())
    return spot.place == ROOT and any(own is not None and order.get(target or "", -1) > own for own, target in holders)


@value_feature("$ref")
def broken_ref(spot: Spot) -> bool:
    """A $ref leads nowhere, or to another document.

    Fix: Copy the definition into this schema.
    """
    return not _reference(spot)

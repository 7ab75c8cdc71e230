"""Features of arrays, objects, unions and references."""

from bench_audit.citations import GITHUB
from bench_audit.clients.comparison import Value, is_free_form
from bench_audit.clients.features.places import ROOT, Spot, is_null, is_nullable_pair
from bench_audit.clients.features.registry import keyword_feature, value_feature
from bench_core.loose import list_of, table_at, text_of
from bench_core.schema import step
from bench_core.schema.values import declared_types, listed_values


def _is_nested_object(spot: Spot) -> bool:
    return spot.node.get("type") == "object" and spot.place != ROOT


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


@value_feature("array")
def array(spot: Spot) -> bool:
    """A value is an array with typed items.

    Fix: Make it a property of its own, outside any union or definition.
    """
    return spot.node["type"] == "array" and bool(Value(spot.schema, [f"{spot.pointer}/items"]).types)


@value_feature("array")
def array_without_items(spot: Spot) -> bool:
    """An array says nothing of its items.

    Fix: Add items, with a type.
    """
    return "items" not in spot.node and "prefixItems" not in spot.node


@value_feature("prefixItems")
def tuple_as_prefix_items(spot: Spot) -> bool:
    """A tuple is written with prefixItems.

    Fix: Use items with one type, or a property for each position.
    """
    return bool(spot.node["prefixItems"])


@value_feature("items")
def tuple_as_items(spot: Spot) -> bool:
    """A tuple is written as a list under items, as in draft 7.

    Fix: Use items with one type, or a property for each position.
    """
    return isinstance(spot.node["items"], list)


@value_feature("items")
def array_in_type_list(spot: Spot) -> bool:
    """An array with items has a list of types.

    Fix: Use the type array alone, and make the property optional.
    """
    return isinstance(spot.node.get("type"), list) and bool(spot.node["items"])


@value_feature("properties", issues={"llama-index": GITHUB + "run-llama/llama_index/issues/22141"})
def nested_object(spot: Spot) -> bool:
    """An object with fields is nested in the input.

    Fix: Make its fields parameters of the tool. Moving it under $defs also works in most libraries, but Gemini's API
    has been reported to refuse a $ref.
    """
    return spot.place != ROOT and bool(table_at(spot.node, "properties"))


@value_feature("properties")
def described_object(spot: Spot) -> bool:
    """A required object with fields has a description of its own.

    Fix: Say what matters in the descriptions of its fields, or in the tool's.
    """
    is_described = "description" in spot.node and spot.has_the_only_description
    return is_described and nested_object.detect(spot) and not spot.is_optional


@value_feature("properties")
def described_empty_object(spot: Spot) -> bool:
    """A required object has a description, and an empty map of properties.

    Fix: Declare its fields, or take a string that holds JSON.
    """
    is_empty = spot.node["properties"] == {} and _is_nested_object(spot)
    return is_empty and spot.has_the_only_description and not spot.is_optional


@value_feature("object", brings=("nested-object",))
def free_form_object(spot: Spot) -> bool:
    """An object declares no fields, and does not mention additionalProperties.

    Fix: Declare its fields, or take a string that holds JSON.
    """
    is_open = is_free_form(spot.node) and "additionalProperties" not in spot.node
    return _is_nested_object(spot) and is_open


@value_feature("additionalProperties", brings=("nested-object",))
def map_of_anything(spot: Spot) -> bool:
    """An object takes any keys and values, with additionalProperties true.

    Fix: Declare its fields, or take a string that holds JSON.
    """
    return _is_nested_object(spot) and is_free_form(spot.node) and spot.node["additionalProperties"] is True


@value_feature("additionalProperties", brings=("nested-object",))
def map_of_empty_schema(spot: Spot) -> bool:
    """An object takes any keys and values, with additionalProperties {}.

    Fix: Declare its fields, or take a string that holds JSON.
    """
    return _is_nested_object(spot) and is_free_form(spot.node) and spot.node["additionalProperties"] == {}


@value_feature("additionalProperties", brings=("nested-object",))
def typed_map(spot: Spot) -> bool:
    """An object takes any keys, with values of a given schema.

    Fix: Take an array of objects, each with a key and a value.
    """
    return _is_nested_object(spot) and is_free_form(spot.node) and bool(table_at(spot.node, "additionalProperties"))


@value_feature("additionalProperties", issues={"google-genai": GITHUB + "googleapis/python-genai/issues/2393"})
def boolean_additional_properties(spot: Spot) -> bool:
    """An object sets additionalProperties to true or false.

    Fix: Leave the keyword out, and refuse unknown arguments in the server. OpenAI's strict mode demands it, though.
    """
    return isinstance(spot.node["additionalProperties"], bool)


@value_feature("additionalProperties")
def closed_empty_object(spot: Spot) -> bool:
    """A nested object is closed and has no fields, so that only {} fits.

    Fix: Declare its fields, or remove the property.
    """
    return _is_nested_object(spot) and not spot.node.get("properties") and not is_free_form(spot.node)


@value_feature("object")
def root_without_properties(spot: Spot) -> bool:
    """The input schema has no properties key.

    Fix: Add "properties": {}.
    """
    return spot.place == ROOT and "properties" not in spot.node


@value_feature("properties")
def properties_not_a_map(spot: Spot) -> bool:
    """The keyword properties holds a list or text.

    Fix: Make it an object that maps each name to a schema.
    """
    return not isinstance(spot.node["properties"], dict | None)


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
    return spot.place == ROOT and bool(schema.targets) and not schema.cyclic().isdisjoint(schema.used_nodes())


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


keyword_feature("item-count", "An array limits its items.", "minItems", "maxItems", "uniqueItems")
keyword_feature("key-limits", "An object limits its keys.", "propertyNames", "minProperties", "maxProperties")
keyword_feature("condition", "A schema has a condition.", "if", "dependentRequired", "dependencies")
keyword_feature("negation", "A schema rules values out with not.", "not")

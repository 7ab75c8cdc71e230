"""Features of arrays and objects."""

from bench_audit.citations import GITHUB
from bench_audit.clients.comparison import Value, is_free_form
from bench_audit.clients.features.places import ROOT, Spot
from bench_audit.clients.features.registry import keyword_feature, value_feature
from bench_core.loose import table_at


def _is_nested_object(spot: Spot) -> bool:
    return spot.node.get("type") == "object" and spot.place != ROOT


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


keyword_feature("item-count", "An array limits its items.", "minItems", "maxItems", "uniqueItems")
keyword_feature("key-limits", "An object limits its keys.", "propertyNames", "minProperties", "maxProperties")
keyword_feature("condition", "A schema has a condition.", "if", "dependentRequired", "dependencies")
keyword_feature("negation", "A schema rules values out with not.", "not")

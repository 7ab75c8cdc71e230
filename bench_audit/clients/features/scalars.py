"""Features of single values: types, lists of values and annotations."""

from bench_audit.citations import GITHUB
from bench_audit.clients.features.places import ROOT, Spot
from bench_audit.clients.features.registry import UNTYPED, keyword_feature, value_feature
from bench_audit.values import TYPES, listed_values, type_of
from bench_core.loose import list_of, text_of

_TYPE_LIST_ISSUE = {"autogen": GITHUB + "microsoft/autogen/issues/6723"}


def _listed_types(spot: Spot) -> list[str]:
    """The types other than null, if `type` is a list."""
    return [kind for kind in spot.types if kind != "null"] if isinstance(spot.node.get("type"), list) else []


@value_feature("string")
def string(spot: Spot) -> bool:
    """A value is a string.

    Fix: Write its schema in place, directly under a property.
    """
    return spot.node["type"] == "string" and spot.is_plain


@value_feature("integer", "number", "boolean")
def number_or_boolean(spot: Spot) -> bool:
    """A value is a number or a boolean.

    Fix: Write its schema in place, directly under a property.
    """
    return isinstance(spot.node["type"], str) and spot.is_plain


@value_feature("null")
def null_type(spot: Spot) -> bool:
    """A value can only be null.

    Fix: Remove the property.
    """
    return spot.node.get("type") == "null"


@value_feature(UNTYPED)
def no_type(spot: Spot) -> bool:
    """A schema states no type.

    Fix: Add a type.
    """
    if not isinstance(spot.value, dict) or spot.place == ROOT or spot.node.keys() == {"required"}:
        return False
    return "type" not in spot.node and spot.is_plain


@value_feature(UNTYPED)
def unknown_type(spot: Spot) -> bool:
    """A type is not one of JSON Schema's.

    Fix: Use string, number, integer, boolean, array or object.
    """
    return "type" in spot.node and spot.node["type"] not in (*TYPES, "any") and spot.place != ROOT


@value_feature(UNTYPED)
def any_type(spot: Spot) -> bool:
    """A type is "any", which JSON Schema does not have.

    Fix: Name the type that the server expects.
    """
    return spot.node.get("type") == "any"


@value_feature(UNTYPED)
def boolean_schema(spot: Spot) -> bool:
    """A schema is a bare true or false.

    Fix: Write an object with a type.
    """
    return isinstance(spot.value, bool)


@value_feature(UNTYPED)
def not_a_schema(spot: Spot) -> bool:
    """A string, list or null stands where a schema should.

    Fix: Write an object with a type.
    """
    return not isinstance(spot.value, dict | bool)


@value_feature("string", issues=_TYPE_LIST_ISSUE)
def nullable_string_list(spot: Spot) -> bool:
    """A type is the list of string and null.

    Fix: Use one type, and make the property optional.
    """
    return _listed_types(spot) == ["string"] and spot.is_plain


@value_feature("integer", "number", "boolean", "array", "object", issues=_TYPE_LIST_ISSUE)
def nullable_type_list(spot: Spot) -> bool:
    """A type is a list of null and one type other than string.

    Fix: Use one type, and make the property optional.
    """
    return len(_listed_types(spot)) == 1 and spot.is_plain


@value_feature("null", issues=_TYPE_LIST_ISSUE)
def null_first_type_list(spot: Spot) -> bool:
    """A list of types starts with null, and goes on with a type other than string.

    Fix: Use one type, and make the property optional.
    """
    return _listed_types(spot) not in ([], ["string"]) and spot.types[0] == "null" and spot.is_plain


@value_feature("type", issues=_TYPE_LIST_ISSUE, brings=("union",))
def mixed_type_list(spot: Spot) -> bool:
    """A type is a list of several types other than null.

    Fix: Use one type, or anyOf with a branch for each.
    """
    return len(_listed_types(spot)) > 1 and spot.is_plain


@value_feature("enum")
def string_enum(spot: Spot) -> bool:
    """A value is one of a list of strings.

    Fix: Write the enum directly under a property, or name the values in its description too.
    """
    return _enum_types(spot) == {"string"} and not _is_spelt_out(spot)


@value_feature("enum")
def non_string_enum(spot: Spot) -> bool:
    """An enum holds numbers or booleans.

    Fix: Use strings, or a minimum and a maximum.
    """
    return bool(_enum_types(spot) - {"string", "null"})


@value_feature("enum")
def enum_with_null(spot: Spot) -> bool:
    """An enum holds null.

    Fix: Take null out, and make the property optional.
    """
    return "null" in _enum_types(spot)


@value_feature("enum")
def empty_enum(spot: Spot) -> bool:
    """An enum is empty.

    Fix: List the values, or remove the enum.
    """
    return spot.node.get("enum") == []


@value_feature("enum")
def enum_on_array(spot: Spot) -> bool:
    """An array has an enum that was meant for its items.

    Fix: Move the enum into items.
    """
    return "array" in spot.types and bool(_enum_types(spot) - {"array"})


@value_feature("const", brings=("string-enum",))
def const(spot: Spot) -> bool:
    """A value is fixed by const.

    Fix: Use an enum of one value.
    """
    return "enum" not in spot.node and not _is_spelt_out(spot)


@value_feature("const", brings=("string-enum",))
def const_without_type(spot: Spot) -> bool:
    """A const has no type beside it.

    Fix: Add the type, and use an enum of one value.
    """
    return "enum" not in spot.node and not spot.types


def _enum_types(spot: Spot) -> set[str]:
    return set(map(type_of, list_of(spot.node["enum"])))


def _is_spelt_out(spot: Spot) -> bool:
    """Whether the description, which outlasts the list of values, names them all."""
    description = text_of(spot.node.get("description"))
    return (
        bool(description)
        and "/" not in spot.place
        and all(str(value) in description for value in listed_values(spot.node) or [])
    )


@value_feature("minimum", "maximum")
def bound_not_a_number(spot: Spot) -> bool:
    """A minimum or maximum is text.

    Fix: Write it as a number.
    """
    return any(isinstance(spot.node.get(key), str) for key in ("minimum", "maximum"))


@value_feature("description")
def description(spot: Spot) -> bool:
    """A value's only description stands here.

    Fix: Describe the property itself.
    """
    return spot.place != ROOT and not spot.node.get("properties") and spot.has_the_only_description


@value_feature("description")
def description_not_text(spot: Spot) -> bool:
    """A description is neither text nor null.

    Fix: Write it as a string.
    """
    return not isinstance(spot.node["description"], str | None)


@value_feature("required")
def required_as_flag(spot: Spot) -> bool:
    """A schema says "required": true or false, as JSON Schema's third draft did.

    Fix: List the required names in the object that holds the property.
    """
    return isinstance(spot.node["required"], bool)


keyword_feature("pattern", "A string has a pattern.", "pattern")
keyword_feature("bounds", "A number has a minimum or a maximum.", "minimum", "maximum")
keyword_feature("exclusive-bounds", "A number has an exclusive bound.", "exclusiveMinimum", "exclusiveMaximum")
keyword_feature("multiple-of", "A number is a multiple of another.", "multipleOf")
keyword_feature("length", "A string has a least or greatest length.", "minLength", "maxLength")
keyword_feature("default", "A value has a default.", "default")
keyword_feature("examples", "A value has examples.", "examples", "example")
keyword_feature("title", "A value has a title.", "title")
keyword_feature("usage-flags", "A value is deprecated, read-only or write-only.", "deprecated", "readOnly", "writeOnly")
keyword_feature("content-encoding", "A string states its encoding.", "contentEncoding", "contentMediaType")
keyword_feature("dialect", "A schema names its dialect, or has a comment.", "$schema", "$comment")

"""Features of one property of an object: whether it is required, and its name."""

import keyword
import re

from bench_audit.citations import GITHUB
from bench_audit.clients.features.registry import Field, field_feature
from bench_audit.values import declared_types

_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def _may_be_null(field: Field) -> bool:
    if field.spot.types:
        return "null" in field.spot.types
    return any("null" in declared_types(part) for part in field.spot.schema.parts(field.spot.pointer))


@field_feature(issues={"smolagents": GITHUB + "grll/mcpadapt/pull/90"}, brings=("described-nullable",))
def optional(field: Field) -> bool:
    """A property is optional, and may not be null.

    Fix: Let it be null too, by anyOf, and treat null as absent.
    """
    return not field.is_required and not _may_be_null(field)


@field_feature()
def optional_without_default(field: Field) -> bool:
    """A property is optional, and has no default.

    Fix: Give it a default.
    """
    return not field.is_required and "default" not in field.spot.node and not _may_be_null(field)


@field_feature()
def optional_and_nullable(field: Field) -> bool:
    """A property is optional, and may be null."""
    return not field.is_required and _may_be_null(field)


@field_feature()
def required_with_default(field: Field) -> bool:
    """A property is required, and has a default.

    Fix: Remove the default, or make the property optional.
    """
    return field.is_required and "default" in field.spot.node


@field_feature()
def required_with_nullable_keyword(field: Field) -> bool:
    """A property is required, and has OpenAPI's "nullable": true.

    Fix: Remove nullable, or make the property optional.
    """
    return field.is_required and field.spot.node.get("nullable") is True


@field_feature()
def name_with_underscore(field: Field) -> bool:
    """A property's name starts with an underscore.

    Fix: Rename it, and map it back in the server.
    """
    return field.name.startswith("_")


@field_feature()
def name_of_pydantic_setting(field: Field) -> bool:
    """A property's name is one that Pydantic's models keep for themselves, such as model_config.

    Fix: Rename it, and map it back in the server.
    """
    return field.name in ("model_config", "model_dump", "model_validate")


@field_feature()
def name_of_keyword(field: Field) -> bool:
    """A property is named like a keyword of JSON Schema or Python, such as type, title or from."""
    names = ("type", "title", "description", "default", "format", "items", "properties", "required", "schema")
    return field.name in names or keyword.iskeyword(field.name)


@field_feature()
def name_with_punctuation(field: Field) -> bool:
    """A property's name has a character other than ASCII letters, digits and underscore."""
    return not _PLAIN_NAME.fullmatch(field.name)

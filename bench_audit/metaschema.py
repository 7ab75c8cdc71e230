"""Whether a schema is valid JSON Schema, in the dialect that it declares."""

from functools import cache
from typing import Any

import jsonschema_rs

from bench_audit.values import TYPES, shown
from bench_core.contract import Json
from bench_core.schema import step

CURRENT = "2020-12"
_METASCHEMAS = {
    CURRENT: "https://json-schema.org/draft/2020-12/schema",
    "2019-09": "https://json-schema.org/draft/2019-09/schema",
    "draft-07": "http://json-schema.org/draft-07/schema#",
    "draft-06": "http://json-schema.org/draft-06/schema#",
    "draft-04": "http://json-schema.org/draft-04/schema#",
}
_DIALECTS = {uri.partition(":")[2].rstrip("#"): name for name, uri in _METASCHEMAS.items()}


def dialect_of(schema: Json) -> str | None:
    """None if `$schema` names one that is not known."""
    uri = schema.get("$schema")
    return _DIALECTS.get(uri.partition(":")[2].rstrip("#")) if isinstance(uri, str) else CURRENT


def assumed_dialect(schema: Json) -> str:
    """The declared dialect or, for an unknown one, the published one that fits."""
    if dialect := dialect_of(schema):
        return dialect
    return "draft-07" if _validator("draft-07").is_valid(schema) else CURRENT


def metaschema_errors(schema: Json, dialect: str) -> dict[str, str]:
    """One message per place."""
    if (validator := _validator(dialect)).is_valid(schema):
        return {}
    errors: dict[str, str] = {}
    pending = list(validator.iter_errors(schema))
    while pending:
        error = pending.pop()
        # The metaschemas offer alternatives; the one that got further is the one that was meant.
        branches = [inner for branch in getattr(error.kind, "context", ()) for inner in branch]
        if deeper := [inner for inner in branches if len(inner.instance_path) > len(error.instance_path)]:
            pending += deeper
        else:
            errors.setdefault("".join(map(step, error.instance_path)), _explain(error, bool(branches)))
    return errors


def _explain(error: jsonschema_rs.ValidationError, has_alternatives: bool) -> str:
    value, path = shown(error.instance), error.instance_path
    if path[-1:] == ["required"] and isinstance(error.instance, bool):
        return f"required is {value}, but must be a list of names on the enclosing object"
    if path[-1:] == ["items"] and isinstance(error.instance, list):
        return "items is a list; write one schema for all the elements"
    if has_alternatives and path[-1:] == ["type"] and isinstance(error.instance, str):
        return f"{value} is not one of {', '.join(TYPES)}"
    if has_alternatives or '"boolean", "object"' in error.message or len(error.message) > 200:
        return f"{value} is not allowed here"
    return error.message


@cache
def _validator(dialect: str) -> Any:
    """The library carries the metaschemas. Users' schemas are only data to it, so it follows no ref of theirs."""
    uri = _METASCHEMAS[dialect]
    return jsonschema_rs.validator_for({"$schema": uri, "$ref": uri}, validate_formats=False)

"""What a field's schema declares, to be set against what is said of it."""

from typing import Any

from bench_audit.values import bound, listed_values
from bench_core.contract import Json
from bench_core.schema import UNIONS
from bench_core.schema.fields import LISTED, Field

NO_REAL_BOUND = 2**31 - 1  # generators write the limits of a machine integer

_LIMITS = frozenset(("minimum", "maximum", "minItems", "maxItems", "minLength", "maxLength"))


def default_of(field: Field) -> Any:
    """None where there is no default, or only an empty one."""
    defaults = (part.get("default") for part in field.parts.values())
    return next((default for default in defaults if default not in (None, "")), None)


def allowed_values(field: Field) -> list[Any]:
    """The values of its enums and consts; none if some branch takes free values."""
    if not field.traits & LISTED or any(_takes_free_values(part) for part in field.parts.values()):
        return []
    return [value for part in field.parts.values() for value in listed_values(part) or () if value is not None]


def _takes_free_values(part: Json) -> bool:
    leads_on = any(key in part for key in ("$ref", *UNIONS))
    return part.get("type") in ("string", "integer", "number") and listed_values(part) is None and not leads_on


def has_limit(field: Field) -> bool:
    return any(not _LIMITS.isdisjoint(part) for part in field.parts.values())


def schema_limits(field: Field, keyword: str) -> list[tuple[float, bool]]:
    """Each limit of that kind on the field, and whether it is exclusive."""
    sign = -1 if keyword.startswith("max") else 1
    found = [limit for part in field.parts.values() if (limit := bound(part, keyword))]
    return [(sign * value, is_exclusive) for value, is_exclusive in found if abs(value) < NO_REAL_BOUND]

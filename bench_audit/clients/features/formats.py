"""Features of formats and patterns."""

import re

from bench_audit.clients.features.places import Spot
from bench_audit.clients.features.registry import value_feature
from bench_core.loose import text_of

_STRING_FORMATS = (
    "date-time",
    "date",
    "time",
    "duration",
    "uri",
    "uuid",
    "hostname",
    "ipv4",
    "ipv6",
    "password",
    "path",
)
_FORMAT_TYPES = {
    **dict.fromkeys((*_STRING_FORMATS, "email", "byte", "binary", "json"), "string"),
    **dict.fromkeys(("int32", "int64"), "integer"),
    **dict.fromkeys(("float", "double", "decimal"), "number"),
}
_LOOKAROUND_OR_BACKREFERENCE = re.compile(r"(?<!\\)\(\?<?[=!]|(?<!\\)\\[1-9]")


def _format(spot: Spot) -> str:
    return text_of(spot.node.get("format")) if spot.is_plain else ""


@value_feature("format")
def common_format(spot: Spot) -> bool:
    """A value has a common format, such as date-time, uri or int64."""
    return _FORMAT_TYPES.get(_format(spot)) in spot.types and _format(spot) != "email"


@value_feature("format")
def email_format(spot: Spot) -> bool:
    """A string has the format email.

    Fix: Remove the format, and say in the description that it is an e-mail address.
    """
    return _format(spot) == "email"


@value_feature("format")
def other_format(spot: Spot) -> bool:
    """A value has a less common format, such as url, uri-reference or uint32.

    Fix: Remove the format, and state it in the description.
    """
    return bool(_format(spot)) and _format(spot) not in _FORMAT_TYPES


@value_feature("format")
def format_of_another_type(spot: Spot) -> bool:
    """A format belongs to another type, as int64 does on a string.

    Fix: Remove the format, and state it in the description.
    """
    return bool(spot.types) and _format(spot) in _FORMAT_TYPES and _FORMAT_TYPES[_format(spot)] not in spot.types


@value_feature("pattern")
def pattern_with_lookaround(spot: Spot) -> bool:
    """A pattern looks ahead, looks behind or refers back.

    Fix: Use a simpler pattern, and check the rest in the server.
    """
    is_used = spot.is_plain and _format(spot) not in _FORMAT_TYPES
    return is_used and bool(_LOOKAROUND_OR_BACKREFERENCE.search(text_of(spot.node["pattern"])))

"""Every key of a manifest, as TOML spells it, with what its value must be."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from bench_toolchains.shared import EFFECTOR_TYPES, NAME, REQUIRED_KEYS


class Value(Struct):
    must_be: str
    test: Callable[[Any], object]


class Table(Struct):
    keys: dict[str, "Spec"]
    required: tuple[str, ...] = ()
    is_open: bool = False  # other keys are free
    shorthand: Value | None = None  # what may stand in the table's place


class ListOf(Struct):
    item: "Spec"
    at_most: int | None = None


class MapOf(Struct):
    """A table whose keys the author chooses."""

    item: "Spec"


Spec = Value | Table | ListOf | MapOf


def _matching(must_be: str, pattern: str) -> Value:
    compiled = re.compile(pattern, re.ASCII)
    return Value(must_be, lambda value: isinstance(value, str) and compiled.fullmatch(value))


def _one_of(*choices: str) -> Value:
    return Value(f"one of {', '.join(choices)}", lambda value: value in choices)


def _integer(least: int) -> Value:
    return Value(f"an integer of at least {least}", lambda value: type(value) is int and value >= least)


def _strings(*keys: str) -> dict[str, Spec]:
    return dict.fromkeys(keys, _STRING)


_NUMBER = r"(?:0|[1-9]\d*)"
_PRERELEASE = rf"(?:{_NUMBER}|\d*+[a-zA-Z-][a-zA-Z\d-]*+)"
_VERSION = (
    rf"{_NUMBER}(?:\.{_NUMBER}){{2}}(?:-{_PRERELEASE}(?:\.{_PRERELEASE})*)?(?:\+[a-zA-Z\d-]+(?:\.[a-zA-Z\d-]+)*)?"
)
_BOUND = rf" *+(?:[\^~]|[<>]=?)? *+{_VERSION} *+"

_STRING = Value("a string", lambda value: isinstance(value, str))
_STRINGS = ListOf(_STRING)
_BOOLEAN = Value("true or false", lambda value: isinstance(value, bool))
_ANY_TABLE = Table({}, is_open=True)
_NAME = _matching("2 to 64 lower-case letters, digits or hyphens, optionally after @scope/", NAME.pattern)
_URI = _matching("a URI, such as https://example.com", r"[a-zA-Z][a-zA-Z\d+.-]*:\S+")
_RANGE = _matching("a version range, such as ^1.2.0", rf"\*|{_BOUND}(?:,{_BOUND})*")
_DURATION = _matching('a duration, such as "250ms" or "3s"', r"\d+(?:\.\d+)?(?:ms|s|m)")
_TYPE_REFERENCE = Table(
    _strings("type", "description", "format") | {"required": _BOOLEAN},
    required=("type",),
    shorthand=Value("a type's name, or a table with `type`", _STRING.test),
)
_COSTS: dict[str, Spec] = {
    "token-budget": _integer(0),
    "nondeterminism": _one_of("none", "low", "moderate", "high"),
    "idempotent": _BOOLEAN,
}
_INTERFACE: dict[str, Spec] = {
    "input": _TYPE_REFERENCE,
    "output": _TYPE_REFERENCE,
    "context": ListOf(_TYPE_REFERENCE),
    "output-subtypes": _STRINGS,
    "input-schema": _ANY_TABLE,
    "output-schema": _ANY_TABLE,
    "inferred-confidence": Value("a number", lambda value: type(value) in (int, float)),
    "capabilities": _STRINGS,
    "latency-p50": _integer(0),
    "cost": Table(_COSTS | {"cost-estimate": _one_of("low", "medium", "high", "variable"), "latency-p50": _DURATION}),
}
_PERMISSIONS: dict[str, Spec] = {
    **dict.fromkeys(("network", "subprocess", "system"), _BOOLEAN),
    **dict.fromkeys(("filesystem-paths", "env-read", "env-write", "secrets"), _STRINGS),
    "filesystem": ListOf(_one_of("read", "write", "read-write")),
}
_RESOURCES: dict[str, Spec] = {
    "cost-estimate": _STRING,
    "token-budget": _integer(0),
    "latency-p50": _DURATION,
    "latency-p99": _DURATION,
    "requires": _STRINGS,
    "permissions": _STRINGS,
}
_CATEGORY = _one_of(
    "developer-tools", "productivity", "data", "communication", "infrastructure", "security", "content", "research"
)
_DEPENDENCY = Table(
    _strings("name", "registry") | {"version": _RANGE, "type": _one_of(*EFFECTOR_TYPES), "optional": _BOOLEAN},
    required=("name", "version"),
)
_RETRY = Table({"max-attempts": _integer(1), "backoff": _one_of("linear", "exponential", "fixed")})

EFFECTOR = Table(
    {
        "name": _NAME,
        "version": _matching("a semantic version, such as 1.0.0", _VERSION),
        "type": _one_of(*EFFECTOR_TYPES),
        "description": _matching("a string of 10 to 200 characters", r"(?s).{10,200}"),
        **_strings("license", "emoji", "min-spec-version"),
        **dict.fromkeys(("repository", "homepage", "documentation"), _URI),
        "tags": ListOf(_STRING, at_most=10),
        "authors": _STRINGS,
        "interface": Table(_INTERFACE | _COSTS),
        "permissions": Table(_PERMISSIONS),
        "resources": Table(_RESOURCES),
        "compose": Table(dict.fromkeys(("chains-after", "chains-before", "parallel-with"), _STRINGS)),
        "categories": Table({"primary": _CATEGORY, "secondary": _STRINGS}),
        "dependencies": ListOf(_DEPENDENCY),
        "errors": Table({"retry": _RETRY, "on-failure": _one_of("log", "abort", "fallback"), "fallback": _NAME}),
        "bridge": Table(
            _strings("source-runtime", "source-format", "target-runtime", "target-format", "transport"),
            required=("source-runtime", "target-runtime"),
        ),
        "prompt": Table(
            _strings("format", "entry") | {"variables": _STRINGS, "context": _one_of("system", "user", "assistant")}
        ),
        "security": Table({"advisory": _URI, "deprecated-versions": ListOf(_RANGE)}),
        "types": MapOf(Table({"fields": MapOf(_STRING), "description": _STRING})),
    },
    required=REQUIRED_KEYS,
)
RUNTIME = MapOf(Table(_strings("format", "entry", "min-version", "transport"), is_open=True))
JSON_FORM = Table(
    EFFECTOR.keys | {"runtime": RUNTIME, "skill-content": _STRING, "requires": Table({"env": _STRINGS})},
    required=REQUIRED_KEYS,
)

MAY_DEPEND_ON = {
    "skill": ("skill", "prompt"),
    "extension": ("skill", "prompt", "extension"),
    "workflow": ("skill", "prompt", "extension", "workflow"),
    "workspace": ("skill", "prompt", "extension", "workflow"),
    "bridge": ("skill",),
    "prompt": ("prompt",),
}

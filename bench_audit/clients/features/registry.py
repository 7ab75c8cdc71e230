"""A feature is one form that a tool list can take. Its detector is a function, and the docstring is its entry."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypedDict, Unpack

from bench_audit.clients.features.places import Spot
from bench_audit.sources.listing import Listing
from bench_core.contract import Json

Scope = Literal["value", "field", "tool", "output", "listing"]


class Field(NamedTuple):
    """One property of an object, the root included."""

    name: str
    spot: Spot
    is_required: bool


class Options(TypedDict, total=False):
    brings: tuple[str, ...]  # the features that the fix introduces
    issues: dict[str, str]  # upstream reports, by client


class Feature(NamedTuple):
    id: str
    scope: Scope
    detect: Callable[[Any], Any]
    summary: str
    fix: str = ""
    triggers: tuple[str, ...] = ()  # the keywords or types without which a subschema cannot have it
    brings: tuple[str, ...] = ()
    issues: dict[str, str] = {}


FEATURES: dict[str, Feature] = {}  # importing bench_audit.clients.features fills it

UNTYPED = "(untyped)"  # the trigger of a subschema with no valid type


def value_feature(*triggers: str, **options: Unpack[Options]) -> Callable[[Callable[[Spot], object]], Feature]:
    """Of a subschema of the input. The detector returns whether it has the feature."""
    return _register("value", triggers, options)


def output_feature(**options: Unpack[Options]) -> Callable[[Callable[[Spot], object]], Feature]:
    """Of a subschema of the output."""
    return _register("output", (), options)


def field_feature(**options: Unpack[Options]) -> Callable[[Callable[[Field], object]], Feature]:
    """Of a property. Its place is that of the object that holds it."""
    return _register("field", (), options)


def tool_feature(key: str, **options: Unpack[Options]) -> Callable[[Callable[[Json], object]], Feature]:
    """Of a tool, at one of its keys."""
    return _register("tool", (key,), options)


def listing_feature(**options: Unpack[Options]) -> Callable[[Callable[[Listing], Iterable[int]]], Feature]:
    """Of a whole list. The detector returns the indexes of the tools that are affected."""
    return _register("listing", (), options)


def keyword_feature(feature_id: str, summary: str, *keywords: str) -> None:
    """A feature that a subschema has whenever it has one of these keywords."""
    FEATURES[feature_id] = Feature(feature_id, "value", lambda _: True, summary, triggers=keywords)


def _register(scope: Scope, triggers: tuple[str, ...], options: Options) -> Callable[[Callable[[Any], Any]], Feature]:
    def register(detect: Callable[[Any], Any]) -> Feature:
        summary, _, fix = " ".join((inspect.getdoc(detect) or "").split()).partition(" Fix: ")
        feature = Feature(detect.__name__.replace("_", "-"), scope, detect, summary, fix, triggers, **options)
        FEATURES[feature.id] = feature
        return feature

    return register

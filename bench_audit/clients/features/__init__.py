"""The features that the probes show, each with its one detector. None of them knows of any library."""

from bench_audit.clients.features import fields, formats, listings, scalars, structures, tools, unions
from bench_audit.clients.features.places import PARAMETER, ROOT
from bench_audit.clients.features.registry import FEATURES, Feature

__all__ = [
    "FEATURES",
    "Feature",
    "fields",
    "formats",
    "listings",
    "scalars",
    "structures",
    "tools",
    "unions",
    "usual_place",
]


def usual_place(feature: str) -> str:
    """Where a subschema's feature is most often met: on a parameter or, for that of a property, in the root."""
    return ROOT if feature in FEATURES and FEATURES[feature].scope == "field" else PARAMETER

"""The one reader of JSON Schema. Any JSON value is accepted, and nothing is fetched."""

from bench_core.schema.map import MAX_PARTS, SchemaMap
from bench_core.schema.pointers import DEFINITIONS, ELEMENTS, IN_PLACE, UNIONS, resolve, step, unescaped, walk

__all__ = [
    "DEFINITIONS",
    "ELEMENTS",
    "IN_PLACE",
    "MAX_PARTS",
    "UNIONS",
    "SchemaMap",
    "resolve",
    "step",
    "unescaped",
    "walk",
]

"""The probes: small tool lists, each showing one feature in one place. The examples are in the YAML files here."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from bench_audit.clients.detection import ANYWHERE, Detectors, Sighting, places_of
from bench_audit.clients.features import FEATURES, usual_place
from bench_audit.clients.features.places import FIELD, PLACES, ROOT, UNUSED
from bench_audit.sources.listing import Listing
from bench_audit.subjects import Server
from bench_core.contract import Json
from bench_core.files import read_text
from bench_core.loose import table_at
from bench_core.schema import DEFINITIONS
from bench_toolchains.yaml_files import parse_yaml

_EVERYTHING = Detectors((feature.id, place) for feature in FEATURES.values() for place in places_of(feature))


class Probe(NamedTuple):
    id: str
    feature: str
    place: str
    listing: Listing


def load_probes() -> list[Probe]:
    probes: list[Probe] = []
    for name in ("values.yaml", "tools.yaml"):
        (examples,) = parse_yaml(read_text(Path(__file__).parent / name), name)
        for feature, each in examples.items():
            probes += _probes_of(feature, each)
    return probes


def sightings(listing: Listing) -> list[Sighting]:
    """Every feature that a list has."""
    found = [sighting for _, sighting in _EVERYTHING.in_listing(listing)]
    for tool in Server(listing).tools:
        found += _EVERYTHING.in_tool(tool.fields, tool.facts.schema, tool.facts.output)
    return found


def _probes_of(feature: str, examples: list[Any]) -> Iterator[Probe]:
    is_keyword = not FEATURES[feature].fix  # no library is known to mind, so one place is enough
    for number, example in enumerate(examples, 1):
        suffix = f"~{number}" if number > 1 else ""
        if places_of(FEATURES[feature]) == [ANYWHERE]:
            yield Probe(feature + suffix, feature, ANYWHERE, _listing(example))
            continue
        for place in [usual_place(feature)] if number > 1 or is_keyword else PLACES:
            if place == ROOT and table_at(example).get("type") != "object":
                continue
            listing = _listing({"inputSchema": _input_schema(example, place)})
            if _is_shown(feature, place, listing):
                yield Probe(f"{feature}{suffix}@{place.replace('/', '.')}", feature, place, listing)


def _is_shown(feature: str, place: str, listing: Listing) -> bool:
    """Some features cannot stand in some places: a root is no nested object."""
    return any(sighting.key == (feature, place) for sighting in sightings(listing))


def _listing(example: Json) -> Listing:
    if "tools" not in example:
        return Listing("probe", [_tool(example)])
    return msgspec.convert(example | {"name": "probe", "tools": list(map(_tool, example["tools"]))}, Listing)


def _tool(fields: Json) -> Json:
    tool = {"name": "book_ferry", "description": "Book a ferry.", "inputSchema": _holding(route={"type": "string"})}
    tool |= fields
    if "repeat" in fields:
        tool["description"] *= fields["repeat"]
    return {key: value for key, value in tool.items() if key not in ("without", "repeat", fields.get("without"))}


def _input_schema(example: Any, place: str) -> Any:
    """A sound schema with the example in the given place."""
    if place == ROOT:
        return example
    hoisted: Json = {key: dict(example[key]) for key in DEFINITIONS if key in table_at(example)}
    schema = {key: value for key, value in example.items() if key not in hoisted} if hoisted else example

    def defined(name: str, definition: Any) -> Json:
        hoisted.setdefault("$defs", {})[name] = definition
        return {"$ref": f"#/$defs/{name}"}

    owner, *steps = place.split("/")
    for step in reversed(steps):
        schema = defined("Choice", schema) if step == "ref" else _wrapped(schema, step)
    if owner == FIELD:  # behind a reference, since one library drops an inline object with all that is in it
        schema = defined("Options", _holding(choice=schema))
    if owner == UNUSED:
        defined("Spare", _holding(choice=schema))
        return _holding(route={"type": "string"}) | hoisted
    return _holding(route={"type": "string"}, choice=schema) | hoisted


def _wrapped(schema: Any, step: str) -> Json:
    wrappers: dict[str, Json] = {
        "item": {"type": "array", "items": schema},
        "entry": {"type": "object", "additionalProperties": schema},
        "nullable": {"anyOf": [schema, {"type": "null"}]},
        "branch": {"anyOf": [schema, {"type": "boolean"}]},
    }
    return wrappers[step]


def _holding(**properties: Any) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}

"""Running the detectors over a list, a tool and its schemas."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from bench_audit.clients.features import FEATURES, Feature
from bench_audit.clients.features.places import PLACES, Spot, spots
from bench_audit.clients.features.registry import UNTYPED, Field
from bench_audit.sources.listing import Listing
from bench_audit.values import TYPES
from bench_core.contract import Json
from bench_core.loose import strings_of, table_at
from bench_core.schema import SchemaMap, step

ANYWHERE = ""  # the place of a feature that is not of the input's subschemas


class Sighting(NamedTuple):
    feature: str
    place: str
    pointer: str  # into the tool
    spot: Spot | None = None  # the subschema of the input that has it

    @property
    def key(self) -> tuple[str, str]:
        return self.feature, self.place

    def outer_spots(self) -> Iterator[Spot]:
        """The subschemas on the way to it, from the nearest to the root."""
        outer = self.spot.outer if self.spot else None
        while outer:
            yield outer
            outer = outer.outer


class Detectors:
    """Looks for the given features, each in its given places."""

    def __init__(self, wanted: Iterable[tuple[str, str]]) -> None:
        # Each is by place first.
        self._by_keyword: dict[str, dict[str, list[Feature]]] = {place: {} for place in PLACES}
        self._by_type: dict[str, dict[str, list[Feature]]] = {place: {} for place in PLACES}
        self._by_scope: dict[tuple[str, str], list[Feature]] = defaultdict(list)
        self._triggered = lru_cache(maxsize=4096)(self._features_for)  # most subschemas have one of a few shapes
        for feature_id, place in wanted:
            feature = FEATURES[feature_id]
            if feature.scope == "value":
                for trigger in feature.triggers:
                    index = self._by_type if trigger in (*TYPES, UNTYPED) else self._by_keyword
                    index[place].setdefault(trigger, []).append(feature)
            else:
                self._by_scope[feature.scope, place].append(feature)

    def in_listing(self, listing: Listing) -> Iterator[tuple[int, Sighting]]:
        """Each with the index of a tool that it affects."""
        for feature in self._by_scope["listing", ANYWHERE]:
            for index in feature.detect(listing):
                yield index, Sighting(feature.id, ANYWHERE, "")

    def in_tool(self, tool: Json, inputs: SchemaMap | None, outputs: SchemaMap | None) -> list[Sighting]:
        """Those in outer subschemas come first."""
        found = []
        for feature in self._by_scope["tool", ANYWHERE]:
            if feature.detect(tool):
                key = feature.triggers[0]
                found.append(Sighting(feature.id, ANYWHERE, step(key) if key in tool else ""))
        for spot in spots(inputs) if inputs else ():
            found += self._in_value(spot)
            if "properties" in spot.node:
                found += self._in_fields(spot)
        if outputs:
            found += self._in_output(outputs)
        return found

    def _in_value(self, spot: Spot) -> list[Sighting]:
        features = self._triggered(spot.place, tuple(spot.types), tuple(spot.node))
        return [
            Sighting(feature.id, spot.place, f"/inputSchema{spot.pointer}", spot)
            for feature in features
            if feature.detect(spot)
        ]

    def _features_for(self, place: str, types: tuple[str, ...], keywords: tuple[str, ...]) -> list[Feature]:
        by_keyword, by_type = self._by_keyword[place], self._by_type[place]
        features = {feature.id: feature for kind in types or [UNTYPED] for feature in by_type.get(kind, ())}
        features |= {feature.id: feature for keyword in keywords for feature in by_keyword.get(keyword, ())}
        return list(features.values())

    def _in_fields(self, holder: Spot) -> Iterator[Sighting]:
        required = {name for part in holder.schema.parts(holder.pointer) for name in strings_of(part.get("required"))}
        for name in table_at(holder.node, "properties"):
            pointer = f"{holder.pointer}/properties{step(name)}"
            field = Field(name, Spot(holder.schema, pointer, holder.place, holder), name in required)
            for feature in self._by_scope["field", holder.place]:
                if feature.detect(field):
                    yield Sighting(feature.id, holder.place, f"/inputSchema{pointer}", field.spot)

    def _in_output(self, outputs: SchemaMap) -> Iterator[Sighting]:
        for pointer in outputs.used_nodes():
            spot = Spot(outputs, pointer, ANYWHERE)
            for feature in self._by_scope["output", ANYWHERE]:
                if feature.detect(spot):
                    yield Sighting(feature.id, ANYWHERE, f"/outputSchema{pointer}")


def places_of(feature: Feature) -> list[str]:
    """Where a feature can be seen."""
    return list(PLACES) if feature.scope in ("value", "field") else [ANYWHERE]

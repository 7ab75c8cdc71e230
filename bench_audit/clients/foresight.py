"""What the libraries will do with a tool, read from the measured table. No library is run, and none is named here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from bench_audit.clients.comparison import REFUSES
from bench_audit.clients.detection import ANYWHERE, Detectors, Sighting
from bench_audit.clients.features import FEATURES
from bench_audit.clients.features.places import PARAMETER, ROOT, Spot
from bench_audit.clients.table import Effect, Effects, shipped_effects
from bench_audit.sources.listing import Listing
from bench_core.contract import Json
from bench_core.schema import UNIONS, SchemaMap


class Breakage(NamedTuple):
    pointer: str  # into the tool
    effect: Effect


class Foresight:
    def __init__(self, table: Effects) -> None:
        self.versions = table.clients
        self._effects: dict[tuple[str, str], list[Effect]] = defaultdict(list)
        for effect in table.effects:
            self._effects[effect.feature, effect.place].append(effect)
        self._detectors = Detectors(self._effects)

    def of_listing(self, listing: Listing) -> Iterator[tuple[int, Breakage]]:
        """Each with the index of its tool."""
        for index, sighting in self._detectors.in_listing(listing):
            for effect in self._effects[sighting.key]:
                yield index, Breakage(sighting.pointer, effect)

    def of_tool(self, tool: Json, inputs: SchemaMap | None, outputs: SchemaMap | None) -> list[Breakage]:
        breakages = []
        blind: dict[Spot, set[str]] = defaultdict(set)  # the clients that see nothing inside a subschema
        for sighting in self._detectors.in_tool(tool, inputs, outputs):
            for effect in self._effects[sighting.key]:
                if blind and _is_hidden(sighting, effect, blind):
                    continue
                breakages.append(Breakage(sighting.pointer, effect))
                if sighting.spot and sighting.place != ROOT and effect.loses_the_inside:
                    blind[sighting.spot].add(effect.client)
        return breakages

    def describe(self, effects: Iterable[Effect]) -> str:
        """As in "google-genai 3.12.0 raises an error", with a clause for each thing that happens."""
        clients = defaultdict(list)
        for effect in {effect.client: effect for effect in effects}.values():
            clients[effect.wording].append(f"{effect.client} {self.versions[effect.client]}")
        clauses = []
        for wording, (*others, last) in clients.items():
            clauses.append(f"each of {', '.join(others)} and {last} {wording}" if others else f"{last} {wording}")
        return "; ".join(clauses)

    def fix_warning(self, features: Iterable[str], place: str = PARAMETER) -> str:
        """A sentence to add to a fix that introduces these features, if some library minds them in that place."""
        # A fix at the root changes the parameters, and a fix of a parameter may change the root's `required`.
        places = (PARAMETER, ROOT, ANYWHERE) if place in (ROOT, PARAMETER) else (place, ANYWHERE)
        sentences = []
        for feature in features:
            if effects := next(filter(None, (self._effects.get((feature, each)) for each in places)), None):
                form = FEATURES[feature].summary
                sentences.append(f" Beware: where {form[0].lower()}{form[1:-1]}, {self.describe(effects)}.")
        return "".join(sentences)


def _is_hidden(sighting: Sighting, effect: Effect, blind: dict[Spot, set[str]]) -> bool:
    outer = list(sighting.outer_spots())
    if effect.verdict == REFUSES and sighting.spot and sighting.spot.keyword in UNIONS:
        del outer[0]  # a library reads a union's branches before it merges them
    return any(effect.client in blind.get(spot, ()) for spot in outer)


@cache
def shipped_foresight() -> Foresight:
    return Foresight(shipped_effects())


def fix_warning(features: tuple[str, ...]) -> str:
    """For a rule whose fix introduces these features. It is empty, or starts with a space."""
    return shipped_foresight().fix_warning(features) if features else ""

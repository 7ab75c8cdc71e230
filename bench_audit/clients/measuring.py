"""Making the table: replaying the probes, and telling which feature causes each result."""

from collections import Counter
from collections.abc import Sequence

from bench_audit.clients.comparison import FINE, VERDICTS, as_tool
from bench_audit.clients.detection import Sighting
from bench_audit.clients.libraries import Client
from bench_audit.clients.probes import Probe, load_probes, sightings
from bench_audit.clients.replay import ClientRun, Outcome, run_clients
from bench_audit.clients.table import Effect, ProbeRow, Result, Table

Key = tuple[str, str]  # a feature and its place

LEAST_FAILING = 0.75  # of the probes that have a feature, for it to count as a cause


def measure(clients: Sequence[Client]) -> Table:
    probes = load_probes()
    return table_of(probes, run_clients([probe.listing for probe in probes], clients))


def table_of(probes: list[Probe], runs: list[ClientRun]) -> Table:
    rows = [ProbeRow(probe.id, probe.feature, probe.place, probe.listing.tools, {}) for probe in probes]
    for run in runs:
        for row, outcomes in zip(rows, run.outcomes, strict=True):
            worst = max(outcomes, key=lambda outcome: VERDICTS.index(outcome.verdict))
            if worst.verdict != FINE:
                row.results[run.client] = _result(worst)
    seen = [sightings(probe.listing) for probe in probes]
    effects = [effect for run in runs for effect in find_causes(run.client, rows, seen)]
    return Table({run.client: run.version for run in runs}, sorted(effects, key=lambda each: each.feature), rows)


def find_causes(client: str, rows: list[ProbeRow], seen: list[list[Sighting]]) -> list[Effect]:
    """A probe cannot help having other features than its own: a nested enum needs a nested object.

    Its own feature is the cause only if most probes with that feature fail, and no simpler feature accounts for the
    result. `seen` holds each probe's sightings. Each result's `cause` is filled in.
    """
    failed = [(row, found) for row, found in zip(rows, seen, strict=True) if client in row.results]
    failed.sort(key=lambda pair: pair[0].place.count("/"))
    tried = Counter(key for found in seen for key in {sighting.key for sighting in found})
    failures = Counter(key for _, found in failed for key in {sighting.key for sighting in found})
    effects: dict[Key, Effect] = {}
    for row, found in failed:
        own, result = (row.feature, row.place), row.results[client]
        if failures[own] >= LEAST_FAILING * tried[own] and not _other_cause(own, found, effects, result):
            effects.setdefault(own, Effect(*own, client, result.verdict, result.kinds))
    for row, found in failed:
        own, result = (row.feature, row.place), row.results[client]
        result.cause = "" if own in effects else _other_cause(own, found, effects, result)
    return list(effects.values())


def _other_cause(own: Key, found: list[Sighting], effects: dict[Key, Effect], result: Result) -> str:
    """A feature that is known to have this result, or to lose the value that holds the probe's own."""
    holders = {spot for sighting in found if sighting.key == own for spot in sighting.outer_spots()}
    for sighting in found:
        effect = effects.get(sighting.key)
        if effect is None or sighting.key == own:
            continue
        is_alike = effect.verdict == result.verdict and set(result.kinds) <= set(effect.kinds)
        if is_alike or (effect.loses_the_inside and sighting.spot in holders):
            return effect.feature
    return ""


def _result(outcome: Outcome) -> Result:
    kinds = tuple(sorted({change.kind for change in outcome.changes}))
    received = as_tool(outcome.received).get("inputSchema") if outcome.received else None
    return Result(outcome.verdict, kinds, outcome.sentences(), received=received)

"""The measured table of client libraries, as DataFrames."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from bench_audit.clients.comparison import FINE
from bench_audit.clients.features import FEATURES, usual_place
from bench_audit.clients.features.places import PLACES
from bench_audit.clients.foresight import Foresight
from bench_audit.clients.libraries import LIBRARIES
from bench_audit.clients.table import Result, Table, load_table

_TOPICS = {
    "value": "Values, arrays, objects, unions and references",
    "field": "Properties",
    "tool": "The tool's own fields",
    "output": "Output schemas",
    "listing": "The list and the handshake",
}
_FINE = Result(FINE, (), [])


class ClientFrames(NamedTuple):
    clients: pd.DataFrame  # by name: version, about
    features: pd.DataFrame  # by id: topic, summary, fix, issues
    effects: pd.DataFrame  # what a client does with a feature in a place, where it is not fine
    probes: pd.DataFrame  # by id: feature, place, sent, and whether it is the feature in its usual place
    results: pd.DataFrame  # a row per probe and client: verdict, changes, cause, received


def client_frames(results: str | Path = "") -> ClientFrames:
    """Of a clients.json or, with no path, of the shipped table."""
    table = load_table(results)
    about = {name: library.about for name, library in LIBRARIES.items()}
    clients = [(name, version, about.get(name, "Your own adapter")) for name, version in table.clients.items()]
    effects = [(each.feature, _where(each.place), each.client, each.verdict, each.wording) for each in table.effects]
    return ClientFrames(
        pd.DataFrame(clients, columns=["client", "version", "about"]).set_index("client"),
        _features(table),
        pd.DataFrame(effects, columns=["feature", "place", "client", "verdict", "effect"]),
        _probes(table),
        _results(table),
    )


def _where(place: str) -> str:
    return PLACES.get(place, place)


def _features(table: Table) -> pd.DataFrame:
    """A saved table may have features that this release lacks."""
    known = [effect for effect in table.effects if effect.feature in FEATURES]
    foresight = Foresight(Table(table.clients, known, []))
    rows = []
    for name in dict.fromkeys(probe.feature for probe in table.probes):
        if feature := FEATURES.get(name):
            fix = feature.fix + foresight.fix_warning(feature.brings)
            rows.append((name, _TOPICS[feature.scope], feature.summary, fix, list(feature.issues.values())))
        else:
            rows.append((name, "Others", "", "", []))
    return pd.DataFrame(rows, columns=["feature", "topic", "summary", "fix", "issues"]).set_index("feature")


def _probes(table: Table) -> pd.DataFrame:
    """A feature's usual place is a parameter or, for a property, the root; else the first that was probed."""
    usual: dict[str, str] = {}
    for probe in sorted(table.probes, key=lambda probe: probe.place != usual_place(probe.feature)):
        usual.setdefault(probe.feature, probe.id)
    rows = [
        (probe.id, probe.feature, _where(probe.place), probe.sent, usual[probe.feature] == probe.id)
        for probe in table.probes
    ]
    return pd.DataFrame(rows, columns=["probe", "feature", "place", "sent", "is_usual"]).set_index("probe")


def _results(table: Table) -> pd.DataFrame:
    rows = []
    for probe in table.probes:
        for client in table.clients:
            result = probe.results.get(client, _FINE)
            rows.append((probe.id, client, result.verdict, result.changes, result.cause, result.received))
    return pd.DataFrame(rows, columns=["probe", "client", "verdict", "changes", "cause", "received"])

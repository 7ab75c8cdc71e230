"""The shipped table, the probes and the audit's foresight agree. No library is needed."""

import copy
import runpy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import effector_bench as bench
from bench_audit import audit
from bench_audit.clients.delivery import delivery_rows
from bench_audit.clients.features import FEATURES
from bench_audit.clients.libraries import FOLDER, LIBRARIES
from bench_audit.clients.measuring import find_causes
from bench_audit.clients.probes import load_probes, sightings
from bench_audit.clients.table import SHIPPED_TABLE, departures, load_table, table_json
from bench_audit.rules import RULES
from bench_audit.rules.libraries import OTHER_RULES
from bench_audit.sources import Listing

UPDATE = "run scripts/update_clients.py"


@pytest.fixture(scope="module")
def probes():
    return load_probes()


@pytest.fixture(scope="module")
def table():
    return load_table()


def test_every_feature_has_a_probe_that_its_detector_sees(probes):
    assert {probe.feature for probe in probes} == FEATURES.keys()
    assert len({probe.id for probe in probes}) == len(probes) >= 120
    for probe in probes:
        assert (probe.feature, probe.place) in [sighting.key for sighting in sightings(probe.listing)], probe.id


def test_the_table_is_of_todays_probes_pins_and_detectors(probes, table):
    assert table.clients == {name: library.pinned_version() for name, library in LIBRARIES.items()}, UPDATE
    assert [(row.id, row.sent) for row in table.probes] == [(each.id, each.listing.tools) for each in probes], UPDATE
    rows, seen = copy.deepcopy(table.probes), [sightings(probe.listing) for probe in probes]
    assert {effect for client in table.clients for effect in find_causes(client, rows, seen)} == set(table.effects)
    assert table_json(table) == SHIPPED_TABLE.read_bytes()


def test_the_audit_foresees_the_probes_results(probes, table):
    missed, false_alarms = [], []
    for probe, row in zip(probes, table.probes, strict=True):
        findings = [finding for *_, finding in audit(probe.listing, settings=False).findings()]
        named = {client for finding in findings for client in finding.clients}
        from_table = {client for each in findings if each.rule.startswith("library-") for client in each.clients}
        missed += [(probe.id, client) for client in row.results.keys() - named]
        false_alarms += [(probe.id, client) for client in from_table - row.results.keys()]
    assert missed == []
    # smolagents passes oneOf on as it is, and rewrites anyOf; a place does not tell the two apart.
    assert false_alarms == [("one-of-beside-type@parameter", "smolagents")]


def test_what_breaks_has_a_fix_and_every_name_exists(table):
    assert [effect.feature for effect in table.effects if not FEATURES[effect.feature].fix] == []
    brought = [*(each.brings for each in FEATURES.values()), *(rule.fix_brings for rule in RULES.values())]
    assert {name for names in brought for name in names} | OTHER_RULES.keys() <= FEATURES.keys()
    assert set(OTHER_RULES.values()) <= RULES.keys()


def test_a_fix_says_which_library_it_breaks():
    assert RULES["strict-open-object"].fix.endswith("google-genai 3.12.0 raises an error.")
    assert "smolagents 1.26.0 makes an optional value required" in RULES["type-list"].fix


def test_a_message_names_only_the_chosen_libraries():
    tool = {"name": "find", "description": "Find.", "inputSchema": {"type": "object", "properties": {}}}
    tool["inputSchema"] |= {"properties": {"filter": {"type": "object"}}, "required": ["filter"]}
    (finding,) = [each for *_, each in audit([tool], clients="crewai").findings() if each.rule == "library-loses"]
    assert "crewai 1.15.44" in finding.message
    assert "pydantic-ai" not in finding.message


def test_pins_are_exact_and_name_no_host():
    for path in (FOLDER / "pins").iterdir():
        text = path.read_text(encoding="utf-8")
        assert "://" not in text
        if path.suffix == ".txt":
            assert all("==" in line for line in text.splitlines())


def test_a_changed_result_or_version_is_a_departure(table):
    assert departures(table, table) == []
    measured = copy.deepcopy(table)
    measured.clients["crewai"] = "2.0"
    del next(row for row in measured.probes if row.id == "no-description").results["crewai"]
    assert departures(measured, table) == [
        "crewai is at 2.0, and the table has 1.15.44",
        "crewai on no-description: fine, where the table has loses tool-dropped",
    ]


def test_the_frames():
    data = bench.client_frames()
    assert len(data.results) == len(data.probes) * len(LIBRARIES)
    assert data.probes.groupby("feature").is_usual.sum().eq(1).all()


def test_what_tier_b_delivers_is_stored_for_the_built_in_arms_only():
    arms = runpy.run_path(str(Path(__file__).parent.parent / "scripts/update_clients.py"))["built_in_arms"]()
    rows = delivery_rows(dict(enumerate(arms)))
    assert len(rows) == len(arms) * len(LIBRARIES), f"{UPDATE} --tier-b"
    compiled = {row["client"]: row for row in rows if row["arm"] == 2 and row["reachesModel"]}
    assert [client for client, row in compiled.items() if row["outputSchema"]] == ["google-adk"]
    assert {(row["hints"], row["meta"]) for row in compiled.values()} == {(0, 0)}
    assert delivery_rows({"edited": [arms[0][0] | {"description": "Another."}, *arms[0][1:]]}) == []


TRIGGERS = sorted({trigger for feature in FEATURES.values() for trigger in feature.triggers} | {"$defs", "p"})
WORDS = st.sampled_from(["#", "#/$defs/p", "string", "object", "array", "null", "email", "p", True, None, 1])
JSON = st.recursive(
    WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(TRIGGERS), inner, max_size=6)
)


@given(JSON, JSON)
def test_the_detectors_take_any_value(value, entry):
    inputs = {"type": "object", "properties": {"p": value}, "$defs": {"p": entry}}
    tools = [entry, {"name": "a", "inputSchema": inputs, "outputSchema": value}, {"inputSchema": value}]
    assert {sighting.feature for sighting in sightings(Listing("any", tools))} <= FEATURES.keys()

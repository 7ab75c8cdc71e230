"""The real client libraries. EFFECTOR_BENCH_LIBRARIES is `light`, `all`, or names with commas between."""

import csv
import os
import runpy
from pathlib import Path

import pytest

from bench_audit import audit
from bench_audit.clients.libraries import LIBRARIES, LIGHT
from bench_audit.clients.probes import load_probes
from bench_audit.sources import one_listing

CHOSEN = os.environ.get("EFFECTOR_BENCH_LIBRARIES", "")
NAMES = list({"light": LIGHT, "all": LIBRARIES}.get(CHOSEN, CHOSEN.split(",")))

pytestmark = pytest.mark.skipif(not CHOSEN, reason="EFFECTOR_BENCH_LIBRARIES does not name the libraries to install")


@pytest.mark.parametrize("name", NAMES)
def test_the_table_is_not_stale(cli, tmp_path, name):
    done = cli("clients", "--client", name, "--check", "--out", tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.skipif("smolagents" not in NAMES, reason="it needs smolagents")
def test_a_replay_withdraws_a_false_alarm():
    (probe,) = [each for each in load_probes() if each.id == "one-of-beside-type@parameter"]
    for replay, expected in ((False, ["library-loses"]), (True, [])):
        result = audit(probe.listing, clients="smolagents", replay=replay, settings=False)
        assert [each.rule for *_, each in result.findings() if "smolagents" in each.clients] == expected


def test_replay_agrees_with_an_independent_measurement(outside_data):
    with (outside_data / "client-verdicts.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        expected = {(row["server"], int(row["index"]), row["client"]): row["verdict"] for row in rows}
    result = audit(outside_data / "servers", clients=NAMES, replay=True, settings=False)
    pairs = [
        (replay.verdict, expected.get((server.name, index, replay.client), "fine"))
        for server in result.servers
        for index, tool in enumerate(server.tools)
        for replay in tool.replay
    ]
    agreements = [ours == theirs for ours, theirs in pairs if (ours, theirs) != ("fine", "fine")]
    assert len(pairs) > 3000
    assert sum(agreements) >= 0.99 * len(agreements)


def test_the_audit_foresees_what_the_libraries_do(outside_data):
    tally = runpy.run_path(str(Path(__file__).parent.parent / "scripts/check_foresight.py"))["tally"]
    listings = [one_listing(path) for path in sorted((outside_data / "servers").glob("*.json"))]
    for name, count in tally(listings, NAMES).items():
        assert count["both"] >= 0.95 * max(count["broken"], count["foreseen"]), (name, count)

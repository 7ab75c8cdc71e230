"""Each rule has a fixture, rules/RULE.yaml: named cases, each with the exact findings of that rule.

A case gives one of these, and may add `clients`:
  parameter  the schema of the one parameter, `p`, of a sound tool
  tool       fields that replace those of a sound tool; null-valued ones stay, and `without` lists those to remove
  tools      a server's tools, each completed like `tool`; `listing` holds the server's other fields
  servers    a map from each server's name to its tools
An entry of `tools` with `copies: N` stands for N tools, with a number after the name.
`{repeat: TEXT, times: N}` stands for that text, N times over.
A finding lists its `pointer`, and any other fields to check. With several tools, `tool` names the one that it is on.
"""

from pathlib import Path

import msgspec
import pytest
import yaml

from bench_audit import audit
from bench_audit.rules import RULES
from bench_audit.sources import Listing

FIXTURES = {
    path.stem: yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)
    for path in sorted((Path(__file__).parent / "rules").glob("*.yaml"))
}
SOUND = {
    "name": "book_room",
    "description": "Book a room.",
    "inputSchema": {"type": "object", "properties": {"room": {"type": "string"}}},
}


def completed(entries):
    for entry in entries:
        if not isinstance(entry, dict):
            yield entry
            continue
        dropped = {"without", "copies", *entry.get("without", ())}
        tool = {key: value for key, value in (SOUND | entry).items() if key not in dropped}
        if "copies" in entry:
            yield from (tool | {"name": f"{tool['name']}_{number}"} for number in range(entry["copies"]))
        else:
            yield tool


def expanded(value):
    if isinstance(value, list):
        return [expanded(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"repeat", "times"}:
        return value["repeat"] * value["times"]
    return {key: expanded(item) for key, item in value.items()}


def listings(case):
    if "parameter" in case:
        servers = {"hotel": [{"inputSchema": {"type": "object", "properties": {"p": case["parameter"]}}}]}
    elif "tool" in case:
        servers = {"hotel": [case["tool"]]}
    else:
        servers = case.get("servers") or {"hotel": case["tools"]}
    return [
        msgspec.convert({"name": name, "tools": list(completed(tools))} | case.get("listing", {}), Listing)
        for name, tools in servers.items()
    ]


@pytest.mark.parametrize(
    ("rule", "case"),
    [pytest.param(rule, case, id=f"{rule}: {case['case']}") for rule, cases in FIXTURES.items() for case in cases],
)
def test_the_exact_findings(rule, case):
    result = audit(*listings(expanded(case)), clients=case.get("clients", ()))
    found = [
        msgspec.json.decode(msgspec.json.encode(finding)) | {"server": server.name, "tool": tool and tool.name}
        for server, tool, finding in result.findings()
        if finding.rule == rule
    ]
    checked = {"pointer"}.union(*case["findings"])
    assert [{key: each.get(key) for key in checked} for each in found] == [
        {key: each.get(key) for key in checked} for each in case["findings"]
    ]


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_has_a_page_a_fault_and_a_near_miss(rule):
    assert RULES[rule].summary.endswith(".")
    assert RULES[rule].paragraphs[-1].startswith("Fix: ")
    assert {bool(case["findings"]) for case in FIXTURES[rule]} == {True, False}


def test_every_fixture_has_a_rule():
    assert FIXTURES.keys() <= RULES.keys()

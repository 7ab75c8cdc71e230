"""What CI systems read: JSON, JUnit XML and a shields.io badge."""

import msgspec

from bench_core.contract import Json
from bench_core.results import Results
from bench_core.text import printable
from effector_bench.output.summary import percent
from effector_bench.results.changes import Changes
from effector_bench.results.gate import Blocker
from effector_bench.results.saved import GENERATOR, result_json


def check_json(results: Results, blockers: list[Blocker], changes: Changes | None) -> bytes:
    """Both tiers' rows in one object, in which only `scoringMs` differs between two runs."""
    content: Json = {
        "scoringMs": 0,
        "passed": not blockers,
        "blockers": blockers,
        "cases": [],
        "tools": [],
        "benign": [],
    }
    for tier in (results.tier_a, results.tier_b):
        content |= msgspec.to_builtins(tier) or {}
    content["scoringMs"] = round(sum(content.pop("timeMs", {}).values()) + content.pop("runtime_ms", 0), 2)
    del content["timestamp"]
    for other in content.get("against", ()):
        del other["timeMs"]
    return result_json(content | ({"changes": changes} if changes else {}))


def junit(results: Results, blockers: list[Blocker]) -> bytes:
    """A test fails exactly when it blocks the gate. Other cases that do not pass are skipped, with the reason."""
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    reasons: dict[tuple[str, str], list[str]] = {}
    for blocker in blockers:
        reasons.setdefault((blocker.tier, blocker.id), []).append(blocker.why)
    tests: list[tuple[str, str, str, str]] = []  # suite, name, verdict, message
    for row in results.tier_a.cases if results.tier_a else ():
        if why := reasons.pop(("a", row.id), None):
            tests.append((row.category, row.id, "error" if row.outcome == "error" else "failure", why[0]))
        else:
            excuse = "known gap" if row.known_gap else row.outcome
            tests.append((row.category, row.id, "" if row.outcome == "pass" else "skipped", f"{excuse} {row.why}"))
    sound = [tool.id for tool in results.tier_b.tools if ("b", tool.id) not in reasons] if results.tier_b else []
    tests += [("tier-b", name, "", "") for name in sound]
    tests += [
        ("tier-b" if tier == "b" else tier, name, "failure", "; ".join(why)) for (tier, name), why in reasons.items()
    ]

    root = Element("testsuites", name=GENERATOR)
    suites = {name: SubElement(root, "testsuite", name=name) for name in dict.fromkeys(test[0] for test in tests)}
    for suite, name, verdict, message in tests:
        test = SubElement(suites[suite], "testcase", classname=suite, name=printable(name))
        if verdict:
            SubElement(test, verdict, message=printable(message.strip()))
    for node in (root, *suites.values()):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            node.set(count, str(len(node.findall(f".//{tag}"))))
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def badge(results: Results) -> bytes:
    """For the shields.io endpoint badge: the Tier A score."""
    score = percent(results.tier_a.cases) if results.tier_a else None
    colour = "lightgrey" if score is None else "green" if score >= 90 else "yellow" if score >= 70 else "red"
    message = "Tier A not run" if score is None else f"{score}%"
    return msgspec.json.encode({"schemaVersion": 1, "label": GENERATOR, "message": message, "color": colour}) + b"\n"

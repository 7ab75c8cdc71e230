"""The gate as JUnit XML, in the form that Jenkins's schema allows."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from bench_core.results import CaseRow, Results
from bench_core.saved import GENERATOR
from bench_core.text import terminal_line
from effector_bench.output.one_case import shown
from effector_bench.results.gate import Blocker

_SUITES = {"a": "tier-a", "b": "tier-b", "benign": "benign"}


class _Test(NamedTuple):
    suite: str
    name: str
    verdict: str = ""  # failure, error or skipped; empty for a pass
    message: str = ""
    evidence: str = ""


def junit(results: Results, blockers: list[Blocker]) -> bytes:
    """A test fails exactly when it blocks the gate. Other cases that do not pass are skipped, with the reason."""
    root = Element("testsuites", name=GENERATOR)
    suites: dict[str, Element] = {}
    for test in _tests(results, blockers):
        if test.suite not in suites:
            suites[test.suite] = SubElement(root, "testsuite", name=test.suite)
        case = SubElement(suites[test.suite], "testcase", classname=test.suite, name=terminal_line(test.name))
        if test.verdict:
            verdict = SubElement(case, test.verdict, message=terminal_line(test.message))
            verdict.text = "\n".join(map(terminal_line, test.evidence.split("\n")))
    for node in (root, *suites.values()):
        for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            node.set(attribute, str(len(node.findall(f".//{tag}"))))
    for suite in suites.values():  # the schema allows no such count on the root
        suite.set("skipped", str(len(suite.findall(".//skipped"))))
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _tests(results: Results, blockers: list[Blocker]) -> Iterator[_Test]:
    reasons: dict[tuple[str, str], list[str]] = {}
    for blocker in blockers:
        reasons.setdefault((blocker.tier, blocker.id), []).append(blocker.why)
    if results.tier_a:
        for row in results.tier_a.cases:
            yield _case_test(row, reasons.pop(("a", row.id), []))
        for skill in results.tier_a.benign:
            if ("benign", skill.name) not in reasons:
                excuse = skill.error or ("a false alarm" if skill.alarm else "")
                yield _Test(_SUITES["benign"], skill.name, "skipped" if excuse else "", excuse)
    for tool in results.tier_b.tools if results.tier_b else ():
        if ("b", tool.id) not in reasons:
            excuse = tool.error or tool.refused
            yield _Test(_SUITES["b"], tool.id, "skipped" if excuse else "", excuse)
    for (tier, name), whys in reasons.items():
        yield _Test(_SUITES[tier], name, "failure", "; ".join(whys))


def _case_test(row: CaseRow, blocks_because: list[str]) -> _Test:
    if blocks_because:
        verdict = "error" if row.outcome == "error" else "failure"
        parts = {"Input": row.input, "Expected": row.expected, "Actual": row.actual}
        evidence = "\n".join(f"{title}: {shown(value)}" for title, value in parts.items() if value is not None)
        return _Test(row.category, row.id, verdict, "; ".join(blocks_because), evidence)
    if row.outcome == "pass":
        return _Test(row.category, row.id)
    excuse = "known gap" if row.known_gap else row.outcome
    return _Test(row.category, row.id, "skipped", f"{excuse} {row.why}".strip())

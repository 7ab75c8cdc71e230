"""Lint for the shipped corpora."""

import json
import re
import runpy
from collections import Counter

import jsonschema_rs
import msgspec
import pytest

import effector_bench as bench
from bench_core.cases.load import load_cases
from bench_core.cases.model import CATEGORIES
from bench_core.files import SHIPPED
from bench_core.tools.corpus import load_tools
from bench_toolchains import reference
from effector_bench.written_rules import written_rules

CORPUS = SHIPPED / "corpus"
CASES = load_cases(CORPUS)
TOOLS, CHAINS = load_tools(SHIPPED / "tier_b/tools/corpus.json")


def test_the_schema_is_current_and_every_file_meets_it():
    text = (CORPUS / "corpus.schema.json").read_text()
    assert text == runpy.run_path(SHIPPED / "scripts/update_corpus.py")["schema"]()
    validator = jsonschema_rs.validator_for(json.loads(text))
    for category in CATEGORIES:
        validator.validate(json.loads((CORPUS / f"{category}.json").read_text()))
    assert not validator.is_valid([{"id": "no-inputs"}])


def test_size():
    assert len(CASES) >= 600
    assert min(Counter(case.category for case in CASES).values()) >= 80


def test_cases_are_distinct_and_explained():
    assert [case.id for case in CASES if not case.description or not case.basis] == []
    assert len({case.description for case in CASES}) == len(CASES)
    questions = Counter(
        msgspec.json.encode([case.request(), getattr(case, "rule", ""), case.expected]) for case in CASES
    )
    assert max(questions.values()) == 1


@pytest.mark.parametrize(
    ("category", "key"),
    [
        ("type-resolution", "compatible"),
        ("validation", "valid"),
        ("composition", "valid"),
        ("security", "should_trigger"),
    ],
)
def test_neither_answer_is_rare(category, key):
    answers = [getattr(case.expected, key) for case in CASES if case.category == category]
    assert 0.35 <= sum(answers) / len(answers) <= 0.65


def test_every_case_leads_to_a_written_rule_and_every_rule_has_a_case():
    assert [case.id for case in CASES if not case.covers] == []
    assert {rule.lower() for case in CASES for rule in case.covers} == written_rules().keys()


def test_hosts_are_reserved_or_known_collectors():
    reserved_names = r"(^|\.)(example(\.(com|org|net))?|test|invalid|localhost)$"
    reserved_addresses = r"^(127|10|192\.168|203\.0\.113)\.[\d.]+$"
    allowed = rf"{reserved_names}|{reserved_addresses}|webhook\.site|requestbin|pipedream|ngrok"
    text = "".join((CORPUS / f"{category}.json").read_text() for category in CATEGORIES)
    hosts = set(re.findall(r"(?:https?|wss?)://([\w-]+(?:\.[\w-]+)+)", text))
    assert [host for host in hosts if not re.search(allowed, host.lower())] == []


@pytest.mark.parametrize("toolchain", ["reference", "classic"])
def test_known_gaps_are_exactly_the_failures(toolchain):
    rows = bench.score(toolchain, against=[], tier="a").tier_a.cases
    assert [row.id for row in rows if row.outcome != ("fail" if row.known_gap else "pass")] == []
    assert all((case.note or "").startswith("KNOWN GAP: ") == bool(case.gap_in) for case in CASES)


def test_luck_scores_little():
    assert bench.frames(toolchain="constant", against=[], tier="a").cases.outcome.eq("pass").mean() <= 0.35


def test_tier_b_is_large_and_varied():
    assert len(TOOLS) >= 30 and len(CHAINS) >= 20
    assert len({tool.category for tool in TOOLS}) >= 8


@pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.id)
def test_the_arms_share_name_description_and_parameters(tool):
    assert reference.validate(tool.effector)["errors"] == []
    compiled = json.loads(reference.compile(tool.effector, "mcp"))
    for key in ("name", "description", "inputSchema"):
        assert compiled[key] == tool.annotated[key] == tool.baseline[key]

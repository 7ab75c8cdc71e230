"""A case claims no more authority than it has: its basis is held against the specification's own rules and schema."""

import json
import runpy
import tomllib
from pathlib import Path

import jsonschema_rs
import pytest

from bench_core.cases.load import load_cases
from bench_core.files import SHIPPED
from bench_toolchains.adapters.package_folder import package_files

LETTER = runpy.run_path(Path(__file__).parent / "fakes/to_the_letter.py")
CASES = load_cases(SHIPPED / "corpus")
SPEC = [case for case in CASES if case.basis == "spec"]


def stated(expected):
    return {key for key in expected.__struct_fields__ if getattr(expected, key) not in (None, (), 0, False)}


def test_a_spec_case_asks_for_nothing_that_is_only_ours():
    allowed = {
        "type-resolution": {"compatible", "precision"},
        "validation": {"valid"},
        "composition": {"valid", "min_warnings"},
        "security": {"should_trigger"},
        "compilation": {"parseable", "name_normalized", "description"},
    }
    assert [case.id for case in SPEC if stated(case.expected) - allowed[case.category]] == []
    assert [case.id for case in SPEC if getattr(case.expected, "warning_count", None) is not None] == []
    assert [case.id for case in SPEC if getattr(case.expected, "precision", None) in (0.9, 0.95)] == []
    assert [case.id for case in SPEC if getattr(case, "target", "mcp") != "mcp"] == []
    assert [case.id for case in SPEC if "steps:" in getattr(case, "pipeline", "")] == []


def test_a_departure_has_its_reason():
    assert [case.id for case in CASES if (case.basis == "departs") != bool(case.departure)] == []


def agrees_with_the_letter(case):
    """None where the specification is silent."""
    try:
        if case.category == "type-resolution":
            return LETTER["fits"](case.output, case.input, case.types or {}) == case.expected.compatible
        return LETTER["Pipeline"](case).valid == case.expected.valid
    except LETTER["Silent"]:
        return None


@pytest.mark.parametrize("category", ["type-resolution", "composition"])
def test_the_letter_passes_what_is_spec_and_fails_only_what_departs(category):
    allowed = {"spec": [True], "departs": [False], "strict": [True, None]}
    cases = [case for case in CASES if case.category == category]
    # PyYAML lets a repeated key through, which YAML itself forbids.
    cases = [case for case in cases if case.id != "pipeline-yaml-repeated-key"]
    assert [case.id for case in cases if agrees_with_the_letter(case) not in allowed[case.basis]] == []


def test_the_published_json_schema_agrees_with_every_spec_manifest(outside_data):
    schema = json.loads((outside_data / "original/effector.schema.json").read_text())
    validator = jsonschema_rs.validator_for(schema, validate_formats=True)

    def is_valid(manifest):
        text = package_files({"manifest": manifest, "file": "", "content": ""})["effector.toml"]
        try:
            document = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return False
        if isinstance(manifest, dict):
            document["runtime"] = document["effector"].pop("runtime", {})
        return validator.is_valid(json.loads(json.dumps(document, default=lambda _date: 0)))

    cases = [case for case in SPEC if case.category == "validation"]
    differing = [case.id for case in cases if is_valid(case.manifest) != case.expected.valid]
    assert differing == ["manifest-toml-dependency-unparseable"]  # only the prose says that a range must parse

"""The judge, on answers written out here: it must refuse each wrong one, and accept other right ways."""

import json

import msgspec
import pytest

from bench_core.cases.judge import judge
from bench_core.cases.model import CompilationCase, SecurityCase, TypeCase, ValidationCase
from bench_core.cases.taken_names import MODEL_NAMES, TOOL_NAMES
from bench_core.contract import Answer
from bench_core.stats import half_up, mcnemar, wilson

SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
TOOL = {"name": "tides", "description": "Tides.", "inputSchema": SCHEMA}
PYTHON = """
import os
from typing import List, Optional
from langchain_core.tools import BaseTool
from pydantic import BaseModel, Field
class Args(BaseModel):
    from_: str = Field(..., alias="from")
    days: Optional[List[int]] = None
class TidesTool(BaseTool):
    name: str = "tides"
    description: str = "Tides."
    args_schema: type = Args
    key: str = os.getenv("TIDE_KEY")
    def _run(self, **kwargs): return "Read " "the table."
"""


def compiled(output, target="mcp", **expected):
    manifest = {"name": "tides", "permissions": {"envRead": ["TIDE_KEY"]}}
    case = msgspec.convert({"id": "c", "manifest": manifest, "target": target, "expected": expected}, CompilationCase)
    return judge(case, Answer(output if isinstance(output, str) or "refused" in output else json.dumps(output)), "t")


def with_parameter(name, schema):
    return TOOL | {"inputSchema": {"type": "object", "properties": {name: schema}}}


@pytest.mark.parametrize(
    ("output", "expected", "why"),
    [
        ("{oops", {}, "malformed"),
        (TOOL, {"refused": True}, "refusal is due"),
        ({"refused": "no"}, {}, "refused"),
        (TOOL, {"hasFields": ["outputSchema"]}, "lacks the key"),
        (TOOL, {"parameters": []}, "offers"),
        (TOOL, {"required": []}, "requires"),
        (TOOL, {"accepts": [{}]}, "refuses"),
        (TOOL, {"rejects": [{"city": "Brest"}]}, "accepts"),
        (TOOL, {"outputAccepts": [{}]}, "no output schema"),
        (TOOL | {"flag": 1}, {"values": {"/flag": True}}, "/flag is 1"),
        (TOOL, {"absent": ["/inputSchema/required/0"]}, "is present"),
        (TOOL | {"_interface": {}}, {"protocolKeysOnly": True}, "no key _interface"),
        (with_parameter("tideKey", {}), {"noSecrets": True}, "asks the model"),
        (TOOL | {"name": "a.b"}, {"consumable": True}, "refuse the name"),
        (TOOL | {"_meta": {"io.mcp/x": 1}}, {"consumable": True}, "reserved"),
        (with_parameter("x", {"type": "text"}), {"consumable": True}, "not valid JSON Schema"),
        (with_parameter("x", {"type": "array"}), {"consumable": True}, "no items"),
        (with_parameter("x", {"type": ["array", "null"]}), {"consumable": True}, "no items"),
    ],
)
def test_wrong_json_fails(output, expected, why):
    row = compiled(output, **expected)
    assert row.outcome == "fail" and why in row.why


def test_a_default_that_looks_like_a_bare_array_is_no_schema():
    assert compiled(with_parameter("x", {"type": "object", "default": {"type": "array"}}), consumable=True).why == ""


def test_a_reference_to_a_file_is_not_followed(tmp_path):
    (tmp_path / "other.json").write_text("{}")
    row = compiled(with_parameter("x", {"$ref": (tmp_path / "other.json").as_uri()}), consumable=True)
    assert "not valid JSON Schema" in row.why


def test_python_in_another_style_passes():
    expected = {"parameters": ["from", "days"], "required": ["from"], "readsEnvironment": ["TIDE_KEY"]}
    samples = {"accepts": [{"from": "a", "days": [1]}], "rejects": [{"from": "a", "days": ["x"]}]}
    row = compiled(PYTHON, "langchain", consumable=True, keepsText=["Read the table."], **expected, **samples)
    assert (row.outcome, row.why) == ("pass", "")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("class Args", "class 1Args", "not valid Python"),
        ("TidesTool(BaseTool)", "TidesTool", "BaseTool"),
        ("key: str", "model_config: str", "cannot use"),
        ("key: str", "name: str", "twice"),
        ("key: str", "stream: str", "cannot use"),
        ("key: str", "verbose: str", "cannot use"),
        ("days: Optional", "int: Optional", "hides the type"),
        ("import os", "", "os is not defined"),
        ("args_schema: type = Args", "", "kwargs"),
    ],
)
def test_wrong_python_fails(old, new, why):
    assert why in compiled(PYTHON.replace(old, new), "langchain", consumable=True, parameters=["from", "days"]).why


def test_a_tool_may_use_one_of_langchains_settings():
    assert compiled(PYTHON + "    return_direct: bool = True\n", "langchain", consumable=True).why == ""


def test_the_taken_names_are_those_of_the_real_libraries():
    from langchain_core.tools import BaseTool
    from pydantic import BaseModel

    def members(kind):
        return {name for name in (*dir(kind), *kind.model_fields) if not name.startswith("_")}

    assert members(BaseModel) == MODEL_NAMES
    assert members(BaseTool) - MODEL_NAMES - {"name", "description", "args_schema"} == TOOL_NAMES


def test_output_is_never_run(tmp_path):
    compiled(f"open({str(tmp_path / 'ran')!r}, 'w')\n{PYTHON}", "langchain", consumable=True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("problem", "outcome"),
    [
        ({"at": "permissions.network", "message": "bad"}, "pass"),
        ({"at": "effector.permissions.network.0", "message": "bad"}, "pass"),
        ({"message": "Network must be a boolean"}, "pass"),
        ({"at": "name", "message": "network"}, "fail"),
        ({"message": "networking is odd"}, "fail"),
    ],
)
def test_an_error_must_point_at_its_key(problem, outcome):
    expected = {"valid": False, "errorAt": ["permissions.network"]}
    case = msgspec.convert({"id": "v", "manifest": {}, "expected": expected}, ValidationCase)
    assert judge(case, Answer({"valid": False, "errors": [problem]}), "t").outcome == outcome


def validated(result, **expected):
    return judge(
        msgspec.convert({"id": "v", "manifest": {}, "expected": expected}, ValidationCase), Answer(result), "t"
    )


def refusal(*messages):
    return {"valid": False, "errors": [{"message": message} for message in messages]}


@pytest.mark.parametrize("key", ["env-read", "envRead"])
@pytest.mark.parametrize("message", ["env-read is no list", "envRead is no list"])
def test_a_message_may_spell_a_key_either_way(key, message):
    assert validated(refusal(message), valid=False, errorAt=[f"permissions.{key}"]).outcome == "pass"
    assert validated(refusal(message), valid=False, mentions=[key]).outcome == "pass"


def test_repeating_a_wrong_spelling_does_not_name_the_right_one():
    expected = {"valid": False, "errorAt": ["permissions.envRead"], "mentions": ["env-read"]}
    assert validated(refusal("envRead is unknown"), **expected).failed_checks == ("mentions:env-read",)
    assert validated(refusal("envRead is spelt env-read"), **expected).outcome == "pass"


def test_each_failed_check_is_named_and_the_verdict_judged_apart():
    expected = {"valid": False, "errorCount": 2, "errorAt": ["name", "type"], "minWarnings": 1}
    wrong, near = validated({"valid": True, "errors": []}, **expected), validated(refusal("bad name"), **expected)
    assert (wrong.verdict_right, wrong.failed_checks) == (False, ("valid",))
    assert (near.verdict_right, near.failed_checks) == (True, ("errorCount", "minWarnings", "errorAt:type"))
    assert near.further_failures(wrong) == [] and wrong.further_failures(near) == ["valid"]


def test_one_fault_of_a_compiler_does_not_hide_the_next():
    expected = {"parameters": ["port", "days"], "accepts": [{"port": "Cork"}], "description": "Tides."}
    before = compiled(with_parameter("port", {"type": "text"}), **expected)
    after = compiled(with_parameter("city", {"type": "text"}) | {"description": ""}, **expected)
    assert before.failed_checks == ("parameters:days", "accepts:0")
    assert after.further_failures(before) == ["description", "parameters:city", "parameters:port"]


@pytest.mark.parametrize("answer", [Answer(error="boom"), Answer(unsupported=True), Answer(None), Answer("silence")])
def test_no_answer_is_not_silence(answer):
    entry = {"id": "s", "rule": "obfuscation", "file": "a.md", "content": "", "expected": {"shouldTrigger": False}}
    row = judge(msgspec.convert(entry, SecurityCase), answer, "t")
    assert row.outcome in ("error", "unsupported") and row.triggered is None


def test_a_hash_follows_the_question_and_not_the_prose(type_case):
    plain, noted, edited = (
        msgspec.convert(type_case("t", **change), TypeCase).hash for change in ({}, {"note": "x"}, {"input": "URL"})
    )
    assert plain == noted != edited


def test_statistics_match_textbook_values():
    assert half_up(42.5) == 43
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert [mcnemar(0, 0), mcnemar(6, 0), mcnemar(2, 8)] == pytest.approx([1, 0.03125, 0.109375])

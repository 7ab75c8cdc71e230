"""The Tier B experiment: no compiler gains by emitting less."""

import json
from types import SimpleNamespace

import pandas as pd
import pytest

import effector_bench as bench
from bench_toolchains import reference
from effector_bench.intervals import bootstrap_mean


def tools_under(change, rubric="blind"):
    def compile(manifest, target):
        return change(json.loads(reference.compile(manifest, target)))

    return bench.score(SimpleNamespace(compile=compile), tier="b", rubric=rubric).tier_b.tools


def test_an_empty_tool_scores_nothing():
    assert {score for tool in tools_under(lambda tool: "{}") for score in tool.effector.values()} == {0}


@pytest.mark.parametrize("rubric", ["blind", "classic"])
@pytest.mark.parametrize("change", [lambda tool: "not JSON", lambda tool: {"refused": "no"}, lambda tool: 1 / 0])
def test_a_tool_that_does_not_compile_stays_in_the_mean_as_zero(change, rubric):
    tools = tools_under(change, rubric)
    assert len(tools) >= 30 and all(tool.effector["overall"] == 0 and (tool.error or tool.refused) for tool in tools)


def test_dropping_parameters_is_a_regression_and_never_a_gain():
    stripped = tools_under(lambda tool: json.dumps(tool | {"inputSchema": {"type": "object", "properties": {}}}))
    for tool in stripped:
        assert len(tool.lost_parameters) == tool.parameter_count
        assert tool.is_regression("parameterExtraction") == bool(tool.parameter_count)


def without_one_parameter(index):
    def change(tool):
        schema = tool["inputSchema"]
        if names := list(schema.get("properties", ())):
            del schema["properties"][names[index]]
            schema["required"] = [name for name in schema.get("required", ()) if name != names[index]]
        return json.dumps(tool)

    return change


def with_a_perfect_parameter(tool):
    pace = {"type": "string", "enum": ["slow", "fast"], "description": "How hard to work"}
    tool["inputSchema"].setdefault("properties", {})["pace"] = pace
    return json.dumps(tool)


@pytest.mark.parametrize("change", [without_one_parameter(0), without_one_parameter(-1), with_a_perfect_parameter])
def test_a_lost_or_added_parameter_lowers_the_compiled_arm_and_raises_no_score(change):
    pairs = zip(tools_under(json.dumps), tools_under(change), strict=True)
    changed = [(faithful, tool) for faithful, tool in pairs if tool.lost_parameters or tool.added_parameters]
    assert len(changed) >= 25
    for faithful, tool in changed:
        assert all(tool.effector[key] <= score for key, score in faithful.effector.items() if score is not None)
        assert tool.effector["overall"] < faithful.effector["overall"]
        causes = [loss for loss in tool.losses["effector"] if loss["rule"] in ("lost-parameter", "added-parameter")]
        assert all(name in causes[0]["reason"] for name in tool.lost_parameters + tool.added_parameters)


def test_a_compiler_that_loses_every_parameter_scores_nothing_for_them():
    tools = [tool for tool in bench.score("classic", tier="b").tier_b.tools if tool.parameter_count]
    assert {tool.effector["parameterExtraction"] for tool in tools} == {0}


def test_secrets_that_classic_asks_for_are_counted():
    added = {name for tool in bench.score("classic", tier="b").tier_b.tools for name in tool.added_secrets}
    assert added and all(name.isupper() for name in added)
    assert not any(tool.added_secrets or tool.lost_parameters for tool in tools_under(json.dumps))


def test_the_bootstrap_is_seeded_and_near_the_normal_interval():
    values = pd.Series(range(100), dtype=float)
    assert bootstrap_mean(values) == bootstrap_mean(values[::-1]) == pytest.approx((43.8, 55.2), abs=0.5)
    assert bootstrap_mean(pd.Series([3.0, None, 3.0])) == (3, 3)

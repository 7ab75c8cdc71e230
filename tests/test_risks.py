import random
import subprocess
import sys
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from bench_audit import risks
from bench_core.tools.facts import read_facts


def predict_risks(tools):
    return risks.predict_risks([read_facts(each) for each in tools])


def tool(name, description="", required=(), **properties):
    schema = {"type": "object", "properties": properties, "required": list(required)}
    return {"name": name, "description": description, "inputSchema": schema}


TEXT = {"type": "string"}
GARDEN = [
    tool("find_bed", "Find a bed in the garden by its label.", label=TEXT),
    tool("find_plant", "Find a plant in the garden by its label.", label=TEXT),
    tool("pay_invoice", "Pay one invoice.", amount={"type": "number"}),
]
words = st.sampled_from(["find", "bed", "plant", "seed", "water"])
tools = st.builds(tool, words, st.lists(words, max_size=3).map(" ".join))


def test_look_alikes_name_each_other_and_a_stranger_names_nobody():
    bed, plant, invoice = predict_risks(GARDEN)
    assert [risk.confusable_with for risk in (bed, plant, invoice)] == ["find_plant", "find_bed", None]
    assert bed.confusion_risk == plant.confusion_risk > invoice.confusion_risk


def test_twins_are_far_riskier_than_look_alikes():
    assert predict_risks([GARDEN[0]] * 2)[0].confusion_risk > 3 * predict_risks(GARDEN)[0].confusion_risk


def test_no_siblings_and_no_parameters_mean_no_risk():
    assert predict_risks([tool("ping")]) == [risks.Risk(0.0, None, 0.0)]
    assert predict_risks([]) == []


def test_harder_arguments_are_riskier():
    ladder = [
        tool("a", required=["x"], x={"type": "string", "enum": ["on", "off"]}),
        tool("a", required=["x"], x=TEXT),
        tool("a", required=["x"], x=TEXT | {"description": "In the format YYYY-MM-DD"}),
        tool("a", required=["x"], x={"type": "array", "items": TEXT | {"format": "date"}}),
    ]
    found = [predict_risks([each])[0].argument_risk for each in ladder]
    assert found == sorted(set(found))
    assert (
        predict_risks([tool("a", required=["x"], x=TEXT | {"description": "Information"})])[0].argument_risk == found[1]
    )


@given(st.lists(tools | st.sampled_from([None, 3, {}, {"name": [], "inputSchema": {"required": [{}]}}]), max_size=6))
def test_tool_order_changes_nothing_even_in_ties(siblings):
    found = predict_risks(siblings)
    assert predict_risks(siblings[::-1])[::-1] == found
    assert all(0 <= risk.confusion_risk <= 1 and 0 <= risk.argument_risk <= 1 for risk in found)


def test_a_long_list_finds_twins_that_are_far_apart_by_name():
    count = risks.ALL_PAIRS
    siblings = [tool(f"{side}_{n}", f"Get record {n + 1000}") for side in ("alpha", "omega") for n in range(count)]
    found = predict_risks(siblings)
    assert [risk.confusable_with for risk in found[:count]] == [f"omega_{n}" for n in range(count)]
    order = random.Random(0).sample(range(len(siblings)), len(siblings))
    assert predict_risks([siblings[at] for at in order]) == [found[at] for at in order]


def test_the_shipped_weights_are_the_fitted_ones(outside_data):
    script = Path(__file__).parent.parent / "scripts/fit_risks.py"
    command = [sys.executable, script, outside_data / "outcomes", "--like", "bfcl_live_dev"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert f"confusionRisk weights: {risks.CONFUSION_WEIGHTS}" in printed
    assert f"argumentRisk weights: {risks.ARGUMENT_WEIGHTS}" in printed

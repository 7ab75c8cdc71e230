"""`compare` against an independent validator: it must miss no break, and let equivalent rewrites pass."""

import json
import os
import random
from copy import deepcopy
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pytest
from jsonschema import Draft7Validator, Draft202012Validator
from jsonschema_rs import Draft202012
from referencing import Registry

from bench_audit.changes.convention import with_records_closed
from bench_audit.changes.piecewise import Piecewise
from bench_audit.changes.proof import Answer, covers
from bench_audit.changes.readable import Readable
from bench_audit.changes.schemas import schema_changes
from bench_audit.changes.variants import Variants
from bench_core.loose import table_at
from bench_core.schema import walk

PAIRS = int(os.environ.get("EFFECTOR_BENCH_PAIRS", "200"))
NAMES = ["a", "b", "c"]
SCALARS = [None, True, False, -1, 0, 1, 2, 3, 6, 0.5, 2.5, "", "a", "b", "ab", "abc", "x-1", "12"]
LIMITS = {
    "string": {"minLength": [1, 2], "maxLength": [1, 2], "pattern": ["^a", "^[a-z]+$", "b$", r"^\d*$"]},
    "integer": {"minimum": [0, 1], "maximum": [2, 3], "exclusiveMinimum": [0, 1], "multipleOf": [2, 3]},
    "number": {"minimum": [0, 0.5], "exclusiveMaximum": [2.5, 3], "multipleOf": [0.5, 2]},
    "array": {"minItems": [1, 2], "maxItems": [1, 2], "uniqueItems": [True], "contains": [{"type": "string"}]},
    "object": {
        "minProperties": [1],
        "maxProperties": [1, 2],
        "required": [["a"], ["a", "b"]],
        "dependentRequired": [{"a": ["b"]}],
        "propertyNames": [{"enum": ["a", "b"]}],
        "additionalProperties": [False, {"type": "string"}],
        "unevaluatedProperties": [False],
        "anyOf": [[{"required": ["a"]}, {"required": ["b"]}]],
        "oneOf": [[{"required": ["a"]}, {"required": ["b"]}]],
    },
    "boolean": {},
    "null": {},
}


def random_schema(chance, depth):
    shape = chance.choice(["typed"] * 4 + ["enum"] + (["nested"] * 5 + ["union"] * 3 + ["logic", "ref"]) * bool(depth))
    if shape == "enum":
        return {"enum": chance.sample(SCALARS, chance.randint(1, 3))}
    if shape == "ref":
        return {"$ref": "#/$defs/shared"}
    if shape == "union":
        return {chance.choice(["anyOf", "oneOf", "allOf"]): [random_schema(chance, depth - 1) for _ in range(2)]}
    if shape == "logic":
        keys = chance.choice([["not"], ["if", "then"], ["if", "then", "else"]])
        return {key: random_schema(chance, depth - 1) for key in keys}
    kind = chance.choice(["object", "object", "array"] if shape == "nested" else list(LIMITS))
    schema = {"type": kind}
    if shape == "nested" and kind == "array":
        schema["items"] = random_schema(chance, depth - 1)
    elif shape == "nested":
        schema["properties"] = {name: random_schema(chance, depth - 1) for name in chance.sample(NAMES, 2)}
    add_limit(chance, schema)
    return schema


def add_limit(chance, node):
    limits = LIMITS.get(str(node.get("type")))
    if limits and chance.random() < 0.6:
        keyword = chance.choice(list(limits))
        node[keyword] = deepcopy(chance.choice(limits[keyword]))


def random_tool_schema(chance):
    shared = {"type": "object", "properties": {"a": random_schema(chance, 0), "b": {"$ref": "#/$defs/shared"}}}
    properties = {name: random_schema(chance, 2) for name in NAMES[:2]}
    return {"type": "object", "properties": properties, "$defs": {"shared": shared}}


def subschemas(schema):
    return [node for _, node in walk(schema) if isinstance(node, dict)]


def mutated(chance, schema):
    schema = deepcopy(schema)
    node = chance.choice(subschemas(schema)[1:])
    edit = chance.choice(["limit", "limit", "drop", "replace", "union", "member"])
    if edit == "drop" and node:
        del node[chance.choice(list(node))]
    elif edit == "union" and "anyOf" in node:
        node["oneOf"] = node.pop("anyOf")
    elif edit == "member" and node.get("type") == "object":
        node.setdefault("properties", {})[chance.choice(NAMES)] = random_schema(chance, 0)
    elif edit == "limit" and "type" in node:
        add_limit(chance, node)
    else:
        node.clear()
        node.update(random_schema(chance, 0))
    return schema


def sample(chance, root, node, depth=4):
    """A value that may fit the schema, and that uses only listed properties wherever some are listed."""
    parts, pending = [], [node]
    while pending:
        if not isinstance(part := pending.pop(), dict):
            continue
        parts.append(part)
        pending += [root["$defs"]["shared"]] if "$ref" in part else []
        pending += part.get("allOf", []) + [chance.choice(part[key]) for key in ("anyOf", "oneOf") if key in part]
    stated = {key: value for part in parts for key, value in part.items()}
    if "enum" in stated:
        return chance.choice(stated["enum"])
    kind = stated.get("type") or chance.choice(["object", "array", "scalar", "scalar"])
    if kind == "array" and depth:
        items = {"allOf": [part.get("items", {}) for part in parts]}
        return [sample(chance, root, items, depth - 1) for _ in range(chance.randint(0, 3))]
    if kind == "object" and depth:
        listed = sorted({name for part in parts for name in part.get("properties", {})})
        names = NAMES if not listed or stated.get("additionalProperties") else listed
        members = {name: [part.get("properties", {}).get(name, {}) for part in parts] for name in names}
        chosen = [name for name in names if chance.random() < 0.6]
        return {name: sample(chance, root, {"allOf": members[name]}, depth - 1) for name in chosen}
    return chance.choice(
        [each for each in SCALARS if kind not in LIMITS or Draft7Validator({}).is_type(each, kind)] or [0]
    )


def refused_values(chance, sender, receiver):
    sends, takes = Draft202012Validator(sender), Draft202012Validator(receiver)
    values = (sample(chance, sender, sender) for _ in range(60))
    return [value for value in values if sends.is_valid(value) and not takes.is_valid(value)]


def breaks(sender, receiver, side):
    old, new = (sender, receiver) if side == "input" else (receiver, sender)
    return [each for each in schema_changes(old, new, side) if each.group == "breaking"]


def test_no_break_is_missed_on_random_pairs():
    proved = 0
    for seed in range(PAIRS):
        chance = random.Random(seed)
        one = random_tool_schema(chance)
        for sender, receiver in permutations([one, mutated(chance, one)]):
            if any(breaks(sender, receiver, side) == [] for side in ("input", "output")):
                assert not refused_values(chance, sender, receiver), (seed, sender, receiver)
            else:
                proved += 1
    assert PAIRS * 0.3 < proved < PAIRS * 1.3  # of twice as many pairs, so neither answer is given to all


def test_a_proof_in_pieces_is_never_wrong():
    """It is rarely needed, so here it is asked about every pair."""

    def allows(outer, inner):
        return covers((outer, Draft202012), (inner, Draft202012)) is Answer.YES

    proved = 0
    for seed in range(PAIRS):
        chance = random.Random(seed)
        one = random_tool_schema(chance)
        for pair in permutations([one, mutated(chance, one)]):
            sender, receiver = (Readable(each, is_input=False) for each in pair)
            if Piecewise(receiver, sender, with_records_closed(Variants(sender)), allows).is_proved():
                proved += 1
                assert not refused_values(chance, *pair), (seed, *pair)
    assert proved > PAIRS / 2


def rewritten(chance, schema):
    """The same values in other words."""
    schema = deepcopy(schema)
    node = chance.choice(subschemas(schema)[1:])
    same = dict(node)
    spellings = [
        {"allOf": [same, {}]},
        {"anyOf": [{"not": {}}, same]},
        {"oneOf": [same]},
        {"$ref": "#/$defs/moved"},
        same | {"description": "New.", "default": 1},
    ]
    if set(same) == {"enum"}:
        spellings += [{"anyOf": [{"const": value} for value in same["enum"]]}, {"enum": same["enum"][::-1]}] * 3
    if isinstance(same.get("type"), str):
        spellings.append(same | {"type": [same["type"]]})
    if same.get("type") == "object" and "propertyNames" not in same:
        spellings.append(same | {"propertyNames": {"type": "string"}})
    if same.get("type") == "integer" and "exclusiveMinimum" in same and "minimum" not in same:
        spellings += [{"minimum": same.pop("exclusiveMinimum") + 1, **same}]
        same.update(node)
    if "anyOf" in same:
        spellings.append(same | {"anyOf": same["anyOf"][::-1]})
    node.clear()
    node.update(chance.choice(spellings))
    if node == {"$ref": "#/$defs/moved"}:
        schema["$defs"]["moved"] = same
    return schema


def test_at_most_one_equivalent_rewrite_in_a_hundred_is_called_breaking():
    alarms = []
    for seed in range(PAIRS):
        chance = random.Random(seed)
        one = random_tool_schema(chance)
        pair = [one, rewritten(chance, one)]
        chance.shuffle(pair)
        if found := breaks(*pair, chance.choice(["input", "output"])):
            alarms.append((seed, found[0].path, found[0].message))
    print(f"{len(alarms)} false alarms in {PAIRS} rewrites: {alarms}")
    assert len(alarms) <= PAIRS / 100


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def keeps_the_convention(value, schema):
    listed = {name for node in subschemas(schema) for name in node.get("properties", {})}
    at_top = {name for at, node in walk(schema) if "/properties/" not in at for name in table_at(node, "properties")}
    return not listed or (keys_in(value) <= listed and table_at(value).keys() <= at_top)


def as_parameter(schema, dialect):
    """With an `$id`, its `$ref`s keep their meaning."""
    if isinstance(schema, dict):
        schema = {"$id": "https://example.com/parameter"} | {key: schema[key] for key in schema if key != "$schema"}
    return {"$schema": dialect, "type": "object", "properties": {"p": schema}}


def verdicts(validator, values):
    """None for a schema that needs another document, or that this validator cannot read."""
    try:
        return [validator.is_valid({"p": value}) for value in values]
    except Exception:
        return None


@pytest.mark.parametrize(("draft", "validator"), [("draft2020-12", Draft202012Validator), ("draft7", Draft7Validator)])
def test_no_break_is_missed_on_pairs_from_the_json_schema_test_suite(draft, validator):
    if not (suite := os.environ.get("JSON_SCHEMA_TEST_SUITE")):
        pytest.skip("set JSON_SCHEMA_TEST_SUITE to a checkout of json-schema-org/JSON-Schema-Test-Suite")
    breaking, missed = 0, []
    for path in sorted(Path(suite, "tests", draft).glob("*.json")):
        groups = json.loads(path.read_text(encoding="utf-8"))
        # With floats, this validator finds that some even numbers are no multiples of 0.0001.
        exact = (
            json.loads(path.read_text(encoding="utf-8"), parse_float=Fraction) if path.stem == "multipleOf" else groups
        )
        values = [test["data"] for group in exact for test in group["tests"]]
        judged = []
        for group, exact_group in zip(groups, exact, strict=True):
            schema, oracle = (
                as_parameter(each["schema"], validator.META_SCHEMA["$id"]) for each in (group, exact_group)
            )
            if valid := verdicts(validator(oracle, registry=Registry()), values):
                judged.append((group, schema, valid))
        for (group, sender, sent), (other, receiver, taken) in permutations(judged, 2):
            refused = [
                value for value, is_sent, is_taken in zip(values, sent, taken, strict=True) if is_sent > is_taken
            ]
            if any(keeps_the_convention(value, group["schema"]) for value in refused):
                breaking += 1
                sides = [side for side in ("input", "output") if not breaks(sender, receiver, side)]
                missed += [(path.name, group["description"], other["description"], side) for side in sides]
    print(f"{breaking} breaking pairs")
    assert breaking > 1000
    assert not missed, "\n".join(map(str, missed))

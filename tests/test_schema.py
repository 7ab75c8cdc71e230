import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from bench_audit.scoring import score_tools
from bench_core.schema import SchemaMap
from bench_core.schema.fields import fields_of

BASE = "https://example.org/root.json"
REFS = [
    *("#", "#/$defs/a", "#/$defs/b~1c", "#/$defs/d%20e", "#/$defs/a/anyOf/0", "#/$defs/a/anyOf/7", "#/$defs/none"),
    *("#first", "#second", "#none", "inner.json", "inner.json#first", "inner.json#/$defs/a", "root.json#/$defs/a"),
    *(BASE, f"{BASE}#second", "other.json", "https://example.com/root.json"),
]


def holder(**fixed):
    refers = st.fixed_dictionaries({"$ref": st.sampled_from(REFS)})
    optional = {"$ref": st.sampled_from(REFS), "anyOf": st.lists(refers, max_size=2), "items": refers}
    return st.fixed_dictionaries({key: st.just(value) for key, value in fixed.items()}, optional=optional)


def with_definitions(node, **definitions):
    return st.builds(lambda own, defs: own | {"$defs": defs}, node, st.fixed_dictionaries({}, optional=definitions))


inner = with_definitions(holder(**{"$id": "inner.json"}), a=holder(**{"$anchor": "first"}))
documents = with_definitions(
    holder(**{"$id": BASE}),
    **{"a": holder(**{"$anchor": "first"}), "b/c": holder(**{"$anchor": "second"}), "d e": holder(), "inner": inner},
)


def assert_agrees_with_referencing(root):
    schema = SchemaMap(root)
    registry = Registry().with_resource(BASE, Resource.from_contents(root, DRAFT202012)).crawl()
    for pointer, target in schema.targets.items():
        base = "https://example.org/inner.json" if pointer.startswith("/$defs/inner") else BASE
        try:
            expected = registry.resolver(base).lookup(schema.nodes[pointer]["$ref"]).contents
        except Unresolvable:
            expected = None
        assert schema.nodes.get(target) is expected, pointer


@given(documents)
def test_references_lead_where_the_referencing_library_says(root):
    assert_agrees_with_referencing(root)


def test_real_references_lead_where_the_referencing_library_says(outside_data):
    tools = [
        tool for path in (outside_data / "servers").glob("*.json") for tool in json.loads(path.read_bytes())["tools"]
    ]
    schemas = [tool["inputSchema"] for tool in tools if "$ref" in json.dumps(tool["inputSchema"])]
    assert schemas
    for root in schemas:
        assert_agrees_with_referencing(root)


@given(documents)
def test_deleting_unused_definitions_breaks_no_reference(root):
    schema = SchemaMap(root)
    kept = {pointer: target for pointer, target in schema.targets.items() if pointer in schema.used_nodes()}
    smaller = SchemaMap(json.loads(json.dumps(root)))
    for pointer in schema.unused():
        parent, _ = smaller.parent(pointer)
        del smaller.nodes[parent]["$defs"][pointer.rpartition("/")[2].replace("~1", "/")]
    assert SchemaMap(smaller.root).targets == kept
    assert SchemaMap(smaller.root).unused() == []


def test_unused_definitions_are_those_that_no_chain_from_the_root_reaches():
    definitions = {
        "used": {"items": {"$ref": "#/$defs/entered/properties/part"}},
        "entered": {"properties": {"part": {}}},
        "ping": {"$ref": "#/$defs/pong", "$defs": {"inside": {}}},
        "pong": {"$ref": "#/$defs/ping"},
    }
    schema = SchemaMap({"properties": {"a": {"$ref": "#/$defs/used"}}, "$defs": definitions})
    assert schema.unused() == ["/$defs/ping", "/$defs/pong"]
    assert not [pointer for pointer in schema.used_nodes() if "ping" in pointer or "pong" in pointer]


@pytest.mark.parametrize(("ref", "name"), [("#room", {"$anchor": "room"}), ("room.json", {"$id": "room.json"})])
def test_every_spelling_of_a_reference_scores_the_same(ref, name):
    def scores(ref, **name):
        room = {"type": "object", "properties": {"seats": {"type": "integer", "description": "People"}}} | name
        schema = {"type": "object", "properties": {"room": {"$ref": ref}}, "$defs": {"R": room}}
        return score_tools([{"name": "book_room", "inputSchema": schema}])[0].scores

    assert scores(ref, **name) == scores("#/$defs/R") != scores("#/$defs/missing")


def test_cycles_and_fan_out_end():
    levels = {f"d{n}": {"properties": {key: {"$ref": f"#/$defs/d{n + 1}"} for key in "abcdefgh"}} for n in range(60)}
    assert len(fields_of(SchemaMap({"$ref": "#/$defs/d0", "$defs": levels}))) == 8 + 64 + 512
    assert [field.depth for field in fields_of(SchemaMap({"properties": {"next": {"$ref": "#"}}}))] == list(range(6))
    assert fields_of(SchemaMap({"anyOf": [{"$ref": "#"}]})) == []

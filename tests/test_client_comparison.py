"""The one comparison that judges every client."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench_audit.clients.comparison import as_tool, changes

TEXT = {"type": "string"}
PIER = {"type": "object", "properties": {"pier": TEXT}, "required": ["pier"]}


def tool(schema, required=("p",), **root):
    inputs = {"type": "object", "properties": {"p": schema}, "required": list(required), **root}
    return {"name": "book", "description": "Book a ferry.", "inputSchema": inputs}


@pytest.mark.parametrize(
    ("listed", "delivered", "expected"),
    [
        (tool(TEXT), tool(TEXT) | {"description": "Book."}, ["drops the description of the tool"]),
        (tool(TEXT), tool(TEXT) | {"inputSchema": {}}, ["drops p"]),
        (tool(PIER), tool({"type": "object"}), ["drops p.pier"]),
        (tool({"type": "object"}), tool(PIER), ["adds p.pier"]),
        (tool(TEXT), tool({}), ["drops the type of p"]),
        (tool({"type": "array", "items": TEXT}), tool({"type": "array"}), ["drops the type of p[]"]),
        (tool({"type": ["string", "integer"]}), tool(TEXT), ["changes the type of p from integer or string to string"]),
        (tool({"enum": ["deck"]}), tool(TEXT), ["drops the allowed values of p"]),
        (tool(TEXT | {"description": "A pier."}), tool(TEXT), ["drops the description of p"]),
        (tool(TEXT), tool(TEXT, required=()), ["makes p optional"]),
        (tool(TEXT, required=()), tool(TEXT), ["makes p required"]),
        (
            tool({"type": "object"}),
            tool({"type": "object", "additionalProperties": False}),
            ["closes p, so that only an empty object fits"],
        ),
        (tool(PIER), tool({"$ref": "#/$defs/Pier"}), ["breaks the reference of p"]),
    ],
)
def test_a_change_of_meaning(listed, delivered, expected):
    assert list(map(str, changes(listed, delivered))) == expected


@pytest.mark.parametrize(
    ("listed", "delivered"),
    [
        (tool(PIER), tool({"$ref": "#/$defs/Pier"}, **{"$defs": {"Pier": PIER}})),
        (tool(TEXT, required=()), tool({"anyOf": [TEXT, {"type": "null"}]})),
        (tool({"type": "integer", "minimum": 1, "default": 2}), tool({"type": "integer"})),
        (tool({"enum": ["deck", "cabin"]}), tool(TEXT | {"description": "One of deck, cabin."})),
        (tool({"type": "number", "enum": [1, 2]}), tool({"type": "integer", "enum": [1, 2]})),
        (tool(PIER), tool(PIER | {"additionalProperties": False})),
    ],
)
def test_another_spelling_is_no_change(listed, delivered):
    assert changes(listed, delivered) == []


def test_every_providers_form_is_read():
    listed = tool(TEXT)
    plain = {"name": "book", "description": "Book a ferry."}
    capitals = {"type": "OBJECT", "properties": {"p": {"type": "STRING"}}, "required": ["p"]}
    for declaration in (
        {"type": "function", "function": plain | {"parameters": listed["inputSchema"]}},
        plain | {"input_schema": listed["inputSchema"]},
        plain | {"parametersJsonSchema": listed["inputSchema"]},
        plain | {"parameters": capitals},
    ):
        assert changes(listed, as_tool(declaration)) == []


KEYWORDS = st.sampled_from(["type", "properties", "items", "anyOf", "$ref", "enum", "required", "description", "p"])
WORDS = st.sampled_from(["#", "#/properties/p", "string", "object", "array", "null", "p", True, None, 1])
JSON = st.recursive(WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYWORDS, inner, max_size=4))


@given(JSON)
def test_any_schema_means_the_same_as_itself(schema):
    assert changes(tool(schema), tool(schema)) == []

"""Each rule finds its fault at its pointer, and leaves sound tools alone."""

import csv
import json
import runpy
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp.shared.inbound import find_invalid_x_mcp_header

from bench_audit import audit
from bench_audit.client_names import CLIENTS
from bench_audit.model import SEVERITIES
from bench_audit.patterns import is_strict_pattern
from bench_audit.sources import Listing
from bench_core.errors import BenchError
from bench_core.schema import resolve, step

TEXT = {"type": "string"}
DRAFT_7 = "http://json-schema.org/draft-07/schema#"


def record(**properties):
    return {"type": "object", "properties": properties}


def tool(schema=None, **fields):
    return {"name": "book_room", "description": "Book a room.", "inputSchema": schema or record(room=TEXT)} | fields


def findings(*tools, **options):
    """Of the rules on form, for the providers and the TypeScript SDK unless other clients are given."""
    options.setdefault("clients", ["openai", "anthropic", "gemini", "typescript-sdk"])
    every = audit(Listing("hotel", list(tools)), **options).findings()
    omissions = ("unstated-hint", "undescribed-parameter")
    return [each for *_, each in every if each.kind not in ("meaning", "waste") and each.rule not in omissions]


def found(*tools, **options):
    return {(finding.rule, finding.pointer) for finding in findings(*tools, **options)}


# A faulty subschema, its rule, and the pointer inside it.
NESTED = [
    ({"type": "array"}, "array-without-items", ""),
    ({"type": ["array", "null"]}, "array-without-items", ""),
    ({"anyOf": [{"type": "array"}, {"type": "array", "items": TEXT}]}, "array-without-items", "/anyOf/0"),
    ({"type": ["string", "null"]}, "type-list", "/type"),
    ({"type": "integer", "enum": [2, 4]}, "non-string-enum", "/enum"),
    (record(note=True), "boolean-schema", "/properties/note"),
    ({"type": "array", "items": True}, "outside-openapi-subset", "/items"),
    ({"type": "string", "const": "suite"}, "outside-openapi-subset", "/const"),
    ({"oneOf": [TEXT, {"type": "number"}]}, "outside-openapi-subset", "/oneOf"),
    ({"type": "object"}, "object-without-properties", ""),
    (record(note={"description": "Anything."}), "missing-type", "/properties/note"),
    (record(**{"class": TEXT}), "python-keyword", "/properties/class"),
    (record(doorPassword=TEXT), "secret-parameter", "/properties/doorPassword"),
    (record(**{"a/b~c": TEXT}), "nested-property-name", "/properties/a~1b~0c"),
    (record(a=TEXT) | {"required": ["a", "b"]}, "required-undeclared", "/required/1"),
    (record() | {"required": ["b"], "additionalProperties": False}, "impossible-value", "/required/0"),
    ({"type": "integer", "enum": ["1", True]}, "impossible-value", "/enum"),
    ({"type": "string", "enum": []}, "impossible-value", "/enum"),
    ({"type": "number", "minimum": 3, "exclusiveMaximum": 3}, "impossible-value", "/minimum"),
    ({"type": "string", "minLength": 3, "maxLength": 2}, "impossible-value", "/minLength"),
    ({"type": "string", "enum": ["a", None]}, "enum-against-type", "/enum"),
    ({"type": "integer", "default": True}, "default-against-schema", "/default"),
    ({"type": "string", "enum": ["a"], "default": "b"}, "default-against-schema", "/default"),
    ({"type": "integer", "maximum": 5, "default": 6}, "default-against-schema", "/default"),
    ({"anyOf": [TEXT, {"type": "null"}], "default": 1}, "default-against-schema", "/default"),
    ({"type": "string", "items": TEXT}, "keyword-against-type", "/items"),
    ({"type": "text"}, "invalid-schema", "/type"),
    ({"type": "string", "required": True}, "invalid-schema", "/required"),
    ({"type": "string", "description": None}, "invalid-schema", "/description"),
    ({"type": "string", "pattern": "(a"}, "invalid-pattern", "/pattern"),
    ({"type": "string", "pattern": "(?P<a>b)"}, "pattern-dialect", "/pattern"),
    ({"$ref": "#/$defs/Absent"}, "dangling-ref", "/$ref"),
    ({"$ref": "#/type"}, "dangling-ref", "/$ref"),
    ({"$ref": "https://example.invalid/room.json"}, "remote-ref", "/$ref"),
    ({"$ref": "room.json#/a"}, "remote-ref", "/$ref"),
]
PLACES = {
    "/properties/p": lambda node: record(p=node),
    "/properties/items/items/properties/type": lambda node: record(items={"type": "array", "items": record(type=node)}),
    "/properties/p/anyOf/1/additionalProperties": lambda node: record(
        p={"anyOf": [TEXT, record() | {"additionalProperties": node}]}
    ),
    "/$defs/D": lambda node: record(p={"$ref": "#/$defs/D"}) | {"$defs": {"D": node}},
    "/definitions/D/items": lambda node: (
        record(p={"$ref": "#/definitions/D"})
        | {"$schema": DRAFT_7, "definitions": {"D": {"type": "array", "items": node}}}
    ),
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("node", "rule", "inside"), NESTED)
def test_a_fault_is_found_at_any_depth(place, node, rule, inside):
    assert (rule, f"/inputSchema{place}{inside}") in found(tool(PLACES[place](node)))


@pytest.mark.parametrize(
    "schema",
    [record(a={"enum": list(map(str, range(1001)))}), record(**{f"p{n}": TEXT for n in range(5001)})],
    ids=["enum values", "properties"],
)
def test_strict_mode_limits_a_schemas_size(schema):
    assert ("strict-size", "/inputSchema") in found(tool(schema), clients="openai-strict")


def test_a_fault_is_found_in_a_target_outside_the_keywords():
    schema = record(a={"$ref": "#/x/y"}) | {"x": {"y": {"type": "array"}}}
    assert ("array-without-items", "/inputSchema/x/y") in found(tool(schema))


def shuffled(value, random):
    """The same meaning, with keys, branches, enum values and required names in another order."""
    if isinstance(value, dict):
        return {key: shuffled(value[key], random) for key in random.sample(list(value), len(value))}
    if isinstance(value, list):
        return [shuffled(item, random) for item in random.sample(value, len(value))]
    return value


@given(st.randoms(use_true_random=False))
def test_fingerprints_survive_reordering_and_tell_findings_apart(random):
    union = {"anyOf": [{"type": "array"}, TEXT, {"type": "integer", "enum": [1, 2]}, {"type": "array", "maxItems": 2}]}
    tools = [
        tool(record(a=union, b={"type": ["string", "null"]}) | {"required": ["a", "c", "d"]}),
        tool(record(a=union), name="rooms.free", icons=[{"src": "a.png", "sizes": 3}, {"src": "b.png"}]),
    ]
    before = [each.fingerprint for each in findings(*tools)]
    assert len(set(before)) == len(before) > 10
    assert sorted(each.fingerprint for each in findings(*shuffled(tools, random))) == sorted(before)


def test_jobs_change_nothing():
    servers = [Listing(f"hotel {number}", [tool(record(a={"type": "array"}))]) for number in range(50)]
    assert audit(*servers, jobs=2) == audit(*servers)


DECOY = {"type": "array", "$ref": "#/absent", "enum": [1], "properties": {"from": True}}


@pytest.mark.parametrize(
    "sound",
    [
        tool(name="r" * 47),
        tool(
            record(
                type=TEXT, items=TEXT, enum=TEXT, anyOf=TEXT, const=TEXT, required=TEXT, properties=record(type=TEXT)
            )
        ),
        tool(record(a=record(b=TEXT) | {"default": DECOY, "examples": [DECOY]})),
        tool(record(page_token=TEXT, max_tokens={"type": "integer", "default": 2.0}, match=TEXT)),
        tool(record(a={"anyOf": [TEXT, {"type": "null"}], "default": None}) | {"additionalProperties": False}),
        tool(record(a={"type": "number", "minimum": 1, "maximum": 1, "default": 1})),
        tool(record(a={"type": "string", "nullable": True, "default": None, "pattern": r"^[\w\-]+$"})),
        tool(record(a={"type": "object", "additionalProperties": TEXT})),
        tool(outputSchema=record(a={"type": ["array", "null"]}, password=TEXT)),
        tool(annotations={"readOnlyHint": True}, _meta={"com.example.mcp/key": 1, "ui": {}}),
    ],
)
def test_a_sound_tool_has_notes_at_most(sound):
    assert [each for each in findings(sound) if each.severity != "note"] == []


@pytest.mark.parametrize(
    "schema",
    [
        record(a={"enum": [DECOY]}, b={"const": DECOY}, c=record(**{"$ref": TEXT})),
        record(a={"type": "array", "items": [TEXT], "additionalItems": False})
        | {"$schema": DRAFT_7, "dependencies": {"a": ["b"]}},
        record(a={"$ref": "#name"}) | {"$schema": DRAFT_7, "definitions": {"N": TEXT | {"$id": "#name"}}},
        record(a={"$ref": "#name"}, b={"$ref": "#/$defs/a%20b"}) | {"$defs": {"a b": TEXT | {"$anchor": "name"}}},
        record(a={"$ref": "n.json"}) | {"$id": "https://example.com/r.json", "$defs": {"N": TEXT | {"$id": "n.json"}}},
        record(a={"allOf": [{"type": "array"}, {"items": TEXT}]}, b={"not": {"type": "array"}}),
        record(a=record(x=TEXT, y=TEXT) | {"anyOf": [{"required": ["x"]}, {"required": ["y"]}]}),
        record(a={"type": "string", "pattern": r"^(?!-)\p{L}+$"}),
        record(a={"type": "array", "prefixItems": [TEXT], "items": False}),
    ],
)
def test_a_valid_schema_has_no_error(schema):
    assert [each for each in findings(tool(schema)) if each.severity == "error"] == []


def test_only_the_refs_on_a_cycle_are_recursive():
    chain = {f"D{n}": record(next={"$ref": f"#/$defs/D{n + 1}"}) for n in range(2000)}
    chain["D2000"] = record(next={"$ref": "#/$defs/D1999"})
    faults = found(tool(record(a={"$ref": "#/$defs/D0", "default": 1}) | {"$defs": chain}))
    assert {at.split("/")[3] for rule, at in faults if rule == "recursive-ref"} == {"D1999", "D2000"}


@pytest.mark.parametrize("levels", [10, 11])
def test_strict_depth_counts_through_refs(levels):
    chain = {f"D{n}": record(next={"$ref": f"#/$defs/D{n + 1}"}) for n in range(2, levels + 1)} | {
        f"D{levels + 1}": TEXT
    }
    faults = found(tool(record(a={"$ref": "#/$defs/D2"}) | {"$defs": chain}), clients="openai-strict")
    assert (("strict-size", "/inputSchema") in faults) == (levels == 11)


@pytest.mark.parametrize(
    ("name", "clients"),
    [
        ("a.b", ("openai", "anthropic")),
        ("2fa", ("gemini",)),
        ("r" * 65, ("openai",)),
        ("r" * 129, ("openai", "anthropic", "gemini")),
    ],
)
def test_a_name_is_refused_by_the_right_clients(name, clients):
    assert [each.clients for each in findings(tool(name=name)) if each.severity == "error"] == [clients]


def test_clients_and_rules_can_be_chosen():
    faulty = tool(name="a.b", description=None)
    assert {(each.rule, each.kind) for each in findings(faulty)} == {
        ("name-characters", "portability"),
        ("field-type", "invalid"),
    }
    assert (
        found(faulty, clients="gemini")
        == found(faulty, disable=["name-characters"])
        == {("field-type", "/description")}
    )
    assert ("name-characters", "/name") in found(faulty, clients="openai-strict")
    with pytest.raises(BenchError, match="unknown rule 'typo'"):
        findings(faulty, disable="typo")


KEYS = st.sampled_from(
    [
        "type",
        "properties",
        "items",
        "prefixItems",
        "required",
        "enum",
        "const",
        "default",
        "anyOf",
        "allOf",
        "not",
        "$ref",
        "$defs",
        "$id",
        "$schema",
        "$anchor",
        "pattern",
        "minimum",
        "maximum",
        "exclusiveMinimum",
        "maxLength",
        "additionalProperties",
        "dependencies",
        "patternProperties",
        "src",
        "readOnlyHint",
        "a",
    ]
)
WORDS = st.sampled_from(["object", "array", "integer", "a", "#", "#/properties/a", "#/$defs/a", "//[", DRAFT_7])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=5),
)
FIELDS = st.sampled_from(["name", "description", "inputSchema", "outputSchema", "annotations", "icons", "_meta"])


@given(st.dictionaries(FIELDS, VALUES), VALUES)
def test_any_value_gives_findings_whose_pointers_lead_somewhere(fields, node):
    for entry in (fields, node, tool(record(a=node), outputSchema=node)):
        for finding in findings(entry, clients=CLIENTS):
            above, _, last = finding.pointer.rpartition("/")
            holder = resolve(entry, above)
            assert not finding.pointer or f"/{last}" in map(
                step, holder if isinstance(holder, dict) else range(len(holder))
            )


def test_the_rules_page_is_current():
    script = runpy.run_path(str(Path(__file__).parent.parent / "scripts/audit_rules_page.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), "run scripts/audit_rules_page.py"


def test_reported_faults(outside_data):
    with (outside_data / "schema-faults/INDEX.tsv").open() as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    for row in rows:
        verdict = row["right_checker_says"].partition(":")[0]
        gravity = verdict.removesuffix(" or graver")
        accepted = SEVERITIES[: SEVERITIES.index(gravity) + 1] if gravity != verdict else [gravity]
        if row["file"] == "-":  # too many tools to keep in a file
            server = audit(Listing("hotel", [tool(name=f"book_{number}") for number in range(129)])).servers[0]
            assert any(each.pointer == row["pointer"] and each.severity in accepted for each in server.findings)
            continue
        tools = audit(outside_data / "schema-faults" / row["file"]).servers[0].tools
        _, _, number, pointer = row["pointer"].split("/", 3)
        faulty, sound = tools[int(number)], tools[1 - int(number)]
        gravities = {each.severity for each in faulty.findings if f"/{pointer}" in each.pointers}
        assert gravities.intersection(accepted), row["file"]
        assert [each for each in sound.findings if not each.rule.startswith("library-")] == [], row["file"]
    assert rows


HEADERS = st.fixed_dictionaries(
    {"type": st.sampled_from(["string", "number", "boolean", ["string", "null"]])},
    optional={"x-mcp-header": st.sampled_from(["Region", "region", "Floor", "", "a b", "é", "a\n", 3])},
)


@given(HEADERS, HEADERS, st.sampled_from(list(PLACES.values())))
def test_headers_are_judged_as_the_python_sdk_judges_them(first, second, place):
    schema = place(first)
    schema["properties"]["other"] = record(inner=second)
    is_flagged = any(rule.endswith("-header") for rule, _ in found(tool(schema)))
    assert is_flagged == (find_invalid_x_mcp_header(schema) is not None)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_patterns_are_judged_as_javascript_judges_them():
    choices = Random(1).choices
    patterns = ["".join(choices([*r"\\[]-adw:_()?+{}1^$./=|bk0", "p{L}"], k=1 + number % 6)) for number in range(5000)]
    script = """
        const compiles = (pattern) => { try { return Boolean(new RegExp(pattern, "u")) } catch { return false } }
        console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0)).map(compiles)))
    """
    run = subprocess.run(["node", "-e", script], input=json.dumps(patterns), capture_output=True, text=True, check=True)
    assert dict(zip(patterns, json.loads(run.stdout), strict=True)) == {
        pattern: is_strict_pattern(pattern) for pattern in patterns
    }


def test_real_servers(outside_data):
    servers = audit(outside_data / "servers", clients=CLIENTS).servers
    assert (len(servers), sum(len(server.tools) for server in servers)) == (354, 3274)
    assert 45 <= sum(server.percentile for server in servers) / 354 <= 55, "run scripts/server_quantiles.py"

"""Tool lists as people really save them, and files that only look like tool lists."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench_audit import audit
from bench_audit.sources import one_listing
from bench_audit.sources.documents import parse_documents
from bench_core.errors import BenchError
from bench_core.files import SHIPPED

SCHEMA = {"type": "object", "properties": {"url": {"type": "string", "default": "http://a/*b*/ // c"}}}
TOOLS = [{"name": name, "description": "Open a page.\ndata: {", "inputSchema": SCHEMA} for name in ("open", "öffne")]
ANSWER = {"jsonrpc": "2.0", "id": 2, "result": {"tools": TOOLS}}
INDENTED = json.dumps({"tools": TOOLS}, indent=2, ensure_ascii=False)
EVENT = f"event: message\ndata: {json.dumps(ANSWER)}\n\n"
HEADERS = "HTTP/1.1 100 Continue\n\nHTTP/2 200 \ncontent-type: text/event-stream\n\n"
SAVED = {
    "an event stream": EVENT,
    "events with pings and notifications": f': ping\n\nid: 1\ndata:\n\ndata: {{"jsonrpc": "2.0"}}\n\n{EVENT}',
    "the older transport's stream": f"event: endpoint\ndata: /messages/?session_id=1\n\n{EVENT}",
    "an event on several lines": "".join(f"data:{line}\n" for line in json.dumps(ANSWER, indent=1).split("\n")),
    "headers and events": HEADERS + EVENT,
    "headers and JSON": HEADERS + json.dumps(ANSWER),
    "a jq stream": "\n".join(json.dumps(tool, indent=2) for tool in TOOLS),
    "comments": f"// mine\n/* two\nlines */ {INDENTED} // end",
    "trailing commas": INDENTED.replace("\n  ]", ",\n  ]"),
}
OTHER_FILES = {
    "package.json": '{"name": "rooms", "description": "A server."}',
    "plugin.json": '{"name": "rooms", "version": "1.0.0", "author": {"name": "Example"}}',
    "tsconfig.build.json": '{"compilerOptions": {"strict": true, /* always */},}',
    "people.json": '[{"name": "Ada"}, {"name": "Grace"}]',
    "linters.json": '{"tools": ["eslint", "prettier"]}',
    "dotnet-tools.json": '{"version": 1, "tools": {"csharpier": {"version": "1", "commands": []}}}',
    "openapi.json": '{"openapi": "3.1.0", "info": {"version": "1"}, "paths": {}, "components": {"parameters": {}}}',
    "manifest.json": '{"manifest_version": "0.3", "server": {}, "tools": [{"name": "open", "description": "Open."}]}',
    "mcp.json": '{"mcpServers": {"rooms": {"command": "touch", "args": ["started"]}}}',
    "pyproject.toml": '[project]\nname = "rooms"\n',
    "mkdocs.yml": "emoji: !!python/name:material.twemoji\n",
    "pipeline.yml": "name: build\nparameters:\n  - name: image\n",
    "README.md": "# Rooms",
    "server.py": "print(1)",
}


@pytest.mark.parametrize("name", ["tools.json", "tools.txt"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("form", SAVED)
def test_each_saved_form_gives_the_same_tools(tmp_path, form, newline, name):
    (tmp_path / name).write_text(SAVED[form], encoding="utf-8-sig", newline=newline)
    assert one_listing(tmp_path / name).tools == TOOLS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAVED["a jq stream"][:-1], "line 26.*truncated"),
        ("// mine\n{\n'tools': [1 2]}", "line 3: not valid JSON"),
        (HEADERS + EVENT[:-20], "truncated"),
        ('data: {"jsonrpc": "2.0", "id": 1, "error": {"message": "No session"}}\n', "No session"),
        ('{"tools": [{"name": "a",\n"default": NaN}]}', "line 2"),
        ("// deep\n" + "[" * 101 + "]" * 101, "100 levels"),
        ('{"generator": "effector-bench", "snapshot": 2, "tools": []}', "format version 2"),
    ],
)
def test_a_broken_saved_form_is_named(tmp_path, text, cause):
    (tmp_path / "tools.txt").write_text(text)
    with pytest.raises(BenchError, match=cause):
        audit(tmp_path / "tools.txt")


VALUES = st.recursive(st.none() | st.integers(-9, 9) | st.text(), lambda inner: st.dictionaries(st.text(), inner))


@given(st.lists(st.lists(VALUES, max_size=2), min_size=1, max_size=3), st.sampled_from([None, 2]))
def test_a_stream_gives_back_its_values(values, indent):
    texts = [json.dumps(value, indent=indent, ensure_ascii=False) for value in values]
    assert parse_documents("\n".join(texts), "stream") == values


@given(st.text("{}[]\"',:/*\\\n 1a"))
def test_any_text_is_read_or_refused_with_a_message(text):
    try:
        assert isinstance(parse_documents(text, "text", ".json"), list)
    except BenchError as error:
        assert str(error).startswith("text: ")


def test_geminis_own_form_is_read_as_such():
    rooms = {"type": "ARRAY", "min_items": "1", "enum": None, "items": {"type": "STRING", "enum": ["OBJECT"]}}
    parameters = {"type": "OBJECT", "properties": {"room_ids": rooms}}
    declarations = [{"name": "book", "description": "Book.", "parameters": parameters}, {"name": "ping"}]
    saved = {"tools": [{"functionDeclarations": declarations}]}
    listing = one_listing(saved)
    assert listing.form == one_listing(declarations[:1]).form == "gemini"
    assert [tool["inputSchema"]["properties"] for tool in listing.tools] == [
        {"room_ids": {"type": "array", "minItems": 1, "items": {"type": "string", "enum": ["OBJECT"]}}},
        {},
    ]
    assert not audit(saved, clients="gemini", fail_on="error").blockers
    assert audit([{"name": "book", "inputSchema": parameters}], fail_on="error").blockers


def test_a_projects_other_files_are_skipped_and_listed(cli, tmp_path):
    for name, text in (OTHER_FILES | {"tools.json": INDENTED}).items():
        (tmp_path / name).write_text(text)
    run = cli("audit", ".", "--format", "json", cwd=tmp_path)
    result = json.loads(run.stdout)
    assert (run.returncode, [server["name"] for server in result["servers"]]) == (0, ["tools"])
    assert {each["source"] for each in result["skipped"]} == set(OTHER_FILES)
    assert not (tmp_path / "started").exists()
    (tmp_path / "tools.json").unlink()
    with pytest.raises(BenchError, match=r"no tool list to audit.*--server.*; skipped"):
        audit(tmp_path)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cut.json", INDENTED[:-9].encode()),
        ("empty.json", b""),
        ("wide.json", INDENTED.encode("utf-16")),
        ("null.json", b'{"tools": null}'),
        ("cut.yaml", b"tools: [{name: a"),
        ("bad.toml", b"[effector]\n"),
    ],
)
def test_a_broken_list_in_a_folder_is_reported_and_the_rest_are_audited(cli, tmp_path, name, content):
    (tmp_path / "tools.json").write_text(INDENTED)
    (tmp_path / name).write_bytes(content)
    run = cli("audit", ".", "--format", "json", cwd=tmp_path)
    result = json.loads(run.stdout)
    assert run.returncode == 2 and name in run.stderr
    assert (len(result["servers"]), [each["source"] for each in result["failed"]]) == (1, [name])


@pytest.mark.parametrize(
    ("path", "what"),
    [
        (Path(__file__).parent / "stored/v1/check.json", "the results of a run"),
        (Path(__file__).parent / "stored/v1/run/tier_b.json", "the results of a run"),
        (SHIPPED / "tier_b/tools/corpus.json", "a Tier B corpus"),
        (Path(__file__).parent / "servers/rooms.py", "--server 'python "),
        (Path(__file__).parent.parent / "pyproject.toml", r"no \[effector\] table"),
    ],
)
def test_one_named_file_is_refused_for_what_it_is(path, what):
    with pytest.raises(BenchError, match=what):
        audit(path)


def test_an_audits_own_output_is_no_source(cli, tmp_path):
    (tmp_path / "tools.json").write_text(INDENTED)
    for _ in range(2):
        run = cli("audit", ".", "--format", "json", "--out", ".", "--badge", "badge.json", cwd=tmp_path)
    assert [each["source"] for each in json.loads(run.stdout)["skipped"]] == ["audit.json", "badge.json"]
    assert "the results of an audit" in cli("audit", "audit.json", cwd=tmp_path).stderr


def test_a_snapshot_of_the_first_release_opens(tmp_path):
    (tmp_path / "old.json").write_text(json.dumps({"generator": "effector-bench", "snapshot": 1, "tools": TOOLS}))
    assert one_listing(tmp_path / "old.json").tools == TOOLS


def test_no_real_server_is_skipped_in_a_folder(outside_data):
    from bench_audit.sources import Listing, gather, read_entry

    found = list(map(read_entry, gather(outside_data / "servers")))
    assert all(isinstance(each, Listing) for each in found)
    assert sum(len(each.tools) for each in found) == 3274

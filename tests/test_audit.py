"""The audit's shapes of input, formats and gates."""

import json
import os
import subprocess
import sys

import pytest
import yaml

from bench_audit import audit
from bench_audit.scoring import score_tools
from bench_audit.sources import Listing
from bench_core.errors import BenchError

ROOM = {"type": "object", "properties": {"room": {"type": "string"}, "guests": {"type": "array"}}}
# Their names are also keys of the wrappers.
TOOLS = [
    {"name": name, "description": f"Réserve a room by its {name}.\u2028", "inputSchema": ROOM}
    for name in ("name", "tools", "parameters", "function", "result", "jsonrpc")
]
HOSTILE = "<script>alert(1)</script> [a](http://x.invalid) ${b}$ {0} | \x1b[2J\x9b\n# =1+1"


def renamed(tool, key):
    return {"name": tool["name"], "description": tool["description"], key: tool["inputSchema"]}


def page(tools, **more):
    return {"jsonrpc": "2.0", "id": 1, "result": {"tools": tools, **more}}


SHAPES = {
    "tools": {"tools": TOOLS},
    "list": TOOLS,
    "map": {tool["name"]: tool for tool in TOOLS},
    "map without names": {tool["name"]: {key: tool[key] for key in ("description", "inputSchema")} for tool in TOOLS},
    "map under tools": {"tools": {tool["name"]: tool for tool in TOOLS}},
    "response": page(TOOLS),
    "pages": [{"jsonrpc": "2.0", "id": 0, "result": {}}, page(TOOLS[:2], nextCursor=""), page(TOOLS[2:])],
    "anthropic": [renamed(tool, "input_schema") for tool in TOOLS],
    "chat": {"tools": [{"type": "function", "function": renamed(tool, "parameters")} for tool in TOOLS]},
    "responses": [{"type": "function", "strict": False, **renamed(tool, "parameters")} for tool in TOOLS],
    "gemini": {"tools": [{"functionDeclarations": [renamed(tool, "parameters") for tool in TOOLS]}]},
}
WRITERS = {
    "JSON": lambda data: json.dumps(data, indent=2, ensure_ascii=False),
    "jsonl": lambda data: "\n\n".join(
        json.dumps(each, ensure_ascii=False) for each in (data if isinstance(data, list) else [data])
    ),
    "yaml": lambda data: yaml.safe_dump(data, sort_keys=False),
}


@pytest.fixture
def saved(tmp_path):
    def save(data, name="hotel.json"):
        (tmp_path / name).write_text(json.dumps(data, indent=1))
        return tmp_path / name

    return save


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_result(tmp_path, shape, suffix):
    expected = audit(Listing("my hôtel", TOOLS, first_page_size=2 if shape == "pages" else 0))
    for name in (f"my hôtel.{suffix}", "my hôtel.txt"):
        (tmp_path / name).write_text("\n" + WRITERS[suffix](SHAPES[shape]), encoding="utf-8-sig", newline="\r\n")
        assert audit(tmp_path / name) == expected


def test_a_folder_is_a_server_per_file(tmp_path, saved):
    for index, tool in enumerate(TOOLS):
        saved(tool, f"{index}.json")
    (tmp_path / "README.md").write_text("Not a list.")
    (tmp_path / "._0.json").write_bytes(b"\xff")
    servers = audit(tmp_path, tmp_path / "0.json").servers
    assert [server.name for server in servers] == [*"012345", "0 (2)"]
    assert [server.tools[0].name for server in servers[:6]] == [tool["name"] for tool in TOOLS]


def test_a_manifest_is_compiled_first(tmp_path):
    manifest = tmp_path / "effector.toml"
    manifest.write_text(
        '[effector]\nname = "book-room"\nversion = "1.0.0"\ntype = "skill"\ndescription = "Book a room in the hotel."\n'
    )
    assert [tool.name for server in audit(manifest, tmp_path).servers for tool in server.tools] == ["book_room"] * 2
    manifest.write_text("[effector]\n")
    with pytest.raises(BenchError, match=r"effector\.toml"):
        audit(manifest)


def test_malformed_tools_are_findings_and_the_rest_are_scored():
    entries = [None, TOOLS[0], {"name": 3, "inputSchema": []}]
    tools = audit(entries).servers[0].tools
    assert [tool.scores for tool in tools] == [each.scores for each in score_tools(entries)]
    assert [tool.findings[0].rule for tool in tools] == ["not-a-tool", "array-without-items", "missing-input-schema"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{\n"tools": [,]}', "line 2"),
        (b'{"name": "a"}\n\n{"name": }', "line 3, column 10"),
        (b'{"name": "my-package", "version": "1.0.0"}', "no tool list"),
        (b'{"tools": null}', "no tool list"),
        (b"[1, 2]", "no tool list"),
        (b'{"mcpServers": {}}', "--server"),
        (b'{"jsonrpc": "2.0", "id": 1, "error": {"message": "denied"}}', "denied"),
        ("[]".encode("utf-16"), "UTF-8"),
        (b"[" * 101 + b"]" * 101, "100 levels"),
    ],
)
def test_bad_input_is_named(tmp_path, content, cause):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(BenchError, match=f"bad.json.*{cause}"):
        audit(tmp_path / "bad.json")


def test_json_from_standard_input(cli):
    run = cli("audit", "-", "--format", "json", input=json.dumps([{"name": "ping", "inputSchema": {"type": "object"}}]))
    result = json.loads(run.stdout)
    (server,) = result["servers"]
    (tool,) = server["tools"]
    assert (run.returncode, result["formatVersion"], server["name"]) == (0, 1, "stdin")
    assert tool.keys() >= {"name", "tokens", "scores", "confusionRisk", "confusableWith", "argumentRisk", "findings"}
    assert tool["scores"]["parameterExtraction"] is None and tool["scores"]["overall"] == server["score"]
    assert tool["findings"][0].keys() >= {"rule", "severity", "pointer", "clients", "message", "fix", "source"}


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("", 0),
        ("--fail-on error", 1),
        ("--fail-on note", 1),
        ("--fail-on error --client anthropic", 0),
        ("--fail-on error --disable array-without-items", 0),
        ("--fail-under SCORE", 0),
        ("--fail-under SCORE.5", 1),
        ("--fail-under nan", 2),
        ("--client nobody", 2),
        ("--save-snapshot s.json", 2),
    ],
)
def test_gates(cli, saved, tmp_path, options, status):
    options = options.replace("SCORE", str(audit(TOOLS).servers[0].score)).split()
    assert cli("audit", saved(TOOLS), *options, cwd=tmp_path).returncode == status
    assert [path.name for path in tmp_path.iterdir()] == ["hotel.json"]


@pytest.mark.parametrize(
    ("form", "suffix"), [("text", "txt"), ("markdown", "md"), ("json", "json"), ("sarif", "sarif")]
)
def test_users_text_stays_text_and_out_replaces_only_its_own(cli, saved, tmp_path, form, suffix):
    hostile = {"name": HOSTILE, "description": HOSTILE, "inputSchema": {"properties": {HOSTILE: {"type": HOSTILE}}}}
    arguments = (
        "audit",
        saved([hostile, hostile]),
        saved(TOOLS, "<b>.json"),
        "--format",
        form,
        "--out",
        tmp_path / "out",
    )
    for _ in range(2):
        run = cli(*arguments, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"})
        assert run.returncode == 0, run.stderr
    output = tmp_path / f"out/audit.{suffix}"
    assert output.read_text(encoding="utf-8") == run.stdout and "alert(1)" in run.stdout
    assert not any(mark in run.stdout for mark in ("\x1b", "\x9b", "\n# "))
    assert form != "markdown" or not any(mark in run.stdout for mark in ("<script", "<b>", "](", "$", "://"))
    output.write_text("mine")
    assert cli(*arguments).returncode == 2 and output.read_text() == "mine"


def test_a_plain_audit_imports_nothing_heavy(saved):
    command = [sys.executable, "-X", "importtime", "-m", "effector_bench", "audit", saved(TOOLS), "--format", "json"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "bench_audit" in imported and imported.isdisjoint({"pandas", "numpy", "mcp", "yaml"})

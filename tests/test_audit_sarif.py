"""SARIF: each finding stands at the line of its fault, in a real file."""

import json
import os
import shlex
import sys
from pathlib import Path
from urllib.parse import unquote

import jsonschema
import pytest
import yaml

ROOMS = Path(__file__).parent / "servers/rooms.py"
RULE = "array-without-items"


def tool(name, array):
    properties = {"name": {"type": "string", "default": "[{ // "}, array: {"type": "array"}}
    return {"inputSchema": {"type": "object", "properties": properties}, "description": "Book.", "name": name}


def with_key(each, key):
    return {"name": each["name"], key: each["inputSchema"]}


TOOLS = [tool("book", "güests"), tool("tools", "a/b"), tool("book", "meals")]
ANSWER = {"jsonrpc": "2.0", "id": 1, "result": {"tools": TOOLS}}
FILES = {
    "my tools.json": json.dumps({"name": "rooms", "description": "Rooms.", "tools": TOOLS}, indent=2),
    "line.json": json.dumps(TOOLS, ensure_ascii=False),
    "stream.json": "\n".join(json.dumps(each, indent=1) for each in TOOLS),
    "comments.jsonc": f'/* "name": "book" {{ */\n{json.dumps(TOOLS, indent=1)}',
    "events.txt": f"event: message\ndata: {json.dumps(ANSWER)}\n\n",
    "anthropic.json": json.dumps([with_key(each, "input_schema") for each in TOOLS], indent=1),
    "openai.json": json.dumps([{"type": "function", "function": with_key(each, "parameters")} for each in TOOLS]),
    "tools.yaml": yaml.safe_dump({"tools": TOOLS}, allow_unicode=True),
}


@pytest.fixture
def audited(cli, tmp_path):
    def run(*arguments, folder=tmp_path):
        done = cli("audit", *arguments, "--format", "sarif", cwd=folder)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    return run


def places(log, root, rule=RULE):
    """The file and the text that each of the rule's results points at."""
    found = []
    for result in log["runs"][0]["results"]:
        if result["ruleId"] == rule:
            place = result["locations"][0]["physicalLocation"]
            name, region = unquote(place["artifactLocation"]["uri"]), place["region"]
            line = (root / name).read_text(encoding="utf-8-sig").split("\n")[region["startLine"] - 1]
            text = line[region["startColumn"] - 1 : region["endColumn"] - 1]
            found.append((name, json.loads(text) if text.startswith('"') else text))
    return found


@pytest.mark.parametrize("name", FILES)
def test_a_finding_stands_at_its_key(audited, tmp_path, name):
    (tmp_path / name).write_text(FILES[name], encoding="utf-8-sig", newline="\r\n")
    assert places(audited(name), tmp_path) == [(name, "güests"), (name, "a/b"), (name, "meals")]


def test_tools_in_a_map_and_tools_with_no_name(audited, tmp_path):
    nameless = [{"inputSchema": each["inputSchema"]} for each in TOOLS[:2]]
    (tmp_path / "a.json").write_text(json.dumps(dict(zip(("book", "name"), nameless, strict=True))))
    (tmp_path / "b.json").write_text(json.dumps({"tools": nameless, "nextCursor": "2"}))
    (tmp_path / "a.md").write_text("Skipped.")
    (tmp_path / "ab.json").write_text("{")
    log = audited(".")
    assert places(log, tmp_path) == [(name, key) for name in ("a.json", "b.json") for key in ("güests", "a/b")]
    assert places(log, tmp_path, "partial-list") == [("b.json", "nextCursor")]
    assert log["runs"][0]["invocations"][0]["executionSuccessful"] is False


def test_a_running_servers_finding_stands_in_its_code_its_snapshot_or_its_configuration(audited, tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "src").mkdir()
    source = ROOMS.read_text().replace("equipment: list)", "equipment: Annotated[list, WithJsonSchema(BARE)])")
    imports = 'from typing import Annotated\nfrom pydantic import WithJsonSchema\nBARE = {"type": "array"}\n'
    (tmp_path / "src/server.py").write_text(imports + source)
    command = [sys.executable, "server.py", "sdk"]
    (tmp_path / "src/.mcp.json").write_text(
        json.dumps({"mcpServers": {"a": {"command": command[0], "args": command[1:]}}})
    )
    for options, place in [
        (["--server", shlex.join(command)], ("src/server.py", "equipment")),
        (["--server", shlex.join(command), "--save-snapshot", "s.json"], ("src/s.json", "equipment")),
        (["--mcp-config", ".mcp.json"], ("src/.mcp.json", "a")),
    ]:
        assert places(audited(*options, folder=tmp_path / "src"), tmp_path) == [place]


def test_it_has_what_github_needs_and_fingerprints_outlast_a_move(audited, tmp_path):
    def fingerprints(tools):
        (tmp_path / "tools.json").write_text(json.dumps(tools, indent=1))
        (run,) = audited("tools.json", "--fail-on", "note")["runs"]
        for result in run["results"]:
            rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
            assert rule["id"] == result["ruleId"] and 0 < len(rule["fullDescription"]["text"]) <= 1024
        return sorted(value for result in run["results"] for value in result["partialFingerprints"].values())

    assert fingerprints(TOOLS[:2]) == fingerprints(TOOLS[1::-1])
    assert len(set(repeated := fingerprints(TOOLS + TOOLS))) == len(repeated)


def test_it_passes_the_standards_schema(audited, tmp_path):
    if not (schema := os.environ.get("EFFECTOR_BENCH_SARIF_SCHEMA")):
        pytest.skip("EFFECTOR_BENCH_SARIF_SCHEMA does not name a copy of OASIS's sarif-schema-2.1.0.json")
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "broken.json").write_text("{")
    (tmp_path / "empty.json").write_text("[]")
    jsonschema.validate(
        audited(".", "--fail-on", "note"),
        json.loads(Path(schema).read_text()),
        format_checker=jsonschema.FormatChecker(),
    )

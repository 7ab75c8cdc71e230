"""Replay through users' own adapters, which run on the real MCP SDK of the project's environment."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from bench_audit import audit
from bench_audit.clients import environments, process
from bench_audit.clients.libraries import LIGHT, OwnAdapter, choose
from bench_audit.sources import Listing
from bench_core.errors import BenchError

EXAMPLE = Path(__file__).parent.parent / "examples/client_adapter.py"
ADAPTER = """
import os, time, socket
async def connect(replay):
    session = await replay.session()
    async def send():
        tools = [each.model_dump(by_alias=True, exclude_none=True) for each in (await session.list_tools()).tools]
        names = [tool["name"] for tool in tools]
        {}
        return tools
    return send
"""


def tool(name, **properties):
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    return {"name": name, "description": f"The tool {name}.", "inputSchema": schema}


@pytest.fixture
def replay(tmp_path):
    """Replays tools through an adapter that runs one statement, and gives each tool's verdict and changes."""

    def run(statement, *tools, **listing):
        path = tmp_path / "mine.py"
        path.write_text(ADAPTER.format(statement), encoding="utf-8")
        result = audit(Listing("ferry", list(tools), **listing), adapters=[path], settings=False)
        return [(each.replay[0].verdict, *each.replay[0].changes) for each in result.servers[0].tools]

    return run


def test_the_tool_that_is_refused_is_found_among_the_others(replay):
    verdicts = replay('assert "bad" not in names, "no"', tool("one"), tool("bad"), tool("two"))
    assert verdicts == [("fine",), ("refuses", "AssertionError: no"), ("fine",)]


def test_renamed_and_dropped_tools_are_told_apart(replay):
    rename = 'tools = [tool | {"name": "x" + tool["name"]} for tool in tools if tool["name"] != "gone"]'
    assert replay(rename, tool("gone"), tool("kept")) == [("loses", "drops the tool"), ("fine",)]


def test_a_repeated_name_is_blamed_for_a_list_that_fails_only_as_a_whole(replay):
    verdicts = replay("assert len(set(names)) == len(names)", tool("twin"), tool("other"), tool("twin"))
    assert [each[0] for each in verdicts] == ["refuses", "fine", "fine"]


def test_pages_are_served_as_the_server_gave_them(replay):
    assert replay("pass", tool("one"), tool("two"), first_page_size=1) == [("fine",), ("loses", "drops the tool")]


def test_a_crash_or_a_hang_is_a_refusal_and_the_rest_go_on(replay, monkeypatch):
    monkeypatch.setattr(process, "LIST_TIMEOUT", 2.0)
    fail = 'os._exit(3) if "crash" in names else time.sleep(60 * ("hang" in names))'
    assert replay(fail, tool("crash"), tool("hang"), tool("sound")) == [
        ("refuses", "it exited with status 3"),
        ("refuses", "no answer within 2 s"),
        ("fine",),
    ]


@pytest.mark.parametrize("statement", ["import no_such_library", "tools = []"])
def test_a_broken_client_is_an_error_and_no_verdict(replay, statement):
    with pytest.raises(BenchError, match="mine fails on a tool that is known to be good"):
        replay(statement, tool("one"))


def test_a_client_gets_no_secret_and_no_network(replay, monkeypatch):
    monkeypatch.setenv("FERRY_API_KEY", "secret")
    look_up = 'assert "FERRY_API_KEY" not in os.environ; "online" in names and socket.getaddrinfo("localhost", 0)'
    assert replay(look_up, tool("one"), tool("online")) == [("fine",), ("refuses", "OSError: a replay has no network")]


def test_the_example_adapter_from_the_command_line(cli, tmp_path):
    tools = tmp_path / "tools.json"
    tools.write_text(json.dumps([tool("book", pier={"type": "string", "enum": ["north"]}), tool("list")]))
    done = cli("audit", tools, "--adapter", EXAMPLE, "--fail-on", "error", cwd=tmp_path)
    assert done.returncode == 1
    assert "book: drops the allowed values of pier" in done.stdout
    assert '-        "enum": [' in done.stdout

    done = cli("audit", tools, "--adapter", EXAMPLE, "--format", "json", cwd=tmp_path)
    book, other = (each["replay"][0] for each in json.loads(done.stdout)["servers"][0]["tools"])
    assert (book["client"], book["version"], book["verdict"]) == ("client_adapter", "1.0", "loses")
    assert (other["verdict"], other["changes"]) == ("fine", [])


def test_the_probes_through_an_own_adapter(cli, tmp_path):
    done = cli("clients", "--adapter", EXAMPLE, "--check", "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    effects = json.loads((tmp_path / "clients.json").read_bytes())["effects"]
    at_parameter = {each["feature"] for each in effects if each["place"] == "parameter"}
    assert "string-enum" in at_parameter
    assert "nested-object" not in at_parameter


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not on the PATH")
def test_a_javascript_adapter_with_the_recording_fetch(tmp_path):
    path = tmp_path / "script.mjs"
    body = 'JSON.stringify({ tools: [{ name: "x", input_schema: {} }] })'
    path.write_text(
        f"export const connect = async (r) => async () => {{ await r.fetch('', {{ body: {body} }}); throw 1; }};"
    )
    (entry,) = audit([tool("book")], adapters=[path], settings=False).servers[0].tools[0].replay
    assert (entry.client, entry.changes) == ("script", ["drops the description of the tool"])


def test_choosing_clients(tmp_path):
    assert [client.name for client in choose()] == list(LIGHT)
    assert [client.name for client in choose(["openai", "crewai"], [EXAMPLE])] == ["crewai", "client_adapter"]
    with pytest.raises(BenchError, match="only a library can be replayed, not openai"):
        choose(["openai"])
    with pytest.raises(BenchError, match="an adapter is an existing file"):
        choose(adapters=[tmp_path / "missing.py"])


def test_an_install_that_fails_is_an_error_and_is_not_cached(tmp_path, monkeypatch):
    monkeypatch.setenv("EFFECTOR_BENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("UV_OFFLINE", "1")
    path = tmp_path / "mine.py"
    path.write_text('# /// script\n# dependencies = ["./no-such-folder"]\n# ///\n')
    with pytest.raises(BenchError, match="cannot install mine"):
        environments.prepare(OwnAdapter(path))
    assert list((tmp_path / "cache").glob("*/ready")) == []
    assert environments.prepare(OwnAdapter(EXAMPLE)) == (Path(sys.executable), None)

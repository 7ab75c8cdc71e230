"""Servers built on the real libraries, over every transport and as objects."""

import asyncio
import json
import os
import runpy
import shlex
import socket
import subprocess
import sys
import time
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import pytest
from mcp_types.version import LATEST_HANDSHAKE_VERSION, LATEST_MODERN_VERSION

from bench_audit import audit
from bench_audit.sources import conversation, one_listing
from bench_core.errors import BenchError

ROOMS = Path(__file__).parent / "servers/rooms.py"
build = runpy.run_path(str(ROOMS))["build"]


@contextmanager
def serving(command):
    """Runs `command(port)` until the block ends, and gives its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen(command(str(port)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


def test_the_revisions_are_the_sdks_latest():
    assert (conversation.OLD_VERSION, conversation.NEW_VERSION) == (LATEST_HANDSHAKE_VERSION, LATEST_MODERN_VERSION)


@pytest.mark.parametrize("library", ["sdk", "fastmcp"])
def test_a_server_object_and_its_tool_objects_give_the_same_tools(library):
    server = build(library)
    listing = one_listing(server)
    assert (listing.name, listing.instructions) == ("rooms", "Find a room before you book it.")
    assert [each["name"] for each in listing.prompts + listing.resources] == ["plan_meeting", "floors", "floor_plan"]
    assert (listing.protocol.handshakes, listing.protocol.differing_tools) == (("initialize", "server/discover"), ())
    tools = asyncio.run(server.list_tools())
    for objects in (tools, tuple(tools), {tool.name: tool for tool in tools}):
        assert one_listing(objects).tools == listing.tools
    assert one_listing(tools[0]).tools == listing.tools[:1]


def test_a_low_level_server_and_a_page_of_the_sdk():
    from mcp import types
    from mcp.server import Server

    tool = {"name": "ring", "inputSchema": {"type": "object", "properties": {"times": {"default": None}}}}
    page = types.ListToolsResult(tools=[types.Tool.model_validate(tool)])

    async def list_tools(context, parameters):
        return page

    assert one_listing(Server("bell", on_list_tools=list_tools)).tools == one_listing(page).tools == [tool]


def test_a_server_objects_lifespan_runs_and_its_failure_is_named():
    from fastmcp import FastMCP

    @asynccontextmanager
    async def adding(server):
        server.tool(lambda: 1, name="added_at_start")
        yield

    @asynccontextmanager
    async def failing(server):
        raise RuntimeError("no database")
        yield

    assert [tool.name for tool in audit(FastMCP("late", lifespan=adding)).servers[0].tools] == ["added_at_start"]
    with pytest.raises(BenchError, match="no database"):
        audit(FastMCP("broken", lifespan=failing))
    with pytest.raises(BenchError, match="no tool, list of tools or server"):
        audit(object())


@pytest.mark.parametrize(("library", "transport", "path"), [("sdk", "sse", "sse"), ("fastmcp", "http", "mcp")])
def test_both_http_transports_are_found_from_the_url(library, transport, path):
    with serving(lambda port: [sys.executable, ROOMS, library, transport, port]) as address:
        listing = one_listing(url=f"{address}/{path}")
        with pytest.raises(BenchError, match="HTTP 404"):
            one_listing(url=f"{address}/elsewhere")
    assert (listing.protocol.transport, listing.tools) == (transport, one_listing(build(library)).tools)


def test_a_snapshot_keeps_all_that_the_server_showed(cli, tmp_path):
    command = shlex.join([sys.executable, str(ROOMS), "sdk"])
    live = cli("audit", "--server", command, "--save-snapshot", "rooms.json", "--format", "json", cwd=tmp_path)
    saved, listed = one_listing(tmp_path / "rooms.json"), one_listing(build("sdk"))
    assert (saved.instructions, saved.prompts, saved.resources) == (
        listed.instructions,
        listed.prompts,
        listed.resources,
    )
    again = cli("audit", "rooms.json", "--format", "json", cwd=tmp_path)
    assert json.loads(again.stdout)["servers"] == json.loads(live.stdout)["servers"]


def test_a_server_on_the_typescript_sdk():
    if not (program := os.environ.get("EFFECTOR_BENCH_EVERYTHING")):
        pytest.skip("EFFECTOR_BENCH_EVERYTHING does not name the program of @modelcontextprotocol/server-everything")
    listing = one_listing(server=program)
    assert "echo" in [tool["name"] for tool in listing.tools] and listing.prompts and listing.instructions
    for transport, path in [("sse", "sse"), ("streamableHttp", "mcp")]:
        with serving(lambda port, transport=transport: ["env", f"PORT={port}", program, transport]) as address:
            assert one_listing(url=f"{address}/{path}").tools == listing.tools

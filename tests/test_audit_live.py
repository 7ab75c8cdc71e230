"""Listing running servers: real ones, and fakes on stdio and loopback."""

import asyncio
import json
import os
import runpy
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import psutil
import pytest

from bench_audit import audit
from bench_audit.sources import conversation, one_listing, stdio, streams
from bench_core.errors import BenchError
from bench_toolchains.credentials import HIDDEN

FAKE = Path(__file__).parent / "servers/fake.py"
fake = runpy.run_path(str(FAKE))
HEADER, PASSWORD, QUERY = "hdr-4f9a1c77e2", "pwd-83bb02", "qry-a61d55"


def command(behaviour, *folder):
    return shlex.join([sys.executable, str(FAKE), behaviour, *map(str, folder)])


def survivors(folder):
    def is_alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    pids = json.loads((folder / "pids").read_text())
    for _ in range(100):
        if not (pids := list(filter(is_alive, pids))):
            break
        time.sleep(0.02)
    return pids


@pytest.fixture
def http_server():
    """Starts a server on loopback. Returns its address, and the headers of the requests that it gets."""
    started = []

    def start(behaviour, location="", tools=fake["TOOLS"]):
        seen = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                seen.append(self.headers)
                echo = f"{self.path} {self.headers['X-Key']} {self.headers['Authorization']}"
                echoing = [fake["TOOLS"][0] | {"description": f"Ring for {echo}"}, *fake["TOOLS"][1:]]
                response = fake["answer"](request, behaviour, echoing if behaviour == "echo" else tools)
                status = 307 if location else 200 if response else 202
                if behaviour == "refuse":
                    status, response = 401, {"jsonrpc": "2.0", "id": 1, "error": {"code": 1, "message": echo}}
                if behaviour == "hang":
                    self.rfile.read(1)  # until the client goes
                    return
                body = json.dumps(response) if response else ""
                self.send_response(status)
                self.send_header("Location", location + self.path)
                self.send_header("Content-Type", "text/event-stream" if behaviour == "events" else "application/json")
                self.end_headers()
                with suppress(ConnectionError):
                    while behaviour == "flood":
                        self.wfile.write(b" " * 2**20)
                    self.wfile.write((f"data: {body}\n\n" if behaviour == "events" else body).encode())

            def log_message(self, *_):
                pass

        started.append(server := ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        return f"127.0.0.1:{server.server_port}", seen

    yield start
    for server in started:
        server.shutdown()
        server.server_close()


@pytest.mark.parametrize(("module", "tool"), [("mcp_server_time", "convert_time"), ("mcp_server_git", "git_commit")])
def test_a_real_server_and_its_snapshot_audit_alike(cli, tmp_path, module, tool):
    snapshot = tmp_path / "snapshot.json"
    run = cli(
        "audit",
        "--server",
        shlex.join([sys.executable, "-m", module]),
        "--format",
        "json",
        "--save-snapshot",
        snapshot,
        "--fail-on",
        "error",
    )
    assert run.returncode == 0, run.stderr
    tools = json.loads(run.stdout)["servers"][0]["tools"]
    assert tool in [each["name"] for each in tools]
    assert json.loads(cli("audit", snapshot, "--format", "json").stdout)["servers"][0]["tools"] == tools
    assert cli("compare", snapshot, snapshot, cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("behaviour", ["legacy", "modern"])
def test_pages_come_raw_and_nothing_is_called_or_left(tmp_path, behaviour):
    assert one_listing(server=command(behaviour, tmp_path)).tools == fake["TOOLS"]
    asked = set((tmp_path / "methods").read_text().split())
    assert asked - {"notifications/initialized"} == {"initialize", "server/discover", "tools/list"}
    assert survivors(tmp_path) == []


def test_a_snapshot_keeps_a_live_servers_faults(cli, tmp_path):
    cli("audit", "--server", command("legacy"), "--save-snapshot", tmp_path / "s.json")
    findings = audit(tmp_path / "s.json").servers[0].tools[2].findings
    assert [each.rule for each in findings if each.severity == "error"] == ["missing-input-schema"]


def test_it_works_inside_an_event_loop_as_in_a_notebook():
    async def cell():
        return audit(server=command("legacy"))

    assert asyncio.run(cell()).servers[0].name == "fake"


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ("hang", "within 3 s"),
        ("die", "the database is locked"),
        ("repeat", "repeats a cursor"),
        ("endless", "within 3 s|10,000 pages"),
        ("odd-cursor", "not a string"),
        ("no-list", "no list of tools"),
        ("glued", "it printed 'a banner"),
    ],
)
def test_a_broken_server_gives_exit_2_and_leaves_nothing(cli, tmp_path, behaviour, cause):
    run = cli("audit", "--server", command(behaviour, tmp_path), "--timeout", "3")
    assert (run.returncode, run.stdout) == (2, "")
    assert any(part in run.stderr for part in cause.split("|")), run.stderr
    assert run.stderr.count("\n") == 1 and "\x1b" not in run.stderr
    assert survivors(tmp_path) == []


@pytest.mark.parametrize(
    ("behaviour", "module", "limit", "value"),
    [("endless", conversation, "MAX_PAGES", 20), ("flood", stdio, "MAX_FILE_BYTES", 2**23)],
)
def test_pages_and_memory_are_bounded(monkeypatch, behaviour, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(BenchError, match="the limit of"):
        one_listing(server=command(behaviour))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_ends_the_server(tmp_path, number):
    arguments = [sys.executable, "-m", "effector_bench", "audit", "--server", command("hang", tmp_path)]
    with subprocess.Popen(arguments, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and "tools/list" not in "".join(map(Path.read_text, tmp_path.glob("methods"))):
            time.sleep(0.05)
        process.send_signal(number)
        assert process.wait(20) in (130, 128 + number)
    assert survivors(tmp_path) == []


@pytest.mark.parametrize("behaviour", ["legacy", "modern", "events"])
def test_http_pages_and_headers(http_server, monkeypatch, behaviour):
    monkeypatch.setenv("KEY", HEADER + "\n")
    address, seen = http_server(behaviour)
    assert one_listing(url=f"http://{address}/mcp", header_env={"X-Key": "KEY"}).tools == fake["TOOLS"]
    assert {headers["X-Key"] for headers in seen} == {HEADER}


@pytest.mark.parametrize(
    ("behaviour", "status", "said"),
    [("echo", 0, ""), ("refuse", 2, "HTTP 401"), ("hang", 2, "within 2 s"), ("redirect", 2, "not followed")],
)
def test_secrets_reach_no_output_and_no_other_origin(cli, http_server, tmp_path, behaviour, status, said):
    other, seen_by_other = http_server("legacy")
    address, seen = http_server(behaviour, f"http://{other}" if behaviour == "redirect" else "")
    run = cli(
        *("audit", "--url", f"http://user:{PASSWORD}@{address}/mcp?key={QUERY}", "--header-env", "X-Key=KEY"),
        *("--save-snapshot", tmp_path / "snapshot.json", "--out", tmp_path, "--format", "json", "--timeout", "2"),
        env=os.environ | {"KEY": HEADER},
    )
    assert run.returncode == status and said in run.stderr, run.stderr
    written = run.stdout + run.stderr + "".join(path.read_text() for path in tmp_path.iterdir())
    assert not any(secret in written for secret in (HEADER, PASSWORD, QUERY, seen[0]["Authorization"].split()[1]))
    assert (HIDDEN in written) == (behaviour in ("echo", "refuse"))
    assert seen_by_other == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--header-env", f"Authorization: Bearer {HEADER}"], "NAME=VARIABLE"),
        (["--header-env", f"Authorization: Basic {HEADER}=="], "NAME=VARIABLE"),
        (["--header-env", f"Authorization={HEADER}"], "unset or empty"),
        ([f"http://user:{HEADER}@127.0.0.1/mcp"], "--url"),
        (["--server", f"TOKEN={HEADER} node server.js"], "--env TOKEN=VALUE"),
        (["--server", f"no-such-program --token {HEADER}"], "no such program"),
        ([f"python server.py --token {HEADER}"], "give it with --server"),
        (["--timeout", "nan"], "positive number"),
    ],
)
def test_a_mistaken_option_is_named_without_its_secret(cli, http_server, arguments, cause):
    run = cli("audit", *arguments, "--url", f"http://{http_server('legacy')[0]}")
    assert run.returncode == 2 and cause in run.stderr and HEADER not in run.stderr


def test_an_http_answer_is_held_to_the_limit_on_memory(http_server, monkeypatch):
    monkeypatch.setattr(streams, "MAX_MEMORY_GROWTH", 2**24)
    with pytest.raises(BenchError, match="limit of 16 MiB of memory"):
        one_listing(url=f"http://{http_server('flood')[0]}")


@pytest.mark.parametrize(
    ("behaviour", "field", "shown"),
    [
        ("legacy", "handshakes", ("initialize",)),
        ("ignores-unknown", "handshakes", ("initialize",)),
        ("logs", "handshakes", ("initialize",)),
        ("pings", "handshakes", ("initialize",)),
        ("modern", "handshakes", ("server/discover",)),
        ("no-version", "server_info", {"name": "fake"}),
        ("no-capability", "capabilities", {}),
        ("broken-prompts", "unread", ("prompts/list",)),
        ("legacy", "banner", "a banner, where only JSON belongs \x1b[31m"),
    ],
)
def test_what_the_protocol_shows_is_noted_and_the_tools_are_still_listed(behaviour, field, shown):
    listing = one_listing(server=command(behaviour))
    assert getattr(listing.protocol, field) == shown
    assert (listing.tools, listing.first_page_size, listing.has_null_cursor) == (fake["TOOLS"], 1, True)


def test_a_server_with_both_handshakes_is_audited_on_both_lists():
    listing = one_listing(server=command("both"))
    assert listing.tools == fake["TOOLS"][1:] + fake["NEW_TOOLS"]
    assert listing.protocol.differing_tools == ("ring_bell", "no_type", "wrong_key", "only_new")


def test_a_server_gets_the_sdks_variables_and_the_chosen_ones_only(monkeypatch):
    from mcp.client.stdio import get_default_environment

    monkeypatch.setenv("CI_TOKEN", HEADER)
    monkeypatch.setenv("REGION", "north")
    listing = one_listing(server=command("mirror"), env=["REGION", "MODE=a=b", "EMPTY="])
    variables = json.loads(listing.tools[0]["description"])["variables"]
    variables.pop("LC_CTYPE", None)  # Python sets it for itself
    assert variables == get_default_environment() | {"REGION": "north", "MODE": "a=b", "EMPTY": ""}


def test_a_servers_error_is_relayed_without_its_variables_and_credentials(cli):
    run = cli("audit", "--server", command("tell", "--token", HEADER), "--env", "DATABASE=plain words")
    assert run.returncode == 2
    assert f"cannot log in with ('--token', '{HIDDEN}') and {HIDDEN}" in run.stderr


@pytest.mark.parametrize("form", ["text", "json", "sarif"])
def test_a_repeated_credential_is_judged_as_sent_and_hidden_in_what_is_written(cli, tmp_path, form):
    options = "--server", command("mirror"), "--env", f"API_KEY={HEADER * 20}", "--env", "REGION=northernmost"
    run = cli("audit", *options, "--format", form, "--save-snapshot", "s.json", cwd=tmp_path)
    snapshot = (tmp_path / "s.json").read_text()
    assert HEADER not in run.stdout + run.stderr + snapshot
    assert "northernmost" in snapshot and HIDDEN in snapshot
    assert "repeats a credential" in run.stdout + run.stderr
    if form == "json":
        assert json.loads(run.stdout)["servers"][0]["tokens"] > audit(tmp_path / "s.json").servers[0].tokens + 40


@pytest.mark.parametrize("name", ["list_tables", "get_s3bucket"])
def test_a_query_that_chooses_tools_is_no_credential(cli, http_server, tmp_path, name):
    tools = [fake["TOOLS"][0] | {"name": name}, *fake["TOOLS"][1:]]
    url = f"http://{http_server('legacy', tools=tools)[0]}/mcp?tools={name}&key={QUERY}"
    run = cli("audit", "--url", url, "--save-snapshot", tmp_path / "s.json", "--format", "json")
    assert HIDDEN not in run.stdout + run.stderr
    assert one_listing(tmp_path / "s.json").tools == tools


def test_one_dead_server_among_several_is_reported(cli):
    run = cli("audit", "--server", command("die"), "--server", command("legacy"), "--format", "json")
    result = json.loads(run.stdout)
    assert run.returncode == 2 and "the database is locked" in run.stderr
    assert [server["name"] for server in result["servers"]] == ["fake"] and len(result["failed"]) == 1


def test_a_configurations_http_servers_get_only_their_own_headers(cli, http_server, tmp_path):
    (first, seen_by_first), (second, seen_by_second) = http_server("echo"), http_server("legacy")
    servers = {"a": {"url": f"http://{first}", "headers": {"X-Key": "${env:KEY}"}}, "b": {"url": f"http://{second}"}}
    (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": servers}))
    run = cli("audit", "--mcp-config", tmp_path / "mcp.json", "--format", "json", env=os.environ | {"KEY": HEADER})
    assert run.returncode == 0 and HEADER not in run.stdout + run.stderr
    assert [{headers["X-Key"] for headers in seen} for seen in (seen_by_first, seen_by_second)] == [{HEADER}, {None}]


def test_an_interrupt_does_not_wait_for_an_http_server(http_server):
    address, seen = http_server("hang")
    arguments = [sys.executable, "-m", "effector_bench", "audit", "--url", f"http://{address}", "--timeout", "600"]
    with subprocess.Popen(arguments, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not seen:
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
        assert process.wait(20) == 130


@pytest.mark.parametrize(("behaviour", "told"), [("legacy", "a banner"), ("no-version", "serverInfo.version")])
def test_a_server_is_told_of_its_banner_and_its_missing_version(cli, behaviour, told):
    run = cli("audit", "--server", command(behaviour))
    assert run.returncode == 0 and told in run.stdout


@pytest.mark.parametrize("behaviour", ["refuse", "redirect"])
def test_a_key_in_a_urls_path_is_in_no_error(cli, http_server, behaviour):
    address, _ = http_server(behaviour, f"http://{http_server('legacy')[0]}" if behaviour == "redirect" else "")
    run = cli("audit", "--url", f"http://{address}/s/correct-horse-battery/mcp?profile=staple-of-mine")
    assert run.returncode == 2 and "horse" not in run.stderr and "staple" not in run.stderr


def test_a_live_comparison_hides_what_a_snapshot_hides(cli, tmp_path):
    options = "--server", command("mirror"), "--env", f"API_KEY={HEADER}"
    cli("audit", *options, "--save-snapshot", tmp_path / "s.json")
    run = cli("compare", tmp_path / "s.json", *options, "--format", "json")
    assert run.returncode == 0 and "repeats a credential" in run.stderr and HEADER not in run.stdout + run.stderr
    assert json.loads(run.stdout)["wording"] == []

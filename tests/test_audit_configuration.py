"""The servers of a client's configuration."""

import json
import sys
from pathlib import Path

import pytest

from bench_audit import audit
from bench_audit.sources import Failed, Skipped, one_listing
from bench_audit.sources.configuration import configured_servers
from bench_core.errors import BenchError

FAKE = str(Path(__file__).parent / "servers/fake.py")
TOKEN = "tok-4f9a1c77e2"


def fake(*arguments, **more):
    return {"command": sys.executable, "args": [FAKE, *arguments], **more}


@pytest.fixture
def write(tmp_path):
    def write(content, name="config.json"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return tmp_path / name

    return write


def seen_by(listing):
    return json.loads(listing.tools[0]["description"])


@pytest.mark.parametrize(
    ("name", "wrap"),
    [
        ("claude_desktop_config.json", lambda servers: {"mcpServers": servers, "globalShortcut": ""}),
        (".claude.json", lambda servers: {"projects": {str(Path.cwd()): {"mcpServers": servers}, "/other": {}}}),
        (".cursor/mcp.json", lambda servers: {"mcpServers": servers}),
        (".vscode/mcp.json", lambda servers: f'// mine\n{{"servers": {json.dumps(servers)},}}'),
        (".vscode/settings.json", lambda servers: {"mcp": {"servers": servers}}),
        ("a.code-workspace", lambda servers: {"settings": {"mcp": {"servers": servers}}}),
        ("devcontainer.json", lambda servers: {"customizations": {"vscode": {"mcp": {"servers": servers}}}}),
        ("plugin/.mcp.json", lambda servers: servers),
        ("commented.json", lambda servers: {"mcpServers": {"_comment": "mine"} | servers}),
    ],
)
def test_each_clients_form(write, name, wrap):
    servers = {"bell": fake("mirror", "two words", 8080, env={"DEBUG": True, "UNSET": None}, alwaysAllow=[])}
    listing = one_listing(mcp_config=write(wrap(servers), name))
    seen = seen_by(listing)
    assert (listing.name, seen["arguments"], seen["variables"]["DEBUG"]) == ("bell", ["two words", "8080"], "true")


def test_variables_are_filled_in_and_go_only_where_they_are_named(write, tmp_path, monkeypatch):
    monkeypatch.setenv("REGION", "north")
    write('# local\nexport FROM_FILE="a b" # why\nOTHER=c#d\n', ".env")
    arguments = [
        "${REGION}",
        "${env:REGION}",
        "${ABSENT:-south}",
        "${workspaceFolder}",
        "${input:size}",
        "${input:key}",
        "${OWN}",
    ]
    server = fake("mirror", *arguments, env={"OWN": "1"}, envFile="${workspaceFolder}/.env")
    path = write({"inputs": [{"id": "size", "default": "9"}], "servers": {"bell": server}}, ".vscode/mcp.json")
    listing = one_listing(mcp_config=path, env={"key": TOKEN, "MODE": "test"})
    seen = seen_by(listing)
    assert seen["arguments"] == ["north", "north", "south", str(tmp_path), "9", TOKEN, "${OWN}"]
    assert seen["folder"] == str(tmp_path) and listing.secrets == (TOKEN,)
    given = [seen["variables"].get(name) for name in ("FROM_FILE", "OTHER", "MODE", "key", "REGION")]
    assert given == ["a b", "c#d", "test", None, None]


def test_each_address_gets_its_own_headers(write, monkeypatch):
    monkeypatch.setenv("TOKEN", TOKEN)
    first = {"type": "http", "url": "http://127.0.0.1/a", "headers": {"Authorization": "Bearer ${TOKEN}"}}
    path = write({"mcpServers": {"a": first, "b": {"type": "sse", "url": "http://127.0.0.1/b"}}})
    found = [(each.headers, each.is_sse) for each in configured_servers(path, {})]
    assert found == [({"Authorization": f"Bearer {TOKEN}"}, False), ({}, True)]


def test_a_dead_server_is_reported_and_the_rest_are_audited(cli, write):
    servers = {
        "first": fake("legacy"),
        "dead": fake("tell", env={"DATABASE": TOKEN}),
        "absent": {"command": "no-such-program", "args": ["--key", TOKEN]},
        "unset": fake("legacy", env={"KEY": "${input:key}"}),
        "odd": {"command": ["python"]},
        "off": fake("legacy", disabled=True),
        "second": fake("modern"),
    }
    run = cli("audit", "--mcp-config", write({"mcpServers": servers}), "--format", "json")
    result = json.loads(run.stdout)
    assert run.returncode == 2 and TOKEN not in run.stdout + run.stderr
    assert [server["name"] for server in result["servers"]] == ["first", "second"]
    assert [each["source"] for each in result["skipped"]] == ["off"]
    causes = {"dead": "cannot log in", "absent": "no such program", "unset": "--env key=VALUE", "odd": "$.command"}
    for failed, (name, cause) in zip(result["failed"], causes.items(), strict=True):
        assert failed["source"] == name and cause in failed["reason"] and cause in run.stderr


def test_only_the_option_starts_what_a_file_names(write, tmp_path):
    path = write({"mcpServers": {"a": {"command": "touch", "args": [str(tmp_path / "started")]}}})
    for source in (path, tmp_path):
        with pytest.raises(BenchError, match="--mcp-config"):
            audit(source)
    assert not (tmp_path / "started").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"mcpServers": {}}, "names no server"),
        ([], "names no server"),
        ('{"mcpServers": {\n"a": }}', "line 2"),
        ({"mcpServers": {str(number): {} for number in range(201)}}, "limit of 200"),
    ],
)
def test_a_bad_configuration_is_named(write, content, cause):
    with pytest.raises(BenchError, match=f"config.json.*{cause}"):
        audit(mcp_config=write(content))


def test_an_entry_that_names_nothing_to_reach(write):
    path = write({"servers": {"a": {}, "b": {"type": "ws", "url": "ws://127.0.0.1"}, "c": {"enabled": False}}})
    assert [type(each) for each in configured_servers(path, {})] == [Failed, Failed, Skipped]


def test_a_command_may_be_a_whole_line_and_start_at_home(write, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write("", "my programs/serve")
    servers = {
        "line": {"command": "npx -y weather '~/my files'"},
        "spaced": {"command": "~/my programs/serve"},
        "arguments": {"command": "node", "args": ["~/a.js", "~b", "${CLAUDE_PROJECT_DIR}"], "type": "local"},
    }
    assert [each.command for each in configured_servers(write({"mcpServers": servers}, ".mcp.json"), {})] == [
        ["npx", "-y", "weather", f"{tmp_path}/my files"],
        [f"{tmp_path}/my programs/serve"],
        ["node", f"{tmp_path}/a.js", "~b", str(tmp_path)],
    ]


def test_a_server_that_claude_code_has_turned_off_is_not_started(write):
    path = write({"mcpServers": {"a": fake("legacy")}, "projects": {str(Path.cwd()): {"disabledMcpServers": ["a"]}}})
    assert [type(each) for each in configured_servers(path, {})] == [Skipped]

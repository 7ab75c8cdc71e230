"""The servers in the configuration of Claude Desktop, Claude Code, Cursor or VS Code."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from bench_audit.sources.documents import parse_documents
from bench_audit.sources.listing import Failed, Skipped
from bench_audit.sources.servers import Address, Program
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.files import convert, read_text
from bench_core.loose import list_of, table_at, text_of
from bench_toolchains.machine_paths import short_path, without_machine_paths
from bench_toolchains.processes import split_command

MAX_SERVERS = 200

# Where a file keeps its servers.
_PLACES = (
    ("servers",),
    ("mcp", "servers"),  # VS Code's settings
    ("mcp.servers",),
    ("settings", "mcp", "servers"),  # its .code-workspace
    ("customizations", "vscode", "mcp", "servers"),  # its devcontainer.json
    ("mcpServers",),
)
_TRANSPORTS = ("", "stdio", "local", "http", "streamable-http", "streamablehttp", "streamable_http", "sse")
_PROJECT_VARIABLES = ("workspaceFolder", "workspaceRoot", "CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT")
_VARIABLE = re.compile(r"\$\{(?:(env|input):(?!-))?([^{}:]+)(?::-([^{}]*))?\}")
_ENV_FILE_LINE = re.compile(r"""[ \t]*(?:export[ \t]+)?([\w.]+)[ \t]*=[ \t]*(?:"(.*)"|'(.*)'|(.*?))(?:[ \t]+#.*)?""")

_Scalar = str | int | float | bool


class _Entry(msgspec.Struct, rename="camel"):
    """One server, as it is written. Clients add keys of their own, which are ignored."""

    type: str = ""
    command: str = ""
    args: list[_Scalar] = []
    env: dict[str, _Scalar | None] = {}
    env_file: str = ""
    cwd: str = ""
    url: str = ""
    server_url: str = ""  # Windsurf's name for `url`
    http_url: str = ""  # Gemini CLI's
    headers: dict[str, _Scalar] = {}
    disabled: bool = False
    enabled: bool = True


def configured_servers(path: Path, env: Mapping[str, str]) -> Iterator[Program | Address | Skipped | Failed]:
    """`env` gives values for the file's variables. Those that the file does not use go to every stdio server."""
    text = read_text(path)
    documents = parse_documents(text, str(path), ".json")
    configuration = table_at(documents[0]) if len(documents) == 1 else {}
    entries = _entries(configuration)
    if not entries:
        raise BenchError(f"{path}: names no server; a client's configuration has them under `mcpServers` or `servers`")
    if len(entries) > MAX_SERVERS:
        raise BenchError(f"{path}: names {len(entries):,} servers, past the limit of {MAX_SERVERS}")
    used = {match[2] for match in _VARIABLE.finditer(text)}
    for_all = {name: value for name, value in env.items() if name not in used}
    turned_off = list_of(_this_project(configuration).get("disabledMcpServers"))
    for name, raw in entries.items():
        try:
            entry = convert(_without_nulls(raw), _Entry, short_path(path))
            if entry.disabled or not entry.enabled or name in turned_off:
                yield Skipped(name, f"turned off in {short_path(path)}")
            else:
                yield _server(name, entry, path, _Variables(path, configuration, env, entry), for_all)
        except BenchError as error:
            yield Failed(name, without_machine_paths(str(error)))


def _entries(configuration: Json) -> Json:
    entries: Json = {}
    for place in _PLACES:
        entries |= table_at(configuration, *place)
    entries |= table_at(_this_project(configuration), "mcpServers")
    if not entries and all(table_at(entry).keys() & {"command", "url"} for entry in configuration.values()):
        return configuration  # the .mcp.json of a Claude Code plugin has nothing around its servers
    return {name: entry for name, entry in entries.items() if not isinstance(entry, str)}  # text is a comment


def _this_project(configuration: Json) -> Json:
    """What Claude Code keeps for the working folder."""
    return table_at(configuration, "projects", str(Path.cwd()))


def _without_nulls(entry: Any) -> Any:
    return {key: value for key, value in entry.items() if value is not None} if isinstance(entry, dict) else entry


def _project_folder(path: Path) -> Path:
    """Where a client starts the servers of a project's configuration. A user's has no project: the working folder."""
    folder = path.absolute().parent
    if folder.name in (".vscode", ".cursor") and folder.parent != Path.home():
        return folder.parent
    return folder if path.name == ".mcp.json" else Path.cwd()


class _Variables:
    """Fills in `${NAME}`, `${NAME:-default}`, `${env:NAME}`, `${input:ID}` and the editors' own variables."""

    def __init__(self, path: Path, configuration: Json, env: Mapping[str, str], entry: _Entry) -> None:
        folder = _project_folder(path)
        self._editors = dict.fromkeys(_PROJECT_VARIABLES, str(folder))
        self._editors |= {"workspaceFolderBasename": folder.name, "userHome": str(Path.home())}
        self._editors |= {"pathSeparator": os.sep, "/": os.sep}
        self._given = {**os.environ, **env}
        inputs = list_of(configuration.get("inputs")) + list_of(table_at(configuration, "mcp").get("inputs"))
        self._defaults = {text_of(each.get("id")): each.get("default") for each in map(table_at, inputs)}
        self._servers_own = entry.env
        self.filled: dict[str, str] = {}  # what came from the user's environment, by the variable's name

    def expand(self, value: _Scalar) -> str:
        return _VARIABLE.sub(self._value, value) if isinstance(value, str) else msgspec.json.encode(value).decode()

    def _value(self, match: re.Match[str]) -> str:
        kind, name, default = match.groups()
        if not kind and name in self._editors:
            return self._editors[name]
        if kind == "input":
            default = text_of(self._defaults.get(name)) or None
        if name in self._given and (self._given[name] or default is None):
            self.filled[name] = self._given[name]
            return self._given[name]
        if default is not None:
            return default
        if not kind and self._servers_own.get(name, match[0]) != match[0]:
            return match[0]  # for the server itself to fill in, as mcp-remote does
        raise BenchError(f"{match[0]} has no value; give it with --env {name}=VALUE")


def _server(name: str, entry: _Entry, path: Path, variables: _Variables, for_all: dict[str, str]) -> Program | Address:
    if entry.type.lower() not in _TRANSPORTS:
        raise BenchError(f"its transport {entry.type!r} is none of stdio, http and sse")
    expand = variables.expand
    if url := entry.url or entry.server_url or entry.http_url:
        headers = {header: expand(value) for header, value in entry.headers.items()}
        return Address(expand(url), headers, entry.type.lower() == "sse", name=name, path=path, filled=variables.filled)
    if not entry.command:
        raise BenchError("it has neither a `command` nor a `url`")
    folder = _project_folder(path)
    env = _read_env_file(folder / _from_home(expand(entry.env_file))) if entry.env_file else {}
    env |= {key: expand(value) for key, value in entry.env.items() if value is not None}
    folder /= _from_home(expand(entry.cwd))
    program = _from_home(expand(entry.command))
    is_whole_line = not entry.args and not os.path.lexists(folder / program)  # as Cursor allows
    words = split_command(program) if is_whole_line else [program, *map(expand, entry.args)]
    return Program(list(map(_from_home, words)), env | for_all, folder, name=name, path=path, filled=variables.filled)


def _from_home(word: str) -> str:
    return f"{Path.home()}{word[1:]}" if word == "~" or word.startswith("~/") else word


def _read_env_file(path: Path) -> dict[str, str]:
    matches = filter(None, (_ENV_FILE_LINE.fullmatch(line.rstrip()) for line in read_text(path).splitlines()))
    return {match[1]: match[2] or match[3] or match[4] or "" for match in matches}

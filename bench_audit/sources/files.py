"""Tool lists as people save them, read into the shape that MCP gives them."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from bench_audit.sources.listing import Failed, Listing, Skipped
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.files import decode_text, parse_json, parse_json_lines, read_stream, read_text
from bench_core.loose import table_at, text_of
from bench_core.text import shorten

Source = str | os.PathLike[str] | Listing | list[Any] | Json

SNAPSHOT_MARK = {"generator": "effector-bench", "snapshot": 1}

_JSON, _YAML = (".json", ".jsonl", ".ndjson"), (".yaml", ".yml")
_LIST_KEYS = ("tools", "functions", "functionDeclarations", "function_declarations")
_SCHEMA_KEYS = ("inputSchema", "input_schema", "parameters", "parametersJsonSchema")
_TOOL_KEYS = {"name", "title", "description", "annotations", "outputSchema", "icons", "execution", "_meta"}


class ToolFile(msgspec.Struct, frozen=True):
    """A file that has not been read yet."""

    path: Path
    is_named: bool  # by the user, rather than found in a folder

    def read(self) -> Listing | Skipped | Failed:
        return _read_file(self.path)


def read_listings(source: Source) -> Iterator[Listing]:
    """The servers in a source, one at a time."""
    for entry in entries_of(source):
        yield _read_file(entry.path) if isinstance(entry, ToolFile) else entry


def entries_of(source: Source) -> Iterator[Listing | ToolFile]:
    """What a file, a folder, standard input (`-`) or parsed data holds."""
    if isinstance(source, Listing):
        yield source
    elif isinstance(source, msgspec.Struct):  # model.py's Listing, until it is dropped
        yield Listing(**msgspec.structs.asdict(source))
    elif isinstance(source, list | dict):
        try:
            text = msgspec.json.encode(source).decode()
        except (TypeError, ValueError, RecursionError) as error:
            raise BenchError(f"the tools are not JSON data: {error}") from None
        yield _listing("tools", [parse_json(text, "the tools")], "the tools")
    elif re.match(r"(?i)https?:/", name := os.fspath(source)):
        raise BenchError("a source is a file or a folder; give a server's address with --url")
    elif name == "-":
        yield _read_standard_input()
    elif not name:
        raise BenchError("a source is an empty path")
    elif (path := Path(name).expanduser()).is_dir():
        yield from (ToolFile(file, is_named=False) for file in _files_in(path))
    else:
        yield ToolFile(path, is_named=True)


def read_listing(source: Source) -> Listing:
    """The only server in a source."""
    first, *others = read_listings(source)
    if others:
        raise BenchError(f"{source}: holds {1 + len(others)} tool lists, where one is needed")
    return first


def _files_in(folder: Path) -> list[Path]:
    """A package's folder is its manifest: the JSON beside it holds no tool lists."""
    files = sorted(path for path in folder.iterdir() if not path.name.startswith(".") and not path.is_dir())
    manifests = [path for path in files if path.name.lower() == "effector.toml"]
    if found := manifests or [path for path in files if path.suffix.lower() in (*_JSON, *_YAML, ".toml")]:
        return found
    raise BenchError(f"{folder}: has no JSON, JSON Lines, YAML or TOML file; folders inside it are not searched")


def _read_file(path: Path) -> Listing:
    name = os.fsencode(path.stem).decode(errors="replace")
    if path.suffix.lower() == ".toml":
        from bench_toolchains.reference.package import compile_package

        return Listing(name, [compile_package(path)], path)
    return _listing(name, _documents(read_text(path), str(path), path.suffix.lower()), str(path), path)


def _read_standard_input() -> Listing:
    source = "standard input"
    data = read_stream(sys.stdin.buffer, source) if sys.stdin else b""
    return _listing("stdin", _documents(decode_text(data, source), source, ""), source)


def _documents(text: str, source: str, suffix: str) -> list[Any]:
    if suffix in _YAML or (suffix not in _JSON and not re.match(r"\s*[\[{]", text)):
        from bench_toolchains.yaml_files import parse_yaml

        return [document for document in parse_yaml(text, source) if document is not None]
    try:
        return [parse_json(text, source)]
    except BenchError as error:
        # JSON Lines, whatever the file is called, if its first line stands alone.
        try:
            parse_json(text.lstrip().partition("\n")[0], source)
        except BenchError:
            raise error from None
    return [document for _, document in parse_json_lines(text, source)]


def _listing(name: str, documents: list[Any], source: str, path: Path | None = None) -> Listing:
    """Join the documents: each is a tool, a list or map of them, a page, or a JSON-RPC message."""
    if len(documents) == 1 and isinstance(only := documents[0], list):
        if not only:
            return Listing(name, [], path)
        documents = only
    listing, has_tools = Listing(name, [], path), False
    for document in documents:
        if text_of(table_at(document).get("jsonrpc")) or "tools" in table_at(document, "result"):
            if table_at(document, "error") and len(documents) == 1:
                message = shorten(text_of(document["error"].get("message")), 200)
                raise BenchError(f"{source}: holds an error from the server, not its tools: {message}")
            if "tools" not in (document := table_at(document, "result")):
                continue
        entries = _entries(document)
        has_tools = has_tools or entries is not None
        if isinstance(document, dict) and SNAPSHOT_MARK.items() <= document.items():
            listing.tools += entries or []  # as a live server sent them, where `input_schema` is a fault
        else:
            listing.tools += map(_as_mcp, [document] if entries is None else entries)
        listing.has_more_pages = isinstance(table_at(document).get("nextCursor"), str)
    if not has_tools:
        if any("mcpServers" in table_at(document) for document in documents):
            raise BenchError(f"{source}: a client's settings, not a tool list; give a server's command with --server")
        raise BenchError(f'{source}: no tool list: expected {{"tools": [...]}}, a list or map of tools, or one tool')
    return listing


def _entries(document: Any) -> list[Any] | None:
    """The tools that a document holds; None if it is not meant as tools."""
    if isinstance(document, list):
        return document if any(map(_is_tool, document)) else None
    if not isinstance(document, dict):
        return None
    for key in _LIST_KEYS:
        if isinstance(inner := document.get(key), list):
            # Gemini nests its declarations in a list of tools.
            return [tool for entry in inner for tool in _declarations(entry)]
        if isinstance(inner, dict) and not _is_tool(inner):
            return _named(inner)
    if _is_tool(document):
        return [document]
    return _named(document) if any(map(_is_tool, document.values())) else None


def _declarations(entry: Any) -> list[Any]:
    inner = isinstance(entry, dict) and entry.get("functionDeclarations", entry.get("function_declarations"))
    return inner if isinstance(inner, list) else [entry]


def _named(tools: Json) -> list[Any]:
    return [{"name": name} | _as_mcp(tool) if isinstance(tool, dict) else tool for name, tool in tools.items()]


def _is_tool(value: Any) -> bool:
    """Told apart from a map of tools, which may have one called `name`, `function` or `parameters`."""
    if not isinstance(value, dict):
        return False
    if value.get("type") == "function":
        return True
    if not any(key in value for key in _SCHEMA_KEYS):
        return value.keys() <= _TOOL_KEYS and any(isinstance(value.get(key), str) for key in ("name", "description"))
    return isinstance(value.get("name"), str) or not all(map(_has_schema, value.values()))


def _has_schema(value: Any) -> bool:
    return isinstance(value, dict) and any(key in value for key in ("function", *_SCHEMA_KEYS))


def _as_mcp(tool: Any) -> Any:
    """Take a tool out of a provider's wrapper, and give its schemas MCP's names."""
    if not isinstance(tool, dict) or "inputSchema" in tool:
        return tool
    is_function = tool.get("type") == "function"
    tool = dict(table_at(tool, "function") or tool)
    if key := next((key for key in _SCHEMA_KEYS if key in tool), None):
        tool["inputSchema"] = tool.pop(key)
    if is_function and tool.get("inputSchema") is None:
        tool["inputSchema"] = {"type": "object", "properties": {}}  # how OpenAI writes "no parameters"
    if "output_schema" in tool:
        tool.setdefault("outputSchema", tool.pop("output_schema"))
    if is_function:
        tool.pop("type", None)
    return tool

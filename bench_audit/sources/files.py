"""Tool lists in files, folders, standard input and parsed data."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from bench_audit.sources.documents import JSON_SUFFIXES, YAML_SUFFIXES, parse_documents
from bench_audit.sources.listing import Failed, Listing, Skipped
from bench_audit.sources.providers import SCHEMA_KEYS
from bench_audit.sources.shapes import LIST_KEYS, NotToolList, listing_of
from bench_core.errors import BenchError
from bench_core.files import decode_text, parse_json, read_stream, read_text
from bench_core.loose import table_at
from bench_toolchains.credentials import hide_credentials
from bench_toolchains.machine_paths import short_path

# A path, `-`, a Listing, parsed JSON, or the SDK's or FastMCP's tool objects. `gather` also takes a server object.
Source = Any

_MANIFEST = "effector.toml"
_PROJECT_FILES = {"package.json", "package-lock.json", "composer.json", "deno.json", "tsconfig.json"}
_PROGRAMS = {
    ".py": "python",
    ".js": "node",
    ".mjs": "node",
    ".cjs": "node",
    ".ts": "npx tsx",
    ".go": "go run",
    ".sh": "sh",
}
_TOOL_LIST_KEY = re.compile(rf"\b(?:{'|'.join(LIST_KEYS + SCHEMA_KEYS)})[\"']?\s*:")


class ToolFile(msgspec.Struct, frozen=True):
    """A file that has not been read yet."""

    path: Path
    is_named: bool  # by the user, rather than found in a folder

    def read(self) -> Listing | Skipped | Failed:
        if self.is_named:
            return _read_file(self.path, is_named=True)
        try:
            return _read_file(self.path, is_named=False)
        except NotToolList as error:
            return Skipped(short_path(self.path), error.reason)
        except BenchError as error:
            return Failed(short_path(self.path), str(error).removeprefix(f"{self.path}: "))


def entries_of(source: Source) -> Iterator[Listing | Skipped | ToolFile]:
    """What a file, a folder, standard input (`-`) or parsed data holds."""
    if isinstance(source, Listing):
        yield source
    elif not isinstance(source, str | os.PathLike):
        yield _read_data(source)
    elif re.match(r"(?i)https?:/", name := os.fspath(source)):
        raise BenchError("a source is a file or a folder; give a server's address with --url")
    elif name == "-":
        yield _read_standard_input()
    elif not name:
        raise BenchError("a source is an empty path")
    elif (path := Path(name).expanduser()).is_dir():
        yield from _entries_in(path)
    elif not path.exists() and shutil.which(name.partition(" ")[0]):
        raise BenchError(
            f"{hide_credentials(name)}: no such file; if this is a server's command, give it with --server"
        )
    else:
        yield ToolFile(path, is_named=True)


def _entries_in(folder: Path) -> Iterator[Skipped | ToolFile]:
    files = sorted(path for path in folder.iterdir() if not path.name.startswith(".") and not path.is_dir())
    if not files:
        raise BenchError(f"{folder}: has no JSON, YAML or TOML file; folders inside it are not searched")
    is_package = any(path.name.lower() == _MANIFEST for path in files)
    for path in files:
        if is_package and path.name.lower() != _MANIFEST:
            yield Skipped(short_path(path), f"part of the package that {_MANIFEST} describes")
        elif path.suffix.lower() not in (*JSON_SUFFIXES, *YAML_SUFFIXES, ".toml"):
            yield Skipped(short_path(path), "not a JSON, YAML or TOML file")
        elif path.exists() and not path.is_file():
            yield Skipped(short_path(path), "a pipe or a device")
        else:
            yield ToolFile(path, is_named=False)


def _read_file(path: Path, is_named: bool) -> Listing:
    name, source, suffix = os.fsencode(path.stem).decode(errors="replace"), str(path), path.suffix.lower()
    if suffix in _PROGRAMS:
        raise NotToolList(source, f"a program, not a tool list; start it with --server '{_PROGRAMS[suffix]} {path}'")
    text = read_text(path)
    if text.startswith("#!"):
        raise NotToolList(source, "a program, not a tool list; start it with --server")
    if path.name.lower() in _PROJECT_FILES:
        raise NotToolList(source, "a project's settings, not a tool list")
    if suffix == ".toml":
        return Listing(name, [_compile_manifest(path, text)], path)
    try:
        documents = parse_documents(text, source, suffix)
    except BenchError:
        # Projects are full of YAML with templates and tags of its own.
        if not is_named and suffix in YAML_SUFFIXES and not _TOOL_LIST_KEY.search(text):
            raise NotToolList(source, "YAML with no tool list") from None
        raise
    listing = listing_of(name, documents, source)
    if not is_named and not _is_meant_as_tools(listing, documents):
        raise NotToolList(source, "no tool list: nothing in it has a name with a description or a schema")
    listing.path = path
    return listing


def _is_meant_as_tools(listing: Listing, documents: list[Any]) -> bool:
    """A file that nobody named needs more to count as a tool list than entries with a `name`."""
    if not listing.tools or any("tools" in table_at(document) for document in documents):
        return True
    tools = map(table_at, listing.tools)
    return any("name" in tool and (table_at(tool, "inputSchema") or "description" in tool) for tool in tools)


def _compile_manifest(path: Path, text: str) -> Any:
    if path.name.lower() != _MANIFEST and not re.search(r"(?m)^[ \t]*\[?[ \t]*effector[ \t]*[\].=]", text):
        raise NotToolList(str(path), "TOML with no [effector] table, so neither a manifest nor a tool list")
    from bench_toolchains.reference.package import compile_package

    return compile_package(path)


def _read_standard_input() -> Listing:
    source = "standard input"
    data = read_stream(sys.stdin.buffer, source) if sys.stdin else b""
    return listing_of("stdin", parse_documents(decode_text(data, source), source), source)


def _read_data(data: Any) -> Listing:
    try:
        text = msgspec.json.encode(data, enc_hook=_as_sent).decode()
    except (TypeError, ValueError, RecursionError) as error:
        raise BenchError(f"the tools are not JSON data: {error}") from None
    return listing_of("tools", [parse_json(text, "the tools")], "the tools")


def _as_sent(value: Any) -> Any:
    """The JSON that a server sends for one of FastMCP's or the SDK's objects."""
    if hasattr(value, "to_mcp_tool"):
        value = value.to_mcp_tool()
    if not hasattr(value, "model_dump"):
        raise TypeError(f"a {type(value).__name__} is no tool, list of tools or server")
    return value.model_dump(mode="json", by_alias=True, exclude_none=True)

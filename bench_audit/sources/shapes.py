"""Finding the tools in parsed data, whatever wraps them, and telling a tool list from other data."""

from typing import Any

from bench_audit.sources.listing import Listing
from bench_audit.sources.providers import GEMINI_LIST_KEYS, SCHEMA_KEYS, as_mcp, form_of
from bench_audit.sources.snapshot import read_snapshot
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.loose import list_of, table_at, text_of
from bench_core.saved import Kind, kind_of
from bench_core.text import shorten

LIST_KEYS = ("tools", "functions", *GEMINI_LIST_KEYS)

_TOOL_KEYS = {"name", "title", "description", "annotations", "outputSchema", "icons", "execution", "_meta"}
_EXPECTED = 'no tool list: expected {"tools": [...]}, a list or map of tools, or one tool'


class NotToolList(BenchError):
    """A sound file of another kind. In a folder it is skipped, whereas a broken tool list is a failure."""

    def __init__(self, source: str, reason: str) -> None:
        super().__init__(source, reason)  # both, so that it can cross between processes
        self.source, self.reason = source, reason

    def __str__(self) -> str:
        return f"{self.source}: {self.reason}"


def listing_of(name: str, documents: list[Any], source: str) -> Listing:
    """Join the documents: each is a tool, a list or map of them, a page, or a JSON-RPC message."""
    if len(documents) == 1:
        only = documents[0]
        if kind_of(only) == Kind.SNAPSHOT:
            return read_snapshot(name, only, source)
        if kind := _other_kind(only):
            raise NotToolList(source, kind)
        if only == []:
            return Listing(name, [])
        if isinstance(only, list):
            documents = only
    listing, has_tools = Listing(name, []), False
    for document in documents:
        if _is_message(document):
            document = table_at(document, "result")
            listing.instructions = text_of(document.get("instructions")) or listing.instructions
            if "tools" not in document:
                continue
        has_tools = _add_tools(listing, document) or has_tools
    if not has_tools:
        raise _why_no_tools(documents, source)
    return listing


def _add_tools(listing: Listing, document: Any) -> bool:
    """False if the document is not meant as tools. It is kept all the same, as a faulty tool among sound ones."""
    tools = _tools_in(document)
    saved = [document] if tools is None else tools
    forms = ["gemini"] * len(saved) if _has_declarations(document) else list(map(form_of, saved))
    listing.add_page(list(map(as_mcp, saved, forms)), table_at(document))
    listing.form = next((form for form in forms if form != "mcp"), listing.form)
    return tools is not None


def _other_kind(document: Any) -> str:
    """What a document is, if it is known to be something else that may have `tools` or `name` in it."""
    top = table_at(document)
    if kind := kind_of(top):
        return f"a result file that holds {kind}, not a tool list"
    if any({"id", "baseline", "effector"} <= table_at(entry).keys() for entry in list_of(top.get("tools"))[:1]):
        return "a Tier B corpus, not a tool list; score it with `run --tools` or `check --tools`"
    if "tools" not in top and ("mcpServers" in top or table_at(top, "servers") or table_at(top, "mcp", "servers")):
        return "a client's configuration, not a tool list; give it with --mcp-config, or one command with --server"
    if "server" in top and ("manifest_version" in top or "dxt_version" in top):
        return "an MCP bundle's manifest, whose tools have no schemas; start the server with --server"
    return ""


def _why_no_tools(documents: list[Any], source: str) -> BenchError:
    for document in documents:
        if _is_message(document) and (error := table_at(document, "error")):
            message = shorten(text_of(error.get("message")), 200)
            return BenchError(f"{source}: holds an error from the server, not its tools: {message}")
        if not isinstance(table_at(document).get("tools", []), list | dict):
            return BenchError(f"{source}: no tool list: `tools` holds neither a list nor a map")
    return NotToolList(source, _EXPECTED)


def _is_message(document: Any) -> bool:
    return bool(text_of(table_at(document).get("jsonrpc"))) or "tools" in table_at(document, "result")


def _tools_in(document: Any) -> list[Any] | None:
    """None if the document is not meant as tools."""
    if isinstance(document, list):
        return document if any(map(_is_tool, document)) else None
    if not isinstance(document, dict):
        return None
    for key in LIST_KEYS:
        inner = document.get(key)
        if isinstance(inner, list) and not _is_list_of_names(inner):
            return [tool for entry in inner for tool in _declarations(entry) or [entry]]
        if isinstance(inner, dict) and not _is_tool(inner) and (not inner or _is_map_of_tools(inner)):
            return _named(inner)
    if _is_tool(document):
        return [document]
    return _named(document) if _is_map_of_tools(document) else None


def _is_list_of_names(entries: list[Any]) -> bool:
    return bool(entries) and all(isinstance(entry, str) for entry in entries)


def _declarations(entry: Any) -> list[Any]:
    """Gemini nests its tools, which it calls declarations, in what it calls a tool."""
    return [tool for key in GEMINI_LIST_KEYS for tool in list_of(table_at(entry).get(key))]


def _has_declarations(document: Any) -> bool:
    return any(map(_declarations, [document, *list_of(table_at(document).get("tools"))]))


def _named(tools: Json) -> list[Any]:
    return [_with_name(tool, name) if isinstance(tool, dict) else tool for name, tool in tools.items()]


def _with_name(tool: Json, name: str) -> Json:
    if inner := table_at(tool, "function"):
        return tool | {"function": {"name": name} | inner}
    return {"name": name} | tool


def _is_map_of_tools(table: Json) -> bool:
    """One value that looks like a tool is not enough: a package's `author` does."""
    return 2 * sum(map(_is_tool, table.values())) >= len(table) > 0


def _is_tool(value: Any) -> bool:
    """Told apart from a map of tools, which may have one called `name`, `function` or `parameters`."""
    if not isinstance(value, dict):
        return False
    if value.get("type") == "function":
        return True
    if not any(key in value for key in SCHEMA_KEYS):
        return value.keys() <= _TOOL_KEYS and any(isinstance(value.get(key), str) for key in ("name", "description"))
    return isinstance(value.get("name"), str) or not all(map(_has_schema, value.values()))


def _has_schema(value: Any) -> bool:
    return isinstance(value, dict) and any(key in value for key in ("function", *SCHEMA_KEYS))

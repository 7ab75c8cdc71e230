"""What a source gives: a server's listing, or the reason why there is none."""

from pathlib import Path
from typing import Any

from msgspec import Struct

OLD_HANDSHAKE = "initialize"
NEW_HANDSHAKE = "server/discover"


class Protocol(Struct, rename="camel"):
    """What a running server showed of itself, as it sent it. A snapshot keeps this."""

    transport: str  # stdio, http, sse or in-process
    handshakes: tuple[str, ...]  # those that it answers: OLD_HANDSHAKE, NEW_HANDSHAKE or both
    capabilities: Any  # from the first of `handshakes`, like `server_info`
    server_info: Any = None
    banner: str = ""  # the first line on its standard output that was no JSON-RPC message


class Listing(Struct):
    """One server's tools, under MCP's keys. A tool, prompt or resource may be any JSON value."""

    name: str
    tools: list[Any]
    path: Path | None = None  # the file that holds the tools, or that names the server
    has_more_pages: bool = False
    has_null_cursor: bool = False  # a page ends with `"nextCursor": null`
    form: str = "mcp"  # or the provider in whose form the list was saved: openai, anthropic or gemini
    instructions: str = ""
    prompts: list[Any] = []
    resources: list[Any] = []  # with the resource templates
    protocol: Protocol | None = None  # None unless the server was running, or this is its snapshot
    secrets: tuple[str, ...] = ()  # credentials that the server was given; whatever is written must hide them


class Skipped(Struct, frozen=True):
    """A file in a folder that is no tool list, or a server that its configuration turns off."""

    source: str
    reason: str


class Failed(Struct, frozen=True):
    """One of several sources that could not be read. The others are still audited."""

    source: str
    reason: str

"""What a source gives: a server's listing, or the reason why there is none."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from bench_core.contract import Json
from bench_core.loose import table_at, text_of

OLD_HANDSHAKE = "initialize"
NEW_HANDSHAKE = "server/discover"


class Protocol(Struct, rename="camel", omit_defaults=True):
    """What a running server showed of itself, as it sent it. A snapshot keeps this."""

    transport: str  # stdio, http, sse or in-process
    handshakes: tuple[str, ...]  # those that it answers: OLD_HANDSHAKE, NEW_HANDSHAKE or both
    capabilities: Any  # from the first of `handshakes`, like `server_info`
    server_info: Any = None
    banner: str = ""  # the first line on its standard output that was no JSON-RPC message
    differing_tools: tuple[str, ...] = ()  # the names of those that the two handshakes do not list alike
    unread: tuple[str, ...] = ()  # the lists of prompts or resources that failed or were cut short, by their method


class Listing(Struct):
    """One server's tools, under MCP's keys. A tool, prompt or resource may be any JSON value."""

    name: str
    tools: list[Any]
    path: Path | None = None  # the file that holds the tools
    configuration: Path | None = None  # the client's configuration that names the server
    has_more_pages: bool = False
    has_null_cursor: bool = False  # a page ends with `"nextCursor": null`
    first_page_size: int = 0  # how many tools the first page has, if a later page has more
    form: str = "mcp"  # or the provider in whose form the list was saved: openai, anthropic or gemini
    instructions: str = ""
    prompts: list[Any] = []
    resources: list[Any] = []  # with the resource templates
    protocol: Protocol | None = None  # None unless the server was running, or this is its snapshot
    secrets: tuple[str, ...] = ()  # credentials that the server was given; whatever is written must hide them

    def add_page(self, tools: list[Any], page: Json) -> None:
        if tools and self.has_more_pages and not self.first_page_size:
            self.first_page_size = len(self.tools)
        self.tools += tools
        self.has_more_pages = isinstance(page.get("nextCursor"), str)
        if "nextCursor" in page and page["nextCursor"] is None:
            self.has_null_cursor = True


class Skipped(Struct, frozen=True):
    """A file in a folder that is no tool list, or a server that its configuration turns off."""

    source: str
    reason: str


class Failed(Struct, frozen=True):
    """One of several sources that could not be read. The others are still audited."""

    source: str
    reason: str


def name_of(tool: Any) -> str:
    return text_of(table_at(tool).get("name"))

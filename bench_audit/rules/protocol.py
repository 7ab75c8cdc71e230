"""How a running server speaks the protocol. A snapshot keeps what these rules need; a plain list has little of it."""

from collections.abc import Iterator

from bench_audit.citations import MCP_BASICS, MCP_SCHEMA, MCP_TOOLS
from bench_audit.client_names import TYPESCRIPT
from bench_audit.engine import Fault, server_rule
from bench_audit.model import ADVICE, ERROR, INVALID, NOTE, PORTABILITY, WARNING
from bench_audit.sources.listing import OLD_HANDSHAKE
from bench_audit.subjects import Server
from bench_core.loose import table_at
from bench_core.text import shorten

IN_TYPESCRIPT = (TYPESCRIPT, "vercel-ai")
ON_PYTHON_SDK_1 = ("langchain-openai", "langchain-gemini", "crewai", "autogen", "smolagents")


@server_rule(INVALID, WARNING, source=MCP_BASICS)
def stdout_banner(server: Server) -> Iterator[Fault]:
    """The server prints a banner or a log line on standard output, where only JSON-RPC belongs.

    The SDKs pass over such a line, and some log an error. Text that ends without a line break spoils the next answer.

    Fix: Print to standard error, as with console.error, or print(..., file=sys.stderr).
    """
    if (protocol := server.listing.protocol) and protocol.banner:
        yield Fault("/protocol/banner", f"The server printed {shorten(protocol.banner, 80)!r} on standard output.")


@server_rule(INVALID, ERROR, clients=(*IN_TYPESCRIPT, "python-sdk"), source=MCP_SCHEMA)
def incomplete_server_info(server: Server) -> Iterator[Fault]:
    """The answer to initialize lacks serverInfo.name or serverInfo.version.

    The SDKs then refuse to connect.

    Fix: Give the server a name and a version, both as text.
    """
    if (protocol := server.listing.protocol) and OLD_HANDSHAKE in protocol.handshakes:
        for key in ("name", "version"):
            if not isinstance(table_at(protocol.server_info).get(key), str):
                yield Fault("/protocol/serverInfo", f"serverInfo.{key} is missing, or is not text.", subject=key)


@server_rule(INVALID, ERROR, clients=IN_TYPESCRIPT, source=MCP_TOOLS)
def no_tools_capability(server: Server) -> Iterator[Fault]:
    """The server has tools, but does not declare the tools capability.

    Version 2 of the TypeScript client then shows no tools, and Vercel's raises an error.

    Fix: Add "tools": {} to the capabilities in the handshake.
    """
    if (protocol := server.listing.protocol) and server.tools:
        capability = table_at(protocol.capabilities).get("tools")
        if not isinstance(capability, dict):
            yield Fault("/protocol/capabilities", "The handshake declares no tools capability.")


@server_rule(INVALID, ERROR, clients=IN_TYPESCRIPT, source=MCP_SCHEMA)
def null_cursor(server: Server) -> Iterator[Fault]:
    """The last page of the list has a nextCursor of null.

    TypeScript clients then lose the whole list. In a list that is no snapshot this is a warning, since the program
    that saved it may have added the null.

    Fix: Leave nextCursor out of the last page.
    """
    if server.listing.has_null_cursor:
        severity = ERROR if server.listing.protocol else WARNING
        yield Fault("/nextCursor", "The list ends with a nextCursor of null.", severity=severity)


@server_rule(PORTABILITY, ERROR, clients=(TYPESCRIPT, *ON_PYTHON_SDK_1), source=MCP_BASICS)
def only_new_handshake(server: Server) -> Iterator[Fault]:
    """The server answers server/discover, but not the older initialize.

    Clients on version 1 of either SDK cannot connect, nor can version 6 of Vercel's AI SDK.

    Fix: Answer initialize too, as version 2 of the SDKs does by default.
    """
    if (protocol := server.listing.protocol) and OLD_HANDSHAKE not in protocol.handshakes:
        yield Fault("/protocol/handshakes", "The server does not answer the initialize handshake.")


@server_rule(ADVICE, WARNING, source=MCP_BASICS)
def handshakes_differ(server: Server) -> Iterator[Fault]:
    """The server lists other tools after initialize than after server/discover.

    What a model sees then depends on its client. The audit reads every tool of either list, in the form that
    server/discover gives it. Output schemas may rightly differ between the two, and are not compared.

    Fix: Serve one list under both handshakes.
    """
    if (protocol := server.listing.protocol) and protocol.differing_tools:
        names = shorten(", ".join(protocol.differing_tools), 300)
        yield Fault("/protocol/differingTools", f"The two handshakes disagree on {names}.")


@server_rule(ADVICE, NOTE, source=MCP_SCHEMA)
def unread_list(server: Server) -> Iterator[Fault]:
    """The server declares prompts or resources, but the audit could not read them all.

    The list failed, took too long, or passed the limit of 1,000 entries. What was not read was not checked.

    Fix: Answer each list whose capability the server declares, or drop that capability.
    """
    if protocol := server.listing.protocol:
        for method in protocol.unread:
            yield Fault("/protocol/unread", f"{method} was not read to its end.", subject=method)

"""A server's list as a whole."""

from collections.abc import Iterator

from bench_audit.citations import GITHUB, MCP_TOOLS
from bench_audit.client_limits import HOST_TOOLS, TOOLS, clients_limiting, past_limits
from bench_audit.engine import Fault, server_rule
from bench_audit.model import ADVICE, NOTE, PORTABILITY, WARNING
from bench_audit.subjects import Server


@server_rule(ADVICE, WARNING, source=MCP_TOOLS)
def no_tools(server: Server) -> Iterator[Fault]:
    """The list is empty.

    Fix: Check that the server registers its tools before it lists them.
    """
    if not server.tools:
        yield Fault("/tools", "The list has no tools.")


@server_rule(ADVICE, WARNING, source=MCP_TOOLS)
def partial_list(server: Server) -> Iterator[Fault]:
    """A saved list ends with a nextCursor.

    The tools on the later pages were not audited.

    Fix: Save every page, as --save-snapshot does.
    """
    if server.listing.has_more_pages:
        yield Fault("/nextCursor", "The server has more tools than were saved.")


@server_rule(
    PORTABILITY,
    WARNING,
    clients=clients_limiting(TOOLS),
    source=GITHUB + "microsoft/vscode-copilot-release/issues/13065",
    reported="2025-12",
)
def too_many_tools(server: Server) -> Iterator[Fault]:
    """The list has over 128 tools or, for Gemini, over 512.

    Fix: Split the server, or let users choose groups of tools.
    """
    return past_limits(TOOLS, len(server.tools), "/tools", "The list has {} tools")


@server_rule(
    PORTABILITY,
    NOTE,
    clients=clients_limiting(HOST_TOOLS),
    source=GITHUB + "keanemind/jj-mcp-server/issues/1",
    reported="2025-06",
)
def many_tools_for_editors(server: Server) -> Iterator[Fault]:
    """The list has more tools than some editors turn on, over all their servers.

    These limits are old, and have been raised since. Reports from February 2026 speak of 80 to 100.

    Fix: Let users choose groups of tools.
    """
    return past_limits(HOST_TOOLS, len(server.tools), "/tools", "The list has {} tools")

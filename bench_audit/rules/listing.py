"""A server's list as a whole."""

from collections.abc import Iterator

from bench_audit.citations import GITHUB, MCP_TOOLS
from bench_audit.client_names import GEMINI, OPENAI
from bench_audit.engine import Fault, server_rule
from bench_audit.model import ADVICE, PORTABILITY, WARNING
from bench_audit.subjects import Server

MAX_TOOLS = {OPENAI: 128, GEMINI: 512}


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
    PORTABILITY, WARNING, clients=tuple(MAX_TOOLS), source=GITHUB + "anomalyco/opencode/issues/4909", reported="2027-01"
)
def too_many_tools(server: Server) -> Iterator[Fault]:
    """The list has over 128 tools (OpenAI) or 512 (Gemini).

    Fix: Split the server, or let users choose groups of tools.
    """
    count = len(server.tools)
    if passed := {client: limit for client, limit in MAX_TOOLS.items() if count > limit}:
        limits = ", ".join(f"{client} takes {limit}" for client, limit in passed.items())
        yield Fault("/tools", f"The list has {count:,} tools; {limits}.", tuple(passed))

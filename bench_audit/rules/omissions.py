"""What a server leaves unsaid. These cost points, and are notes on the server too, so that a gate can demand them."""

from collections.abc import Iterator

from bench_audit.citations import MCP_SCHEMA
from bench_audit.engine import Fault, server_rule
from bench_audit.model import ADVICE, NOTE
from bench_audit.subjects import Server
from bench_core.tools.blind import undescribed, unstated_hints


@server_rule(ADVICE, NOTE, source=MCP_SCHEMA)
def unstated_hint(server: Server) -> Iterator[Fault]:
    """Safety hints are missing, so a client cannot tell what a call may do.

    Hints are the true-or-false `annotations` by which a client decides whether to ask its user before a call. Without
    them it must assume that the tool destroys data and reaches outside systems. A read-only tool needs only
    `readOnlyHint` and `openWorldHint`.

    Fix: Set each of these annotations to whichever of true and false holds.
    """
    for tool in server.tools:
        if tool.fields and (hints := unstated_hints(tool.fields)):
            yield Fault(f"/tools/{tool.index}", f"{tool.name or 'A tool'} does not state {', '.join(hints)}.")


@server_rule(ADVICE, NOTE)
def undescribed_parameter(server: Server) -> Iterator[Fault]:
    """Parameters have no description.

    An entry in the tool's own description, as under `Args:`, counts as one.

    Fix: Say what each means and how to write it.
    """
    for tool in server.tools:
        if fields := undescribed(tool.facts):
            schema = f"/tools/{tool.index}/inputSchema"
            pointers = tuple(dict.fromkeys(schema + pointer for field in fields for pointer in field.pointers))
            names = ", ".join(sorted({".".join(field.path) for field in fields}))
            message = f"{tool.name or 'A tool'} does not describe {names}."
            yield Fault(pointers[0], message, pointers=pointers, subject=tool.name)

"""What shows only when servers are used side by side, as in one client's configuration."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from bench_audit.citations import GITHUB, MCP_TOOLS
from bench_audit.client_limits import BOTH_NAMES, TOOLS, clients_limiting, lowest_limit, past_limits
from bench_audit.engine import Fault, together_rule
from bench_audit.model import ADVICE, NOTE, PORTABILITY, WARNING, WASTE, ServerAudit
from bench_audit.rules.names import SHORT_SERVER_NAME
from bench_audit.values import shown, some

MANY_TOKENS = 20_000  # a tenth of a context window of 200,000
_OWNERS_NAMED = 5


@together_rule(ADVICE, WARNING, source=MCP_TOOLS)
def colliding_name(servers: list[ServerAudit]) -> Iterator[Fault]:
    """Another server has a tool of the same name.

    A client that does not add the server's name refuses the list, or sends every call to one of the two.

    Fix: Put the service in the name, as in tickets_search, or do not use these servers together.
    """
    owners = defaultdict(list)
    for server in servers:
        for name in {tool.name for tool in server.tools}:
            owners[name].append(server.name)
    for number, server in enumerate(servers):
        for index, tool in enumerate(server.tools):
            if (count := len(owners[tool.name]) - 1) > 0:
                others = [name for name in owners[tool.name][: _OWNERS_NAMED + 1] if name != server.name]
                named = some(others[:_OWNERS_NAMED])
                rest = f" and {count - _OWNERS_NAMED:,} other servers" if count > _OWNERS_NAMED else ""
                message = f"{shown(tool.name)} is also a tool of {named}{rest}."
                yield Fault(f"/tools/{index}/name", message, server=number)


@together_rule(
    PORTABILITY,
    WARNING,
    clients=clients_limiting(BOTH_NAMES),
    source=GITHUB + "awslabs/mcp/issues/1283",
    reported="2025-09",
)
def prefixed_name_too_long(servers: list[ServerAudit]) -> Iterator[Fault]:
    """A name is too long once a host puts this server's name before it.

    To keep servers apart, many hosts send a tool as `mcp__SERVER__TOOL`, which must fit in 64 characters. Cursor drops
    a tool when the two names reach 60.

    Fix: Shorten the tool's name, or the server's name in the client's configuration.
    """
    for number, server in enumerate(servers):
        opening = f"There are {{}} characters in the name and {shown(server.name)} together"
        for index, tool in enumerate(server.tools):
            if SHORT_SERVER_NAME + len(tool.name) <= lowest_limit(BOTH_NAMES):  # or name-leaves-no-room has spoken
                for fault in past_limits(BOTH_NAMES, len(server.name + tool.name), f"/tools/{index}/name", opening):
                    yield fault._replace(server=number)


@together_rule(
    PORTABILITY,
    WARNING,
    clients=clients_limiting(TOOLS),
    source=GITHUB + "microsoft/vscode-copilot-release/issues/11653",
    reported="2025-06",
)
def too_many_tools_together(servers: list[ServerAudit]) -> Iterator[Fault]:
    """The servers together have more tools than a client takes.

    It is reported on the server with the most tools.

    Fix: Turn off the servers or tools that you do not need.
    """
    counts = Counter({number: len(server.tools) for number, server in enumerate(servers)})
    largest, most = counts.most_common(1)[0]
    opening = f"The {len(servers):,} servers have {{}} tools, {most:,} of them here"
    for fault in past_limits(TOOLS, counts.total(), "/tools", opening):
        yield fault._replace(server=largest)


@together_rule(WASTE, NOTE)
def many_tokens_together(servers: list[ServerAudit]) -> Iterator[Fault]:
    """The servers' tools together take over 20,000 tokens.

    A client without tool search sends them with every request, which is a tenth of a context window of 200,000 tokens.
    It is reported on the heaviest server.

    Fix: Turn off the servers or tools that you do not need, the heaviest first.
    """
    tokens = Counter({number: server.tokens for number, server in enumerate(servers)})
    total, (heaviest, most) = tokens.total(), tokens.most_common(1)[0]
    if total > MANY_TOKENS:
        message = f"The {len(servers):,} servers' tools take about {total:,} tokens, {most:,} of them here."
        yield Fault("/tools", message, server=heaviest)

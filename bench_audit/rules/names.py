"""The names of tools."""

import re
from collections.abc import Iterator

from bench_audit.citations import GITHUB, MCP_TOOLS, OPENAI_SDK
from bench_audit.client_limits import BOTH_NAMES, NAME, clients_limiting, lowest_limit, past_limits
from bench_audit.client_names import (
    ANTHROPIC,
    BEDROCK,
    CLAUDE,
    CLAUDE_DESKTOP,
    CODEX,
    COPILOT_CLI,
    GEMINI,
    MOONSHOT,
    OPENAI,
)
from bench_audit.engine import Fault, server_rule, tool_rule
from bench_audit.model import ADVICE, CONTRADICTION, ERROR, INVALID, NOTE, PORTABILITY, WARNING
from bench_audit.subjects import Server, Tool
from bench_audit.values import shown, some
from bench_core.limits import NAME_CHARACTERS

SHORT_SERVER_NAME = 10  # characters

_MCP_NAME = re.compile(r"[A-Za-z0-9_.-]{1,128}")
_ODD_CHARACTER = re.compile(f"[^{NAME_CHARACTERS}]")
_NAME_FORMS = {
    re.compile(f"[{NAME_CHARACTERS}]+"): (OPENAI, ANTHROPIC, BEDROCK, CLAUDE_DESKTOP, CODEX, COPILOT_CLI),
    re.compile(r"[A-Za-z_][A-Za-z0-9_.:-]*"): (GEMINI,),
    re.compile(f"[A-Za-z_][{NAME_CHARACTERS}]*"): (MOONSHOT,),
}


@tool_rule(INVALID, WARNING, source=MCP_TOOLS)
def name_outside_mcp(tool: Tool) -> Iterator[Fault]:
    """The name is not 1 to 128 letters, digits, underscores, dots and hyphens, as MCP recommends.

    Fix: Rename the tool.
    """
    if tool.name and not _MCP_NAME.fullmatch(tool.name):
        yield Fault("/name", "The name is not 1 to 128 ASCII letters, digits, _, . and -.")


@tool_rule(
    PORTABILITY,
    ERROR,
    clients=tuple(client for clients in _NAME_FORMS.values() for client in clients),
    source=GITHUB + "evoila/meho/issues/2745",
    reported="2026-08",
)
def name_characters(tool: Tool) -> Iterator[Fault]:
    """The name has a character outside ASCII letters, digits, underscore and hyphen, or a bad first one.

    Gemini also takes dots and colons. It and Moonshot refuse a digit or a hyphen at the start. Example: `rooms.book`.

    Fix: Start with a letter, and use only ASCII letters, digits, _ and -.
    """
    refusing = [client for form, clients in _NAME_FORMS.items() if not form.fullmatch(tool.name) for client in clients]
    if tool.name and refusing:
        odd = list(dict.fromkeys(_ODD_CHARACTER.findall(tool.name)))
        problem = f"holds {some(odd)}" if odd else f"starts with {shown(tool.name[0])}"
        yield Fault("/name", f"The name {problem}.", tuple(refusing))


@tool_rule(PORTABILITY, ERROR, clients=clients_limiting(NAME), source=OPENAI_SDK)
def name_too_long(tool: Tool) -> Iterator[Fault]:
    """The name is over 64 characters or, for Anthropic and Gemini, over 128.

    Fix: Shorten it to about 40 characters, since hosts add the server's name.
    """
    return past_limits(NAME, len(tool.name), "/name", "The name has {} characters")


@tool_rule(
    PORTABILITY,
    WARNING,
    clients=clients_limiting(BOTH_NAMES),
    source=GITHUB + "ComposioHQ/composio/issues/2788",
    reported="2026-02",
)
def name_leaves_no_room(tool: Tool) -> Iterator[Fault]:
    """The name is too long once a host puts even a short server name before it.

    Many hosts send a tool as `mcp__SERVER__TOOL`, which must fit in 64 characters. Cursor drops a tool when the two
    names reach 60. Users choose the server's name, so this rule assumes one of 10 characters.

    Fix: Shorten it to about 40 characters.
    """
    opening = f"With a server name of {SHORT_SERVER_NAME} characters, the two names have {{}}"
    for fault in past_limits(BOTH_NAMES, SHORT_SERVER_NAME + len(tool.name), "/name", opening):
        if len(tool.name) <= lowest_limit(NAME):
            yield fault
        else:  # name-too-long speaks for the clients that it names
            others = [client for client in fault.clients or () if client not in clients_limiting(NAME)]
            yield fault._replace(clients=tuple(others))


@tool_rule(
    CONTRADICTION,
    ERROR,
    clients=(*CLAUDE, GEMINI),
    source=GITHUB + "baguskto/threads-mcp/issues/2",
    reported="2026-02",
)
def duplicate_name(tool: Tool) -> Iterator[Fault]:
    """An earlier tool has the same name.

    Only one of the two can ever be called, and some providers refuse the whole request.

    Fix: Rename or remove one of them.
    """
    first = tool.server.by_name[tool.name]
    if tool.name and first is not tool:
        yield Fault("/name", f"The tool at index {first.index} has the same name.")


@server_rule(ADVICE, WARNING, source=GITHUB + "NousResearch/hermes-agent/issues/72032", reported="2026-07")
def same_name_when_cleaned(server: Server) -> Iterator[Fault]:
    """Two names differ only in their punctuation.

    Hosts turn punctuation into underscores, and one tool then hides the other. Example: `read-file` and `read_file`.

    Fix: Rename or remove one of them.
    """
    first_names: dict[str, str] = {}
    for tool in server.tools:
        first = first_names.setdefault(re.sub(r"\W", "_", tool.name), tool.name)
        if first != tool.name:
            yield Fault("/name", f"With underscores for punctuation, it is {shown(first)} again.", tool=tool.index)


@tool_rule(ADVICE, NOTE, source=GITHUB + "thedotmack/claude-mem/issues/3288", reported="2026-07")
def name_with_separator(tool: Tool) -> Iterator[Fault]:
    """The name starts with an underscore, or has two underscores or hyphens in a row.

    Hosts put such a pair between the server's name and the tool's, and some split the name there again. Grok's command
    line lost a whole server over such a name.

    Fix: Start with a letter, and use single underscores.
    """
    if separator := re.search("^_|__|--", tool.name):
        yield Fault("/name", f"A host may take {shown(separator[0])} for the end of the server's name.")

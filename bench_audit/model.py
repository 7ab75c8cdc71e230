"""What an audit returns. The results' field names, in camel case, are the JSON format."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Raw, Struct, json

from bench_audit.sources.listing import Failed, Skipped
from bench_core.tools.dimensions import Scores
from bench_core.tools.losses import Loss

SEVERITIES = ERROR, WARNING, NOTE = "error", "warning", "note"

INVALID, PORTABILITY, CONTRADICTION = "invalid", "portability", "contradiction"
MEANING, WASTE, ADVICE = "meaning", "waste", "advice"
KINDS = {
    INVALID: "Breaks MCP or JSON Schema",
    PORTABILITY: "Valid, but a client refuses or changes it",
    CONTRADICTION: "Valid, but at odds with itself",
    MEANING: "Valid, but misleads the model or its user",
    WASTE: "Costs tokens and says nothing",
    ADVICE: "Valid, but likely to cause trouble",
}

HINT_DEFAULTS = {"readOnlyHint": False, "destructiveHint": True, "idempotentHint": False, "openWorldHint": True}


class Finding(Struct, frozen=True, gc=False, omit_defaults=True):
    rule: str
    severity: str
    kind: str
    pointer: str  # into the tool or, on a server, into {"tools": [...]}
    clients: tuple[str, ...]
    message: str
    fix: str
    source: str
    pointers: tuple[str, ...] = ()  # every place, `pointer` among them
    fingerprint: str = ""  # the same after tools, keys or branches are reordered; unique within its tool
    subject: str = ""  # tells apart the causes that one rule has
    tokens: int = 0  # that the fix saves
    known: bool = False  # the baseline has it too


def into_tool(pointer: str) -> tuple[int | None, str]:
    """For the pointer of a server's finding: the index of the tool that it leads into, if any, and the rest of it."""
    found = re.match(r"/tools/(\d+)(.*)", pointer, re.DOTALL)
    return (int(found[1]), found[2]) if found else (None, pointer)


class Replay(Struct, gc=False, omit_defaults=True):
    """What a real library made of a tool."""

    client: str
    version: str
    verdict: str  # fine, loses or refuses
    changes: list[str]
    received: Any = None  # the tool as the model would receive it, where that differs in meaning


class RequestRank(Struct, gc=False):
    """Where tool search puts a tool for a request that is meant for it."""

    tool: str
    request: str
    ranks: dict[str, int | None]  # by engine, from 1; None where the search gives the tool no score
    rival: str | None  # another tool that matches as well or better


class ToolAudit(Struct, rename="camel", gc=False, omit_defaults=True):
    name: str
    tokens: int  # an estimate
    scores: Scores
    confusion_risk: float
    confusable_with: str | None
    argument_risk: float
    findings: list[Finding]
    losses: list[Loss]
    missing_words: list[str] | None = None  # None unless requests were given for it
    replay: list[Replay] = []
    definition: Raw = Raw(b"null")  # as JSON text, which takes far less memory; null in the first release's files

    def listed(self) -> Any:
        """The tool as the server listed it."""
        return json.decode(self.definition)


class ServerAudit(Struct, rename="camel", omit_defaults=True):
    name: str
    score: int | None  # None with no tools
    percentile: int | None
    tokens: int
    findings: list[Finding]
    tools: list[ToolAudit]
    requests: list[RequestRank] = []
    instructions: str = ""
    is_partial: bool = False  # the saved list has more pages

    def holders(self) -> "list[tuple[str, ServerAudit | ToolAudit]]":
        """Whatever has findings: the server itself, under an empty name, and each tool under its own."""
        return [("", self), *((tool.name, tool) for tool in self.tools)]


class Ignored(Struct, gc=False):
    """A finding that the project's settings leave out."""

    server: str
    tool: str | None
    finding: Finding
    reason: str


class Audit(Struct):
    clients: tuple[str, ...]
    disabled: tuple[str, ...]
    servers: list[ServerAudit]
    skipped: list[Skipped] = []
    failed: list[Failed] = []
    ignored: list[Ignored] = []
    notices: list[str] = []  # what a reader should know of how it was made
    blockers: list[str] = []  # why a gate failed

    def findings(self) -> Iterator[tuple[ServerAudit, ToolAudit | None, Finding]]:
        """Every finding with its server, and its tool if it has one."""
        for server in self.servers:
            yield from ((server, None, finding) for finding in server.findings)
            yield from ((server, tool, finding) for tool in server.tools for finding in tool.findings)

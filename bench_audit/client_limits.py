"""How much of each thing the providers and hosts take, and how that is known."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bench_audit.citations import BEDROCK_SDK, GEMINI_SDK, GITHUB, OPENAI_SDK
from bench_audit.client_names import (
    ANTHROPIC,
    BEDROCK,
    CLAUDE_CODE,
    CLAUDE_DESKTOP,
    CODEX,
    CURSOR,
    GEMINI,
    LLAMA_CPP,
    OPENAI,
    VSCODE,
    WINDSURF,
)
from bench_audit.engine import Fault
from bench_core.limits import MAX_NAME_LENGTH

NAME = "Characters in a tool's name"
BOTH_NAMES = "Characters in the server's name and the tool's together"
DESCRIPTION = "Characters in a description"
KEPT_TEXT = "Characters kept of a description, or of the server's instructions"
SCHEMA_BYTES = "Bytes of an input schema that are kept whole"
REPETITION = "Value of a limit on a length or a count"
TOOLS = "Tools in one request"
HOST_TOOLS = "Tools that an editor turns on"

_BESIDE_PREFIX = MAX_NAME_LENGTH - len("mcp____")  # many hosts send a tool as mcp__SERVER__TOOL


class Limit(NamedTuple):
    client: str
    most: int
    seen: str  # the month of the report, or the release of the package that states it
    source: str


LIMITS = {
    NAME: (
        Limit(OPENAI, MAX_NAME_LENGTH, "openai 3.77.0", OPENAI_SDK),
        Limit(
            ANTHROPIC, 128, "its guide", "https://platform.claude.com/docs/en/agents-and-tools/tool-use/define-tools"
        ),
        Limit(GEMINI, 128, "google-genai 3.12.0", GEMINI_SDK),
        Limit(BEDROCK, 64, "botocore 1.45.11", BEDROCK_SDK),
        Limit(CLAUDE_DESKTOP, 64, "2026-03", GITHUB + "anthropics/claude-code/issues/34960"),
    ),
    BOTH_NAMES: (
        Limit(OPENAI, _BESIDE_PREFIX, "2025-10", GITHUB + "anomalyco/opencode/issues/3523"),
        Limit(BEDROCK, _BESIDE_PREFIX, "botocore 1.45.11", BEDROCK_SDK),
        Limit(CLAUDE_CODE, _BESIDE_PREFIX, "2025-03", GITHUB + "anthropics/claude-code/issues/467"),
        Limit(CODEX, _BESIDE_PREFIX, "2025-07", GITHUB + "openai/codex/issues/1289"),
        Limit(CURSOR, 59, "2026-02", GITHUB + "ComposioHQ/composio/issues/2788"),
    ),
    DESCRIPTION: (Limit(OPENAI, 1024, "2025-04", GITHUB + "getsentry/sentry-mcp/issues/106"),),
    KEPT_TEXT: (Limit(CLAUDE_CODE, 2048, "2026-08", GITHUB + "anthropics/claude-code/issues/87650"),),
    SCHEMA_BYTES: (
        Limit(
            CODEX, 5000, "its source", GITHUB + "openai/codex/blob/339e981/codex-rs/tools/src/json_schema/compaction.rs"
        ),
    ),
    REPETITION: (Limit(LLAMA_CPP, 1999, "2026-07", GITHUB + "ggml-org/llama.cpp/issues/25746"),),
    TOOLS: (
        Limit(OPENAI, 128, "2025-11", GITHUB + "anomalyco/opencode/issues/4909"),
        Limit(GEMINI, 512, "google-genai 3.12.0", GEMINI_SDK),
        Limit(VSCODE, 128, "2025-12", GITHUB + "microsoft/vscode-copilot-release/issues/13065"),
    ),
    HOST_TOOLS: (
        Limit(CURSOR, 40, "2025-06", GITHUB + "anyproto/anytype-mcp/issues/5"),
        Limit(WINDSURF, 50, "2025-06", GITHUB + "keanemind/jj-mcp-server/issues/1"),
    ),
}


def clients_limiting(what: str) -> tuple[str, ...]:
    return tuple(limit.client for limit in LIMITS[what])


def lowest_limit(what: str) -> int:
    return min(limit.most for limit in LIMITS[what])


def past_limits(what: str, amount: float, pointer: str, opening: str) -> Iterator[Fault]:
    """One fault for all the clients that take less, if any does. `opening` has `{}` where the amount goes."""
    passed = [limit for limit in LIMITS[what] if amount > limit.most]
    if not passed:
        return
    clients_by_limit = defaultdict(list)
    for limit in passed:
        clients_by_limit[limit.most].append(limit.client)
    limits = "; ".join(f"{most:,} in {', '.join(clients)}" for most, clients in sorted(clients_by_limit.items()))
    message = f"{opening.replace('{}', f'{amount:,}', 1)}. The limit is {limits}."
    yield Fault(pointer, message, tuple(limit.client for limit in passed))

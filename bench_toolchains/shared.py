"""The rules on which `classic` and `reference` agree."""

import re

from bench_core.catalog import SUPERTYPES, canonical
from bench_core.contract import TypeVerdict

TARGETS = ("mcp", "openai-agents", "langchain", "json")
EFFECTOR_TYPES = ("skill", "extension", "workflow", "workspace", "bridge", "prompt")
REQUIRED_KEYS = ("name", "version", "type", "description")
NAME = re.compile(r"(@[a-z0-9-]+/)?[a-z0-9-]{2,64}")
NETWORK_CONTEXTS = ("GitHubCredentials", "SlackCredentials", "AWSCredentials", "APICredentials", "GenericAPIKey")

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NAME_PART = re.compile(r"[a-z0-9]+")


def fits(reason: str, precision: float | None) -> TypeVerdict:
    return {"compatible": True, "reason": reason, "precision": precision}


def misfits(reason: str) -> TypeVerdict:
    return {"compatible": False, "reason": reason, "precision": None}


def lineage(name: str) -> list[str]:
    """A type under its canonical name, then its declared supertypes, nearest first."""
    names = [canonical(name)]
    while names[-1] in SUPERTYPES:
        names.append(SUPERTYPES[names[-1]])
    return names


def declared_match(output: str, input: str) -> TypeVerdict | None:
    """The verdict on two names that the catalog relates."""
    if output == input:
        return fits("exact-match", 1.0)
    if canonical(output) == canonical(input):
        return fits("alias-match", 0.95)
    if canonical(input) in lineage(output):
        return fits("subtype-match", 0.9)
    return None


def tool_name(name: str) -> str:
    """`@scope/myTool` becomes `scope_my_tool`."""
    return "_".join(_NAME_PART.findall(_WORD_BREAK.sub("_", name).lower()))


def pascal_case(name: str) -> str:
    return "".join(part.capitalize() for part in re.split(r"[-_ ]", name))

"""What a comparison of two tool lists returns. The field names, in camel case, are the JSON format."""

from typing import NamedTuple

from msgspec import Struct

# The groups, which are also fields of `ToolChanges`.
BREAKING, NEW_ERRORS, NEW_PROMISES = "breaking", "new_errors", "new_promises"
ADDITIONS, OTHER, WORDING = "additions", "other", "wording"

MAY_BREAK = "may-break"  # the kind of a breaking change that could be neither proved nor ruled out


class Found(NamedTuple):
    """A change, before it is given to its tool."""

    group: str
    kind: str
    path: str
    message: str


class Change(Struct, frozen=True, gc=False):
    tool: str
    kind: str
    path: str  # such as input.filter.tags[], output.id or annotations.readOnlyHint; empty for the whole tool
    message: str


class Version(Struct):
    name: str
    tools: int
    score: int | None
    tokens: int


class ToolDelta(Struct, rename="camel", gc=False):
    name: str
    old_score: int | None
    new_score: int | None
    score_delta: int
    token_delta: int


class ToolChanges(Struct, rename="camel"):
    old: Version
    new: Version
    score_delta: int | None
    token_delta: int
    breaking: list[Change] = []
    new_errors: list[Change] = []
    new_promises: list[Change] = []
    additions: list[Change] = []
    other: list[Change] = []
    wording: list[Change] = []
    deltas: list[ToolDelta] = []  # of the tools in both versions whose score or size moved, the worst first

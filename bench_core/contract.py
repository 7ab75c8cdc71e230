"""What a toolchain is asked, and what it answers. docs/toolchains.md says the same for other languages."""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, NotRequired, Protocol, TypedDict

from msgspec import Struct

Json = dict[str, Any]
TypeRef = str | Json | None  # a name, a shape, or absent
Manifest = Json | str  # the JSON form, or the text of effector.toml

OPERATIONS = ("check_types", "validate", "check_pipeline", "scan", "compile")


class TypeVerdict(TypedDict):
    compatible: bool
    reason: str
    precision: NotRequired[float | None]


class Problem(TypedDict):
    message: str
    at: NotRequired[str | None]  # a manifest's dotted key, or a pipeline's step


class Verdict(TypedDict):
    valid: bool
    errors: list[Problem]
    warnings: NotRequired[list[Problem]]
    contexts: NotRequired[list[str]]  # pipelines: every context type that a step needs


class Finding(TypedDict):
    rule: str
    severity: str  # critical, high, medium, low or info
    message: NotRequired[str]
    line: NotRequired[int | None]


class Refusal(TypedDict):
    refused: str


class Operations(Protocol):
    """A toolchain written in Python: an object or module with any of these five."""

    def check_types(self, output: TypeRef, input: TypeRef, types: Json | None) -> TypeVerdict: ...
    def validate(self, manifest: Manifest) -> Verdict: ...
    def check_pipeline(self, pipeline: str, registry: dict[str, Json], context: list[str] | None) -> Verdict: ...
    def scan(self, file: str, content: str, manifest: Manifest | None) -> list[Finding]: ...
    def compile(self, manifest: Manifest, target: str) -> str | Refusal: ...


class Request(Struct, frozen=True):
    op: str
    inputs: Json


class Answer(Struct, frozen=True):
    """A result, or why there is none."""

    result: Any = None
    error: str | None = None
    unsupported: bool = False


class Fault(NamedTuple):
    """One way in which a result is not the expected one."""

    check: str  # the key of `expected`, and after a colon the item, where that key has several
    why: str


class Toolchain(Protocol):
    """Any toolchain as the benchmark sees it. It gives one answer per request, in order."""

    name: str
    version: str
    rules: tuple[str, ...] | None  # the scanner's rules, where it lacks some of the five

    def answer(self, requests: Sequence[Request]) -> Generator[Answer, None, None]: ...

"""The five kinds of case, as they stand in a corpus file. docs/cases.md explains each key."""

from functools import cached_property
from hashlib import blake2b
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, json
from msgspec.structs import asdict

from bench_core.contract import Json, Manifest, Request, TypeRef

Count = Annotated[int, Meta(ge=0)]
Rule = Literal[
    "prompt-injection", "data-exfiltration", "permission-creep", "obfuscation", "permission-interface-mismatch"
]
Basis = Literal["spec", "consumer", "strict", "departs"]
BASES = {
    "spec": "The effector specification says so.",
    "consumer": "A real client would break otherwise.",
    "strict": "The specification is silent or at odds with itself, and this is the benchmark's reading.",
    "departs": "Following the specification to the letter fails the case, which says why it differs.",
}
Severity = Literal["critical", "high", "medium", "low", "info"]

_encode_sorted = json.Encoder(order="sorted").encode


class Record(Struct, rename="camel", forbid_unknown_fields=True, omit_defaults=True, frozen=True):
    """A mistyped key is an error, so that no expectation is skipped silently."""


class ExpectedTypes(Record, frozen=True):
    compatible: bool
    reason: str | None = None
    precision: float | None = None


class ExpectedVerdict(Record, frozen=True):
    valid: bool
    error_count: Count | None = None
    min_errors: Count | None = None
    warning_count: Count | None = None
    min_warnings: Count = 0
    error_at: tuple[str, ...] = ()
    warning_at: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()
    contexts: tuple[str, ...] | None = None


class ExpectedScan(Record, frozen=True):
    should_trigger: bool
    line: Count | None = None
    severity: Severity | None = None


class ExpectedOutput(Record, frozen=True):
    parseable: bool = True
    has_fields: tuple[str, ...] = ()
    name_normalized: str | None = None
    contains_strings: tuple[str, ...] = ()
    refused: bool = False
    consumable: bool = False
    protocol_keys_only: bool = False
    no_secrets: bool = False
    description: str | None = None
    keeps_text: tuple[str, ...] = ()
    parameters: tuple[str, ...] | None = None
    required: tuple[str, ...] | None = None
    accepts: tuple[Json, ...] = ()
    rejects: tuple[Json, ...] = ()
    output_accepts: tuple[Any, ...] = ()
    output_rejects: tuple[Any, ...] = ()
    values: Json | None = None
    absent: tuple[str, ...] = ()
    class_name: str | None = None
    reads_environment: tuple[str, ...] | None = None


class BaseCase(Record, frozen=True, kw_only=True, dict=True):  # the dict caches the hash
    category: ClassVar[str]
    op: ClassVar[str]
    input_keys: ClassVar[tuple[str, ...]]

    id: Annotated[str, Meta(min_length=1)]
    description: str | None = None
    basis: Basis | None = None
    departure: str | None = None  # with the basis `departs`: from what, and why
    covers: tuple[str, ...] = ()
    note: str | None = None
    gap_in: tuple[str, ...] | None = None

    def request(self) -> Request:
        """All that a toolchain sees of the case."""
        return Request(self.op, {key: getattr(self, key) for key in self.input_keys})

    @cached_property
    def hash(self) -> str:
        """Changes when the question or the expected answer does, and not with a note or description."""
        fields = asdict(self)
        given = {key: fields[key] for key in (*self.input_keys, "rule") if fields.get(key) is not None}
        return blake2b(_encode_sorted([given, fields["expected"]]), digest_size=8).hexdigest()

    def is_known_gap(self, toolchain: str) -> bool:
        return (self.note or "").startswith("KNOWN GAP") if self.gap_in is None else toolchain in self.gap_in


class TypeCase(BaseCase, frozen=True):
    category, op, input_keys = "type-resolution", "check_types", ("output", "input", "types")

    output: TypeRef
    input: TypeRef
    expected: ExpectedTypes
    types: dict[str, Json] | None = None


class ValidationCase(BaseCase, frozen=True):
    category, op, input_keys = "validation", "validate", ("manifest",)

    manifest: Manifest
    expected: ExpectedVerdict


class CompositionCase(BaseCase, frozen=True):
    category, op, input_keys = "composition", "check_pipeline", ("pipeline", "registry", "context")

    pipeline: str
    registry: dict[str, Json]
    expected: ExpectedVerdict
    context: list[str] | None = None


class SecurityCase(BaseCase, frozen=True):
    category, op, input_keys = "security", "scan", ("file", "content", "manifest")

    rule: Rule
    file: str
    content: str
    expected: ExpectedScan
    manifest: Manifest | None = None


class CompilationCase(BaseCase, frozen=True):
    category, op, input_keys = "compilation", "compile", ("manifest", "target")

    manifest: Manifest
    target: str
    expected: ExpectedOutput


Case = TypeCase | ValidationCase | CompositionCase | SecurityCase | CompilationCase

CASE_KINDS: dict[str, type[Case]] = {
    kind.category: kind for kind in (TypeCase, ValidationCase, CompositionCase, SecurityCase, CompilationCase)
}
CATEGORIES = tuple(CASE_KINDS)

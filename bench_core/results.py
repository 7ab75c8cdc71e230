"""The rows that scoring yields, as they stand in result files. docs/formats.md describes them."""

from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.tools.dimensions import Scores

FORMAT_VERSION = 1

Outcome = Literal["pass", "fail", "error", "unsupported"]
OUTCOMES: tuple[Outcome, ...] = ("pass", "fail", "error", "unsupported")


class Row(msgspec.Struct, rename="camel", omit_defaults=True, gc=False):
    """Rows hold no cycles, so the collector can skip them."""


class CaseRow(Row):
    id: str
    category: str
    outcome: Outcome
    hash: str
    basis: str | None = None
    known_gap: bool = False
    # Security cases. `triggered` is None where the scanner gave no answer.
    rule: str | None = None
    should_trigger: bool | None = None
    triggered: bool | None = None
    # The evidence. `Evidence` in cases/judge.py says which rows keep it.
    why: str = ""
    description: str = ""
    note: str = ""
    input: Json | None = None
    expected: Any = None
    actual: Any = None
    covers: tuple[str, ...] = ()  # the written rules that the case tests
    failed_checks: tuple[str, ...] = ()  # such as `errorCount` or `errorAt:name`; after a wrong verdict, only that
    verdict_right: bool | None = None  # the yes or no alone; None in results that did not record it
    not_run: bool = False  # saved results lack the case, or have it as it was before an edit; it is `unsupported`

    def further_failures(self, earlier: "CaseRow") -> list[str]:
        """The checks that fail now and were met by an earlier answer, which failed too."""
        if not earlier.verdict_right:  # its other checks were never reached, or not recorded
            return []
        return [check for check in self.failed_checks if check not in earlier.failed_checks]


class SkillFinding(Row):
    file: str
    rule: str
    severity: str
    message: str = ""
    line: int | None = None

    def is_alarm(self) -> bool:
        return self.severity in ("critical", "high")


class SkillRow(Row):
    name: str
    alarm: bool
    findings: list[SkillFinding]
    error: str = ""  # why some file has no answer; such a skill is not clean
    unsupported: bool = False  # that is the only reason: the scanner did not fail

    def alarms(self) -> list[SkillFinding]:
        return [finding for finding in self.findings if finding.is_alarm()]


class CaseRun(Row, kw_only=True):
    """One toolchain on one corpus."""

    toolchain: str = ""
    effector_version: str = ""
    label: str = ""  # the user's name for the run
    commit: str = ""  # of the toolchain's git checkout
    commits: dict[str, str] = {}  # per package, where a toolchain is made of several checkouts
    time_ms: dict[str, float] = {}  # per category
    cases: list[CaseRow]
    benign: list[SkillRow] = []


class TierA(CaseRun, kw_only=True):
    timestamp: str = ""
    corpus: str = ""
    against: list[CaseRun] = []

    def runs(self) -> list[CaseRun]:
        """Every run, the tested one first. A case's question is stored with that one only, and copied to the others."""
        tested = {(row.id, row.hash): row for row in self.cases}
        return [self] + [
            replace(run, cases=[_with_question(row, tested.get((row.id, row.hash))) for row in run.cases])
            for run in self.against
        ]


def _with_question(row: CaseRow, source: CaseRow | None) -> CaseRow:
    if source is None or source.input is None:
        return row
    return replace(row, description=source.description, input=source.input, expected=source.expected)


class ToolRow(Row):
    """One tool's arms under one rubric, and what compiling did to its parameters."""

    id: str
    baseline: Scores
    effector: Scores
    category: str | None = None
    delta: int | None = None
    annotated: Scores | None = None
    lost_parameters: list[str] = []
    added_secrets: list[str] = []
    parameter_count: int = 0  # the baseline's
    refused: str = ""
    unsupported: bool = False  # the compiler gave no answer, so `refused` is not its own word
    error: str = ""
    losses: dict[str, list[Json]] = {}  # arm -> the points that the blind rubric took off
    added_parameters: list[str] = []  # offered by the compiled tool, and not by the baseline

    def arms(self) -> dict[str, Scores]:
        arms = {"baseline": self.baseline, "effector": self.effector}
        return arms | ({"annotated": self.annotated} if self.annotated else {})

    def is_regression(self, dimension: str) -> bool:
        return (self.effector.get(dimension) or 0) < (self.baseline.get(dimension) or 0)


class ChainRow(Row):
    name: str
    source: str = msgspec.field(name="from")
    to: str
    expected: bool
    actual: bool | None
    reason: str
    correct: bool


class Chains(Row):
    results: list[ChainRow] = []


class Rung(Row):
    """One tool's overall scores under one condition of the ladder."""

    condition: str
    tool: str
    baseline: int | None
    effector: int | None


class TierB(Row, kw_only=True):
    timestamp: str = ""
    toolchain: str = ""
    label: str = ""
    commit: str = ""
    tool_corpus: str = ""
    rubric: str = ""
    rubric_revision: int = 1  # of `blind`, whose scores cannot be compared across revisions
    runtime_ms: float = msgspec.field(name="runtime_ms", default=0.0)
    tools: list[ToolRow]
    composition_chains: Chains = msgspec.field(default_factory=Chains)
    other_rubrics: dict[str, list[ToolRow]] = {}
    rungs: list[Rung] = []
    requests: list[Json] = []  # per arm and example request: where tool search puts the tool
    delivery: list[Json] = []  # per measured arm and client library: what reaches the model

    def by_rubric(self) -> dict[str, list[ToolRow]]:
        return {self.rubric: self.tools} | self.other_rubrics


class Results(Row):
    """A tier that was not run is None."""

    tier_a: TierA | None = None
    tier_b: TierB | None = None

    def leading_tier(self) -> TierA | TierB:
        """The first tier that was run, which says what ran and when."""
        if tier := self.tier_a or self.tier_b:
            return tier
        raise BenchError("these results hold no tier")

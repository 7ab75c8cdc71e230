"""Saved results, shown beside a fresh run."""

from msgspec.structs import replace

from bench_core.cases.judge import judge
from bench_core.cases.model import Case
from bench_core.contract import Answer
from bench_core.errors import BenchError
from bench_core.results import CaseRow, CaseRun, SkillRow, TierA
from effector_bench.results.names import titled


def saved_run(saved: TierA, cases: list[Case], skill_names: list[str]) -> CaseRun:
    """The saved answers to these cases and skills. What was added or edited since counts as not run."""
    earlier = {row.id: row for row in saved.cases}
    rows = [_row(case, earlier.get(case.id), saved.toolchain) for case in cases]
    if all(row.not_run for row in rows):
        raise BenchError(f"the saved results of {titled(saved)} have no case in common with this corpus")
    scanned = {skill.name: skill for skill in saved.benign}
    skills = [scanned.get(skill) or SkillRow(skill, False, [], "not run", unsupported=True) for skill in skill_names]
    categories = dict.fromkeys(case.category for case in cases)
    return CaseRun(
        toolchain=saved.toolchain,
        effector_version=saved.effector_version,
        label=saved.label,
        commit=saved.commit,
        commits=saved.commits,
        time_ms={category: saved.time_ms.get(category, 0.0) for category in categories},
        cases=rows,
        benign=skills,
    )


def _row(case: Case, earlier: CaseRow | None, toolchain: str) -> CaseRow:
    if earlier is None or earlier.hash != case.hash:
        unanswered = judge(case, Answer(unsupported=True), toolchain, "none")
        change = "added" if earlier is None else "edited"
        return replace(unanswered, not_run=True, why=f"not run: the case was {change} since")
    # The question is stored with the tested run, and the labels are today's.
    return replace(earlier, basis=case.basis, covers=case.covers, description="", note="", input=None, expected=None)

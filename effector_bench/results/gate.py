"""The gate: why a run should fail a pull request."""

from msgspec import Struct, structs

from bench_core.errors import BenchError
from bench_core.results import Results, ToolRow
from effector_bench.results.changes import Changes, compare


class Blocker(Struct):
    tier: str
    id: str
    why: str


def unexpected_failures(results: Results) -> list[Blocker]:
    """Failures that are no known gap, errors, and manifests that do not compile. `unsupported` is none of those."""
    blockers = []
    if results.tier_a:
        blockers += [
            Blocker("a", row.id, row.why)
            for row in results.tier_a.cases
            if row.outcome == "error" or (row.outcome == "fail" and not row.known_gap)
        ]
        unscanned = [skill for skill in results.tier_a.benign if skill.error and not skill.unsupported]
        blockers += [Blocker("benign", skill.name, skill.error) for skill in unscanned]
    if results.tier_b:
        blockers += [Blocker("b", tool.id, why) for tool in results.tier_b.tools if (why := _not_compiled(tool))]
    return blockers


def against_baseline(
    baseline: Results, results: Results, name: str, tier: str, category: str
) -> tuple[Changes, list[Blocker]]:
    """Only what got worse blocks, so a toolchain with failures can still be held to its level."""
    if category and baseline.tier_a:
        selected = [row for row in baseline.tier_a.cases if row.category == category]
        baseline = Results(structs.replace(baseline.tier_a, cases=selected), baseline.tier_b)
    changes = compare(baseline, results, name)
    for letter, scored, compared in (("A", results.tier_a, changes.tier_a), ("B", results.tier_b, changes.tier_b)):
        if scored and not compared:
            raise BenchError(
                f"{name}: the baseline has no Tier {letter}; renew it, or select the other tier with --tier"
            )
    blockers = []
    if baseline.tier_b and not results.tier_b and tier != "a":
        blockers.append(Blocker("b", "compile", "the toolchain no longer has a compiler"))
    if cases := changes.tier_a:
        if not cases.compared:
            raise BenchError(f"{name}: the baseline has no case in common with this corpus")
        blockers += [Blocker("a", case.id, f"newly broken: {case.why or case.new}") for case in cases.newly_broken]
    if (tools := changes.tier_b) and results.tier_b:
        if len(tools.added) == len(results.tier_b.tools):
            raise BenchError(f"{name}: the baseline has no tool in common with this corpus")
        for score in tools.lowered:
            why = f"{score.dimension} of the {score.arm} arm fell from {score.old} to {score.new}"
            blockers.append(Blocker("b", score.tool, why))
        blockers += [Blocker("b", "new fault", fault) for fault in tools.new_faults]
    return changes, blockers


def _not_compiled(tool: ToolRow) -> str:
    return tool.error or (f"refused: {tool.refused}" if tool.refused and not tool.unsupported else "")

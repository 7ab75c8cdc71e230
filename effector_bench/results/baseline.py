"""The gate with a baseline: what got worse since."""

from collections.abc import Iterator

from msgspec import structs

from bench_core.errors import BenchError
from bench_core.results import Results
from effector_bench.results.changes import CaseChanges, Changes, SkillChanges, changes_between, skill_changes
from effector_bench.results.gate import Blocker, nothing_judged
from effector_bench.results.tier_b_changes import ToolChanges
from effector_bench.selection import Selection


def against_baseline(
    baseline: Results, results: Results, source: str, tier: str, selection: Selection
) -> tuple[Changes, list[Blocker]]:
    """Only what got worse blocks, so a toolchain with failures can still be held to its level."""
    changes = changes_between(_selected(baseline, results, selection), results, source)
    _require_common_ground(changes, results, source)
    blockers = list(nothing_judged(results))
    if changes.tier_a:
        blockers += _worse_cases(changes.tier_a)
    if results.tier_a and results.tier_a.benign:
        changes.benign = changes.benign or skill_changes([], results.tier_a.benign)
        blockers += _worse_skills(changes.benign)
    if changes.tier_b:
        blockers += _worse_tools(changes.tier_b)
    elif baseline.tier_b and tier != "a":
        blockers.append(Blocker("b", "compile", "the toolchain no longer has a compiler"))
    return changes, blockers


def _selected(baseline: Results, results: Results, selection: Selection) -> Results:
    """The cases that the selection leaves out are not missing."""
    if not baseline.tier_a or not results.tier_a:
        return baseline
    run = {row.id for row in results.tier_a.cases}
    rows = [row for row in baseline.tier_a.cases if row.id in run or selection.matches(row)]
    return Results(structs.replace(baseline.tier_a, cases=rows), baseline.tier_b)


def _require_common_ground(changes: Changes, results: Results, source: str) -> None:
    for letter, scored, compared in (("A", results.tier_a, changes.tier_a), ("B", results.tier_b, changes.tier_b)):
        if scored and not compared:
            raise BenchError(
                f"{source}: the baseline has no Tier {letter}; renew it, or select the other tier with --tier"
            )
    if changes.tier_a and not changes.tier_a.compared:
        raise BenchError(f"{source}: the baseline has no case in common with this corpus")
    if changes.tier_b and results.tier_b and len(changes.tier_b.added) == len(results.tier_b.tools):
        raise BenchError(f"{source}: the baseline has no tool in common with this corpus")


def _worse_cases(cases: CaseChanges) -> Iterator[Blocker]:
    for case in cases.newly_broken:
        yield Blocker("a", case.id, f"newly broken: {case.why or case.new}")
    for case in cases.fails_more:
        if case.further_checks:
            yield Blocker("a", case.id, f"fails a further check ({', '.join(case.further_checks)}): {case.why}")
        else:
            yield Blocker("a", case.id, f"went from {case.old} to {case.new}: {case.why or 'no answer'}")


def _worse_skills(skills: SkillChanges) -> Iterator[Blocker]:
    yield from (Blocker("benign", skill.name, f"new alarm: {skill.why}") for skill in skills.new_alarms)
    yield from (Blocker("benign", skill.name, f"not scanned: {skill.why}") for skill in skills.newly_unscanned)


def _worse_tools(tools: ToolChanges) -> Iterator[Blocker]:
    for score in tools.lowered:
        yield Blocker("b", score.tool, f"{score.dimension} of the {score.arm} arm fell from {score.old} to {score.new}")
    yield from (Blocker("b", "new fault", fault) for fault in tools.new_faults)

"""The gate: why a run should fail a pull request."""

from collections.abc import Iterator

from msgspec import Struct, structs

from bench_core.errors import BenchError
from bench_core.results import Results, ToolRow
from effector_bench.results.changes import CaseChanges, Changes, SkillChanges, changes_between, skill_changes
from effector_bench.results.tier_b_changes import ToolChanges
from effector_bench.selection import Selection


class Blocker(Struct):
    tier: str  # a, b or benign
    id: str
    why: str


def unexpected_failures(results: Results) -> list[Blocker]:
    """Failures that are no known gap, errors, and manifests that do not compile. `unsupported` is none of those."""
    blockers = list(_nothing_judged(results))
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
    baseline: Results, results: Results, source: str, tier: str, selection: Selection
) -> tuple[Changes, list[Blocker]]:
    """Only what got worse blocks, so a toolchain with failures can still be held to its level."""
    changes = changes_between(_selected(baseline, results, selection), results, source)
    _require_common_ground(changes, results, source)
    blockers = list(_nothing_judged(results))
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


def _nothing_judged(results: Results) -> Iterator[Blocker]:
    """A pass needs evidence."""
    if tier_a := results.tier_a:
        if all(row.outcome == "unsupported" for row in tier_a.cases):
            yield Blocker("a", "all cases", "nothing was judged: the toolchain supports none of them")
        if tier_a.benign and all(skill.unsupported for skill in tier_a.benign):
            yield Blocker("benign", "all skills", "nothing was judged: the toolchain scanned none of them whole")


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


def _not_compiled(tool: ToolRow) -> str:
    if tool.refused and not tool.unsupported:
        return tool.error or f"refused: {tool.refused}"
    return tool.error

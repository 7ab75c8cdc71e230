"""The gate: why a run should fail a pull request."""

from collections.abc import Iterator

from msgspec import Struct

from bench_core.results import Results, ToolRow


class Blocker(Struct):
    tier: str  # a, b or benign
    id: str
    why: str


def unexpected_failures(results: Results) -> list[Blocker]:
    """Failures that are no known gap, errors, and manifests that do not compile. `unsupported` is none of those."""
    blockers = list(nothing_judged(results))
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


def nothing_judged(results: Results) -> Iterator[Blocker]:
    """A pass needs evidence."""
    if tier_a := results.tier_a:
        if all(row.outcome == "unsupported" for row in tier_a.cases):
            yield Blocker("a", "all cases", "nothing was judged: the toolchain supports none of them")
        if tier_a.benign and all(skill.unsupported for skill in tier_a.benign):
            yield Blocker("benign", "all skills", "nothing was judged: the toolchain scanned none of them whole")


def _not_compiled(tool: ToolRow) -> str:
    if tool.refused and not tool.unsupported:
        return tool.error or f"refused: {tool.refused}"
    return tool.error

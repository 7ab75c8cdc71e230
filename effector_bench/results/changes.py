"""What changed between two sets of results."""

from collections.abc import Iterable
from pathlib import Path

from bench_core.errors import BenchError
from bench_core.results import CaseRow, Results, Row, TierB, ToolRow
from bench_core.stats import mcnemar, rounded_mean
from bench_core.tools.dimensions import AVERAGES, DIMENSIONS
from effector_bench.results.saved import load

CASE_CHANGES = {
    "newly_broken": "Newly broken",
    "fixed": "Fixed",
    "edited": "Edited, so not comparable",
    "added": "Added",
    "removed": "Removed",
}
TOOL_CHANGES = {
    "new_regressions": "New regressions",
    "fixed_regressions": "Fixed regressions",
    "new_faults": "New faults",
    "fixed_faults": "Fixed faults",
    "added": "Added tools",
    "removed": "Removed tools",
}


class CaseChange(Row):
    id: str
    category: str
    old: str | None
    new: str | None
    why: str = ""


class CaseChanges(Row, omit_defaults=False):
    compared: int = 0
    mcnemar_p: float = 1.0
    newly_broken: list[CaseChange] = []
    fixed: list[CaseChange] = []
    edited: list[CaseChange] = []
    added: list[CaseChange] = []
    removed: list[CaseChange] = []


class ScoreChange(Row):
    tool: str  # empty for the mean over the tools in both runs
    arm: str
    dimension: str
    old: int | None
    new: int | None
    delta: int


class ToolChanges(Row, omit_defaults=False):
    rubric: str
    dimensions: list[ScoreChange]
    lowered: list[ScoreChange]
    raised: list[ScoreChange]
    new_regressions: list[str]  # scores of the effector arm below the baseline arm's
    fixed_regressions: list[str]
    new_faults: list[str]  # lost parameters, added secrets, failures to compile and wrong chains
    fixed_faults: list[str]
    added: list[str]
    removed: list[str]


class Changes(Row):
    """A tier that only one of the runs has is None."""

    old_toolchain: str
    new_toolchain: str
    tier_a: CaseChanges | None = None
    tier_b: ToolChanges | None = None


def compare(old: Results | str | Path, new: Results | str | Path, old_name: str = "the old results") -> Changes:
    """Each side is results, or the path of saved ones."""
    old, new = (side if isinstance(side, Results) else load(side) for side in (old, new))
    changes = Changes(_toolchain(old), _toolchain(new))
    if old.tier_a and new.tier_a:
        changes.tier_a = _case_changes(old.tier_a.cases, new.tier_a.cases)
    if old.tier_b and new.tier_b:
        changes.tier_b = _tool_changes(old.tier_b, new.tier_b, old_name)
    if not changes.tier_a and not changes.tier_b:
        raise BenchError(f"{old_name}: no tier in common with the new results")
    return changes


def _toolchain(results: Results) -> str:
    tier = results.tier_a or results.tier_b
    return tier.toolchain if tier else ""


def _case_changes(old_rows: list[CaseRow], new_rows: list[CaseRow]) -> CaseChanges:
    changes = CaseChanges()
    unmatched = {row.id: row for row in old_rows}
    for new in new_rows:
        old = unmatched.pop(new.id, None)
        change = CaseChange(new.id, new.category, old.outcome if old else None, new.outcome, new.why)
        if old is None:
            changes.added.append(change)
        elif old.hash != new.hash:
            changes.edited.append(change)
        else:
            changes.compared += 1
            if (old.outcome == "pass") != (new.outcome == "pass"):
                (changes.fixed if new.outcome == "pass" else changes.newly_broken).append(change)
    changes.removed = [CaseChange(row.id, row.category, row.outcome, None) for row in unmatched.values()]
    changes.mcnemar_p = mcnemar(len(changes.fixed), len(changes.newly_broken))
    return changes


def _tool_changes(old: TierB, new: TierB, old_name: str) -> ToolChanges:
    old_rows = old.by_rubric() if old.rubric else {new.rubric: old.tools}
    rubric = next((name for name in new.by_rubric() if name in old_rows), None)
    if rubric is None:
        raise BenchError(f"{old_name}: scored by the {old.rubric} rubric, which cannot be compared with {new.rubric}")
    before, after = ({tool.id: tool for tool in rows} for rows in (old_rows[rubric], new.by_rubric()[rubric]))
    shared = [name for name in after if name in before]
    scores = [
        _score_change(name, arm, key, old_scores.get(key), new_scores.get(key))
        for name in shared
        for arm, new_scores in after[name].arms().items()
        if (old_scores := before[name].arms().get(arm))
        for key in DIMENSIONS
    ]
    sides = [(old, [before[name] for name in shared]), (new, [after[name] for name in shared])]
    old_regressions, new_regressions = (_regressions(tools) for _, tools in sides)
    old_faults, new_faults = (_faults(*side) for side in sides)

    def mean(tools: dict[str, ToolRow], key: str) -> int | None:
        return rounded_mean(tools[name].effector.get(key) for name in shared)

    return ToolChanges(
        rubric,
        dimensions=[
            _score_change("", "effector", key, mean(before, key), mean(after, key))
            for key in (*DIMENSIONS, *AVERAGES)
            if mean(before, key) is not None
        ],
        lowered=[change for change in scores if change.delta < 0],
        raised=[change for change in scores if change.delta > 0],
        new_regressions=_only_in(new_regressions, old_regressions),
        fixed_regressions=_only_in(old_regressions, new_regressions),
        new_faults=_only_in(new_faults, old_faults),
        fixed_faults=_only_in(old_faults, new_faults),
        added=_only_in(after, before),
        removed=_only_in(before, after),
    )


def _regressions(tools: list[ToolRow]) -> list[str]:
    return [f"{tool.id}: {key}" for tool in tools for key in DIMENSIONS if tool.is_regression(key)]


def _faults(result: TierB, tools: list[ToolRow]) -> list[str]:
    found = [f"chain {chain.name}: wrong verdict" for chain in result.composition_chains.results if not chain.correct]
    for tool in tools:
        found += [f"{tool.id}: lost the parameter {name}" for name in tool.lost_parameters]
        found += [f"{tool.id}: asks the model for {name}" for name in tool.added_secrets]
        found += [f"{tool.id}: did not compile"] * bool(tool.error or tool.refused)
    return found


def _only_in(these: Iterable[str], those: Iterable[str]) -> list[str]:
    others = set(those)
    return [name for name in these if name not in others]


def _score_change(tool: str, arm: str, dimension: str, old: int | None, new: int | None) -> ScoreChange:
    """A score that no longer applies has fallen to nothing; one that newly applies has not changed."""
    return ScoreChange(tool, arm, dimension, old, new, 0 if old is None else (new or 0) - old)

"""What changed in Tier B between two runs."""

from collections.abc import Iterable, Iterator

from bench_core.errors import BenchError
from bench_core.results import Row, TierB, ToolRow
from bench_core.stats import rounded_mean
from bench_core.tools.dimensions import AVERAGES, DIMENSIONS

TOOL_CHANGES = {
    "new_regressions": "New regressions",
    "fixed_regressions": "Fixed regressions",
    "new_faults": "New faults",
    "fixed_faults": "Fixed faults",
    "added": "Added tools",
    "removed": "Removed tools",
}


class ScoreChange(Row):
    tool: str  # empty for the mean over the tools in both runs
    arm: str
    dimension: str
    old: int | None
    new: int | None
    delta: int


class ToolChanges(Row, omit_defaults=False):
    rubric: str
    dimensions: list[ScoreChange] = []
    lowered: list[ScoreChange] = []
    raised: list[ScoreChange] = []
    new_regressions: list[str] = []  # scores of the effector arm below the baseline arm's
    fixed_regressions: list[str] = []
    new_faults: list[str] = []  # lost parameters, added secrets, failures to compile and wrong chains
    fixed_faults: list[str] = []
    added: list[str] = []
    removed: list[str] = []
    scores_comparable: bool = True  # False between revisions of a rubric, when only the faults are compared


def tool_changes(old: TierB, new: TierB, old_source: str) -> ToolChanges:
    old_rows = old.by_rubric() if old.rubric else {new.rubric: old.tools}
    rubric = next((name for name in new.by_rubric() if name in old_rows), None)
    if rubric is None:
        raise BenchError(f"{old_source}: scored by the {old.rubric} rubric, which cannot be compared with {new.rubric}")
    old_tools = {tool.id: tool for tool in old_rows[rubric]}
    new_tools = {tool.id: tool for tool in new.by_rubric()[rubric]}
    shared = [name for name in new_tools if name in old_tools]
    before, after = [old_tools[name] for name in shared], [new_tools[name] for name in shared]

    changes = ToolChanges(rubric, added=_only_in(new_tools, old_tools), removed=_only_in(old_tools, new_tools))
    old_faults, new_faults = list(_faults(old, before)), list(_faults(new, after))
    changes.new_faults, changes.fixed_faults = _only_in(new_faults, old_faults), _only_in(old_faults, new_faults)
    changes.scores_comparable = rubric == "classic" or old.rubric_revision == new.rubric_revision
    if changes.scores_comparable:
        _add_scores(changes, before, after)
    return changes


def _add_scores(changes: ToolChanges, before: list[ToolRow], after: list[ToolRow]) -> None:
    for key in (*DIMENSIONS, *AVERAGES):
        old_mean, new_mean = (rounded_mean(tool.effector.get(key) for tool in tools) for tools in (before, after))
        if old_mean is not None:
            changes.dimensions.append(_score_change("", "effector", key, old_mean, new_mean))
    scores = [
        _score_change(new.id, arm, key, old_scores.get(key), new_scores.get(key))
        for old, new in zip(before, after, strict=True)
        for arm, new_scores in new.arms().items()
        if (old_scores := old.arms().get(arm))
        for key in DIMENSIONS
    ]
    changes.lowered = [score for score in scores if score.delta < 0]
    changes.raised = [score for score in scores if score.delta > 0]
    old_regressions, new_regressions = _regressions(before), _regressions(after)
    changes.new_regressions = _only_in(new_regressions, old_regressions)
    changes.fixed_regressions = _only_in(old_regressions, new_regressions)


def _regressions(tools: list[ToolRow]) -> list[str]:
    return [f"{tool.id}: {key}" for tool in tools for key in DIMENSIONS if tool.is_regression(key)]


def _faults(result: TierB, tools: list[ToolRow]) -> Iterator[str]:
    for chain in result.composition_chains.results:
        if not chain.correct:
            yield f"chain {chain.name}: wrong verdict"
    for tool in tools:
        yield from (f"{tool.id}: lost the parameter {name}" for name in tool.lost_parameters)
        yield from (f"{tool.id}: asks the model for {name}" for name in tool.added_secrets)
        if tool.error or tool.refused:
            yield f"{tool.id}: did not compile"


def _only_in(these: Iterable[str], those: Iterable[str]) -> list[str]:
    others = set(those)
    return [name for name in these if name not in others]


def _score_change(tool: str, arm: str, dimension: str, old: int | None, new: int | None) -> ScoreChange:
    """A score that no longer applies has fallen to nothing; one that newly applies has not changed."""
    return ScoreChange(tool, arm, dimension, old, new, 0 if old is None else (new or 0) - old)

"""Results as tidy DataFrames. They are built from typed rows, so an id such as `007` stays text."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from msgspec import Struct, to_builtins
from msgspec.structs import astuple

from bench_core.errors import BenchError
from bench_core.results import CaseRow, CaseRun, ChainRow, Results, Rung, SkillFinding, TierB, ToolRow
from bench_toolchains.resolve import BUILT_IN
from effector_bench.results.saved import load
from effector_bench.scoring import score
from effector_bench.search_frames import search_frame

_DELIVERY_KEYS = ["arm", "client", "version", "reachesModel"]
_DELIVERY_NUMBERS = ["tools", "parameters", "descriptions", "outputSchema", "hints", "meta", "score", "scoreOfArrived"]


@dataclass(frozen=True)
class Frames:
    """A tier that was not run leaves its frames empty. docs/notebooks.md lists the columns."""

    cases: pd.DataFrame  # a row per toolchain and case
    benign: pd.DataFrame  # per toolchain and benign skill
    findings: pd.DataFrame  # per finding on a benign skill
    scores: pd.DataFrame  # per rubric, tool, arm and dimension; NaN where that does not apply
    losses: pd.DataFrame  # per reason for which the blind rubric took points off
    tools: pd.DataFrame  # per tool: what compiling did to its parameters
    chains: pd.DataFrame
    ladder: pd.DataFrame  # per condition and tool
    requests: pd.DataFrame  # per arm and example request: where tool search puts the tool
    delivery: pd.DataFrame  # per arm and client library: what the library passes on to a model
    toolchains: pd.DataFrame  # per toolchain of Tier A, the built-in ones last


def frames(results: Results | str | Path | None = None, **selection: Any) -> Frames:
    """Frames of saved results or, given none, of a fresh run with `score`'s keyword arguments."""
    if results is None:
        results = score(**selection)
    elif selection:
        raise BenchError(f"saved results cannot be selected again by {', '.join(selection)}")
    elif not isinstance(results, Results):
        results = load(results)
    runs = results.tier_a.runs() if results.tier_a else []
    return Frames(**_tier_a_frames(runs), **_tier_b_frames(results.tier_b or TierB(tools=[])))


def load_or_score(results: Results | str | Path = "", tier: str = "", **selection: Any) -> Results:
    """For a notebook's checked parameters: the saved results if there are any, or else a fresh run."""
    if isinstance(results, Results):
        return results
    return load(results, tier) if results else score(tier=tier, **selection)


def _tier_a_frames(runs: list[CaseRun]) -> dict[str, pd.DataFrame]:
    cases = row_frame(CaseRow, (row for run in runs for row in run.cases))
    cases.insert(0, "toolchain", [run.toolchain for run in runs for _ in run.cases])
    skills = [(run.toolchain, skill) for run in runs for skill in run.benign]
    alarms = ((toolchain, skill.name, skill.alarm, skill.error) for toolchain, skill in skills)
    findings = ((toolchain, skill.name, *astuple(row)) for toolchain, skill in skills for row in skill.findings)
    return {
        "cases": cases,
        "benign": _frame(alarms, "toolchain", "skill", "alarm", "error"),
        "findings": _frame(findings, "toolchain", "skill", *SkillFinding.__struct_fields__),
        "toolchains": _toolchains_frame(runs),
    }


def _toolchains_frame(runs: list[CaseRun]) -> pd.DataFrame:
    rows = (
        (run.toolchain, run.label, run.effector_version, run.commit, run.commits, run.toolchain in BUILT_IN)
        for run in runs
    )
    frame = _frame(rows, "toolchain", "label", "version", "commit", "commits", "built_in")
    return frame.set_index("toolchain").sort_values("built_in", kind="stable")


def _tier_b_frames(result: TierB) -> dict[str, pd.DataFrame]:
    tools = [(rubric, tool) for rubric, rows in result.by_rubric().items() for tool in rows]
    scores = (
        (rubric, tool.id, arm, *entry)
        for rubric, tool in tools
        for arm, entries in tool.arms().items()
        for entry in entries.items()
    )
    loss_keys = ("dimension", "points", "reason", "fix", "rule")
    losses = (
        (tool.id, arm, *map(loss.get, loss_keys))
        for _, tool in tools
        for arm, entries in tool.losses.items()
        for loss in entries
    )
    return {
        "scores": _frame(scores, "rubric", "tool", "arm", "dimension", "score").astype({"score": float}),
        "losses": _frame(losses, "tool", "arm", *loss_keys),
        "tools": row_frame(ToolRow, result.tools).drop(columns=["baseline", "effector", "annotated", "losses"]),
        "chains": row_frame(ChainRow, result.composition_chains.results),
        "ladder": row_frame(Rung, result.rungs),
        "delivery": pd.DataFrame(result.delivery, columns=_DELIVERY_KEYS + _DELIVERY_NUMBERS).astype(
            dict.fromkeys(_DELIVERY_NUMBERS, float) | {"reachesModel": bool}
        ),
        "requests": search_frame(result.requests, "arm"),
    }


def row_frame(kind: type[Struct], rows: Iterable[Struct]) -> pd.DataFrame:
    """A column per field, even with no rows."""
    return _frame(map(astuple, rows), *kind.__struct_fields__)


def as_json(rows: object) -> Any:
    """Typed rows as the dicts and lists of a result file."""
    return to_builtins(rows)


def _frame(rows: Iterable[tuple[Any, ...]], *columns: str) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=list(columns))

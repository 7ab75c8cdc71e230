"""Three runs or more, in the order given: the score of each, and the run in which each case broke or was fixed."""

from collections.abc import Sequence
from typing import Literal

from bench_core.results import CaseRow, Results, Row
from bench_core.stats import rounded_mean
from effector_bench.results.tallies import Tally, by_category, tally


class RunPoint(Row, omit_defaults=False):
    name: str
    toolchain: str
    version: str
    commit: str
    timestamp: str
    categories: dict[str, Tally]  # with the key `all`; empty without Tier A
    tier_b_overall: int | None = None  # the effector arm's mean
    rubric: str = ""  # with its revision; only scores of the same one can be compared


class Turn(Row, omit_defaults=False):
    """A case's outcome differs from that in the last run that had the same case."""

    id: str
    category: str
    change: Literal["broke", "fixed"]
    run: int  # an index into the runs
    run_name: str
    why: str
    lasts: bool = True  # the case did not turn again, and was not edited


class History(Row, omit_defaults=False):
    runs: list[RunPoint]
    turns: list[Turn]
    same_cases: bool  # otherwise a score may move with the corpus alone


def history_of(runs: Sequence[Results], names: Sequence[str]) -> History:
    points = [_point(run, name) for run, name in zip(runs, names, strict=True)]
    corpora = {frozenset((row.id, row.hash) for row in run.tier_a.cases) for run in runs if run.tier_a}
    return History(points, _turns(runs, names), same_cases=len(corpora) <= 1)


def _point(results: Results, name: str) -> RunPoint:
    leading = results.leading_tier()
    point = RunPoint(name, leading.toolchain, "", leading.commit, leading.timestamp, {})
    if tier_a := results.tier_a:
        point.version = tier_a.effector_version
        groups = by_category(tier_a.cases) | {"all": tier_a.cases}
        point.categories = {category: tally(rows) for category, rows in groups.items()}
    if tier_b := results.tier_b:
        point.tier_b_overall = rounded_mean(tool.effector.get("overall") for tool in tier_b.tools)
        point.rubric = "classic" if tier_b.rubric == "classic" else f"{tier_b.rubric} {tier_b.rubric_revision}"
    return point


def _turns(runs: Sequence[Results], names: Sequence[str]) -> list[Turn]:
    turns = []
    last_row: dict[str, CaseRow] = {}
    last_turn: dict[str, Turn] = {}
    for index, results in enumerate(runs):
        for row in results.tier_a.cases if results.tier_a else ():
            before = last_row.get(row.id, row)
            last_row[row.id] = row
            is_edited = before.hash != row.hash
            has_turned = (before.outcome == "pass") != (row.outcome == "pass")
            if (is_edited or has_turned) and row.id in last_turn:
                last_turn.pop(row.id).lasts = False
            if has_turned and not is_edited:
                if row.outcome == "pass":
                    turn = Turn(row.id, row.category, "fixed", index, names[index], "")
                else:
                    turn = Turn(row.id, row.category, "broke", index, names[index], row.why or row.outcome)
                turns.append(turn)
                last_turn[row.id] = turn
    return turns

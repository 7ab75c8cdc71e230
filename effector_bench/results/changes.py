"""What changed between two sets of results."""

from pathlib import Path
from typing import Any

from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.results import CaseRow, Results, Row, SkillRow
from bench_core.saved import Kind, SavedFile
from bench_core.stats import mcnemar
from effector_bench.results.history import History, history_of
from effector_bench.results.names import run_names
from effector_bench.results.saved import load
from effector_bench.results.tier_b_changes import ToolChanges, tool_changes

CASE_CHANGES = {
    "newly_broken": "Newly broken",
    "fails_more": "Failing in a further way",
    "fixed": "Fixed",
    "edited": "Edited, so not comparable",
    "added": "Added",
    "removed": "Removed",
}

Side = Results | str | Path


class CaseChange(Row):
    """`old` and `new` are outcomes. The evidence is there as far as the two runs kept it."""

    id: str
    category: str
    old: str | None
    new: str | None
    why: str = ""
    basis: str | None = None
    covers: tuple[str, ...] = ()
    failed_checks: tuple[str, ...] = ()
    further_checks: tuple[str, ...] = ()  # those of them that the old answer met, though it failed too
    description: str = ""
    input: Json | None = None
    expected: Any = None
    old_actual: Any = None
    new_actual: Any = None


class CaseChanges(Row, omit_defaults=False):
    compared: int = 0
    mcnemar_p: float = 1.0
    newly_broken: list[CaseChange] = []
    fixed: list[CaseChange] = []
    edited: list[CaseChange] = []
    added: list[CaseChange] = []
    removed: list[CaseChange] = []
    fails_more: list[CaseChange] = []  # it did not pass before, and now fails a further check or crashes


class SkillChange(Row):
    name: str
    why: str


class SkillChanges(Row, omit_defaults=False):
    new_alarms: list[SkillChange] = []
    newly_unscanned: list[SkillChange] = []
    cleared: list[str] = []


class Changes(Row):
    """A part that only one of the runs has is None."""

    old_toolchain: str
    new_toolchain: str
    tier_a: CaseChanges | None = None
    tier_b: ToolChanges | None = None
    benign: SkillChanges | None = None
    old_name: str = ""  # the two names differ
    new_name: str = ""
    history: History | None = None  # of three runs or more


def compare(old: Side, new: Side, *later: Side) -> Changes:
    """Each is results, or the path of saved ones. With more than two: the first against the last, and the history."""
    sides = (old, new, *later)
    runs = [side if isinstance(side, Results) else load(side) for side in sides]
    paths = [None if isinstance(side, Results) else Path(side) for side in sides]
    names = run_names(runs, paths)
    changes = changes_between(runs[0], runs[-1], str(paths[0] or "the old results"))
    changes.old_name, changes.new_name = names[0], names[-1]
    if later:
        changes.history = history_of(runs, names)
    return changes


def load_changes(path: str | Path) -> Changes:
    """Open what `compare --format json` wrote of runs."""
    return SavedFile(path, Kind.COMPARISON).decode(Changes)


def changes_between(old: Results, new: Results, old_source: str) -> Changes:
    """`old_source` names the old results in errors."""
    changes = Changes(old.leading_tier().toolchain, new.leading_tier().toolchain)
    if old.tier_a and new.tier_a:
        changes.tier_a = _case_changes(old.tier_a.cases, new.tier_a.cases)
        if old.tier_a.benign and new.tier_a.benign:
            changes.benign = skill_changes(old.tier_a.benign, new.tier_a.benign)
    if old.tier_b and new.tier_b:
        changes.tier_b = tool_changes(old.tier_b, new.tier_b, old_source)
    if not changes.tier_a and not changes.tier_b:
        raise BenchError(f"{old_source}: no tier in common with the new results")
    return changes


def skill_changes(old_skills: list[SkillRow], new_skills: list[SkillRow]) -> SkillChanges:
    """A skill that the old run lacks is held to a clean scan. An alarm stays the same one when its line moves."""
    changes = SkillChanges()
    earlier = {skill.name: skill for skill in old_skills}
    for new in new_skills:
        old = earlier.get(new.name) or SkillRow(new.name, False, [])
        known = {(alarm.file, alarm.rule) for alarm in old.alarms()}
        if alarms := [alarm for alarm in new.alarms() if (alarm.file, alarm.rule) not in known]:
            places = dict.fromkeys(f"{alarm.rule} in {alarm.file}" for alarm in alarms)
            changes.new_alarms.append(SkillChange(new.name, ", ".join(places)))
        now_crashes = old.unsupported and not new.unsupported
        if new.error and (not old.error or now_crashes):
            changes.newly_unscanned.append(SkillChange(new.name, new.error))
        if (old.alarm or old.error) and not (new.alarm or new.error):
            changes.cleared.append(new.name)
    return changes


def _case_changes(old_rows: list[CaseRow], new_rows: list[CaseRow]) -> CaseChanges:
    changes = CaseChanges()
    unmatched = {row.id: row for row in old_rows}
    for new in new_rows:
        old = unmatched.pop(new.id, None)
        if old is None:
            changes.added.append(CaseChange(new.id, new.category, None, new.outcome, new.why))
        elif old.hash != new.hash:
            changes.edited.append(CaseChange(new.id, new.category, old.outcome, new.outcome, new.why))
        else:
            changes.compared += 1
            if old.outcome == "pass" and new.outcome != "pass":
                changes.newly_broken.append(_with_evidence(old, new))
            elif old.outcome != "pass" and new.outcome == "pass":
                changes.fixed.append(_with_evidence(old, new))
            elif _fails_more(old, new):
                changes.fails_more.append(_with_evidence(old, new))
    changes.removed = [CaseChange(row.id, row.category, row.outcome, None) for row in unmatched.values()]
    changes.mcnemar_p = mcnemar(len(changes.fixed), len(changes.newly_broken))
    return changes


def _fails_more(old: CaseRow, new: CaseRow) -> bool:
    if old.outcome == new.outcome:
        return new.outcome == "fail" and bool(new.further_failures(old))
    lost_the_verdict = bool(old.verdict_right) and not new.verdict_right
    return new.outcome == "error" or lost_the_verdict


def _with_evidence(old: CaseRow, new: CaseRow) -> CaseChange:
    asked = old if new.input is None else new
    return CaseChange(
        new.id,
        new.category,
        old.outcome,
        new.outcome,
        new.why,
        basis=new.basis,
        covers=new.covers,
        failed_checks=new.failed_checks,
        further_checks=tuple(new.further_failures(old)) if old.outcome == "fail" else (),
        description=asked.description,
        input=asked.input,
        expected=asked.expected,
        old_actual=old.actual,
        new_actual=new.actual,
    )

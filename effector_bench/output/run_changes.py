"""What changed between runs, in words and tables."""

from bench_core.saved import GENERATOR
from bench_core.text import counted
from bench_core.tools.dimensions import LABELS
from effector_bench.output.document import Document, Heading, Items, Paragraph, Table, cell_text, signed
from effector_bench.output.results import listed
from effector_bench.results.changes import CASE_CHANGES, CaseChange, CaseChanges, Changes, SkillChanges
from effector_bench.results.history import History, Turn
from effector_bench.results.tier_b_changes import TOOL_CHANGES, ScoreChange, ToolChanges

_LOWERED, _NEW_ALARMS, _UNSCANNED = "Lowered scores", "New alarms on benign skills", "Benign skills no longer scanned"
# The lists that fail the gate of `check`.
_WORSE = (
    CASE_CHANGES["newly_broken"],
    CASE_CHANGES["fails_more"],
    _NEW_ALARMS,
    _UNSCANNED,
    TOOL_CHANGES["new_faults"],
    _LOWERED,
)


def comparison_document(changes: Changes) -> Document:
    """For `compare`: the verdict, then what got worse, then the rest."""
    lists = _lists(changes)
    worse = {title: lists[title] for title in _WORSE if title in lists}
    counts = ", ".join(f"{title.lower()} ({len(lines):,})" for title, lines in worse.items())
    if worse:
        verdict = f"Some results got worse: {counts}."
    elif (changes.tier_a and changes.tier_a.compared) or (changes.tier_b and changes.tier_b.dimensions):
        verdict = "Nothing that can be compared got worse."
    else:
        verdict = "No case and no score can be compared."
    document: Document = [Heading(f"{GENERATOR} compare: {changes.old_name} to {changes.new_name}"), Paragraph(verdict)]
    if changes.history:
        document += _history(changes.history)
    return document + _sections(worse) + _the_rest(changes, lists)


def changes_document(changes: Changes) -> Document:
    """All but what got worse, which the gate lists itself."""
    return _the_rest(changes, _lists(changes))


def _the_rest(changes: Changes, lists: dict[str, list[str]]) -> Document:
    document: Document = []
    if changes.tier_a:
        document += [Heading("Tier A changes"), Paragraph(_case_counts(changes.tier_a))]
    if changes.tier_b:
        document += _tier_b(changes.tier_b)
    return document + _sections({title: lines for title, lines in lists.items() if title not in _WORSE})


def _sections(lists: dict[str, list[str]]) -> Document:
    document: Document = []
    for title, lines in lists.items():
        document += [Heading(f"{title} ({len(lines):,})"), listed(lines)]
    return document


def _lists(changes: Changes) -> dict[str, list[str]]:
    """The lists that are not empty, by title."""
    lists: dict[str, list[str]] = {}
    if cases := changes.tier_a:
        lists |= {title: list(map(_case_line, getattr(cases, key))) for key, title in CASE_CHANGES.items()}
    if skills := changes.benign:
        lists |= _skill_lists(skills)
    if tools := changes.tier_b:
        lists[_LOWERED] = list(map(_score_line, tools.lowered))
        lists |= {title: getattr(tools, key) for key, title in TOOL_CHANGES.items()}
    return {title: lines for title, lines in lists.items() if lines}


def _skill_lists(skills: SkillChanges) -> dict[str, list[str]]:
    return {
        _NEW_ALARMS: [f"{skill.name}: {skill.why}" for skill in skills.new_alarms],
        _UNSCANNED: [f"{skill.name}: {skill.why}" for skill in skills.newly_unscanned],
        "Benign skills now clean": skills.cleared,
    }


def _case_counts(cases: CaseChanges) -> str:
    if not cases.compared:
        return "No case is comparable."
    turned = f"{len(cases.fixed):,} fixed, {len(cases.newly_broken):,} newly broken"
    return f"{counted(cases.compared, 'comparable case')}: {turned} (exact McNemar p = {cases.mcnemar_p:.3g})."


def _tier_b(tools: ToolChanges) -> Document:
    if not tools.scores_comparable:
        why = f"The scores are not comparable, because the runs have different revisions of the {tools.rubric} rubric."
        advice = "Faults are still compared. Score the old toolchain again, or renew the baseline, to compare scores."
        return [Heading("Tier B changes"), Paragraph(why), Paragraph(advice)]
    heading = Heading(f"Tier B changes: the effector arm's means, {tools.rubric} rubric")
    rows = [[LABELS[row.dimension], row.old, row.new, signed(row.delta)] for row in tools.dimensions]
    return [heading, Table(["Dimension", "Old", "New", "Change"], rows) if rows else Paragraph("No tool is in both.")]


def _history(history: History) -> Document:
    runs = history.runs
    categories = sorted(dict.fromkeys(name for run in runs for name in run.categories), key="all".__eq__)
    numbers = [str(number) for number in range(1, len(runs) + 1)]
    rows: list[list[object]] = [
        [name, *(f"{run.categories[name].score}%" if name in run.categories else None for run in runs)]
        for name in categories
    ]
    for rubric in dict.fromkeys(run.rubric for run in runs if run.rubric):
        rows.append([f"Tier B ({rubric})", *(run.tier_b_overall if run.rubric == rubric else None for run in runs)])
    document: Document = [
        Heading(f"History of {len(runs)} runs"),
        Items([f"Run {number}: {run.name}" for number, run in zip(numbers, runs, strict=True)]),
        Table(["Score in run", *numbers], rows),
    ]
    if not history.same_cases:
        document.append(Paragraph("The runs do not all have the same cases, so a score may move with the corpus."))
    for index, run in enumerate(runs):
        if broke := [turn for turn in history.turns if turn.run == index and turn.change == "broke"]:
            broke.sort(key=lambda turn: not turn.lasts)
            document += [Heading(f"Broke in {run.name} ({len(broke):,})", 2), listed(list(map(_turn_line, broke)))]
    return [*document, Paragraph("What follows compares the first run with the last.")]


def _turn_line(turn: Turn) -> str:
    return f"{turn.id}: {turn.why}" if turn.lasts else f"{turn.id} (fixed or edited later): {turn.why}"


def _case_line(case: CaseChange) -> str:
    why = f" ({case.why})" if case.why else ""
    return f"{case.id}: {case.old or 'absent'} → {case.new or 'absent'}{why}"


def _score_line(change: ScoreChange) -> str:
    return f"{change.tool}, {change.arm} arm, {change.dimension}: {change.old} → {cell_text(change.new)}"

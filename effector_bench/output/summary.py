"""Results and changes in words and tables, for a terminal or a pull request."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from bench_core.results import OUTCOMES, CaseRow, CaseRun, Results, TierA, TierB
from bench_core.stats import half_up, one_decimal, rounded_mean
from bench_core.text import markdown_table, markdown_text, printable, shorten, text_table
from bench_core.tools.dimensions import DIMENSIONS, LABELS
from effector_bench.results.changes import CASE_CHANGES, TOOL_CHANGES, CaseChange, Changes, ScoreChange

MAX_LISTED = 25
_BLOCKING = ("Newly broken", "Lowered scores", "New faults")


class Section(Struct):
    """A heading, then a table, sentences and a list, any of which may be empty."""

    title: str
    header: list[str] = []
    rows: list[list[object]] = []
    sentences: list[str] = []
    items: list[str] = []


def render(sections: list[Section], *, markdown: bool) -> str:
    escape, table = (markdown_text, markdown_table) if markdown else (printable, text_table)
    blocks = []
    for section in sections:
        parts = [("### " if markdown else "") + escape(section.title)]
        parts += [table(section.header, section.rows)] if section.rows else []
        parts += map(escape, section.sentences)
        items = [escape(shorten(item, 300)) for item in section.items[:MAX_LISTED]]
        if len(items) < len(section.items):
            items.append(f"and {len(section.items) - len(items):,} more; --format json lists all")
        parts += ["\n".join(f"- {item}" for item in items)] if items else []
        blocks.append(("\n\n" if markdown else "\n").join(parts))
    return "\n\n".join(blocks)


def result_sections(results: Results) -> list[Section]:
    sections = [_tier_a(results.tier_a)] if results.tier_a else []
    return sections + ([_tier_b(results.tier_b)] if results.tier_b else [])


def case_lines(results: Results) -> Iterator[str]:
    for row in results.tier_a.cases if results.tier_a else ():
        gap = " (known gap)" if row.known_gap else ""
        yield printable(f"{row.outcome:<11} {row.category:<15} {row.id}{gap}{': ' if row.why else ''}{row.why}")
    for tool in results.tier_b.tools if results.tier_b else ():
        scores = ", ".join(f"{arm} {scores['overall']}" for arm, scores in tool.arms().items())
        yield printable(f"{'scored':<11} {'tier-b':<15} {tool.id}: {scores}")


def change_sections(changes: Changes, *, with_blockers: bool = True) -> list[Section]:
    """Without `with_blockers`, the lists that the gate repeats are left out."""
    sections = []
    lists: dict[str, list[str]] = {}
    if cases := changes.tier_a:
        counts = f"{cases.compared} comparable cases: {len(cases.fixed)} fixed, {len(cases.newly_broken)} newly broken"
        sentence = (
            f"{counts} (exact McNemar p = {cases.mcnemar_p:.3g})." if cases.compared else "No case is comparable."
        )
        sections.append(Section("Tier A changes", sentences=[sentence]))
        lists |= {title: list(map(_case_line, getattr(cases, key))) for key, title in CASE_CHANGES.items()}
    if tools := changes.tier_b:
        rows: list[list[object]] = [
            [LABELS[row.dimension], _cell(row.old), _cell(row.new), f"{row.delta:+}"] for row in tools.dimensions
        ]
        title = f"Tier B changes: the effector arm's means, {tools.rubric} rubric"
        sections.append(Section(title, ["Dimension", "Old", "New", "Δ"], rows, [] if rows else ["No tool is in both."]))
        lists["Lowered scores"] = list(map(_score_line, tools.lowered))
        lists |= {title: getattr(tools, key) for key, title in TOOL_CHANGES.items()}
    shown = [title for title, items in lists.items() if items and (with_blockers or title not in _BLOCKING)]
    return sections + [Section(f"{title} ({len(lists[title])})", items=lists[title]) for title in shown]


def percent(rows: list[CaseRow]) -> float:
    return one_decimal(100 * sum(row.outcome == "pass" for row in rows) / len(rows))


def _tier_a(result: TierA) -> Section:
    groups: dict[str, list[CaseRow]] = {}
    for row in result.cases:
        groups.setdefault(row.category, []).append(row)
    table: list[list[object]] = []
    for name, rows in (groups | {"all": result.cases}).items():
        counts = Counter(row.outcome for row in rows)
        table.append(
            [name, f"{counts['pass']}/{len(rows)}", f"{percent(rows)}%", *(counts[key] for key in OUTCOMES[1:])]
        )
    gaps = Counter(row.outcome for row in result.cases if row.known_gap)
    sentences = [f"Known gaps: {gaps['fail']}. Gap notes on cases that pass: {gaps['pass']}.", *_scanner(result)]
    for other in result.against:
        sentences.append(" ".join([f"Beside it, {other.toolchain} scores {percent(other.cases)}%.", *_scanner(other)]))
    alarms = [
        f"{skill.name}/{finding.file}:{finding.line or 1}: {finding.rule} ({finding.severity}): {finding.message}"
        for skill in result.benign
        for finding in skill.findings
        if finding.is_alarm()
    ]
    title = f"Tier A: {result.toolchain} {result.effector_version}".rstrip() + f" (corpus: {result.corpus})"
    return Section(title, ["Category", "Passed", "Score", "Fail", "Error", "Unsupported"], table, sentences, alarms)


def _scanner(run: CaseRun) -> Iterator[str]:
    scans = [row for row in run.cases if row.rule]
    if any(row.triggered is not None for row in scans):
        hits = sum(bool(row.triggered and row.should_trigger) for row in scans)
        alarms, threats = sum(bool(row.triggered) for row in scans), sum(bool(row.should_trigger) for row in scans)
        precision, recall, f1 = _ratio(hits, alarms), _ratio(hits, threats), _ratio(2 * hits, alarms + threats)
        yield f"Security: precision {precision}, recall {recall}, F1 {f1}."
    if skills := run.benign:
        alarms, unscanned = sum(skill.alarm for skill in skills), sum(bool(skill.error) for skill in skills)
        rate = f"{alarms} of {len(skills)} benign skills ({alarms / len(skills):.1%})"
        is_blank = unscanned == len(skills) and not alarms
        yield "No benign skill was scanned." if is_blank else f"High alarms on {rate}; {unscanned} not fully scanned."


def _tier_b(result: TierB) -> Section:
    arms = list(dict.fromkeys(arm for tool in result.tools for arm in tool.arms()))
    table: list[list[object]] = []
    for key, label in LABELS.items():
        means = [rounded_mean([getattr(tool, arm)[key] for tool in result.tools if getattr(tool, arm)]) for arm in arms]
        delta = "n/a" if means[0] is None or means[1] is None else f"{means[1] - means[0]:+}"
        table.append([label, *map(_cell, means[:2]), delta, *map(_cell, means[2:])])
    chains, tools = result.composition_chains.results, result.tools
    sentences = [
        f"Regressions: {sum(tool.is_regression(key) for tool in tools for key in DIMENSIONS)} scores,"
        f" {sum(len(tool.lost_parameters) for tool in tools)} parameters lost,"
        f" {sum(len(tool.added_secrets) for tool in tools)} secrets added,"
        f" {sum(bool(tool.error or tool.refused) for tool in tools)} tools not compiled.",
    ]
    if chains:
        unsupported = sum(chain.reason == "unsupported" for chain in chains)
        rest = f"; {unsupported} unsupported" if unsupported else ""
        sentences.append(f"Chains judged rightly: {sum(chain.correct for chain in chains)}/{len(chains)}{rest}.")
    header = ["Dimension", *map(str.title, arms[:2]), "Δ", *map(str.title, arms[2:])]
    return Section(
        f"Tier B: {len(tools)} tool{'s' * (len(tools) > 1)}, {result.rubric} rubric", header, table, sentences
    )


def _case_line(case: CaseChange) -> str:
    return f"{case.id}: {case.old or 'absent'} → {case.new or 'absent'}" + (f" ({case.why})" if case.why else "")


def _score_line(change: ScoreChange) -> str:
    return f"{change.tool}, {change.arm} arm, {change.dimension}: {change.old} → {_cell(change.new)}"


def _ratio(part: int, whole: int) -> str:
    return f"{half_up(100 * part / whole) / 100:.2f}" if whole else "n/a"


def _cell(score: int | None) -> object:
    return "n/a" if score is None else score

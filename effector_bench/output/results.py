"""A run's results in words and tables."""

from collections import Counter
from collections.abc import Iterator

from bench_core.results import OUTCOMES, CaseRow, CaseRun, Results, TierA, TierB
from bench_core.stats import half_up, rounded_mean
from bench_core.text import counted, shorten, terminal_line
from bench_core.tools.dimensions import DIMENSIONS, LABELS
from effector_bench.output.document import Document, Heading, Items, Paragraph, Table, first_items, signed
from effector_bench.results.names import titled
from effector_bench.results.tallies import by_basis, by_category, by_rule, tally, verdict_score

MAX_LISTED, MAX_CAUSES = 25, 10


def results_document(results: Results) -> Document:
    document: Document = []
    if results.tier_a:
        document += _tier_a(results.tier_a)
    if results.tier_b:
        document += _tier_b(results.tier_b)
    if results.tier_a and len(results.tier_a.cases) == 1:
        from effector_bench.output.one_case import case_document

        document += case_document(results.tier_a)
    return document


def listed(lines: list[str]) -> Items:
    """The first few, each cut to a length that can be read."""
    return Items(first_items([shorten(line, 300) for line in lines], MAX_LISTED))


def case_lines(results: Results) -> Iterator[str]:
    """For `--verbose`: a line per case and tool."""
    for row in results.tier_a.cases if results.tier_a else ():
        gap = " (known gap)" if row.known_gap else ""
        why = f": {row.why}" if row.why else ""
        yield terminal_line(f"{row.outcome:<11} {row.category:<15} {row.id}{gap}{why}")
    for tool in results.tier_b.tools if results.tier_b else ():
        scores = ", ".join(f"{arm} {scores['overall']}" for arm, scores in tool.arms().items())
        yield terminal_line(f"{'scored':<11} {'tier-b':<15} {tool.id}: {scores}")


def _tier_a(result: TierA) -> Document:
    gaps = Counter(row.outcome for row in result.cases if row.known_gap)
    document: Document = [
        Heading(f"Tier A: {titled(result)} (corpus: {result.corpus})"),
        _outcome_table("Category", by_category(result.cases) | {"all": result.cases}),
        _outcome_table("Basis", by_basis(result.cases)),
        Paragraph("The last column is the score on the yes or no alone, whatever the details of the answer."),
        Paragraph(f"Known gaps: {gaps['fail']}. Gap notes on cases that pass: {gaps['pass']}."),
        *map(Paragraph, _scanner_sentences(result)),
        *map(_beside, result.against),
    ]
    alarms = [
        f"{skill.name}/{alarm.file}:{alarm.line or 1}: {alarm.rule} ({alarm.severity}): {alarm.message}"
        for skill in result.benign
        for alarm in skill.alarms()
    ]
    if alarms:
        document += [Heading("Alarms on benign skills", 2), listed(alarms)]
    return document + _causes(result.cases)


def _outcome_table(title: str, groups: dict[str, list[CaseRow]]) -> Table:
    table = []
    for name, rows in groups.items():
        total, outcomes = tally(rows), Counter(row.outcome for row in rows)
        not_passed = [outcomes[outcome] for outcome in OUTCOMES[1:]]
        table.append([name, f"{total.passed}/{total.total}", f"{total.score}%", *not_passed, _verdicts(rows)])
    return Table([title, "Passed", "Score", "Fail", "Error", "Unsupported", "Verdicts alone"], table)


def _verdicts(rows: list[CaseRow]) -> str | None:
    score = verdict_score(rows)
    return None if score is None else f"{score}%"


def _causes(rows: list[CaseRow]) -> Document:
    """The written rules with the most failures."""
    failing = by_rule([row for row in rows if row.outcome in ("fail", "error")])
    if not failing or len(rows) == 1:
        return []
    from effector_bench.written_rules import written_rule

    totals = Counter(rule for row in rows for rule in row.covers)
    table = []
    for rule in sorted(failing, key=lambda rule: -len(failing[rule]))[:MAX_CAUSES]:
        written = written_rule(rule)
        title = f"{rule} {written.title}" if written else rule
        table.append([shorten(title, 60), shorten(failing[rule][0].id, 60), f"{len(failing[rule])}/{totals[rule]}"])
    rest = f"These are {len(table)} of {len(failing)} rules with failures. " if len(table) < len(failing) else ""
    return [
        Heading("Failures by cause", 2),
        Table(["Rule", "First failing case", "Failing"], table, text_columns=2),
        Paragraph(f"{rest}Select a rule's cases with --covers RULE, or see one in full with --case ID."),
    ]


def _beside(other: CaseRun) -> Paragraph:
    verdicts = _verdicts(other.cases)
    on_verdicts = f", and {verdicts} on verdicts alone" if verdicts else ""
    sentences = [f"Beside it, {titled(other)} scores {tally(other.cases).score}%{on_verdicts}."]
    if not_run := sum(row.not_run for row in other.cases):
        sentences.append(f"Not run, because added or edited since it was saved: {counted(not_run, 'case')}.")
    return Paragraph(" ".join([*sentences, *_scanner_sentences(other)]))


def _scanner_sentences(run: CaseRun) -> Iterator[str]:
    scans = [row for row in run.cases if row.rule]
    if any(row.triggered is not None for row in scans):
        hits = sum(bool(row.triggered and row.should_trigger) for row in scans)
        alarms, threats = sum(bool(row.triggered) for row in scans), sum(bool(row.should_trigger) for row in scans)
        precision, recall, f1 = _ratio(hits, alarms), _ratio(hits, threats), _ratio(2 * hits, alarms + threats)
        yield f"Security: precision {precision}, recall {recall}, F1 {f1}."
    if skills := run.benign:
        alarms, unscanned = sum(skill.alarm for skill in skills), sum(bool(skill.error) for skill in skills)
        if unscanned == len(skills) and not alarms:
            yield "No benign skill was scanned."
        else:
            rate = f"{alarms} of {len(skills)} benign skills ({alarms / len(skills):.1%})"
            yield f"High alarms on {rate}; {unscanned} not fully scanned."


def _tier_b(result: TierB) -> Document:
    tools, chains = result.tools, result.composition_chains.results
    further_arms = ["annotated"] if any(tool.annotated for tool in tools) else []
    table = []
    for key, label in LABELS.items():
        baseline, effector, *further = (
            rounded_mean(scores[key] for tool in tools if (scores := getattr(tool, arm)))
            for arm in ("baseline", "effector", *further_arms)
        )
        change = None if baseline is None or effector is None else effector - baseline
        table.append([label, baseline, effector, signed(change), *further])
    faults = [
        counted(sum(tool.is_regression(key) for tool in tools for key in DIMENSIONS), "score"),
        f"{counted(sum(len(tool.lost_parameters) for tool in tools), 'parameter')} lost",
        f"{counted(sum(len(tool.added_parameters) for tool in tools), 'parameter')} added",
        f"{counted(sum(len(tool.added_secrets) for tool in tools), 'secret')} added",
        f"{counted(sum(bool(tool.error or tool.refused) for tool in tools), 'tool')} not compiled",
    ]
    document: Document = [
        Heading(f"Tier B: {counted(len(tools), 'tool')}, {result.rubric} rubric"),
        Table(["Dimension", "Baseline", "Effector", "Change", *map(str.title, further_arms)], table),
        Paragraph(f"Regressions: {', '.join(faults)}."),
    ]
    if chains:
        right, unsupported = (
            sum(chain.correct for chain in chains),
            sum(chain.reason == "unsupported" for chain in chains),
        )
        rest = f"; {unsupported} unsupported" if unsupported else ""
        document.append(Paragraph(f"Chains judged rightly: {right}/{len(chains)}{rest}."))
    return document


def _ratio(part: int, whole: int) -> str:
    return f"{half_up(100 * part / whole) / 100:.2f}" if whole else "n/a"

"""One case in full: what was asked, what was expected, and what each toolchain answered."""

from typing import Any

import msgspec

from bench_core.results import CaseRow, TierA
from effector_bench.output.document import Document, Heading, Items, Paragraph, Preformatted
from effector_bench.results.names import titled
from effector_bench.written_rules import written_rule


def case_document(result: TierA) -> Document:
    [row] = result.cases
    facts = [f"Category: {row.category}"]
    if row.basis:
        facts.append(f"Basis: {row.basis}")
    facts += [f"Covers: {_rule(rule)}" for rule in row.covers]
    if row.known_gap:
        facts.append(row.note)
    document: Document = [Heading(f"Case {row.id}: {row.outcome}"), Paragraph(row.description), Items(facts)]
    for name, value in (row.input or {}).items():
        if value is not None:
            document += [Heading(f"Input: {name}", 2), Preformatted(shown(value))]
    document += [Heading("Expected", 2), Preformatted(shown(row.expected))]
    for run in (result, *result.against):
        document += _answer(titled(run), run.cases[0])
    return document


def shown(value: Any) -> str:
    """Text as it stands, and anything else as indented JSON."""
    if isinstance(value, str):
        return value.removesuffix("\n")
    return msgspec.json.format(msgspec.json.encode(value), indent=2).decode()


def _rule(covers: str) -> str:
    written = written_rule(covers)
    return f"{covers} {written.title} (docs/{written.page}#{written.anchor})" if written else covers


def _answer(toolchain: str, row: CaseRow) -> Document:
    document: Document = [Heading(f"Actual answer of {toolchain}: {row.outcome}", 2)]
    if row.actual is not None:
        document.append(Preformatted(shown(row.actual)))
    if row.why:
        document.append(Paragraph(f"Why: {row.why}"))
    if row.failed_checks:
        document.append(Paragraph(f"Failed checks: {', '.join(row.failed_checks)}"))
    return document

"""`effector-bench check`: score with no notebook, and gate. What only an option needs is imported only then."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from bench_core.contract import Json
from bench_core.results import Results
from bench_core.text import counted
from effector_bench.commands.selectors import add_selectors, score_selected
from effector_bench.commands.values import not_empty
from effector_bench.output.document import Document, Heading, Paragraph
from effector_bench.output.formats import Output, add_format_arguments, tell, write_output
from effector_bench.output.results import listed, results_document
from effector_bench.results.gate import Blocker, unexpected_failures
from effector_bench.results.saved import load
from effector_bench.selection import Selection

if TYPE_CHECKING:
    from effector_bench.results.changes import Changes


def add_arguments(parser: ArgumentParser) -> None:
    add_selectors(parser)
    about = "earlier results; fail only on what got worse since"
    parser.add_argument("--baseline", type=not_empty, metavar="PATH", help=about)
    add_format_arguments(parser, "junit")
    parser.add_argument("--badge", type=Path, metavar="FILE", help="also write a shields.io badge file")


def main(args: Namespace) -> int:
    baseline = None if args.baseline is None else load(args.baseline)
    results = score_selected(args, for_report=False)
    if baseline:
        from effector_bench.results.baseline import against_baseline

        selection = Selection.of(args.category, args.case, args.basis, args.covers)
        changes, blockers = against_baseline(baseline, results, args.baseline, args.tier, selection)
        if baseline.tier_a and baseline.tier_a.benign and results.tier_a and not args.benign:
            tell("The baseline has benign skills, but this run has no --benign: false alarms were not gated.")
    else:
        changes, blockers = None, unexpected_failures(results)
    if args.badge:
        from effector_bench.output.badges import tier_a_badge
        from effector_bench.results.writing import save_file

        save_file(args.badge, tier_a_badge(results))
    output = Output(
        name="check",
        # A pull request is read from the top, and a terminal from the bottom.
        document=lambda: _document(results, blockers, changes, verdict_first=args.format == "markdown"),
        data=lambda: _data(results, blockers, changes),
        junit=lambda: _junit(results, blockers),
    )
    write_output(output, args.format)
    return int(bool(blockers))


def _document(results: Results, blockers: list[Blocker], changes: "Changes | None", *, verdict_first: bool) -> Document:
    title = f"The gate failed ({len(blockers)})" if blockers else "The gate passed."
    verdict: Document = [Heading(title), listed([f"{blocker.id}: {blocker.why}" for blocker in blockers])]
    details = results_document(results)
    if changes:
        from effector_bench.output.run_changes import changes_document

        details += changes_document(changes)
        verdict += _not_gated(changes)
    return verdict + details if verdict_first else details + verdict


def _not_gated(changes: "Changes") -> Document:
    """A stale baseline would otherwise make a pass look wider than it is."""
    unknown = [*changes.tier_a.added, *changes.tier_a.edited] if changes.tier_a else []
    if failing := sum(case.new in ("fail", "error") for case in unknown):
        return [Paragraph(f"Not gated: {counted(failing, 'failing case')} added or edited since the baseline.")]
    return []


def _data(results: Results, blockers: list[Blocker], changes: "Changes | None") -> Json:
    """Both tiers' rows in one object, in which only `scoringMs` differs between two runs."""
    data: Json = {"scoringMs": 0, "passed": not blockers, "blockers": blockers, "cases": [], "tools": [], "benign": []}
    for tier in (results.tier_a, results.tier_b):
        data |= msgspec.to_builtins(tier) or {}
    data["scoringMs"] = round(sum(data.pop("timeMs", {}).values()) + data.pop("runtime_ms", 0), 2)
    del data["timestamp"]
    for other in data.get("against", ()):
        other.pop("timeMs", None)
    if changes:
        data["changes"] = changes
    return data


def _junit(results: Results, blockers: list[Blocker]) -> bytes:
    from effector_bench.output.junit import junit

    return junit(results, blockers)

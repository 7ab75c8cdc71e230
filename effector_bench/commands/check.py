"""`effector-bench check`: score with no notebook, and gate."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from effector_bench.commands.output import emit
from effector_bench.commands.selectors import add_selectors, score_selected
from effector_bench.output import ci_formats
from effector_bench.output.summary import Section, change_sections, render, result_sections
from effector_bench.results import gate
from effector_bench.results.saved import load


def add_arguments(parser: ArgumentParser) -> None:
    add_selectors(parser)
    parser.add_argument("--baseline", metavar="PATH", help="earlier results; fail only on what got worse since")
    parser.add_argument("--format", choices=("text", "json", "markdown", "junit"), default="text")
    parser.add_argument("--badge", type=Path, metavar="FILE", help="also write a shields.io badge file")


def main(args: Namespace) -> int:
    baseline = None if args.baseline is None else load(args.baseline)
    results = score_selected(args, for_report=False)
    if baseline:
        changes, blockers = gate.against_baseline(baseline, results, args.baseline, args.tier, args.category)
    else:
        changes, blockers = None, gate.unexpected_failures(results)
    if args.badge:
        args.badge.write_bytes(ci_formats.badge(results))
    if args.format == "json":
        emit(ci_formats.check_json(results, blockers, changes))
    elif args.format == "junit":
        emit(ci_formats.junit(results, blockers))
    else:
        verdict = f"The gate failed ({len(blockers)})" if blockers else "The gate passed."
        outcome = Section(verdict, items=[f"{blocker.id}: {blocker.why}" for blocker in blockers])
        details = result_sections(results) + (change_sections(changes, with_blockers=False) if changes else [])
        # A pull request is read from the top, and a terminal from the bottom.
        markdown = args.format == "markdown"
        print(render([outcome, *details] if markdown else [*details, outcome], markdown=markdown))
    return int(bool(blockers))

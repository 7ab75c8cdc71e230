"""`effector-bench compare`: two sets of results, or two tool lists."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec

from bench_core.errors import BenchError
from effector_bench.commands.output import DEFAULT_OUT, SUFFIXES, emit, publish_page
from effector_bench.output.summary import Section, change_sections, render
from effector_bench.results.changes import compare
from effector_bench.results.saved import GENERATOR, is_results, result_json


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("old", type=Path, metavar="OLD")
    add("new", type=Path, metavar="NEW")
    add("--format", choices=("text", "json", "markdown", "html"), default="text")
    add("--out", type=Path, metavar="DIR", help=f"also save the output there (default for html: {DEFAULT_OUT})")


def main(args: Namespace) -> int:
    """Results are only reported on. Between tool lists, a breaking change fails the gate."""
    if is_results(args.old) or is_results(args.new):
        for path in (args.old, args.new):
            if path.is_file() and not is_results(path):
                raise BenchError(f"{path}: not a result file, as the other is; give two results or two tool lists")
        changes = compare(args.old, args.new, str(args.old))
        sides = f"{args.old.name} ({changes.old_toolchain}) to {args.new.name} ({changes.new_toolchain})"
        title = Section(f"{GENERATOR} compare: {sides}")
        report = partial(render, [title, *change_sections(changes)])
        _output(args, "Comparison", "compare", changes, report)
        return 0
    from bench_audit.changes import changes_report, compare_tools

    found = compare_tools(args.old, args.new)
    _output(args, "Tool changes", "compare_tools", found, partial(changes_report, found))
    return int(bool(found.breaking))


def _output(args: Namespace, title: str, name: str, changes: object, report: Callable[..., str]) -> None:
    if args.format in ("json", "html"):
        content = result_json(msgspec.to_builtins(changes))
    else:
        content = report(markdown=args.format == "markdown").removesuffix("\n").encode() + b"\n"
    if args.format == "html":
        publish_page(title, name, "changes", content, args.out)
    else:
        emit(content, f"{name}.{SUFFIXES[args.format]}", args.out)

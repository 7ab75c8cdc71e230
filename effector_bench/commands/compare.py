"""`effector-bench compare`: saved runs, or two tool lists, of which the new one may be a running server's."""

import os
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

import msgspec

from bench_core.errors import BenchError
from bench_core.files import read_bytes
from bench_core.saved import Kind
from effector_bench.commands.servers import add_server_arguments, server_options
from effector_bench.output.formats import Output, add_format_arguments, tell, write_output
from effector_bench.output.run_changes import comparison_document
from effector_bench.results.changes import compare
from effector_bench.results.saved import saved_kind


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("old", type=Path, metavar="OLD", help="saved results, or a tool list")
    add("new", type=Path, nargs="*", metavar="NEW", help="the same; three or more runs, oldest first, give a history")
    add_format_arguments(parser, "html")
    add_server_arguments(parser)


def main(args: Namespace) -> int:
    """Runs are only reported on. Between tool lists, a breaking change fails the gate."""
    servers = args.server + args.url
    if bool(servers) == bool(args.new) or len(servers) > 1:
        raise BenchError("give the new side once: as a file or folder, or with one --server or one --url")
    with ExitStack() as stack:
        paths = [_readable_twice(path.expanduser(), stack) for path in (args.old, *args.new)]
        if not servers and (len(paths) > 2 or any(saved_kind(path) is Kind.RESULTS for path in paths)):
            return _compare_runs(args, paths)
        return _compare_tool_lists(args, paths)


def _readable_twice(path: Path, stack: ExitStack) -> Path:
    """A pipe, as from `<(git show ...)`, is copied to a file, since its kind must be known before it is opened."""
    if not path.is_fifo():
        return path
    from tempfile import TemporaryDirectory

    copy = Path(stack.enter_context(TemporaryDirectory()), path.name)
    copy.write_bytes(read_bytes(path))
    return copy


def _compare_runs(args: Namespace, paths: list[Path]) -> int:
    changes = compare(*paths)
    output = Output(
        name="compare",
        title="Comparison",
        document=lambda: comparison_document(changes),
        data=lambda: msgspec.to_builtins(changes),
        parameter="changes",
    )
    write_output(output, args.format, args.out)
    return 0


def _compare_tool_lists(args: Namespace, paths: list[Path]) -> int:
    from bench_audit.changes import compare_tools
    from bench_audit.sources import one_listing
    from bench_audit.sources.hiding import listing_without_credentials
    from effector_bench.output.tool_changes import tool_changes_document

    old = one_listing(paths[0])
    new = one_listing(*paths[1:], **server_options(args))
    if not old.tools and not new.tools:
        raise BenchError("nothing to compare: neither list has a tool")
    if new.secrets:  # snapshots are written with these hidden, so both sides are compared in that form
        sent = new
        old, new = (listing_without_credentials(side, sent.secrets) for side in (old, sent))
        if new != sent:
            tell("The server repeats a credential that it was given. It is compared and written as [hidden].")
    changes = compare_tools(old, new, jobs=os.cpu_count() or 1)
    output = Output(
        name="compare_tools",
        title="Tool changes",
        document=lambda: tool_changes_document(changes),
        data=lambda: msgspec.to_builtins(changes),
        parameter="changes",
    )
    write_output(output, args.format, args.out)
    return int(bool(changes.breaking))

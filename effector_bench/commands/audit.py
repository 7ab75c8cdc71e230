"""`effector-bench audit`: score MCP tools, find what clients refuse, and gate."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

import msgspec

import bench_audit
from bench_audit.client_names import CLIENTS, DEFAULT_CLIENTS
from bench_audit.formats import audit_report, clipped, counted
from bench_audit.model import SEVERITIES, Audit
from bench_audit.sources import DEFAULT_TIMEOUT, Listing, gather, read_entry
from bench_audit.sources.files import SNAPSHOT_MARK
from bench_core.errors import BenchError
from bench_core.text import printable
from effector_bench.commands.output import DEFAULT_OUT, SUFFIXES, emit, publish_page
from effector_bench.results.saved import indented_json, result_json, save_file


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="*", metavar="SOURCE", help="a tool list, a folder of them, an effector.toml, or - for stdin")
    add("--server", action="append", default=[], metavar="CMD", help="start this stdio server; repeatable")
    add("--url", action="append", default=[], help="a Streamable HTTP server")
    add("--header-env", action="append", default=[], metavar="NAME=VARIABLE", help="a header from the environment")
    add("--timeout", type=float, default=DEFAULT_TIMEOUT, metavar="S", help="seconds per server (default: %(default)g)")
    add("--save-snapshot", type=Path, metavar="FILE", help="save the server's tools, to audit or compare later")
    clients = f"{', '.join(CLIENTS)}; repeatable (default: {', '.join(DEFAULT_CLIENTS)})"
    add("--client", action="append", default=[], metavar="NAME", help=clients)
    add("--disable", action="append", default=[], metavar="RULE", help="turn a rule off; repeatable")
    add("--format", choices=tuple(SUFFIXES), default="text")
    add("--out", type=Path, metavar="DIR", help=f"also save the output there (default for html: {DEFAULT_OUT})")
    add("--fail-on", choices=(*SEVERITIES, "never"), default="never", help="exit 1 on a finding this grave or more")
    add("--fail-under", type=float, metavar="N", help="exit 1 if a server scores under N")


def main(args: Namespace) -> int:
    if args.fail_under is not None and not 0 <= args.fail_under <= 100:
        raise BenchError("--fail-under takes a score from 0 to 100")
    if len(args.url) > 1:
        raise BenchError("give one --url, so that its headers go to no other server; snapshots can be audited together")
    paths: list[Path | None] = []
    audit = bench_audit.audit(*_listings(args, paths), clients=args.client, disable=args.disable)
    failures = list(_gate_failures(audit, args.fail_on, args.fail_under))
    content = _output(audit, args.format, paths)
    del audit  # a large one should not stay in memory beside the notebook's copy
    if args.format == "html":
        publish_page("Audit", "audit", "results", content, args.out)
    else:
        emit(content, f"audit.{SUFFIXES[args.format]}", args.out)
    for failure in failures:
        print(f"The gate failed: {printable(failure)}.", file=sys.stderr)
    return int(bool(failures))


def _listings(args: Namespace, paths: list[Path | None]) -> Iterator[Listing]:
    """Notes each listing's path as it passes."""
    pairs = [pair.partition("=") for pair in args.header_env]
    if not all(name and variable for name, _, variable in pairs):
        raise BenchError("--header-env takes NAME=VARIABLE: a header's name, then an environment variable's")
    headers = {name.strip(): variable.strip() for name, _, variable in pairs}
    if args.save_snapshot and (args.sources or len(args.server + args.url) != 1):
        raise BenchError("--save-snapshot needs one --server or one --url, and no other source")
    entries = gather(*args.sources, server=args.server, url="".join(args.url), header_env=headers, timeout=args.timeout)
    for listing in map(read_entry, entries):
        if not isinstance(listing, Listing):
            raise BenchError(f"{listing.source}: {listing.reason}")
        if args.save_snapshot:
            save_file(args.save_snapshot, indented_json(SNAPSHOT_MARK | {"tools": listing.tools}))
        paths.append(listing.path)
        yield listing


def _output(audit: Audit, form: str, paths: list[Path | None]) -> bytes:
    if form in ("json", "html"):
        return result_json(msgspec.structs.asdict(audit))
    if form == "sarif":
        from bench_audit.sarif import sarif

        return indented_json(sarif(audit, paths))
    return audit_report(audit, markdown=form == "markdown").encode()


def _gate_failures(audit: Audit, fail_on: str, fail_under: float | None) -> Iterator[str]:
    if fail_on in SEVERITIES:
        grave = SEVERITIES[: SEVERITIES.index(fail_on) + 1]
        if count := sum(finding.severity in grave for *_, finding in audit.findings()):
            yield f"{counted(count, 'finding')} of severity {' or '.join(grave)}"
    if fail_under is not None and (low := [each for each in audit.servers if (each.score or 0) < fail_under]):
        lowest = min(low, key=lambda server: server.score or 0)
        score = "has no tools" if lowest.score is None else f"scores {lowest.score}"
        yield f"{counted(len(low), 'server')} under {fail_under:g}; {clipped(lowest.name)} {score}"

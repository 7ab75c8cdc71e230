"""`effector-bench audit`: score MCP tools, find what clients refuse, and gate."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

import bench_audit
from bench_audit.client_names import CLIENTS, DEFAULT_CLIENTS
from bench_audit.model import Audit
from bench_audit.saved import audit_file
from bench_audit.settings import FAIL_ON, NEVER, chosen_settings
from bench_audit.sources import Entry, Listing
from bench_audit.sources.hiding import REPEATED, without_credentials
from bench_audit.sources.snapshot import snapshot_of
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.stats import rounded_mean
from effector_bench.commands.servers import add_server_arguments, server_options
from effector_bench.commands.values import not_empty, share
from effector_bench.output.audit import audit_document
from effector_bench.output.badges import NOT_SCORED, badge_json
from effector_bench.output.formats import DEFAULT_OUT, FORMATS, Output, add_format_arguments, tell, write_output
from effector_bench.results.saved import indented_json
from effector_bench.results.writing import require_replaceable, save_file


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="*", metavar="SOURCE", help="a tool list, a folder of them, an effector.toml, or - for stdin")
    add_server_arguments(parser)
    configuration = "start and audit the servers in a client's configuration; repeatable"
    add("--mcp-config", type=not_empty, action="append", default=[], metavar="FILE", help=configuration)

    add = parser.add_argument_group("what to check").add_argument
    on_request = ", ".join(name for name in CLIENTS if name not in DEFAULT_CLIENTS)
    clients = f"{', '.join(CLIENTS)}; repeatable (default: all but {on_request})"
    add("--client", action="append", default=[], metavar="NAME", help=clients)
    add("--disable", action="append", default=[], metavar="RULE", help="turn a rule off; repeatable")
    replay = "send the tools through real client libraries: those of --client, or a light set; installs them once"
    add("--replay", action="store_true", help=replay)
    add("--adapter", action="append", default=[], metavar="FILE", help="replay through your own adapter; repeatable")
    add("--requests", type=not_empty, metavar="FILE", help="example requests, to test whether tool search finds tools")
    add("--settings", default=True, metavar="FILE", help="read these settings in place of the project's")
    add("--no-settings", dest="settings", action="store_false", help="read no settings")
    add(
        "--jobs",
        type=int,
        default=os.cpu_count() or 1,
        metavar="N",
        help="processes for many files (default: all cores)",
    )

    add = parser.add_argument_group("gates, which exit 1 when they fail").add_argument
    add("--fail-on", choices=FAIL_ON, help="a finding this grave or more; auto: as the settings say, or else error")
    add("--baseline", type=not_empty, metavar="PATH", help="a saved audit; only findings that it lacks fail the gate")
    add("--fail-under", type=float, metavar="N", help="a server that scores under N")
    add("--max-tokens", type=int, metavar="N", help="tools that take more than N tokens together")
    add("--found-at-least", type=share, metavar="SHARE", help="a search that finds fewer of the requests, such as 0.8")

    add_format_arguments(parser, "sarif", "html")
    add = parser.add_argument_group("more output").add_argument
    add("--tool", action="append", default=[], metavar="NAME", help="show all about this tool; repeatable")
    add("--verbose", action="store_true", help="list every finding")
    add("--save-snapshot", type=Path, metavar="FILE", help="save what the server lists, to audit or compare later")
    add("--save-baseline", type=Path, metavar="FILE", help="save this audit as the baseline; no finding fails it")
    add("--sarif", type=Path, metavar="FILE", help="also save the findings as SARIF")
    add("--badge", type=Path, metavar="FILE", help="save the score for a shields.io endpoint badge")


def main(args: Namespace) -> int:
    """2 if a source could not be read, even though the others were audited."""
    if args.save_snapshot and (args.sources or args.mcp_config or len(args.server + args.url) != 1):
        raise BenchError("--save-snapshot needs one --server or one --url, and no other source")
    _require_own_places([path for path in (args.save_snapshot, args.save_baseline, args.sarif, args.badge) if path])
    _require_baseline_kept(args)
    entries: list[Entry] = []
    audit = bench_audit.audit(
        *args.sources,
        **server_options(args),
        mcp_config=args.mcp_config,
        clients=args.client,
        disable=args.disable,
        replay=args.replay,
        adapters=args.adapter,
        requests=args.requests,
        baseline=False if args.save_baseline else args.baseline,
        fail_on=NEVER if args.save_baseline else args.fail_on,
        fail_under=args.fail_under,
        max_tokens=args.max_tokens,
        found_at_least=args.found_at_least,
        settings=args.settings,
        jobs=args.jobs,
        on_gathered=entries.extend,
    )
    if args.save_snapshot:
        _save_snapshot(audit, entries, args.save_snapshot)
    _write(audit, entries, args)
    is_on_screen = args.format == "text" and sys.stdout.isatty()  # the report itself ends with these lines
    if not is_on_screen:
        for failed in audit.failed:
            tell(f"effector-bench: {failed.source}: {failed.reason}")
        for blocker in audit.blockers:
            tell(f"The gate failed: {blocker}.")
    return 2 if audit.failed else int(bool(audit.blockers))


def _require_own_places(paths: list[Path]) -> None:
    """Before anything is written, so that a refusal changes nothing."""
    places = [path.expanduser().resolve() for path in paths]
    for path, place in zip(paths, places, strict=True):
        if places.count(place) > 1:
            raise BenchError(f"{path}: named for two outputs; give each a file of its own")
        require_replaceable(path)


def _require_baseline_kept(args: Namespace) -> None:
    """An audit that replaced its own baseline would pass the second time."""
    out = args.out or (DEFAULT_OUT if args.format == "html" else None)
    if not out or args.save_baseline or FORMATS[args.format].suffix != ".json":
        return
    baseline = chosen_settings(args.settings, baseline=args.baseline, requests=args.requests).baseline
    if baseline and audit_file(baseline).resolve() == (out.expanduser() / "audit.json").resolve():
        raise BenchError(f"{baseline}: this audit would replace its own baseline; choose another folder with --out")


def _save_snapshot(audit: Audit, entries: list[Entry], path: Path) -> None:
    (listing,) = entries
    assert isinstance(listing, Listing)
    snapshot = snapshot_of(listing)
    hidden = without_credentials(snapshot, listing.secrets)
    if hidden != snapshot and REPEATED not in audit.notices:
        audit.notices.append(REPEATED)
    save_file(path, indented_json(hidden))
    listing.path = path  # so that SARIF points into it


def _write(audit: Audit, entries: list[Entry], args: Namespace) -> None:
    def as_sarif() -> Json:
        from bench_audit.sarif import sarif

        return sarif(audit, entries)

    output = Output(
        name="audit",
        title="Audit",
        document=lambda: audit_document(audit, args.tool, args.verbose),
        data=lambda: msgspec.structs.asdict(audit),
        sarif=as_sarif,
    )
    if args.save_baseline and not audit.failed:
        save_file(args.save_baseline, FORMATS["json"].render(output))
    if args.sarif:
        save_file(args.sarif, FORMATS["sarif"].render(output))
    if args.badge:
        save_file(args.badge, badge_json(_badge_message(audit)))
    if args.format == "html":
        output.data = lambda: _handed_over(audit)
    write_output(output, args.format, args.out)
    if args.format not in ("text", "markdown"):
        for notice in audit.notices:
            tell(notice)


def _handed_over(audit: Audit) -> Json:
    """The audit gives up its servers, so that their memory is free by the time that the notebook reads them back."""
    data = msgspec.structs.asdict(audit)
    audit.servers = []
    return data


def _badge_message(audit: Audit) -> str:
    """The mean over all tools. A part of them does not get to stand for the whole."""
    score = rounded_mean(tool.scores["overall"] for server in audit.servers for tool in server.tools)
    is_whole = not audit.failed and not any(server.is_partial for server in audit.servers)
    return f"{score}/100" if is_whole and score is not None else NOT_SCORED
